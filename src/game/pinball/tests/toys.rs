//! Diverters, moving targets, subways, sensors, decks, walls that kick and a flipper's strength.

use super::*;
use crate::physics::Layer;
use crate::testing::assert_near;

const SHUTTLE: &str = "[[target]]\nname = \"t\"\npoints = [[300, 500], [300, 600]]\n\
    travel = [100, 0]\nspeed = 120\nrestitution = 1\n";

const DECK: &str = "[[deck]]\nname = \"loft\"\nscore = 7\n\
    points = [[600, 500], [600, 200], [900, 200], [900, 500]]\n\
    [[ramp]]\npoints = [[500, 300], [700, 300]]\nto = \"deck\"\nscore = 0\n";

impl Pinball {
    /// The latest blade's pivot, and its angle in degrees.
    fn blade(&self) -> (DVec2, f64) {
        let paddle = self.stage.world.paddles().last().unwrap();
        (paddle.pivot, paddle.angle().to_degrees())
    }
}

#[test]
fn a_diverter_swings_while_it_is_on() {
    let flap =
        "[[diverter]]\nname = \"d\"\npivot = [600, 300]\nlength = 60\nrest = 90\nraised = 40\n";
    let mut game =
        game(&[flap, &rule("hit a", &[], &["on d"]), &rule("hit b", &[], &["off d"])].concat());
    for (lane, angle) in [(B, 90.0), (A, 40.0), (B, 90.0)] {
        game.cross(lane);
        game.run(0.2);
        assert_near(game.blade().1, angle, 1e-9);
    }
}

#[test]
fn a_moving_target_goes_to_and_fro_until_it_is_switched_off() {
    let mut game = game(&[SHUTTLE, &rule("hit a", &[], &["off t"])].concat());
    for x in [360.0, 380.0, 320.0, 340.0] {
        game.run(0.5);
        assert_near(game.blade().0.x, x, 1e-6);
    }
    game.cross(A);
    let stopped = game.blade().0;
    game.run(1.0);
    assert_eq!(game.blade().0, stopped);
}

#[test]
fn a_moving_target_bats_a_ball_and_scores() {
    let mut game = game(SHUTTLE);
    game.throw([350.0, 550.0], [0.0, 0.0]);
    game.run(0.5);
    assert_near(game.ball().velocity.x, 240.0, 1e-6);
    assert_eq!(game.score(), 500);
}

#[test]
fn a_moving_target_backs_away_from_a_ball_that_it_would_crush() {
    let wall = "[[wall]]\npoints = [[380, 400], [380, 700]]\nrestitution = 0\n";
    let mut game = game(&format!("{SHUTTLE}{wall}"));
    game.throw([370.0, 550.0], [0.0, 0.0]);
    for _ in 0..120 {
        game.tick();
        assert!((game.blade().0.x + 15.49..370.01).contains(&game.ball().position.x));
    }
    assert!(game.blade().0.x < 350.0);
}

#[test]
fn a_subway_carries_a_ball_past_everything_to_another_saucer() {
    let mut game = game(
        "[[saucer]]\nname = \"in\"\ncenter = [100, 500]\nradius = 20\nhold = 0.2\nto = \"out\"\n\
         [[saucer]]\nname = \"out\"\ncenter = [420, 500]\nradius = 20\neject = [0, -100]\nto = \"in2\"\n\
         [[saucer]]\nname = \"in2\"\ncenter = [900, 100]\nradius = 20\neject = [0, 100]\n\
         [[bumper]]\ncenter = [260, 500]\nradius = 40\n",
    );
    game.throw([100.0, 510.0], [0.0, -60.0]);
    game.run(0.7);
    assert_eq!((game.ball().layer, game.ball().position.x), (Layer::Parked, 260.0));
    game.run(1.0);
    assert_eq!((game.ball().layer, game.score()), (Layer::Floor, 1000));
    assert!(game.ball().position.distance(DVec2::new(420.0, 450.0)) < 3.0);
}

#[test]
fn a_closed_sensor_is_hit_once_on_the_way_in_even_at_a_corner() {
    for shape in [
        "center = [600, 500]\nradius = 50",
        "center = [600, 500]\nradii = [80, 50]",
        "points = [[600, 450], [650, 500], [600, 550], [550, 500]]\nclosed = true",
        "points = [[600, 450], [550, 500], [600, 550], [650, 500]]\nclosed = true\nround = 9",
    ] {
        let mut game = game(&format!("[[sensor]]\nscore = 3\n{shape}\n"));
        game.throw([600.0, 602.0], [0.0, -300.0]);
        game.run(0.3);
        assert_eq!(game.score(), 3, "{shape}");
        game.run(0.7);
        assert_near(game.ball().position.y, 297.0, 1e-6);
        assert_eq!(game.score(), 3, "{shape}");
    }
}

#[test]
fn an_open_sensor_is_hit_from_either_side() {
    let mut game = game("[[sensor]]\nscore = 3\npoints = [[550, 500], [650, 500], [650, 550]]\n");
    game.throw([600.0, 505.0], [0.0, -600.0]);
    game.throw([600.0, 495.0], [0.0, 600.0]);
    assert_eq!(game.score(), 6);
}

#[test]
fn a_ramp_leads_onto_a_deck_whose_edge_drops_the_ball() {
    let under = "[[bumper]]\ncenter = [800, 300]\nradius = 20\n";
    let mut game = game(&format!("{DECK}{under}"));
    game.throw([490.0, 300.0], [600.0, 0.0]);
    game.run(0.8);
    assert_eq!((game.ball().layer, game.score()), (Layer::Deck, 0));
    assert!(game.ball().velocity.x < 0.0, "the rim has turned it back");
    game.throw([750.0, 495.0], [0.0, 600.0]);
    assert_eq!((game.ball().layer, game.score()), (Layer::Floor, 7));
}

#[test]
fn a_wall_adds_its_kick_to_the_bounce() {
    let mut game = game("[[wall]]\npoints = [[500, 500], [700, 500]]\nkick = 250\n");
    game.throw([600.0, 515.0], [0.0, -600.0]);
    assert_near(game.ball().velocity.y, 0.8 * 600.0 + 250.0, 1e-9);
}

#[test]
fn a_stronger_flipper_shoots_faster_in_proportion() {
    let speed = |strength: f64| {
        let mut game = game(&format!("strength = {strength}\nrestitution = 0\n"));
        game.throw([860.0, 810.0], [0.0, 0.0]);
        game.flip(Side::Left, true);
        game.run(0.12);
        game.ball().velocity.length()
    };
    assert_near(speed(1.5) / speed(1.0), 1.5, 0.15);
    assert_near(speed(0.5) / speed(1.0), 0.5, 0.05);
}

#[test]
fn a_goal_on_a_deck_has_a_sign_at_the_way_up_until_the_ball_is_there() {
    let goal = "[[target]]\nname = \"t\"\nlayer = \"deck\"\npoints = [[700, 210], [800, 210]]\n\
        [[goal]]\nname = \"g\"\ntext = \"Up\"\nshoot = \"t\"\n";
    let mut game = game(&[DECK, goal, &rule("game", &[], &["start g"])].concat());
    let signs = |game: &Pinball| -> Vec<&str> {
        game.board().wanted.iter().map(|&id| game.stage.table.part(id).element).collect()
    };
    assert_eq!(signs(&game), ["target", "ramp"]);
    game.throw([490.0, 300.0], [600.0, 0.0]);
    game.run(0.5);
    assert_eq!(signs(&game), ["target"]);
}
