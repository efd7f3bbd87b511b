//! `carom arcade players`, `ban` and `unban`.

use jiff::Timestamp;
use russh::keys::ssh_key::Fingerprint;

use super::arcade_args::network;
use super::failure::Failure;
use crate::document::printable;
use crate::store::{ArcadeDatabase, Ban, Target};

pub(super) fn list_players(database: &ArcadeDatabase) -> Result<String, Failure> {
    let (names, mut bans, mut text) = (database.names()?, database.bans()?, String::new());
    let mark = |ban: Ban| format!(" banned{}", ban.term());
    for (name, key) in names {
        let key = Target::Key(key);
        let ban = bans.extract_if(.., |ban| ban.target == key).next();
        text += &format!("{:10} {key}{}\n", printable(&name), ban.map(mark).unwrap_or_default());
    }
    text.extend(
        bans.into_iter().map(|ban| format!("{:10} {}{}\n", "-", ban.target.clone(), mark(ban))),
    );
    Ok(text)
}

/// `identify` asks the running server about a visitor.
pub(super) fn ban(
    database: &ArcadeDatabase,
    player: &str,
    until: Option<Timestamp>,
    identify: impl FnOnce() -> Result<String, Failure>,
) -> Result<String, Failure> {
    let unknown = |cause| {
        let cause = match cause {
            Failure::Refused(cause) => cause,
            other => other.to_string(),
        };
        Failure::Refused(format!(
            "no key has that name, and a guest has no key, so is banned by address while they are here: {cause}"
        ))
    };
    let known = find(database, player)?;
    let target = known.map_or_else(|| identify().map(Target::read).map_err(unknown), Ok)?;
    let ban = Ban { target, until };
    database.ban(&ban)?;
    let is_stranger = matches!(&ban.target, Target::Key(key) if !database.knows(key)?);
    let note = if is_stranger { "That key has no name, settings or scores here.\n" } else { "" };
    Ok(format!("Banned {}{}.\n{note}", ban.target, ban.term()))
}

pub(super) fn unban(database: &ArcadeDatabase, player: &str) -> Result<String, Failure> {
    let mut banned = database.bans()?.into_iter().map(|ban| ban.target);
    // The first release also stored fingerprints that match no key, which can be lifted too.
    let listed = banned.clone().find(|target| target.stored() == player);
    let target = if listed.is_some() { listed } else { find(database, player)? };
    let Some(target) = banned.find(|banned| Some(banned) == target.as_ref()) else {
        let cause =
            format!("{} is not banned; `carom arcade players` lists the bans", printable(player));
        return Err(Failure::Refused(cause));
    };
    database.unban(&target)?;
    Ok(format!("Unbanned {target}.\n"))
}

/// The one key or range that the operator can mean; nothing if it could only be a visitor.
fn find(database: &ArcadeDatabase, player: &str) -> Result<Option<Target>, Failure> {
    let owners = database.names()?.into_iter().filter(|it| it.0.eq_ignore_ascii_case(player));
    let keys: Vec<String> = owners.map(|named| named.1).collect();
    let is_address = |c: char| c.is_ascii_hexdigit() || ".:/".contains(c);
    let found = match (&keys[..], player.parse::<Fingerprint>()) {
        ([key], _) => Ok(Target::Key(key.clone())),
        ([_, _, ..], _) => {
            Err(format!("several keys have that name; give one of {}", printable(&keys.join(", "))))
        }
        ([], Ok(fingerprint)) if fingerprint.is_sha256() => Ok(Target::Key(fingerprint.to_string())),
        ([], _) if player.contains(['.', ':']) && player.chars().all(is_address) => {
            network(player).map(Target::Network).map_err(|cause| format!("{player}: {cause}"))
        }
        ([], _) if player.contains(':') => Err(
            "keys are known only by a whole SHA256: fingerprint, as `ssh-keygen -l -E sha256 -f FILE` prints it"
                .into(),
        ),
        ([], _) => return Ok(None),
    };
    found.map(Some).map_err(Failure::Refused)
}
