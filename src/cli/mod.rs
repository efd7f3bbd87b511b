//! The commands.

mod arcade;
mod arcade_args;
mod args;
mod bans;
mod check;
mod completions;
mod failure;
mod home;
mod leaderboard;
mod manual;
mod play;
mod replay;
mod scores;
mod serve;
mod sim;
mod sim_args;
mod stats;
mod wav;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use self::failure::{Failure, complain};
use crate::document::printable;
use crate::store::{Home, find_table, with_own_tables};
use crate::table::Library;
use crate::workshop::STARTER;

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    match dispatch(&Cli::parse()) {
        Ok(code) => code,
        // Whoever was reading has had enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            complain(failure);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: &Cli) -> Result<ExitCode, Failure> {
    let library = Arc::new(Library::built_in()?);
    match &cli.command {
        None | Some(Command::Play(_) | Command::Demo { .. } | Command::Daily | Command::Keys) => {
            return play::run(&library, cli);
        }
        Some(Command::Edit { file, .. }) => return play::edit(&library, file, cli),
        Some(Command::Check(args)) => return Ok(check::run(&library, args)?),
        Some(Command::Sim(args)) => sim::run(find_table(&library, &args.table)?, args)?,
        Some(Command::Replay(args)) => return replay::run(&library, args, cli),
        Some(Command::Stats { json }) => stats::run(&with_own_tables(&library), *json)?,
        Some(Command::Tables) => list_tables(&with_own_tables(&library))?,
        Some(Command::Scores(args)) => {
            let table =
                args.table.as_deref().map(|wanted| find_table(&library, wanted)).transpose()?;
            scores::run(&with_own_tables(&library), table.as_deref(), args.json)?;
        }
        Some(Command::Completions { shell }) => {
            let names: Vec<_> = library.entries().map(|entry| entry.0.to_owned()).collect();
            write!(io::stdout(), "{}", completions::script(*shell, Cli::command(), &names))?;
        }
        Some(Command::Man) => manual::write(Cli::command(), &mut io::stdout())?,
        Some(Command::Serve(args)) => serve::serve(&library, args)?,
        Some(Command::Arcade(command)) => arcade::run(&library, command)?,
        Some(Command::Kiosk { tables }) => return play::kiosk(&library, tables.as_deref(), cli),
        Some(Command::New { file }) => write_starter(file)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn write_starter(path: &Path) -> Result<(), Failure> {
    let name = printable(&path.to_string_lossy());
    File::create_new(path).and_then(|mut file| file.write_all(STARTER.as_bytes())).map_err(
        |error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Failure::Refused(format!("{name} already exists, and is left as it is"))
            }
            _ => Failure::Refused(format!("cannot write {name}: {error}")),
        },
    )?;
    let mut out = io::stdout();
    writeln!(out, "Wrote {name}. `carom play {name}` plays it, and reloads it whenever you save.")?;
    writeln!(out, "`carom edit {name}` opens it in the workbench.")?;
    if let Some(Home { tables, .. }) = Home::find() {
        writeln!(out, "The menu lists the tables in {}.", printable(&tables.to_string_lossy()))?;
    }
    Ok(())
}

fn list_tables(library: &Library) -> io::Result<()> {
    let sound = library.entries().map(|(name, it)| (name, it.mode.name(), it.description.clone()));
    let broken =
        library.broken().iter().map(|(name, error)| (&**name, "broken", error.to_string()));
    let rows: Vec<_> = sound.chain(broken).collect();
    // A file whose name is taken goes by its path, which may stick out.
    let widths = rows.iter().map(|row| row.0.chars().count());
    let width = widths.filter(|&width| width <= 24).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    rows.iter()
        .try_for_each(|(name, mode, about)| writeln!(out, "{name:width$}  {mode:7}  {about}"))
}
