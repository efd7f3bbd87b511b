//! Shares the window out between the playfield and the panels.

use glam::DVec2;
use ratatui::layout::{Rect, Size};

use super::board::Board;
use super::frame::Look;
use super::panels::Panels;
use super::picture::Picture;
use super::{scoreboard, title};
use crate::profile::{CellShape, Zoom};

/// A cell is two dots wide and four tall.
pub const CELL: DVec2 = DVec2::new(2.0, 4.0);

/// The widths of each of two panels and of a single one, with their margins.
const NARROWEST_WING: u16 = 18;
const WIDEST_WING: u16 = 44;
const SIDE: u16 = 21;
const WIDEST_SIDE: u16 = 30;

/// Panels are no taller than this, and sit in the middle of a taller window.
const TALLEST_PANEL: u16 = 40;

/// With fewer rows than this, the view of a pinball table closes in by itself.
const FEWEST_ROWS: u16 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub field: Rect,
    /// Dots to a unit, across and down. They differ unless a cell is twice as tall as it is wide.
    pub scale: DVec2,
    pub panels: Panels,
}

/// The cells that so many dots take.
pub fn cells(dots: DVec2) -> Size {
    let cells = (dots / CELL).floor() + 1.0;
    Size::new(cells.x as u16, cells.y as u16)
}

/// The dots that make a square, across and down.
pub fn stretch_of(cell: CellShape) -> DVec2 {
    DVec2::new(1.0, cell.stretch())
}

/// The largest scale at which the whole table, with its far edges, fits.
pub fn fit(size: DVec2, width: u16, height: u16) -> f64 {
    (DVec2::new(width.into(), height.into()) * CELL / size).min_element() * (1.0 - 1e-6)
}

/// The middle of `room`, as much of it as the table needs.
fn field(room: Rect, size: DVec2, scale: f64) -> Rect {
    let whole = cells(size * scale);
    let (width, height) = (whole.width.min(room.width), whole.height.min(room.height));
    Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
}

/// A panel with a margin on each side.
fn panel(area: Rect, x: u16, width: u16) -> Rect {
    let height = area.height.min(TALLEST_PANEL);
    let margin = if width > 24 { 2 } else { 1 };
    Rect::new(x + margin, area.y + (area.height - height) / 2, width - 2 * margin, height)
}

impl Layout {
    pub fn for_game(area: Rect, picture: &Picture, Look { zoom, cell, .. }: Look) -> Self {
        let stretch = stretch_of(cell);
        let size = picture.art.size * stretch;
        if let Board::Squash(board) = &picture.board {
            return Self::for_court(area, size, board.floor, stretch);
        }
        let cramped = area.height < FEWEST_ROWS && matches!(picture.board, Board::Pinball(_));
        let zoomed = zoom == Zoom::On || (zoom == Zoom::Auto && cramped);
        // Closing in makes the table as wide as there is room for, and lets it run off the top.
        let rows = |rows: u16| {
            if zoomed { (rows * 2).min(rows.max(FEWEST_ROWS + 4) * 3 / 2) } else { rows }
        };
        let beside = |taken: u16| fit(size, area.width.saturating_sub(taken), rows(area.height));
        // Tall cells make a table a little wider, which is no reason to give up a panel.
        let wings_worth = 0.99 * stretch.y.min(1.0);
        let between_strips = fit(size, area.width, rows(area.height - 3));
        if beside(2 * NARROWEST_WING) >= beside(SIDE) * wings_worth
            && beside(2 * NARROWEST_WING) > 0.0
        {
            let scale = beside(2 * NARROWEST_WING);
            let field = field(area, size, scale);
            let width = (field.x - area.x).min(WIDEST_WING);
            let panels = Panels::Wings(
                panel(area, field.x - width, width),
                panel(area, field.right(), width),
            );
            Self { field, scale: scale * stretch, panels }
        } else if beside(SIDE) >= between_strips * 0.85 && area.height >= 16 {
            let scale = beside(SIDE);
            let width = (area.width - cells(size * scale).width).clamp(SIDE, WIDEST_SIDE);
            let field = field(Rect { width: area.width - width, ..area }, size, scale);
            Self {
                field,
                scale: scale * stretch,
                panels: Panels::Side(panel(area, field.right(), width)),
            }
        } else {
            let field = field(
                Rect { y: area.y + 2, height: area.height - 3, ..area },
                size,
                between_strips,
            );
            let panels = Panels::Strips(
                Rect { height: 2, ..area },
                Rect { y: area.bottom() - 1, height: 1, ..area },
            );
            Self { field, scale: between_strips * stretch, panels }
        }
    }

    /// Parts a window into the player's share and a rival's table with a row above it, if the
    /// player's own table need not shrink for that.
    pub fn for_rival(area: Rect, picture: &Picture, look: Look) -> Option<(Rect, Self)> {
        const NARROWEST: u16 = 24;
        /// With fewer rows, one panel cannot hold all that two do.
        const TALL: u16 = 34;
        let stretch = stretch_of(look.cell);
        let size = picture.art.size * stretch;
        let table = cells(size * fit(size, area.width, area.height)).width;
        let spare =
            |panels: u16| area.width.checked_sub(table + panels).filter(|&it| it >= NARROWEST);
        let width =
            spare(2 * NARROWEST_WING).or(spare(SIDE).filter(|_| area.height >= TALL))?.min(table);
        let own = Rect { width: area.width - width, ..area };
        let room = Rect { x: own.right(), y: area.y + 1, width, height: area.height - 1 };
        let scale = fit(size, room.width, room.height);
        let field = field(room, size, scale);
        let caption = Panels::Side(Rect { y: field.y - 1, height: 1, ..field });
        Some((own, Self { field, scale: scale * stretch, panels: caption }))
    }

    /// A court takes the whole width, with the score right above it and the keys right below.
    fn for_court(area: Rect, size: DVec2, floor: f64, stretch: DVec2) -> Self {
        let floor = floor * stretch.y;
        let (above, below) = scoreboard::margins(area);
        let room = Rect { y: area.y + above, height: area.height - above - below, ..area };
        // The floor starts a new row, or the players' feet would give its cells their colour.
        let rows = (floor * fit(size, room.width, room.height) / CELL.y).floor().max(1.0);
        let scale = rows * CELL.y / floor;
        let field = field(room, size, scale);
        let panels = Panels::Strips(
            Rect { y: field.y - above, height: above, ..area },
            Rect { y: field.bottom(), height: below, ..area },
        );
        Self { field, scale: scale * stretch, panels }
    }

    /// The menu stands to the left of the table, or on top of it in a narrow window. Its place does
    /// not depend on the table, which changes with what is selected.
    pub fn for_title(area: Rect, picture: &Picture, look: Look) -> Self {
        /// The fewest columns that are worth showing a table in.
        const NARROWEST_TABLE: u16 = 22;
        let stretch = stretch_of(look.cell);
        let size = picture.art.size * stretch;
        if area.width < title::WIDTH + NARROWEST_TABLE {
            let scale = fit(size, area.width, area.height);
            return Self {
                field: field(area, size, scale),
                scale: scale * stretch,
                panels: Panels::Strips(area, area),
            };
        }
        let table_width = (area.width - title::WIDTH).min(2 * area.height);
        let menu_width = (area.width - table_width).min(title::WIDEST);
        let x = area.x + (area.width - table_width - menu_width) / 2;
        let room = Rect { x: x + menu_width, width: table_width, ..area };
        let scale = fit(size, room.width, room.height);
        let panels = Panels::Side(Rect { x, width: menu_width, ..area });
        Self { field: field(room, size, scale), scale: scale * stretch, panels }
    }
}
