//! Where the files are.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub const NO_HOME: &str = "there is no home folder; set CAROM_HOME";

#[derive(Clone, Debug)]
pub struct Home {
    pub settings: PathBuf,
    pub database: PathBuf,
    /// The folder of the player's own tables.
    pub tables: PathBuf,
    /// A server's own files.
    pub arcade: PathBuf,
    pub host_key: PathBuf,
}

impl Home {
    /// `CAROM_HOME` if it is set, or else the platform's usual folders.
    pub fn find() -> Option<Self> {
        if let Some(folder) = std::env::var_os("CAROM_HOME").filter(|folder| !folder.is_empty()) {
            return Some(Self::at(folder.into()));
        }
        let platform = etcetera::choose_base_strategy().ok()?;
        let settings = Self::at(platform.config_dir().join("carom")).settings;
        Some(Self { settings, ..Self::at(platform.data_dir().join("carom")) })
    }

    /// Where all but the settings are.
    pub fn data_folder(&self) -> &Path {
        self.database.parent().unwrap_or(&self.database)
    }

    pub fn at(folder: PathBuf) -> Self {
        // SQLite would read a path that starts with `file:` as a URI.
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        Self {
            settings: folder.join("settings.toml"),
            database: folder.join("carom.db"),
            tables: folder.join("tables"),
            arcade: folder.join("arcade.db"),
            host_key: folder.join("host_key"),
        }
    }
}
