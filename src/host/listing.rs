//! The high-score lists as plain text.

use std::fmt::Write;

use crate::profile::{Records, Score};
use crate::scene::grouped;
use crate::table::{Library, Table, printable};

/// A score with its place, and the name of its table if the library has that version.
pub type Placing<'a> = (&'a Score, usize, Option<&'a str>);

/// List after list: the library's tables in their order, then the rest. With `only`, just that one.
pub fn placings<'a>(
    records: &'a Records,
    library: &'a Library,
    only: Option<&Table>,
) -> Vec<Placing<'a>> {
    let mut digests = Vec::new();
    for digest in library
        .tables()
        .map(|table| table.digest)
        .chain(records.scores.iter().map(|score| score.digest))
    {
        if !digests.contains(&digest) && only.is_none_or(|table| table.digest == digest) {
            digests.push(digest);
        }
    }
    let list = |digest: u64| {
        let name = library.entries().find(|entry| entry.1.digest == digest).map(|entry| entry.0);
        records.list(digest).zip(1..).map(move |(score, place)| (score, place, name))
    };
    digests.into_iter().flat_map(list).collect()
}

pub fn score_lists(records: &Records, library: &Library, only: Option<&Table>) -> String {
    let placings = placings(records, library, only);
    let width =
        placings.iter().map(|placing| placing.0.initials.chars().count()).fold(3, usize::max);
    let mut text = String::new();
    for (score, place, name) in placings {
        // Writing to a string cannot fail.
        _ = match name {
            _ if place > 1 => Ok(()),
            Some(name) => writeln!(text, "{name}"),
            None => writeln!(
                text,
                "{} (version {:08x}, not built in)",
                printable(&score.table),
                score.digest >> 32
            ),
        };
        let day = printable(score.played.split('T').next().unwrap_or_default());
        _ = writeln!(
            text,
            "{place:4}. {:width$} {:>13}  {day}",
            printable(&score.initials),
            grouped(score.points)
        );
    }
    if text.is_empty() { "No scores yet.\n".into() } else { text }
}
