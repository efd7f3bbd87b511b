//! `carom serve`, and the operator's `carom arcade`.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::ssh_key::{AuthorizedKeys, HashAlg};

use super::args::{Moderate, Serve};
use super::failure::Failure;
use crate::document::grouped;
use crate::document::printable;
use crate::host::ssh::{self, Config, Limits};
use crate::host::{placings, score_lists};
use crate::profile;
use crate::profile::Records;
use crate::store::{ArcadeDatabase, DatabaseError, Home, add_tables, refiling};
use crate::table::Library;

fn about(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Refused(printable(&format!("{}: {error}", path.display())))
}

fn home() -> Result<Home, Failure> {
    Home::find().ok_or_else(|| Failure::Refused("there is no home folder; set CAROM_HOME".into()))
}

pub(super) fn serve(library: &Library, args: &Serve) -> Result<(), Failure> {
    let (home, levels) = (home()?, profile::levels()?.into());
    let library = Arc::new(add_tables(library, args.tables.as_deref())?);
    if let Some(path) = &args.authorized_keys {
        let text = std::fs::read_to_string(path).map_err(|error| about(path, error))?;
        for (line, number) in text.lines().zip(1..) {
            AuthorizedKeys::new(line).try_for_each(|entry| entry.map(drop)).map_err(|error| {
                about(path, format_args!("line {number} is not a public key: {error}"))
            })?;
        }
    }
    let key = ssh::host_key(&home.host_key).map_err(|error| about(&home.host_key, error))?;
    let mut database =
        ArcadeDatabase::open(&home.arcade).map_err(|error| about(&home.arcade, error))?;
    for table in library.tables().filter(|table| table.digest != table.version) {
        database.refile(refiling(table)).map_err(|error| about(&home.arcade, error))?;
    }
    let limits = Limits {
        max_players: args.max_players,
        max_per_address: args.max_per_address,
        login_time: Duration::from_secs(args.login_seconds.into()),
        idle_time: Duration::from_secs(args.idle_seconds.into()),
        watch_time: Duration::from_secs(args.watch_seconds.into()),
        authorized_keys: args.authorized_keys.clone(),
    };
    let fingerprint = key.fingerprint(HashAlg::Sha256);
    let level = if args.verbose { tracing::Level::DEBUG } else { tracing::Level::INFO };
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(level)
        .with_target(false)
        .log_internal_errors(false)
        .init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = printable(&panic.to_string()))));
    let announce = |address: SocketAddr| {
        let (host, port) = (
            if address.ip().is_unspecified() {
                "localhost".into()
            } else {
                address.ip().to_string()
            },
            address.port(),
        );
        let reach = match address.ip().is_loopback() {
            true => format!(
                "Only this machine can connect. To let others in: carom serve --listen 0.0.0.0:{port}"
            ),
            false => "Others connect the same way, with this machine's name or address.".into(),
        };
        // Nobody may be reading, and that is no reason to stop.
        _ = writeln!(
            io::stdout(),
            "Listening on {address}\nHost key: {fingerprint}\nTo play: ssh -p {port} {host}\n{reach}"
        );
    };
    ssh::serve(Config { address: args.listen, key, limits, library, levels, database }, announce)
        .map_err(|error| Failure::Refused(error.to_string()))
}

pub(super) fn moderate(library: &Library, command: &Moderate) -> Result<(), Failure> {
    let path = home()?.arcade;
    if !path.exists() {
        return Err(about(&path, "no such file; has `carom serve` run with this home?"));
    }
    let failed = |error: DatabaseError| about(&path, error);
    let database = ArcadeDatabase::open(&path).map_err(failed)?;
    let records = Records { scores: database.leaderboard().map_err(failed)?, ..Records::default() };
    let (names, bans, out) =
        (database.names().map_err(failed)?, database.bans().map_err(failed)?, &mut io::stdout());
    match command {
        Moderate::Scores => write!(out, "{}", score_lists(&records, library, None))?,
        Moderate::Players => {
            let nameless = bans
                .iter()
                .filter(|key| !names.iter().any(|named| named.1 == **key))
                .map(|key| ("-", key));
            for (name, key) in names.iter().map(|(name, key)| (name.as_str(), key)).chain(nameless)
            {
                writeln!(
                    out,
                    "{:10} {}{}",
                    printable(name),
                    printable(key),
                    if bans.contains(key) { " banned" } else { "" }
                )?;
            }
        }
        Moderate::RemoveScore { table, place } => {
            let is_wanted = |name: &str| name.eq_ignore_ascii_case(table);
            let found = placings(&records, library, None)
                .into_iter()
                .find(|&(score, at, name)| at == *place && is_wanted(name.unwrap_or(&score.table)));
            let (score, ..) = found.ok_or_else(|| {
                Failure::Refused("no score has that place; `carom arcade scores` lists them".into())
            })?;
            database.remove_score(score).map_err(failed)?;
            let (points, name) = (grouped(score.points), printable(&score.initials));
            writeln!(out, "Removed {points} by {name}.")?;
        }
        Moderate::Ban { player } | Moderate::Unban { player } => {
            let named = names
                .iter()
                .find(|named| named.0.eq_ignore_ascii_case(player))
                .map(|named| &named.1);
            let key = named
                .or(player.parse::<russh::keys::ssh_key::Fingerprint>().is_ok().then_some(player));
            let key = key.ok_or_else(|| Failure::Refused("no such player; give a name from `carom arcade players`, or a SHA256: fingerprint".into()))?;
            let bans = matches!(command, Moderate::Ban { .. });
            database.set_banned(key, bans).map_err(failed)?;
            writeln!(out, "{} {}.", if bans { "Banned" } else { "Unbanned" }, printable(key))?;
        }
    }
    Ok(())
}
