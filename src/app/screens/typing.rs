//! What a prompt makes of input.

use crate::app::input::Event;
use crate::app::menu::Page;
use crate::app::screen::Step;
use crate::document::printable;
use crate::profile::Key;
use crate::view::Row;

/// A change to the text that is being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Add(String),
    Erase,
    Enter,
    Cancel,
}

impl Edit {
    /// Letters count at once and may repeat, since a name may well have one twice.
    pub fn of(event: &Event) -> Option<Self> {
        match (event, event.new_key()) {
            (_, Some(Key::Enter)) => Some(Self::Enter),
            (_, Some(Key::Escape)) => Some(Self::Cancel),
            (Event::Key(stroke), _) if !stroke.beat.is_down() => None,
            (Event::Key(stroke), _) if stroke.key == Key::Backspace => Some(Self::Erase),
            (Event::Key(stroke), _) => stroke.typed.map(|c| Self::Add(c.into())),
            (Event::Paste(text), _) => Some(Self::Add(text.trim().into())),
            _ => None,
        }
    }
}

/// A line of text under a question, and what is wrong with it.
#[derive(Debug, Default)]
pub struct Field {
    pub text: String,
    pub complaint: String,
}

impl Field {
    /// More than any answer needs, so that one which is too long is refused rather than cut short.
    const ROOM: usize = 24;

    /// Takes a key, and gives the step that follows. `answer` is asked what to do with the text.
    pub fn take(
        &mut self,
        event: &Event,
        answer: impl FnOnce(&str) -> Result<Step, String>,
    ) -> Option<Step> {
        match Edit::of(event) {
            Some(Edit::Add(text)) => {
                self.text
                    .extend(printable(&text).chars().take(Self::ROOM - self.text.chars().count()));
            }
            Some(Edit::Erase) => _ = self.text.pop(),
            Some(Edit::Cancel) => return Some(Step::Close),
            Some(Edit::Enter) => match answer(self.text.trim()) {
                Ok(step) => return Some(step),
                Err(complaint) => self.complaint = complaint,
            },
            None => {}
        }
        matches!(event, Event::Key(_)).then_some(Step::Stay)
    }

    pub fn page(&self, title: &str, question: &str) -> Page<()> {
        let rows = vec![
            Row::Text(question.into()),
            Row::Gap,
            Row::Text(format!("{}_", self.text)),
            Row::Note(self.complaint.clone()),
        ];
        Page::new(title, rows, Vec::new()).with_footer("Enter · Esc back")
    }
}
