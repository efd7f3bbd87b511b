//! The high-score lists as plain text.

use std::collections::HashSet;
use std::fmt::Write;

use crate::app::List;
use crate::arcade::Query;
use crate::document::{grouped, printable};
use crate::profile::{Records, Score};
use crate::table::{Library, Table};

#[derive(Clone, Debug)]
pub struct Placing<'a> {
    pub score: &'a Score,
    pub place: usize,
    /// What the library calls its list, or else a list of the same title.
    pub name: Option<String>,
    /// Whether the library has this very version.
    pub is_current: bool,
}

/// List after list: each of the library's, followed by its earlier versions, and then the rest.
/// With `only`, just that table's and their earlier versions.
pub fn placings<'a>(
    records: &'a Records,
    library: &Library,
    only: Option<&Table>,
) -> Vec<Placing<'a>> {
    let named = List::named(library);
    let lists = only.map_or_else(|| named.iter().map(|it| it.1.clone()).collect(), List::all_on);
    let rest = records.lists().into_iter().map(|list| list.0).filter(|_| only.is_none());
    let placing = |(score, place): (&'a Score, usize)| {
        let current = named.iter().find(|it| it.1.version == score.version);
        let list = current.or_else(|| named.iter().find(|it| it.1.title == score.table));
        Placing { score, place, name: list.map(|it| it.0.clone()), is_current: current.is_some() }
    };
    let mut seen = HashSet::new();
    let versions = lists.iter().flat_map(|list| list.versions(records, &named)).chain(rest);
    let versions = versions.filter(|&version| seen.insert(version));
    versions.flat_map(|version| records.list(version).zip(1..)).map(placing).collect()
}

pub fn score_lists(records: &Records, library: &Library, only: Option<&Table>) -> String {
    let placings = placings(records, library, only);
    let width =
        placings.iter().map(|placing| placing.score.initials.chars().count()).fold(3, usize::max);
    let mut text = String::new();
    for Placing { score, place, name, is_current } in placings {
        // Writing to a string cannot fail.
        _ = match name {
            _ if place > 1 => Ok(()),
            Some(name) if is_current => writeln!(text, "{name}"),
            Some(name) => {
                writeln!(text, "{name} (earlier version {:08x})", score.version >> 32)
            }
            None if let Some(day) = score.day() => writeln!(text, "{}", List::of_day(day).title),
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

/// What a remote visitor is told.
pub fn answer(query: &Query, records: &Records, library: &Library) -> String {
    match query {
        Query::Scores(table) => score_lists(records, library, table.as_deref()),
        Query::Replays => replay_list(records, library),
    }
}

/// The scores that can be watched, each with the id of its replay.
fn replay_list(records: &Records, library: &Library) -> String {
    let line = |Placing { score, place, name, .. }| {
        let (who, points) = (printable(&score.initials), grouped(score.points));
        let list = name.unwrap_or_else(|| printable(&score.table));
        Some(format!("{}  {place:2}. {who:18} {points:>13}  {list}\n", score.game?))
    };
    let text: String = placings(records, library, None).into_iter().filter_map(line).collect();
    if text.is_empty() { "No replays yet.\n".into() } else { text }
}

/// Why a replay's file is not sent to a terminal.
pub const NOT_TEXT: &str =
    "a replay is not text; save it, without -t: ssh HOST replay ID > game.carom";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::Day;
    use crate::testing::LIBRARY;

    #[test]
    fn a_daily_challenge_is_headed_by_its_date_alone() {
        let List { title, version, .. } = List::of_day(Day(20_513));
        let score = Score {
            id: 1,
            table: title,
            version,
            initials: "AB".into(),
            points: 60,
            played: "2026-03-01T12:00:00Z".into(),
            game: None,
        };
        let records = Records { scores: vec![score], ..Records::default() };
        assert_eq!(score_lists(&records, &LIBRARY, None).lines().next(), Some("Daily 2026-03-01"));
    }
}
