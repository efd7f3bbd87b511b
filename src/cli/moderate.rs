//! `carom arcade`: the operator's commands for a server's leaderboard and bans.

use std::io::{self, Write};

use russh::keys::ssh_key::Fingerprint;

use super::args::Moderate;
use super::failure::Failure;
use super::serve::{about, home};
use crate::document::{grouped, printable};
use crate::host::{Placing, placings, score_lists};
use crate::profile::{Records, Score};
use crate::store::{ArcadeDatabase, DatabaseError};
use crate::table::Library;

pub(super) fn run(library: &Library, command: &Moderate) -> Result<(), Failure> {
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
        Moderate::Players => list_players(&names, &bans, out)?,
        Moderate::RemoveScore { table, place, version } => {
            let (score, has_namesakes) =
                find_score(&records, library, table, *place, version.as_deref())
                    .map_err(Failure::Refused)?;
            database.remove_score(score).map_err(failed)?;
            let list = format!(" from version {:08x}", score.version >> 32);
            writeln!(
                out,
                "Removed {}{}.",
                describe(score),
                if has_namesakes { &list } else { "" }
            )?;
        }
        Moderate::Ban { player } => {
            let key = find_key(&names, player).map_err(Failure::Refused)?;
            database.set_banned(&key, true).map_err(failed)?;
            writeln!(out, "Banned {}.", printable(&key))?;
            if !database.knows(&key).map_err(failed)? {
                writeln!(out, "That key has no name, settings or scores here.")?;
            }
        }
        Moderate::Unban { player } => {
            // The first release also stored fingerprints that match no key, which can be lifted too.
            let listed = bans.iter().find(|&key| key == player).cloned();
            let key = listed.map_or_else(|| find_key(&names, player), Ok);
            let key = key.map_err(Failure::Refused)?;
            if !bans.contains(&key) {
                return Err(Failure::Refused(format!("{} is not banned", printable(player))));
            }
            database.set_banned(&key, false).map_err(failed)?;
            writeln!(out, "Unbanned {}.", printable(&key))?;
        }
    }
    Ok(())
}

fn list_players(
    names: &[(String, String)],
    bans: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    let is_named = |key: &String| names.iter().any(|named| named.1 == *key);
    let nameless = bans.iter().filter(|key| !is_named(key)).map(|key| ("-", key));
    for (name, key) in names.iter().map(|(name, key)| (name.as_str(), key)).chain(nameless) {
        let mark = if bans.contains(key) { " banned" } else { "" };
        writeln!(out, "{:10} {}{mark}", printable(name), printable(key))?;
    }
    Ok(())
}

fn describe(score: &Score) -> String {
    format!("{} by {}", grouped(score.points), printable(&score.initials))
}

/// The one score that the operator can mean, and whether other lists go by the same name.
fn find_score<'r>(
    records: &'r Records,
    library: &Library,
    table: &str,
    place: usize,
    version: Option<&str>,
) -> Result<(&'r Score, bool), String> {
    let is_wanted = |name: &str| printable(name).to_lowercase() == table.to_lowercase();
    let mut rows = placings(records, library, None);
    rows.retain(|row| row.name.as_deref().is_some_and(is_wanted) || is_wanted(&row.score.table));
    if rows.is_empty() {
        return Err("no list has that name; `carom arcade scores` shows them".into());
    }
    let has_namesakes = rows.iter().any(|row| row.score.version != rows[0].score.version);
    let digits = |score: &Score| format!("{:016x}", score.version);
    if let Some(version) = version {
        rows.retain(|row| digits(row.score).starts_with(&version.to_lowercase()));
        if rows.is_empty() {
            return Err(
                "no list of that name has that version; `carom arcade scores` shows them".into()
            );
        }
    }
    rows.retain(|row| row.place == place);
    match rows[..] {
        [] => Err("no score has that place; `carom arcade scores` lists them".into()),
        [Placing { score, .. }] => Ok((score, has_namesakes)),
        _ => Err(rows.iter().fold(
            "that could mean several scores, so none is removed; add one of these:".to_owned(),
            |text, &Placing { score, is_current, .. }| {
                let mark = if is_current { ", on the built-in table" } else { "" };
                format!("{text}\n  --version {}  for {}{mark}", digits(score), describe(score))
            },
        )),
    }
}

/// The fingerprint of the one key that the operator can mean.
fn find_key(names: &[(String, String)], player: &str) -> Result<String, String> {
    let owners = names.iter().filter(|named| named.0.eq_ignore_ascii_case(player));
    let keys: Vec<&str> = owners.map(|named| named.1.as_str()).collect();
    match (&keys[..], player.parse::<Fingerprint>()) {
        ([key], _) => Ok((*key).to_owned()),
        ([_, _, ..], _) => {
            Err(format!("several keys have that name; give one of {}", printable(&keys.join(", "))))
        }
        ([], Ok(fingerprint)) if fingerprint.is_sha256() => Ok(fingerprint.to_string()),
        ([], _) if player.contains(':') => Err(
            "keys are known only by a whole SHA256: fingerprint, as `ssh-keygen -l -E sha256 -f FILE` prints it"
                .into(),
        ),
        ([], _) => Err(
            "no such player; give a name from `carom arcade players`, or a SHA256: fingerprint. A guest has no key to ban"
                .into(),
        ),
    }
}
