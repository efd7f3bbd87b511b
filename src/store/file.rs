//! Reading a small file, and replacing one safely.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::document::{FileError, MAX_FILE_BYTES};

/// How long to wait for another process that has a file locked.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// Linux follows this many links before it gives up.
const MOST_LINKS: usize = 40;

/// Reads no more of a file than it takes to know that it is too large.
pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// For a table or the settings.
pub(super) fn read_capped(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(path, MAX_FILE_BYTES)
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> FileError {
    FileError::whole(&path.display().to_string(), format_args!("cannot be read: {error}"))
}

/// The sole right among carom's processes to replace a file. Whoever reads the file after taking
/// it cannot undo another's change.
#[derive(Debug)]
pub(super) struct Replacement {
    target: PathBuf,
    _lock: File,
}

impl Replacement {
    /// A link into someone's dotfiles stays a link, even if its file does not exist yet.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?;
        let folder = folder_of(&target);
        if target == path {
            fs::create_dir_all(folder)?;
        } else if !folder.is_dir() {
            // It may be on a disk that is not mounted, so the folder is not for us to make.
            let cause = format!("it is a link to {}, whose folder is missing", target.display());
            return Err(io::Error::other(cause));
        }
        Ok(Self { _lock: lock(&target)?, target })
    }

    /// Replaces the file in one step, so that a crash or a full disk leaves the old one.
    pub fn finish(self, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let permissions = self.target.metadata().ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        let mut draft = tempfile::NamedTempFile::new_in(folder_of(&self.target))?;
        draft.write_all(contents.as_ref())?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Unlike [`fs::canonicalize`], it also finds where a link leads when nothing is there.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    Err(io::Error::other("its links form a loop"))
}

/// A lock on the file itself would be lost when that is replaced. So it is on the folder, or where
/// folders cannot be locked, on an empty file in it.
fn lock(target: &Path) -> io::Result<File> {
    let file = if cfg!(unix) {
        File::open(folder_of(target))?
    } else {
        File::options().create(true).append(true).read(true).open(target.with_extension("lock"))?
    };
    let start = Instant::now();
    // Any other error is from a file system without locks, on which saving must still work.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if start.elapsed() > PATIENCE {
            return Err(io::Error::other("another program has its folder locked"));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(file)
}
