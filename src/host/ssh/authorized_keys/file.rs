//! The file as a whole. It is read at each login, so that the operator's edits count at once.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use russh::keys::ssh_key::PublicKey;
use tracing::{info, warn};

use super::line::Line;
use super::options::Grant;
use crate::document::printable;
use crate::game::lock;
use crate::host::ssh::tables::Tables;
use crate::table::Library;

#[derive(Debug)]
pub struct AuthorizedKeys {
    path: PathBuf,
    /// The tables that a forced command can name.
    tables: Tables,
    latest: Mutex<Option<Arc<Contents>>>,
}

#[derive(Debug)]
struct Contents {
    bytes: Vec<u8>,
    /// What its commands were read against.
    library: Arc<Library>,
    /// Those that hold a key, each with its number.
    lines: Vec<(usize, Line)>,
}

impl AuthorizedKeys {
    pub fn open(path: &Path, tables: Tables) -> io::Result<Self> {
        let keys = Self { path: path.to_owned(), tables, latest: Mutex::default() };
        keys.read()?;
        Ok(keys)
    }

    /// What a key may do, going by the first line that lets it in. It blocks.
    pub fn judge(&self, key: &PublicKey, peer: SocketAddr) -> Option<Grant> {
        let contents = self
            .read()
            .inspect_err(|error| warn!(%error, "cannot read the authorized keys"))
            .ok()?;
        let mut listings = contents.lines.iter().filter(|(_, line)| line.key == *key.key_data());
        listings.find_map(|(number, line)| {
            let options = line.options.as_ref().map_err(String::as_str);
            let grant = options.and_then(|options| options.grant(peer.ip(), Timestamp::now()));
            let report = |cause: &&str| {
                info!(%peer, "line {number} of the authorized keys refuses its key: {}", printable(cause));
            };
            grant.inspect_err(report).ok()
        })
    }

    /// Logs the lines that cannot be honoured, once for each state of the file.
    fn read(&self) -> io::Result<Arc<Contents>> {
        let (bytes, library) = (std::fs::read(&self.path)?, Arc::clone(&self.tables.borrow()));
        let mut latest = lock(&self.latest);
        if let Some(contents) =
            latest.as_ref().filter(|it| it.bytes == bytes && Arc::ptr_eq(&it.library, &library))
        {
            return Ok(Arc::clone(contents));
        }
        let mut lines = Vec::new();
        // A comment may be in any encoding.
        for (number, text) in (1..).zip(String::from_utf8_lossy(&bytes).lines()) {
            let Some(line) = Line::parse(text, &library) else { continue };
            if let Err(cause) = line.as_ref().and_then(|line| line.options.as_ref()) {
                warn!("line {number} of the authorized keys admits nobody: {}", printable(cause));
            }
            lines.extend(line.ok().map(|line| (number, line)));
        }
        if lines.iter().all(|(_, line)| line.options.is_err()) {
            warn!("nobody can log in: the authorized keys have no usable line");
        }
        Ok(Arc::clone(latest.insert(Arc::new(Contents { bytes, library, lines }))))
    }
}
