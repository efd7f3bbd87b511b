//! Each mechanism on the playfield.

use super::*;
use crate::physics::Layer;
use crate::testing::assert_near;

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
fn a_captive_ball_is_on_the_table_only_while_it_is_switched_on() {
    let captive = "[[captive]]\nname = \"pearl\"\nstart = [900, 300]\non = false\n".into();
    let parts = [captive, rule("hit a", &[], &["on pearl"]), rule("hit b", &[], &["off pearl"])];
    let mut game = game(&parts.concat());
    let mut counts = vec![game.stage.world.balls().len()];
    for x in [A, B] {
        game.cross(x);
        counts.push(game.stage.world.balls().len());
    }
    assert_eq!((counts, game.balls_in_play()), (vec![1, 2, 1], 1));
}
