//! The score, the goal, the readouts and the keys, in columns beside the table.

use glam::IVec2;
use ratatui::layout::Rect;

use super::board::{Backbox, Board, Dials, GoalView};
use super::color::ember;
use super::frame::Hud;
use super::gauges::Gauges;
use super::panels::Panels;
use super::pen::{Ink, Pen, indented, width, wrap};
use super::picture::Picture;
use super::{display, scoreboard, strips};
use crate::document::grouped;
use crate::game::stage::Readout;
use crate::table::Bitmap;

/// The parts of the panels that change often, and can be drawn again alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Insets {
    pub gauges: Option<Gauges>,
    /// It is left for [`display::draw`] to fill.
    pub display: Option<Rect>,
}

pub fn draw(
    pen: &mut Pen<'_>,
    panels: Panels,
    picture: &Picture,
    readout: &Readout,
    hud: &Hud,
) -> Insets {
    let display;
    let accent = Ink::new(picture.art.accent);
    let mut column = match (panels, &picture.board) {
        (Panels::Wings(left, right), _) => {
            display = Column::new(pen, left, accent, left.height >= 22).game(picture, hud);
            let mut column = Column::new(pen, right, accent, right.height >= 22);
            if let Some(crest) = picture.art.crest.as_ref().filter(|_| display.is_some()) {
                column.crest(crest);
            }
            column
        }
        (Panels::Side(area), _) => {
            let mut column = Column::new(pen, area, accent, area.height >= 34);
            column.is_shared = true;
            display = column.game(picture, hud);
            column
        }
        (Panels::Strips(top, bottom), Board::Squash(board)) => {
            let gauges = scoreboard::draw(pen, [top, bottom], board, &picture.art, readout, hud);
            return Insets { gauges, display: None };
        }
        (Panels::Strips(top, bottom), _) => {
            strips::draw(pen, [top, bottom], picture, readout, hud);
            return Insets::default();
        }
    };
    column.standings(hud);
    let gauges = column.gauges(readout);
    column.link(hud);
    column.purpose(hud);
    column.keys(hud);
    Insets { gauges: Some(gauges), display }
}

/// A panel that is filled from the top down. Whatever does not fit is left out.
struct Column<'c, 'p> {
    pen: &'c mut Pen<'p>,
    area: Rect,
    y: u16,
    accent: Ink,
    /// Whether there is room for blank lines.
    is_roomy: bool,
    /// Whether everything has to go in this one panel.
    is_shared: bool,
}

impl<'c, 'p> Column<'c, 'p> {
    fn new(pen: &'c mut Pen<'p>, area: Rect, accent: Ink, is_roomy: bool) -> Self {
        Self { pen, area, y: area.y + u16::from(is_roomy), accent, is_roomy, is_shared: false }
    }

    fn gap(&mut self) {
        self.y += u16::from(self.is_roomy);
    }

    fn pair(&mut self, label: &str, value: &str, ink: Ink) {
        self.pen.left(self.area, self.y, label, Ink::QUIET);
        self.pen.right(self.area, self.y, value, ink);
        self.y += 1;
    }

    fn heading(&mut self, text: &str, ink: Ink) {
        let used = self.pen.left(self.area, self.y, text, ink);
        self.pen.rule(indented(self.area, used + 1), self.y, '─', Ink::FAINT);
        self.y += 1;
    }

    /// Wrapped text that always takes `height` lines, so that what follows stays put.
    fn paragraph(&mut self, text: &str, height: u16, ink: Ink) {
        for (line, y) in wrap(text, self.area.width).into_iter().zip(self.y..self.y + height) {
            self.pen.left(self.area, y, line, ink);
        }
        self.y += height;
    }

    /// Gives the room that it has left for the display, if there is one.
    fn game(&mut self, picture: &Picture, hud: &Hud) -> Option<Rect> {
        self.heading(&picture.art.title.to_uppercase(), self.accent.bold());
        if let Some(tag) = hud.tag {
            // Where there is a blank line, it keeps the title whole.
            self.pen.right(
                self.area,
                self.y - u16::from(!self.is_roomy),
                &format!(" {tag}"),
                Ink::HINT,
            );
        }
        self.gap();
        match &picture.board {
            Board::Pinball(backbox) => return Some(self.pinball(backbox)),
            Board::Sandbox(dials) => self.sandbox(dials),
            // A court is always laid out between strips.
            Board::Squash(_) => {}
        }
        None
    }

    fn pinball(&mut self, backbox: &Backbox) -> Rect {
        let height = display::height(self.area, self.is_roomy);
        let display = Rect { y: self.y, height, ..self.area }.intersection(self.area);
        self.y += height;
        let left = backbox.balls.filter(|&balls| balls <= 5).map_or(0..0, |balls| 0..balls);
        let pips: String =
            left.rev().map(|ball| if ball + 1 >= backbox.ball { '●' } else { '○' }).collect();
        self.pair(&backbox.ball_number(), &pips, Ink::TEXT);
        for (player, &score) in
            backbox.scores.iter().enumerate().filter(|score| score.0 != backbox.player)
        {
            self.pair(&format!("P{}", player + 1), &grouped(score), Ink::QUIET);
        }
        if let Some(score) = backbox.ghost {
            self.pair("Ghost", &grouped(score), Ink::QUIET);
        }
        self.gap();
        if let Some(goal) = &backbox.goal {
            self.goal(goal);
        }
        let lines =
            if self.is_shared { 1 + usize::from(self.is_roomy) } else { backbox.status.len() };
        for line in 0..lines {
            self.paragraph(backbox.status.get(line).map_or("", String::as_str), 1, Ink::TEXT);
        }
        display
    }

    /// A picture in half blocks, if the panel is tall enough to spare the rows.
    fn crest(&mut self, picture: &Bitmap) {
        const OTHER_ROWS: u16 = 26;
        let room = IVec2::new(
            self.area.width.into(),
            2 * i32::from(self.area.height.saturating_sub(OTHER_ROWS)),
        );
        let scale = (room / picture.size()).min_element();
        if scale == 0 || !self.pen.has_lines() {
            return;
        }
        let size = picture.size() * scale;
        for y in (0..size.y).step_by(2) {
            let half = |x, y| usize::from(picture.get(IVec2::new(x, y) / scale));
            let row: String = (0..size.x)
                .map(|x| [' ', '▀', '▄', '█'][half(x, y) + 2 * half(x, y + 1)])
                .collect();
            let level = 255 - (120 * y / size.y) as u8;
            self.pen.centered(self.area, self.y, &row, Ink::new(ember(self.accent.color, level)));
            self.y += 1;
        }
        self.gap();
    }

    fn goal(&mut self, goal: &GoalView) {
        self.heading("Goal", self.accent);
        if let Some(seconds) = goal.seconds_left {
            self.pen.right(self.area, self.y - 1, &format!(" {seconds} s"), Ink::NEWS);
        }
        self.paragraph(&goal.text, if self.is_shared { 2 } else { 3 }, Ink::TEXT.bold());
        if goal.needed > 0 {
            let (share, note) = (
                f64::from(goal.done) / f64::from(goal.needed),
                format!("{}/{}", goal.done, goal.needed),
            );
            self.pen.bar(self.area, self.y, share, &note, self.accent);
        }
        self.y += 1;
        self.gap();
    }

    fn sandbox(&mut self, dials: &Dials) {
        self.pair("Balls", &dials.balls.to_string(), Ink::TEXT);
        self.pair("Spin", dials.spin, Ink::TEXT);
        self.pair("Gravity", &dials.gravity, Ink::TEXT);
        self.pair("Bounce", &format!("{:.2}", dials.bounce), Ink::TEXT);
        for (label, on) in [("Wind", dials.wind), ("Magnet", dials.magnet)] {
            if let Some(on) = on {
                self.pair(
                    label,
                    if on { "on" } else { "off" },
                    if on { self.accent.bold() } else { Ink::TEXT },
                );
            }
        }
        self.paragraph(if dials.frozen { "Paused" } else { "" }, 1, Ink::NEWS);
    }

    fn gauges(&mut self, readout: &Readout) -> Gauges {
        let room =
            Rect { y: self.y, height: self.area.bottom().saturating_sub(self.y), ..self.area };
        let gauges =
            Gauges::new(room, 1 + u16::from(self.is_roomy), self.is_roomy || !self.is_shared);
        gauges.draw(self.pen, readout);
        self.y += gauges.area.height;
        self.gap();
        gauges
    }

    fn standings(&mut self, hud: &Hud) {
        for (label, value, is_own) in hud.standings.iter() {
            let ink = if *is_own { Ink::NEWS } else { Ink::TEXT };
            self.pen.left(self.area, self.y, label, ink);
            self.pen.right(self.area, self.y, &format!(" {value}"), ink);
            self.y += 1;
        }
        self.y += u16::from(self.is_roomy && !hud.standings.is_empty());
    }

    fn link(&mut self, hud: &Hud) {
        // These follow the readouts, with no blank line between.
        self.y -= u16::from(self.is_roomy);
        hud.link.iter().for_each(|(label, value)| self.pair(label, value, Ink::HINT));
        self.gap();
    }

    fn purpose(&mut self, hud: &Hud) {
        if let Some((heading, text)) = &hud.purpose {
            self.heading(heading, Ink::HINT);
            self.paragraph(text, wrap(text, self.area.width).len() as u16, Ink::TEXT.bold());
            self.gap();
        }
    }

    /// As many keys as fit, above the hint. The last key, which brings up the rest, always shows.
    fn keys(&mut self, hud: &Hud) {
        self.heading("Keys", self.accent);
        let hint = hud.hint.as_deref().map(|hint| wrap(hint, self.area.width)).unwrap_or_default();
        let room =
            usize::from(self.area.bottom().saturating_sub(self.y)).saturating_sub(hint.len());
        let (last, rest) =
            hud.keys.split_last().map_or((None, &[][..]), |(last, rest)| (Some(last), rest));
        let key_width = hud.keys.iter().map(|key| width(&key.0)).max().unwrap_or(0) + 1;
        for (keys, meaning) in
            rest.iter().take(room.saturating_sub(1)).chain(last.filter(|_| room > 0))
        {
            self.pen.left(self.area, self.y, keys, Ink::KEY);
            self.pen.left(indented(self.area, key_width), self.y, meaning, Ink::QUIET);
            self.y += 1;
        }
        self.y += u16::from(room > hud.keys.len());
        for line in hint {
            self.paragraph(line, 1, Ink::HINT);
        }
    }
}
