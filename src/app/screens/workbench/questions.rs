//! What the workbench asks when work could be lost.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::{Command, Step};
use crate::editor::{Decision, Resolution};
use crate::view::Row;

#[derive(Debug)]
pub enum Question {
    Leave { has_failed_to_save: bool },
    Conflict { can_merge: bool },
}

/// Its letter, its words, what follows from it, and the decision. With none, nothing is decided.
type Answer = (char, &'static str, &'static str, Option<Decision>);

impl Question {
    fn answers(&self) -> Vec<Answer> {
        let resolve = |resolution| Some(Decision::Resolve(resolution));
        let answers = match *self {
            Self::Leave { has_failed_to_save } => [
                Some(('s', "Save, and quit", "", Some(Decision::SaveAndQuit))),
                has_failed_to_save.then_some((
                    'k',
                    "Keep a copy, and quit",
                    "",
                    Some(Decision::CopyAndQuit),
                )),
                Some(('y', "Yes, discard them", "", Some(Decision::DiscardAndQuit))),
                Some(('n', "No, go back", "", None)),
            ],
            Self::Conflict { can_merge } => [
                can_merge.then_some((
                    'm',
                    "Merge the two",
                    "They are on different lines.",
                    resolve(Resolution::Merge),
                )),
                Some((
                    'k',
                    "Keep mine",
                    "The disk's version is copied beside it.",
                    resolve(Resolution::KeepMine),
                )),
                Some((
                    't',
                    "Take the disk's",
                    "Your version is copied beside it.",
                    resolve(Resolution::TakeTheirs),
                )),
                Some(('n', "Not now", "Saving will ask again.", None)),
            ],
        };
        answers.into_iter().flatten().collect()
    }
}

impl Menu for Question {
    type Choice = Option<Decision>;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, _: &Facts) -> Page<Self::Choice> {
        let (title, text) = match self {
            Self::Leave { .. } => ("Quit?", "Your changes are not saved."),
            Self::Conflict { .. } => (
                "Changed on disk",
                "The file has changed on disk, and you have unsaved changes too.",
            ),
        };
        let item = |(letter, label, note, decision): Answer| {
            Item::new(label, decision).valued(letter.to_ascii_uppercase()).noted(note)
        };
        Page::new(
            title,
            vec![Row::Text(text.into())],
            self.answers().into_iter().map(item).collect(),
        )
    }

    fn choose(&mut self, decision: Self::Choice, _: &mut Context) -> Step {
        decision.map_or(Step::Close, |it| Step::Close.then(Step::Send(Command::Decide(it))))
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        let letter = event.new_letter()?;
        let answer = self.answers().into_iter().find(|answer| answer.0 == letter)?;
        Some(self.choose(answer.3, cx))
    }
}
