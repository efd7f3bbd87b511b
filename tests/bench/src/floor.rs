//! The least that a player can cost: a server with no game, which sends each client the same
//! number of bytes 60 times a second, through the same SSH library and from a thread for each core.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use russh::server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Response, Session, run_stream};
use russh::{Channel, ChannelWriteHalf, Error};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval_at};

use crate::server::Server;
use crate::visitor::{FRAME_END, Result, block_on, key};

/// The benchmarks' own program becomes such a server when it is given this and a frame's size.
pub const COMMAND: &str = "--floor";

pub fn start(frame_bytes: usize) -> Result<Server> {
    let mut command = Command::new(std::env::current_exe()?);
    Server::run(command.args([COMMAND, &frame_bytes.to_string()]), tempfile::tempdir()?)
}

struct Client {
    frame: Vec<u8>,
    /// A thread's clients share their ticks, so that it wakes once for all of them.
    first_tick: Instant,
}

async fn send(output: ChannelWriteHalf<Msg>, frame: Vec<u8>, first_tick: Instant) -> Result<()> {
    let mut ticks = interval_at(first_tick, Duration::from_secs(1) / 60);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        ticks.tick().await;
        output.data_bytes(frame.clone()).await?;
    }
}

impl Handler for Client {
    type Error = Error;

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> std::result::Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> std::result::Result<(), Error> {
        reply.accept().await;
        tokio::spawn(send(channel.split().1, self.frame.clone(), self.first_tick));
        Ok(())
    }
}

fn start_worker(frame: Vec<u8>) -> mpsc::UnboundedSender<std::net::TcpStream> {
    let (sockets, mut queue) = mpsc::unbounded_channel::<std::net::TcpStream>();
    let work = async move {
        let (config, first_tick) =
            (Arc::new(Config { keys: vec![key(0)], ..Config::default() }), Instant::now());
        while let Some(socket) = queue.recv().await {
            socket.set_nonblocking(true)?;
            socket.set_nodelay(true)?;
            let client = Client { frame: frame.clone(), first_tick };
            tokio::spawn(
                run_stream(Arc::clone(&config), TcpStream::from_std(socket)?, client).await?,
            );
        }
        Ok(())
    };
    std::thread::spawn(|| block_on(work));
    sockets
}

pub fn serve(frame_bytes: usize) -> ! {
    let frame = [&vec![b' '; frame_bytes.saturating_sub(FRAME_END.len())], FRAME_END].concat();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers: Vec<_> = (0..cores).map(|_| start_worker(frame.clone())).collect();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").expect("loopback has a free port");
    println!("Listening on {}", listener.local_addr().expect("it is bound"));
    for (socket, worker) in listener.incoming().flatten().zip(workers.iter().cycle()) {
        _ = worker.send(socket);
    }
    unreachable!("a listener never runs out");
}
