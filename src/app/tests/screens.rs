//! Menus, the way between games, scores and the campaign.

use super::*;
use crate::document::FileError;
use crate::table::Mode;

#[test]
fn enter_on_the_title_starts_the_flagship_at_the_plunger() {
    let mut person = Person::new(Start::Title);
    assert_eq!(person.wait(1000).sees("Play Nova").ticks(), 60);
    assert!(person.press(Key::Enter).wait(100).sees("Space to launch").pinball().awaits_launch());
}

#[test]
fn tab_leaves_the_game_as_it_was_and_a_countdown_brings_it_back() {
    let mut person = Person::playing("classic");
    let (ticks, ball) =
        (person.wait(500).ticks(), person.pinball().live_balls().next().unwrap().position);
    person.press(Key::Tab).wait(3000).press(Key::Tab).wait(1100);
    assert_eq!(
        (person.ticks(), person.pinball().live_balls().next().unwrap().position),
        (ticks, ball)
    );
    assert_eq!(person.wait(600).ticks(), ticks + 30);
}

#[test]
fn a_paused_game_has_no_deadline() {
    for name in ["nova", "sandbox", "squash"] {
        assert_eq!(
            Person::playing(name).wait(100).tap('p').wait(20).app.deadline(),
            None,
            "{name}"
        );
    }
}

#[test]
fn quitting_asks_only_when_a_game_is_under_way_and_keeps_the_score() {
    assert_eq!(Person::playing("nova").tap('q').app.take_requests(), [Request::Quit]);
    let mut person = Person::new(Start::Play(table(BRIEF)));
    assert_eq!(person.wait(300).tap('q').sees("Quit?").app.take_requests(), []);
    assert_eq!(person.tap('y').sees("Type your initials").kept(), [("---".into(), 250)]);
    let requests = person.tap('b').press(Key::Enter).app.take_requests();
    assert!(
        matches!(&requests[..], [Request::Keep(Entry::Score(it)), Request::Quit] if it.initials == "B")
    );
}

#[test]
fn a_high_score_is_saved_first_and_then_gets_its_initials() {
    let mut person = Person::new(Start::Play(table(BRIEF)));
    assert_eq!(person.wait(1900).sees("Type your initials").kept(), [("---".into(), 250)]);
    // Still flipping, for longer than the pause itself.
    (0..8).for_each(|_| _ = person.wait(300).tap('z').tap(' '));
    person
        .wait(750)
        .tap('z')
        .wait(60)
        .tap('z')
        .tap('q')
        .tap('x')
        .press(Key::Backspace)
        .tap('é')
        .press(Key::Enter);
    assert_eq!(person.sees("1. ZZÉ").kept(), [("ZZÉ".into(), 250)]);
    assert_eq!(person.choose("Play again").wait(1900).sees("Z Z É").kept(), [("ZZÉ".into(), 250)]);
}

#[test]
fn the_path_ahead_a_takeover_and_a_demo_are_unranked() {
    let mut predicting = Person::new(Start::Play(table(BRIEF)));
    let mut taken_over = Person::new(Start::Demo(Some(table(BRIEF))));
    predicting.tap('t').sees("unranked").wait(5000).sees("Play again");
    taken_over.press(Key::Enter).sees("unranked").wait(5000).sees("Play again");
    let mut demo = Person::new(Start::Demo(Some(table(BRIEF))));
    assert!(!demo.wait(5000).tap('p').app.stack.has_menu_on_top());
    for mut person in [predicting, taken_over, demo] {
        person.app.close();
        assert_eq!(person.kept(), []);
    }
}

#[test]
fn the_list_of_tables_sets_players_and_practice() {
    let mut person = Person::new(Start::Title);
    person
        .choose("Tables")
        .choose("Players")
        .choose("Practice")
        .choose("Nova")
        .sees("P2")
        .sees("practice");
    assert_eq!(person.wait(3000).ticks(), 120);
}

#[test]
fn a_touring_demo_moves_on_every_ninety_seconds_and_includes_squash() {
    let mut person = Person::new(Start::Demo(None));
    person.wait(89_000).sees("NOVA");
    assert!(!person.wait(2_000).screen().contains("NOVA"));
    let next = std::iter::successors(Some(LIBRARY.flagship()), |table| Some(LIBRARY.after(table)));
    assert!(next.take(20).any(|table| table.mode == Mode::Squash));
}

#[test]
fn a_campaign_level_states_its_goal_and_a_win_opens_the_next() {
    let mut person = Person::new(Start::Title);
    person
        .choose("Campaign")
        .choose(" 2")
        .sees("Win level 1 first")
        .choose(" 1")
        .sees("Drop the FUEL targets on")
        .choose("Play");
    person.app.stack.game().unwrap().0.lock().act_now(crate::game::Control::Autopilot(true));
    person.wait(120_000).sees("Level 1 won");
    assert!(
        person
            .app
            .take_requests()
            .contains(&Request::Keep(Entry::Achievement("first-light".into())))
    );
    person.choose("Next level").sees("Level 2:");
}

#[test]
fn a_bad_save_shows_its_message_and_keeps_the_last_good_table() {
    let mut person = Person::new(Start::Play(table(BRIEF)));
    person.app.reload(Err(FileError::whole("mine.toml", "a mistake")), person.now);
    person.wait(100).sees("mine.toml: a mistake").sees("BRIEF");
    person.app.reload(Ok(table(&BRIEF.replace("Brief", "Mended"))), person.now);
    assert!(!person.sees("MENDED").screen().contains("a mistake"));
}
