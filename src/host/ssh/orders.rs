//! What an operator can ask of a running server.

use std::fmt;

use tracing::info;

use super::admission::network;
use super::dismissal::Dismissal;
use super::roster::Entry;
use super::server::Server;
use super::status::Status;
use crate::arcade::{Identity, shown_name};
use crate::document::printable;
use crate::store::Target;

/// A visitor goes by their name, or by `@` and the number of their visit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Status,
    StatusAsJson,
    Kick(String),
    /// Asks what a ban of this visitor would have to keep out.
    Identify(String),
}

/// One line, which [`Order::parse`] reads back.
impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status => write!(f, "status text"),
            Self::StatusAsJson => write!(f, "status json"),
            Self::Kick(visitor) => write!(f, "kick {}", printable(visitor)),
            Self::Identify(visitor) => write!(f, "identify {}", printable(visitor)),
        }
    }
}

impl Order {
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        match line.split_once(' ') {
            Some(("status", "text")) => Ok(Self::Status),
            Some(("status", "json")) => Ok(Self::StatusAsJson),
            Some(("kick", visitor)) => Ok(Self::Kick(visitor.into())),
            Some(("identify", visitor)) => Ok(Self::Identify(visitor.into())),
            _ => Err("the server is an older carom, and does not know this command".into()),
        }
    }

    /// Gives the answer, or the reason why there is none.
    pub(super) async fn carry_out(self, server: &Server) -> Result<String, String> {
        Ok(match self {
            Self::Status => Status::measure(server).await.to_string(),
            Self::StatusAsJson => format!("{:#}\n", Status::measure(server).await.to_json()),
            Self::Kick(visitor) => {
                let (numbers, Entry { peer, .. }) = find(server, &visitor)?;
                numbers.into_iter().for_each(|it| server.roster.dismiss(it, Dismissal::Kicked));
                info!(%peer, "kicked");
                format!("Kicked {visitor}, who came from {}.\n", peer.ip().to_canonical())
            }
            Self::Identify(visitor) => match find(server, &visitor)?.1 {
                Entry { identity: Identity::Key(key), .. } => Target::Key(key).stored(),
                Entry { peer, .. } => Target::Network(network(peer.ip())).stored(),
            },
        })
    }
}

/// The visits of the one person that the operator can mean, and the first of them.
fn find(server: &Server, wanted: &str) -> Result<(Vec<u64>, Entry), String> {
    let (present, mut entries) = (server.arcade.visitors(), server.roster.entries());
    let names = [false, true].map(|is_guest| shown_name(Some(wanted), is_guest));
    entries.retain(|number, entry| {
        let is_called = |name: &String| {
            present.get(number).is_some_and(|it| it.name.eq_ignore_ascii_case(name))
        };
        wanted == format!("@{number}")
            || entry.identity.fingerprint() == Some(wanted)
            || names.iter().any(is_called)
    });
    let numbers: Vec<u64> = entries.keys().copied().collect();
    match entries.values().next() {
        None => Err("nobody here goes by that; `carom arcade status` lists the visitors".into()),
        Some(first) if entries.values().all(|it| it.identity == first.identity) => {
            Ok((numbers, first.clone()))
        }
        Some(_) => {
            let numbers: Vec<String> = numbers.iter().map(|number| format!("@{number}")).collect();
            Err(format!("several visitors have that name; give one of {}", numbers.join(", ")))
        }
    }
}
