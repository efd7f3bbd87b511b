//! Starts the server and stops it.

use std::future::pending;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use russh::SshId;
use russh::keys::PrivateKey;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tracing::{info, warn};

use super::admission::Admission;
use super::authorized_keys::AuthorizedKeys;
use super::balancer::MOST_PENDING;
use super::budget::Share;
use super::control::OperatorSocket;
use super::entrance::Entrance;
use super::limits::Limits;
use super::load::Load;
use super::login;
use super::open_files::Capacity;
use super::roster::Roster;
use super::server::Server;
use super::signals::{Stop, stop_signal};
use super::storage::Storage;
use super::tables::Tables;
use super::workers::Workers;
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
    pub tables: Tables,
    pub levels: Arc<[Level]>,
    pub database: ArcadeDatabase,
    /// Connections from these must begin with a PROXY header.
    pub balancers: Vec<IpNet>,
    /// Where the operator's commands are taken.
    pub socket: PathBuf,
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
    let Config {
        address,
        key,
        limits,
        authorized_keys,
        tables,
        levels,
        database,
        balancers,
        socket,
    } = config;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let context = runtime.enter();
    let listener = listen(address).map_err(|error| ServeError::Listen(address, error))?;
    let control = OperatorSocket::open(&socket).inspect_err(|error| {
        warn!("`carom arcade status` and `kick` will not reach this server: {error}")
    });
    let arcade = reopen(&database, &tables.borrow())?;
    let (storage, storage_thread) = Storage::start(database, arcade.clone())?;
    let (workers, start) = (Workers::start()?, Instant::now());
    let served = runtime.block_on(async {
        let stop = stop()?;
        let protocol = Arc::new(protocol_config(key, authorized_keys.is_some()));
        let reserved = if balancers.is_empty() { 0 } else { MOST_PENDING };
        let server = Arc::new(Server {
            admission: Admission::new(capacity(&limits, reserved)?, limits.max_per_address),
            limits,
            authorized_keys: authorized_keys.map(Arc::new),
            roster: Roster::default(),
            tables,
            levels,
            arcade: arcade.clone(),
            storage,
            load: Load::watch(workers.runtimes()),
            share: Share::new(workers.runtimes().count()),
            start,
            is_closing: watch::Sender::new(false),
        });
        announce(listener.local_addr()?);
        let entrance =
            Entrance { balancers: &balancers, workers: &workers, protocol, server: &server };
        let stop = tokio::select! {
            never = entrance.accept(listener) => never,
            never = adjust_share(&server.share) => never,
            never = enforce_bans(&server) => never,
            never = take_orders(control.as_ref().ok(), &server) => never,
            stop = stop => stop,
        };
        info!("closing");
        server.is_closing.send_replace(true);
        server.show_out();
        _ = timeout(CLOSING_TIME, server.admission.until_empty()).await;
        if stop == Stop::HungUp { Err(ServeError::HungUp) } else { Ok(()) }
    });
    // That drops every sender to the storage thread, which then saves what is left and stops.
    drop((workers, context));
    drop(runtime);
    let adjourned = arcade.adjourn(start.elapsed());
    let saved = storage_thread.join().map_err(|_| io::Error::other("the storage thread failed"))?;
    let saved = saved.and_then(|database| adjourned.iter().try_for_each(|it| database.adjourn(it)));
    saved.map_err(ServeError::Unsaved).and(served)
}

/// The arcade as the last server left it.
fn reopen(database: &ArcadeDatabase, library: &Library) -> Result<Arcade, DatabaseError> {
    let arcade =
        Arcade::new(database.names()?.into_iter().map(|(name, key)| (name, Identity::Key(key))));
    arcade.ratings.load(database.ratings()?);
    for adjourned in database.take_adjourned(library)? {
        let room = adjourned.code.clone();
        if !arcade.reopen(adjourned) {
            warn!(room, "a match cannot go on, since this version would play it differently");
        }
    }
    Ok(arcade)
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(1024)
}

/// Is called once every file that stays open has been opened.
fn capacity(limits: &Limits, reserved: usize) -> Result<Capacity, ServeError> {
    let capacity = Capacity::secure(limits.max_players, reserved);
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

async fn enforce_bans(server: &Server) -> ! {
    let mut bans = server.storage.bans.clone();
    while bans.changed().await.is_ok() {
        server.show_out();
    }
    pending().await
}

async fn take_orders(control: Option<&OperatorSocket>, server: &Arc<Server>) -> ! {
    match control {
        Some(control) => control.attend(server).await,
        None => pending().await,
    }
}
