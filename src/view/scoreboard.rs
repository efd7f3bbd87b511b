//! Squash's surround: the score and the call above the court, and the keys below it.

use ratatui::layout::Rect;

use super::board::{Contender, Scoreboard, SoloScore};
use super::digits::{self, Align};
use super::frame::Hud;
use super::gauges::{self, Gauges};
use super::pen::{Ink, Pen, indented, width};
use super::picture::Art;
use super::strips;
use crate::game::stage::Readout;

/// A window with fewer rows than this has the score in plain text, to leave the court more.
const TALL: u16 = 20;

/// The scoreboard is no wider than this, and sits in the middle of a wider window.
const WIDEST: u16 = 100;

/// The widths of what stands to each side of the middle: a score, a name, and a corner's figures.
const POINTS: u16 = 8;
const NAME: u16 = 14;
const CORNER: u16 = 17;

/// The width of the stamina bar with its label, and of that label.
const STAMINA: u16 = 10;
const LEGS: u16 = 5;

/// The rows above the court, and those below it.
pub fn margins(area: Rect) -> (u16, u16) {
    (if area.height >= TALL { digits::HEIGHT + 1 } else { 2 }, 1)
}

/// Gives the block of readouts, if there is room for one.
pub fn draw(
    pen: &mut Pen<'_>,
    [top, bottom]: [Rect; 2],
    board: &Scoreboard,
    art: &Art,
    readout: &Readout,
    hud: &Hud,
) -> Option<Gauges> {
    let top = middle(top, WIDEST);
    let is_large = top.height > digits::HEIGHT;
    if is_large && top.width >= 2 * (POINTS + NAME) {
        large_score(pen, top, board);
    } else {
        small_score(pen, top, board);
    }
    news(pen, top, board, hud);
    let bottom = strips::link(pen, bottom, hud);
    if is_large && top.width >= 2 * (POINTS + NAME + CORNER + 1) {
        let top = middle(top, top.width - 2);
        corner(pen, Rect { width: CORNER, ..top }, board, art, hud);
        let gauges = Gauges::new(indented(top, top.width - CORNER), 0, true);
        gauges.draw(pen, readout);
        strips::keys(pen, middle(bottom, hud.keys.iter().map(strips::key_cells).sum()), hud);
        return Some(gauges);
    }
    let rest = gauges::draw_line(pen, bottom, readout);
    strips::keys(pen, rest, hud);
    None
}

/// The middle of `area`, at most `width` wide.
fn middle(area: Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    Rect { x: area.x + (area.width - width) / 2, width, ..area }
}

/// A player's name, which is lit while the shot is theirs.
fn name(side: &Contender) -> (String, Ink) {
    let ink = Ink::new(side.color).bold();
    (format!(" {} {} ", side.badge, side.name), if side.is_to_play { ink.reversed() } else { ink })
}

/// A pip for each game that wins the match, filled once it is won. One game needs none.
fn games(side: &Contender, board: &Scoreboard) -> String {
    let pips = (0..board.games_needed).filter(|_| board.games_needed > 1);
    pips.map(|game| if game < side.games { '◆' } else { '◇' }).collect()
}

/// A bar from the top left of `area`, once the player has begun to tire.
fn stamina(pen: &mut Pen<'_>, area: Rect, side: &Contender) {
    if side.stamina < 1.0 {
        let left = (side.stamina * f64::from(STAMINA - LEGS)).ceil() as u16;
        pen.left(area, area.y, "legs", Ink::QUIET);
        let bar = Rect { width: STAMINA - LEGS, ..indented(area, LEGS) };
        pen.rule(bar, area.y, '─', Ink::FAINT);
        pen.rule(Rect { width: left, ..bar }, area.y, '━', Ink::new(side.color));
    }
}

fn large_score(pen: &mut Pen<'_>, top: Rect, board: &Scoreboard) {
    let area = middle(top, 2 * (POINTS + NAME));
    let half = area.width / 2;
    let (left, right) = (Rect { width: half - POINTS, ..area }, indented(area, half + POINTS));
    let numbers = [left.right(), area.x + half + 1].map(|x| Rect { x, width: POINTS - 1, ..area });
    let y = top.y + 1;
    if let (Some(solo), [side]) = (&board.solo, &board.sides[..]) {
        let ink = Ink::new(side.color);
        stamina(pen, indented(right, 1), side);
        pen.right(left, y, &format!("{} ", solo.label), ink.bold());
        digits::draw(pen, middle(top, 2 * POINTS), top.y, solo.number, Align::Center, ink);
        pen.left(indented(right, 1), y, &solo.notes[0], Ink::TEXT);
        pen.left(indented(right, 1), y + 1, &solo.notes[1], Ink::NEWS);
    }
    let [first, second] = &board.sides[..] else { return };
    for (side, area) in [first, second].into_iter().zip(numbers) {
        digits::draw(pen, area, top.y, side.points.into(), Align::Center, Ink::new(side.color));
    }
    pen.left(indented(area, half - 1), y, "──", Ink::FAINT);
    let [(first_name, first_ink), (second_name, second_ink)] = [first, second].map(name);
    pen.right(left, y, &first_name, first_ink);
    pen.left(right, y, &second_name, second_ink);
    stamina(pen, indented(left, left.width.saturating_sub(STAMINA + 1)), first);
    stamina(pen, indented(right, 1), second);
    pen.right(left, y + 1, &format!("{} ", games(first, board)), Ink::new(first.color));
    pen.left(indented(right, 1), y + 1, &games(second, board), Ink::new(second.color));
}

fn small_score(pen: &mut Pen<'_>, top: Rect, board: &Scoreboard) {
    if let Some(SoloScore { label, number, notes: [best, left] }) = &board.solo {
        pen.centered(top, top.y, &format!("{label} {number}  {left}  {best}"), Ink::TEXT.bold());
    }
    let [first, second] = &board.sides[..] else { return };
    let points = (format!(" {:2}-{:<2} ", first.points, second.points), Ink::TEXT.bold());
    let pips = |side| (games(side, board), Ink::new(side.color));
    let pieces = [pips(first), name(first), points, name(second), pips(second)];
    let fits = pieces.iter().map(|piece| width(&piece.0)).sum::<u16>() <= top.width;
    centered(pen, top, top.y, if fits { &pieces } else { &pieces[1..4] });
}

/// Several pieces of text as one centred line. Those that do not fit are left off its end.
fn centered(pen: &mut Pen<'_>, area: Rect, y: u16, pieces: &[(String, Ink)]) {
    let cells = |count: usize| pieces[..count].iter().map(|piece| width(&piece.0)).sum::<u16>();
    let count = (1..=pieces.len()).rfind(|&count| cells(count) <= area.width).unwrap_or(0);
    let mut area = middle(area, cells(count));
    for (text, ink) in &pieces[..count] {
        area = indented(area, pen.left(area, y, text, *ink));
    }
}

/// The last row above the court: the call, whose shot it is, and what is at stake.
fn news(pen: &mut Pen<'_>, top: Rect, board: &Scoreboard, hud: &Hud) {
    let y = top.bottom() - 1;
    if let Some(hint) = &hud.hint {
        return pen.centered(top, y, hint, Ink::HINT);
    }
    let ink = board.sides.get(board.subject).map_or(Ink::TEXT, |side| Ink::new(side.color));
    let pieces = [
        board.call.map(|call| (format!(" {call} "), Ink::NEWS.reversed())),
        Some((format!(" {} ", board.news), ink.bold())),
        board.server.and_then(|seat| hud.serve.get(seat)).map(|it| (format!("· {it} "), Ink::KEY)),
        board.advice.map(|advice| (format!("· {advice} "), Ink::KEY)),
        board.stakes.map(|stakes| (format!("· {stakes}"), Ink::NEWS)),
    ];
    centered(pen, top, y, &pieces.into_iter().flatten().collect::<Vec<_>>());
}

/// The match's figures, at the top left.
fn corner(pen: &mut Pen<'_>, area: Rect, board: &Scoreboard, art: &Art, hud: &Hud) {
    let used = pen.left(area, area.y, &art.title.to_uppercase(), Ink::new(art.accent).bold());
    pen.left(indented(area, used + 1), area.y, hud.tag.unwrap_or_default(), Ink::HINT);
    if board.sides.len() > 1 {
        let length = match board.games_needed {
            1 => "Game to 11".into(),
            needed => format!("Best of {}", 2 * needed - 1),
        };
        pen.left(area, area.y + 1, &length, Ink::QUIET);
        pen.left(area, area.y + 2, &format!("Rally {}", board.rally), Ink::QUIET);
    }
}
