//! The rules of a pinball match. Everyone plays the same table and seed against a clock, each in a
//! game of their own, and a goal that one wins sends a hazard to the others.

use std::time::Duration;

use super::contest::{COUNTDOWN, Contest, Contestant, GRACE, Standing};
use crate::game::pinball::{self, Format, Hazard, Supply, Twist};
use crate::game::{Control, EventKind, LiveGame, Options, Pace, SharedGame};
use crate::physics::TICK_RATE;
use crate::replay::Replay;
use crate::table::GoalEvent;

pub const SEATS: usize = 4;

const TICKS: u32 = 120 * TICK_RATE;

/// A recording starts this long before its first ball is in play, as a prompt launch would.
const RUN_IN: u64 = 2 * TICK_RATE as u64;

pub fn options() -> Options {
    let (pinball, twist) = (Format::solo(Supply::Unlimited), Some(Twist::Clock(TICKS)));
    Options { pinball, twist, ..Options::default() }
}

pub fn games(contest: &Contest) -> Vec<SharedGame> {
    let game = |contestant: &Contestant| match &contestant.recording {
        Some(replay) => opening_of(replay),
        None => LiveGame::new(contest.header.clone(), Pace::Full),
    };
    contest.contestants.iter().map(game).map(SharedGame::new).collect()
}

fn opening_of(replay: &Replay) -> LiveGame {
    let start = replay.first_launch().unwrap_or(0).saturating_sub(RUN_IN);
    let mut timeline = replay.timeline().forwards_only();
    timeline.jump(start);
    LiveGame::on(timeline, Pace::Full).ending_at(replay.ticks.min(start + u64::from(TICKS)))
}

/// Absences add up, so that nobody can keep the others waiting for the result.
pub fn welcome(contest: &mut Contest, seat: usize, now: Duration) {
    let contestant = &mut contest.contestants[seat];
    if let Some(left) = contestant.time_left(now) {
        contestant.grace = left.saturating_sub(COUNTDOWN).min(GRACE);
    }
    contestant.absent_since = None;
    if !contestant.has_forfeited {
        contest.games[seat].lock().start(now + COUNTDOWN);
    }
}

/// Runs a player's game, and any recording that they race.
pub fn advance(contest: &mut Contest, seat: usize, now: Duration) {
    contest.run(seat, contest.contestants[seat].lag, now);
    if let Some(other) = contest.contestants.iter().position(|it| it.recording.is_some()) {
        // A recording cannot be harmed, so it does no harm either.
        return contest.run(other, Duration::ZERO, now);
    }
    let (game, progress) = (contest.games[seat].lock(), &mut contest.contestants[seat].progress);
    let is_win = |kind: &EventKind| matches!(kind, EventKind::GoalEnded(_, Some(GoalEvent::Won)));
    let wins = game.timeline().events(&mut progress.bookmark).filter(|it| is_win(&it.kind)).count();
    drop(game);
    if wins > 0 {
        attack(contest, seat, now);
    }
}

/// Each player sends the hazards in turn.
fn attack(contest: &mut Contest, seat: usize, now: Duration) {
    let attacker = &mut contest.contestants[seat];
    let hazard = Hazard::ALL[attacker.progress.hazards_sent % Hazard::ALL.len()];
    attacker.progress.hazards_sent += 1;
    let name = attacker.name.clone();
    for (other, contestant) in contest.contestants.iter_mut().enumerate() {
        contestant.progress.attack = Some((hazard, name.clone()));
        if other != seat {
            let control = Control::Pinball(pinball::Control::Suffer(hazard));
            contest.games[other].lock().submit(control, now);
        }
    }
}

pub fn standing(contest: &mut Contest, seat: usize, now: Duration) -> Standing {
    let (mut is_played, mut missing) = (false, None);
    for (contestant, game) in contest.contestants.iter_mut().zip(&contest.games) {
        let game = game.lock();
        if game.is_over() || game.has_reached_end() || contestant.has_forfeited {
            continue;
        }
        match contestant.time_left(now) {
            Some(Duration::ZERO) => contestant.has_forfeited = true,
            Some(left) => missing = Some(Standing::Missing(contestant.name.clone(), left)),
            None => is_played = true,
        }
    }
    if !is_played {
        return missing.unwrap_or(Standing::Over);
    }
    let game = contest.games[seat].lock();
    game.countdown(now).filter(|_| !game.is_over()).map_or(Standing::Playing, Standing::Starting)
}
