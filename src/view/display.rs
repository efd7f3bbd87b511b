//! The dot-matrix display in the backbox: the score or a scene, and two lines of words below.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};
use ratatui::layout::{Rect, Size};

use super::blocks::Blocks;
use super::board::{Backbox, Clip, Tally};
use super::color::Color;
use super::digits::{self, Align};
use super::frame::{Hud, Look};
use super::glyphs::{dot, glyph};
use super::pen::{Ink, Pen, wrap};
use super::raster::CELL_DOTS;
use crate::document::grouped;
use crate::profile::{ColorDepth, Glyphs};
use crate::table::Motion;

const AMBER: Ink = Ink::new([255, 175, 0]);
const DIM_AMBER: Ink = Ink::new([175, 95, 0]);
const WORDS: Ink = Ink::new([255, 215, 135]).bold();

/// The glass, in true colour and otherwise.
const GLASS: [Color; 2] = [[42, 18, 0], [28, 28, 28]];

/// Its heading and its words take this many rows.
const TEXT_ROWS: u16 = 3;

const SPARKS: u32 = 14;

/// How many rows it takes in a panel.
pub fn height(panel: Rect, is_roomy: bool) -> u16 {
    TEXT_ROWS
        + match (is_roomy, panel.width >= 32 && panel.height >= 36) {
            (false, _) => digits::HEIGHT,
            (true, false) => 4,
            (true, true) => 8,
        }
}

/// A scene takes the place of the large score, which then moves up into the heading.
pub fn draw(
    pen: &mut Pen<'_>,
    area: Rect,
    (backbox, clip): (&Backbox, Option<&Clip>),
    hud: &Hud,
    look: Look,
) {
    pen.fill(area, GLASS[usize::from(look.color != ColorDepth::True)]);
    let matrix = Rect { y: area.y + 1, height: area.height.saturating_sub(TEXT_ROWS), ..area };
    let tally =
        backbox.tally.map(|tally| if look.reduced_motion { tally.finished() } else { tally });
    let score = backbox.scores[backbox.player].saturating_sub(tally.map_or(0, Tally::unpaid));
    if matches!(look.color, ColorDepth::Palette16 | ColorDepth::None) {
        pen.rule(area, area.y, '─', Ink::FAINT);
    }
    pen.left(area, area.y, &format!("{} ", backbox.whose_score()), DIM_AMBER);
    match clip.filter(|_| look.is_lively() && look.glyphs != Glyphs::Ascii) {
        Some(clip) => {
            pen.right(area, area.y, &format!(" {}", grouped(score)), AMBER);
            play(pen, matrix, clip, look.glyphs);
        }
        None => draw_score(pen, matrix, score),
    }
    let y = matrix.bottom();
    match (backbox.plunger, backbox.news(tally)) {
        (Some(pull), news) if pull > 0.0 || news.is_none() => {
            pen.centered(area, y, &hud.launch, WORDS);
            pen.bar(area, y + 1, pull, &format!("{:3.0}%", pull * 100.0), AMBER);
        }
        (_, news) => {
            let news = news.unwrap_or_default();
            let lines = wrap(&news, area.width);
            if lines.len() == 1 && backbox.tally.is_some_and(|tally| tally.unpaid() > 0) {
                pen.centered(area, y + 1, "Flip both: skip", DIM_AMBER);
            }
            lines.iter().zip(y..).for_each(|(line, y)| pen.centered(area, y, line, WORDS));
        }
    }
}

fn draw_score(pen: &mut Pen<'_>, area: Rect, score: u64) {
    let room = Size::new(area.width, 4);
    match Blocks::fitted(pen, &score.to_string(), room).filter(|_| area.height > 4) {
        Some(blocks) => {
            let size = blocks.size();
            let corner = (area.x + (area.width - size.width) / 2, area.y + (area.height - 3) / 2);
            blocks.draw(pen, corner.into(), |_, _| AMBER.color);
        }
        None => {
            let y = area.y + area.height.saturating_sub(digits::HEIGHT).div_ceil(2);
            digits::draw(pen, area, y, score, Align::Center, AMBER.bold());
        }
    }
}

fn play(pen: &mut Pen<'_>, area: Rect, clip: &Clip, glyphs: Glyphs) {
    let matrix = (IVec2::new(area.width.into(), area.height.into()) * CELL_DOTS).as_dvec2();
    let (corner, size) = place(clip, matrix);
    let mut cells = vec![0; area.area() as usize];
    let mut plot = |at: IVec2| {
        if at.cmpge(IVec2::ZERO).all() && at.as_dvec2().cmplt(matrix).all() {
            cells[(at.y / 4 * i32::from(area.width) + at.x / 2) as usize] |= dot(at.x, at.y);
        }
    };
    for at in (0..size.y as i32).flat_map(|y| (0..size.x as i32).map(move |x| IVec2::new(x, y))) {
        if clip.picture.covers((at.as_dvec2() + 0.5) / size) {
            plot(corner.as_ivec2() + at);
        }
    }
    for spark in (0..SPARKS).filter(|_| clip.motion == Motion::Grow) {
        let way = DVec2::from_angle(TAU * f64::from(spark) / f64::from(SPARKS));
        let flown = (2.0 * clip.share + f64::from(spark % 3) / 3.0).fract();
        plot((matrix / 2.0 + way * (size / 2.0 + flown * matrix.x / 3.0)).as_ivec2());
    }
    let ink = clip.color.map_or(AMBER, Ink::new).bold();
    for (row, y) in cells.chunks(area.width.max(1).into()).zip(area.y..) {
        let shown = |&dots| if dots == 0 { ' ' } else { glyph(glyphs, dots) };
        pen.left(area, y, &row.iter().map(shown).collect::<String>(), ink);
    }
}

/// The top left corner and the size of a clip's picture, in dots.
fn place(clip: &Clip, matrix: DVec2) -> (DVec2, DVec2) {
    let own = clip.picture.size().as_dvec2();
    // A picture is enlarged only by whole numbers, which keep its lines even.
    let fit = (matrix / own).min_element();
    let mut size = own * if fit >= 1.0 { fit.floor() } else { fit };
    if clip.motion == Motion::Grow {
        size *= (clip.share * 4.0).min(1.0);
    }
    let (size, middle) = (size.round(), ((matrix - size.round()) / 2.0).floor());
    let offset = match clip.motion {
        Motion::Still | Motion::Grow => DVec2::ZERO,
        Motion::Cross => DVec2::X * (clip.share - 0.5) * (matrix.x + size.x),
        Motion::Rise => DVec2::Y * (1.0 - 2.5 * clip.share).max(0.0) * matrix.y,
        Motion::Fall => DVec2::Y * (2.0 * clip.share * clip.share - 0.6) * matrix.y,
        Motion::Shake => DVec2::X * DVec2::from_angle(clip.share * 4.0 * TAU).y * 3.0,
    };
    ((middle + offset).round(), size)
}
