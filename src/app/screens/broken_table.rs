//! What is wrong with one of the player's own table files.

use crate::app::facts::Facts;
use crate::app::menu::{Menu, Page};
use crate::document::FileError;
use crate::view::Row;

/// A longer note would take room from every line of the list.
const LONGEST_SUMMARY: usize = 60;

#[derive(Clone, Debug)]
pub struct BrokenTable(pub FileError);

impl BrokenTable {
    fn cause(&self) -> String {
        let FileError { line, cause, .. } = &self.0;
        line.map_or_else(|| cause.clone(), |line| format!("Line {line}: {cause}"))
    }

    pub fn summary(&self) -> String {
        let cause = self.cause();
        match cause.char_indices().nth(LONGEST_SUMMARY) {
            Some((end, _)) => format!("{}…", &cause[..end]),
            None => cause,
        }
    }
}

impl Menu for BrokenTable {
    type Choice = ();
    const NEEDS_BOX: bool = true;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, _: &Facts) -> Page<()> {
        let rows = vec![Row::Text(self.0.file.clone()), Row::Gap, Row::Text(self.cause())];
        Page::new("This table does not load", rows, Vec::new())
    }
}
