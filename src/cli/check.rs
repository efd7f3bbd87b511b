//! `carom check`: validates tables, play-tests them, and says what it found.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::Check;
use super::failure::complain;
use crate::document::grouped;
use crate::document::printable;
use crate::host::Threads;
use crate::store::find_table;
use crate::table::{Library, Table};
use crate::workshop::{
    self, MIDDLING_ERROR, Plan, PlayFigures, Record, Shot, TIMING_ERROR, median,
};

pub(super) fn run(library: &Library, args: &Check) -> io::Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    let plan = Plan { games: args.games, weighs_balance: args.balance };
    for wanted in &args.tables {
        let name = printable(&wanted.to_string_lossy());
        let is_sound = match find_table(library, wanted) {
            Ok(table) => check(&name, &table, plan)?,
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

fn check(name: &str, table: &Arc<Table>, plan: Plan) -> io::Result<bool> {
    // The bar hides itself when standard error is not a terminal.
    // How many games a test of balance takes depends on the shots that are found.
    let template =
        if plan.weighs_balance { "{msg}: {pos} games" } else { "{msg} [{bar:30}] {pos}/{len}" };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(plan.games.into())
        .with_style(style.progress_chars("=> "))
        .with_message(name.to_owned());
    let progress = || {
        bar.inc(1);
        ControlFlow::Continue(())
    };
    let report = workshop::check(table, plan, &Threads { spare: 0, progress: &progress });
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
    if let Some(records) = &report.records {
        describe(out, table, records)?;
    }
    for part in &report.unreached {
        row(out, "note", format!("{part}; no rule brought it into play"))?;
    }
    if report.is_partial {
        let text =
            "the table takes so much work that play-tests were cut short, and may miss faults";
        row(out, "note", text.to_owned())?;
    }
    Ok(report.faults.is_empty())
}

fn row(out: &mut impl Write, label: &str, text: String) -> io::Result<()> {
    writeln!(out, "  {label:12} {text}")
}

fn describe(out: &mut impl Write, table: &Table, records: &PlayFigures) -> io::Result<()> {
    let PlayFigures { aimed, mashed, shots, skill_window, balance } = records;
    let Record { scores, ball_times, untouched, searches, drains, .. } = aimed;
    let (games, balls) = (scores.len(), ball_times.len());

    let error = TIMING_ERROR * 1000.0;
    row(out, "games", format!("{games}, by the autopilot with a timing error of {error} ms"))?;

    let (time, mashing) = (median(ball_times), median(&mashed.ball_times));
    row(out, "ball time", format!("median {time:.1} s; mashing both flippers, {mashing:.1} s"))?;

    let lost = drains.iter().sum::<u32>() as usize;
    let [left, middle, right] = drains.map(|count| percent(count, lost));
    let shares = format!("left {left:.0}%, middle {middle:.0}%, right {right:.0}%");
    row(out, "drains", format!("{shares}; untouched {:.1}%", percent(*untouched, balls)))?;
    row(out, "ball search", format!("{searches} in {balls} balls"))?;

    let [score, mashing] = [scores, &mashed.scores].map(|scores| median(scores));
    let comparison = if mashing > 0.0 {
        format!("{:.1} times the {} of mashing", score / mashing, grouped(mashing as u64))
    } else {
        "mashing scores nothing".to_owned()
    };
    row(out, "score", format!("median {}; {comparison}", grouped(score as u64)))?;

    row(out, "shots", list_shots(shots))?;
    if let Some(window) = skill_window {
        row(out, "skill shot", format!("{:.0} ms of the plunger's pull", window * 1000.0))?;
    }
    describe_progress(out, table, aimed)?;

    let Some(balance) = balance else { return Ok(()) };
    if let Some((name, repeated)) = &balance.repeated {
        let (share, repeated) = (100.0 * repeated / score.max(1.0), grouped(*repeated as u64));
        let text = format!("repeating {name} scores most: {repeated}, {share:.0}% of varied play");
        row(out, "one shot", text)?;
    }
    let (error, time) = (MIDDLING_ERROR * 1000.0, median(&balance.middling.ball_times));
    let score = grouped(median(&balance.middling.scores) as u64);
    row(out, "middling", format!("with {error} ms: median ball {time:.1} s, score {score}"))?;
    describe_progress(out, table, &balance.middling)
}

fn percent(count: u32, total: usize) -> f64 {
    100.0 * f64::from(count) / total.max(1) as f64
}

fn list_shots(shots: &[Shot]) -> String {
    let each = shots.iter().map(|Shot { name, side, window, .. }| {
        let side = side.letter();
        format!("{name} ({side} {:.0} ms)", window * 1000.0)
    });
    let list = each.collect::<Vec<_>>().join(", ");
    if list.is_empty() {
        "none can be aimed".to_owned()
    } else {
        format!("{}: {list}", shots.len())
    }
}

/// How often a player saw a multiball, and each goal.
fn describe_progress(out: &mut impl Write, table: &Table, record: &Record) -> io::Result<()> {
    let (games, goals) = (record.scores.len(), &record.goals);
    row(out, "multiball", format!("in {:.0}% of games", percent(record.multiballs, games)))?;
    for (goal, record) in table.rulebook.goals.iter().zip(goals) {
        let (began, won) = (percent(record.began, games), percent(record.won, games));
        let text = format!("{}: reached in {began:.0}% of games, won in {won:.0}%", goal.name);
        row(out, if goal.is_finale { "finale" } else { "goal" }, text)?;
    }
    Ok(())
}
