//! No table file can make the game panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::game::{Header, Options, Timeline};
use crate::table::Table;
use crate::testing::seeded;
use crate::view::{Composer, Extent, Frame, Remarks, Surround, View};

/// The numbers that are most likely to find an edge.
const EXTREMES: &[&str] = &["0", "-1", "1e-6", "0.5", "1", "15", "1e6", "-1e6"];

/// Replaces one of the numbers in a table's text.
fn replace_number(text: &mut String, which: Index, value: &str) {
    let bytes = text.as_bytes();
    let starts_number = |&at: &usize| bytes[at].is_ascii_digit() && b" [".contains(&bytes[at - 1]);
    let starts: Vec<usize> = (1..text.len()).filter(starts_number).collect();
    let start = *which.get(&starts);
    let length = text[start..].find([',', ']', '\n', '"']).unwrap();
    text.replace_range(start..start + length, value);
}

fn assert_plays(table: Table) {
    let mut timeline =
        Timeline::new(Header { table: table.into(), options: Options::demo(), seed: 0 });
    timeline.advance(150, 150);
    let game = timeline.game();
    for ball in game.stage().world.balls() {
        assert!(ball.position.is_finite() && ball.velocity.is_finite(), "{ball:?}");
    }
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    let frame = Frame {
        look: Default::default(),
        picture: &Composer::new(game.table()).picture(game.scene(true), &Remarks::default()),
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
            replace_number(&mut text, which, value);
        }
        match Table::parse("t.toml", text.as_bytes()) {
            Ok(table) => assert_plays(table),
            Err(error) => prop_assert!(error.line.is_some() && error.report().contains("t.toml")),
        }
    }
}
