//! Stands in for the operator's socket on systems that have no Unix sockets.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::orders::Order;
use super::server::Server;

fn unsupported() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "this needs a system with Unix sockets")
}

pub fn order(_: &Path, _: &Order) -> io::Result<Option<Result<String, String>>> {
    Err(unsupported())
}

#[derive(Debug)]
pub enum OperatorSocket {}

impl OperatorSocket {
    pub fn open(_: &Path) -> io::Result<Self> {
        Err(unsupported())
    }

    pub async fn attend(&self, _: &Arc<Server>) -> ! {
        match *self {}
    }
}
