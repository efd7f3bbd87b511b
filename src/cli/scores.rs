//! `carom scores`: the high-score lists, as text or JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::failure::Failure;
use crate::document::printable;
use crate::host::{Placing, placings, score_lists};
use crate::profile::Records;
use crate::store::{Home, read_records, refiling};
use crate::table::{Library, Table, shipped_name};

pub(super) fn own_records() -> Result<Records, Failure> {
    Ok(match Home::find() {
        Some(Home { database, .. }) => read_records(&database).map_err(|error| {
            Failure::Refused(printable(&format!(
                "cannot read the scores in {}: {error}",
                database.display()
            )))
        })?,
        None => Records::default(),
    })
}

/// With the first release's scores on these tables moved to their lists.
pub(super) fn refiled_records(
    library: &Library,
    table: Option<&Table>,
) -> Result<Records, Failure> {
    let mut records = own_records()?;
    for table in library.tables().map(|table| &**table).chain(table) {
        records.refile(refiling(table));
    }
    Ok(records)
}

pub(super) fn run(library: &Library, table: Option<&Table>, json: bool) -> Result<(), Failure> {
    let records = refiled_records(library, table)?;
    if !json {
        return Ok(write!(io::stdout(), "{}", score_lists(&records, library, table))?);
    }
    let rows = placings(&records, library, table).into_iter();
    let rows: Vec<_> = rows.map(|placing| json_row(placing, library, "initials")).collect();
    Ok(writeln!(io::stdout(), "{:#}", json!(rows))?)
}

/// `who` is what the field for its player is called.
pub(super) fn json_row(placing: Placing<'_>, library: &Library, who: &str) -> Value {
    let Placing { score, place, name, is_current } = placing;
    let built_in = name.filter(|name| is_current && !library.is_own(name));
    let built_in = built_in.or_else(|| shipped_name(score.version).map(str::to_owned));
    json!({
        "table": built_in.as_ref().unwrap_or(&score.table),
        "built_in": built_in.is_some(),
        "version": format!("{:016x}", score.version),
        "rank": place,
        who: score.initials,
        "score": score.points,
        "played": score.played,
    })
}
