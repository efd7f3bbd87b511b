//! `carom scores`: the high-score lists, as text or JSON.

use std::io::{self, Write};

use serde_json::json;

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

pub(super) fn run(library: &Library, table: Option<&Table>, json: bool) -> Result<(), Failure> {
    let mut records = own_records()?;
    for table in library.tables().map(|table| &**table).chain(table) {
        records.refile(refiling(table));
    }
    if !json {
        return Ok(write!(io::stdout(), "{}", score_lists(&records, library, table))?);
    }
    let row = |Placing { score, place, name, is_current }| {
        let built_in = name.filter(|name| is_current && !library.is_own(name));
        let built_in = built_in.or_else(|| shipped_name(score.version).map(str::to_owned));
        json!({
            "table": built_in.as_ref().unwrap_or(&score.table),
            "built_in": built_in.is_some(),
            "version": format!("{:016x}", score.version),
            "rank": place,
            "initials": score.initials,
            "score": score.points,
            "played": score.played,
        })
    };
    let rows: Vec<_> = placings(&records, library, table).into_iter().map(row).collect();
    Ok(writeln!(io::stdout(), "{:#}", json!(rows))?)
}
