//! An operator's folder of tables, which is followed as it changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::unreadable;
use super::tables::{Stamp, read_listed, stamp, stem, table_files};
use crate::document::FileError;
use crate::table::{Library, Table};

type Listing = BTreeMap<PathBuf, Stamp>;

#[derive(Debug)]
pub struct HostedTables {
    folder: PathBuf,
    built_in: Library,
    /// The files as they were at the last look, or unset if the folder could not be read then.
    seen: Option<Listing>,
    /// Each file as it was when last read, with the last version of it that loaded.
    read: BTreeMap<PathBuf, (Stamp, Option<Arc<Table>>)>,
}

/// The built-in tables with each `NAME.toml` added as `NAME`, and what is wrong with the files
/// that have changed.
#[derive(Debug)]
pub struct Reading {
    pub library: Library,
    pub faults: Vec<FileError>,
}

fn list(folder: &Path) -> Result<Listing, FileError> {
    let files = table_files(folder).map_err(|error| unreadable(folder, &error))?;
    Ok(files.into_iter().map(|path| (path.clone(), stamp(&path))).collect())
}

impl HostedTables {
    /// It fails only if the folder cannot be read.
    pub fn open(built_in: &Library, folder: &Path) -> Result<(Self, Reading), FileError> {
        let files = list(folder)?;
        let (folder, built_in) = (folder.to_owned(), built_in.clone());
        let mut tables =
            Self { folder, built_in, seen: Some(files.clone()), read: BTreeMap::new() };
        let reading = tables.take_in(files.into_keys().collect());
        Ok((tables, reading))
    }

    /// Gives nothing unless something has changed. Editors save in several steps, so a change counts
    /// only once it has lasted from one look to the next.
    pub fn look(&mut self) -> Option<Reading> {
        let files = match list(&self.folder) {
            Ok(files) => files,
            Err(fault) => {
                self.seen.take()?;
                return Some(Reading { faults: vec![fault], ..self.take_in(Vec::new()) });
            }
        };
        let before = self.seen.replace(files.clone())?;
        let has_changed = |path: &&PathBuf| {
            let now = files.get(*path);
            now == before.get(*path) && now != self.read.get(*path).map(|read| &read.0)
        };
        let gone = self.read.keys().filter(|path| !files.contains_key(*path));
        let changed: Vec<PathBuf> = files.keys().chain(gone).filter(has_changed).cloned().collect();
        (!changed.is_empty()).then(|| self.take_in(changed))
    }

    fn take_in(&mut self, changed: Vec<PathBuf>) -> Reading {
        let mut faults = Vec::new();
        for path in &changed {
            let last = self.read.remove(path).and_then(|read| read.1);
            if let Some(&stamp) = self.seen.as_ref().and_then(|seen| seen.get(path)) {
                let table = read_listed(path).map_err(|fault| faults.push(fault));
                self.read.insert(path.clone(), (stamp, table.ok().map(Arc::new).or(last)));
            }
        }
        let mut library = self.built_in.clone();
        for (path, (_, table)) in &self.read {
            if let Some(table) = table
                && let Err(cause) = library.add(&stem(path), Arc::clone(table))
                && changed.contains(path)
            {
                faults.push(FileError::whole(&path.display().to_string(), cause));
            }
        }
        Reading { library, faults }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::testing::LIBRARY;

    fn text(name: &str) -> String {
        format!("name = \"{name}\"\nsize = [800, 900]\n[ball]\nradius = 15\nstart = [400, 100]\n")
    }

    /// What `mine` is called, and the faults.
    fn summary(Reading { library, faults }: Reading) -> (Option<String>, usize) {
        (library.get("mine").map(|table| table.name.clone()), faults.len())
    }

    #[test]
    fn a_change_counts_once_it_has_lasted_and_a_mistake_keeps_the_last_good_version() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        [("mine.toml", &*text("One")), ("bad.toml", "name ="), ("nova.toml", &text("Twin"))]
            .into_iter()
            .for_each(|(name, text)| write(name, text));
        let (mut tables, first) = HostedTables::open(&LIBRARY, folder.path()).unwrap();
        assert_eq!(summary(first), (Some("One".into()), 2));
        let mut looks = || [(); 3].map(|()| tables.look().map(summary));
        assert_eq!(looks(), [None, None, None]);
        write("mine.toml", &text("Second"));
        assert_eq!(looks(), [None, Some((Some("Second".into()), 0)), None]);
        write("mine.toml", "name");
        assert_eq!(looks(), [None, Some((Some("Second".into()), 1)), None]);
        fs::remove_file(folder.path().join("mine.toml")).unwrap();
        assert_eq!(looks(), [None, Some((None, 0)), None]);
        write("mine.toml", &text("Third"));
        looks();
        fs::remove_dir_all(&folder).unwrap();
        assert_eq!(looks(), [Some((Some("Third".into()), 1)), None, None]);
    }
}
