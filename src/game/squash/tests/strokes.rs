//! Running, the racket and the shots.

use super::*;
use crate::game::squash::Shot;
use crate::game::squash::contest::TOSS_TICKS;
use crate::game::squash::racket::Touch;
use crate::game::squash::runner::{Arm, ELBOW_ROOM};
use crate::game::squash::shot::Feed;
use crate::physics::{DT, MAX_SPEED};
use crate::testing::assert_near;

const SWEET: Touch = Touch { timing: 0.0, stretch: 0.0, is_volley: false };

/// The first seat at `depth`, in a rally whose ball hangs far from it.
fn standing(depth: f64) -> Contest {
    let mut contest = rally(BOUNCED, [500.0, 500.0], [0.0, 0.0]);
    contest.stage.world.balls_mut()[0].layer = Layer::Parked;
    contest.runners[0].depth = depth;
    contest
}

/// A rally just after a shot from a depth and a height.
fn after(shot: Shot, from: [f64; 2], touch: Touch) -> Contest {
    let mut contest = rally(STRUCK, from, [0.0, 0.0]);
    let ball =
        shot.play(&contest.court, contest.stage.world.medium(), contest.ball(), touch, Feed::Tight);
    contest.stage.world.balls_mut()[0] = ball;
    contest
}

/// The height at which the ball meets the front wall, and the depth of its first bounce.
fn course(mut contest: Contest) -> (f64, f64) {
    let [wall, floor] = [REBOUNDED, BOUNCED].map(|flight| {
        contest.wait_until(|contest| contest.phase == Phase::Rally(flight));
        contest.stage.world.contacts()[0].position
    });
    (contest.court.height(wall), contest.court.depth(floor))
}

#[test]
fn one_tap_runs_until_stopped_or_turned() {
    let mut contest = standing(600.0);
    contest.press(Control::Left);
    contest.wait(90);
    assert_eq!(contest.runners[0].velocity, -contest.court.run_speed);
    contest.press(Control::Right);
    contest.wait(30);
    assert_eq!(contest.runners[0].velocity, contest.court.run_speed);
    contest.press(Control::Stop);
    let depth = contest.runners[0].depth;
    contest.wait(30);
    assert_eq!(contest.runners[0].depth, depth);
}

#[test]
fn a_runner_passes_through_the_other_player_and_stops_at_the_wall() {
    for control in [Control::Right, Control::RunTo(1e9)] {
        let mut contest = standing(600.0);
        let other = contest.runners[1].depth;
        contest.press(control);
        contest.wait(200);
        let depths = contest.runners.map(|runner| runner.depth);
        assert_eq!(depths, [contest.court.length() - ELBOW_ROOM, other]);
    }
}

#[test]
fn a_long_rally_slows_a_runner_until_the_next_serve() {
    let mut contest = standing(100.0);
    for control in [Control::Right, Control::Left, Control::Right] {
        contest.press(control);
        contest.wait(240);
    }
    assert!((0.7..0.9).contains(&(contest.runners[0].velocity / contest.court.run_speed)));
    contest.wait_until(|contest| contest.phase == Phase::Serve);
    assert_eq!(contest.runners[0].speed(), contest.court.run_speed);
}

#[test]
fn a_place_that_is_not_a_number_stops_the_runner() {
    let mut contest = standing(600.0);
    contest.press(Control::RunTo(f64::NAN));
    contest.wait(10);
    assert_eq!(contest.runners[0].depth, 600.0);
}

#[test]
fn a_shot_key_stops_the_runner_arms_for_300_ms_and_a_miss_costs_400_more() {
    let mut contest = standing(600.0);
    contest.press(Control::Left);
    contest.press(Control::Swing(Shot::Drive));
    let mut seconds_while = |is_still: fn(Arm) -> bool| {
        let start = contest.stage.tick;
        while is_still(contest.runners[0].arm) {
            // Repeats must not extend it.
            contest.press(Control::Swing(Shot::Drive));
            contest.tick();
        }
        (contest.stage.tick - start) as f64 * DT
    };
    assert_near(seconds_while(|arm| matches!(arm, Arm::Armed { .. })), 0.3, 1.1 * DT);
    assert_near(seconds_while(|arm| matches!(arm, Arm::Missed { .. })), 0.4, 1.1 * DT);
    contest.wait(30);
    assert_eq!(contest.runners[0].depth, 600.0);
}

#[test]
fn the_runner_brakes_at_the_mark_and_a_held_key_leaves_it_there() {
    let mut contest = Contest::new(built_in("squash"), 1, Seat::Second, &[]);
    contest.is_guided = true;
    contest.runners[0].depth = 900.0;
    contest.control(Seat::Second, Control::Swing(Shot::Drive), 0.0);
    let mark = contest.mark.unwrap();
    assert!(mark.depth < 880.0, "{mark:?}");
    while f64::from(contest.age) * DT < mark.chance.time - 0.15 {
        contest.press(Control::Left);
        contest.tick();
    }
    assert_eq!(contest.runners[0].depth, mark.depth);
    contest.press(Control::Swing(Shot::Drive));
    contest.wait(18);
    assert_eq!((contest.rally, contest.mark.is_none()), (2, true));
}

#[test]
fn no_speed_gets_through_the_racket() {
    for speed in [600.0, 5_000.0, 30_000.0, MAX_SPEED] {
        for start in [20.0, 133.0, 290.0] {
            let mut contest = rally(BOUNCED, [start + 100.0, 100.0], [speed, 0.0]);
            contest.runners[0].depth = start + 250.0;
            contest.press(Control::Swing(Shot::Drive));
            contest.wait_until(|contest| contest.phase != Phase::Rally(BOUNCED));
            assert_eq!(contest.phase, Phase::Rally(STRUCK), "at {speed} from {start}");
            assert_near(contest.court.depth(contest.ball().position), start + 250.0, 70.0);
        }
    }
}

#[test]
fn a_ball_that_passed_earlier_in_the_tick_than_the_key_is_missed() {
    for (delay, shots) in [(0.0, 2), (0.9 * DT, 1)] {
        let mut contest = rally(BOUNCED, [100.0, 100.0], [30_000.0, 0.0]);
        contest.runners[0].depth = 250.0;
        contest.control(Seat::First, Control::Swing(Shot::Drive), delay);
        contest.tick();
        assert_eq!(contest.rally, shots);
    }
}

#[test]
fn the_racket_reaches_no_higher_than_its_box() {
    for (height, shots) in [(170.0, 2), (190.0, 1)] {
        let mut contest = rally(BOUNCED, [500.0, height], [3_000.0, 0.0]);
        contest.runners[0].depth = 600.0;
        contest.press(Control::Swing(Shot::Drive));
        contest.wait(6);
        assert_eq!(contest.rally, shots);
    }
}

#[test]
fn the_moment_of_the_key_sets_the_timing() {
    let timing = |ticks| {
        // It passes the player after 18 ticks.
        let mut contest = rally(BOUNCED, [450.0, 70.0], [500.0, 60.0]);
        contest.runners[0].depth = 600.0;
        contest.wait(ticks);
        contest.press(Control::Swing(Shot::Drive));
        contest.wait(19);
        contest.last_touch().timing
    };
    assert!(timing(1) > 0.8 && timing(9).abs() < 0.1 && timing(17) < -0.8);
}

#[test]
fn a_drop_is_short_a_drive_deep_and_a_lob_deeper_and_high() {
    for depth in [100.0, 400.0, 700.0] {
        let [drop, drive, lob] = Shot::USUAL.map(|shot| course(after(shot, [depth, 70.0], SWEET)));
        assert!(drop.1 < 150.0 && (500.0..700.0).contains(&drive.1) && lob.1 > 750.0);
        assert!(drop.0 < drive.0 && drive.0 < lob.0);
    }
}

#[test]
fn a_sweet_shot_is_good_from_anywhere() {
    for shot in Shot::USUAL {
        for depth in (50..=950).step_by(50) {
            for height in [40.0, 70.0, 110.0] {
                let call = after(shot, [depth.into(), height], SWEET).outcome().0;
                assert_eq!(call, Call::DoubleBounce, "{shot:?} from {depth}, {height}");
            }
        }
    }
}

#[test]
fn a_late_drop_finds_the_tin_and_an_early_lob_goes_out() {
    let call = |shot, timing| after(shot, [850.0, 70.0], Touch { timing, ..SWEET }).outcome().0;
    assert_eq!((call(Shot::Drop, -1.0), call(Shot::Lob, 1.0)), (Call::Tin, Call::Out));
    assert_eq!([-1.0, 1.0].map(|timing| call(Shot::Drive, timing)), [Call::DoubleBounce; 2]);
}

#[test]
fn a_stretched_drive_is_weak_and_high() {
    let [sweet, stretched] =
        [0.0, 1.0].map(|stretch| after(Shot::Drive, [600.0, 70.0], Touch { stretch, ..SWEET }));
    assert!(stretched.ball().velocity.length() < 0.8 * sweet.ball().velocity.length());
    let (sweet, stretched) = (course(sweet), course(stretched));
    assert!(stretched.0 > sweet.0 + 50.0 && stretched.1 < sweet.1 - 100.0);
}

#[test]
fn a_ball_that_is_met_high_or_low_is_a_stretch() {
    let stretch = |height| {
        let mut contest = rally(BOUNCED, [550.0, height], [3_000.0, 0.0]);
        contest.runners[0].depth = 600.0;
        contest.press(Control::Swing(Shot::Drive));
        contest.wait(3);
        contest.last_touch().stretch
    };
    assert!(stretch(70.0) == 0.0 && stretch(15.0) > 0.2 && stretch(160.0) > 0.8);
}

#[test]
fn slice_holds_the_ball_up_and_topspin_dips_it() {
    let lift = |shot| {
        let spun = after(shot, [700.0, 70.0], SWEET);
        let mut plain = spun.clone();
        plain.stage.world.balls_mut()[0].spin = 0.0;
        let [spun, plain] = [spun, plain].map(|mut contest| {
            contest.wait_until(|contest| !contest.stage.world.contacts().is_empty());
            contest.court.height(contest.stage.world.contacts()[0].position)
        });
        spun - plain
    };
    assert!(lift(Shot::Drop) > 15.0 && lift(Shot::Drive) < -15.0);
}

#[test]
fn slice_comes_down_off_the_wall_and_topspin_kicks_up() {
    let [sliced, plain, topped] = [22.0, 0.0, -18.0].map(|spin| {
        let mut contest = rally(STRUCK, [11.0, 150.0], [-800.0, 0.0]);
        contest.stage.world.balls_mut()[0].spin = spin;
        course(contest).1
    });
    assert!(sliced < plain - 20.0 && topped > plain + 20.0, "{sliced} {plain} {topped}");
}

#[test]
fn a_drive_serve_is_always_good_and_the_others_need_timing() {
    let calls = |shot| {
        let serve = |ticks| {
            let mut contest = contest();
            contest.wait(ticks);
            contest.press(Control::Swing(shot));
            contest.outcome().0
        };
        assert_eq!(serve(TOSS_TICKS / 2), Call::DoubleBounce);
        (0..TOSS_TICKS).map(serve).filter(|&call| call != Call::DoubleBounce).collect::<Vec<_>>()
    };
    assert_eq!(calls(Shot::Drive), []);
    assert!(calls(Shot::Drop).contains(&Call::Fault) && calls(Shot::Lob).contains(&Call::Out));
}

/// How the rally ends when nobody returns a kill from mid-court, and how far out it bounces again.
fn kill(feed: Feed, timing: f64) -> (Call, f64) {
    let mut contest = rally(BOUNCED, [450.0, 70.0], [0.0; 2]);
    contest.feed = feed;
    contest.hit(Shot::Kill, contest.ball().position, Touch { timing, ..Touch::default() });
    let call = contest.outcome().0;
    let Phase::Called(_, at) = contest.phase else { unreachable!() };
    (call, contest.court.depth(at))
}

#[test]
fn a_kill_dies_at_the_front_only_off_a_loose_ball_and_finds_the_tin_if_it_is_late() {
    let [loose, tight, early] =
        [(Feed::Loose, 0.0), (Feed::Tight, 0.0), (Feed::Loose, 0.6)].map(|it| kill(it.0, it.1));
    assert_eq!([loose.0, tight.0, early.0], [Call::DoubleBounce; 3]);
    assert!(2.0 * loose.1 < tight.1.min(early.1), "{loose:?} {tight:?} {early:?}");
    assert_eq!(kill(Feed::Loose, -0.5).0, Call::Tin);
    assert_eq!(
        [Feed::Loose, Feed::Tight].map(|it| kill(it, -0.25).0),
        [Call::DoubleBounce, Call::Tin]
    );
}

#[test]
fn a_shot_key_cuts_a_call_short_once_it_has_been_seen() {
    let mut contest = rally(BOUNCED, [100.0, 20.0], [0.0; 2]);
    contest.outcome();
    contest.press(Control::Swing(Shot::Drive));
    assert_ne!(contest.phase, Phase::Serve);
    contest.wait(30);
    contest.press(Control::Swing(Shot::Drive));
    assert_eq!((contest.phase, contest.winners), (Phase::Serve, [0, 1]));
}
