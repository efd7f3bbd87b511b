//! Squash as a person meets it: keys and clicks in, text on the screen out.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::*;
use crate::app::{Abilities, Setup, Start};
use crate::game::Play;
use crate::profile::Settings;
use crate::testing::{LIBRARY, built_in};

struct Desk {
    app: App,
    now: Duration,
}

impl Desk {
    fn new(start: Start) -> Self {
        let (library, size) = (LIBRARY.clone(), Size::new(80, 24));
        let (settings, abilities) = (Settings::default(), Abilities::default());
        let setup = Setup {
            start,
            seed: 1,
            entropy: 1,
            exits_on_key: false,
            library,
            levels: [].into(),
            settings,
            abilities,
            size,
        };
        Self { app: App::new(setup, Duration::ZERO), now: Duration::ZERO }
    }

    fn playing() -> Self {
        Self::new(Start::Play(built_in("squash")))
    }

    /// From the title, by way of the set-up screen's item at `place`.
    fn choosing(place: usize) -> Self {
        let mut desk = Self::new(Start::Title);
        desk.choose("Squash");
        (0..place).for_each(|_| desk.press(KeyCode::Down));
        desk.press(KeyCode::Enter);
        desk
    }

    fn choose(&mut self, label: &str) {
        let items = self.app.page(self.app.menus.last().unwrap().screen).items;
        let place = items.iter().position(|item| item.label == label).unwrap();
        self.app.menus.last_mut().unwrap().place = place;
        self.press(KeyCode::Enter);
    }

    fn wait(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / 10 {
            self.now += Duration::from_millis(10);
            self.app.advance(self.now);
        }
    }

    /// The pause after it is too long for auto-repeat, and too short for its first delay.
    fn press(&mut self, key: KeyCode) {
        self.app.handle(&Event::Key(key.into()), self.now);
        self.wait(150);
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16) {
        self.screen();
        let event = MouseEvent { kind, column, row: 15, modifiers: KeyModifiers::NONE };
        self.app.handle(&Event::Mouse(event), self.now);
        self.wait(50);
    }

    fn screen(&mut self) -> String {
        let Size { width, height } = self.app.size();
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.app.draw(&mut buffer);
        let rows = buffer.content.chunks(width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"]).collect::<String>())
            .collect()
    }

    #[track_caller]
    fn assert_shows(&mut self, texts: &[&str]) {
        let screen = self.screen();
        for text in texts {
            assert!(screen.contains(text), "no {text:?} in\n{screen}");
        }
    }

    /// The column of the arrow over the player whose shot it is.
    fn arrow(&mut self) -> usize {
        self.screen().lines().find_map(|line| line.chars().position(|c| c == '▼')).unwrap()
    }

    fn squash(&self) -> &Squash {
        let Play::Squash(squash) = self.app.session.game.play() else { panic!("not squash") };
        squash
    }
}

#[test]
fn the_screen_has_the_score_the_lines_the_readouts_and_the_keys() {
    let texts = ["● You", "▲ Easy", "┏━┓", "Your serve", "Space", "tin", "service", "out", "Speed"];
    let mut desk = Desk::playing();
    desk.assert_shows(&texts);
    desk.assert_shows(&["Position", "←→ run", "↑ lob", "↓ drop", "Tab pinball", "H help"]);
}

#[test]
fn every_size_of_window_shows_whose_serve_it_is() {
    let mut desk = Desk::playing();
    for (width, height) in [(32, 12), (40, 14), (39, 30), (60, 20), (200, 12), (32, 60), (250, 70)]
    {
        desk.app.handle(&Event::Resize(width, height), desk.now);
        desk.assert_shows(&["You", "Easy", "Your serve", "Speed", "Position", "▼"]);
    }
}

#[test]
fn the_set_up_screen_offers_each_opponent() {
    for (place, text) in ["▲ Easy", "▲ Medium", "▲ Hard", "Best 0", "▲ Player 2"].iter().enumerate()
    {
        Desk::choosing(place).assert_shows(&[text]);
    }
}

#[test]
fn the_set_up_screen_steps_through_the_lengths_of_match() {
    let mut desk = Desk::choosing(5);
    desk.assert_shows(&["best of 5"]);
    desk.choose("Match");
    desk.assert_shows(&["best of 1"]);
    desk.choose("Hard");
    assert_eq!(desk.squash().score().games_needed, 1);
}

#[test]
fn two_players_have_their_own_keys() {
    let mut desk = Desk::choosing(4);
    desk.press(KeyCode::Char('.'));
    desk.assert_shows(&["Player 1's serve", "press D"]);
    desk.press(KeyCode::Char('d'));
    let start = desk.arrow();
    desk.press(KeyCode::Char('z'));
    desk.wait(300);
    assert_eq!(desk.arrow(), start);
    desk.press(KeyCode::Left);
    desk.wait(300);
    assert!(desk.arrow() < start);
}

#[test]
fn the_mouse_serves_and_runs() {
    use MouseEventKind::{Down, ScrollDown, ScrollUp};
    for kind in [Down(MouseButton::Right), ScrollUp, ScrollDown] {
        let mut desk = Desk::choosing(3);
        desk.wait(300);
        desk.mouse(kind, 10);
        desk.assert_shows(&["Your shot"]);
        desk.mouse(Down(MouseButton::Left), 38);
        desk.wait(1300);
        assert_eq!(desk.arrow(), 38);
    }
}

#[test]
fn tab_goes_to_pinball_and_back_to_the_match_as_it_was() {
    let mut desk = Desk::playing();
    desk.press(KeyCode::Char(' '));
    let ball = |desk: &Desk| desk.squash().stage().world.balls()[0].position;
    let before = ball(&desk);
    desk.press(KeyCode::Tab);
    assert_eq!(desk.app.session.mode(), Mode::Pinball);
    desk.wait(2000);
    desk.press(KeyCode::Tab);
    assert_eq!(ball(&desk), before);
    desk.wait(1500);
    assert_ne!(ball(&desk), before);
}

#[test]
fn the_match_over_screen_ignores_shot_keys_until_they_stop() {
    let mut desk = Desk::choosing(5);
    desk.choose("Match");
    desk.choose("Hard");
    while !desk.squash().is_over() {
        desk.press(KeyCode::Char(' '));
    }
    (0..10).for_each(|_| desk.press(KeyCode::Char(' ')));
    desk.assert_shows(&["Match over", "Match to Hard", "11", "Longest rally"]);
    desk.wait(800);
    desk.press(KeyCode::Char(' '));
    desk.assert_shows(&["Your serve", "▲ Hard", "Best of 1"]);
}

#[test]
fn a_demo_plays_a_match_that_enter_takes_over() {
    let mut desk = Desk::new(Start::Demo(Some(built_in("squash"))));
    desk.wait(90_000);
    assert_ne!(desk.squash().score().points, [0, 0]);
    desk.assert_shows(&["demo", "take over"]);
    desk.press(KeyCode::Enter);
    desk.assert_shows(&["● You", "▲ Easy"]);
}
