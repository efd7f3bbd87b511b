//! The server under load. It reads `/proc`, so it needs Linux.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use crate::percentile;
use crate::visitor::{Result, Server, Visitor};

const MEASURED: Duration = Duration::from_secs(10);

fn block_on(benchmark: impl Future<Output = Result<()>>) {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .expect("a runtime starts");
    runtime.block_on(benchmark).expect("the benchmark runs");
}

/// Launches, then flips about three times a second. Gives the frames a second once `from` has come.
async fn play(mut visitor: Visitor, from: watch::Receiver<Option<Instant>>) -> Result<f64> {
    let (mut frames, mut next_key) = (0, Instant::now());
    for key in [" "].into_iter().chain(["z", "/"].into_iter().cycle()) {
        next_key += Duration::from_millis(fastrand::u64(200..400));
        while let Ok(output) = timeout_at(next_key, visitor.receive()).await {
            let (count, from) = (visitor.answer(&output?).await?, *from.borrow());
            frames += if from.is_some_and(|from| (from..from + MEASURED).contains(&Instant::now()))
            {
                count
            } else {
                0
            };
        }
        if from.borrow().is_some_and(|from| Instant::now() > from + MEASURED) {
            break;
        }
        visitor.press(key).await?;
    }
    Ok(frames as f64 / MEASURED.as_secs_f64())
}

pub fn players() {
    println!(
        "| players | let in | frames/s: median | slowest | % of a core a player | MB a player |"
    );
    for wanted in [200, 300, 400] {
        block_on(async {
            let (server, start) = (Server::start()?, watch::Sender::new(None));
            let empty = server.resident_megabytes()?;
            let mut games = Vec::new();
            for _ in 0..wanted {
                games.push(tokio::spawn(play(
                    Visitor::connect(server.address).await?,
                    start.subscribe(),
                )));
            }
            sleep(Duration::from_secs(3)).await;
            let before = server.cpu_seconds()?;
            start.send_replace(Some(Instant::now()));
            sleep(MEASURED).await;
            let (cpu, memory) = (
                (server.cpu_seconds()? - before) / MEASURED.as_secs_f64(),
                server.resident_megabytes()? - empty,
            );
            let mut rates = Vec::new();
            for game in games {
                rates.extend(game.await?);
            }
            let (players, median, slowest) =
                (rates.len() as f64, percentile(rates.clone(), 0.5), percentile(rates, 0.0));
            println!(
                "| {wanted} | {players} | {median:.1} | {slowest:.1} | {:.2} | {:.2} |",
                100.0 * cpu / players,
                memory / players
            );
            Ok(())
        });
    }
}

pub fn churn() {
    block_on(async {
        let server = Server::start()?;
        for visits in 1..=1_200 {
            // They go at every stage: before a word, before the first frame, and in play.
            if visits % 4 == 0 {
                TcpStream::connect(server.address).await?;
            } else {
                let mut visitor = Visitor::connect(server.address).await?;
                if visits % 4 > 1 {
                    visitor.receive().await?;
                    visitor.receive().await?;
                }
                visitor.vanish();
            }
            if [200, 700, 1_200].contains(&visits) {
                sleep(Duration::from_secs(1)).await;
                println!(
                    "after {visits} drops: {:.1} MB, {} open files",
                    server.resident_megabytes()?,
                    server.open_files()?
                );
            }
        }
        Ok(())
    });
}

/// Carries bytes one way at 64 kbit/s with a delay of 75 ms, through a buffer with no limit.
async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf) -> Result<()> {
    let (sender, mut queue) = mpsc::unbounded_channel::<(Instant, Vec<u8>)>();
    tokio::spawn(async move {
        while let Some((due, bytes)) = queue.recv().await {
            sleep_until(due).await;
            to.write_all(&bytes).await?;
        }
        std::io::Result::Ok(())
    });
    let (mut free_at, mut bytes) = (Instant::now(), [0; 256]);
    while let count @ 1.. = from.read(&mut bytes).await? {
        free_at = free_at.max(Instant::now()) + Duration::from_secs_f64(count as f64 / 8_000.0);
        sender.send((free_at + Duration::from_millis(75), bytes[..count].to_vec()))?;
    }
    Ok(())
}

async fn slow_proxy(server: SocketAddr) -> Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        let sockets = [listener.accept().await?.0, TcpStream::connect(server).await?];
        sockets.iter().try_for_each(|socket| socket.set_nodelay(true))?;
        let [near, far] = sockets.map(TcpStream::into_split);
        tokio::try_join!(carry(near.0, far.1), carry(far.0, near.1))
    });
    Ok(address)
}

/// The time from the latch key to its mark, which shows in the frame in which the flipper rises.
pub fn slow_link() {
    block_on(async {
        let server = Server::start()?;
        let mut visitor = Visitor::connect(slow_proxy(server.address).await?).await?;
        let mut emulator = vt100::Parser::new(24.try_into()?, 80.try_into()?, 0);
        let (start, mut delays, mut frames) = (Instant::now(), [Vec::new(), Vec::new()], 0);
        for key in ["", "", " ", "", ""].into_iter().chain(["x", "z"].into_iter().cycle()) {
            if start.elapsed() > Duration::from_secs(80) {
                break;
            }
            let (pressed, mut is_awaited) = (Instant::now(), key == "x");
            visitor.press(key).await?;
            let until = pressed + Duration::from_millis(fastrand::u64(550..650));
            while let Ok(output) = timeout_at(until, visitor.receive()).await {
                let output = output?;
                emulator.process(&output);
                frames += visitor.answer(&output).await?;
                if is_awaited && emulator.screen().contents().contains("HELD") {
                    is_awaited = false;
                    delays[usize::from(start.elapsed().as_secs() >= 60)]
                        .push(pressed.elapsed().as_secs_f64() * 1e3);
                }
            }
            if is_awaited {
                println!("a key did not show within 550 ms");
            }
        }
        for (when, delays) in ["in the first minute", "after it"].into_iter().zip(delays) {
            println!(
                "{when}: median {:.0} ms, slowest {:.0} ms",
                percentile(delays.clone(), 0.5),
                percentile(delays, 1.0)
            );
        }
        println!("{:.0} frames/s", frames as f64 / start.elapsed().as_secs_f64());
        Ok(())
    });
}
