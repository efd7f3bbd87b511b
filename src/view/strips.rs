//! The score and the keys in rows, for a window with no room at the sides.

use ratatui::layout::Rect;

use super::board::{Board, Tally};
use super::frame::Hud;
use super::gauges;
use super::pen::{Ink, Pen, indented, width};
use super::picture::Picture;
use crate::document::grouped;
use crate::game::stage::Readout;

/// Two rows above a table and one below.
pub fn draw(
    pen: &mut Pen<'_>,
    [top, bottom]: [Rect; 2],
    picture: &Picture,
    readout: &Readout,
    hud: &Hud,
) {
    let (lead, news) = match &picture.board {
        Board::Pinball(backbox) => {
            pen.right(top, top.y, &backbox.ball_number(), Ink::QUIET);
            let launch = backbox.plunger.map(|pull| format!("{} {:.0}%", hud.launch, pull * 100.0));
            let goal = backbox.goal.as_ref().map(|goal| goal.text.clone());
            let score = grouped(backbox.scores[backbox.player]);
            (
                format!("{} {score}", backbox.whose_score()),
                launch.or(backbox.news(backbox.tally.map(Tally::finished))).or(goal),
            )
        }
        Board::Sandbox(dials) => (picture.art.title.clone(), dials.frozen.then(|| "Paused".into())),
        Board::Squash(_) => return,
    };
    let used = pen.left(top, top.y, &lead, Ink::new(picture.art.accent).bold());
    pen.left(indented(top, used + 1), top.y, hud.tag.unwrap_or_default(), Ink::HINT);
    let line = hud.hint.as_ref().or(news.as_ref()).map_or("", String::as_str);
    pen.centered(top, top.y + 1, line, Ink::NEWS);
    let rest = link(pen, bottom, hud);
    let rest = gauges::draw_line(pen, rest, readout);
    keys(pen, rest, hud);
}

/// What is said of a match and of the link, at the left of a row, and what is left of that row.
pub fn link(pen: &mut Pen<'_>, row: Rect, hud: &Hud) -> Rect {
    let standings = hud.standings.iter().map(|(label, value, _)| (label.as_str(), value));
    standings.chain(hud.link.iter().map(|(label, value)| (*label, value))).fold(
        row,
        |row, (label, value)| {
            let row = indented(row, pen.left(row, row.y, label, Ink::QUIET) + 1);
            indented(row, pen.left(row, row.y, value, Ink::HINT) + 2)
        },
    )
}

/// The cells that a key and its meaning take, with the gap before them.
pub fn key_cells((key, meaning): &(String, &str)) -> u16 {
    width(key) + width(meaning) + 3
}

/// As many keys as fit at the right of one row. The last, which brings up the rest, comes first.
pub fn keys(pen: &mut Pen<'_>, area: Rect, hud: &Hud) {
    let Some((last, rest)) = hud.keys.split_last() else { return };
    let cells = |count: usize| rest[..count].iter().chain([last]).map(key_cells).sum::<u16>();
    let Some(count) = (0..=rest.len()).rfind(|&count| cells(count) <= area.width) else {
        return pen.right(area, area.y, &last.0, Ink::KEY);
    };
    let mut area = indented(area, area.width - cells(count) + 2);
    for key in rest[..count].iter().chain([last]) {
        pen.left(area, area.y, &key.0, Ink::KEY);
        pen.left(indented(area, width(&key.0) + 1), area.y, key.1, Ink::QUIET);
        area = indented(area, key_cells(key));
    }
}
