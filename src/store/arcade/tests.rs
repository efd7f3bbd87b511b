//! The leaderboard's rules, and what a player finds on returning.

use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;

use super::board::Period;
use super::players::name_and_settings;
use super::schema::SCHEMA;
use super::*;
use crate::arcade::{Identity, Rating};
use crate::profile::{Day, Entry, GameId, Refiling, Score, Settings};
use crate::store::SettingsEdit;
use crate::store::sqlite::Schema;

fn record(database: &ArcadeDatabase, identity: &Identity, name: &str, version: u64, points: u64) {
    let (table, initials, played) = Default::default();
    let score = Score { id: 0, table, version, initials, points, played, game: None };
    let changes = [Change::Keep(Entry::Score(score)), Change::Name(name.into())];
    database.change(changes.iter().map(|change| (identity, change))).unwrap();
}

fn listed(database: &ArcadeDatabase) -> Vec<String> {
    let line = |score: Score| format!("{} {}", score.initials, score.points);
    database.leaderboard().unwrap().into_iter().map(line).collect()
}

#[test]
fn guests_who_share_a_name_share_one_place_and_a_key_keeps_its_own() {
    let home = tempfile::tempdir().unwrap();
    let database = ArcadeDatabase::open(&home.path().join("arcade.db")).unwrap();
    record(&database, &Identity::Guest(1), "cy", 1, 10);
    record(&database, &Identity::Guest(2), "Cy", 1, 30);
    record(&database, &Identity::Guest(3), "Di", 1, 5);
    record(&database, &Identity::Key("SHA256:a".into()), "Cy", 1, 20);
    assert_eq!(listed(&database), ["Cy (guest) 30", "Cy 20", "Di (guest) 5"]);
    database.remove_score(&database.leaderboard().unwrap()[0]).unwrap();
    assert_eq!(listed(&database), ["Cy 20", "Di (guest) 5"]);
}

#[test]
fn each_table_lists_its_own_best_and_finds_them_without_sorting_the_rest() {
    let database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
    for n in 1..=15 {
        record(&database, &Identity::Guest(n), &format!("G{n}"), 1, 100 + n);
    }
    record(&database, &Identity::Guest(1), "G1", 2, 7);
    let points: Vec<_> = database.leaderboard().unwrap().iter().map(|s| s.points).collect();
    assert_eq!(points, [115, 114, 113, 112, 111, 110, 109, 108, 107, 106, 7]);

    let mut ranking = database.connection.prepare(&Period::Ever.best_first()).unwrap();
    assert!(ranking.exists([1]).unwrap());
    assert_eq!(ranking.get_status(rusqlite::StatementStatus::Sort), 0);
}

#[test]
fn refiling_keeps_each_players_better_score() {
    let database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
    for (name, version, points) in [("Cy", 1, 30), ("Cy", 2, 20), ("Di", 1, 5), ("Di", 2, 9)] {
        record(&database, &Identity::Key(name.into()), name, version, points);
    }
    database.refile(Refiling { from: 1, to: 2 }).unwrap();
    database.refile(Refiling { from: 2, to: 2 }).unwrap();
    assert_eq!(listed(&database), ["Cy 30", "Di 9"]);
    assert!(database.leaderboard().unwrap().iter().all(|score| score.version == 2));
}

#[test]
fn a_file_of_the_first_schema_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let (path, key) = (home.path().join("arcade.db"), Identity::Key("SHA256:a".into()));
    let mut old = Connection::open(&path).unwrap();
    let first = Schema { migrations: &SCHEMA.migrations[..1], ..SCHEMA };
    first.begin_change(&mut old).unwrap().commit().unwrap();
    old.execute_batch(
        "INSERT INTO players VALUES ('SHA256:a', 0, 'Cy', '');
         INSERT INTO scores (player, table_name, table_digest, points) VALUES ('SHA256:a', '', 1, 20);
         INSERT INTO levels_won VALUES ('SHA256:a', 'one');
         INSERT INTO bans VALUES ('SHA256:b');",
    ).unwrap();
    drop(old);

    let database = ArcadeDatabase::open(&path).unwrap();
    assert_eq!(listed(&database), ["Cy 20"]);
    assert_eq!(database.stored_player(&key, &[]).unwrap().records.achievements, ["one"]);
    assert_eq!(
        database.bans().unwrap(),
        [Ban { target: Target::Key("SHA256:b".into()), until: None }]
    );
}

#[test]
fn settings_from_a_newer_carom_are_reported_and_outlast_an_edit() {
    let database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
    let key = Identity::Key("SHA256:a".into());
    record(&database, &key, "Cy", 1, 20);
    database.connection.execute("UPDATE players SET settings = 'haptics = true'", []).unwrap();
    assert!(database.stored_player(&key, &[]).unwrap().trouble.unwrap().contains("haptics"));
    let calm = Settings { reduced_motion: true, ..Settings::default() };
    let edit = Change::Settings(SettingsEdit::between(&Settings::default(), &calm));
    database.change([(&key, &edit)]).unwrap();
    let text = name_and_settings(&database.connection, &key).unwrap().1;
    assert_eq!(text, "haptics = true\nreduced_motion = true\n");
}

#[test]
fn a_players_unsaved_changes_merge_into_a_short_list() {
    let mut changes = Vec::new();
    for points in [5, 9, 7] {
        let (table, initials, played) = Default::default();
        let score = Score { id: 0, table, version: 1, initials, points, played, game: None };
        Change::Keep(Entry::Score(score)).join(&mut changes);
        Change::Name(format!("N{points}")).join(&mut changes);
        Change::Keep(Entry::Achievement("one".into())).join(&mut changes);
        Change::Settings(SettingsEdit::default()).join(&mut changes);
    }
    assert!(
        matches!(
            &changes[..],
            [Change::Keep(Entry::Score(Score { points: 9, .. })), Change::Name(name), _, _]
                if name == "N7"
        ),
        "{changes:?}"
    );
}

#[test]
fn a_guests_replay_is_kept_only_for_a_place_on_a_list() {
    let home = tempfile::tempdir().unwrap();
    let database = ArcadeDatabase::open(&home.path().join("arcade.db")).unwrap();
    let guest = Identity::Guest(1);
    for (id, points) in [(1, 50), (2, 70), (3, 60)] {
        let (score, game) = crate::store::tests::games::finished(id, points);
        let changes = [Change::Keep(Entry::Score(score)), Change::Game(game.into())];
        database.change(changes.iter().map(|change| (&guest, change))).unwrap();
    }
    assert_eq!(database.leaderboard().unwrap()[0].game, Some(GameId(2)));
    assert_eq!([1, 2, 3].map(|id| database.replay(GameId(id)).is_ok()), [false, true, false]);
}

#[test]
fn the_leaderboard_has_only_the_latest_days() {
    let database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
    for day in 1..=5 {
        record(&database, &Identity::Guest(1), "Cy", Day(day).list(), day.into());
    }
    assert_eq!(listed(&database), ["Cy (guest) 5", "Cy (guest) 4"]);
}

fn key(name: &str) -> Identity {
    Identity::Key(name.into())
}

#[test]
fn todays_leader_need_not_have_beaten_their_own_best_and_is_gone_tomorrow() {
    let database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
    let leaders =
        || database.bulletin().unwrap().leaders.iter().map(|it| it.points).collect::<Vec<_>>();
    record(&database, &key("Cy"), "Cy", 1, 900);
    database.connection.execute("UPDATE todays_scores SET played = '2020-01-01'", []).unwrap();
    assert_eq!(leaders(), [0; 0]);
    for (name, version, points) in [("Cy", 1, 70), ("Di", 1, 60), ("Di", Day(9).list(), 5)] {
        record(&database, &key(name), name, version, points);
    }
    assert_eq!(leaders(), [5, 70]);
    database.remove_score(&database.leaderboard().unwrap()[0]).unwrap();
    assert_eq!(leaders(), [5, 60]);
}

#[test]
fn a_rank_counts_each_player_once_and_far_below_the_list() {
    let database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
    for n in 1..=30 {
        record(&database, &Identity::Guest(n), &format!("G{}", n % 15), 1, 100 + n);
    }
    let rank = |who| database.rank(&who, 1).unwrap().map(|it| (it.place, it.players, it.best));
    assert_eq!([rank(Identity::Guest(2)), rank(key("Cy"))], [Some((14, 15, 117)), None]);
    database.connection.execute("UPDATE players SET name = NULL WHERE name = 'G2'", []).unwrap();
    assert_eq!(rank(Identity::Guest(2)), Some((16, 16, 102)));

    let before = listed(&database);
    database.connection.execute("UPDATE scores SET played = '2020-01-01'", []).unwrap();
    database.drop_hidden_scores().unwrap();
    let rows = database.connection.query_row("SELECT count(*) FROM scores", [], |row| row.get(0));
    assert_eq!((rows, listed(&database)), (Ok(15), before));
}

#[test]
fn a_ban_hides_scores_and_ratings_until_it_ends() {
    let database = ArcadeDatabase::open(Path::new(":memory:")).unwrap();
    record(&database, &key("Cy"), "Cy", 1, 20);
    database.rate(&[("Cy".into(), Rating::default())].into()).unwrap();
    let shown_after = |hours: Option<i64>| {
        let until = hours.map(|hours| Timestamp::now() + SignedDuration::from_hours(hours));
        database.ban(&Ban { target: Target::Key("Cy".into()), until }).unwrap();
        let it = database.bulletin().unwrap();
        [it.scores.len(), it.leaders.len(), it.ratings.len(), database.bans().unwrap().len()]
    };
    let (hidden, shown) = ([0, 0, 0, 1], [1, 1, 1, 0]);
    assert_eq!([Some(1), Some(-1), None].map(shown_after), [hidden, shown, hidden]);
}
