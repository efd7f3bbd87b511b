//! Timers, waits, hurry-ups, chance, buttons and sums.

use super::*;

fn timer(more: &str) -> String {
    let timer = format!("[[timer]]\nname = \"t\"\nseconds = 2\ndo = \"score 100\"\n{more}\n");
    timer + &rule("hit a", &[], &["start t"])
}

#[test]
fn a_timer_runs_out_once_and_can_be_set_back_extended_or_stopped() {
    for (action, runs_out_at) in [("start t", Some(3)), ("extend t 3", Some(6)), ("stop t", None)] {
        let mut game = game(&(timer("") + &rule("hit b", &["running t"], &[action])));
        game.cross(A);
        game.run(0.9);
        game.cross(B);
        let has_run_out = |_: &u32| {
            game.run(1.0);
            game.score() == 111
        };
        assert_eq!((2..9).find(has_run_out), runs_out_at, "{action}");
        game.run(5.0);
        assert!(game.score() <= 111 && game.board().timers.is_empty());
    }
}

#[test]
fn the_end_of_a_turn_runs_a_timer_out_unless_it_repeats() {
    for (more, after_drain, later) in [("", 101, 101), ("repeat = true", 1, 301)] {
        let mut game = game(&timer(more));
        game.cross(A);
        game.drain();
        assert_eq!(game.score(), after_drain);
        game.run(7.5);
        assert_eq!(game.score(), later);
    }
}

#[test]
fn actions_wait_but_not_past_the_end_of_the_turn() {
    let mut game = game(&rule("hit a", &[], &["wait 1", "score 10", "wait 1", "score 100"]));
    game.cross(A);
    let scores = [0.9, 0.2, 1.0].map(|seconds| {
        game.run(seconds);
        game.score()
    });
    assert_eq!(scores, [1, 11, 111]);
    game.cross(A);
    game.drain();
    assert_eq!(game.score(), 222);
}

#[test]
fn waits_that_breed_are_cut_short() {
    let again = rule("change bonus", &[], &["wait 0", "add bonus 1", "add bonus 1"]);
    let mut game = game(&(again + &rule("hit a", &[], &["add bonus 1"])));
    game.cross(A);
    assert!(game.run(1.0).iter().any(|event| matches!(event, EventKind::Runaway(_))));
    assert!(game.player().waits.len() <= 256);
}

#[test]
fn a_hurry_up_pays_what_it_is_worth_when_it_is_won() {
    let goal = "[[goal]]\nname = \"g\"\ntext = \"\"\nshoot = \"a\"\nseconds = 10\n\
        value = [50000, 10000]\nwon = [\"wait 1\", \"award value HURRY\"]\n";
    let mut game = game(&(rule("game", &[], &["start g"]) + goal));
    assert_eq!(game.board().goal.unwrap().value, Some(50_000));
    game.run(5.0);
    assert_eq!(game.board().goal.unwrap().value, Some(30_000));
    game.cross(A);
    game.run(1.1);
    assert_eq!(game.score(), 29_901);
}

#[test]
fn a_pick_follows_its_weights_its_conditions_and_the_seed() {
    let option = |more| format!("[[choice]]\nname = \"prize\"\n{more}\n");
    let options = [
        "do = \"score 1_000\"",
        "weight = 3\ndo = \"score 1_000_000\"",
        "weight = 99\nif = \"ball = 2\"\ndo = \"score 1_000_000_000\"",
    ];
    let rules = rule("hit a", &[], &["pick prize"]) + &options.map(option).concat();
    let score = |seed| {
        let mut game = Pinball::new(table(&format!("{BARE}{rules}")), Format::default(), seed, &[]);
        (0..400).for_each(|_| game.cross(A));
        game.score()
    };
    let (light, heavy) = (score(1) / 1_000 % 1_000, score(1) / 1_000_000);
    assert!(light + heavy == 400 && (70..130).contains(&light), "{light} and {heavy}");
    assert!(score(1) == score(1) && score(1) != score(2));
}

#[test]
fn a_chance_holds_as_often_as_it_says() {
    let mut game = game(&rule("hit a", &["chance 25%"], &["score 1000"]));
    (0..400).for_each(|_| game.cross(A));
    assert!((70..130).contains(&(game.score() / 1000)), "{}", game.score());
}

#[test]
fn buttons_choose_while_a_saucer_holds_the_ball() {
    let rules = [
        "[[saucer]]\nname = \"s\"\ncenter = [600, 300]\nradius = 20\neject = [0, 99]\nscore = 0\n"
            .into(),
        rule("hit s", &[], &["hold s 20"]),
        rule("press left", &[], &["score 1"]),
        rule("press right", &[], &["score 10"]),
        rule("press plunger", &[], &["eject s"]),
    ];
    let mut game = game(&rules.concat());
    game.throw([600.0, 300.0], [0.0, 0.0]);
    for (side, down) in [(Side::Left, true), (Side::Left, true), (Side::Right, true)] {
        game.flip(side, down);
    }
    game.run(10.0);
    assert_eq!((game.score(), game.ball().velocity), (11, DVec2::ZERO));
    game.plunge(0.1);
    assert!(game.ball().velocity.y > 0.0);
}

#[test]
fn sums_follow_the_usual_order_and_never_overflow() {
    let huge = ["1_000_000_000"; 6].join(" * ");
    let cases = [
        ("2 + 3 * n", 23),
        ("(2 + 3) * n", 35),
        ("20 - n - 3", 10),
        ("100 / n / 2", 7),
        ("(1 - n) % 4", 2),
        ("1 - n", 0),
        ("5 / bonus", 0),
        ("score + 10 * ball + 100 * balls", 111),
        (&huge, u64::MAX - 1),
    ];
    for (sum, points) in cases {
        let counter = "[[counter]]\nname = \"n\"\nstart = 7\n";
        let mut game = game(&(rule("hit a", &[], &[&format!("score {sum}")]) + counter));
        game.cross(A);
        assert_eq!(game.score() - 1, points, "{sum}");
    }
}

#[test]
fn a_ball_is_added_until_a_test_says_enough() {
    let mut game = game(&rule("hit a", &["balls < 3", "score >= 2 * ball"], &["add ball"]));
    let counts = [0; 4].map(|_| {
        game.cross(A);
        game.balls_in_play()
    });
    assert_eq!(counts, [1, 2, 3, 3]);
}

#[test]
fn a_counter_hides_a_later_word_of_its_name() {
    let counters = ["score", "ball", "won", "7"].map(|it| format!("[[counter]]\nname = {it:?}\n"));
    let actions = ["add ball 4", "add 7 2", "score 10 * ball", "score 100 * 7"];
    let rule = rule("hit a", &["score = 0", "won = 0", "7 = 0"], &actions);
    let mut game = game(&(rule + &counters.concat()));
    game.cross(A);
    assert_eq!((game.score(), game.balls_in_play()), (241, 1));
}
