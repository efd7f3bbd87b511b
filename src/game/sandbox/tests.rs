//! The sandbox's keys.

use super::*;
use crate::physics::DT;
use crate::testing::{assert_near, built_in, table};

fn sandbox() -> Sandbox {
    Sandbox::new(built_in("sandbox"), 0, &[])
}

fn ball(sandbox: &Sandbox) -> Ball {
    sandbox.stage.world.balls()[0]
}

#[test]
fn a_click_moves_the_ball_throws_it_and_clears_the_trail() {
    let mut sandbox = sandbox();
    (0..80).for_each(|_| sandbox.tick());
    assert_eq!(sandbox.stage.scene(false).balls[0].trail.len(), 50);
    let (from, to) = (ball(&sandbox).position, DVec2::new(100.0, 200.0));
    sandbox.control(Control::Throw(to));
    assert_eq!((ball(&sandbox).position, ball(&sandbox).velocity), (to, 2.0 * (to - from)));
    assert_eq!(sandbox.stage.scene(false).balls[0].trail, []);
}

#[test]
fn a_throw_at_the_wall_lands_inside_it() {
    let mut sandbox = sandbox();
    (0..60).for_each(|_| sandbox.control(Control::Aim(DVec2::NEG_ONE)));
    sandbox.control(Control::ThrowAtAim);
    assert!(
        ball(&sandbox).position.min_element() >= 15.0
            && ball(&sandbox).position.max_element() < 25.0
    );
}

#[test]
fn a_frozen_sandbox_moves_one_tick_at_a_step() {
    let mut sandbox = sandbox();
    sandbox.control(Control::Freeze);
    sandbox.tick();
    sandbox.control(Control::Step);
    sandbox.tick();
    assert_near(ball(&sandbox).position.x, 400.0 + 200.0 * 2_f64.sqrt() * DT, 1e-9);
}

#[test]
fn each_dial_changes_where_the_ball_ends_up() {
    let ending = |control: Option<Control>| {
        let mut sandbox = sandbox();
        if let Some(control) = control {
            sandbox.control(control);
        }
        (0..900).for_each(|_| sandbox.tick());
        ball(&sandbox).position
    };
    for control in
        [Control::Spin, Control::Gravity, Control::Bounce, Control::Wind, Control::Magnet]
    {
        assert!(ending(Some(control)).distance(ending(None)) > 5.0, "{control:?}");
    }
    assert_eq!(ending(Some(Control::Reset)), ending(None));
}

#[test]
fn balls_can_be_added_up_to_a_limit_and_all_stay_in() {
    let mut sandbox = sandbox();
    (0..100).for_each(|_| sandbox.control(Control::AddBall));
    (0..600).for_each(|_| sandbox.tick());
    assert_eq!(sandbox.stage.world.balls().len(), MOST_BALLS);
}

#[test]
fn a_captive_keeps_its_own_bounce_and_one_that_is_off_stays_away() {
    let captives = [
        "[[captive]]\nstart = [100, 100]\nrestitution = 0.25",
        "[[captive]]\nstart = [200, 100]\non = false",
    ];
    let text = format!("{}\n{}", include_str!("../../../tables/sandbox.toml"), captives.join("\n"));
    let mut sandbox = Sandbox::new(table(&text), 0, &[]);
    sandbox.control(Control::Gravity);
    let bounces: Vec<_> = sandbox.stage.world.balls().iter().map(|ball| ball.restitution).collect();
    assert_eq!(bounces, [sandbox.stage.table.ball.restitution, 0.25]);
}
