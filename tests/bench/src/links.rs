//! The server with clients that vanish, stall or are slow. It reads `/proc`, so it needs Linux.

use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout_at};

use crate::percentile;
use crate::proxy::{Link, proxy};
use crate::server::{PLAY, Server};
use crate::visitor::{Visitor, block_on, openssh};

/// OpenSSH clients whose output nobody reads. They keep asking for the whole screen again, which
/// soon spends their windows.
pub fn stalled() {
    const CLIENTS: usize = 20;
    block_on(async {
        let server = Server::start()?;
        let mut ssh = openssh(server.address, PLAY);
        ssh.stdin(Stdio::piped());
        let empty = server.resident_megabytes()?;
        let mut clients = (0..CLIENTS).map(|_| ssh.spawn()).collect::<std::io::Result<Vec<_>>>()?;
        let start = Instant::now();
        println!("| after | MB a client in the server | MB that a client has read |");
        for seconds in [2, 15, 30, 60] {
            while start.elapsed().as_secs() < seconds {
                for client in &mut clients {
                    client.stdin.as_mut().ok_or("no input")?.write_all(b"\x0c")?;
                }
                sleep(Duration::from_millis(15)).await;
            }
            let each = (server.resident_megabytes()? - empty) / CLIENTS as f64;
            let counters = std::fs::read_to_string(format!("/proc/{}/io", clients[0].id()))?;
            let read: f64 = counters.split_whitespace().nth(1).unwrap_or_default().parse()?;
            println!("| {seconds} s | {each:.2} | {:.1} |", read / 1e6);
        }
        for mut client in clients {
            client.kill()?;
            client.wait()?;
        }
        Ok(())
    });
}

pub fn churn() {
    block_on(async {
        let server = Server::start()?;
        for visits in 1..=1_200 {
            // They go at every stage: before a word, before the first frame, and in play.
            if visits % 4 == 0 {
                TcpStream::connect(server.address).await?;
            } else {
                let mut visitor = Visitor::connect(server.address, PLAY).await?;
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

/// The time from the latch key to its mark, which shows in the frame in which the flipper rises.
pub fn slow_link() {
    block_on(async {
        let server = Server::start()?;
        let link = Link { round_trip: Duration::from_millis(150), bytes_per_second: 8_000.0 };
        let mut visitor = Visitor::connect(proxy(server.address, link).await?, PLAY).await?;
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
