//! No table file can make the game panic.

use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::game::{Header, Options, Timeline};
use crate::table::Table;
use crate::testing::{released, seeded};
use crate::view::{Composer, Extent, Frame, Remarks, Surround, View};

/// The numbers that are most likely to find an edge.
const EXTREMES: &[&str] = &["0", "-1", "1e-300", "1e-6", "0.5", "1", "15", "1e6", "-1e6"];

/// Where the numbers are in a table's text.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let starts_number = |&at: &usize| bytes[at].is_ascii_digit() && b" [".contains(&bytes[at - 1]);
    let span = |start| start..start + text[start..].find([',', ']', '\n', '"']).unwrap();
    (1..text.len()).filter(starts_number).map(span).collect()
}

fn assert_plays_or_is_refused(text: &str, ticks: u64) {
    let table = match Table::parse("t.toml", text.as_bytes()) {
        Ok(table) => table,
        Err(error) => return assert!(error.line.is_some() && error.report().contains("t.toml")),
    };
    let mut timeline =
        Timeline::new(Header { table: table.into(), options: Options::demo(), seed: 0 });
    for tick in 1..=ticks {
        timeline.advance(tick, tick);
        for ball in timeline.game().stage().world.balls() {
            let is_finite = ball.position.is_finite() && ball.velocity.is_finite();
            assert!(is_finite && ball.spin.is_finite(), "{ball:?} on\n{text}");
        }
    }
    let game = timeline.game();
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    let frame = Frame {
        look: Default::default(),
        picture: &Composer::new(game.table()).picture(game.scene(true), &Remarks::default()),
        beside: None,
        surround: Surround::Nothing,
        countdown: None,
        card: None,
        notice: None,
    };
    View::default().draw(&mut buffer, &frame, Extent::Whole);
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Any number in a rich table may be anything: it loads and plays, or it gets a message.
    #[test]
    fn no_number_causes_a_panic(changes in vec((any::<Index>(), select(EXTREMES)), 1..4)) {
        let mut text = include_str!("everything.toml").to_owned();
        for (which, value) in changes {
            text.replace_range(which.get(&numbers(&text)).clone(), value);
        }
        assert_plays_or_is_refused(&text, 150);
    }
}

/// A court has few numbers, so every one is tried, for long enough to play some strokes.
#[test]
fn no_number_of_a_court_or_a_sandbox_causes_a_panic() {
    let more = "[ball]\nmass = 1\ndamping = 1\nfalloff = 0\nfriction = 0\nspin = 0";
    let court = released("tables/squash.toml")
        .replace("[physics]", "[physics]\ndrag = 1\nmax_speed = 9000")
        .replace("[ball]", more);
    for text in [court, released("tables/sandbox.toml")] {
        for span in numbers(&text) {
            for value in EXTREMES {
                let changed = [&text[..span.start], value, &text[span.end..]].concat();
                assert_plays_or_is_refused(&changed, 300);
            }
        }
    }
}
