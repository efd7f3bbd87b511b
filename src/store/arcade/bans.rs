//! Who is kept out, and until when.

use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;
use jiff::Timestamp;
use rusqlite::{Row, params};

use super::schema::ArcadeDatabase;
use crate::arcade::Identity;
use crate::document::printable;
use crate::store::sqlite::DatabaseError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// By its fingerprint.
    Key(String),
    Network(IpNet),
}

impl Target {
    /// Reads what [`Self::stored`] gave.
    pub fn read(text: String) -> Self {
        text.parse().map_or(Self::Key(text), Self::Network)
    }

    pub fn stored(&self) -> String {
        match self {
            Self::Key(fingerprint) => fingerprint.clone(),
            Self::Network(network) => network.to_string(),
        }
    }

    pub fn has_address(&self, address: IpAddr) -> bool {
        matches!(self, Self::Network(network) if network.contains(&address.to_canonical()))
    }

    pub fn covers(&self, identity: &Identity, address: IpAddr) -> bool {
        matches!(self, Self::Key(key) if identity.fingerprint() == Some(key))
            || self.has_address(address)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.stored()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub target: Target,
    /// Unset if it is for good.
    pub until: Option<Timestamp>,
}

impl Ban {
    /// Such as ` until 2026-01-31 20:15 UTC`, or nothing.
    pub fn term(&self) -> String {
        self.until
            .map(|it| it.strftime(" until %Y-%m-%d %H:%M UTC").to_string())
            .unwrap_or_default()
    }
}

impl ArcadeDatabase {
    /// Those that are in force.
    pub fn bans(&self) -> Result<Vec<Ban>, DatabaseError> {
        let ban = |row: &Row<'_>| {
            let until =
                row.get::<_, Option<i64>>(1)?.and_then(|it| Timestamp::from_second(it).ok());
            Ok(Ban { target: Target::read(row.get(0)?), until })
        };
        let mut bans = self.connection.prepare("SELECT target, until FROM bans_in_force")?;
        Ok(bans.query_map([], ban)?.collect::<Result<_, _>>()?)
    }

    /// It takes the place of any earlier ban of the same target.
    pub fn ban(&self, Ban { target, until }: &Ban) -> Result<(), DatabaseError> {
        let (batch, target) = (self.begin()?, target.stored());
        batch.execute("INSERT OR IGNORE INTO bans VALUES (?1)", [&target])?;
        batch.execute("DELETE FROM ban_ends WHERE fingerprint = ?1", [&target])?;
        let end = params![target, until.map(Timestamp::as_second)];
        batch.execute("INSERT INTO ban_ends SELECT ?1, ?2 WHERE ?2 NOT NULL", end)?;
        Ok(batch.commit()?)
    }

    pub fn unban(&self, target: &Target) -> Result<(), DatabaseError> {
        let batch = self.begin()?;
        batch.execute("DELETE FROM bans WHERE fingerprint = ?1", [target.stored()])?;
        batch.execute("DELETE FROM ban_ends WHERE fingerprint = ?1", [target.stored()])?;
        Ok(batch.commit()?)
    }
}
