//! No score that was saved is lost, and no file that cannot be read is written over.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use crate::profile::{Entry, News, Score};
use crate::store::database::write_entries;
use crate::store::{Home, Job, PATIENCE, Store, read_records};

fn home() -> (TempDir, Home) {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path().join("new"));
    (folder, home)
}

fn score(id: i64, version: u64, points: u64, initials: &str) -> Entry {
    Entry::Score(Score {
        id,
        table: "x'); DROP TABLE scores;--".into(),
        version,
        initials: initials.into(),
        points,
        played: String::new(),
        game: None,
    })
}

fn ids(home: &Home, version: u64) -> Vec<i64> {
    read_records(&home.database).unwrap().list(version).map(|score| score.id).collect()
}

#[test]
fn each_version_of_a_table_has_its_own_ten_best() {
    let (_folder, home) = home();
    let mut entries: Vec<Entry> =
        (1..=12).map(|id| score(id, u64::MAX, 100 * id.min(11) as u64, "---")).collect();
    entries.extend([
        score(50, 7, 5, "---"),
        score(50, 7, 5, "ÄB"),
        Entry::Achievement("one".into()),
        Entry::Achievement("one".into()),
    ]);
    write_entries(&home.database, &entries, PATIENCE).unwrap();
    assert_eq!(
        (ids(&home, u64::MAX), ids(&home, 7)),
        (vec![11, 12, 10, 9, 8, 7, 6, 5, 4, 3], vec![50])
    );
    let records = read_records(&home.database).unwrap();
    assert_eq!(
        (records.initials.as_deref(), &records.achievements[..]),
        (Some("ÄB"), &["one".to_owned()][..])
    );
    assert_eq!(records.scores[0].table, "x'); DROP TABLE scores;--");
}

#[test]
fn a_damaged_newer_or_foreign_file_is_never_written_over() {
    let spoilers: [fn(&Home); 5] = [
        |home| fs::write(&home.database, "not a database, just some text").unwrap(),
        |home| fs::write(&home.database, "x").unwrap(),
        |home| {
            fs::write(
                &home.database,
                [&fs::read(&home.database).unwrap()[..4096], &[0xff; 16384][..]].concat(),
            )
            .unwrap()
        },
        |home| {
            Connection::open(&home.database)
                .unwrap()
                .pragma_update(None, "user_version", 99)
                .unwrap()
        },
        |home| {
            Connection::open(&home.database)
                .unwrap()
                .pragma_update(None, "application_id", 1)
                .unwrap()
        },
    ];
    for spoil in spoilers {
        let (_folder, home) = home();
        write_entries(&home.database, &[score(1, 1, 1, "A")], PATIENCE).unwrap();
        spoil(&home);
        let before = fs::read(&home.database).unwrap();
        let error = write_entries(&home.database, &[score(2, 1, 2, "B")], PATIENCE).unwrap_err();
        assert!(error.to_string().ends_with("left as it is"), "{error}");
        assert!(
            read_records(&home.database).is_err() && fs::read(&home.database).unwrap() == before
        );
    }
}

#[test]
fn a_locked_file_is_reported_and_the_score_is_saved_once_it_is_free() {
    let (_folder, home) = home();
    write_entries(&home.database, &[], PATIENCE).unwrap();
    let lock = Connection::open(&home.database).unwrap();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    let (sender, news) = mpsc::channel();
    let store = Store::open(Some(home.clone()), Vec::new(), move |news| _ = sender.send(news));
    store.send(Job::Keep(score(1, 1, 1, "A")));
    assert!(news.iter().any(|news| matches!(news, News::Trouble(text) if text.starts_with("Score not saved") && text.ends_with("locked"))));
    drop(lock);
    assert_eq!((store.close(), ids(&home, 1)), (None, vec![1]));
}

#[test]
fn a_home_that_cannot_be_written_says_so() {
    let (folder, _) = home();
    fs::write(folder.path().join("file"), "").unwrap();
    for home in [Some(Home::at(folder.path().join("file/below"))), None] {
        let store = Store::open(home, Vec::new(), |_| {});
        store.send(Job::Keep(score(1, 1, 1, "A")));
        assert!(store.close().unwrap().starts_with("Score not saved: "));
    }
}

/// The test runs itself again as a process that saves score after score, and kills that.
#[test]
fn a_kill_in_mid_write_loses_no_saved_score() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    const CHILD: &str = "CAROM_TEST_WRITER";
    if let Some(path) = std::env::var_os(CHILD) {
        for points in 1..100_000 {
            write_entries(path.as_ref(), &[score(fastrand::i64(..), 1, points, "A")], PATIENCE)
                .unwrap();
            println!("\nsaved");
        }
        return;
    }
    let ((_folder, home), mut saved) = (home(), 0);
    for round in 0..8 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command
            .args(["a_kill_in_mid_write", "--nocapture"])
            .env(CHILD, &home.database)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut saves = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok)
            .filter(|line| line == "saved");
        saved += saves.by_ref().take(2).count();
        std::thread::sleep(Duration::from_micros(700 * round));
        child.kill().unwrap();
        child.wait().unwrap();
        saved += saves.count();
        assert!(!read_records(&home.database).unwrap().scores.is_empty());
        let count: i64 = Connection::open(&home.database)
            .unwrap()
            .query_row("SELECT count(*) FROM scores", [], |row| row.get(0))
            .unwrap();
        assert!(count as usize >= saved);
    }
}
