//! One visitor's game, from taking their terminal over to giving it back.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event;
use futures_util::FutureExt;
use futures_util::future::{Fuse, FusedFuture};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout};
use tracing::{error, info};

use super::server::Server;
use crate::app::{App, Request, Setup, Start};
use crate::arcade::{Identity, RemoteCommand};
use crate::host::console::{Console, ENTER, LAST_QUERY, LEAVE};
use crate::profile::Abilities;
use crate::profile::News;
use crate::store::Change;

pub const BANNED: &str = "this key is banned from the arcade";

/// Visitors wake only on this beat, a third of a tick. Waking a thread for each one alone would
/// cost more than their frames do.
const BEAT: Duration = Duration::from_nanos(5_555_556);

/// A window's size is heeded at most this often.
const RESIZE_GAP: Duration = Duration::from_millis(200);

/// The time between frames for a demo or a spectator while the server is strained.
const STRAINED_FRAME_GAP: Duration = Duration::from_millis(100);

/// How long a client that has stopped reading can hold up its own goodbye.
const GOODBYE_TIME: Duration = Duration::from_secs(2);

thread_local! {
    /// Frames are drawn here and encoded at once, so one buffer serves all of a thread's visitors.
    static CANVAS: RefCell<Buffer> = RefCell::default();
}

#[derive(Debug)]
pub enum Message {
    /// Input, and when it arrived.
    Bytes(Vec<u8>, Duration),
    /// A change has been saved, unless there was this trouble.
    Receipt(Option<String>),
}

pub struct Arrival {
    pub peer: SocketAddr,
    pub identity: Identity,
    pub command: RemoteCommand,
    pub abilities: Abilities,
    pub size: watch::Receiver<Size>,
    pub channel: ChannelWriteHalf<Msg>,
    /// It closes when the connection does.
    pub inbox: mpsc::Receiver<Message>,
    pub outbox: mpsc::WeakSender<Message>,
    /// Dropped when the visit is over.
    pub presence: watch::Receiver<()>,
}

/// Why a visit ends.
#[derive(Clone, Copy, Debug)]
enum Ending {
    Quit,
    Dropped,
    /// With a line to tell them.
    ShownOut(&'static str),
}

pub(super) async fn attend(server: Arc<Server>, mut arrival: Arrival) {
    let stored_player = server.storage.fetch(&arrival.identity).await;
    info!(peer = %arrival.peer, identity = ?arrival.identity, name = stored_player.name, "arrived");
    let setup = Setup {
        start: Start::from(arrival.command.clone()),
        seed: fastrand::u64(..),
        entropy: fastrand::u64(..),
        exits_on_key: false,
        library: Arc::clone(&server.library),
        levels: Arc::clone(&server.levels),
        settings: stored_player.settings,
        abilities: arrival.abilities,
        size: *arrival.size.borrow_and_update(),
    };
    let now = server.start.elapsed();
    let mut app = App::new(setup, now);
    app.hear(News::Records(stored_player.records), now);
    app.enter(server.arcade.enter(arrival.identity.clone(), stored_player.name));
    let mut console = Console::new(app, now);
    let ending = survive(play(&server, &mut console, &mut arrival)).await;
    console.app.close();
    pass_on(&server, &mut console, &arrival.identity, &arrival.outbox);
    info!(peer = %arrival.peer, ?ending, "left");
    _ = timeout(GOODBYE_TIME, say_goodbye(&mut console, &mut arrival, ending)).await;
    drop(arrival.presence);
}

/// Turns a panic into an ending, so that the visitor's score and terminal are still seen to.
async fn survive(game: impl Future<Output = Ending>) -> Ending {
    AssertUnwindSafe(game).catch_unwind().await.unwrap_or_else(|_| {
        error!("a visitor's game panicked");
        Ending::ShownOut("something went wrong in the game; sorry")
    })
}

async fn play(server: &Server, console: &mut Console, arrival: &mut Arrival) -> Ending {
    let (mut bans, mut is_closing) = (server.storage.bans.clone(), server.is_closing.subscribe());
    let identity = arrival.identity.clone();
    // Made once, since most turns of the loop concern neither.
    let shown_out = async {
        tokio::select! {
            _ = is_closing.wait_for(|&is_closing| is_closing) => "the arcade is closing; your score is saved",
            _ = bans.wait_for(|bans| matches!(&identity, Identity::Key(key) if bans.contains(key))) => BANNED,
        }
    };
    let Arrival { channel, inbox, size, outbox, .. } = arrival;
    let write = |bytes: Vec<u8>| channel.data_bytes(bytes).fuse();
    let (writing, alarm): (Fuse<_>, _) = (write(ENTER.to_vec()), sleep_until(Instant::now()));
    tokio::pin!(shown_out, writing, alarm);
    let (mut resized_at, mut drawn_at, mut is_resized) = (Duration::ZERO, Duration::ZERO, false);
    loop {
        let now = server.start.elapsed();
        if is_resized && now >= resized_at + RESIZE_GAP {
            let Size { width, height } = *size.borrow();
            console.handle(&Event::Resize(width, height), now);
            (resized_at, is_resized) = (now, false);
        }
        console.advance(now);
        if pass_on(server, console, &identity, outbox) {
            return Ending::Quit;
        }
        let only_watches = console.app.only_watches();
        let idle_until = console.last_input()
            + if only_watches { server.limits.watch_time } else { server.limits.idle_time };
        if now >= idle_until {
            return Ending::ShownOut("no key was pressed for a long time; come back soon");
        }
        let is_rationed =
            only_watches && server.load.is_strained() && now < drawn_at + STRAINED_FRAME_GAP;
        let is_writable = writing.is_terminated() && !is_rationed;
        if let Some(frame) =
            CANVAS.with_borrow_mut(|canvas| console.frame(canvas, is_writable, now))
        {
            writing.set(write(frame));
            drawn_at = now;
            // It is nearly always taken at once, which saves a turn of the loop.
            if let Some(Err(_)) = writing.as_mut().now_or_never() {
                return Ending::Dropped;
            }
        }
        let deadlines = [console.deadline(now), is_resized.then_some(resized_at + RESIZE_GAP)];
        let deadline = deadlines.into_iter().flatten().fold(idle_until, Duration::min);
        let beats = deadline.as_nanos().div_ceil(BEAT.as_nanos());
        alarm.as_mut().reset(server.start + Duration::from_nanos((beats * BEAT.as_nanos()) as u64));
        tokio::select! {
            biased;
            written = &mut writing, if !writing.is_terminated() => if written.is_err() { return Ending::Dropped },
            reason = &mut shown_out => return Ending::ShownOut(reason),
            message = inbox.recv() => match message {
                #[cfg(test)]
                Some(Message::Bytes(bytes, _)) if bytes == b"panic" => panic!("a test asked for it"),
                Some(Message::Bytes(bytes, at)) => console.feed(&bytes, at),
                Some(Message::Receipt(trouble)) => console.tell(server.start.elapsed(), |app, now| {
                    app.advance(now);
                    if let Some(trouble) = trouble {
                        app.hear(News::Trouble(trouble), now);
                    }
                }),
                None => return Ending::Dropped,
            },
            () = &mut alarm => {}
            Ok(()) = size.changed() => is_resized = true,
        }
    }
}

/// Carries out the app's requests, and tells whether one was to quit.
fn pass_on(
    server: &Server,
    console: &mut Console,
    identity: &Identity,
    outbox: &mpsc::WeakSender<Message>,
) -> bool {
    let mut quits = false;
    for request in console.app.take_requests() {
        let change = match request {
            Request::Keep(entry) => Change::Keep(entry),
            Request::SaveSettings(change) => Change::Settings(Box::new(change[1].clone())),
            Request::Rename(name) => Change::Name(name),
            Request::Redraw => {
                console.redraw(server.start.elapsed());
                continue;
            }
            // There is no shell to go back to.
            Request::Suspend => continue,
            Request::Quit => {
                quits = true;
                continue;
            }
        };
        let outbox = outbox.clone();
        server.storage.change(identity, change, move |trouble| {
            if let Some(outbox) = outbox.upgrade() {
                _ = outbox.try_send(Message::Receipt(trouble));
            }
        });
    }
    quits
}

async fn say_goodbye(
    console: &mut Console,
    arrival: &mut Arrival,
    ending: Ending,
) -> Result<(), russh::Error> {
    let Arrival { channel, inbox, .. } = arrival;
    channel.data_bytes([LEAVE, LAST_QUERY].concat()).await?;
    let patience = console.last_query_patience();
    let answer = async {
        while let Some(message) = inbox.recv().await {
            if matches!(message, Message::Bytes(bytes, at) if console.has_answered_last_query(&bytes, at))
            {
                break;
            }
        }
    };
    _ = timeout(patience, answer).await;
    if let Ending::ShownOut(reason) = ending {
        channel.extended_data_bytes(1, format!("carom: {reason}\r\n")).await?;
    }
    channel.exit_status(matches!(ending, Ending::ShownOut(_)).into()).await?;
    channel.eof().await?;
    channel.close().await
}
