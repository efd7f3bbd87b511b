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

#[test]
fn the_autopilot_goes_up_to_a_deck_and_plays_its_flippers() {
    let table = built_in("reef");
    let dive = table.rulebook.goals.iter().position(|goal| goal.name == "dive").unwrap();
    let mut game = Pinball::new(table, Format::solo(Supply::Unlimited), 0, &[]);
    let mut autopilot = Autopilot::new(1, 0.02);
    while game.player().wins[dive] == 0 {
        autopilot.play(&mut game);
        game.tick();
        assert!(game.stage.tick < ticks(180.0), "{:?}", game.player().wins);
    }
}

#[test]
fn the_autopilot_answers_a_choice_while_a_saucer_holds_the_ball() {
    let saucer =
        "[[saucer]]\ncenter = [500, 500]\nradius = 20\neject = [0, -99]\nhold = 10\nscore = 0\n";
    let mut game = game(&[saucer, &rule("press right", &[], &["score 1"])].concat());
    let mut autopilot = Autopilot::new(1, 0.03);
    game.throw([500.0, 500.0], [0.0, 0.0]);
    for _ in 0..ticks(9.0) {
        autopilot.play(&mut game);
        game.tick();
    }
    assert!((2..20).contains(&game.score()), "{}", game.score());
}
