//! High scores: keeping them, and their lists as rows.

use super::context::Context;
use super::facts::Facts;
use super::lists::List;
use super::menu::Item;
use super::screen::Command;
use super::setup::Request;
use crate::document::{grouped, printable};
use crate::profile::{Entry, GameId, NO_INITIALS, Rank, Score};
use crate::view::Row;

/// A high score that waits for its player's initials.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Counts from 1, in a game of several players.
    pub player: Option<usize>,
    pub score: Score,
}

/// Saves each player's points, before any initials are asked for, so that nothing can lose them.
/// Gives those that made the list, unless they are a visitor's, which go under their name.
pub fn record(list: &List, game: GameId, points: &[u64], cx: &mut Context) -> Vec<Claim> {
    let mut claims = Vec::new();
    for (index, &each) in points.iter().enumerate().filter(|points| *points.1 > 0) {
        let player = (points.len() > 1).then_some(index + 1);
        let initials = cx.facts.records.initials.clone().filter(|_| player.is_none());
        let score = Score {
            // A game that is resumed comes back to the same entries.
            id: game.0.wrapping_add(index as i64),
            table: list.title.clone(),
            version: list.version,
            initials: initials.unwrap_or(NO_INITIALS.into()),
            points: each,
            played: String::new(),
            game: Some(game),
        };
        keep(score.clone(), cx);
        claims.push(Claim { player, score });
    }
    if !claims.is_empty() {
        cx.facts.rank = None;
        cx.facts.latest_scores = claims.iter().map(|claim| claim.score.id).collect();
    }
    claims.retain(|claim| cx.visit.is_none() && place_of(&claim.score, &cx.facts).is_some());
    claims
}

pub fn keep(score: Score, cx: &mut Context) {
    // A shared leaderboard comes back from the server, with one score for each player.
    if cx.visit.is_none() {
        cx.facts.records.put(score.clone());
    }
    cx.requests.push(Request::Keep(Entry::Score(score)));
}

/// Its place on its list, counting from 1.
pub fn place_of(score: &Score, facts: &Facts) -> Option<usize> {
    let index = facts.records.list(score.version).position(|listed| listed.id == score.id)?;
    Some(index + 1)
}

/// Where a visitor who has just scored these points stands among everyone, once the server has said.
pub fn rank(version: u64, points: u64, facts: &Facts) -> Option<String> {
    let Rank { place, players, best, .. } = facts.rank.filter(|rank| rank.version == version)?;
    let words = format!("{} of {}", grouped(place), grouped(players));
    Some(match place {
        _ if points < best => format!("Your best, {}, is number {words}", grouped(best)),
        1 => format!("★ Number {words} ★"),
        _ => format!("Number {words}"),
    })
}

/// For the first place on a result's menu, if a visitor has yet to choose a name.
pub fn name_item(facts: &Facts) -> Option<Item<Command>> {
    let is_nameless = facts.visitor.as_ref().is_some_and(|visitor| visitor.name.is_none());
    (is_nameless && !facts.latest_scores.is_empty())
        .then(|| Item::new("Put your name to it", Command::AskName))
}

/// The list for one version of a table, with the player's own scores marked.
pub fn rows(version: u64, facts: &Facts) -> impl Iterator<Item = Row> {
    let own_name = facts.visitor.as_ref().and_then(|visitor| visitor.shown_name.as_ref());
    facts.records.list(version).zip(1..).map(move |(score, place)| Row::Score {
        who: format!("{place:2}. {}", printable(&score.initials)),
        points: grouped(score.points),
        is_marked: facts.latest_scores.contains(&score.id) || Some(&score.initials) == own_name,
    })
}

/// The top of a list under its heading, to follow a result.
pub fn best_few(version: u64, facts: &Facts) -> Vec<Row> {
    const PLACES: usize = 5;
    let best: Vec<Row> = rows(version, facts).take(PLACES).collect();
    if best.is_empty() {
        best
    } else {
        [vec![Row::Gap, Row::Heading("High scores".into())], best].concat()
    }
}
