//! Whole matches, through what the rest of the game uses.

use super::*;
use crate::game::squash::{Format, Opponent, Rival, Solo, Squash};
use crate::game::{Header, Options, Play, Timeline};
use crate::physics::MAX_SPEED;

fn squash(opponent: Opponent) -> Squash {
    Squash::new(built_in("squash"), Format { opponent, best_of: 1 }, 0, &[])
}

fn demo(opponent: Opponent, seed: u64, ticks: u64) -> Squash {
    let options = Options { squash: Format { opponent, best_of: 1 }, ..Options::demo() };
    let mut timeline = Timeline::new(Header { table: built_in("squash"), options, seed });
    timeline.advance(ticks, ticks);
    let Play::Squash(squash) = timeline.game().play() else { panic!("not squash") };
    Squash::clone(squash)
}

#[test]
fn a_match_is_a_function_of_its_seed() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| demo(Opponent::Person, seed, 3_000).contest.ball().position);
    assert!(first == again && first != other);
}

#[test]
fn only_the_easy_level_and_practice_show_the_mark() {
    let [easy, medium, hard] = Rival::LEVELS.map(Opponent::Computer);
    let guided = [easy, Opponent::Nobody(Solo::Practice), medium, hard, Opponent::Person]
        .map(|opponent| squash(opponent).contest.is_guided);
    assert_eq!(guided, [true, true, false, false, false]);
}

#[test]
fn solo_practice_counts_rallies_and_keeps_no_score() {
    let squash = demo(Opponent::Nobody(Solo::Practice), 0, 20_000);
    assert!(squash.contest.longest_rally >= 5 && squash.contest.shots > 50);
    assert_eq!((squash.score().points, squash.is_under_way()), ([0, 0], false));
}

#[test]
fn a_loose_ball_stays_in_the_court_at_any_speed() {
    let (table, mut rng) = (built_in("squash"), fastrand::Rng::with_seed(0));
    let inside = table.court.unwrap().bounds.grown(-0.99 * table.ball.radius);
    for speed in [100.0, 3_000.0, 30_000.0, MAX_SPEED].repeat(50) {
        let start =
            inside.min + 1.0 + (inside.max - inside.min - 2.0) * DVec2::new(rng.f64(), rng.f64());
        let ball = table.ball.launched(start, DVec2::from_angle(rng.f64() * 7.0) * speed);
        let mut squash = Squash::new(table.clone(), Format::default(), 0, &[ball]);
        for _ in 0..200 {
            squash.tick();
            assert!(inside.contains(squash.contest.ball().position), "{ball:?}");
        }
        assert_eq!(squash.contest.shots, 0);
    }
}
