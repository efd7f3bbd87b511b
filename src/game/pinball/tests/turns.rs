//! Turns, and what begins and ends them: the plunger, the ball save, the tilt and the search.

use super::*;
use crate::testing::{assert_near, built_in};

#[test]
fn players_take_three_turns_each_and_keep_their_own_state() {
    let mut game = game_for(2, "");
    game.cross(XYZ[0]);
    let mut turns = Vec::new();
    while !game.is_over() {
        turns.push((game.turn, game.player().ball, game.player().lit.contains(&true)));
        game.cross([A, B][game.turn]);
        game.lose_ball();
    }
    assert_eq!(
        turns,
        [(0, 1, true), (1, 1, false), (0, 2, true), (1, 2, false), (0, 3, true), (1, 3, false)]
    );
    assert_eq!(game.board().scores, [3, 30]);
}

#[test]
fn practice_never_runs_out_of_balls() {
    let mut game = Pinball::new(table(BARE), Format::solo(Supply::Unlimited), 0, &[]);
    (0..20).for_each(|_| game.lose_ball());
    assert_eq!((game.is_over(), game.player().ball), (false, 21));
}

#[test]
fn the_ball_save_returns_a_ball_only_in_its_time() {
    let mut game = game("[game]\nball_save = 3\n");
    game.lose_ball();
    assert_eq!(game.player().ball, 1);
    game.run(1.0);
    game.lose_ball();
    assert_eq!(game.player().ball, 2);
}

#[test]
fn a_weak_launch_rolls_back_at_no_cost() {
    let mut game = Pinball::new(
        table(&crate::testing::released("tables/nova.toml")),
        Format::default(),
        0,
        &[],
    );
    game.plunge(0.02);
    assert!(!game.run(15.0).contains(&EventKind::Launched) && game.awaits_launch());
    game.plunge(1.2);
    assert_near(game.ball().velocity.y, -game.stage.table.plunger.unwrap().strongest, 1e-9);
    assert!(game.run(1.5).contains(&EventKind::Launched) && game.board().ball_save.is_some());
}

#[test]
fn multiball_does_not_jam_in_the_plungers_lane() {
    let text = format!(
        "{}\n{}",
        include_str!("../../../../tables/nova.toml"),
        rule("launch", &[], &["multiball 6"])
    );
    let mut game = Pinball::new(table(&text), Format::default(), 0, &[]);
    game.plunge(1.0);
    let mut launched = std::collections::BTreeSet::new();
    for _ in 0..ticks(9.0) {
        game.tick();
        launched
            .extend(game.live_balls().filter(|ball| ball.position.x < 700.0).map(|ball| ball.id));
    }
    assert!(launched.len() >= 6, "{launched:?}");
}

#[test]
fn a_tilt_follows_two_warnings() {
    let mut game = game(&rule("hit a", &[], &["add bonus 500"]));
    game.cross(A);
    let mut states = Vec::new();
    for nudge in [Nudge::Left, Nudge::Right, Nudge::Up, Nudge::Up, Nudge::Up] {
        game.control(Sixteenth::FIRST, Control::Nudge(nudge));
        game.throw([600.0, 600.0], [0.0, 0.0]);
        states.push((game.tilt.warnings, game.tilt.tilted));
    }
    assert_eq!(states, [(0, false), (0, false), (1, false), (2, false), (2, true)]);
    game.flip(Side::Left, true);
    game.cross(B);
    assert!(!game.stage.world.paddles()[0].is_powered());
    game.lose_ball();
    assert!(game.score() == 1 && game.stage.world.paddles()[0].is_powered());
}

#[test]
fn the_next_ball_comes_within_two_seconds_of_a_tilt_and_a_saucer_still_works() {
    let saucer = "[[saucer]]\ncenter = [300, 500]\nradius = 15\neject = [0, -100]\nhold = 3\n";
    let mut game = game(saucer);
    game.throw([300.0, 500.0], [0.0, 0.0]);
    for _ in 0..5 {
        game.control(Sixteenth::FIRST, Control::Nudge(Nudge::Up));
        game.tick();
    }
    assert!(game.run(2.0).contains(&EventKind::NextTurn { player: None, ball: 2 }));
    game.throw([300.0, 500.0], [0.0, 0.0]);
    game.run(3.5);
    assert!(game.ball().position.y < 490.0);
}

#[test]
fn both_flippers_skip_the_bonus_which_is_paid_in_full() {
    for (sides, ball) in [(&[Side::Left][..], 1), (&Side::BOTH, 2)] {
        let mut game = game(&rule("hit a", &[], &["add bonus 500"]));
        game.cross(A);
        game.drain();
        sides.iter().for_each(|&side| game.flip(side, true));
        game.run(0.5);
        assert_eq!((game.player().ball, game.score(), game.player().best_ball), (ball, 501, 501));
    }
}

#[test]
fn no_ball_is_lost_just_after_a_finale_begins_or_is_won() {
    let finale = "[[goal]]\nname = \"last\"\ntext = \"\"\nshoot = \"b\"\nfinale = true\n";
    let mut game = game(&(rule("hit a", &[], &["start last"]) + finale));
    for lane in [A, B] {
        game.cross(lane);
        game.run(3.0);
        game.lose_ball();
        assert_eq!(game.player().ball, 1);
    }
    game.lose_ball();
    assert_eq!(game.player().ball, 2);
}

#[test]
fn a_multiball_and_a_cue_are_reported() {
    let mut game = game(&rule("hit a", &[], &["multiball 2", "multiball 3", "show rings"]));
    game.cross(A);
    let rings = game.stage.table.decor.show_named("rings").map(crate::table::Cue::Show);
    let events = game.events();
    assert_eq!(events.iter().filter(|&event| *event == EventKind::Multiball).count(), 1);
    assert!(events.contains(&EventKind::Cued(rings.unwrap())));
}

#[test]
fn the_search_frees_a_stuck_ball_and_leaves_a_cradled_one_alone() {
    let is_search = |event: &EventKind| *event == EventKind::BallSearch;
    let mut stuck = game("");
    assert!(!stuck.run(3.9).iter().any(is_search) && stuck.run(0.2).iter().any(is_search));
    assert!(stuck.ball().velocity.y < 0.0);

    let mut cradled = Pinball::new(built_in("nova"), Format::default(), 0, &[]);
    cradled.flip(Side::Left, true);
    cradled.throw([235.0, 790.0], [0.0, 0.0]);
    assert!(!cradled.run(30.0).iter().any(is_search));
    assert_eq!(cradled.ball().velocity, DVec2::ZERO);
}

#[test]
fn a_tilt_forfeits_every_reward_and_the_goals_go_on() {
    let rewards = ["score 100", "award 1000 LATE", "add bonus 50", "extra ball", "multiball 3"];
    for seconds in [1, 60] {
        let goals = format!(
            "[[goal]]\nname = \"rush\"\ntext = \"\"\nseconds = {seconds}\n\
             timeout = {rewards:?}\nend = [\"score 7\", \"start next\"]\n\
             [[goal]]\nname = \"next\"\ntext = \"\"\nbegin = {rewards:?}\n"
        );
        let rules =
            [("game", &["start rush"][..]), ("drain", &rewards), ("change bonus", &["score 5"])];
        let mut game = game(&(goals + &rules.map(|(when, it)| rule(when, &[], it)).concat()));
        for _ in 0..4 {
            game.control(Sixteenth::FIRST, Control::Nudge(Nudge::Up));
            game.tick();
        }
        // The ball crosses a lane in the very tick of the tilt.
        game.control(Sixteenth::FIRST, Control::Nudge(Nudge::Up));
        game.cross(B);
        let events = game.run(1.4);
        assert!(game.tilt.tilted && game.balls_in_play() == 1);
        assert!(!events.iter().any(|event| matches!(event, EventKind::Awarded { .. })));
        game.lose_ball();
        let goals: Vec<_> = game.player().goals().map(|goal| goal.0).collect();
        assert_eq!((game.score(), game.player().ball, goals), (0, 2, vec![1]));
        game.cross(B);
        assert_eq!(game.score(), 10);
    }
}
