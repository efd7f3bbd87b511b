//! One test for each rule. In a staged rally the second seat is the striker.

use super::*;
use crate::game::squash::Shot;
use crate::game::squash::contest::SERVE_TICKS;
use crate::game::squash::score::{Score, Stakes};

use Seat::{First, Second};

const GOOD: (Call, Seat) = (Call::DoubleBounce, Second);

/// The outcome of a ball that meets the front wall at `height`, too fast to drop on the way.
fn at_front_wall(flight: Flight, height: f64) -> (Call, Seat) {
    rally(flight, [11.0, height], [-1200.0, 0.0]).outcome()
}

fn score_after(best_of: u32, winners: impl IntoIterator<Item = Seat>) -> Score {
    let mut score = Score::new(best_of);
    for seat in winners {
        score.move_on();
        score.award(seat);
    }
    score
}

#[test]
fn a_return_must_clear_the_tin() {
    assert_eq!(at_front_wall(STRUCK, 47.0), (Call::Tin, First));
    assert_eq!(at_front_wall(STRUCK, 49.0), GOOD);
}

#[test]
fn a_ball_over_the_front_wall_line_is_out() {
    assert_eq!(at_front_wall(STRUCK, 458.0), (Call::Out, First));
    assert_eq!(rally(STRUCK, [11.0, 456.0], [-500.0, 0.0]).outcome(), GOOD);
}

#[test]
fn a_ball_over_the_back_wall_line_is_out_even_after_a_bounce() {
    for flight in [REBOUNDED, BOUNCED] {
        assert_eq!(rally(flight, [964.0, 214.0], [500.0, 0.0]).outcome(), (Call::Out, First));
        assert_eq!(rally(flight, [964.0, 212.0], [500.0, 0.0]).outcome(), GOOD);
    }
}

#[test]
fn a_ball_on_a_line_is_not_good() {
    use crate::physics::{Body, Contact, ContactKind};
    let court = contest().court;
    let judge = |mut flight: Flight, depth, height| {
        let (position, kind) = (court.place(depth, height), ContactKind::Impact);
        let with = Body::Ball(BALL);
        flight.judge(
            &court,
            10.0,
            &Contact { ball: BALL, with, kind, time: 0.0, position, speed: 1.0 },
        )
    };
    assert_eq!(judge(STRUCK, 10.0, court.tin), Some(Call::Tin));
    assert_eq!(judge(STRUCK, 10.0, court.out_line), Some(Call::Out));
    assert_eq!(judge(REBOUNDED, 965.0, court.back_out_line), Some(Call::Out));
    assert_eq!(judge(SERVED, 10.0, court.service_line), Some(Call::Fault));
    let rebounded = Flight { is_serve: true, ..REBOUNDED };
    assert_eq!(judge(rebounded, court.short_line, 10.0), Some(Call::Fault));
}

#[test]
fn the_ceiling_is_out() {
    assert_eq!(rally(STRUCK, [500.0, 400.0], [-100.0, 900.0]).outcome(), (Call::Out, First));
}

#[test]
fn a_return_must_reach_the_front_wall_before_the_floor() {
    assert_eq!(rally(STRUCK, [500.0, 50.0], [-600.0, 0.0]).outcome(), (Call::Down, First));
}

#[test]
fn a_return_may_go_by_way_of_the_back_wall() {
    assert_eq!(rally(STRUCK, [950.0, 100.0], [2200.0, 220.0]).outcome(), GOOD);
}

#[test]
fn the_rally_ends_at_the_second_bounce_and_not_the_first() {
    let mut contest = rally(REBOUNDED, [200.0, 100.0], [50.0, 0.0]);
    contest.wait_until(|contest| contest.phase != Phase::Rally(REBOUNDED));
    assert_eq!(contest.phase, Phase::Rally(BOUNCED));
    assert_eq!(contest.outcome(), GOOD);
    assert_eq!(contest.score.points, [0, 1]);
}

#[test]
fn a_rolling_ball_has_bounced_twice() {
    let mut contest = rally(REBOUNDED, [200.0, 10.0], [50.0, 0.0]);
    contest.wait(3);
    assert!(matches!(contest.phase, Phase::Called(Call::DoubleBounce, _)));
}

#[test]
fn a_ball_that_lodges_ends_the_rally() {
    let mut contest = rally(REBOUNDED, [200.0, 300.0], [0.0, 0.0]);
    contest.stage.world.balls_mut()[0].layer = Layer::Parked;
    assert_eq!(contest.outcome(), GOOD);
}

#[test]
fn a_serve_must_meet_the_front_wall_between_the_service_and_out_lines() {
    assert_eq!(at_front_wall(SERVED, 30.0), (Call::Fault, First));
    assert_eq!(at_front_wall(SERVED, 177.0), (Call::Fault, First));
    assert_eq!(at_front_wall(SERVED, 180.0), GOOD);
    assert_eq!(at_front_wall(SERVED, 458.0), (Call::Out, First));
}

#[test]
fn a_serve_must_meet_the_front_wall_first() {
    assert_eq!(rally(SERVED, [950.0, 100.0], [2200.0, 220.0]).outcome(), (Call::Fault, First));
    assert_eq!(rally(SERVED, [800.0, 50.0], [-100.0, 0.0]).outcome(), (Call::Fault, First));
}

#[test]
fn a_serve_must_land_behind_the_short_line() {
    let served = Flight { is_serve: true, ..REBOUNDED };
    assert_eq!(rally(served, [545.0, 50.0], [0.0, 0.0]).outcome(), (Call::Fault, First));
    assert_eq!(rally(served, [553.0, 50.0], [0.0, 0.0]).outcome(), GOOD);
}

/// Whether the first seat, standing at `depth`, returns a ball that drops past its racket.
fn can_return(flight: Flight, depth: f64) -> bool {
    let mut contest = rally(flight, [depth, 80.0], [0.0, -100.0]);
    contest.runners[0].depth = depth;
    contest.press(Control::Swing(Shot::Drive));
    contest.wait(18);
    contest.rally == 2
}

#[test]
fn a_serve_may_be_volleyed() {
    assert!(can_return(Flight { is_serve: true, ..REBOUNDED }, 600.0));
}

#[test]
fn a_volley_is_allowed_only_behind_the_short_line() {
    assert!(can_return(REBOUNDED, 555.0));
    assert!(!can_return(REBOUNDED, 545.0));
    assert!(can_return(BOUNCED, 100.0));
}

#[test]
fn the_ball_cannot_be_struck_on_its_way_to_the_front_wall() {
    assert!(!can_return(STRUCK, 700.0));
}

#[test]
fn the_players_strike_in_turn() {
    let mut contest = rally(BOUNCED, [700.0, 80.0], [0.0, 0.0]);
    contest.runners[1].depth = 700.0;
    contest.control(Second, Control::Swing(Shot::Drive), 0.0);
    assert_eq!((contest.outcome(), contest.rally), (GOOD, 1));
}

#[test]
fn the_winner_of_a_rally_scores_and_serves_from_behind_the_short_line() {
    for (height, winner, points) in [(30.0, First, [1, 0]), (100.0, Second, [0, 1])] {
        let mut contest = rally(STRUCK, [11.0, height], [-900.0, 0.0]);
        contest.runners.iter_mut().for_each(|runner| runner.depth = 50.0);
        contest.wait_until(|contest| contest.phase == Phase::Serve);
        assert_eq!((contest.turn, contest.score.points), (winner, points));
        assert!(contest.runners.iter().all(|runner| runner.depth > contest.court.short_line));
        contest.control(winner.other(), Control::Swing(Shot::Drive), 0.0);
        assert_eq!(contest.phase, Phase::Serve);
        contest.control(winner, Control::Swing(Shot::Drive), 0.0);
        assert_eq!(contest.phase, Phase::Rally(SERVED));
    }
}

#[test]
fn a_serve_that_does_not_come_plays_itself() {
    let mut contest = contest();
    contest.wait(SERVE_TICKS - 1);
    assert_eq!(contest.phase, Phase::Serve);
    contest.wait(1);
    assert_eq!(contest.outcome(), (Call::DoubleBounce, First));
}

#[test]
fn a_game_goes_to_eleven() {
    let nine_all = [First, Second].repeat(9);
    let score = |more| score_after(3, nine_all.iter().copied().chain(vec![First; more]));
    assert_eq!((score(0).game_winner(), score(0).stakes()), (None, None));
    assert_eq!((score(1).game_winner(), score(1).stakes()), (None, Some(Stakes::Game)));
    assert_eq!((score(2).game_winner(), score(2).finished), (Some(First), vec![[11, 9]]));
    assert_eq!(score(3).points, [1, 0]);
}

#[test]
fn a_game_is_won_by_two_clear_points() {
    let mut score = score_after(1, [First, Second].repeat(14));
    score.award(Second);
    assert_eq!((score.winner(), score.stakes()), (None, Some(Stakes::Match)));
    score.award(Second);
    assert_eq!((score.winner(), score.points), (Some(Second), [14, 16]));
}

#[test]
fn a_match_goes_to_whoever_wins_most_of_one_three_or_five_games() {
    for best_of in [1, 3, 5] {
        let winners = [First, Second].into_iter().cycle();
        let after =
            |games| score_after(best_of, winners.clone().take(games).flat_map(|it| [it; 11]));
        assert_eq!(after(best_of as usize - 1).winner(), None);
        assert_eq!(after(best_of as usize).winner(), Some(First));
    }
}

#[test]
fn the_winner_of_a_game_serves_first_in_the_next() {
    let mut contest = rally(BOUNCED, [200.0, 50.0], [0.0, 0.0]);
    contest.score = score_after(3, [Second; 10]);
    contest.wait_until(|contest| contest.phase == Phase::Serve);
    assert_eq!(
        (contest.turn, contest.score.points, contest.score.games(Second)),
        (Second, [0, 0], 1)
    );
}

#[test]
fn nothing_is_played_after_the_last_point() {
    let mut contest = rally(BOUNCED, [200.0, 50.0], [0.0, 0.0]);
    contest.score = score_after(1, [Second; 10]);
    contest.wait_until(|contest| contest.phase == Phase::Over);
    contest.control(Second, Control::Swing(Shot::Drive), 0.0);
    contest.wait(2 * SERVE_TICKS);
    assert_eq!((contest.phase, contest.score.points), (Phase::Over, [0, 11]));
}
