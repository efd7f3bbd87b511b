//! Half an hour of visitors who play, watch, match, drop and return. Each reads its own screen.

use std::net::SocketAddr;
use std::time::Duration;

use fastrand::Rng;
use rusqlite::{Connection, params};
use russh::keys::PrivateKey;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use crate::server::Server;
use crate::visitor::{Result, Visitor, block_on, fingerprint, key};

const VISITORS: u64 = 200;
const MINUTES: u32 = 30;
const MINUTES_A_ROW: u32 = 3;

/// A match of pinball takes two minutes, after ten seconds of waiting.
const LONGEST_VISIT: Duration = Duration::from_secs(170);

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Play,
    Watch,
    /// With the item of the lobby that asks for it.
    Match(&'static str),
}

const PLANS: [Plan; 8] = {
    let [pinball, squash] =
        [Plan::Match("▶ Quick match: pinball"), Plan::Match("▶ Quick match: squash")];
    [Plan::Play, Plan::Play, Plan::Play, Plan::Play, Plan::Watch, Plan::Watch, pinball, squash]
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// With the points of its best ball, which is its only one unless another was won.
    Game(i64),
    Match,
    Watched,
    Dropped,
    /// Its time ran out, as in a long match of squash.
    Unfinished,
    /// The server refused it or ended it.
    Refused,
}

struct Person {
    name: String,
    key: Option<PrivateKey>,
    rng: Rng,
}

impl Person {
    fn next_key(&mut self, screen: &str, plan: Plan) -> String {
        let shows = |text| screen.contains(text);
        let seek = |item| if shows(item) { "\r" } else { DOWN };
        match plan {
            _ if shows("Choose a short name") => {
                return format!("{}{}\r", "\x7f".repeat(10), self.name);
            }
            _ if shows("▶ Resume") && self.key.is_some() => "\r",
            _ if shows("Stop waiting") => "",
            Plan::Match(item) if shows("Lobby:") => seek(item),
            _ if shows("Lobby:") => {
                if shows("Enter watches") && self.rng.bool() {
                    "\r"
                } else {
                    UP
                }
            }
            _ if shows("Campaign") => seek("▶ Lobby"),
            Plan::Watch if shows("watching") => ["", "", "", "1"][self.rng.usize(..4)],
            _ => ["z", "/", "z", "/", " "][self.rng.usize(..5)],
        }
        .into()
    }

    async fn visit(&mut self, address: SocketAddr, plan: Plan) -> Result<Outcome> {
        let command = if plan == Plan::Play { "play short" } else { "" };
        let mut visitor = Visitor::log_in(address, self.key.as_ref(), command).await?;
        let mut terminal = vt100::Parser::new(24.try_into()?, 80.try_into()?, 0);
        let (drops, mut has_watched) = (self.rng.u8(..4) == 0, false);
        let is_short = drops || plan == Plan::Watch;
        let end = Instant::now()
            + if is_short { Duration::from_secs(self.rng.u64(5..40)) } else { LONGEST_VISIT };
        let outcome = loop {
            let next_key = Instant::now() + Duration::from_millis(self.rng.u64(200..400));
            while let Ok(output) = timeout_at(next_key, visitor.receive()).await {
                let output = output?;
                visitor.answer(&output).await?;
                terminal.process(&output);
            }
            let screen = terminal.screen().contents();
            has_watched |= plan == Plan::Watch && screen.contains("watching");
            match screen.split_once("Best ball") {
                Some((_, rest)) => {
                    let figure = rest
                        .trim_start()
                        .chars()
                        .take_while(|it| it.is_ascii_digit() || *it == ',');
                    break Outcome::Game(
                        figure.filter(char::is_ascii_digit).collect::<String>().parse()?,
                    );
                }
                _ if screen.contains("Match over") => break Outcome::Match,
                _ if next_key < end => visitor.press(&self.next_key(&screen, plan)).await?,
                _ if drops => {
                    visitor.vanish();
                    return Ok(Outcome::Dropped);
                }
                _ => break if has_watched { Outcome::Watched } else { Outcome::Unfinished },
            }
        };
        _ = visitor.press("\x03").await;
        while visitor.receive().await.is_ok() {}
        Ok(outcome)
    }

    /// Someone who has dropped comes back for the same thing.
    async fn keep_visiting(
        mut self,
        address: SocketAddr,
        end: Instant,
    ) -> (Option<String>, Vec<Outcome>) {
        let (mut outcomes, mut plan) = (Vec::new(), Plan::Play);
        while Instant::now() < end {
            sleep(Duration::from_millis(self.rng.u64(200..2_000))).await;
            if outcomes.last() != Some(&Outcome::Dropped) {
                plan = PLANS[self.rng.usize(..PLANS.len())];
            }
            outcomes.push(self.visit(address, plan).await.unwrap_or(Outcome::Refused));
        }
        (self.key.as_ref().map(fingerprint), outcomes)
    }
}

/// Takes away a row that accounts for a game, and tells whether there was one. A key has a row for
/// each game, and a guest has a score for each visit. The best balls must be looked for first.
fn is_stored(database: &Connection, key: Option<&str>, best_ball: i64) -> Result<bool> {
    let (table, owner) = match key {
        Some(_) => ("games", "player = ?1 AND state = 'finished' AND list NOT NULL"),
        None => ("scores", "?1 IS NULL AND player LIKE 'guest:%'"),
    };
    let statement = format!(
        "DELETE FROM {table} WHERE rowid = (SELECT rowid FROM {table} WHERE {owner} AND points >= ?2 ORDER BY points LIMIT 1)"
    );
    let best = "SELECT 1 FROM scores WHERE player = ?1 AND points >= ?2";
    let is_listed = key.is_none() || database.prepare(best)?.exists(params![key, best_ball])?;
    Ok(is_listed && database.execute(&statement, params![key, best_ball])? == 1)
}

pub fn run() {
    let minutes = std::env::var("MINUTES").map_or(MINUTES, |it| it.parse().expect("a number"));
    let short = include_str!("../../../tables/nova.toml").replacen("balls = 3", "balls = 1", 1);
    block_on(async {
        let mut server = Server::hosting(tempfile::tempdir()?, &[("short", &short)])?;
        let (start, minute, address) = (Instant::now(), Duration::from_secs(60), server.address);
        let row = |label: &str| {
            println!(
                "| {label} | {:.1} | {} |",
                server.resident_megabytes()?,
                server.open_files()?
            );
            Result::Ok(())
        };
        println!("| minute | MB | open files |");
        row("0")?;
        let person = |number| {
            let key = (number % 4 > 0).then(|| key(number));
            let person = Person { name: format!("P{number}"), key, rng: Rng::with_seed(number) };
            tokio::spawn(person.keep_visiting(address, start + minute * minutes))
        };
        let people: Vec<_> = (0..VISITORS).map(person).collect();
        for passed in (1..=minutes).filter(|passed| passed % MINUTES_A_ROW == 0) {
            sleep_until(start + minute * passed).await;
            row(&passed.to_string())?;
        }
        let mut visits = Vec::new();
        for person in people {
            let (key, outcomes) = person.await?;
            visits.extend(outcomes.into_iter().map(|outcome| (key.clone(), outcome)));
        }
        sleep(Duration::from_secs(3)).await;
        row("all gone")?;
        let is_saved = server.stop().await?;
        let database = Connection::open(server.path("arcade.db"))?;
        let mut games: Vec<_> = visits
            .iter()
            .filter_map(|(key, outcome)| match outcome {
                Outcome::Game(points @ 1..) => Some((*points, key.as_deref())),
                _ => None,
            })
            .collect();
        games.sort();
        let mut lost = 0;
        for &(points, key) in games.iter().rev() {
            lost += usize::from(!is_stored(&database, key, points)?);
        }
        let [matches, watched, dropped, unfinished, refused] = [
            Outcome::Match,
            Outcome::Watched,
            Outcome::Dropped,
            Outcome::Unfinished,
            Outcome::Refused,
        ]
        .map(|wanted| visits.iter().filter(|visit| visit.1 == wanted).count());
        let errors = std::fs::read_to_string(server.path("log"))?.matches(" ERROR ").count();
        println!(
            "{} visits: {} games, {matches} matches, {watched} watched, {dropped} dropped, {unfinished} unfinished, {refused} refused",
            visits.len(),
            games.len(),
        );
        println!(
            "Scores lost: {lost}. Errors logged: {errors}. Saved everything on closing: {is_saved}"
        );
        Ok(())
    });
}
