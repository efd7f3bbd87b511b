//! A copy of all that a server keeps: a folder with the same files as its home.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::schema::SCHEMA;
use crate::store::file::PATIENCE;
use crate::store::home::Home;
use crate::store::replays::ReplayFolder;
use crate::store::sqlite::{DatabaseError, open};

fn refusal(cause: &str) -> DatabaseError {
    io::Error::other(cause).into()
}

/// A file that is not there is no loss: a running server drops replays all the time.
fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The database is copied as it was at one moment, and is not brought up to date. Replays are
/// written before their rows and replaced in one step, so those that are copied after it are whole.
fn copy(from: &Home, to: &Home) -> Result<(), DatabaseError> {
    let database = open(&from.arcade, PATIENCE)?;
    if SCHEMA.version(&database)? == 0 {
        return Err(DatabaseError::Damaged);
    }
    let copy = to.arcade.to_str().ok_or_else(|| refusal("the folder's name is not UTF-8"))?;
    database.execute("VACUUM INTO ?1", [copy])?;
    let mut files = vec![(from.host_key.clone(), to.host_key.clone())];
    let [old, new] = [from, to].map(|home| ReplayFolder::of_arcade(&home.arcade));
    fs::create_dir(new.folder())?;
    files.extend(old.games()?.into_iter().map(|id| (old.path(id), new.path(id))));
    for (from, to) in files {
        unless_missing(fs::copy(from, to))?;
    }
    Ok(fs::File::options().write(true).open(copy)?.sync_all()?)
}

/// Makes `folder`, which appears only once it is whole. Only its owner can read it.
pub fn back_up(home: &Home, folder: &Path) -> Result<(), DatabaseError> {
    let folder = std::path::absolute(folder)?;
    if folder.exists() && !folder.read_dir().is_ok_and(|mut files| files.next().is_none()) {
        return Err(refusal("it exists already, and is left as it is; name a new folder"));
    }
    let parent = folder.parent().unwrap_or(&folder);
    fs::create_dir_all(parent)?;
    let draft = private_folder(parent, ".backup-")?;
    copy(home, &Home::at(draft.path().into()))?;
    unless_missing(fs::remove_dir(&folder))?;
    Ok(fs::rename(draft.path(), &folder)?)
}

/// Puts a backup in the place of a home's own files, and gives the folder to which those have gone,
/// if there were any. No server may be running.
pub fn restore(home: &Home, folder: &Path) -> Result<Option<PathBuf>, DatabaseError> {
    let backup = Home::at(folder.into());
    if !backup.arcade.is_file() {
        return Err(refusal("it is not a backup: it has no arcade.db"));
    }
    fs::create_dir_all(home.data_folder())?;
    let draft = private_folder(home.data_folder(), ".restore-")?;
    copy(&backup, &Home::at(draft.path().into()))?;
    let aside = private_folder(home.data_folder(), "replaced-")?.keep();
    // SQLite would apply the old log to the new file.
    let logs = ["db-wal", "db-shm", "db-journal"].map(|it| home.arcade.with_extension(it));
    let restored = draft.path().read_dir()?.map(|file| Ok(file?.file_name()));
    let restored = restored.collect::<io::Result<Vec<_>>>()?;
    for name in logs.iter().filter_map(|log| log.file_name()).chain(restored.iter().map(|it| &**it))
    {
        unless_missing(fs::rename(home.data_folder().join(name), aside.join(name)))?;
    }
    for name in restored {
        fs::rename(draft.path().join(&name), home.data_folder().join(name))?;
    }
    Ok(fs::remove_dir(&aside).is_err().then_some(aside))
}

fn private_folder(parent: &Path, prefix: &str) -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(prefix).tempdir_in(parent)
}
