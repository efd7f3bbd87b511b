//! The three ways to hold a flipper, the plunger, and keys that act once.

use super::*;

const SPACE: Key = Key::Char(' ');

#[test]
fn with_releases_the_flipper_follows_the_last_finger() {
    let mut person = Person::playing("nova");
    person.use_kitty();
    assert!(person.key(Key::Char('z'), 1).key(Key::Left, 1).wait(2000).is_up(Side::Left));
    assert!(person.release(Key::Char('z')).wait(20).is_up(Side::Left));
    assert!(!person.release(Key::Left).wait(20).is_up(Side::Left));
}

#[test]
fn a_release_is_believed_even_if_it_was_not_promised() {
    let mut person = Person::playing("nova");
    person.tap('/').wait(30).send("\x1b[47:63;2:3u");
    assert!(!person.wait(20).is_up(Side::Right));
    assert!(person.tap('/').wait(1000).is_up(Side::Right));
}

#[test]
fn mouse_buttons_hold_both_flippers() {
    let mut person = Person::playing("nova");
    person.mouse(Mouse::Down(Button::Left), 1, 1).mouse(Mouse::Down(Button::Right), 1, 1);
    person.wait(1000).mouse(Mouse::Up(Button::Left), 1, 1).wait(20);
    assert_eq!(Side::BOTH.map(|side| person.is_up(side)), [false, true]);
}

#[test]
fn without_releases_a_press_is_one_flip_and_the_next_comes_at_once() {
    let mut person = Person::playing("nova");
    assert!(person.tap('z').wait(140).is_up(Side::Left));
    assert!(!person.wait(35).is_up(Side::Left));
    assert!(person.tap('z').wait(17).is_up(Side::Left));
}

#[test]
fn auto_repeat_never_makes_a_flipper_chatter_and_brings_up_the_hint() {
    let mut person = Person::playing("nova");
    person.hold(Key::Char('z'), 1);
    assert!(
        (0..40).all(|_| person.wait(33).is_up(Side::Left) && person.tap('z').is_up(Side::Left))
    );
    person.sees("X holds, Z");
}

#[test]
fn a_latch_holds_until_that_sides_flip_key_drops_it() {
    let mut person = Person::playing("nova");
    person.tap('x').tap('.').wait(3000).sees("HELD").tap('z').wait(20);
    assert_eq!(Side::BOTH.map(|side| person.is_up(side)), [false, true]);
    assert!(person.wait(300).tap('z').wait(20).is_up(Side::Left));
}

#[test]
fn a_drain_clears_the_latches() {
    let flipper =
        "[[flipper]]\nside = \"left\"\npivot = [50, 800]\nlength = 80\nrest = 30\nraised = -25\n";
    let mut person =
        Person::new(Start::Play(table(&(BRIEF.replace("balls = 1", "balls = 3") + flipper))));
    assert!(person.tap('x').wait(700).is_up(Side::Left));
    assert!(!person.wait(300).is_up(Side::Left));
}

/// The milliseconds from now until the ball leaves the plunger, and its speed then.
fn launch(person: &mut Person) -> (u64, f64) {
    let speed = |person: &Person| person.pinball().live_balls().next().unwrap().velocity.length();
    let waited = (0..3000).step_by(10).find(|_| speed(person.wait(10)) > 100.0).unwrap();
    (waited, speed(person))
}

#[test]
fn without_releases_the_plunger_fires_by_itself_by_a_second_press_or_after_a_hold() {
    let (alone, full) = launch(Person::playing("foundry").press(SPACE));
    let (second, partial) = launch(Person::playing("foundry").press(SPACE).wait(500).press(SPACE));
    let (held, held_speed) = launch(Person::playing("foundry").hold(SPACE, 70));
    assert!(
        (1100..1500).contains(&alone) && second < 150 && (80..150).contains(&held),
        "{alone} {second} {held}"
    );
    assert!(partial < 0.85 * full && held_speed == full);
}

#[test]
fn pause_tab_and_nudge_act_once_however_long_they_are_held() {
    Person::playing("nova").hold(Key::Char('p'), 31).wait(500).sees("Paused");
    for repeats in [30, 31] {
        assert_eq!(
            Person::playing("nova").hold(Key::Tab, repeats).wait(500).game().table().mode,
            crate::table::Mode::Squash
        );
    }
    assert!(!Person::playing("classic").hold(Key::Up, 30).screen().contains("Tilt"));
}

#[test]
fn two_separate_presses_both_count() {
    for gap in [0, 150, 450, 900] {
        assert!(
            !Person::playing("nova")
                .tap('p')
                .wait(gap)
                .tap('p')
                .wait(150)
                .screen()
                .contains("Paused"),
            "{gap} ms apart"
        );
    }
}

#[test]
fn a_key_lands_on_its_own_sixteenth_of_the_tick() {
    let angle_after = |microseconds: u64| {
        let mut person = Person::playing("nova");
        person.now += Duration::from_micros(microseconds);
        person.tap('z');
        person.app.advance(Duration::from_millis(34));
        person.pinball().stage().world.paddles()[0].angle()
    };
    let angles: Vec<f64> = (0..16).map(|sixteenth| angle_after(500 + sixteenth * 1042)).collect();
    assert!(angles.windows(2).all(|pair| pair[0] < pair[1]), "{angles:?}");
}

#[test]
fn a_click_or_the_keyboard_throws_the_sandboxs_ball() {
    let position = |person: &mut Person| person.game().stage().world.balls()[0].position;
    let mut person = Person::playing("sandbox");
    person.tap('p').wait(20).screen();
    let clicked = position(person.mouse(Mouse::Down(Button::Left), 14, 5));
    assert!(clicked.abs_diff_eq([200.0, 150.0].into(), 15.0), "{clicked}");
    assert_eq!(position(person.press(Key::Right).press(SPACE)), [432.0, 150.0].into());
}

#[test]
fn a_rebound_key_works_is_shown_and_is_saved() {
    let mut person = Person::playing("nova");
    person.tap('p').choose("Settings").choose("Keys").choose("left flipper").wait(800).tap('k');
    assert!(
        matches!(&person.app.take_requests()[..], [Request::SaveSettings(change)] if change[1] == *person.settings())
    );
    (0..3).for_each(|_| _ = person.wait(800).press(Key::Escape));
    assert!(!person.sees("K /").tap('z').wait(20).is_up(Side::Left));
    assert!(person.tap('k').wait(20).is_up(Side::Left));
}

#[test]
fn a_key_works_by_its_character_and_in_play_by_its_place() {
    // German: Shift and 7 for a slash, the key in the US slash's place, and Y in the place of Z.
    for (bytes, side) in
        [("55:47;2;47", Side::Right), ("45::47", Side::Right), ("121::122", Side::Left)]
    {
        let mut person = Person::playing("nova");
        assert!(
            person.use_kitty().send(&format!("\x1b[{bytes}u")).wait(500).is_up(side),
            "{bytes}"
        );
    }
    // On AZERTY the A in the place of Q does not quit. On a Greek layout the π in the place of P pauses.
    let mut person = Person::playing("squash");
    assert_eq!(person.use_kitty().send("\x1b[97::113u").app.take_requests(), []);
    Person::playing("nova").tap('π').sees("Paused");
}

#[test]
fn a_letter_is_one_flip_where_only_the_arrows_have_releases() {
    for letter in ["z", "\x1b[122u\x1b[122u"] {
        let mut person = Person::playing("nova");
        person.send("\x1b[?31u").key(Key::Right, 1).release(Key::Right).key(Key::Right, 1);
        person.send(letter).wait(500).sees("hold up");
        assert_eq!(Side::BOTH.map(|side| person.is_up(side)), [false, true]);
    }
}

#[test]
fn alt_keys_and_pasted_text_do_not_end_a_game() {
    let mut person = Person::playing("classic");
    person.wait(500).send("\x1by\x1b[200~qy\x1b[201~").wait(500);
    assert_eq!((person.ticks(), person.app.take_requests()), (60, vec![]));
}
