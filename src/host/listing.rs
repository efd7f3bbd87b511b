//! The high-score lists as plain text.

use std::collections::HashSet;
use std::fmt::Write;

use crate::document::grouped;
use crate::document::printable;
use crate::profile::{Records, Score};
use crate::table::{Library, Table};

/// A score with its place, and the name of its table if the library has that version.
pub type Placing<'a> = (&'a Score, usize, Option<&'a str>);

/// List after list: each of the library's tables, followed by its earlier versions, and then the
/// rest. With `only`, just that table and its earlier versions.
pub fn placings<'a>(
    records: &'a Records,
    library: &'a Library,
    only: Option<&Table>,
) -> Vec<Placing<'a>> {
    let lists = records.lists();
    let tables: Vec<&Table> =
        only.map_or_else(|| library.tables().map(|table| &**table).collect(), |only| vec![only]);
    let with_earlier = |table: &Table| {
        let earlier = lists.iter().filter(|list| library.is_earlier(table, list.0, list.1));
        std::iter::once(table.version).chain(earlier.map(|list| list.0)).collect::<Vec<_>>()
    };
    let rest = lists.iter().map(|list| list.0).filter(|_| only.is_none());
    let list = |version: u64| {
        let name = library.entries().find(|entry| entry.1.version == version).map(|entry| entry.0);
        records.list(version).zip(1..).map(move |(score, place)| (score, place, name))
    };
    let (versions, mut seen) = (tables.into_iter().flat_map(with_earlier), HashSet::new());
    versions.chain(rest).filter(|&version| seen.insert(version)).flat_map(list).collect()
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
            None if let Some(name) = library.name_of(&score.table) => {
                writeln!(text, "{name} (earlier version {:08x})", score.version >> 32)
            }
            None => writeln!(
                text,
                "{} (version {:08x}, not built in)",
                printable(&score.table),
                score.version >> 32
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
