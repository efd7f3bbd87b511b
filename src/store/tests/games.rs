//! Replays are kept within their bounds, and games that finish together lose nothing.

use std::sync::Arc;

use rusqlite::Connection;
use tempfile::tempdir;

use crate::game::{Header, Options, Timeline};
use crate::profile::{Entry, GameEntry, GameId, GameState, Score};
use crate::replay::{Replay, SavedGame, Story};
use crate::store::database::{User, write_entries, write_game};
use crate::store::games::{Bounds, prune};
use crate::store::{Home, Job, PATIENCE, ReplayFolder, Store, read_records};
use crate::testing::built_in;

/// A game that was played as many seconds into 1970 as its id, and its score.
pub fn finished(id: i64, points: u64) -> (Score, SavedGame) {
    let timeline =
        Timeline::new(Header { table: built_in("classic"), options: Options::default(), seed: 0 });
    let (table, initials, played) = Default::default();
    let score = Score { id, table, version: 1, initials, points, played, game: Some(GameId(id)) };
    let entry = GameEntry {
        id: GameId(id),
        list: Some(1),
        points,
        played: id as u64,
        has_replay: true,
        ..GameEntry::default()
    };
    (score, SavedGame { entry, replay: Replay::of(&timeline, Story::default()).map(Arc::new) })
}

fn save(home: &Home, (score, mut game): (Score, SavedGame), state: GameState) {
    game.entry.state = state;
    write_entries(&home.database, &[Entry::Score(score)], PATIENCE).unwrap();
    write_game(&home.database, &game, User::Owner, PATIENCE).unwrap();
}

/// The games that have a replay, which are just those that have a file.
fn kept(home: &Home) -> Vec<i64> {
    let (games, folder) =
        (read_records(&home.database).unwrap().games, ReplayFolder::own(&home.database));
    assert!(games.iter().all(|game| game.has_replay == folder.path(game.id).exists()));
    games.iter().rev().filter(|game| game.has_replay).map(|game| game.id.0).collect()
}

#[test]
fn the_latest_fifty_are_kept_with_all_that_are_listed_or_waiting() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path().into());
    save(&home, finished(0, 1), GameState::Kept);
    (1..=65).for_each(|id| save(&home, finished(id, 1_000 - id as u64), GameState::Finished));
    assert_eq!(kept(&home), (0..=10).chain(16..=65).collect::<Vec<_>>());
    assert_eq!(read_records(&home.database).unwrap().games.len(), 66);
}

#[test]
fn past_the_bound_on_disk_the_oldest_go_and_listed_ones_last() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path().into());
    (1..=6).for_each(|id| save(&home, finished(id, 100 - id as u64), GameState::Finished));
    let size = ReplayFolder::own(&home.database).path(GameId(1)).metadata().unwrap().len() as i64;
    let bounds = Bounds { replays: 50, games: 50, places: 2, bytes: 9 * size / 2 };
    let mut dropped = prune(&Connection::open(&home.database).unwrap(), "", bounds).unwrap();
    dropped.sort_by_key(|id| id.0);
    assert_eq!(dropped, [GameId(3), GameId(4)]);
    assert_eq!(read_records(&home.database).unwrap().scores[2].game, None);
}

#[test]
fn a_game_that_is_finished_later_replaces_its_score_and_waits_no_more() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path().into());
    let waiting = || {
        read_records(&home.database).unwrap().waiting().map(|game| game.id.0).collect::<Vec<_>>()
    };
    save(&home, finished(1, 10), GameState::Kept);
    save(&home, finished(2, 20), GameState::Kept);
    assert_eq!(waiting(), [2]);
    save(&home, finished(2, 90), GameState::Finished);
    let points: Vec<u64> =
        read_records(&home.database).unwrap().scores.iter().map(|it| it.points).collect();
    assert_eq!((points, waiting()), (vec![90, 10], vec![]));
}

#[test]
fn twenty_games_that_finish_at_once_lose_nothing() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path().join("new"));
    let stores = (1..=20).map(|id| {
        let (store, (score, game)) =
            (Store::open(Some(home.clone()), Vec::new(), |_| {}), finished(id, id as u64));
        store.send(Job::Keep(Entry::Score(score)));
        store.send(Job::KeepGame(game.into(), User::Owner));
        store
    });
    assert!(stores.collect::<Vec<_>>().into_iter().all(|store| store.close().is_none()));
    assert_eq!(kept(&home), (1..=20).collect::<Vec<_>>());
}
