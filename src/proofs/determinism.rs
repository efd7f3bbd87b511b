//! The same table, seed and controls give the same game, to the last bit, in every build.

use crate::game::{Control, Game, Moment, Options, Play};
use crate::pinball::{self, Nudge, Plunge};
use crate::table::Side;
use crate::testing::table;

/// The table is the test's own, so that tuning a shipped one does not move the hash.
const TABLE: &str = include_str!("everything.toml");

/// Ten minutes of scripted play. Gives a hash of every ball after every tick, and the score.
fn scripted_game(seed: u64) -> (u64, u64) {
    const TICKS: u64 = 36_000;
    let mut game = Game::new(
        table(TABLE),
        &Options {
            seed,
            pinball: pinball::Format::solo(pinball::Supply::Unlimited),
            ..Options::default()
        },
    );
    let mut script = fastrand::Rng::with_seed(99);
    let mut moment = 0;
    while moment < Moment::at_tick(TICKS).0 {
        moment += script.u64(1..200);
        let control = match script.u32(0..100) {
            0 => pinball::Control::Nudge(Nudge::Up),
            1..10 => pinball::Control::Plunger(if script.bool() {
                Plunge::Pull
            } else {
                Plunge::Release
            }),
            _ => pinball::Control::Flipper {
                side: Side::BOTH[usize::from(script.bool())],
                down: script.bool(),
            },
        };
        game.control(Moment(moment), Control::Pinball(control));
    }
    let mut hash = 0_u64;
    for _ in 0..TICKS {
        game.tick();
        for ball in game.stage().world.balls() {
            for number in
                [ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.spin]
            {
                hash = (hash.rotate_left(5) ^ number.to_bits()).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    let Play::Pinball(pinball) = game.play() else { panic!("not pinball") };
    (hash, pinball.player().score)
}

/// A change to the physics moves this on purpose: check that it was meant, and pin the new value.
#[test]
fn proof_a_long_game_has_one_pinned_hash() {
    assert_eq!(scripted_game(1), (14_829_971_468_892_407_835, 35_630));
}

#[test]
fn another_seed_is_another_game() {
    assert_ne!(scripted_game(2), scripted_game(3));
}
