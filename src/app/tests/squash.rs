//! Squash as a person meets it: keys and clicks in, text on the screen out.

use super::*;
use crate::game::squash::Squash;
use crate::table::Mode;

/// From the title, by way of an item of the set-up screen.
fn choosing(label: &str) -> Person {
    let mut person = Person::new(Start::Title);
    person.choose("Squash").choose(label).wait(150);
    person
}

impl Person {
    /// The pause after it is too long for auto-repeat, and too short for its first delay.
    fn strike(&mut self, key: Key) -> &mut Self {
        self.press(key).wait(150)
    }

    #[track_caller]
    fn sees_all(&mut self, texts: &[&str]) {
        for text in texts {
            self.sees(text);
        }
    }

    /// The column of the arrow over the player whose shot it is.
    fn arrow(&mut self) -> usize {
        self.screen().lines().find_map(|line| line.chars().position(|c| c == '▼')).unwrap()
    }

    fn squash(&self) -> Squash {
        let Play::Squash(squash) = self.game().play().clone() else { panic!("not squash") };
        *squash
    }
}

#[test]
fn the_screen_has_the_score_the_lines_the_readouts_and_the_keys() {
    let texts = ["● You", "○ Easy", "┏━┓", "Your serve", "Space", "tin", "service", "out", "Speed"];
    let mut person = Person::playing("squash");
    person.sees_all(&texts);
    person.sees_all(&["Position", "←→ run", "↑ lob", "↓ drop", "Tab pinball", "H help"]);
}

#[test]
fn every_size_of_window_shows_whose_serve_it_is() {
    let mut person = Person::playing("squash");
    for (width, height) in [(32, 12), (40, 14), (39, 30), (60, 20), (200, 12), (32, 60), (250, 70)]
    {
        person.resize(width, height);
        person.sees_all(&["You", "Easy", "Your serve", "Speed", "Position", "▼"]);
    }
}

#[test]
fn the_set_up_screen_offers_each_opponent() {
    for (label, text) in [
        ("Easy", "○ Easy"),
        ("Medium", "○ Medium"),
        ("Hard", "○ Hard"),
        ("Solo", "Best 0"),
        ("Two", "○ Player 2"),
    ] {
        choosing(label).sees(text);
    }
}

#[test]
fn the_set_up_screen_steps_through_the_lengths_of_match() {
    let mut person = choosing("Match");
    person.sees_all(&["best of 5"]);
    person.choose("Match");
    person.sees_all(&["best of 1"]);
    person.choose("Hard");
    assert_eq!(person.squash().score().games_needed, 1);
}

#[test]
fn two_players_have_their_own_keys() {
    let mut person = choosing("Two players");
    person.strike(Key::Char('.'));
    person.sees_all(&["Player 1's serve", "press D"]);
    person.strike(Key::Char('d'));
    let start = person.arrow();
    person.strike(Key::Char('z'));
    person.wait(300);
    assert_eq!(person.arrow(), start);
    person.strike(Key::Left);
    person.wait(300);
    assert!(person.arrow() < start);
}

#[test]
fn the_mouse_serves_and_runs() {
    use Mouse::{Down, WheelDown, WheelUp};
    for kind in [Down(Button::Right), WheelUp, WheelDown] {
        let mut person = choosing("Solo");
        person.wait(300);
        person.mouse(kind, 10, 15).wait(50);
        person.sees_all(&["Your shot"]);
        person.mouse(Down(Button::Left), 38, 15);
        person.wait(1300);
        assert_eq!(person.arrow(), 38);
    }
}

#[test]
fn tab_goes_to_pinball_and_back_to_the_match_as_it_was() {
    let mut person = Person::playing("squash");
    person.strike(Key::Char(' '));
    let ball = |person: &Person| person.squash().stage().world.balls()[0].position;
    let before = ball(&person);
    person.strike(Key::Tab);
    assert_eq!(person.game().table().mode, Mode::Pinball);
    person.wait(2000);
    person.strike(Key::Tab);
    assert_eq!(ball(&person), before);
    person.wait(1500);
    assert_ne!(ball(&person), before);
}

#[test]
fn the_match_over_screen_ignores_shot_keys_until_they_stop() {
    let mut person = choosing("Match");
    person.choose("Match");
    person.choose("Hard");
    while !person.squash().is_over() {
        person.strike(Key::Char(' '));
    }
    (0..10).for_each(|_| _ = person.strike(Key::Char(' ')));
    person.sees_all(&["Match over", "Match to Hard", "11", "Longest rally"]);
    person.wait(800);
    person.strike(Key::Char(' '));
    person.sees_all(&["Your serve", "○ Hard", "Best of 1"]);
}

#[test]
fn a_demo_plays_a_match_that_enter_takes_over() {
    let mut person = Person::new(Start::Demo(Some(built_in("squash"))));
    person.wait(90_000);
    assert_ne!(person.squash().score().points, [0, 0]);
    person.sees_all(&["demo", "take over"]);
    person.strike(Key::Enter);
    person.sees_all(&["● You", "○ Easy"]);
}
