//! `carom replay`, and the replay that `carom sim` can write.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;
use serde_json::json;

use super::args::{self, Cli};
use super::failure::{Failure, about};
use super::play::take_terminal;
use super::scores::own_records;
use crate::app::{Setup, Start, clock};
use crate::document::{grouped, printable};
use crate::game::Timeline;
use crate::host::write_cast;
use crate::physics::DT;
use crate::profile::{Abilities, ColorDepth, Day, Settings};
use crate::replay::{ENGINE, MOST_TICKS, Replay, Story};
use crate::store::User;
use crate::store::{Home, ReplayFolder, read_replay};
use crate::table::Library;

/// How long a cast stays on the game's last frame.
const LINGER: Duration = Duration::from_secs(2);

pub(super) fn run(
    library: &Arc<Library>,
    args: &args::Replay,
    cli: &Cli,
) -> Result<ExitCode, Failure> {
    let Some(path) = &args.file else { return list().map(|()| ExitCode::SUCCESS) };
    let bytes =
        read_replay(path).map_err(|error| about(path, format_args!("cannot be read: {error}")))?;
    let replay = Arc::new(Replay::parse(&bytes, library).map_err(|error| about(path, error))?);
    match &args.cast {
        Some(out) => cast(replay, library, cli, out)?,
        None if args.verify => verify(&replay, path, args.json)?,
        None => return take_terminal(library, cli, Start::Replay(replay), None, User::Owner),
    }
    Ok(ExitCode::SUCCESS)
}

fn list() -> Result<(), Failure> {
    let (records, mut out) = (own_records()?, io::stdout().lock());
    let games: Vec<_> = records.games.iter().filter(|game| game.has_replay).collect();
    let Some(home) = Home::find().filter(|_| !games.is_empty()) else {
        return Ok(writeln!(out, "No replays yet.")?);
    };
    let width = games.iter().map(|game| game.title().chars().count()).max().unwrap_or(0);
    for game in games {
        let path = printable(&ReplayFolder::own(&home.database).path(game.id).to_string_lossy());
        let (day, title, points) =
            (Day::of(game.played), printable(&game.title()), grouped(game.points));
        writeln!(out, "{day}  {title:width$} {points:>13} {:>6}  {path}", clock(game.ticks))?;
    }
    Ok(())
}

fn verify(replay: &Replay, path: &Path, json: bool) -> Result<(), Failure> {
    let mut timeline = replay.timeline().forwards_only();
    timeline.seek(replay.ticks);
    let (table, score) = (&replay.header.table.name, timeline.game().score());
    let disagreement = replay.disagreement(timeline.game());
    if json {
        let (ticks, stated, verified) =
            (replay.ticks, replay.outcome.score, disagreement.is_none());
        let report = json!({ "table": table, "ticks": ticks, "score": score, "stated_score": stated, "verified": verified, "engine": ENGINE });
        writeln!(io::stdout(), "{report:#}")?;
    } else if disagreement.is_none() {
        writeln!(
            io::stdout(),
            "Verified: {} on {}, in {}.",
            grouped(score),
            printable(table),
            clock(replay.ticks)
        )?;
    }
    disagreement.map_or(Ok(()), |reason| Err(about(path, reason)))
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    about(path, format_args!("cannot be written: {error}"))
}

fn cast(
    replay: Arc<Replay>,
    library: &Arc<Library>,
    cli: &Cli,
    path: &Path,
) -> Result<(), Failure> {
    let title = format!(
        "carom: {} on {}",
        grouped(replay.outcome.score),
        printable(&replay.header.table.name)
    );
    let length = Duration::from_secs_f64(replay.ticks as f64 * DT) + LINGER;
    let setup = Setup {
        start: Start::Replay(replay),
        seed: 0,
        entropy: 0,
        epoch: 0,
        exits_on_key: false,
        library: Arc::clone(library),
        levels: [].into(),
        settings: Settings {
            glyphs: cli.glyphs.flatten(),
            color: cli.color.flatten(),
            ..Settings::default()
        },
        abilities: Abilities { color: ColorDepth::True, ..Abilities::default() },
        size: Size::new(80, 24),
    };
    let write = |file| {
        let mut out = BufWriter::new(file);
        write_cast(setup, &title, length, &mut out).and_then(|()| out.flush())
    };
    File::create(path).and_then(write).map_err(|error| unwritable(path, &error))
}

/// A replay's file, which is opened before the game so that a bad path costs no wait.
pub(super) struct Recording(File, PathBuf);

impl Recording {
    pub fn create(path: &Path, ticks: u64) -> Result<Self, Failure> {
        if ticks > MOST_TICKS {
            return Err(about(
                path,
                format_args!("a replay holds at most {} ticks", grouped(MOST_TICKS)),
            ));
        }
        Ok(Self(File::create(path).map_err(|error| unwritable(path, &error))?, path.into()))
    }

    pub fn finish(mut self, timeline: &Timeline) -> Result<(), Failure> {
        let replay = Replay::of(timeline, Story::default());
        let replay =
            replay.ok_or_else(|| about(&self.1, "a replay holds at most 50,000 controls"))?;
        replay
            .to_bytes()
            .and_then(|bytes| self.0.write_all(&bytes))
            .map_err(|error| unwritable(&self.1, &error))
    }
}
