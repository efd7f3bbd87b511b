//! The rules of a squash match between two visitors. There is one game, which waits for both.

use std::time::Duration;

use super::contest::{COUNTDOWN, Contest, Contestant, GRACE, Standing};
use super::ratings::Ratings;
use crate::game::squash::{Format, Opponent};
use crate::game::{LiveGame, Options, Pace, SharedGame};

pub const SEATS: usize = 2;

pub fn options() -> Options {
    Options {
        squash: Format { opponent: Opponent::Person, ..Format::default() },
        ..Options::default()
    }
}

pub fn games(contest: &Contest) -> Vec<SharedGame> {
    let mut game = LiveGame::new(contest.header.clone(), Pace::Full);
    game.names = [0, 1].map(|seat| Some(contest.contestants[seat].name.clone()));
    vec![SharedGame::new(game); SEATS]
}

/// Has play go on after a countdown, once both players are there.
pub fn welcome(contest: &mut Contest, seat: usize, now: Duration) {
    let contestant = &mut contest.contestants[seat];
    (contestant.absent_since, contestant.grace) = (None, GRACE);
    if contest.contestants.iter().all(Contestant::is_here) {
        contest.games[seat].lock().start(now + COUNTDOWN);
    }
}

pub fn advance(contest: &Contest, seat: usize, now: Duration) {
    contest.run(seat, contest.contestants.iter().map(|it| it.lag).max().unwrap_or_default(), now);
}

pub fn standing(contest: &mut Contest, now: Duration) -> Standing {
    let game = contest.games[0].lock();
    if let Some(leaver) = contest.contestants.iter().find(|it| it.has_forfeited) {
        return Standing::Forfeited(leaver.name.clone());
    }
    let absences = contest.contestants.iter_mut().filter_map(|it| Some((it.time_left(now)?, it)));
    match absences.min_by_key(|absence| absence.0) {
        _ if game.is_over() => Standing::Over,
        Some((Duration::ZERO, absentee)) => {
            absentee.has_forfeited = true;
            Standing::Forfeited(absentee.name.clone())
        }
        Some((left, absentee)) => Standing::Missing(absentee.name.clone(), left),
        None => game.countdown(now).map_or(Standing::Playing, Standing::Starting),
    }
}

/// Rates a match that has been decided, once. A forfeit counts as a loss if play had begun and the
/// other player was still there.
pub fn rate(contest: &mut Contest, ratings: &Ratings) {
    let ([first, second], game) = (&mut contest.contestants[..], contest.games[0].lock()) else {
        return;
    };
    let winner = game.game().squash().and_then(|squash| squash.score().winner());
    let [winner, loser] = match winner.filter(|_| game.is_over()).map(|seat| seat as usize) {
        _ if first.progress.rating.is_some() => return,
        Some(0) => [first, second],
        Some(_) => [second, first],
        None if !game.game().is_under_way() => return,
        None if second.has_forfeited && first.is_here() => [first, second],
        None if first.has_forfeited && second.is_here() => [second, first],
        None => return,
    };
    if let Some(changes) = ratings.record(&winner.identity, &loser.identity) {
        [winner.progress.rating, loser.progress.rating] = changes.map(Some);
    }
}
