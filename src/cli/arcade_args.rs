//! The command lines of `carom serve` and `carom arcade`.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use ipnet::IpNet;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use crate::arcade::MESSAGE_LENGTH;
use crate::document::printable;

#[derive(Debug, Args)]
pub struct Serve {
    /// Where to listen; 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:2222")]
    pub listen: SocketAddr,
    /// Also offer the tables in this folder, each under its file's name, and follow its changes
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// Let in only the keys in this file, which is read as sshd(8) reads it
    #[arg(long, value_name = "FILE")]
    pub authorized_keys: Option<PathBuf>,
    /// Expect the PROXY protocol from these balancers, each an address or a range
    #[arg(long, value_name = "ADDR[/BITS]", value_delimiter = ',', value_parser = network)]
    pub proxy_from: Vec<IpNet>,
    /// The most connections in all
    #[arg(long, value_name = "N", default_value_t = 256)]
    pub max_players: usize,
    /// The most connections from one address
    #[arg(long, value_name = "N", default_value_t = 40)]
    pub max_per_address: usize,
    /// How long a client may take to log in; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 120)]
    pub login_seconds: u32,
    /// How long a player may go without a key or a click; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub idle_seconds: u32,
    /// The same, for a demo or a spectator
    #[arg(long, value_name = "N", default_value_t = 7200)]
    pub watch_seconds: u32,
    /// Also log connections that fail
    #[arg(long)]
    pub verbose: bool,
}

#[derive(Debug, Subcommand)]
pub enum Operate {
    /// Show who is here, and how the server is doing; exit with 1 if none is running
    Status {
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print the leaderboard
    Scores {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// List the named players with their keys, and the bans
    Players,
    /// Take a score off the leaderboard
    RemoveScore {
        /// The table's name, as `carom arcade scores` shows it
        table: String,
        /// The score's place on that list
        place: usize,
        /// Which list, if the table has several: the version in its heading
        #[arg(long, value_name = "HEX")]
        version: Option<String>,
    },
    /// Show or set the message of the day
    Motd {
        /// One line, which everyone here sees at once
        #[arg(value_parser = message)]
        message: Option<String>,
        /// Take the message down
        #[arg(long, conflicts_with = "message")]
        clear: bool,
    },
    /// End someone's visit; they may come back
    Kick {
        /// A name, or the @N that `carom arcade status` shows
        visitor: String,
    },
    /// Throw someone out, keep them out, and hide a key's scores
    Ban {
        /// A name, an @N, a key's SHA256: fingerprint, or an address or range. A guest is banned by address
        player: String,
        /// Only for so long, such as 30m, 12h or 7d
        #[arg(long = "for", value_name = "TIME", value_parser = end_of_term)]
        until: Option<Timestamp>,
    },
    /// Lift a ban
    Unban {
        /// A player's name, or what `carom arcade players` lists as banned
        player: String,
    },
    /// Copy the database, the replays and the host key; safe while the server runs
    Backup {
        /// The folder to make
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Put a backup in place, while the server is stopped; what it replaces is moved aside
    Restore {
        /// A folder that `backup` made
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

pub fn network(text: &str) -> Result<IpNet, String> {
    let address = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    match address.or(text.parse::<IpNet>()) {
        Ok(network) if network == network.trunc() => Ok(network),
        Ok(network) => Err(format!("it has bits beyond its mask; is it {}?", network.trunc())),
        Err(_) => {
            Err("it is neither an address, such as 192.0.2.7, nor a range, such as 192.0.2.0/24"
                .into())
        }
    }
}

fn message(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("it is empty; --clear takes the message down".into()),
        text if printable(text) != text => {
            Err("it must be one line, with no control characters".into())
        }
        text if text.chars().count() > MESSAGE_LENGTH => Err(format!(
            "it has {} characters, and the most is {MESSAGE_LENGTH}",
            text.chars().count()
        )),
        text => Ok(text.into()),
    }
}

fn end_of_term(text: &str) -> Result<Timestamp, &'static str> {
    let term = text.parse::<Span>().ok().filter(Span::is_positive);
    let term = term.ok_or("give a number above zero and its unit, such as 30m, 12h or 7d")?;
    let end = Timestamp::now().to_zoned_datetime(TimeZone::UTC).checked_add(term);
    Ok(end.map_err(|_| "it is too long; without --for, a ban is for good")?.timestamp())
}
