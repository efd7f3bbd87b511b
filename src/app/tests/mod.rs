//! The app as a person has it: keys and time in, a screen out.

mod arcade;
mod controls;
mod gallery;
mod menus;
mod screens;
mod squash;
mod terminals;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::*;
use crate::game::Play;
use crate::game::pinball::Pinball;
use crate::profile::Entry;
use crate::table::{PartKind, Side};
use crate::testing::{LIBRARY, built_in, table};
use crate::view::Extent;

/// A game of one ball that scores 250 and drains within a second.
const BRIEF: &str = "name = \"Brief\"\nsize = [800, 900]\n[game]\nballs = 1\n[ball]\nradius = 15\nstart = [400, 100]\n\
    velocity = [0, 1000]\n[[lane]]\npoints = [[0, 200], [800, 200]]\n";

struct Person {
    app: App,
    now: Duration,
}

impl Person {
    fn new(start: Start) -> Self {
        let (library, levels) = (Arc::clone(&LIBRARY), crate::profile::levels().unwrap().into());
        let (settings, abilities, size) =
            (Settings::default(), Abilities::default(), Size::new(80, 24));
        let setup = Setup {
            start,
            seed: 1,
            entropy: 1,
            exits_on_key: false,
            library,
            levels,
            settings,
            abilities,
            size,
        };
        Self { app: App::new(setup, Duration::ZERO), now: Duration::ZERO }
    }

    fn playing(name: &str) -> Self {
        Self::new(Start::Play(built_in(name)))
    }

    /// Lets time pass, as a host does: from deadline to deadline.
    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.now < end {
            self.now = self.app.deadline().map_or(end, |deadline| deadline.min(end));
            self.app.advance(self.now);
        }
        self
    }

    fn event(&mut self, event: Event) -> &mut Self {
        self.app.handle(&event, self.now);
        self
    }

    fn key(&mut self, code: KeyCode, kind: KeyEventKind) -> &mut Self {
        self.event(Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind)))
    }

    fn press(&mut self, code: KeyCode) -> &mut Self {
        self.key(code, KeyEventKind::Press)
    }

    fn tap(&mut self, c: char) -> &mut Self {
        self.press(KeyCode::Char(c))
    }

    /// Holds a key on a terminal without releases: a press, a pause, and a stream.
    fn hold(&mut self, code: KeyCode, repeats: u32) -> &mut Self {
        self.press(code).wait(470);
        (0..repeats).for_each(|_| _ = self.wait(30).press(code));
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.event(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    /// Goes down the open menu to an item, and presses Enter.
    fn choose(&mut self, label: &str) -> &mut Self {
        let found = (0..60).any(|_| {
            self.screen().contains(&format!("▶ {label}")) || {
                self.wait(150).press(KeyCode::Down);
                false
            }
        });
        assert!(found, "no {label} in\n{}", self.screen());
        self.wait(800).press(KeyCode::Enter)
    }

    /// Presses Space now and then, and nothing else, until the screen shows `text`.
    fn play_until(&mut self, text: &str) -> &mut Self {
        let is_reached = (0..2000).any(|_| self.tap(' ').wait(1600).screen().contains(text));
        assert!(is_reached, "no {text:?} in\n{}", self.screen());
        self
    }

    fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, self.app.size())));
        self.app.draw(&mut buffer, Extent::Whole);
        buffer
    }

    fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    fn pinball(&self) -> &Pinball {
        let Play::Pinball(pinball) = self.app.session.game.play() else { panic!("not pinball") };
        pinball
    }

    fn is_up(&self, wanted: Side) -> bool {
        let stage = self.pinball().stage();
        stage.table.parts.iter().any(|part| matches!(part.kind, PartKind::Flipper { side, paddle, .. } if side == wanted && stage.world.paddles()[paddle.0].is_powered()))
    }

    fn ticks(&self) -> u64 {
        self.app.session.game.ticks()
    }

    /// The initials and points of the scores that it has asked to keep.
    fn kept(&mut self) -> Vec<(String, u64)> {
        let score = |request| {
            if let Request::Keep(Entry::Score(score)) = request {
                Some((score.initials, score.points))
            } else {
                None
            }
        };
        self.app.take_requests().into_iter().filter_map(score).collect()
    }
}
