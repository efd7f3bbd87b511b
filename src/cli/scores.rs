//! `carom scores`: the high-score lists, as text or JSON.

use std::io::{self, Write};

use serde_json::json;

use super::Failure;
use super::args::Scores;
use crate::profile::{Records, Score};
use crate::scene::grouped;
use crate::store::{Home, find_table, read_records};
use crate::table::{Library, printable};

pub(super) fn run(library: &Library, args: &Scores) -> Result<(), Failure> {
    let table = args.table.as_deref().map(|wanted| find_table(library, wanted)).transpose()?;
    let records = match Home::find() {
        Some(Home { database, .. }) => read_records(&database).map_err(|error| {
            Failure::Refused(printable(&format!(
                "cannot read the scores in {}: {error}",
                database.display()
            )))
        })?,
        None => Records::default(),
    };
    // The built-in tables come first, in their order; then the rest, best score first.
    let all = library
        .tables()
        .map(|table| table.digest)
        .chain(records.scores.iter().map(|score| score.digest));
    let mut digests = Vec::new();
    for digest in all.filter(|&digest| table.as_ref().is_none_or(|table| table.digest == digest)) {
        if !digests.contains(&digest) && records.list(digest).next().is_some() {
            digests.push(digest);
        }
    }
    let built_in =
        |digest: u64| library.entries().find(|entry| entry.1.digest == digest).map(|entry| entry.0);
    let out = &mut io::stdout().lock();
    if args.json {
        let row = |(score, rank): (&Score, usize)| {
            json!({
                "table": built_in(score.digest).unwrap_or(&score.table),
                "built_in": built_in(score.digest).is_some(),
                "version": format!("{:016x}", score.digest),
                "rank": rank,
                "initials": score.initials,
                "score": score.points,
                "played": score.played,
            })
        };
        let rows: Vec<_> =
            digests.iter().flat_map(|&digest| records.list(digest).zip(1..)).map(row).collect();
        return Ok(writeln!(out, "{:#}", json!(rows))?);
    }
    if digests.is_empty() {
        writeln!(out, "No scores yet.")?;
    }
    for (score, rank) in digests.iter().flat_map(|&digest| records.list(digest).zip(1..)) {
        match built_in(score.digest) {
            _ if rank > 1 => {}
            Some(name) => writeln!(out, "{name}")?,
            None => writeln!(
                out,
                "{} (version {:08x}, not built in)",
                printable(&score.table),
                score.digest >> 32
            )?,
        }
        let day = printable(score.played.split('T').next().unwrap_or_default());
        writeln!(
            out,
            "{rank:4}. {:3} {:>13}  {day}",
            printable(&score.initials),
            grouped(score.points)
        )?;
    }
    Ok(())
}
