//! Shows what this terminal reports, and what that means for holding a flipper.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::{Beat, Event};
use crate::app::menu::{Menu, Page};
use crate::app::screen::{Command, Exit, Step};
use crate::document::printable;
use crate::profile::{Action, Choice, Key, Mouse};
use crate::view::Row;

/// How many events are on show.
const SHOWN: usize = 5;

#[derive(Debug, Default)]
pub struct KeyTest {
    events: Vec<String>,
    /// Whether it is all that the program was started for.
    is_alone: bool,
}

impl KeyTest {
    pub fn alone() -> Self {
        Self { is_alone: true, ..Self::default() }
    }
}

fn describe(event: &Event) -> Option<String> {
    Some(match event {
        Event::Key(stroke) => {
            let edge = match stroke.beat {
                Beat::Confirmed => return None,
                Beat::Repeat if stroke.has_release => "repeat",
                Beat::Release => "release",
                _ => "press",
            };
            let typed = stroke.typed.filter(|c| !c.is_whitespace()).map(String::from);
            format!("{} {edge}", printable(&typed.unwrap_or_else(|| stroke.key.to_string())))
        }
        Event::Mouse(click) => match click.mouse {
            Mouse::Down(button) => format!("{button:?} mouse button press"),
            Mouse::Up(button) => format!("{button:?} mouse button release"),
            Mouse::WheelUp | Mouse::WheelDown => "Mouse wheel".into(),
        },
        Event::Paste(_) => "Pasted text".into(),
        Event::Focus(true) => "Focus gained".into(),
        Event::Focus(false) => "Focus lost".into(),
    })
}

/// What is known of this terminal, as labels and findings.
pub fn terminal_report(facts: &Facts) -> Vec<(&'static str, String)> {
    let [flip, latch] =
        [Action::LeftFlipper, Action::LatchLeft].map(|action| facts.key_for(action));
    let (releases, holding) = if facts.has_releases {
        ("reported", format!("works: hold {flip} down"))
    } else {
        ("not reported", format!("no: a press of {flip} is one flip"))
    };
    let mouse = match facts.has_seen_mouse_release {
        true => "works: hold a button down",
        false => "not seen yet: click to test",
    };
    vec![
        ("Key releases", releases.into()),
        ("Hold by key", holding),
        ("Hold by mouse", mouse.into()),
        ("Hold by latch", format!("works: {latch} holds, {flip} drops")),
        ("Colour", Some(facts.color_depth()).name().into()),
        ("Glyphs", Some(facts.look().glyphs).name().into()),
    ]
}

impl Menu for KeyTest {
    type Choice = ();
    const NEEDS_BOX: bool = true;

    fn page(&self, facts: &Facts) -> Page<()> {
        let findings = terminal_report(facts).into_iter();
        let mut rows: Vec<Row> = findings.map(|(label, it)| Row::Keys(label.into(), it)).collect();
        rows.extend([Row::Gap, Row::Heading("Press keys and mouse buttons".into())]);
        let events = self.events.iter().cloned().chain(std::iter::repeat(String::new()));
        rows.extend(events.take(SHOWN).map(Row::Note));
        Page::new("This terminal", rows, Vec::new())
            .with_footer(format!("Esc or {} ends", facts.key_for(Action::Quit)))
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        self.events.extend(describe(event));
        self.events.drain(..self.events.len().saturating_sub(SHOWN));
        let ends = event.new_key() == Some(Key::Escape)
            || event.new_action(&cx.facts.settings.keys) == Some(Action::Quit);
        Some(match ends {
            true if self.is_alone => Step::Send(Command::Exit(Exit::Quit)),
            true => Step::Close,
            false => Step::Stay,
        })
    }
}
