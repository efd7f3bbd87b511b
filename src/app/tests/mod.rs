//! The app as a person has it: keys and time in, a screen out.

mod aim;
mod arcade;
mod battles;
mod controls;
mod daily;
mod gallery;
mod keeping;
mod lag;
mod learning;
mod lights;
mod menus;
mod replays;
mod rule_card;
mod screens;
mod sound;
mod squash;
mod terminals;
mod trials;
mod workbench;

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::*;
use crate::game::pinball::Pinball;
use crate::game::{Game, Play};
use crate::profile::{Abilities, Button, Entry, Input, Key, Mouse, News, Settings};
use crate::table::{PartKind, Side};
use crate::terminal::{Decoded, Decoder};
use crate::testing::{LIBRARY, built_in, table};
use crate::view::Extent;

/// A game of one ball that scores 250 and drains within a second.
const BRIEF: &str = "name = \"Brief\"\nsize = [800, 900]\n[game]\nballs = 1\n[ball]\nradius = 15\nstart = [400, 100]\n\
    velocity = [0, 1000]\n[[lane]]\npoints = [[0, 200], [800, 200]]\n";

/// The time at which every test begins: the middle of 1 March 2026.
const NOON: u64 = 1_772_366_400;

struct Person {
    app: App,
    decoder: Decoder,
    /// Whether their terminal speaks kitty's protocol.
    is_kitty: bool,
    now: Duration,
}

impl Person {
    fn new(start: Start) -> Self {
        Self::with(start, |_| {})
    }

    fn with(start: Start, change: impl FnOnce(&mut Setup)) -> Self {
        let (library, levels) = (Arc::clone(&LIBRARY), crate::profile::levels().unwrap().into());
        let (settings, abilities, size) =
            (Settings::default(), Abilities::default(), Size::new(80, 24));
        let mut setup = Setup {
            start,
            seed: 1,
            entropy: 1,
            epoch: NOON,
            exits_on_key: false,
            library,
            levels,
            settings,
            abilities,
            size,
        };
        change(&mut setup);
        Self {
            app: App::new(setup, Duration::ZERO),
            decoder: Decoder::default(),
            is_kitty: false,
            now: Duration::ZERO,
        }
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

    fn input(&mut self, input: Input) -> &mut Self {
        self.app.handle(input, self.now);
        self
    }

    /// Their terminal sends these bytes.
    fn send(&mut self, bytes: &str) -> &mut Self {
        let mut decoded = Vec::new();
        self.decoder.feed(bytes.as_bytes(), self.now, &mut decoded);
        for each in decoded {
            if let Decoded::Input(input) = each {
                self.input(input);
            }
        }
        self
    }

    fn use_kitty(&mut self) -> &mut Self {
        self.is_kitty = true;
        self.send("\x1b[?31u")
    }

    /// `edge` is as kitty's protocol numbers it: 1 for a press, and 3 for a release.
    fn key(&mut self, key: Key, edge: u8) -> &mut Self {
        let (code, end) = match key {
            Key::Char(c) if edge == 1 && !self.is_kitty => return self.send(&c.to_string()),
            Key::Char(c) => (u32::from(c), 'u'),
            Key::Up => (1, 'A'),
            Key::Down => (1, 'B'),
            Key::Right => (1, 'C'),
            Key::Left => (1, 'D'),
            Key::Tab => (9, 'u'),
            Key::Enter => (13, 'u'),
            Key::Escape => (27, 'u'),
            Key::Backspace => (127, 'u'),
            _ => panic!("no test presses {key}"),
        };
        self.send(&format!("\x1b[{code};1:{edge}{end}"))
    }

    fn release(&mut self, key: Key) -> &mut Self {
        self.key(key, 3)
    }

    /// A press, and its release if the terminal reports one.
    fn press(&mut self, key: Key) -> &mut Self {
        if self.key(key, 1).is_kitty { self.release(key) } else { self }
    }

    fn tap(&mut self, c: char) -> &mut Self {
        self.press(Key::Char(c))
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.app.resize(Size::new(width, height), Default::default(), self.now);
        self
    }

    /// Holds a key on a terminal without releases: a press, a pause, and a stream.
    fn hold(&mut self, code: Key, repeats: u32) -> &mut Self {
        self.press(code).wait(470);
        (0..repeats).for_each(|_| _ = self.wait(30).press(code));
        self
    }

    fn mouse(&mut self, mouse: Mouse, column: u16, row: u16) -> &mut Self {
        self.input(Input::Mouse(mouse, column, row))
    }

    /// Goes down the open menu to an item, and presses Enter.
    fn choose(&mut self, label: &str) -> &mut Self {
        let found = (0..60).any(|_| {
            self.screen().contains(&format!("▶ {label}")) || {
                self.wait(150).press(Key::Down);
                false
            }
        });
        assert!(found, "no {label} in\n{}", self.screen());
        self.wait(800).press(Key::Enter)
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

    /// A copy of the game on their screen.
    fn game(&self) -> Game {
        self.app.stack.game().unwrap().0.lock().game().clone()
    }

    fn pinball(&self) -> Pinball {
        let Play::Pinball(pinball) = self.game().play().clone() else { panic!("not pinball") };
        *pinball
    }

    fn settings(&mut self) -> &mut Settings {
        &mut self.app.cx.facts.settings
    }

    fn is_up(&self, wanted: Side) -> bool {
        let game = self.game();
        let stage = game.stage();
        stage.table.parts.iter().any(|part| matches!(part.kind, PartKind::Flipper { side, paddle, .. } if side == wanted && stage.world.paddles()[paddle.0].is_powered()))
    }

    fn ticks(&self) -> u64 {
        self.app.stack.game().unwrap().0.lock().game().ticks()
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
