//! The computer player.

use super::*;
use crate::testing::built_in;

#[test]
fn the_autopilot_cradles_and_makes_the_lit_shots() {
    let mut game = Pinball::new(built_in("nova"), Format::default(), 0, &[]);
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
