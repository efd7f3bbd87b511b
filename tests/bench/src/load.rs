//! The server with many players. It reads `/proc`, so it needs Linux.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};

use crate::percentile;
use crate::proxy::{Link, proxy};
use crate::visitor::{PLAY, Result, Server, Visitor, block_on};

/// The time for new games to get going, and then the time that is measured.
pub const SETTLING: Duration = Duration::from_secs(4);
pub const MEASURED: Duration = Duration::from_secs(10);

/// What one visitor has seen since it was last asked.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    frames: usize,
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
    for key in [" "].into_iter().chain(["z", "/"].into_iter().cycle()) {
        next_key += Duration::from_millis(fastrand::u64(200..400));
        while let Ok(output) = timeout_at(next_key, visitor.receive()).await {
            let frames = visitor.answer(&output?).await?;
            let gap = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
            let mut tally = tally.lock().map_err(|_| "poisoned")?;
            *tally =
                Tally { frames: tally.frames + frames, longest_gap: tally.longest_gap.max(gap) };
        }
        visitor.press(key).await?;
    }
    Ok(())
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

/// Measures both crowds, and prints a row.
async fn measure(server: &Server, empty: f64, players: &Crowd, watchers: &Crowd) -> Result<()> {
    sleep(SETTLING).await;
    let before = server.cpu_seconds()?;
    _ = [players, watchers].map(Crowd::take_tallies);
    sleep(MEASURED).await;
    let [played, watched] = [players, watchers].map(Crowd::take_tallies);
    let visitors = (played.len() + watched.len()) as f64;
    let cpu = (server.cpu_seconds()? - before) / MEASURED.as_secs_f64();
    println!(
        "| {} | {} | {:.1} | {:.1} | {} | {} | {:.2} | {:.2} |",
        played.len(),
        players.refused,
        rate(&played, 0.5),
        rate(&played, 0.0),
        longest_gap(&played).as_millis(),
        if watched.is_empty() { "-".into() } else { format!("{:.1}", rate(&watched, 0.5)) },
        100.0 * cpu / visitors,
        (server.resident_megabytes()? - empty) / visitors,
    );
    Ok(())
}

/// Lets in the watchers, and then each batch of players in turn until one is refused.
fn fill(link: Option<Link>, watchers: usize, batches: &[usize]) {
    println!(
        "| players | refused | frames/s: median | slowest | longest gap, ms | a watcher's | % of a core each | MB each |"
    );
    block_on(async {
        let server = Server::start()?;
        let address = match link {
            Some(link) => proxy(server.address, link).await?,
            None => server.address,
        };
        let (empty, mut playing, mut watching) =
            (server.resident_megabytes()?, Crowd::default(), Crowd::default());
        watching.invite(address, "demo endless", watchers).await?;
        for &batch in batches {
            playing.invite(address, PLAY, batch).await?;
            measure(&server, empty, &playing, &watching).await?;
            if playing.refused > 0 {
                break;
            }
        }
        Ok(())
    });
}

pub fn players() {
    fill(None, 0, &[200]);
}

/// Every key of theirs is a rewind. There are fewer, since the links share the server's cores too.
pub fn far_players() {
    fill(Some(Link { round_trip: Duration::from_millis(150), ..Link::FAST }), 0, &[100]);
}

pub fn overload() {
    fill(None, 20, &[200, 100, 100, 100, 100, 100, 100, 100, 100]);
}
