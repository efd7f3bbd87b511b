//! Ordinary players beside visitors who make as much work for the server as they can.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout_at};

use crate::load::{Crowd, MEASURED, SETTLING, longest_gap, rate};
use crate::server::{PLAY, Server};
use crate::visitor::{Result, Visitor, block_on};

/// Enough that every thread of a small machine has some.
const BYSTANDERS: usize = 8;

/// Each of a greedy visitor's acts comes this long after the last.
const GAP: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Greed {
    /// Empties the sandbox and fills it again, as fast as input is heard.
    Keys,
    /// Changes a setting as fast.
    Settings,
    /// These two use the largest window.
    Resizes,
    Redraws,
    /// Plays the table that [`heavy_table`] gives.
    HeavyTable,
    /// Leaves at the first frame of that table, and comes back at once.
    Reconnects,
}

/// 256 captive balls on a heap of 20,000 walls, which is about the most work that a tick can be.
fn heavy_table() -> String {
    let captive = |index| {
        format!("[[captive]]\nstart = [{}, {}]\n", 300 + 25 * (index % 16), 300 + 25 * (index / 16))
    };
    format!(
        "name = \"Heavy\"\nsize = [1000, 1000]\n[physics]\ngravity = 300\n\
         [ball]\nradius = 8\nstart = [40, 40]\n\
         [[wall]]\npoints = [[0, 0], [1000, 0], [1000, 1000], [0, 1000]]\nclosed = true\n\
         [[wall]]\npoints = [{}]\n{}",
        "[0, 900], [1000, 750], ".repeat(9_990),
        (0..256).map(captive).collect::<String>()
    )
}

async fn pester(address: SocketAddr, greed: Greed, frames: Arc<AtomicUsize>) -> Result<()> {
    let command = match greed {
        Greed::Keys => "play sandbox",
        Greed::Settings | Greed::Resizes | Greed::Redraws => PLAY,
        Greed::HeavyTable | Greed::Reconnects => "play heavy",
    };
    loop {
        let mut visitor = Visitor::connect(address, command).await?;
        for act in 0.. {
            match greed {
                Greed::Keys => visitor.press("rbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb").await?,
                Greed::Settings => {
                    visitor.press("\x1b[118u\x1b[118;1:3u\x1b[118u\x1b[118;1:3u").await?
                }
                Greed::Resizes => {
                    for step in 0..20 {
                        visitor.resize(240 - (act + step) % 2, 72).await?;
                    }
                }
                Greed::Redraws if act == 0 => visitor.resize(240, 72).await?,
                Greed::Redraws => visitor.press("\x0c").await?,
                Greed::HeavyTable | Greed::Reconnects => {}
            }
            let (until, mut seen) = (Instant::now() + GAP, 0);
            while let Ok(output) = timeout_at(until, visitor.receive()).await {
                seen += visitor.answer(&output?).await?;
            }
            frames.fetch_add(seen, Ordering::Relaxed);
            if greed == Greed::Reconnects && seen > 0 {
                break;
            }
        }
        visitor.vanish();
    }
}

/// Measures the bystanders on a new server, and prints a row.
async fn measure(greed: Greed, count: usize) -> Result<()> {
    let server = Server::start_with(
        tempfile::tempdir()?,
        &["--max-per-address=40"],
        &[("heavy", &heavy_table())],
    )?;
    let (mut bystanders, frames) = (Crowd::default(), Arc::<AtomicUsize>::default());
    bystanders.invite(server.address, PLAY, BYSTANDERS).await?;
    let (address, counter, (stop, stopped)) =
        (server.address, Arc::clone(&frames), oneshot::channel::<()>());
    // On a thread of their own, they cannot delay the clients that do the measuring.
    let greedy = std::thread::spawn(move || {
        block_on(async {
            for _ in 0..count {
                tokio::spawn(pester(address, greed, Arc::clone(&counter)));
            }
            _ = stopped.await;
            Ok(())
        });
    });
    sleep(SETTLING).await;
    let before = server.cpu_seconds()?;
    _ = (bystanders.take_tallies(), frames.swap(0, Ordering::Relaxed));
    sleep(MEASURED).await;
    let (tallies, seconds) = (bystanders.take_tallies(), MEASURED.as_secs_f64());
    println!(
        "| {} | {count} | {:.1} | {} | {:.1} | {:.0} |",
        if count == 0 { "None".into() } else { format!("{greed:?}") },
        rate(&tallies, 0.0),
        longest_gap(&tallies).as_millis(),
        frames.load(Ordering::Relaxed) as f64 / seconds / count.max(1) as f64,
        100.0 * (server.cpu_seconds()? - before) / seconds,
    );
    drop(stop);
    greedy.join().map_err(|_| "the greedy visitors' thread failed".into())
}

pub fn run() {
    use Greed::{HeavyTable, Keys, Reconnects, Redraws, Resizes, Settings};
    println!(
        "| greed | visitors | slowest bystander's frames/s | longest gap, ms | a greedy one's frames/s | % of a core in all |"
    );
    block_on(measure(Keys, 0));
    for greed in [Keys, Settings, Resizes, Redraws, HeavyTable, Reconnects] {
        for count in [1, 24] {
            block_on(measure(greed, count));
        }
    }
}
