//! The rules and the mechanisms, on a bare table where the test moves the ball by hand.

use super::*;
use crate::physics::Layer;
use crate::scene::{Backbox, Board};
use crate::testing::{assert_near, built_in, table};

/// No gravity, so the ball stays where it is put. Lanes `a`, `b` and `c` lie along y = 100.
const BARE: &str = r#"
name = "Bare"
size = [1000, 1000]
[ball]
radius = 10
start = [500, 900]
[[lane]]
name = "a"
points = [[0, 100], [100, 100]]
score = 1
[[lane]]
name = "b"
points = [[100, 100], [200, 100]]
score = 10
[[lane]]
name = "c"
points = [[200, 100], [500, 100]]
letters = "XYZ"
change = true
score = 0
[[flipper]]
side = "left"
pivot = [800, 800]
length = 80
rest = 30
raised = -25
"#;

const A: f64 = 50.0;
const B: f64 = 150.0;
const XYZ: [f64; 3] = [250.0, 350.0, 450.0];

fn game_for(players: usize, more: &str) -> Pinball {
    Pinball::new(table(&format!("{BARE}{more}")), &Options { players, ..Options::default() })
}

fn game(more: &str) -> Pinball {
    game_for(1, more)
}

fn rule(when: &str, conditions: &[&str], actions: &[&str]) -> String {
    format!("[[rule]]\nwhen = {when:?}\nif = {conditions:?}\ndo = {actions:?}\n")
}

impl Pinball {
    fn run(&mut self, seconds: f64) -> Vec<Happening> {
        (0..ticks(seconds))
            .flat_map(|_| {
                self.tick();
                self.happenings.clone()
            })
            .collect()
    }

    /// Puts the first live ball somewhere, and runs one tick.
    fn throw(&mut self, from: [f64; 2], velocity: [f64; 2]) {
        let id = self.live_balls().next().unwrap().id;
        let ball = self.stage.world.ball_mut(id).unwrap();
        (ball.position, ball.velocity) = (from.into(), velocity.into());
        self.tick();
    }

    /// Sends the ball over the lanes' line at `x`, and stops it.
    fn cross(&mut self, x: f64) {
        self.throw([x, 105.0], [0.0, -600.0]);
        self.throw([600.0, 600.0], [0.0, 0.0]);
    }

    fn drain(&mut self) {
        self.throw([500.0, 999.0], [0.0, 600.0]);
    }

    fn lose_ball(&mut self) {
        self.drain();
        self.run(2.1);
    }

    fn score(&self) -> u64 {
        self.player().score
    }

    fn ball(&self) -> Ball {
        *self.live_balls().next().unwrap()
    }

    fn board(&self) -> Backbox {
        let Board::Pinball(backbox) = self.scene(false).board else { panic!() };
        backbox
    }

    fn flip(&mut self, side: Side, down: bool) {
        self.control(Sixteenth::FIRST, Control::Flipper { side, down });
    }

    fn plunge(&mut self, seconds: f64) {
        self.control(Sixteenth::FIRST, Control::Plunger(Plunge::Pull));
        self.run(seconds);
        self.control(Sixteenth::FIRST, Control::Plunger(Plunge::Release));
    }
}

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
    let mut game =
        Pinball::new(table(BARE), &Options { unlimited_balls: true, ..Options::default() });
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
    let mut game = Pinball::new(built_in("nova"), &Options::default());
    game.plunge(0.02);
    assert!(!game.run(15.0).contains(&Happening::Launched) && game.awaits_launch());
    game.plunge(1.2);
    assert_near(game.ball().velocity.y, -game.stage.table.plunger.unwrap().strongest, 1e-9);
    assert!(
        game.run(1.5).contains(&Happening::Launched)
            && game.board().status[0].starts_with("Ball save")
    );
}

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
    assert_eq!(
        (game.score(), game.board().message.unwrap()),
        (1 + 30 + 1000, "BONUS 500 x2".into())
    );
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
        let signs = game.scene(false).labels.iter().filter(|label| label.text == "▲").count();
        game.board().goal.map(|goal| (goal.text, goal.done, goal.needed, signs))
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
        assert_eq!(game.board().goal.unwrap().text, "Hit both");
    }
}

const SAUCER: &str =
    "[[saucer]]\nname = \"s\"\ncenter = [300, 500]\nradius = 15\neject = [0, 100]\nhold = 1\n";

#[test]
fn a_saucer_holds_a_ball_and_kicks_it_out_once() {
    let mut game = game(SAUCER);
    game.throw([300.0, 520.0], [0.0, -600.0]);
    game.run(0.9);
    assert_eq!(game.ball().layer, Layer::Parked);
    game.run(1.1);
    assert_near(game.ball().velocity.y, 100.0, 2.1);
    assert_eq!(game.score(), 1000);
}

#[test]
fn locked_balls_come_back_as_multiball_which_ends_with_one() {
    let rules = [
        SAUCER.into(),
        rule("hit s", &[], &["lock"]),
        rule("hit a", &[], &["release s"]),
        rule("single", &["not multiball"], &["score 70000"]),
    ];
    let mut game = game(&rules.concat());
    for _ in 0..2 {
        game.throw([300.0, 500.0], [0.0, 0.0]);
        game.run(1.0);
        assert_eq!((game.balls_in_play(), game.player().ball), (1, 1));
    }
    game.cross(A);
    game.run(2.0);
    assert_eq!(game.live_balls().filter(|ball| ball.velocity.y > 0.0).count(), 2);
    game.drain();
    assert_eq!(game.score(), 2001);
    game.drain();
    assert_eq!((game.score(), game.player().ball), (72_001, 1));
}

#[test]
fn multiball_does_not_jam_in_the_plungers_lane() {
    let text = format!(
        "{}\n{}",
        include_str!("../../tables/nova.toml"),
        rule("launch", &[], &["multiball 6"])
    );
    let mut game = Pinball::new(table(&text), &Options::default());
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
fn drop_targets_fall_and_never_come_up_under_a_ball() {
    let mut game =
        game("[[target]]\npoints = [[200, 400], [400, 400]]\nletters = \"GO\"\ndrop = true\n");
    let bounces = |game: &mut Pinball, x: f64| {
        game.throw([x, 415.0], [0.0, -600.0]);
        game.ball().velocity.y > 0.0
    };
    assert_eq!([250.0, 250.0, 350.0].map(|x| bounces(&mut game, x)), [true, false, true]);
    game.throw([250.0, 402.0], [0.0, 0.0]);
    game.run(2.0);
    assert_eq!((game.ball().position.y, bounces(&mut game, 350.0)), (402.0, true));
    assert!(bounces(&mut game, 250.0));
}

#[test]
fn a_spinner_turns_more_for_a_faster_ball() {
    let scores = [200.0, 800.0].map(|speed| {
        let mut game = game("[[spinner]]\npoints = [[600, 500], [700, 500]]\n");
        game.throw([650.0, 501.0], [0.0, -speed]);
        game.throw([600.0, 600.0], [0.0, 0.0]);
        game.run(3.0);
        game.score()
    });
    assert_eq!(scores, [2 * 50, 10 * 50]);
}

#[test]
fn a_kickback_works_once_for_each_lighting() {
    let kickback =
        "[[kickback]]\nname = \"k\"\npoints = [[600, 500], [700, 500]]\nvelocity = [0, -900]\n";
    let mut game = game(&format!("{kickback}{}", rule("ball", &[], &["light k"])));
    let speeds = [0; 2].map(|_| {
        game.throw([650.0, 495.0], [0.0, 600.0]);
        game.ball().velocity.y
    });
    assert_eq!(speeds, [-900.0, 600.0]);
}

#[test]
fn a_ramp_carries_a_ball_over_a_wall_and_counts_at_its_end() {
    let parts = "[[wall]]\npoints = [[550, 400], [990, 400]]\n[[ramp]]\npoints = [[650, 500], [650, 300], [800, 300]]\nexit_speed = 50\n";
    let mut game = game(parts);
    game.throw([650.0, 520.0], [0.0, -900.0]);
    game.run(0.2);
    assert_eq!((game.ball().layer, game.score()), (Layer::Raised, 0));
    game.run(0.5);
    assert_eq!((game.ball().layer, game.score()), (Layer::Floor, 2000));
    assert_near(game.ball().velocity.length(), 50.0, 1e-9);
}

#[test]
fn rules_switch_a_magnet_and_a_captive_ball_counts_its_knocks() {
    let parts = "[[magnet]]\nname = \"m\"\ncenter = [600, 650]\nradius = 99\nstrength = 60\non = false\n[[captive]]\nstart = [900, 300]\n";
    let mut game = game(&format!("{parts}{}", rule("hit a", &[], &["on m"])));
    game.throw([900.0, 325.0], [0.0, -600.0]);
    game.cross(B);
    assert_eq!((game.score(), game.balls_in_play(), game.ball().velocity.y), (510, 1, 0.0));
    game.cross(A);
    assert_near(game.ball().velocity.y, 1.0, 1e-9);
}

#[test]
fn a_nudge_goes_its_way_and_a_tilt_follows_two_warnings() {
    let mut game = game(&rule("hit a", &[], &["add bonus 500"]));
    game.cross(A);
    let mut states = Vec::new();
    for (nudge, way) in [(Nudge::Left, DVec2::NEG_X), (Nudge::Right, DVec2::X)]
        .into_iter()
        .chain([(Nudge::Up, DVec2::NEG_Y); 3])
    {
        game.control(Sixteenth::FIRST, Control::Nudge(nudge));
        assert!(game.ball().velocity.normalize().dot(way) > 0.9);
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
fn the_search_frees_a_stuck_ball_and_leaves_a_cradled_one_alone() {
    let is_search = |happening: &Happening| matches!(happening, Happening::Searched(_));
    let mut stuck = game("");
    assert!(!stuck.run(3.9).iter().any(is_search) && stuck.run(0.2).iter().any(is_search));
    assert!(stuck.ball().velocity.y < 0.0);

    let mut cradled = Pinball::new(built_in("nova"), &Options::default());
    cradled.flip(Side::Left, true);
    cradled.throw([235.0, 790.0], [0.0, 0.0]);
    assert!(!cradled.run(30.0).iter().any(is_search));
    assert_eq!(cradled.ball().velocity, DVec2::ZERO);
}

#[test]
fn rules_that_never_stop_are_cut_short_and_play_goes_on() {
    let mut game = game(
        &(rule("hit a", &[], &["add bonus 1"]) + &rule("change bonus", &[], &["add bonus 1"])),
    );
    game.throw([A, 105.0], [0.0, -600.0]);
    assert!(game.happenings().iter().any(|happening| matches!(happening, Happening::Runaway(_))));
    game.cross(B);
    assert_eq!(game.score(), 11);
}

#[test]
fn the_autopilot_cradles_and_makes_the_lit_shots() {
    let mut game = Pinball::new(built_in("nova"), &Options::default());
    let (mut autopilot, mut cradled) = (Autopilot::new(1, 0.008), 0);
    for _ in 0..ticks(120.0) {
        autopilot.play(&mut game);
        game.tick();
        cradled += u32::from(
            game.buttons != [false; 2]
                && game.live_balls().any(|ball| ball.velocity == DVec2::ZERO),
        );
    }
    assert!(
        cradled > 30 && game.player().wins.iter().sum::<u32>() >= 3,
        "{cradled} {:?}",
        game.player().wins
    );
}
