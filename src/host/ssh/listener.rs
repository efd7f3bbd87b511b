//! Starts the server, accepts its connections, and stops it.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::SshId;
use russh::keys::PrivateKey;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tracing::{debug, info, warn};

use super::admission::Admission;
use super::authorized_keys::AuthorizedKeys;
use super::budget::Share;
use super::limits::Limits;
use super::load::Load;
use super::open_files::Capacity;
use super::server::Server;
use super::signals::{Stop, stop_signal};
use super::storage::Storage;
use super::workers::Workers;
use super::{connection, login};
use crate::arcade::{Arcade, Identity};
use crate::profile::Level;
use crate::store::{ArcadeDatabase, DatabaseError};
use crate::table::Library;

/// What the kernel may hold for one client. More would only be stale frames.
const SEND_BUFFER: u32 = 32 * 1024;

/// When the server stops, players get this long to have their terminals restored and to hear
/// whether their scores are saved.
const CLOSING_TIME: Duration = Duration::from_secs(8);

/// How often each visitor's share of the processor is adjusted.
const SHARE_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot read the arcade's database: {0}")]
    Database(#[from] DatabaseError),
    #[error("the limit on open files leaves no room for a player; raise it with `ulimit -n`")]
    NoFiles,
    #[error("some players' scores or settings were not saved: {0}")]
    Unsaved(DatabaseError),
    #[error("stopped because its terminal hung up; under `nohup` it would have gone on")]
    HungUp,
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// All that a server is made from.
pub struct Config {
    pub address: SocketAddr,
    pub key: PrivateKey,
    pub limits: Limits,
    pub authorized_keys: Option<AuthorizedKeys>,
    pub library: Arc<Library>,
    pub levels: Arc<[Level]>,
    pub database: ArcadeDatabase,
}

/// Serves until a signal stops it. `announce` is given the address once it is listening.
pub fn serve(config: Config, announce: impl FnOnce(SocketAddr)) -> Result<(), ServeError> {
    serve_until(config, stop_signal, announce)
}

/// `stop` is called inside the runtime, and gives what to wait for.
pub(super) fn serve_until<Signal: Future<Output = Stop>>(
    config: Config,
    stop: impl FnOnce() -> io::Result<Signal>,
    announce: impl FnOnce(SocketAddr),
) -> Result<(), ServeError> {
    let Config { address, key, limits, authorized_keys, library, levels, database } = config;
    let arcade = Arcade::new(
        database.names()?.into_iter().map(|(name, fingerprint)| (name, Identity::Key(fingerprint))),
    );
    let (storage, storage_thread) = Storage::start(database, arcade.clone())?;
    let workers = Workers::start()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let listener = listen(address).map_err(|error| ServeError::Listen(address, error))?;
        let stop = stop()?;
        let protocol = Arc::new(protocol_config(key, authorized_keys.is_some()));
        let server = Arc::new(Server {
            admission: Admission::new(capacity(&limits)?, limits.max_per_address),
            limits,
            authorized_keys: authorized_keys.map(Arc::new),
            library,
            levels,
            arcade,
            storage,
            load: Load::watch(workers.runtimes()),
            share: Share::new(workers.runtimes().count()),
            start: Instant::now(),
            is_closing: watch::Sender::new(false),
        });
        announce(listener.local_addr()?);
        let stop = tokio::select! {
            never = accept(listener, &workers, &protocol, &server) => never,
            never = adjust_share(&server.share) => never,
            stop = stop => stop,
        };
        info!("closing");
        server.is_closing.send_replace(true);
        _ = timeout(CLOSING_TIME, server.admission.until_empty()).await;
        if stop == Stop::HungUp { Err(ServeError::HungUp) } else { Ok(()) }
    });
    // That drops every sender to the storage thread, which then saves what is left and stops.
    drop(workers);
    let saved = storage_thread.join().map_err(|_| io::Error::other("the storage thread failed"))?;
    saved.map_err(ServeError::Unsaved).and(served)
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(1024)
}

/// Is called once every file that stays open has been opened.
fn capacity(limits: &Limits) -> Result<Capacity, ServeError> {
    let capacity = Capacity::secure(limits.max_players);
    match capacity.players {
        players if players == limits.max_players => {}
        0 => return Err(ServeError::NoFiles),
        players => warn!(
            "the limit on open files leaves room for {players} players, not {}; raise it with `ulimit -n` or systemd's LimitNOFILE",
            limits.max_players
        ),
    }
    Ok(capacity)
}

fn protocol_config(key: PrivateKey, is_private: bool) -> russh::server::Config {
    russh::server::Config {
        server_id: SshId::Standard("SSH-2.0-carom".into()),
        methods: login::methods(is_private),
        auth_rejection_time: Duration::from_millis(50),
        auth_rejection_time_initial: Some(Duration::ZERO),
        keys: vec![key],
        window_size: 64 * 1024,
        event_buffer_size: 2,
        // Each connection keeps its own timers. Outgoing frames would reset russh's idle timer,
        // and its keepalives would end a login while someone types their passphrase.
        inactivity_timeout: None,
        keepalive_interval: None,
        ..Default::default()
    }
}

async fn adjust_share(share: &Share) -> ! {
    loop {
        let start = Instant::now();
        sleep(SHARE_INTERVAL).await;
        share.adjust(start.elapsed());
    }
}

async fn accept(
    listener: TcpListener,
    workers: &Workers,
    protocol: &Arc<russh::server::Config>,
    server: &Arc<Server>,
) -> ! {
    loop {
        // The socket leaves this runtime, to join its worker's.
        match listener.accept().await.and_then(|(socket, peer)| Ok((socket.into_std()?, peer))) {
            Ok((socket, peer)) => {
                let Some(permit) = server.admission.admit(peer.ip(), server.load.is_overwhelmed())
                else {
                    debug!(%peer, "closed at once: too many are already being turned away");
                    continue;
                };
                let (protocol, server) = (Arc::clone(protocol), Arc::clone(server));
                workers.spawn(connection::attend(socket, peer, permit, protocol, server));
            }
            // A shortage in the system as a whole passes.
            Err(error) => {
                warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(200)).await;
            }
        }
    }
}
