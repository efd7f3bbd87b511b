//! A nudge moves the table, and so only the balls that meet it.

use super::*;

const NUDGES: [Nudge; 3] = [Nudge::Left, Nudge::Right, Nudge::Up];

/// A box from 300 to 700 each way.
const BOX: &str =
    "[[wall]]\npoints = [[300, 300], [700, 300], [700, 700], [300, 700]]\nclosed = true\n";

/// A ball's place and velocity a third of a second after it was at `from`.
fn after(more: &str, nudge: Option<Nudge>, from: [f64; 2], velocity: [f64; 2]) -> [DVec2; 2] {
    let mut game = game(more);
    if let Some(nudge) = nudge {
        game.control(Sixteenth::FIRST, Control::Nudge(nudge));
    }
    game.throw(from, velocity);
    game.run(0.32);
    [game.ball().position, game.ball().velocity]
}

#[test]
fn a_ball_in_free_flight_keeps_its_path_exactly() {
    let table = format!("{BOX}[physics]\ngravity = 500\ndrag = 0.99\n");
    // The last two run along a wall and away from one, just out of the table's reach.
    let flights = [
        ([500.0, 500.0], [0.0, 0.0]),
        ([400.0, 600.0], [300.0, -400.0]),
        ([321.0, 600.0], [0.0, -300.0]),
        ([500.0, 685.0], [0.0, -600.0]),
    ];
    for (from, velocity) in flights {
        for nudge in NUDGES {
            let nudged = after(&table, Some(nudge), from, velocity);
            assert_eq!(nudged, after(&table, None, from, velocity), "{nudge:?} at {from:?}");
        }
    }
}

#[test]
fn only_the_wall_that_moves_towards_a_ball_strikes_it() {
    let walls = [(DVec2::NEG_X, Nudge::Left), (DVec2::X, Nudge::Right), (DVec2::NEG_Y, Nudge::Up)];
    for (away, own) in walls {
        for gap in [0.0, 5.0] {
            let from = (DVec2::splat(500.0) - away * (190.0 - gap)).into();
            let velocity = after(BOX, Some(own), from, [0.0; 2])[1];
            assert!(velocity.normalize().abs_diff_eq(away, 1e-9), "{own:?}: {velocity}");
            assert!((170.0..=180.0).contains(&velocity.length().round()), "{own:?}: {velocity}");
        }
    }
    assert_eq!(after(BOX, Some(Nudge::Left), [310.0, 500.0], [0.0; 2])[1], DVec2::ZERO);
}

#[test]
fn a_ball_that_arrives_during_a_nudge_bounces_harder() {
    for speed in [600.0, 6_000.0] {
        let mut game = game(BOX);
        game.control(Sixteenth::FIRST, Control::Nudge(Nudge::Up));
        game.throw([500.0, 660.0], [0.0, speed]);
        while game.ball().velocity.y > 0.0 {
            game.tick();
        }
        // The wall returns 0.8 of the approach, and adds its own 100 units/s.
        assert!((game.ball().velocity.y + 0.8 * (speed + 100.0) + 100.0).abs() < 1e-6);
    }
}
