//! The commands.

mod args;
mod check;
mod sim;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;

use self::args::{Cli, Command, Seeded};
use crate::app::{Setup, Start};
use crate::host::local::{self, Ending};
use crate::profile::Settings;
use crate::store::find_table;
use crate::table::{Library, TableError};

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{}", .0.report())]
    Table(#[from] TableError),
    #[error("error: {0}")]
    Io(#[from] io::Error),
    #[error("error: {0}")]
    Refused(String),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(code) => code,
        // Whoever was reading has had enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            complain(failure);
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to standard error, which may be closed.
fn complain(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

fn dispatch(cli: Cli) -> Result<ExitCode, Failure> {
    let library = Arc::new(Library::built_in()?);
    let find = |args: &Seeded| {
        args.table.as_deref().map(|wanted| find_table(&library, wanted)).transpose()
    };
    match cli.command {
        None => return play(&library, Start::Title, None),
        Some(Command::Play(args)) => {
            let table = find(&args)?.unwrap_or_else(|| Arc::clone(library.flagship()));
            return play(&library, Start::Play(table), args.seed);
        }
        Some(Command::Demo(args)) => return play(&library, Start::Demo(find(&args)?), args.seed),
        Some(Command::Sim(args)) => sim::run(find_table(&library, &args.table)?, &args)?,
        Some(Command::Check(args)) => return Ok(check::run(&library, &args)?),
        Some(Command::Tables) => list_tables(&library)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn play(library: &Arc<Library>, start: Start, seed: Option<u64>) -> Result<ExitCode, Failure> {
    local::require_terminal()
        .map_err(|cause| Failure::Refused(format!("carom needs a terminal to play in: {cause}")))?;
    let setup = Setup {
        start,
        seed: seed.unwrap_or_else(|| fastrand::u64(..)),
        library: Arc::clone(library),
        settings: Settings::default(),
        abilities: crate::host::detect(|name| std::env::var(name).ok(), cfg!(windows)),
        size: local::size(),
    };
    Ok(match local::run(setup)? {
        Ending::Quit => ExitCode::SUCCESS,
        Ending::Signal(number) => ExitCode::from(128 + number),
    })
}

fn list_tables(library: &Library) -> io::Result<()> {
    let width = library.entries().map(|entry| entry.0.len()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    library.entries().try_for_each(|(name, table)| {
        writeln!(out, "{name:width$}  {:7}  {}", table.mode, table.description)
    })
}
