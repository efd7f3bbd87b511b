//! `carom check`: validates tables, play-tests them, and says what it found.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::Check;
use super::complain;
use crate::scene::grouped;
use crate::store::find_table;
use crate::table::{Library, Table, printable};
use crate::workshop::{self, Record, Report, median};

pub(super) fn run(library: &Library, args: &Check) -> io::Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    for wanted in &args.tables {
        let name = printable(&wanted.to_string_lossy());
        let is_sound = match find_table(library, wanted) {
            Ok(table) => check(&name, &table, args.games)?,
            Err(error) => {
                complain(error.report());
                false
            }
        };
        if !is_sound {
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}

fn check(name: &str, table: &Arc<Table>, games: u32) -> io::Result<bool> {
    // The bar hides itself when standard error is not a terminal.
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(games.into())
        .with_style(style.progress_chars("=> "))
        .with_message(name.to_owned());
    let report = workshop::check(table, games, || bar.inc(1));
    bar.finish_and_clear();
    for fault in &report.faults {
        complain(format_args!("{name}: {fault}"));
    }
    let out = &mut io::stdout().lock();
    match report.faults.len() {
        0 => writeln!(out, "{name}: ok")?,
        1 => writeln!(out, "{name}: 1 fault")?,
        count => writeln!(out, "{name}: {count} faults")?,
    }
    describe(out, table, &report)?;
    Ok(report.faults.is_empty())
}

fn describe(out: &mut impl Write, table: &Table, report: &Report) -> io::Result<()> {
    let Some([aimed, mashed]) = &report.play else { return Ok(()) };
    let Record { scores, ball_times, untouched, searches, drains, goals } = aimed;
    let percent = |count: u32, total: usize| 100.0 * f64::from(count) / total.max(1) as f64;
    let [left, middle, right] =
        drains.map(|count| percent(count, drains.iter().sum::<u32>() as usize));
    let (score, mashed_score, balls) = (median(scores), median(&mashed.scores), ball_times.len());
    writeln!(
        out,
        "  games        {}, by the autopilot with a timing error of 30 ms",
        scores.len()
    )?;
    writeln!(
        out,
        "  ball time    median {:.1} s; mashing both flippers, {:.1} s",
        median(ball_times),
        median(&mashed.ball_times)
    )?;
    writeln!(
        out,
        "  drains       left {left:.0}%, middle {middle:.0}%, right {right:.0}%; untouched {:.1}%",
        percent(*untouched, balls)
    )?;
    writeln!(out, "  ball search  {:.1}% of balls", percent(*searches, balls))?;
    let ratio = score / mashed_score.max(1.0);
    writeln!(
        out,
        "  score        median {}; {ratio:.1} times the {} of mashing",
        grouped(score as u64),
        grouped(mashed_score as u64)
    )?;
    for (goal, counts) in table.rulebook.goals.iter().zip(goals) {
        let [began, won] = counts.map(|count| percent(count, scores.len()));
        let kind = if goal.is_finale { "finale" } else { "goal" };
        writeln!(
            out,
            "  {kind:12} {}: reached in {began:.0}% of games, won in {won:.0}%",
            goal.name
        )?;
    }
    report
        .unreached
        .iter()
        .try_for_each(|part| writeln!(out, "  note         {part}; no rule brought it into play"))
}
