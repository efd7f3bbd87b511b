//! Logins and the leaderboard, on a server that has been busy for a long time.

use std::path::Path;
use std::time::{Duration, Instant};

use carom::bench::{ArcadeDatabase, Identity, Library};
use rusqlite::{Connection, params};

use crate::percentile;
use crate::server::Server;
use crate::visitor::{Result, Visitor, block_on, count_frames, fingerprint, key};

const PLAYERS: u64 = 10_000;
const LISTS: usize = 10;
const TRIES: u64 = 50;

/// Everyone has a rating, a score on each list, and one from today. Those who will log in have
/// as many games as are kept.
fn fill(path: &Path, lists: &[u64]) -> Result<()> {
    ArcadeDatabase::open(path)?;
    let (mut database, mut rng) = (Connection::open(path)?, fastrand::Rng::with_seed(1));
    let batch = database.transaction()?;
    for number in 0..PLAYERS {
        let player = fingerprint(&key(number));
        batch.execute(
            "INSERT INTO players VALUES (?, 0, ?, '')",
            [&player, &format!("P{number}")],
        )?;
        batch.execute(
            "INSERT INTO ratings VALUES (?, ?, 80, 0.06)",
            params![player, rng.u32(900..2100)],
        )?;
        let today = ("todays_scores", &lists[number as usize % LISTS]);
        for (table, list) in lists.iter().map(|list| ("scores", list)).chain([today]) {
            let statement = format!(
                "INSERT INTO {table} (player, table_name, table_digest, points) VALUES (?, 'Nova', ?, ?)"
            );
            batch.execute(&statement, params![player, list.cast_signed(), rng.u32(..9_000_000)])?;
        }
        for game in (0..200).filter(|_| number < TRIES) {
            let statement = "INSERT INTO games VALUES (NULL, ?, 'Nova', '', NULL, 1, 1, ?, 'finished', 0, 0, 0, 0, 0, 0)";
            batch.execute(statement, params![player, game])?;
        }
    }
    Ok(batch.commit()?)
}

async fn time(what: &str, work: impl AsyncFn(u64) -> Result<()>) -> Result<()> {
    let mut times = Vec::new();
    for number in 0..TRIES {
        let start = Instant::now();
        work(number).await?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    let [median, slowest] = [0.5, 1.0].map(|share| percentile(times.clone(), share));
    println!("| {what} | {median:.1} | {slowest:.1} |");
    Ok(())
}

pub fn run() {
    block_on(async {
        let (home, library) = (tempfile::tempdir()?, Library::built_in()?);
        let lists: Vec<u64> =
            library.tables().map(|table| table.version).chain(1..).take(LISTS).collect();
        fill(&home.path().join("arcade.db"), &lists)?;
        let server = Server::hosting(home, &[])?;
        let database = ArcadeDatabase::open(&server.path("arcade.db"))?;
        let log_in = async |number, command| {
            Visitor::log_in(server.address, Some(&key(number)), command).await
        };
        println!("| | median, ms | slowest |");
        time("From connecting with a key to the first frame", async |number| {
            let mut visitor = log_in(number, "").await?;
            while count_frames(&visitor.receive().await?) == 0 {}
            Ok(())
        })
        .await?;
        time("From connecting to the text of `scores`", async |number| {
            log_in(number, "scores").await?.receive().await.map(drop)
        })
        .await?;
        time("Reading the leaderboard again, after a new score", async |_| {
            Ok(database.bulletin().map(drop)?)
        })
        .await?;
        time("Finding a player's rank", async |number| {
            let rank = database.rank(&Identity::Key(fingerprint(&key(number))), lists[0])?;
            rank.filter(|rank| rank.players == PLAYERS).map(drop).ok_or("a wrong rank".into())
        })
        .await
    });
}
