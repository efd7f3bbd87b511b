//! Runs one connection, and closes it if it takes too long to log in, goes silent or lies unused.

use std::future::poll_fn;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::ready;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use russh::Disconnect;
use russh::server::{Config, Handle, start_stream};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};
use tracing::{debug, info};

use super::activity::Activity;
use super::admission::Permit;
use super::budget::Budget;
use super::handler::Client;
use super::server::Server;
use super::stopwatch::measure;
use crate::document::printable;

/// How long a connection that is to be closed gets for its last bytes to come through.
const LINGER: Duration = Duration::from_secs(1);

/// How long a client that will be refused gets, once it has logged in, to ask and be told why.
const REFUSAL_TIME: Duration = Duration::from_secs(10);

/// A client that has sent nothing for the first of these is asked for a sign of life, and after
/// the second is given up.
const QUIET: Duration = Duration::from_secs(5);
const SILENT: Duration = Duration::from_secs(20);

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Closure {
    #[error("took too long to log in")]
    SlowLogin,
    #[error("the link has gone silent")]
    Silent,
    #[error("the connection was not used for a long time")]
    Unused,
    /// It was to be refused, and has opened no session in which to be told.
    #[error("{0}")]
    Refused(&'static str),
    #[error("the visit is over")]
    Dismissed,
    #[error("the arcade is closing")]
    Closing,
}

/// A panic in it ends only this task.
pub async fn attend(
    socket: std::net::TcpStream,
    peer: SocketAddr,
    permit: Permit,
    protocol: Arc<Config>,
    server: Arc<Server>,
) {
    sleep_until(server.start + server.admission.start_time(peer.ip(), server.start.elapsed()))
        .await;
    let activity = Arc::<Activity>::default();
    let client = Client::new(Arc::clone(&server), peer, permit.refusal(), Arc::clone(&activity));
    match run(socket, protocol, client, &server, &activity, permit.refusal()).await {
        Ok(None | Some(Closure::Dismissed | Closure::Closing)) => {}
        Ok(Some(closure)) => info!(%peer, "closed: {closure}"),
        Err(error) => debug!(%peer, error = printable(&error.to_string()), "connection lost"),
    }
    // The place is not free until its visitors' tasks have passed on their scores.
    _ = activity.status.subscribe().wait_for(|status| status.visits == 0).await;
    drop(permit);
}

/// Gives `None` if it was the client that ended the connection.
async fn run(
    socket: std::net::TcpStream,
    protocol: Arc<Config>,
    client: Client,
    server: &Server,
    activity: &Activity,
    refusal: Option<&'static str>,
) -> Result<Option<Closure>, russh::Error> {
    let socket = TcpStream::from_std(socket)?;
    socket.set_nodelay(true)?;
    let login_deadline = Instant::now() + server.limits.login_time;
    let greeting = metered(start_stream(protocol, socket, client), server);
    let (handle, session) = match before_login(greeting, login_deadline, server).await {
        Ok(started) => started?,
        Err(closure) => return Ok(Some(closure)),
    };
    let supervisor = async {
        let mut status = activity.status.subscribe();
        let login = async { _ = status.wait_for(|status| status.is_logged_in).await };
        if let Err(closure) = before_login(login, login_deadline, server).await {
            return closure;
        }
        let patience = if refusal.is_some() { REFUSAL_TIME } else { server.limits.idle_time };
        let closure = tokio::select! {
            () = until_silent(&handle, activity, server.start) => return Closure::Silent,
            closure = until_unused(activity, patience, server) => match (closure, refusal) {
                (Closure::Unused, Some(refusal)) => Closure::Refused(refusal),
                _ => closure,
            },
        };
        // A client that is told usually hangs up, which ends the session before the time is up.
        let deadline = Instant::now() + LINGER;
        let reason = format!("carom: {closure}");
        _ = timeout_at(deadline, handle.disconnect(Disconnect::ByApplication, reason, "en".into()))
            .await;
        sleep_until(deadline).await;
        closure
    };
    // In a set it has a waker of its own, and so is not polled for every frame that the session sends.
    let mut supervisor = FuturesUnordered::from_iter([supervisor]);
    tokio::select! {
        biased;
        ended = metered(session, server) => ended.map(|()| None),
        closure = supervisor.next() => Ok(closure),
    }
}

async fn before_login<T>(
    step: impl Future<Output = T>,
    deadline: Instant,
    server: &Server,
) -> Result<T, Closure> {
    let mut is_closing = server.is_closing.subscribe();
    tokio::select! {
        done = timeout_at(deadline, step) => done.map_err(|_| Closure::SlowLogin),
        _ = is_closing.wait_for(|&is_closing| is_closing) => Err(Closure::Closing),
    }
}

/// A connection outlasts its visits, since with `ControlMaster` more may follow.
async fn until_unused(activity: &Activity, patience: Duration, server: &Server) -> Closure {
    let (mut status, mut is_closing) = (activity.status.subscribe(), server.is_closing.subscribe());
    loop {
        let idle = status.wait_for(|status| status.visits == 0).await;
        let is_dismissed = idle.map(|status| status.is_dismissed).unwrap_or(true);
        let closing = async {
            _ = is_closing.wait_for(|&is_closing| is_closing).await;
            sleep(LINGER).await;
        };
        tokio::select! {
            _ = status.changed() => {}
            () = closing => return Closure::Closing,
            () = sleep(2 * LINGER), if is_dismissed => return Closure::Dismissed,
            () = sleep(patience) => return Closure::Unused,
        }
    }
}

async fn until_silent(handle: &Handle, activity: &Activity, start: Instant) {
    let silence = async |length| {
        while start.elapsed() < activity.heard_at() + length {
            sleep_until(start + activity.heard_at() + length).await;
        }
    };
    loop {
        silence(QUIET).await;
        // A keepalive is any global request that wants a reply. The handle cannot send OpenSSH's,
        // but it can send this one, which clients answer with a refusal too (RFC 4254, 7.1).
        tokio::select! {
            _ = handle.cancel_forward_tcpip(String::new(), 0) => activity.hear(start.elapsed()),
            () = silence(SILENT) => return,
        }
    }
}

/// Gives the protocol's own work a budget, so that a flood of packets slows only its sender.
async fn metered<T>(work: impl Future<Output = T>, server: &Server) -> T {
    let (mut work, mut pause) = (pin!(work), pin!(sleep(Duration::ZERO)));
    let mut budget = Budget::CONNECTION;
    poll_fn(|context| {
        let now = server.start.elapsed();
        if let Some(until) = budget.spent_until(now) {
            pause.as_mut().reset(server.start + until);
            ready!(pause.as_mut().poll(context));
        }
        let (poll, cost) = measure(|| work.as_mut().poll(context));
        budget.charge(cost, &server.share, now);
        poll
    })
    .await
}
