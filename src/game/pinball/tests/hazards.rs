//! What a match adds to a game: hazards, and a clock.

use super::*;

fn falling() -> Pinball {
    let text = BARE.replace("[ball]", "[physics]\ngravity = 100\n[ball]");
    Pinball::new(table(&text), Format::solo(Supply::Unlimited), 0, &[])
}

#[test]
fn a_hazard_warns_for_a_second_and_then_acts_for_four() {
    for (hazard, way) in [(Hazard::Gust, -1.0), (Hazard::Magnet, 1.0), (Hazard::LightsOut, 0.0)] {
        let mut game = falling();
        game.control(Sixteenth::FIRST, Control::Suffer(hazard));
        assert!(game.events().contains(&EventKind::Threatened(hazard)));
        let seen = [0.5, 0.6, 3.5, 0.5].map(|seconds| {
            game.throw([400.0, 100.0], [0.0, -100.0]);
            game.run(seconds);
            game.throw([400.0, 550.0], [0.0, 0.0]);
            let drift = game.ball().velocity.x;
            (game.board().hazards.len(), if drift == 0.0 { 0.0 } else { drift.signum() })
        });
        assert_eq!(seen, [(0, 0.0), (1, way), (1, way), (0, 0.0)], "{hazard:?}");
    }
}

#[test]
fn a_clock_ends_a_game_whose_ball_is_never_launched() {
    let format = Format::solo(Supply::Unlimited);
    let game = Pinball::new(crate::testing::built_in("nova"), format, 0, &[]);
    let mut game = game.with_twist(Some(Twist::Clock(120)));
    assert!(!game.run(1.9).contains(&EventKind::GameOver));
    assert!(game.run(2.2).contains(&EventKind::GameOver));
}
