//! How a running server is doing, for its operator.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::roster::Entry;
use super::server::Server;
use super::stopwatch::process_time;
use crate::arcade::Presence;
use crate::document::printable;

/// Rates are measured over this time, from when they are asked for.
const SAMPLE: Duration = Duration::from_millis(500);

#[derive(Debug)]
struct Visitor {
    number: u64,
    entry: Entry,
    presence: Presence,
    frame_rate: u64,
}

impl Visitor {
    fn round_trip(&self) -> Option<u64> {
        self.presence.round_trip.map(|time| time.as_millis() as u64)
    }
}

#[derive(Debug)]
pub struct Status {
    visitors: Vec<Visitor>,
    most_players: usize,
    uptime: Duration,
    load: &'static str,
    cores: usize,
    /// Of all the cores together.
    processor_percent: Option<u64>,
    lateness: Duration,
    tables: Vec<String>,
}

/// The least of some figures, their median and the most.
fn spread(figures: impl Iterator<Item = u64>) -> Option<[u64; 3]> {
    let mut figures: Vec<u64> = figures.collect();
    figures.sort_unstable();
    Some([*figures.first()?, figures[figures.len() / 2], *figures.last()?])
}

impl Status {
    pub async fn measure(server: &Server) -> Self {
        let frames = server.roster.entries().into_iter().map(|(number, it)| (number, it.frames()));
        let before: std::collections::HashMap<u64, u64> = frames.collect();
        let (start, used) = (Instant::now(), process_time());
        sleep(SAMPLE).await;
        let (seconds, cores) = (start.elapsed().as_secs_f64(), server.load.threads());
        let mut present = server.arcade.visitors();
        let visitor = |(number, entry): (u64, Entry)| {
            let frames = entry.frames() - before.get(&number).unwrap_or(&0);
            let frame_rate = (frames as f64 / seconds).round() as u64;
            Some(Visitor { number, entry, presence: present.remove(&number)?, frame_rate })
        };
        let percent = |(used, now): (Duration, Duration)| {
            (100.0 * (now - used).as_secs_f64() / seconds / cores as f64).round() as u64
        };
        Self {
            visitors: server.roster.entries().into_iter().filter_map(visitor).collect(),
            most_players: server.admission.most_players(),
            uptime: server.start.elapsed(),
            load: match () {
                () if server.load.is_overwhelmed() => "overwhelmed",
                () if server.load.is_strained() => "strained",
                () => "normal",
            },
            cores,
            processor_percent: used.zip(process_time()).map(percent),
            lateness: server.load.lateness(),
            tables: server.library().entries().map(|entry| entry.0.to_owned()).collect(),
        }
    }

    fn playing(&self) -> impl Iterator<Item = &Visitor> {
        self.visitors.iter().filter(|visitor| visitor.presence.playing.is_some())
    }

    /// A screen that stands still is sent no frames, so those are left out.
    fn frame_rates(&self) -> Option<[u64; 3]> {
        spread(self.playing().map(|visitor| visitor.frame_rate).filter(|&rate| rate > 0))
    }

    fn round_trips(&self) -> Option<[u64; 3]> {
        spread(self.visitors.iter().filter_map(Visitor::round_trip))
    }

    pub fn to_json(&self) -> Value {
        let spread = |figures: Option<[u64; 3]>| {
            figures.map(
                |[least, median, most]| json!({ "least": least, "median": median, "most": most }),
            )
        };
        let visitor = |it: &Visitor| {
            json!({
                "number": it.number,
                "name": it.presence.name,
                "key": it.entry.identity.fingerprint(),
                "address": it.entry.peer.ip().to_canonical().to_string(),
                "table": it.presence.playing,
                "frames_per_second": it.frame_rate,
                "round_trip_ms": it.round_trip(),
            })
        };
        json!({
            "players": self.visitors.len(),
            "playing": self.playing().count(),
            "max_players": self.most_players,
            "uptime_seconds": self.uptime.as_secs(),
            "load": {
                "state": self.load,
                "cores": self.cores,
                "processor_percent": self.processor_percent,
                "lateness_ms": self.lateness.as_micros() as f64 / 1e3,
            },
            "frames_per_second": spread(self.frame_rates()),
            "round_trip_ms": spread(self.round_trips()),
            "tables": self.tables,
            "visitors": self.visitors.iter().map(visitor).collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { visitors, most_players, load, cores, .. } = self;
        let shown = |figure: Option<u64>| figure.map_or("-".into(), |figure| figure.to_string());
        let spread = |figures: Option<[u64; 3]>, unit: &str| match figures {
            Some([least, median, most]) => format!("median {median}{unit}, from {least} to {most}"),
            None => "-".into(),
        };
        let (minutes, used) = (self.uptime.as_secs() / 60, shown(self.processor_percent));
        let lateness = self.lateness.as_secs_f64() * 1e3;
        writeln!(
            f,
            "Players      {} of {most_players}, {} in a game",
            visitors.len(),
            self.playing().count()
        )?;
        writeln!(f, "Load         {load}: {used}% of {cores} cores, {lateness:.1} ms late")?;
        writeln!(f, "Frame rates  {}", spread(self.frame_rates(), "/s"))?;
        writeln!(f, "Round trips  {}", spread(self.round_trips(), " ms"))?;
        writeln!(
            f,
            "Up for       {} d {} h {} min",
            minutes / 1440,
            minutes / 60 % 24,
            minutes % 60
        )?;
        let mut row = |[visit, name, table, rate, trip, address]: [&str; 6]| {
            writeln!(f, "{visit:7} {name:18} {table:14} {rate:>8} {trip:>6}  {address}")
        };
        if !visitors.is_empty() {
            row(["\nvisit   ", "name", "table", "frames/s", "ms", "address"])?;
        }
        visitors.iter().try_for_each(|it| {
            row([
                &format!("@{:<7}", it.number),
                &printable(&it.presence.name),
                &printable(it.presence.playing.as_deref().unwrap_or("-")),
                &it.frame_rate.to_string(),
                &shown(it.round_trip()),
                &it.entry.peer.ip().to_canonical().to_string(),
            ])
        })
    }
}
