//! The ball's speed, position and spin.

use std::ops::Range;

use ratatui::layout::Rect;

use super::board::Board;
use super::pen::{Ink, Pen, indented};
use super::picture::Picture;
use crate::document;
use crate::game::stage::Readout;

const SPEED_INK: Ink = Ink::new([95, 215, 95]);
const GRAPH_INK: Ink = Ink::new([0, 135, 95]);

/// The figures stand for up to so many ticks; always changing, nobody could read them.
const HOLD_TICKS: u64 = 6;

/// The readout that is on the screen.
#[derive(Clone, Debug, Default)]
pub struct Held {
    pub readout: Readout,
    /// The ticks for which it stands.
    ticks: Range<u64>,
}

impl Held {
    /// Takes the picture's figures when they are due, and tells whether they differ. They are also due
    /// when `is_still` says that no dot has moved: the ball is then slow, its figures are easy to
    /// follow, and they are all that shows it moving.
    pub fn follow(&mut self, picture: &Picture, is_still: bool) -> bool {
        let is_stepping = matches!(&picture.board, Board::Sandbox(dials) if dials.frozen);
        if self.ticks.contains(&picture.tick) && !is_still && !is_stepping {
            return false;
        }
        self.ticks = picture.tick..picture.tick + HOLD_TICKS;
        std::mem::replace(&mut self.readout, picture.readout) != picture.readout
    }
}

/// A block of readouts: the speed, its graph, the position, and perhaps the spin.
#[derive(Clone, Copy, Debug)]
pub struct Gauges {
    pub area: Rect,
    graph_rows: u16,
}

impl Gauges {
    /// A block from the top of `room`.
    pub fn new(room: Rect, graph_rows: u16, has_spin: bool) -> Self {
        let height = (2 + graph_rows + u16::from(has_spin)).min(room.height);
        Self { area: Rect { height, ..room }, graph_rows }
    }

    pub fn draw(&self, pen: &mut Pen<'_>, readout: &Readout) {
        let (area, below) = (self.area, self.area.y + 1 + self.graph_rows);
        let spin = format!("{:.1}/s", (readout.spin * 10.0).round() / 10.0 + 0.0);
        for (y, label, value, ink) in [
            (area.y, "Speed", speed(readout), SPEED_INK),
            (below, "Position", position(readout, area.width.saturating_sub(9)), Ink::TEXT),
            (below + 1, "Spin", spin, Ink::TEXT),
        ] {
            pen.left(area, y, label, Ink::QUIET);
            pen.right(area, y, &value, ink);
        }
        self.graph(pen, &readout.history);
    }

    fn graph(&self, pen: &mut Pen<'_>, history: &[f32]) {
        let rows = self.graph_rows;
        // The scale moves in powers of two, so that the bars are not all redrawn for each record.
        let fastest = history.iter().copied().fold(0.0, f32::max);
        let tops = std::iter::successors(Some(1.0 / 1024.0), |top| Some(top * 2.0));
        let top: f32 = tops.take(32).find(|&top| top >= fastest).unwrap_or(fastest);
        let shown = &history[history.len().saturating_sub(self.area.width.into())..];
        let eighths = |speed: f32| ((speed / top * f32::from(8 * rows)).ceil() as u16).max(1);
        for row in 0..rows {
            let bar = |&speed| document::bar(eighths(speed).into(), row.into());
            let bars: String = shown.iter().map(bar).collect();
            pen.right(self.area, self.area.y + rows - row, &bars, GRAPH_INK);
        }
    }
}

fn speed(readout: &Readout) -> String {
    format!("{:.*}", readout.decimals, readout.speed)
}

/// To fit its `room` it gives up its space, then the zeros before its points, then decimals.
fn position(readout: &Readout, room: u16) -> String {
    let written = |decimals: usize, gap: &str, is_terse: bool| {
        let [x, y] = readout.position.to_array().map(|part| {
            let text = format!("{part:.decimals$}");
            text.strip_prefix("0.").filter(|_| is_terse).map_or(text.clone(), |it| format!(".{it}"))
        });
        format!("{x},{gap}{y}")
    };
    // A space that came and went with the number of digits would make the figures jump.
    let usual = written(readout.decimals, if room > 7 { " " } else { "" }, false);
    let terser = (0..=readout.decimals).rev().map(|decimals| written(decimals, "", true));
    let mut ways = std::iter::once(usual).chain(terser);
    ways.find(|text| text.len() <= room.into()).unwrap_or_else(|| written(0, "", false))
}

/// The speed and the position in one row, and what is left of that row.
pub fn draw_line(pen: &mut Pen<'_>, area: Rect, readout: &Readout) -> Rect {
    let text = format!("Speed {:<4} Position {:<7}", speed(readout), position(readout, 7));
    indented(area, pen.left(area, area.y, &text, Ink::QUIET))
}
