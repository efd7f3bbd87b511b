//! Aim through a delayed link, end to end: the OpenSSH client, and a player who has only its screen.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use carom::bench::{
    Bookmark, Control, EventKind, Header, Moment, Options, Side, Sixteenth, Table, Timeline,
    pinball,
};
use tokio::task::spawn_blocking;

use crate::proxy::{Link, proxy};
use crate::server::Server;
use crate::visitor::{Result, block_on, openssh};

const TABLE: &str = include_str!("aim.toml");
const QUERY: &[u8] = b"\x1b[6n";

/// The ball is past the flipper by this tick.
const LAST_TICK: u64 = 60;

/// What a practised player knows of the shot.
struct Shot {
    /// For each `Position` that the screen can show on the way, how long it then is until the flip.
    waits: HashMap<String, Duration>,
    /// For how long a flip scores.
    window: Duration,
}

impl Shot {
    /// Tries a flip at every moment, and takes the middle of those that score.
    fn learn() -> Result<Self> {
        let table = Table::parse("aim.toml", TABLE.as_bytes()).map_err(|error| error.report())?;
        let header = Header { table: Arc::new(table), options: Options::default(), seed: 0 };
        let scores = |&moment: &u64| {
            let (mut timeline, mut bookmark) = (Timeline::new(header.clone()), Bookmark::default());
            let flip = pinball::Control::Flipper { side: Side::Left, down: true };
            timeline.submit(Moment(moment), Control::Pinball(flip));
            (0..LAST_TICK + 30).any(|_| {
                timeline.step();
                timeline.events(&mut bookmark).any(|it| matches!(it.kind, EventKind::Scored { .. }))
            })
        };
        let good: Vec<u64> = (0..Moment::at_tick(LAST_TICK).0).filter(scores).collect();
        let run = good.chunk_by(|a, b| a + 1 == *b).max_by_key(|run| run.len()).ok_or("no shot")?;
        let time =
            |sixteenths: u64| Duration::from_secs_f64(sixteenths as f64 * Sixteenth::SECONDS);
        let (best, mut timeline) = (Moment(run[run.len() / 2]), Timeline::new(header));
        let mut waits = HashMap::new();
        // The first places are too close together to tell apart.
        for tick in 20..best.tick() {
            timeline.advance(tick, tick);
            let place = timeline.scene(false).stage.readout.position;
            waits.insert(
                format!("{:.0},{:.0}", place.x, place.y),
                time(best.0 - Moment::at_tick(tick).0),
            );
        }
        Ok(Self { waits, window: time(run.len() as u64) })
    }
}

/// Plays a game, and gives the leaderboard's line for it.
fn play(address: SocketAddr, shot: &Shot, answers: bool) -> Result<String> {
    let mut client = openssh(address, "play aim").stdin(Stdio::piped()).spawn()?;
    let (mut keys, mut output) = client.stdin.take().zip(client.stdout.take()).ok_or("no pipes")?;
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 65_536];
        while let Ok(count @ 1..) = output.read(&mut bytes)
            && sender.send(bytes[..count].to_vec()).is_ok()
        {}
    });
    let mut screen = vt100::Parser::new(24.try_into()?, 80.try_into()?, 0);
    let (mut flip_at, mut rest_until, mut shown) = (None, Instant::now(), String::new());
    // A guest's game ends on a prompt for their name, unless it has scored nothing.
    while !["name", "Game over"].iter().any(|words| screen.screen().contents().contains(words)) {
        let wait = flip_at.map_or(Duration::from_secs(9), |at| at - Instant::now());
        let chunk = match chunks.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) if flip_at.take().is_some() => {
                keys.write_all(b"z")?;
                continue;
            }
            chunk => chunk?,
        };
        let now = Instant::now();
        for piece in chunk.split_inclusive(|&byte| byte == b'n') {
            screen.process(piece);
            if answers && piece.ends_with(QUERY) {
                let (row, column) = screen.screen().cursor_position();
                keys.write_all(format!("\x1b[{};{}R", row + 1, column + 1).as_bytes())?;
            }
        }
        let contents = screen.screen().contents();
        let rest = contents.split("Position").nth(1).unwrap_or_default().replacen(", ", ",", 1);
        let position = rest.split_whitespace().next().unwrap_or_default();
        if std::mem::replace(&mut shown, position.into()) != position
            && let Some(&wait) = shot.waits.get(position).filter(|_| now > rest_until)
        {
            (flip_at, rest_until) = (Some(now + wait), now + wait + Duration::from_millis(500));
        }
    }
    client.kill()?;
    client.wait()?;
    let scores = String::from_utf8(openssh(address, "scores aim").output()?.stdout)?;
    let score = scores.split("(guest)").nth(1).and_then(|rest| rest.split_whitespace().next());
    Ok(score.unwrap_or("0").into())
}

pub fn run() {
    block_on(async {
        let shot = Arc::new(Shot::learn()?);
        println!("The shot's window is {} ms.", shot.window.as_millis());
        println!("| round trip, ms | the terminal answers | hits of 40 |");
        let mut games = Vec::new();
        for (milliseconds, answers) in
            [(0, true), (50, true), (100, true), (150, true), (50, false)]
        {
            let server = Server::start_with(tempfile::tempdir()?, &[], &[("aim", TABLE)])?;
            let link = Link { round_trip: Duration::from_millis(milliseconds), ..Link::FAST };
            let (address, shot) = (proxy(server.address, link).await?, Arc::clone(&shot));
            let game = spawn_blocking(move || play(address, &shot, answers));
            games.push((milliseconds, answers, game, server));
        }
        for (milliseconds, answers, game, _server) in games {
            println!("| {milliseconds} | {answers} | {} |", game.await??);
        }
        Ok(())
    });
}
