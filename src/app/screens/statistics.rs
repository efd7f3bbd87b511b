//! The player's figures on one table after another, with their drains drawn on it.

use std::sync::Arc;

use glam::DVec2;

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::document::{grouped, printable};
use crate::profile::{Statistics, step};
use crate::replay::lowest_flippers;
use crate::table::Table;
use crate::view::{Picture, Row, overlays};

/// The chart's size in cells.
const CHART: [usize; 2] = [30, 3];

const WIDEST_BAR: usize = 3;

/// A row of the chart with so many cells for each bar, one of them a gap if there is room.
fn widened(row: &str, width: usize) -> String {
    let cells = |bar| std::iter::repeat_n(bar, width.max(2) - 1).chain((width > 1).then_some(' '));
    row.chars().flat_map(cells).collect()
}

/// For the table at this place among those that have been played.
#[derive(Debug)]
pub struct TableStatistics(pub usize);

impl Menu for TableStatistics {
    /// The table and its drains' shares, if there are any to draw.
    type Choice = Option<(Arc<Table>, [u64; 3])>;

    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let all = Statistics::of(&facts.records.games);
        let Some(sum) = all.get(self.0) else {
            return Page::new(
                "Statistics",
                vec![Row::Text("Finish a game, and its figures will be here.".into())],
                Vec::new(),
            );
        };
        let line =
            |who: &str, points: String| Row::Score { who: who.into(), points, is_marked: false };
        let mut rows = Vec::new();
        if sum.has_chart() {
            let width = (CHART[0] / sum.scores.len()).min(WIDEST_BAR + 1);
            let chart = sum.chart(CHART[0], CHART[1]);
            rows.extend(chart.iter().map(|row| Row::Picture(widened(row, width))));
            rows.push(Row::Note("scores, the latest on the right".into()));
        }
        rows.extend([
            line("Games", sum.scores.len().to_string()),
            line("Best", grouped(sum.best())),
            line("Median", grouped(sum.median())),
        ]);
        if sum.made + sum.missed > 0 {
            rows.push(line(
                "Shots made",
                format!("{} of {}", grouped(sum.made), grouped(sum.made + sum.missed)),
            ));
        }
        let mut item =
            Item::new("Table", None).valued(printable(&sum.table)).showing_named(&sum.table, facts);
        if sum.drains != [0; 3] {
            let sides = ["Drains, left", "Drains, middle", "Drains, right"].into_iter();
            rows.extend(
                sides.zip(sum.drain_shares()).map(|(side, share)| line(side, format!("{share}%"))),
            );
            item.choice = item.table.clone().map(|table| (table, sum.drain_shares()));
        }
        let footer = if all.len() > 1 { "←→ another table · Esc back" } else { "Esc back" };
        Page::new("Statistics", rows, vec![item]).with_footer(footer)
    }

    fn choose(&mut self, choice: Self::Choice, cx: &mut Context) -> Step {
        self.turn(choice, true, cx);
        Step::Stay
    }

    fn turn(&mut self, _: Self::Choice, forwards: bool, cx: &mut Context) {
        self.0 = step(self.0, Statistics::of(&cx.facts.records.games).len().max(1), forwards);
    }

    fn decorate(&self, choice: &Self::Choice, picture: &mut Picture) {
        let Some((table, shares)) = choice else { return };
        // A light show's lamps would be taken for more of the figures.
        picture.lighting.wave = None;
        let ([left, right], size) = (lowest_flippers(table), table.ball_size());
        let outwards = |side: f64| DVec2::new(side * 4.0, -3.0) * size;
        let places =
            [left + outwards(-1.0), left.midpoint(right) + DVec2::Y * size, right + outwards(1.0)];
        for (place, &share) in places.into_iter().zip(shares) {
            overlays::point_out(
                picture,
                place,
                size * (1.0 + share as f64 / 30.0),
                &format!("{share}%"),
            );
        }
    }
}
