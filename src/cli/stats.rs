//! `carom stats`: the player's statistics and medals, as text or JSON.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use super::failure::Failure;
use super::scores::own_records;
use crate::app::{Standing, clock, standings};
use crate::document::{grouped, printable};
use crate::host::epoch;
use crate::physics::TICK_RATE;
use crate::profile::{Day, Statistics};
use crate::table::Library;

/// The most games in a chart.
const CHART_WIDTH: usize = 60;

pub(super) fn run(library: &Library, json: bool) -> Result<(), Failure> {
    let records = own_records()?;
    let (tables, medals) = (Statistics::of(&records.games), standings(&records, library));
    let (streak, out) = (records.streak(Day::of(epoch(Duration::ZERO))), &mut io::stdout().lock());
    if json {
        let medal = |it: &Standing| json!({ "place": it.place, "title": it.title, "hint": it.hint, "won": it.is_won });
        let (tables, medals): (Vec<_>, Vec<_>) =
            (tables.iter().map(as_json).collect(), medals.iter().map(medal).collect());
        return Ok(writeln!(
            out,
            "{:#}",
            json!({ "tables": tables, "streak": streak, "medals": medals })
        )?);
    }
    if tables.is_empty() {
        writeln!(out, "No games yet.")?;
    }
    tables.iter().try_for_each(|sum| write_table(sum, out))?;
    let won: Vec<_> = medals.iter().filter(|medal| medal.is_won).collect();
    writeln!(out, "Daily streak: {streak}\nMedals: {} of {}", won.len(), medals.len())?;
    Ok(won.iter().try_for_each(|it| writeln!(out, "  {} ({}): {}", it.title, it.place, it.hint))?)
}

fn as_json(sum: &Statistics) -> serde_json::Value {
    let [left, middle, right] = sum.drains;
    json!({
        "table": sum.table,
        "games": sum.scores.len(),
        "seconds": sum.ticks / u64::from(TICK_RATE),
        "best": sum.best(),
        "median": sum.median(),
        "scores": sum.scores,
        "shots_made": sum.made,
        "shots_missed": sum.missed,
        "drains": { "left": left, "middle": middle, "right": right },
    })
}

fn write_table(sum: &Statistics, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{}\n  games   {}, in {}",
        printable(&sum.table),
        sum.scores.len(),
        clock(sum.ticks)
    )?;
    writeln!(out, "  scores  best {}, median {}", grouped(sum.best()), grouped(sum.median()))?;
    if sum.has_chart() {
        writeln!(out, "          {}", sum.chart(CHART_WIDTH, 1).concat())?;
    }
    if sum.made + sum.missed > 0 {
        writeln!(out, "  shots   {} made, {} missed", grouped(sum.made), grouped(sum.missed))?;
    }
    if sum.drains != [0; 3] {
        let [left, middle, right] = sum.drain_shares();
        writeln!(out, "  drains  {left}% left, {middle}% middle, {right}% right")?;
    }
    Ok(())
}
