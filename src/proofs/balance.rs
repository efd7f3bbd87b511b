//! Each designed table is fair, deep and worth aiming on, for a good player and a middling one.

use std::sync::Arc;

use crate::table::{Mode, Table};
use crate::testing::LIBRARY;
use crate::workshop::{Balance, InTurn, Plan, PlayFigures, Report, check, median};

const GAMES: u32 = 200;

/// The goal that begins each table's wizard mode has this name.
const WIZARD: &str = "wizard";

/// Prints the table's row of figures, and gives those that miss their targets.
fn misses(name: &str, table: &Arc<Table>) -> Vec<String> {
    let plan = Plan { games: GAMES, weighs_balance: true };
    let Report { faults, records, unreached, is_partial } = check(table, plan, &InTurn);
    let PlayFigures { aimed, mashed, shots, skill_window, balance } = records.unwrap();
    let Balance { middling, repeated } = balance.unwrap();
    let percent = |count: u32| 100.0 * f64::from(count) / f64::from(GAMES);
    let wizard = table.rulebook.goals.iter().position(|goal| goal.name == WIZARD);
    let (score, [left, _, right]) = (median(&aimed.scores), aimed.drains.map(f64::from));
    let figures = [
        ("faults", (faults.len() + unreached.len() + usize::from(is_partial)) as f64, 0.0..=0.0),
        ("median ball, s", median(&aimed.ball_times), 30.0..=90.0),
        ("left / right outlane", left / right, 0.5..=2.0),
        ("one shot, %", 100.0 * repeated.unwrap().1 / score, 0.0..=60.0),
        ("aimed / mashing", score / median(&mashed.scores), 8.0..=f64::INFINITY),
        ("middling multiball, %", percent(middling.multiballs), 40.0..=70.0),
        ("wizard, %", wizard.map_or(0.0, |goal| percent(aimed.goals[goal].began)), 10.0..=30.0),
        ("shots", shots.len() as f64, 5.0..=f64::INFINITY),
        ("skill shot, ms", skill_window.map_or(0.0, |it| (1000.0 * it).round()), 200.0..=1000.0),
    ];
    let row = figures.each_ref().map(|(what, figure, _)| format!("{what} {figure:.1}"));
    println!("{name}: {}", row.join("; "));
    let missed = figures.into_iter().filter(|(_, figure, target)| !target.contains(figure));
    missed.map(|(what, figure, _)| format!("{name}: {what} {figure:.1}")).collect()
}

#[test]
#[ignore = "the full-size proof; see docs/performance.md"]
fn proof_the_designed_tables_play_well() {
    let designed = LIBRARY.entries().filter(|it| it.1.mode == Mode::Pinball && it.0 != "classic");
    let misses: Vec<String> = designed.flat_map(|(name, table)| misses(name, table)).collect();
    assert_eq!(misses, [""; 0]);
}
