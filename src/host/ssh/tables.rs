//! Keeps a server's tables up with the operator's folder.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tokio::sync::watch;
use tracing::{info, warn};

use crate::document::FileError;
use crate::store::HostedTables;
use crate::table::Library;

const LOOK_GAP: Duration = Duration::from_millis(400);

/// The tables that are on offer now.
pub type Tables = watch::Receiver<Arc<Library>>;

fn report(fault: &FileError) {
    warn!("skipped {fault}");
}

/// A thread follows the folder, for as long as anyone holds what this gives.
pub fn host_tables(built_in: &Library, folder: Option<&Path>) -> Result<Tables, FileError> {
    let Some(folder) = folder else { return Ok(watch::channel(Arc::new(built_in.clone())).1) };
    let (mut hosted, first) = HostedTables::open(built_in, folder)?;
    first.faults.iter().for_each(report);
    let (post, tables) = watch::channel(Arc::new(first.library));
    thread::spawn(move || {
        while !post.is_closed() {
            thread::sleep(LOOK_GAP);
            if let Some(reading) = hosted.look() {
                reading.faults.iter().for_each(report);
                let count = reading.library.tables().count();
                post.send_replace(Arc::new(reading.library));
                info!(count, "reloaded the tables");
            }
        }
    });
    Ok(tables)
}
