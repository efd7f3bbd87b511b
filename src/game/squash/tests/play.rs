//! Whole matches, through what the rest of the game uses.

use super::*;
use crate::game::scene::Board;
use crate::game::squash::{Format, Level, Opponent, Shot, Squash};
use crate::physics::MAX_SPEED;

fn squash(opponent: Opponent, seed: u64) -> Squash {
    Squash::new(built_in("squash"), Format { opponent, best_of: 1 }, seed, &[])
}

fn demo(opponent: Opponent, seed: u64, ticks: u32) -> Squash {
    let mut squash = squash(opponent, seed);
    squash.set_autopilot(true);
    (0..ticks).for_each(|_| squash.tick());
    squash
}

#[test]
fn a_match_is_a_function_of_its_seed() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| demo(Opponent::Person, seed, 3_000).contest.ball().position);
    assert!(first == again && first != other);
}

#[test]
fn the_computer_needs_nothing_but_the_controls() {
    let mut played = demo(Opponent::Person, 3, 0);
    let mut replayed = squash(Opponent::Person, 99);
    for _ in 0..6_000 {
        for (seat, mut computer) in Seat::BOTH.into_iter().zip(played.computers.clone()) {
            if let Some(control) = computer.as_mut().and_then(|it| it.play(&replayed.contest)) {
                replayed.control(seat, control, 0.0);
            }
        }
        played.tick();
        replayed.tick();
    }
    assert!(played.contest.shots > 20);
    assert_eq!(played.contest.ball().position, replayed.contest.ball().position);
    assert_eq!(played.score(), replayed.score());
}

#[test]
fn a_person_cannot_work_the_computers_seat() {
    let mut squash = squash(Opponent::Computer(Level::Hard), 0);
    squash.control(Seat::Second, Control::Left, 0.0);
    squash.tick();
    assert_eq!(squash.contest.runners[1].velocity, 0.0);
}

#[test]
fn only_the_easy_level_and_practice_show_the_mark() {
    let [easy, medium, hard] = Level::ALL.map(Opponent::Computer);
    let guided = [easy, Opponent::Nobody, medium, hard, Opponent::Person]
        .map(|opponent| squash(opponent, 0).contest.is_guided);
    assert_eq!(guided, [true, true, false, false, false]);
}

#[test]
fn solo_practice_counts_rallies_and_keeps_no_score() {
    let squash = demo(Opponent::Nobody, 0, 20_000);
    assert!(squash.longest_rally() >= 5 && squash.contest.shots > 50);
    assert_eq!((squash.score().points, squash.is_under_way()), ([0, 0], false));
}

#[test]
fn the_scoreboard_says_whose_shot_it_is_and_why_the_point_was_won() {
    let mut squash = squash(Opponent::Computer(Level::Hard), 0);
    let mut said = Vec::new();
    for tick in 0..600 {
        let Board::Squash(board) = squash.scene(false).board else { unreachable!() };
        said.push(format!("{}{}", board.call.unwrap_or_default(), board.news));
        if tick == 0 {
            squash.control(Seat::First, Control::Swing(Shot::Drive), 0.0);
        }
        squash.tick();
    }
    said.dedup();
    let expected =
        ["Your serve", "Hard's shot", "Your shot", "DOUBLE BOUNCEPoint to Hard", "Hard's serve"];
    assert_eq!(said[..5], expected);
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
