//! Goals that run together, and what each puts back.

use super::*;

/// Lanes X and Y start goals `x` and `y`, and each stops its goal the next time.
fn two_modes(x: &str, y: &str) -> Pinball {
    let modes = [("x", 1, x), ("y", 2, y)].map(|(name, lane, keys)| {
        format!("[[goal]]\nname = {name:?}\ntext = \"\"\n{keys}\n")
            + &rule(&format!("hit c.{lane}"), &[], &[&format!("toggle {name}")])
            + &rule(
                &format!("hit c.{lane}"),
                &[&format!("lit {name}")],
                &[&format!("start {name}")],
            )
            + &rule(
                &format!("hit c.{lane}"),
                &[&format!("not lit {name}")],
                &[&format!("stop {name}")],
            )
            + &format!("[[lamp]]\nname = {name:?}\nat = [9, 9]\n")
    });
    game(&modes.concat())
}

impl Pinball {
    /// Whether lane `b` works.
    fn b_is_on(&self) -> bool {
        self.player().on[2]
    }
}

#[test]
fn what_two_goals_hold_is_put_back_when_both_have_ended_in_either_order() {
    for [first, second] in [[0, 1], [1, 0]] {
        let keys = "during = [\"off b\", \"add multiplier 1\"]";
        let mut game = two_modes(keys, keys);
        let states = [0, 1, first, second].map(|lane| {
            game.cross(XYZ[lane]);
            (game.b_is_on(), game.player().counters[0])
        });
        assert_eq!(states, [(false, 2), (false, 3), (false, 2), (true, 1)]);
    }
}

#[test]
fn the_later_of_two_goals_has_its_way() {
    for (order, expected) in [([0, 1], [true, true]), ([1, 0], [false, true])] {
        let mut game = two_modes("during = \"off b\"", "during = \"on b\"");
        game.cross(XYZ[0]);
        game.cross(XYZ[1]);
        let states = order.map(|lane| {
            game.cross(XYZ[lane]);
            game.b_is_on()
        });
        assert_eq!(states, expected);
    }
}

#[test]
fn a_goal_that_outlasts_a_ball_takes_back_only_what_it_gave() {
    let mut game = two_modes("during = [\"add multiplier 200\", \"start y\"]", "");
    game.cross(XYZ[0]);
    game.lose_ball();
    assert_eq!((game.player().counters[0], game.player().goals().count()), (100, 2));
    game.cross(XYZ[0]);
    assert_eq!((game.player().counters[0], game.player().goals().count()), (1, 0));
}

#[test]
fn until_stops_a_goal_and_priority_decides_which_is_shown() {
    let mut game = two_modes("priority = 1\nuntil = \"hit a\"", "");
    let shown = [XYZ[0], XYZ[1], A].map(|x| {
        game.cross(x);
        game.board().goal.unwrap().id.0
    });
    assert_eq!(shown, [0, 0, 1]);
}

#[test]
fn shots_in_order_count_only_in_turn() {
    let mut game = two_modes("shoot = [\"a\", \"b\", \"a\"]\nin_order = true", "");
    game.cross(XYZ[0]);
    let done = [B, A, A, B, B, A].map(|x| {
        game.cross(x);
        game.board().goal.map(|goal| goal.done)
    });
    assert_eq!(done, [Some(0), Some(1), Some(1), Some(2), Some(2), None]);
}

#[test]
fn rules_win_a_goal_hear_of_it_and_forget_it() {
    let rules = [
        "[[goal]]\nname = \"g\"\ntext = \"\"\n".into(),
        rule("hit a", &[], &["start g", "win g"]),
        rule("won g", &[], &["score 100"]),
        rule("hit b", &["won g"], &["score 1000", "reset g"]),
    ];
    let mut game = game(&rules.concat());
    [B, A, B, B].into_iter().for_each(|x| game.cross(x));
    assert_eq!((game.score(), game.player().wins[0]), (1131, 1));
}

#[test]
fn a_toggle_turns_each_switch_or_lamp_the_other_way() {
    let mut game = game(&rule("hit a", &[], &["toggle b", "toggle lit c"]));
    game.cross(XYZ[0]);
    let states = [0; 2].map(|_| {
        game.cross(A);
        (game.b_is_on(), game.player().lit[3..6].to_vec())
    });
    assert_eq!(states, [(false, vec![false, true, true]), (true, vec![true, false, false])]);
}
