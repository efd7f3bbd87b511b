//! Menus: where they stand, what they preview, and the mouse in them.

use super::*;
use crate::table::Mode;

impl Person {
    /// Clicks on the first place where the screen shows `text`.
    fn click(&mut self, button: Button, text: &str) -> &mut Self {
        let screen = self.screen();
        let find = |(line, row): (&str, u16)| Some((line[..line.find(text)?].chars().count(), row));
        let (column, row) = screen.lines().zip(0..).find_map(find).expect(&screen);
        self.mouse(Mouse::Down(button), column as u16, row)
    }

    fn backdrop(&self) -> String {
        self.game().table().name.clone()
    }
}

#[test]
fn the_selected_table_plays_beside_the_menu() {
    let mut person = Person::new(Start::Title);
    assert_eq!(person.press(Key::Down).wait(800).press(Key::Down).backdrop(), "Squash");
    person.choose("Tables").wait(200).press(Key::Down).wait(1000).sees("▶ Circuit").sees("BOX");
    assert_eq!((person.backdrop(), person.ticks()), ("Circuit".into(), 60));
    assert_eq!(person.press(Key::Escape).backdrop(), "Nova");
}

#[test]
fn the_left_button_chooses_and_the_right_goes_back() {
    for (width, height) in [(80, 24), (40, 14)] {
        let mut person = Person::new(Start::Title);
        person.resize(width, height).click(Button::Left, "Campaign");
        person.click(Button::Right, "First light").click(Button::Left, "Tables");
        person.click(Button::Left, "Foundry").wait(100).sees("Space to launch");
        assert_eq!(person.backdrop(), "Foundry");
    }
}

#[test]
fn flipper_clicks_do_not_work_the_game_over_screen_until_they_stop() {
    let mut person = Person::new(Start::Play(table(BRIEF)));
    person.tap('t').wait(1900);
    for _ in 0..5 {
        person.click(Button::Left, "Play again").wait(300);
    }
    person.wait(500).click(Button::Left, "Play again");
    assert_eq!(person.ticks(), 0);
}

#[test]
fn leaving_a_level_goes_back_to_the_levels() {
    let mut person = Person::new(Start::Title);
    person.choose("Campaign").choose(" 1").choose("Play").sees("Level 1").sees("Level 1");
    person.wait(800).press(Key::Escape).sees("▶  1 First light");
    person.choose(" 1").sees("▶ Play").wait(800).press(Key::Escape).sees("▶  1 First light");
}

#[test]
fn tab_comes_back_to_the_sandbox_as_it_was() {
    let mut person = Person::playing("sandbox");
    person.tap('b').wait(800).press(Key::Tab).wait(800).sees("Tab   sandbox").press(Key::Tab);
    assert_eq!(person.game().table().mode, Mode::Sandbox);
    assert_eq!(person.game().stage().world.balls().len(), 2);
}

#[test]
fn the_question_before_leaving_says_what_is_at_stake() {
    let leaving = |keys: &str| {
        let mut person = Person::new(Start::Play(table(BRIEF)));
        keys.chars().for_each(|key| _ = person.wait(300).tap(key));
        person
    };
    leaving("q").sees("score so far is kept");
    leaving("tq").sees("is under way");
    leaving("v").press(Key::Tab).tap('q').sees("other game");
}

#[test]
fn menus_remember_their_cursor_and_a_question_does_not() {
    let mut person = Person::new(Start::Title);
    person.choose("Tables").choose("Keep").wait(800).press(Key::Escape).sees("▶ Tables");
    person.wait(800).press(Key::Enter).sees("▶ Keep").wait(800).press(Key::Enter).tap('p');
    person.choose("Settings").choose("Zoom").wait(800).press(Key::Escape).sees("▶ Settings");
    person.tap('p').wait(800).tap('p').sees("▶ Resume").choose("Settings").sees("▶ Zoom");
}

#[test]
fn the_lists_of_earlier_versions_and_of_other_tables_can_be_seen() {
    let score = |(table, version, initials): (&str, u64, &str)| crate::profile::Score {
        id: version.cast_signed(),
        game: None,
        table: table.into(),
        version,
        initials: initials.into(),
        points: 500,
        played: String::new(),
    };
    let scores = [("Nova", 1, "OLD"), ("Nova", built_in("nova").version, "NEW"), ("Den", 2, "OWN")];
    let records =
        crate::profile::Records { scores: scores.map(score).into(), ..Default::default() };
    let mut person = Person::new(Start::Title);
    person.app.hear(News::Records(records), person.now);
    let list = person.choose("Records").choose("High scores").choose("Nova").screen();
    let lines =
        ["1. NEW", "An earlier version", "1. OLD"].map(|text| list.find(text).expect(&list));
    assert!(lines.is_sorted(), "{list}");
    person.wait(800).press(Key::Escape).choose("Den").sees("1. OWN");
}

#[test]
fn the_settings_fit_without_scrolling() {
    let screen = Person::new(Start::Title).choose("Settings").sees("  Keys").screen();
    let mut menu = screen.lines().flat_map(|row| row.chars().take(36));
    assert!(!menu.any(|sign| "▲▼".contains(sign)), "{screen}");
}

#[test]
fn r_plays_again_after_pinball_as_it_does_after_squash() {
    let mut person = Person::new(Start::Play(table(BRIEF)));
    person.tap('t').wait(5000).sees("Play again").tap('r').wait(50);
    assert!(person.ticks() < 10 && !person.screen().contains("Play again"));
}
