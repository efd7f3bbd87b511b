//! One visitor's game, from taking their terminal over to giving it back.

use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{Fuse, FusedFuture};
use tokio::sync::mpsc::WeakSender;
use tokio::task::{JoinError, spawn_blocking, yield_now};
use tokio::time::{Instant, sleep_until, timeout};
use tracing::info;

use super::activity::VisitGuard;
use super::budget::{Budget, Placement};
use super::player::{Input, Outcome, Player, Turn};
use super::remote::{Message, RemoteTerminal};
use super::server::Server;
use super::stopwatch::measure;
use crate::app::{App, Setup, Start};
use crate::arcade::{Identity, RemoteCommand};
use crate::host::console::{Console, ENTER};
use crate::profile::{Abilities, Entry, GameId, News, Reach};
use crate::store::Change;

pub const BANNED: &str = "this key is banned from the arcade";
const CLOSING: &str = "the arcade is closing";
const IDLE: &str = "no key was pressed for a long time; come back soon";
const PANICKED: &str = "something went wrong in the game; sorry";

/// Visitors wake only on this beat, a third of a tick. Waking a thread for each one alone would
/// cost more than their frames do.
const BEAT: Duration = Duration::from_nanos(5_555_556);

/// How long a turn goes on, on the thread that others share and on one apart.
const SHARED_TURN: Duration = Duration::from_millis(1);
const APART_TURN: Duration = Duration::from_millis(5);

/// A window's size is heeded at most this often.
const RESIZE_GAP: Duration = Duration::from_millis(200);

/// The time between frames for a visitor whose budget is low, and for a demo or a spectator while
/// the server is strained.
const RATIONED_FRAME_GAP: Duration = Duration::from_millis(100);

/// How long a client that has stopped reading can hold up each half of its own goodbye.
const GOODBYE_TIME: Duration = Duration::from_secs(2);

pub struct Arrival {
    pub peer: SocketAddr,
    pub identity: Identity,
    pub command: RemoteCommand,
    pub terminal: RemoteTerminal,
    pub start_time: Duration,
    pub guard: VisitGuard,
}

/// Why a visit ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Quit,
    Dropped,
    /// With a line to tell them.
    ShownOut(&'static str),
}

/// Passes a visitor's changes on to the storage.
struct Saver<'v> {
    server: &'v Server,
    identity: &'v Identity,
    outbox: WeakSender<Message>,
    has_scored: bool,
}

impl Saver<'_> {
    fn save(&mut self, changes: Vec<Change>) {
        if changes.is_empty() {
            return;
        }
        self.has_scored |=
            changes.iter().any(|change| matches!(change, Change::Keep(Entry::Score(_))));
        let outbox = self.outbox.clone();
        self.server.storage.save(self.identity, changes, move |trouble| {
            if let Some(outbox) = outbox.upgrade() {
                _ = outbox.try_send(Message::Receipt(trouble));
            }
        });
    }

    fn fetch(&self, id: GameId) {
        let outbox = self.outbox.clone();
        self.server.storage.fetch_replay(id, move |bytes| {
            if let Some(outbox) = outbox.upgrade() {
                _ = outbox.try_send(Message::News(News::Replay(id, bytes).into()));
            }
        });
    }

    /// What to tell a visitor who is leaving, once it is known whether their changes are saved.
    async fn last_words(&self, ending: Ending) -> Option<String> {
        let what = if self.has_scored { "score" } else { "last change" };
        let news = match self.server.storage.confirm(self.identity).await {
            Some(trouble) => Some(format!("your {what} is not saved: {trouble}")),
            None => (self.has_scored && ending == Ending::ShownOut(CLOSING))
                .then(|| "your score is saved".to_owned()),
        };
        match (ending, news) {
            (Ending::ShownOut(reason), Some(news)) => Some(format!("{reason}; {news}")),
            (Ending::ShownOut(reason), None) => Some(reason.into()),
            (_, news) => news,
        }
    }
}

pub async fn attend(server: Arc<Server>, mut arrival: Arrival) {
    sleep_until(server.start + arrival.start_time).await;
    let opened = open(&server, &mut arrival).await;
    let Arrival { peer, identity, mut terminal, guard, .. } = arrival;
    let outbox = terminal.outbox.clone();
    let mut saver = Saver { server: &server, identity: &identity, outbox, has_scored: false };
    let played = async { play(&server, opened?, &mut terminal, &mut saver).await };
    let Ok((mut player, ending)) = played.await else {
        _ = timeout(GOODBYE_TIME, terminal.close(Some(PANICKED))).await;
        return;
    };
    if ending == Ending::Dropped {
        player.console.app.cut_off(server.start.elapsed());
    }
    saver.save(player.close(server.start.elapsed()));
    info!(%peer, ?ending, "left");
    if ending == Ending::Dropped {
        return;
    }
    let restored = timeout(GOODBYE_TIME, terminal.restore(&mut player.console));
    let (_, last_words) = tokio::join!(restored, saver.last_words(ending));
    _ = timeout(GOODBYE_TIME, terminal.close(last_words.as_deref())).await;
    if ending != Ending::Quit {
        guard.0.dismiss();
    }
}

async fn open(server: &Arc<Server>, arrival: &mut Arrival) -> Result<Box<Player>, JoinError> {
    let stored = server.storage.fetch(&arrival.identity).await;
    info!(peer = %arrival.peer, identity = ?arrival.identity, name = stored.name, "arrived");
    let window = *arrival.terminal.size.borrow_and_update();
    let setup = Setup {
        start: Start::from(arrival.command.clone()),
        seed: fastrand::u64(..),
        entropy: fastrand::u64(..),
        epoch: crate::host::epoch(server.start.elapsed()),
        exits_on_key: false,
        library: Arc::clone(&server.library),
        levels: Arc::clone(&server.levels),
        settings: stored.settings,
        abilities: Abilities {
            cell: window.cell,
            reach: Reach::Hosted,
            ..arrival.terminal.abilities
        },
        size: window.size,
    };
    let (server, identity) = (Arc::clone(server), arrival.identity.clone());
    // A large table takes a while to set up.
    spawn_blocking(move || {
        let now = server.start.elapsed();
        let mut app = App::new(setup, now);
        app.hear(News::Records(stored.records), now);
        if let Some(trouble) = stored.trouble {
            app.hear(News::Trouble(format!("Your settings could not be read: {trouble}")), now);
        }
        app.enter(server.arcade.enter(identity, stored.name));
        Box::new(Player::new(Console::new(app, now)))
    })
    .await
}

/// Takes a turn on this thread or on one apart, and tells what it cost. A panic gives no outcome,
/// but the player comes back, so that their score and terminal are still seen to.
async fn take_turn(
    mut player: Box<Player>,
    turn: Turn,
    is_apart: bool,
) -> Result<(Box<Player>, Option<Outcome>, Duration), JoinError> {
    let run = move || {
        let (outcome, cost) = measure(|| catch_unwind(AssertUnwindSafe(|| player.take_turn(turn))));
        (player, outcome.ok(), cost)
    };
    if is_apart { spawn_blocking(run).await } else { Ok(run()) }
}

/// Waits until the server wants a visitor gone, and gives the reason.
async fn dismissal(server: &Server, identity: &Identity) -> &'static str {
    let (mut bans, mut is_closing) = (server.storage.bans.clone(), server.is_closing.subscribe());
    let is_banned =
        |bans: &Vec<String>| matches!(identity, Identity::Key(key) if bans.contains(key));
    tokio::select! {
        _ = is_closing.wait_for(|&is_closing| is_closing) => CLOSING,
        Ok(_) = bans.wait_for(is_banned) => BANNED,
    }
}

async fn play(
    server: &Server,
    mut player: Box<Player>,
    terminal: &mut RemoteTerminal,
    saver: &mut Saver<'_>,
) -> Result<(Box<Player>, Ending), JoinError> {
    let RemoteTerminal { output, inbox, size, .. } = terminal;
    let write = |bytes: Vec<u8>| output.data_bytes(bytes).fuse();
    let (writing, alarm): (Fuse<_>, _) = (write(ENTER.to_vec()), sleep_until(Instant::now()));
    let shown_out = dismissal(server, saver.identity);
    tokio::pin!(shown_out, writing, alarm);
    let (mut budget, mut placement) = (Budget::VISIT, Placement::new(server.start.elapsed()));
    let (mut resized_at, mut drawn_at, mut is_resized) = (Duration::ZERO, Duration::ZERO, false);
    let mut messages = Vec::new();
    let ending = loop {
        let mut permit = None;
        if placement.is_heavy() && budget.spent_until(server.start.elapsed()).is_none() {
            tokio::select! {
                granted = server.share.queue() => permit = granted,
                reason = &mut shown_out => break Ending::ShownOut(reason),
            }
        }
        let now = server.start.elapsed();
        for message in messages.drain(..) {
            match message {
                Message::Bytes(bytes, at) => {
                    placement.note_input(bytes.len(), now);
                    player.receive(Input::Bytes(bytes), at);
                }
                Message::News(news) => player.receive(Input::News(news), now),
                Message::Receipt(trouble) => player.receive(Input::Receipt(trouble), now),
            }
        }
        if is_resized && now >= resized_at + RESIZE_GAP {
            player.receive(Input::Resize(*size.borrow_and_update()), now);
            (resized_at, is_resized) = (now, false);
        }
        let only_watches = player.console.app.only_watches();
        let (mut next_turn, mut is_behind) = (budget.spent_until(now), false);
        if next_turn.is_none() {
            let is_rationed = now < drawn_at + RATIONED_FRAME_GAP
                && (budget.is_low(now) || (only_watches && server.load.is_strained()));
            let is_apart = placement.is_apart(now);
            let length = if is_apart { APART_TURN } else { SHARED_TURN };
            let turn = Turn { now, length, may_draw: writing.is_terminated() && !is_rationed };
            let (outcome, cost);
            (player, outcome, cost) = take_turn(player, turn, is_apart).await?;
            budget.charge(cost, &server.share, now);
            // A spectator also holds up their thread while they wait for a heavy game's lock.
            let wait = only_watches.then(|| (server.start.elapsed() - now).saturating_sub(cost));
            placement.note_turn(cost, wait.unwrap_or_default(), now);
            let Some(outcome) = outcome else { break Ending::ShownOut(PANICKED) };
            saver.save(outcome.changes);
            outcome.wanted.into_iter().for_each(|id| saver.fetch(id));
            if outcome.quits {
                break Ending::Quit;
            }
            if let Some(frame) = outcome.frame {
                writing.set(write(frame));
                drawn_at = now;
                // It is nearly always taken at once, which saves a turn of the loop.
                if let Some(Err(_)) = writing.as_mut().now_or_never() {
                    break Ending::Dropped;
                }
            }
            (next_turn, is_behind) = (outcome.deadline, outcome.is_behind);
        }
        drop(permit);
        let limits = &server.limits;
        let idle_time =
            if player.console.app.only_watches() { limits.watch_time } else { limits.idle_time };
        let idle_until = player.console.last_input() + idle_time;
        if now >= idle_until {
            break Ending::ShownOut(IDLE);
        }
        let deadlines = [next_turn, is_resized.then_some(resized_at + RESIZE_GAP)];
        alarm.as_mut().reset(
            server.start + on_beat(deadlines.into_iter().flatten().fold(idle_until, Duration::min)),
        );
        tokio::select! {
            biased;
            written = &mut writing, if !writing.is_terminated() => if written.is_err() { break Ending::Dropped },
            reason = &mut shown_out => break Ending::ShownOut(reason),
            count = inbox.recv_many(&mut messages, usize::MAX) => if count == 0 { break Ending::Dropped },
            Ok(()) = size.changed(), if !is_resized => is_resized = true,
            () = yield_now(), if is_behind => {}
            () = &mut alarm, if !is_behind => {}
        }
    };
    Ok((player, ending))
}

fn on_beat(time: Duration) -> Duration {
    Duration::from_nanos((time.as_nanos().div_ceil(BEAT.as_nanos()) * BEAT.as_nanos()) as u64)
}
