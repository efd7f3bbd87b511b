//! Banks, conditions, counters and goals.

use super::*;

#[test]
fn a_bank_completes_and_starts_again_and_lanes_change() {
    let mut game = game(&rule("complete c", &[], &["score 100"]));
    for round in 1..=2 {
        for _ in 0..3 {
            assert_eq!(game.score(), 100 * (round - 1));
            game.cross(XYZ[0]);
            game.flip(Side::Right, true);
            game.flip(Side::Right, false);
        }
        assert_eq!(game.score(), 100 * round);
    }
}

#[test]
fn a_skill_shot_must_be_first_and_a_combo_in_time() {
    let mut game = game(
        &(rule("hit a", &["first"], &["score 1000"])
            + &rule("hit b", &["after a 2"], &["score 100"])),
    );
    for (x, wait, score) in [(A, 0.0, 1001), (A, 1.9, 1002), (B, 0.2, 1112), (B, 0.0, 1122)] {
        game.cross(x);
        assert_eq!(game.score(), score);
        game.run(wait);
    }
}

#[test]
fn multipliers_and_the_bonus_last_one_ball() {
    let mut game =
        game(&rule("hit a", &[], &["set multiplier 3", "add bonus 500", "add bonus_multiplier 1"]));
    game.cross(A);
    game.cross(B);
    game.drain();
    assert_eq!(game.score(), 1 + 30 + 1000);
    assert!(game.events().contains(&EventKind::TurnOver { bonus: 500, times: 2 }));
    game.run(2.1);
    game.cross(B);
    game.lose_ball();
    assert_eq!(game.score(), 1041);
}

#[test]
fn counters_feed_conditions_jackpots_and_an_extra_ball() {
    let rules = [
        "[[counter]]\nname = \"n\"\nmax = 3\n".into(),
        rule("hit a", &[], &["add n 1"]),
        rule("change n", &["n >= 3"], &["extra ball"]),
        rule("hit b", &["not n < 2"], &["award 1000 * n JACKPOT"]),
    ];
    let mut game = game(&rules.concat());
    for x in [A, B, A, A, A, B] {
        game.cross(x);
    }
    assert_eq!(game.score(), 4 + 20 + 3000);
    let balls = [0; 2].map(|_| {
        game.lose_ball();
        game.player().ball
    });
    assert_eq!(balls, [1, 2]);
}

const GOALS: &str = r#"
[[goal]]
name = "both"
text = "Hit both"
shoot = ["a", "b"]
won = "start rush"
[[goal]]
name = "rush"
text = "Hurry"
shoot = "a"
hits = 2
seconds = 3
each = "score 100"
timeout = "start both"
won = "score 5000"
[[rule]]
when = "game"
do = "start both"
"#;

#[test]
fn goals_follow_each_other_and_light_their_shots() {
    let mut game = game(GOALS);
    let shown = |game: &Pinball| {
        let (scene, goals) = (game.board(), &game.stage.table.rulebook.goals);
        let text = |id: crate::table::GoalId| goals[id.0].text.clone();
        scene.goal.map(|goal| (text(goal.id), goal.done, goal.needed, scene.wanted.len()))
    };
    game.cross(A);
    game.cross(A);
    assert_eq!(shown(&game), Some(("Hit both".into(), 1, 2, 1)));
    game.cross(B);
    game.cross(A);
    assert_eq!(shown(&game), Some(("Hurry".into(), 1, 2, 1)));
    game.cross(A);
    assert_eq!(
        (shown(&game), game.score(), &game.player().wins[..]),
        (None, 14 + 5200, &[1, 1][..])
    );
}

#[test]
fn a_timed_goal_ends_with_its_time_or_with_the_ball() {
    for end in [|game: &mut Pinball| _ = game.run(3.0), Pinball::lose_ball] {
        let mut game = game(GOALS);
        game.cross(A);
        game.cross(B);
        assert_eq!(game.board().goal.unwrap().seconds_left, Some(3));
        end(&mut game);
        assert_eq!(
            game.stage.table.rulebook.goals[game.board().goal.unwrap().id.0].text,
            "Hit both"
        );
    }
}

#[test]
fn rules_that_never_stop_are_cut_short_and_play_goes_on() {
    let mut game = game(
        &(rule("hit a", &[], &["add bonus 1"]) + &rule("change bonus", &[], &["add bonus 1"])),
    );
    game.throw([A, 105.0], [0.0, -600.0]);
    assert!(game.events().iter().any(|event| matches!(event, EventKind::Runaway(_))));
    game.cross(B);
    assert_eq!(game.score(), 11);
}

#[test]
fn a_row_of_lamps_is_a_bank_that_rules_complete() {
    let parts = [
        "[[lamp]]\nname = \"go\"\npoints = [[600, 300], [700, 300]]\nletters = \"GO\"\n".into(),
        rule("hit a", &[], &["light go.1"]),
        rule("hit b", &[], &["light go.2"]),
        rule("complete go", &[], &["score 500"]),
    ];
    let mut game = game(&parts.concat());
    game.cross(A);
    assert_eq!(game.score(), 1);
    game.cross(B);
    assert_eq!(game.score(), 511);
}
