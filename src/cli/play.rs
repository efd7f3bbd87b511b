//! The commands that take over the terminal.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use super::args::{Cli, Command};
use super::failure::{Failure, complain};
use super::home::home;
use super::scores;
use crate::app::{Setup, Start};
use crate::arcade::RemoteCommand;
use crate::host::{NOT_TEXT, answer, epoch, local, random};
use crate::profile::{self, Abilities, Dialect, Reach};
use crate::store::User;
use crate::store::{
    Home, HostedTables, ReplayFolder, find_table, open_for_editing, read_settings, table_file,
    with_own_tables,
};
use crate::table::Library;
use crate::terminal;

pub(super) fn run(library: &Arc<Library>, cli: &Cli) -> Result<ExitCode, Failure> {
    let wanted = cli.game().and_then(|game| game.table.clone());
    let table = wanted.as_deref().map(|wanted| find_table(library, wanted)).transpose()?;
    let start = match cli.command {
        Some(Command::Play(_)) => {
            Start::Play(table.unwrap_or_else(|| Arc::clone(library.flagship())))
        }
        Some(Command::Demo { .. }) => Start::Demo(table),
        Some(Command::Daily) => Start::Daily,
        Some(Command::Keys) => Start::KeyTest,
        _ => Start::Title,
    };
    let watched = wanted.and_then(|it| table_file(library, &it)).filter(|path| path.is_file());
    take_terminal(&Arc::new(with_own_tables(library)), cli, start, watched, User::Owner)
}

/// Opens a table's file in the workbench.
pub(super) fn edit(library: &Arc<Library>, wanted: &Path, cli: &Cli) -> Result<ExitCode, Failure> {
    let (path, opening) = open_for_editing(library, wanted)?;
    take_terminal(library, cli, Start::Edit(Arc::new(opening)), Some(path), User::Owner)
}

/// For OpenSSH's `ForceCommand`: does what the client asked for, if a visitor may ask for that.
pub(super) fn kiosk(
    library: &Library,
    tables: Option<&Path>,
    cli: &Cli,
) -> Result<ExitCode, Failure> {
    let hosted = tables.map(|folder| HostedTables::open(library, folder)).transpose()?;
    let library = Arc::new(hosted.map_or_else(
        || library.clone(),
        |(_, reading)| {
            reading.faults.iter().for_each(|fault| complain(format_args!("skipped {fault}")));
            reading.library
        },
    ));
    let command = std::env::var_os("SSH_ORIGINAL_COMMAND").unwrap_or_default();
    match RemoteCommand::parse(&command.to_string_lossy(), &library).map_err(Failure::Refused)? {
        RemoteCommand::Ask(query) => {
            write!(
                io::stdout(),
                "{}",
                answer(&query, &scores::refiled_records(&library, None)?, &library)
            )?;
        }
        RemoteCommand::Replay(_) if io::stdout().is_terminal() => {
            return Err(Failure::Refused(NOT_TEXT.into()));
        }
        RemoteCommand::Replay(id) => {
            let bytes = ReplayFolder::own(&home()?.database).read(id);
            let cause = |cause| Failure::Refused(format!("cannot send that replay: {cause}"));
            io::stdout().write_all(&bytes.map_err(cause)?)?;
        }
        command => return take_terminal(&library, cli, command.into(), None, User::Visitor),
    }
    io::stdout().flush()?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn take_terminal(
    library: &Arc<Library>,
    cli: &Cli,
    start: Start,
    watched: Option<PathBuf>,
    user: User,
) -> Result<ExitCode, Failure> {
    let home = Home::find();
    let mut settings =
        home.as_ref().map(|home| read_settings(&home.settings)).transpose()?.unwrap_or_default();
    settings.glyphs = cli.glyphs.unwrap_or(settings.glyphs);
    settings.color = cli.color.unwrap_or(settings.color);
    settings.sound.is_on = (settings.sound.is_on || cli.sound) && !cli.mute;
    settings.sound.in_demos |= cli.sound;
    settings.sound.bell &= !cli.mute;
    local::require_terminal()
        .map_err(|cause| Failure::Refused(format!("carom needs a terminal to play in: {cause}")))?;
    let detected =
        terminal::detect(|name| std::env::var(name).ok(), cfg!(windows) || user == User::Visitor);
    let dialect = if cfg!(windows) { Dialect::WindowsConsole } else { detected.dialect };
    let is_login = ["SSH_CONNECTION", "SSH_TTY"]
        .into_iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    let reach = match user {
        User::Visitor => Reach::Hosted,
        User::Owner if is_login => Reach::Ssh,
        User::Owner => Reach::Local,
    };
    let window = local::window();
    let setup = Setup {
        start,
        seed: cli.seed().unwrap_or_else(random),
        entropy: random(),
        epoch: epoch(Duration::ZERO),
        exits_on_key: matches!(cli.command, Some(Command::Demo { exit_on_key: true, .. })),
        library: Arc::clone(library),
        levels: profile::levels()?.into(),
        settings,
        abilities: Abilities { dialect, reach, cell: window.cell, ..detected },
        size: window.size,
    };
    let outcome = local::run(setup, home, watched, user)?;
    outcome.parting_words.iter().try_for_each(|words| writeln!(io::stdout(), "{words}"))?;
    outcome.trouble.into_iter().for_each(complain);
    if matches!(cli.command, Some(Command::Keys)) {
        outcome
            .terminal_report
            .iter()
            .try_for_each(|(label, finding)| writeln!(io::stdout(), "{label:15}{finding}"))?;
    }
    Ok(match outcome.ending {
        local::Ending::Quit => ExitCode::SUCCESS,
        local::Ending::Signal(number) => ExitCode::from(128 + number),
    })
}
