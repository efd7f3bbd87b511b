//! The server with many players.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};

use crate::server::{PLAY, Server};
use crate::visitor::{ANSWER, Result, Visitor, block_on, count_frames, count_queries};
use crate::{floor, percentile};

/// Each player's terminal answers this late, so that the server rewinds for every key of theirs.
const ROUND_TRIP: Duration = Duration::from_millis(100);

/// The time for new games to get going, and then the time that is measured.
pub const SETTLING: Duration = Duration::from_secs(4);
pub const MEASURED: Duration = Duration::from_secs(10);

/// What one visitor has seen since it was last asked.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    frames: usize,
    bytes: usize,
    longest_gap: Duration,
}

#[derive(Default)]
pub struct Crowd {
    tallies: Vec<Arc<Mutex<Tally>>>,
    refused: usize,
}

/// Launches, then flips about three times a second. A demo takes no notice.
async fn play(mut visitor: Visitor, tally: Arc<Mutex<Tally>>) -> Result<()> {
    let (mut next_key, mut last_frame) = (Instant::now(), Instant::now());
    let (mut keys, mut answers) =
        ([" "].into_iter().chain(["z", "/"].into_iter().cycle()), VecDeque::new());
    loop {
        // What is due goes out with the next frame, if one comes soon, so clients wake less.
        let due = answers.front().map_or(next_key, |&answer: &Instant| answer.min(next_key));
        if let Ok(output) = timeout_at(due + Duration::from_millis(20), visitor.receive()).await {
            let (output, now) = (output?, Instant::now());
            answers.extend(std::iter::repeat_n(now + ROUND_TRIP, count_queries(&output)));
            let mut tally = tally.lock().map_err(|_| "poisoned")?;
            tally.frames += count_frames(&output);
            tally.bytes += output.len();
            tally.longest_gap =
                tally.longest_gap.max(now - std::mem::replace(&mut last_frame, now));
        }
        while answers.pop_front_if(|due| *due <= Instant::now()).is_some() {
            visitor.press(ANSWER).await?;
        }
        if next_key <= Instant::now() {
            next_key = Instant::now() + Duration::from_millis(fastrand::u64(200..400));
            visitor.press(keys.next().unwrap_or_default()).await?;
        }
    }
}

impl Crowd {
    pub async fn invite(&mut self, address: SocketAddr, command: &str, count: usize) -> Result<()> {
        for _ in 0..count {
            let mut visitor = Visitor::connect(address, command).await?;
            if visitor.receive().await.is_ok() {
                tokio::spawn(play(visitor, Arc::clone(self.tallies.push_mut(Arc::default()))));
            } else {
                self.refused += 1;
            }
        }
        Ok(())
    }

    pub fn take_tallies(&self) -> Vec<Tally> {
        self.tallies
            .iter()
            .map(|tally| std::mem::take(&mut *tally.lock().expect("not poisoned")))
            .collect()
    }
}

/// The frames a second that this share of the visitors is below.
pub fn rate(tallies: &[Tally], share: f64) -> f64 {
    percentile(tallies.iter().map(|tally| tally.frames as f64).collect(), share)
        / MEASURED.as_secs_f64()
}

pub fn longest_gap(tallies: &[Tally]) -> Duration {
    tallies.iter().map(|tally| tally.longest_gap).max().unwrap_or_default()
}

/// What each visitor costs the server.
struct Cost {
    share_of_core: f64,
    bytes_per_second: f64,
}

const HEADINGS: &str = "| server | players | refused | frames/s: median | slowest | longest gap, ms | a demo's frames/s | kB/s each | % of a core each | MB each |";

/// Lets in the watchers, and then each batch of players in turn until one is refused. It prints a
/// row for each batch, and gives the last one's cost.
async fn fill(name: &str, server: Server, watchers: usize, batches: &[usize]) -> Result<Cost> {
    let (empty, mut cost) = (server.resident_megabytes()?, None);
    let (mut playing, mut watching) = (Crowd::default(), Crowd::default());
    watching.invite(server.address, "demo endless", watchers).await?;
    for &batch in batches {
        playing.invite(server.address, PLAY, batch).await?;
        sleep(SETTLING).await;
        let before = server.cpu_seconds()?;
        _ = [&playing, &watching].map(Crowd::take_tallies);
        sleep(MEASURED).await;
        let [played, watched] = [&playing, &watching].map(Crowd::take_tallies);
        let visitors = (played.len() + watched.len()) as f64;
        let bytes: usize = played.iter().chain(&watched).map(|tally| tally.bytes).sum();
        let [share_of_core, bytes_per_second] = [server.cpu_seconds()? - before, bytes as f64]
            .map(|total| total / MEASURED.as_secs_f64() / visitors);
        println!(
            "| {name} | {} | {} | {:.1} | {:.1} | {} | {} | {:.1} | {:.3} | {:.2} |",
            played.len(),
            playing.refused,
            rate(&played, 0.5),
            rate(&played, 0.0),
            longest_gap(&played).as_millis(),
            if watched.is_empty() { "-".into() } else { format!("{:.1}", rate(&watched, 0.5)) },
            bytes_per_second / 1e3,
            100.0 * share_of_core,
            (server.resident_megabytes()? - empty) / visitors,
        );
        cost = Some(Cost { share_of_core, bytes_per_second });
        if playing.refused > 0 {
            break;
        }
    }
    Ok(cost.ok_or("no batch")?)
}

pub fn players() {
    println!("{HEADINGS}");
    block_on(async {
        let game = fill("carom", Server::start()?, 0, &[200]).await?;
        let bare = floor::start((game.bytes_per_second / 60.0) as usize)?;
        let floor = fill("floor", bare, 0, &[200]).await?;
        println!("A player costs {:.2} times the floor.", game.share_of_core / floor.share_of_core);
        Ok(())
    });
}

pub fn overload() {
    println!("{HEADINGS}");
    let batches = [200, 100, 100, 100, 100, 100, 100, 100, 100];
    block_on(async { fill("carom", Server::start()?, 20, &batches).await.map(drop) });
}
