//! The same table, seed and controls give the same game, to the last bit, in every build.
//!
//! A change to the physics or the rules moves these hashes on purpose. Check that it was meant, and
//! pin the new values in a commit that says why.

use std::sync::Arc;

use glam::DVec2;

use crate::game::pinball::{self, Nudge, Plunge};
use crate::game::sandbox;
use crate::game::squash::{self, Opponent, Rival, Seat, Shot, Solo};
use crate::game::{Control, Header, ModeScene, Moment, Options, Play, Timeline};
use crate::table::{Side, Table};
use crate::testing::{released, stir, table};

/// The tables are the tests' own, so that tuning a shipped one does not move a hash.
fn machine() -> Arc<Table> {
    table(include_str!("everything.toml"))
}

fn court() -> Arc<Table> {
    table(&released("tables/squash.toml"))
}

fn sandbox() -> Arc<Table> {
    table(&released("tables/sandbox.toml"))
}

/// Ten minutes.
const TICKS: u64 = 36_000;

/// Runs a game, and gives a hash of every ball after every tick. `before` acts before each tick.
fn hash_of(game: &mut Timeline, ticks: u64, mut before: impl FnMut(&mut Timeline)) -> u64 {
    let mut hash = 0;
    for _ in 0..ticks {
        before(game);
        game.step();
        for ball in game.game().stage().world.balls() {
            let numbers =
                [ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.spin];
            hash = numbers.into_iter().map(f64::to_bits).fold(hash, stir);
        }
    }
    hash
}

fn endless_pinball(seed: u64) -> Timeline {
    let pinball = pinball::Format::solo(pinball::Supply::Unlimited);
    Timeline::new(Header {
        table: machine(),
        options: Options { pinball, ..Options::default() },
        seed,
    })
}

/// The hash and the score.
fn scripted_pinball(seed: u64) -> (u64, u64) {
    let mut game = endless_pinball(seed);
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
        game.submit(Moment(moment), Control::Pinball(control));
    }
    let hash = hash_of(&mut game, TICKS, |_| {});
    let Play::Pinball(pinball) = game.game().play() else { panic!("not pinball") };
    (hash, pinball.player().score)
}

#[test]
fn proof_a_long_game_has_one_pinned_hash() {
    assert_eq!(scripted_pinball(1), (1_223_881_865_371_065_742, 43_000));
}

#[test]
fn another_seed_is_another_game() {
    assert_ne!(scripted_pinball(2), scripted_pinball(3));
}

#[test]
fn proof_the_autopilot_has_one_pinned_hash() {
    let mut game = endless_pinball(1);
    game.submit(Moment(0), Control::Autopilot(true));
    assert_eq!(hash_of(&mut game, TICKS / 5, |_| {}), 13_063_429_102_549_773_563);
}

/// Both seats press keys at random, and the computer takes every other minute. Gives the hash and
/// the longest rally.
fn scripted_squash(opponent: Opponent) -> (u64, u32) {
    let squash = squash::Format { opponent, best_of: 99 };
    let mut game = Timeline::new(Header {
        table: court(),
        options: Options { squash, ..Options::default() },
        seed: 1,
    });
    let mut script = fastrand::Rng::with_seed(99);
    let hash = hash_of(&mut game, TICKS, |game| {
        let tick = game.game().ticks();
        if tick > 0 && tick.is_multiple_of(3_600) {
            game.submit(Moment::at_tick(tick), Control::Autopilot(!tick.is_multiple_of(7_200)));
        }
        let control = match script.u64(0..60) {
            0 => squash::Control::Left,
            1 => squash::Control::Right,
            2 => squash::Control::Stop,
            3 => squash::Control::RunTo(script.f64() * 975.0),
            shot @ 4..7 => squash::Control::Swing(Shot::USUAL[shot as usize - 4]),
            7 => squash::Control::Swing(Shot::Kill),
            _ => return,
        };
        let at = Moment(Moment::at_tick(tick).0 + script.u64(0..16));
        game.submit(at, Control::Squash(Seat::BOTH[usize::from(script.bool())], control));
    });
    let ModeScene::Squash(squash) = game.game().scene(false).mode else { panic!("not squash") };
    (hash, squash.longest_rally)
}

#[test]
fn proof_squash_has_one_pinned_hash_for_each_opponent() {
    let opponents =
        [Opponent::Person, Opponent::Computer(Rival::EASY), Opponent::Nobody(Solo::Practice)];
    assert_eq!(
        opponents.map(scripted_squash),
        [
            (1_917_846_310_323_444_920, 10),
            (10_767_661_137_468_520_224, 10),
            (11_788_680_461_505_511_103, 24)
        ]
    );
}

#[test]
fn proof_the_sandbox_has_one_pinned_hash() {
    use sandbox::Control::*;
    const KEYS: [sandbox::Control; 10] =
        [ThrowAtAim, AddBall, AddBall, Spin, Gravity, Bounce, Wind, Magnet, Freeze, Step];
    let mut game = Timeline::new(Header { table: sandbox(), options: Options::default(), seed: 1 });
    let mut script = fastrand::Rng::with_seed(99);
    let hash = hash_of(&mut game, TICKS, |game| {
        let tick = game.game().ticks();
        let place = DVec2::new(script.f64(), script.f64());
        let control = match script.u64(0..600) {
            _ if tick.is_multiple_of(6_000) => Reset,
            key @ 0..10 => KEYS[key as usize],
            10 => Throw(place * 800.0),
            11 => Aim(place * 6.0 - 3.0),
            _ => return,
        };
        game.submit(Moment::at_tick(tick), Control::Sandbox(control));
    });
    let mut demo = Timeline::new(Header { table: sandbox(), options: Options::demo(), seed: 1 });
    assert_eq!(
        (hash, hash_of(&mut demo, TICKS / 5, |_| {})),
        (9_398_327_930_437_645_593, 15_403_035_593_339_185_768)
    );
}
