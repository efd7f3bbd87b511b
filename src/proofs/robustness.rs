//! No table file can make the game panic.

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::game::Game;
use crate::table::Table;
use crate::testing::seeded;
use crate::view::{Surround, View};

proptest! {
    #![proptest_config(seeded(400))]

    /// Any number in a rich table may be anything: it loads and plays, or it gets a message.
    #[test]
    fn no_number_causes_a_panic(changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(vec!["0", "-1", "1e-6", "0.5", "1", "15", "1e6", "-1e6"])), 1..4)) {
        let mut text = include_str!("everything.toml").to_owned();
        for (index, value) in changes {
            let starts: Vec<usize> = (1..text.len()).filter(|&at| text.as_bytes()[at].is_ascii_digit() && b" [".contains(&text.as_bytes()[at - 1])).collect();
            let start = *index.get(&starts);
            let length = text[start..].find([',', ']', '\n', '"']).unwrap();
            text.replace_range(start..start + length, value);
        }
        match Table::parse("t.toml", text.as_bytes()) {
            Err(error) => prop_assert!(error.line.is_some() && error.report().contains("t.toml")),
            Ok(table) => {
                let mut game = Game::new(table.into(), &Default::default());
                game.set_autopilot(true);
                (0..150).for_each(|_| game.tick());
                prop_assert!(game.stage().world.balls().iter().all(|ball| ball.position.is_finite() && ball.velocity.is_finite()));
                let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
                let surround = Surround::Nothing;
                View::default().draw(&mut buffer, Default::default(), &game.scene(true), surround, None);
            }
        }
    }
}
