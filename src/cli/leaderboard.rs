//! `carom arcade scores` and `remove-score`.

use serde_json::json;

use super::failure::Failure;
use super::scores::json_row;
use crate::document::{grouped, printable};
use crate::host::{Placing, placings, score_lists};
use crate::profile::{Records, Score};
use crate::store::ArcadeDatabase;
use crate::table::Library;

fn records(database: &ArcadeDatabase) -> Result<Records, Failure> {
    Ok(Records { scores: database.leaderboard()?, ..Records::default() })
}

pub(super) fn list(
    database: &ArcadeDatabase,
    library: &Library,
    json: bool,
) -> Result<String, Failure> {
    let records = records(database)?;
    if !json {
        return Ok(score_lists(&records, library, None));
    }
    let row = |placing: Placing<'_>| {
        let replay = placing.score.game.map(|id| id.to_string());
        let mut row = json_row(placing, library, "name");
        row["replay"] = json!(replay);
        row
    };
    let rows: Vec<_> = placings(&records, library, None).into_iter().map(row).collect();
    Ok(format!("{:#}\n", json!(rows)))
}

pub(super) fn remove(
    database: &ArcadeDatabase,
    library: &Library,
    table: &str,
    place: usize,
    version: Option<&str>,
) -> Result<String, Failure> {
    let records = records(database)?;
    let (score, has_namesakes) =
        find_score(&records, library, table, place, version).map_err(Failure::Refused)?;
    database.remove_score(score)?;
    let list = format!(" from version {:08x}", score.version >> 32);
    Ok(format!("Removed {}{}.\n", describe(score), if has_namesakes { &list } else { "" }))
}

fn describe(score: &Score) -> String {
    format!("{} by {}", grouped(score.points), printable(&score.initials))
}

/// The one score that the operator can mean, and whether other lists go by the same name.
fn find_score<'r>(
    records: &'r Records,
    library: &Library,
    table: &str,
    place: usize,
    version: Option<&str>,
) -> Result<(&'r Score, bool), String> {
    let is_wanted = |name: &str| printable(name).to_lowercase() == table.to_lowercase();
    let mut rows = placings(records, library, None);
    rows.retain(|row| row.name.as_deref().is_some_and(is_wanted) || is_wanted(&row.score.table));
    if rows.is_empty() {
        return Err("no list has that name; `carom arcade scores` shows them".into());
    }
    let has_namesakes = rows.iter().any(|row| row.score.version != rows[0].score.version);
    let digits = |score: &Score| format!("{:016x}", score.version);
    if let Some(version) = version {
        rows.retain(|row| digits(row.score).starts_with(&version.to_lowercase()));
        if rows.is_empty() {
            return Err(
                "no list of that name has that version; `carom arcade scores` shows them".into()
            );
        }
    }
    rows.retain(|row| row.place == place);
    match rows[..] {
        [] => Err("no score has that place; `carom arcade scores` lists them".into()),
        [Placing { score, .. }] => Ok((score, has_namesakes)),
        _ => Err(rows.iter().fold(
            "that could mean several scores, so none is removed; add one of these:".to_owned(),
            |text, &Placing { score, is_current, .. }| {
                let mark = if is_current { ", on the built-in table" } else { "" };
                format!("{text}\n  --version {}  for {}{mark}", digits(score), describe(score))
            },
        )),
    }
}
