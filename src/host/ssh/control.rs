//! The socket in a server's home, by which the operator's commands reach it. An order is one line.
//! Its answer begins with a mark that says whether it was carried out, and ends with the connection.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixListener;
use tokio::time::{sleep, timeout};

use super::orders::Order;
use super::server::Server;

const DONE: char = '+';
const REFUSED: char = '-';

const LONGEST_ORDER: u64 = 1_024;

/// How long either end waits for the other.
const PATIENCE: Duration = Duration::from_secs(10);

/// Gives nothing if no server is listening. One that was killed has left its socket behind.
fn connect(socket: &Path) -> io::Result<Option<UnixStream>> {
    match UnixStream::connect(socket) {
        Err(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) =>
        {
            Ok(None)
        }
        stream => stream.map(Some),
    }
}

/// The server's answer or its refusal; nothing if none is running.
pub fn order(socket: &Path, order: &Order) -> io::Result<Option<Result<String, String>>> {
    let Some(mut stream) = connect(socket)? else { return Ok(None) };
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut answer = String::new();
    let exchange = writeln!(stream, "{order}").and_then(|()| stream.read_to_string(&mut answer));
    match (answer.strip_prefix(DONE), answer.strip_prefix(REFUSED)) {
        (Some(text), _) if exchange.is_ok() => Ok(Some(Ok(text.into()))),
        (_, Some(cause)) => Ok(Some(Err(cause.into()))),
        _ => Err(io::Error::other("the server does not answer")),
    }
}

/// Dropping it removes the socket.
#[derive(Debug)]
pub struct OperatorSocket {
    listener: UnixListener,
    socket: PathBuf,
}

impl OperatorSocket {
    /// Only the server's own user can connect.
    pub fn open(socket: &Path) -> io::Result<Self> {
        if connect(socket)?.is_some() {
            return Err(io::Error::other("another server is running with this home"));
        }
        _ = fs::remove_file(socket);
        let control = Self { listener: UnixListener::bind(socket)?, socket: socket.into() };
        fs::set_permissions(socket, fs::Permissions::from_mode(0o600))?;
        Ok(control)
    }

    pub async fn attend(&self, server: &Arc<Server>) -> ! {
        loop {
            match self.listener.accept().await {
                Ok((stream, _)) => {
                    _ = tokio::spawn(timeout(PATIENCE, answer(stream, Arc::clone(server))))
                }
                Err(_) => sleep(Duration::from_millis(200)).await,
            }
        }
    }
}

impl Drop for OperatorSocket {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.socket);
    }
}

async fn answer(mut stream: tokio::net::UnixStream, server: Arc<Server>) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new((&mut stream).take(LONGEST_ORDER)).read_line(&mut line).await?;
    let answer =
        match async { Order::parse(line.trim_end_matches('\n'))?.carry_out(&server).await }.await {
            Ok(text) => format!("{DONE}{text}"),
            Err(cause) => format!("{REFUSED}{cause}"),
        };
    stream.write_all(answer.as_bytes()).await
}
