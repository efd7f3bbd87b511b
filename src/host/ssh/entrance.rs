//! Accepts connections, finds out where each is really from, and hands it to a worker.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::sleep;
use tracing::{debug, warn};

use super::balancer::{self, MOST_PENDING};
use super::connection;
use super::server::Server;
use super::workers::Workers;

pub struct Entrance<'e> {
    pub balancers: &'e [IpNet],
    pub workers: &'e Workers,
    pub protocol: Arc<russh::server::Config>,
    pub server: &'e Arc<Server>,
}

impl Entrance<'_> {
    pub async fn accept(&self, listener: TcpListener) -> ! {
        let (mut pending, mut oldest_first) = (JoinSet::new(), VecDeque::<AbortHandle>::new());
        loop {
            let outcome = tokio::select! {
                biased;
                Some(read) = pending.join_next() => match read {
                    Ok(Some((socket, client))) => self.admit(socket, client),
                    _ => Ok(()),
                },
                accepted = listener.accept() => accepted.and_then(|(socket, peer)| {
                    if !balancer::is_among(self.balancers, peer.ip()) {
                        return self.admit(socket, peer);
                    }
                    oldest_first.retain(|task| !task.is_finished());
                    oldest_first.push_back(pending.spawn(find_client(socket, peer)));
                    let excess = oldest_first.len().saturating_sub(MOST_PENDING);
                    oldest_first.drain(..excess).for_each(|task| task.abort());
                    Ok(())
                }),
            };
            match outcome {
                // In a burst, the headers that have come are read before more are waited for.
                Ok(()) => tokio::task::yield_now().await,
                // A shortage in the system as a whole passes.
                Err(error) => {
                    warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(200)).await;
                }
            }
        }
    }

    fn admit(&self, socket: TcpStream, peer: SocketAddr) -> io::Result<()> {
        // The socket leaves this runtime, to join its worker's.
        let socket = socket.into_std()?;
        let (protocol, server) = (Arc::clone(&self.protocol), Arc::clone(self.server));
        match server.admission.admit(peer.ip(), server.objection(peer.ip())) {
            Some(permit) => {
                self.workers.spawn(connection::attend(socket, peer, permit, protocol, server))
            }
            None => debug!(%peer, "closed at once: too many are already being turned away"),
        }
        Ok(())
    }
}

async fn find_client(mut socket: TcpStream, peer: SocketAddr) -> Option<(TcpStream, SocketAddr)> {
    match balancer::read_client(&mut socket).await {
        Ok(client) => return Some((socket, client.unwrap_or(peer))),
        Err(error) if matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::TimedOut) => {
            warn!(%peer, "closed: --proxy-from names this address, but it sent no PROXY header");
        }
        // A plain health check connects and goes.
        Err(error) => debug!(%peer, %error, "connection lost"),
    }
    None
}
