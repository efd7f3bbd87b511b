//! A slow link, on loopback.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::visitor::Result;

#[derive(Clone, Copy)]
pub struct Link {
    pub round_trip: Duration,
    pub bytes_per_second: f64,
}

impl Link {
    pub const FAST: Self = Self { round_trip: Duration::ZERO, bytes_per_second: 1e9 };
}

/// Carries bytes one way, through a buffer with no limit.
async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, link: Link) -> Result<()> {
    let (sender, mut queue) = mpsc::unbounded_channel::<(Instant, Vec<u8>)>();
    tokio::spawn(async move {
        while let Some((due, bytes)) = queue.recv().await {
            sleep_until(due).await;
            to.write_all(&bytes).await?;
        }
        std::io::Result::Ok(())
    });
    let (mut free_at, mut bytes) = (Instant::now(), [0; 256]);
    while let count @ 1.. = from.read(&mut bytes).await? {
        free_at = free_at.max(Instant::now())
            + Duration::from_secs_f64(count as f64 / link.bytes_per_second);
        sender.send((free_at + link.round_trip / 2, bytes[..count].to_vec()))?;
    }
    Ok(())
}

/// An address at which each connection reaches `server` over a link of its own.
pub async fn proxy(server: SocketAddr, link: Link) -> Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        while let Ok((near, _)) = listener.accept().await {
            tokio::spawn(async move {
                let sockets = [near, TcpStream::connect(server).await?];
                sockets.iter().try_for_each(|socket| socket.set_nodelay(true))?;
                let [near, far] = sockets.map(TcpStream::into_split);
                tokio::try_join!(carry(near.0, far.1, link), carry(far.0, near.1, link))
            });
        }
    });
    Ok(address)
}
