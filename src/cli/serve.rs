//! `carom serve`.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, absolute};
use std::time::Duration;

use russh::keys::ssh_key::HashAlg;

use super::arcade_args::Serve;
use super::failure::{Failure, about};
use super::home::{SOCKET, enter, home};
use crate::document::printable;
use crate::host::ssh::{self, AuthorizedKeys, Config, Limits};
use crate::profile;
use crate::store::{ArcadeDatabase, refiling};
use crate::table::Library;

/// As in sshd_config(5), zero stands for no limit.
fn time_limit(seconds: u32) -> Duration {
    Duration::from_secs(if seconds == 0 { u32::MAX } else { seconds }.into())
}

fn start_log(is_verbose: bool) {
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(if is_verbose { tracing::Level::DEBUG } else { tracing::Level::INFO })
        .with_target(false)
        .log_internal_errors(false)
        .init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = printable(&panic.to_string()))));
}

pub(super) fn serve(library: &Library, args: &Serve) -> Result<(), Failure> {
    let (home, levels) = (home()?, profile::levels()?.into());
    start_log(args.verbose);
    let tables =
        ssh::host_tables(library, args.tables.as_deref().map(absolute).transpose()?.as_deref())?;
    let open = |path: &Path| {
        let keys = absolute(path).and_then(|path| AuthorizedKeys::open(&path, tables.clone()));
        keys.map_err(|error| about(path, error))
    };
    let authorized_keys = args.authorized_keys.as_deref().map(open).transpose()?;
    let key = ssh::host_key(&home.host_key).map_err(|error| about(&home.host_key, error))?;
    let database =
        ArcadeDatabase::open(&home.arcade).map_err(|error| about(&home.arcade, error))?;
    for table in tables.borrow().tables().filter(|table| table.digest != table.version) {
        database.refile(refiling(table)).map_err(|error| about(&home.arcade, error))?;
    }
    let limits = Limits {
        max_players: args.max_players,
        max_per_address: args.max_per_address,
        login_time: time_limit(args.login_seconds),
        idle_time: time_limit(args.idle_seconds),
        watch_time: time_limit(args.watch_seconds),
    };
    let fingerprint = key.fingerprint(HashAlg::Sha256);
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
    enter(&home).map_err(|error| about(home.data_folder(), error))?;
    let (address, balancers, socket) = (args.listen, args.proxy_from.clone(), SOCKET.into());
    let config = Config {
        address,
        key,
        limits,
        authorized_keys,
        tables,
        levels,
        database,
        balancers,
        socket,
    };
    ssh::serve(config, announce).map_err(|error| Failure::Refused(error.to_string()))
}
