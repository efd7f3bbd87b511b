//! Finds what is wrong with a table by playing it.

mod balance;
mod fault;
mod findings;
mod games;
mod probes;
mod series;
mod shot_map;
mod shots;
mod skill_shot;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use balance::Balance;
pub use fault::Fault;
pub use games::{MIDDLING_ERROR, Record, TIMING_ERROR, median};
#[cfg(test)]
pub use series::InTurn;
pub use series::Runner;
pub use shot_map::{ShotMap, Window, shot_map};
pub use shots::{Shot, aimable};

use self::fault::rounded;
use self::findings::Findings;
use self::games::Style;
use self::series::play_seeds;
use crate::table::{Action, GoalId, Mode, Part, PartKind, Rulebook, Table, Trigger};

/// What `carom new` writes.
pub const STARTER: &str = include_str!("starter.toml");

/// The seeded games that a check plays, unless told.
pub const USUAL_GAMES: u32 = 40;

/// The effort at which one game, or one round of shots or of rules, is cut short. It is several times
/// what the longest game on a shipped table can take.
const MOST_EFFORT: u64 = 60_000_000;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub faults: Vec<Fault>,
    /// Set if games of pinball were played.
    pub records: Option<PlayFigures>,
    /// Parts that only a rule can bring into play, and that these games never hit.
    pub unreached: Vec<Fault>,
    /// Whether the table takes so much work that the play-tests were cut short.
    pub is_partial: bool,
}

/// How the same seeds went for each kind of player.
#[derive(Clone, Debug)]
pub struct PlayFigures {
    pub aimed: Record,
    pub mashed: Record,
    pub shots: Vec<Shot>,
    /// In seconds, if the table has a skill shot.
    pub skill_window: Option<f64>,
    /// Set if it was asked for.
    pub balance: Option<Balance>,
}

/// How much to play.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Seeded games for each figure.
    pub games: u32,
    /// Whether to add the games that a [`Balance`] takes.
    pub weighs_balance: bool,
}

/// Play-tests a table over seeded games.
pub fn check(table: &Arc<Table>, plan: Plan, runner: &impl Runner) -> Report {
    check_within(table, plan, MOST_EFFORT, runner)
}

fn check_within(table: &Arc<Table>, plan: Plan, most_effort: u64, runner: &impl Runner) -> Report {
    let is_pinball = table.mode == Mode::Pinball;
    let mut findings = Findings::new(table, most_effort);
    // With no ball in play, everything else would seem to be at fault too.
    if is_pinball && let Some(fault) = probes::try_plunger(table, &mut findings) {
        return Report { faults: vec![fault], ..Report::default() };
    }
    let (seeds, mut played) = (0..plan.games.into(), [Record::new(table), Record::new(table)]);
    let totals = (&mut played, &mut findings);
    play_seeds(table, seeds, runner, totals, |seed, [aimed, mashed], findings| {
        if is_pinball {
            games::play(table, seed, Style::Aimed(TIMING_ERROR), aimed, findings);
            games::play(table, seed, Style::Mashing, mashed, findings);
        }
        probes::shoot(table, seed, findings);
    });
    let records = is_pinball.then(|| {
        let ([aimed, mashed], shots) = (played, shots::aimable(table));
        let weigh = || balance::weigh(table, plan.games, &shots, &mut findings, runner);
        let balance = plan.weighs_balance.then(weigh);
        PlayFigures { aimed, mashed, shots, skill_window: skill_shot::skill_window(table), balance }
    });
    let (mut faults, mut unreached) = (findings.mishaps(table), Vec::new());
    // In games that were cut short, a part may simply not have had its turn.
    for part in findings.missed(table).filter(|_| !findings.is_partial) {
        let at = rounded(table, part.center);
        let fault = Fault::NeverHit { element: part.element, line: part.line, at };
        if !waits_for_a_rule(part) {
            faults.push(fault);
        } else if is_pinball {
            unreached.push(fault);
        }
    }
    if is_pinball {
        probes::provoke_rules(table, &mut findings);
        findings.runaways.sort_unstable();
        findings.runaways.dedup();
        faults.extend(findings.runaways.iter().map(|&line| Fault::Endless { line }));
    }
    faults.extend(idle_goals(&table.rulebook));
    Report { faults, records, unreached, is_partial: findings.is_partial }
}

fn waits_for_a_rule(part: &Part) -> bool {
    !part.on || matches!(part.kind, PartKind::Kickback { .. })
}

/// The goals that no game can reach. Goals that only start each other are among them.
fn idle_goals(book: &Rulebook) -> impl Iterator<Item = Fault> {
    let mut reached = vec![false; book.goals.len()];
    // `None` stands for the rules that wait for no goal.
    let mut unexplored: Vec<Option<GoalId>> = vec![None];
    while let Some(source) = unexplored.pop() {
        let rules = book.rules.iter().filter(|rule| match rule.when[..] {
            [Trigger::Goal(goal, _)] => source == Some(goal),
            _ => source.is_none(),
        });
        let during = source.iter().flat_map(|goal| &book.goals[goal.0].during);
        for action in rules.flat_map(|rule| &rule.actions).chain(during) {
            if let Action::Start(goal) = *action
                && !reached[goal.0]
            {
                reached[goal.0] = true;
                unexplored.push(Some(goal));
            }
        }
    }
    let idle = book.goals.iter().zip(reached).filter(|&(_, is_reached)| !is_reached);
    idle.map(|(goal, _)| Fault::NeverStarted { goal: goal.name.clone(), line: goal.line })
}
