//! Tables by name. The built-in ones are the files in `tables/`, which the build script lists.

use std::sync::Arc;

use super::group::name_flaw;
use super::{Mode, Table};
use crate::document::FileError;

/// The default table.
const FLAGSHIP: &str = "nova";

const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/tables.rs"));

#[derive(Clone, Debug)]
pub struct Library {
    /// The flagship, then the other tables by mode and name, with `classic` after the designed
    /// pinball tables, and last the player's own.
    tables: Vec<(String, Arc<Table>)>,
    /// How many of them are the player's own.
    own: usize,
    /// The player's files that did not load, each with the name that it would have had.
    broken: Vec<(String, FileError)>,
}

/// Whether two names of tables are the same, in any letter case.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Library {
    pub fn built_in() -> Result<Self, FileError> {
        let read = |&(name, text): &(&str, &str)| {
            Ok((name.to_owned(), Arc::new(Table::parse(name, text.as_bytes())?)))
        };
        let mut tables = SOURCES.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        tables.sort_by_key(|(name, table)| (name != FLAGSHIP, table.mode, name == "classic"));
        Ok(Self { tables, own: 0, broken: Vec::new() })
    }

    /// Adds a table at the end, or says why it cannot have that name.
    pub fn add(&mut self, name: &str, table: Arc<Table>) -> Result<(), String> {
        let flaw = name_flaw(name).or(self.get(name).map(|_| "is already taken by another table"));
        if let Some(flaw) = flaw {
            return Err(format!("the file's name {flaw}"));
        }
        self.tables.push((name.to_owned(), table));
        Ok(())
    }

    /// Adds one of the player's own files at the end, under a name that is not taken.
    pub fn add_own(&mut self, name: String, table: Result<Table, FileError>) {
        match table {
            Ok(table) => {
                self.tables.push((name, Arc::new(table)));
                self.own += 1;
            }
            Err(error) => self.broken.push((name, error)),
        }
    }

    pub fn is_own(&self, name: &str) -> bool {
        self.tables.iter().rev().take(self.own).any(|entry| entry.0 == name)
    }

    pub fn broken(&self) -> &[(String, FileError)] {
        &self.broken
    }

    pub fn flagship(&self) -> &Arc<Table> {
        &self.tables[0].1
    }

    /// The first table for a mode, or else the flagship.
    pub fn first(&self, mode: Mode) -> &Arc<Table> {
        self.tables().find(|table| table.mode == mode).unwrap_or(self.flagship())
    }

    /// The table that follows this one, round and round.
    pub fn after(&self, table: &Table) -> &Arc<Table> {
        // The player may have a copy of a table, and going on from the first would never pass it.
        let place = self.tables.iter().position(|entry| std::ptr::eq(&*entry.1, table));
        let place = place.or_else(|| self.tables().position(|each| each.digest == table.digest));
        place.and_then(|place| self.tables().nth(place + 1)).unwrap_or(self.flagship())
    }

    /// Letter case does not matter.
    pub fn get(&self, name: &str) -> Option<&Arc<Table>> {
        self.entries().find(|entry| is_same_name(entry.0, name)).map(|entry| entry.1)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &Arc<Table>)> {
        self.tables.iter().map(|(name, table)| (name.as_str(), table))
    }

    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.entries().map(|entry| entry.1)
    }
}
