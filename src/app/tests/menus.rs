//! Menus: where they stand, what they preview, and the mouse in them.

use super::*;
use crate::table::Mode;

impl Person {
    /// Clicks on the first place where the screen shows `text`.
    fn click(&mut self, button: MouseButton, text: &str) -> &mut Self {
        let screen = self.screen();
        let find = |(line, row): (&str, u16)| Some((line[..line.find(text)?].chars().count(), row));
        let (column, row) = screen.lines().zip(0..).find_map(find).expect(&screen);
        self.mouse(MouseEventKind::Down(button), column as u16, row)
    }

    fn backdrop(&self) -> &str {
        &self.app.session.game.table().name
    }
}

#[test]
fn the_selected_table_plays_beside_the_menu() {
    let mut person = Person::new(Start::Title);
    assert_eq!(person.press(KeyCode::Down).backdrop(), "Squash");
    person.choose("Tables").wait(200).press(KeyCode::Down).wait(1000).sees("▶ Circuit").sees("PIT");
    assert_eq!((person.backdrop(), person.ticks()), ("Circuit", 60));
    assert_eq!(person.press(KeyCode::Esc).backdrop(), "Nova");
}

#[test]
fn the_left_button_chooses_and_the_right_goes_back() {
    for (width, height) in [(80, 24), (40, 14)] {
        let mut person = Person::new(Start::Title);
        person.event(Event::Resize(width, height)).click(MouseButton::Left, "Campaign");
        person.click(MouseButton::Right, "First light").click(MouseButton::Left, "Tables");
        person.click(MouseButton::Left, "Foundry").wait(100).sees("Space to launch");
        assert_eq!(person.backdrop(), "Foundry");
    }
}

#[test]
fn flipper_clicks_do_not_work_the_game_over_screen_until_they_stop() {
    let mut person = Person::new(Start::Play(table(BRIEF)));
    person.tap('t').wait(1900);
    for _ in 0..5 {
        person.click(MouseButton::Left, "Play again").wait(300);
    }
    person.wait(500).click(MouseButton::Left, "Play again");
    assert_eq!(person.ticks(), 0);
}

#[test]
fn leaving_a_level_goes_back_to_the_levels() {
    let mut person = Person::new(Start::Title);
    person.choose("Campaign").choose(" 1").choose("Play").sees("Level 1").sees("Score 15,000");
    person.wait(800).press(KeyCode::Esc).sees("▶  1 First light");
    person.choose(" 1").sees("▶ Play").wait(800).press(KeyCode::Esc).sees("▶  1 First light");
}

#[test]
fn tab_comes_back_to_the_sandbox_as_it_was() {
    let mut person = Person::playing("sandbox");
    person
        .tap('b')
        .wait(800)
        .press(KeyCode::Tab)
        .wait(800)
        .sees("Tab   sandbox")
        .press(KeyCode::Tab);
    assert_eq!(person.app.session.mode(), Mode::Sandbox);
    assert_eq!(person.app.session.game.stage().world.balls().len(), 2);
}

#[test]
fn the_question_before_leaving_says_what_is_at_stake() {
    let leaving = |keys: &str| {
        let mut person = Person::new(Start::Play(table(BRIEF)));
        keys.chars().for_each(|key| _ = person.wait(300).tap(key));
        person
    };
    leaving("q").sees("score so far is kept");
    leaving("tq").sees("will be lost");
    leaving("v").press(KeyCode::Tab).tap('q').sees("other game");
}
