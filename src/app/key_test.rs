//! The screen that shows what this terminal reports, and what that means for holding a flipper.

use crossterm::event::{Event, KeyEventKind, MouseEventKind};

use super::App;
use super::menu::Page;
use crate::document::printable;
use crate::profile::{Action, Choice};
use crate::view::Row;

/// How many events are on show.
const SHOWN: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct KeyTest {
    events: Vec<String>,
    has_seen_mouse_release: bool,
}

impl KeyTest {
    pub fn note(&mut self, event: &Event) {
        let line = match event {
            Event::Key(key) => {
                let edge = match key.kind {
                    KeyEventKind::Press => "press",
                    KeyEventKind::Repeat => "repeat",
                    KeyEventKind::Release => "release",
                };
                format!("{} {edge}", printable(&key.code.to_string()))
            }
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(button) => format!("{button:?} mouse button press"),
                MouseEventKind::Up(button) => {
                    self.has_seen_mouse_release = true;
                    format!("{button:?} mouse button release")
                }
                _ => "Mouse wheel".into(),
            },
            Event::FocusGained => "Focus gained".into(),
            Event::FocusLost => "Focus lost".into(),
            _ => return,
        };
        self.events.push(line);
        self.events.drain(..self.events.len().saturating_sub(SHOWN));
    }
}

impl App {
    /// What is known of this terminal, as labels and findings.
    pub fn terminal_report(&self) -> Vec<(&'static str, String)> {
        let [flip, latch] =
            [Action::LeftFlipper, Action::LatchLeft].map(|action| self.key_for(action));
        let (releases, holding) = if self.keyboard.has_releases {
            ("reported", format!("works: hold {flip} down"))
        } else {
            ("not reported", format!("no: a press of {flip} is one flip"))
        };
        let mouse = if self.key_test.has_seen_mouse_release {
            "works: hold a button down"
        } else {
            "not seen yet: click to test"
        };
        vec![
            ("Key releases", releases.into()),
            ("Hold by key", holding),
            ("Hold by mouse", mouse.into()),
            ("Hold by latch", format!("works: {latch} holds, {flip} drops")),
            ("Colour", Some(self.color_depth()).name().into()),
            ("Glyphs", Some(self.look().glyphs).name().into()),
        ]
    }

    pub(super) fn key_test_page(&self) -> Page {
        let mut rows: Vec<Row> = self
            .terminal_report()
            .into_iter()
            .map(|(label, finding)| Row::Keys(label.into(), finding))
            .collect();
        rows.extend([Row::Gap, Row::Heading("Press keys and mouse buttons".into())]);
        let events = self.key_test.events.iter().cloned().chain(std::iter::repeat(String::new()));
        rows.extend(events.take(SHOWN).map(Row::Note));
        Page::new("This terminal", rows, Vec::new())
            .with_footer(format!("Esc or {} ends", self.key_for(Action::Quit)))
    }
}
