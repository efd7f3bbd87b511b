//! A folder of replays, one file for each game.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::read_up_to;
use crate::profile::{GameId, GameState};
use crate::replay::{MOST_BYTES, SavedGame};

#[derive(Clone, Debug)]
pub struct ReplayFolder(PathBuf);

const EXTENSION: &str = ".carom";

pub fn read_replay(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(path, MOST_BYTES)
}

impl ReplayFolder {
    /// The player's own, which is beside their database.
    pub fn own(database: &Path) -> Self {
        Self(database.with_file_name("replays"))
    }

    pub fn of_arcade(database: &Path) -> Self {
        Self(database.with_file_name("arcade-replays"))
    }

    pub fn path(&self, id: GameId) -> PathBuf {
        self.0.join(format!("{id}{EXTENSION}"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Those that have a file.
    pub fn games(&self) -> io::Result<Vec<GameId>> {
        if !self.0.exists() {
            return Ok(Vec::new());
        }
        let id =
            |file: fs::DirEntry| file.file_name().to_str()?.strip_suffix(EXTENSION)?.parse().ok();
        self.0.read_dir()?.filter_map(|file| file.map(id).transpose()).collect()
    }

    pub fn read(&self, id: GameId) -> Result<Vec<u8>, String> {
        read_replay(&self.path(id)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => "it is no longer kept".into(),
            _ => error.to_string(),
        })
    }

    /// Replaces a game's file in one step, and tells its size. That is 0 if it has no replay.
    pub fn write(&self, game: &SavedGame) -> io::Result<usize> {
        let Some(replay) = &game.replay else {
            self.remove(game.entry.id);
            return Ok(0);
        };
        let bytes = replay.to_bytes()?;
        fs::create_dir_all(&self.0)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.0)?;
        draft.write_all(&bytes)?;
        // A running game is saved again in seconds, and a server has hundreds of them.
        if game.entry.state != GameState::Running {
            draft.as_file().sync_all()?;
        }
        draft.persist(self.path(game.entry.id))?;
        Ok(bytes.len())
    }

    /// A file that cannot be removed only takes up room.
    pub fn remove(&self, id: GameId) {
        _ = fs::remove_file(self.path(id));
    }
}
