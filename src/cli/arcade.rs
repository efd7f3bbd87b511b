//! `carom arcade`: the operator's commands.

use std::io::{self, Write};
use std::path::{Path, absolute};

use super::arcade_args::Operate;
use super::failure::{Failure, about};
use super::home::{SOCKET, enter, home};
use super::{bans, leaderboard};
use crate::document::printable;
use crate::host::ssh::{self, Order};
use crate::store::{self, ArcadeDatabase, DatabaseError, Home};
use crate::table::Library;

pub(super) fn run(library: &Library, command: &Operate) -> Result<(), Failure> {
    let home = home()?;
    let open = || ArcadeDatabase::open(existing(&home)?).map_err(Failure::from);
    let text = match command {
        Operate::Status { json: false } => order(&home, &Order::Status),
        Operate::Status { json: true } => order(&home, &Order::StatusAsJson),
        Operate::Kick { visitor } => order(&home, &Order::Kick(visitor.clone())),
        Operate::Scores { json } => open().and_then(|it| leaderboard::list(&it, library, *json)),
        Operate::RemoveScore { table, place, version } => open()
            .and_then(|it| leaderboard::remove(&it, library, table, *place, version.as_deref())),
        Operate::Players => open().and_then(|it| bans::list_players(&it)),
        Operate::Ban { player, until } => {
            let identify = || order(&home, &Order::Identify(player.clone()));
            open().and_then(|it| bans::ban(&it, player, *until, identify))
        }
        Operate::Unban { player } => open().and_then(|it| bans::unban(&it, player)),
        Operate::Motd { message, clear } => {
            open().and_then(|it| motd(&it, message.as_deref(), *clear))
        }
        Operate::Backup { folder } => back_up(&home, folder),
        Operate::Restore { folder } => restore(&home, &absolute(folder)?),
    };
    let text = text.map_err(|failure| match failure {
        Failure::Database(error) => about(&home.arcade, error),
        other => other,
    })?;
    Ok(write!(io::stdout(), "{text}")?)
}

fn existing(home: &Home) -> Result<&Path, Failure> {
    let missing = || about(&home.arcade, "no such file; has `carom serve` run with this home?");
    home.arcade.exists().then_some(&*home.arcade).ok_or_else(missing)
}

/// Gives nothing if no server is running.
fn try_order(home: &Home, order: &Order) -> io::Result<Option<Result<String, String>>> {
    if !home.data_folder().exists() {
        return Ok(None);
    }
    enter(home).and_then(|()| ssh::order(SOCKET.as_ref(), order))
}

fn order(home: &Home, order: &Order) -> Result<String, Failure> {
    match try_order(home, order).map_err(|error| about(&home.data_folder().join(SOCKET), error))? {
        Some(answer) => answer.map_err(Failure::Refused),
        None => Err(about(home.data_folder(), "no server is running with this home")),
    }
}

fn motd(database: &ArcadeDatabase, message: Option<&str>, clears: bool) -> Result<String, Failure> {
    if clears || message.is_some() {
        database.set_message(message)?;
    }
    Ok(database.message()?.unwrap_or("There is no message of the day.".into()) + "\n")
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn back_up(home: &Home, folder: &Path) -> Result<String, Failure> {
    existing(home)?;
    store::back_up(home, folder).map_err(|error| match error {
        DatabaseError::Damaged | DatabaseError::Newer(_) => error.into(),
        _ => about(folder, error),
    })?;
    Ok(format!("Backed up to {0}. `carom arcade restore {0}` puts it back.\n", shown(folder)))
}

fn restore(home: &Home, folder: &Path) -> Result<String, Failure> {
    match try_order(home, &Order::Status) {
        Ok(None) => {}
        // There, files that a server has open cannot be moved.
        Err(error) if error.kind() == io::ErrorKind::Unsupported => {}
        _ => {
            return Err(Failure::Refused(
                "a server is running with this home; stop it first".into(),
            ));
        }
    }
    let aside = store::restore(home, folder).map_err(|error| about(folder, error))?;
    let aside = aside.map(|aside| format!(" What it replaces is in {}.", shown(&aside)));
    Ok(format!("Restored {}.{}\n", shown(folder), aside.unwrap_or_default()))
}
