//! The SSH server. Each visitor gets the same app as a local player, on a task of their own.

mod admission;
mod handler;
mod host_key;
mod limits;
mod load;
mod server;
mod storage;
mod visitor;
mod workers;

#[cfg(all(test, unix))]
mod tests;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::{MethodKind, SshId};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tracing::{debug, info, warn};

pub use host_key::load_or_create as host_key;
pub use limits::Limits;

use self::admission::{Admission, Permit};
use self::handler::Connection;
use self::load::Load;
use self::server::Server;
use self::storage::Storage;
use self::workers::Workers;
use crate::arcade::{Arcade, Identity};
use crate::document::printable;
use crate::profile::Level;
use crate::store::{ArcadeDatabase, DatabaseError};
use crate::table::Library;

/// What the kernel may hold for one client. More would only be stale frames.
const SEND_BUFFER: u32 = 32 * 1024;

/// How long players get to have their terminals restored when the server stops.
const CLOSING_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot read the arcade's database: {0}")]
    Database(#[from] DatabaseError),
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// All that a server is made from.
pub struct Config {
    pub address: SocketAddr,
    pub key: PrivateKey,
    pub limits: Limits,
    pub library: Arc<Library>,
    pub levels: Arc<[Level]>,
    pub database: ArcadeDatabase,
}

/// Serves until a signal stops it. `announce` is given the address once it is listening.
pub fn serve(config: Config, announce: impl FnOnce(SocketAddr)) -> Result<(), ServeError> {
    serve_until(config, stop_signal, announce)
}

/// `stop` is called inside the runtime, and gives what to wait for.
fn serve_until<Stop: Future<Output = ()>>(
    config: Config,
    stop: impl FnOnce() -> io::Result<Stop>,
    announce: impl FnOnce(SocketAddr),
) -> Result<(), ServeError> {
    let Config { address, key, limits, library, levels, database } = config;
    let arcade = Arcade::new(
        database.names()?.into_iter().map(|(name, fingerprint)| (name, Identity::Key(fingerprint))),
    );
    let (storage, storage_thread) = Storage::start(database, arcade.clone())?;
    let workers = Workers::start()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let listener = listen(address).map_err(|error| ServeError::Listen(address, error))?;
        let stop = stop()?;
        let config = Arc::new(protocol_config(key, &limits));
        let (admission, load, start) =
            (Admission::new(&limits), Load::watch(workers.runtimes()), Instant::now());
        let server = Arc::new(Server {
            limits,
            library,
            levels,
            arcade,
            storage,
            load,
            start,
            is_closing: watch::Sender::new(false),
        });
        announce(listener.local_addr()?);
        tokio::select! {
            () = accept(&listener, &workers, &admission, &config, &server) => {}
            () = stop => {}
        }
        info!("closing");
        server.is_closing.send_replace(true);
        _ = timeout(CLOSING_TIME, admission.until_empty()).await;
        Ok(())
    });
    // That drops every sender to the storage, who then saves what is left and stops.
    drop(workers);
    _ = storage_thread.join();
    served
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(1024)
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt, mut hang_up) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
        signal(SignalKind::hangup())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            _ = hang_up.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

fn protocol_config(key: PrivateKey, limits: &Limits) -> russh::server::Config {
    // Refusing `none` makes a client offer its key; an empty keyboard-interactive exchange then
    // lets in one that has no key, with no prompt.
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
    russh::server::Config {
        server_id: SshId::Standard("SSH-2.0-carom".into()),
        methods: methods[..if limits.authorized_keys.is_some() { 1 } else { 2 }].into(),
        auth_rejection_time: Duration::from_millis(50),
        auth_rejection_time_initial: Some(Duration::ZERO),
        keys: vec![key],
        window_size: 64 * 1024,
        event_buffer_size: 2,
        // Outgoing frames would reset russh's own idle timer, so visitors keep theirs.
        inactivity_timeout: None,
        keepalive_interval: Some(Duration::from_secs(5)),
        keepalive_max: 3,
        ..Default::default()
    }
}

async fn accept(
    listener: &TcpListener,
    workers: &Workers,
    admission: &Admission,
    config: &Arc<russh::server::Config>,
    server: &Arc<Server>,
) {
    loop {
        // The socket leaves this runtime, to join its worker's.
        match listener.accept().await.and_then(|(socket, peer)| Ok((socket.into_std()?, peer))) {
            Ok((socket, peer)) => match admission.admit(peer.ip(), server.load.is_overwhelmed()) {
                Some(permit) => workers.spawn(attend(
                    socket,
                    peer,
                    permit,
                    Arc::clone(config),
                    Arc::clone(server),
                )),
                None => debug!(%peer, "closed at once: too many are already being turned away"),
            },
            // Running out of files passes as others leave.
            Err(error) => {
                warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(200)).await;
            }
        }
    }
}

/// Runs one connection to its end. A panic in it ends only this task.
async fn attend(
    socket: std::net::TcpStream,
    peer: SocketAddr,
    permit: Permit,
    config: Arc<russh::server::Config>,
    server: Arc<Server>,
) {
    /// How long a connection may outlast its visit, for the last bytes to get through.
    const LINGER: Duration = Duration::from_secs(2);
    let Ok(socket) = TcpStream::from_std(socket) else { return };
    _ = socket.set_nodelay(true);
    let (has_begun, (visiting, visit_over)) =
        (Arc::new(AtomicBool::new(false)), watch::channel(()));
    let connection = Connection::new(
        Arc::clone(&server),
        peer,
        permit.refusal(),
        Arc::clone(&has_begun),
        visit_over,
    );
    let session = async { russh::server::start_stream(config, socket, connection).await?.1.await };
    let too_slow = async {
        sleep(server.limits.login_time).await;
        if has_begun.load(Ordering::Relaxed) {
            std::future::pending().await
        }
    };
    tokio::select! {
        ended = session => ended.unwrap_or_else(|error| debug!(%peer, error = printable(&error.to_string()), "connection lost")),
        () = too_slow => info!(%peer, "closed: took too long to log in"),
        () = async { visiting.closed().await; sleep(LINGER).await } => {}
    }
    // The place is not free until the visitor's task has saved their score.
    visiting.closed().await;
    drop(permit);
}
