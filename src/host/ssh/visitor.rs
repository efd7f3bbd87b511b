//! One visitor's game, from taking their terminal over to giving it back.

use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{Fuse, FusedFuture};
use tokio::task::{JoinError, spawn_blocking, yield_now};
use tokio::time::{Instant, sleep_until, timeout};
use tracing::info;

use super::activity::VisitGuard;
use super::budget::Budget;
use super::dismissal::Dismissal;
use super::placement::Placement;
use super::player::{Message, Outcome, RemoteApp, Turn};
use super::remote::{RemoteTerminal, close};
use super::roster::Listing;
use super::saver::Saver;
use super::server::Server;
use super::stopwatch::measure;
use super::tables::Tables;
use crate::app::{App, Setup, Start};
use crate::arcade::{Identity, RemoteCommand};
use crate::host::console::{Console, ENTER};
use crate::host::random;
use crate::profile::{Abilities, News, Reach};
use crate::table::Library;

/// Visitors wake only on this beat, a third of a tick. Waking a thread for each one alone would
/// cost more than their frames do.
const BEAT: Duration = Duration::from_nanos(5_555_556);

/// The longest that a running game sleeps: a tick and a beat.
const TICK_WAIT: Duration = Duration::from_millis(23);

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
#[derive(Clone, Debug, PartialEq, Eq)]
enum Ending {
    Quit,
    Dropped,
    ShownOut(Dismissal),
}

pub async fn attend(server: Arc<Server>, mut arrival: Arrival) {
    sleep_until(server.start + arrival.start_time).await;
    let mut tables = server.tables.clone();
    let library = Arc::clone(&tables.borrow_and_update());
    let opened = open(&server, &mut arrival, library).await;
    let Arrival { peer, identity, mut terminal, guard, .. } = arrival;
    let mut saver = Saver::new(&server, &identity, terminal.outbox.clone());
    let played = async {
        let (number, player) = opened?;
        let listing = server.roster.add(number, peer, identity.clone());
        // They may have been banned, or the server may have begun to close, while they came in.
        if let Some(reason) = server.dismissal(&identity, peer.ip()) {
            server.roster.dismiss(number, reason);
        }
        play(&server, player, &mut terminal, &mut saver, listing, tables).await
    };
    let Ok((mut player, ending)) = played.await else {
        let apology = Dismissal::Panicked.to_string();
        _ = timeout(GOODBYE_TIME, close(&terminal.output, Some(&apology))).await;
        return;
    };
    if ending == Ending::Dropped {
        player.console.app.cut_off(server.start.elapsed());
    }
    saver.save(player.close(server.start.elapsed()));
    info!(%peer, ?ending, "left");
    let dismissal = match &ending {
        Ending::Dropped => return,
        Ending::Quit => None,
        Ending::ShownOut(reason) => Some(reason),
    };
    let restored = timeout(GOODBYE_TIME, terminal.restore(&mut player.console));
    let (_, last_words) = tokio::join!(restored, saver.last_words(dismissal));
    _ = timeout(GOODBYE_TIME, close(&terminal.output, last_words.as_deref())).await;
    if dismissal.is_some() {
        guard.0.dismiss();
    }
}

/// Gives the visit's number too.
async fn open(
    server: &Arc<Server>,
    arrival: &mut Arrival,
    library: Arc<Library>,
) -> Result<(u64, Box<RemoteApp>), JoinError> {
    let stored = server.storage.fetch(&arrival.identity).await;
    info!(peer = %arrival.peer, identity = ?arrival.identity, name = stored.name, "arrived");
    let window = *arrival.terminal.size.borrow_and_update();
    let setup = Setup {
        start: Start::from(arrival.command.clone()),
        seed: random(),
        entropy: random(),
        epoch: crate::host::epoch(server.start.elapsed()),
        exits_on_key: false,
        library,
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
        let visit = server.arcade.enter(identity, stored.name);
        let number = visit.number;
        app.enter(visit);
        (number, Box::new(RemoteApp::new(Console::new(app, now))))
    })
    .await
}

/// Takes a turn on this thread or on one apart, and tells what it cost. A panic gives no outcome,
/// but the player comes back, so that their score and terminal are still seen to.
async fn take_turn(
    mut player: Box<RemoteApp>,
    turn: Turn,
    is_apart: bool,
) -> Result<(Box<RemoteApp>, Option<Outcome>, Duration), JoinError> {
    let run = move || {
        let (outcome, cost) = measure(|| catch_unwind(AssertUnwindSafe(|| player.take_turn(turn))));
        (player, outcome.ok(), cost)
    };
    if is_apart { spawn_blocking(run).await } else { Ok(run()) }
}

async fn play(
    server: &Server,
    mut player: Box<RemoteApp>,
    terminal: &mut RemoteTerminal,
    saver: &mut Saver<'_>,
    mut listing: Listing<'_>,
    mut tables: Tables,
) -> Result<(Box<RemoteApp>, Ending), JoinError> {
    let RemoteTerminal { output, inbox, size, .. } = terminal;
    let write = |bytes: Vec<u8>| output.data_bytes(bytes).fuse();
    let (writing, alarm): (Fuse<_>, _) = (write(ENTER.to_vec()), sleep_until(Instant::now()));
    tokio::pin!(writing, alarm);
    let (mut budget, mut placement) = (Budget::VISIT, Placement::new(server.start.elapsed()));
    let (mut resized_at, mut drawn_at, mut is_resized) = (Duration::ZERO, Duration::ZERO, false);
    let mut messages = Vec::new();
    let ending = loop {
        let mut permit = None;
        if placement.is_heavy() && budget.spent_until(server.start.elapsed()).is_none() {
            tokio::select! {
                granted = server.share.queue() => permit = granted,
                Ok(reason) = &mut listing.dismissal => break Ending::ShownOut(reason),
            }
        }
        let now = server.start.elapsed();
        for (message, at) in messages.drain(..) {
            if let Message::Bytes(bytes) = &message {
                placement.note_input(bytes.len(), now);
            }
            player.receive(message, at);
        }
        if tables.has_changed().unwrap_or(false) {
            player.console.app.set_library(Arc::clone(&tables.borrow_and_update()));
        }
        if is_resized && now >= resized_at + RESIZE_GAP {
            player.receive(Message::Resize(*size.borrow_and_update()), now);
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
            let Some(outcome) = outcome else { break Ending::ShownOut(Dismissal::Panicked) };
            saver.save(outcome.changes);
            outcome.wanted.into_iter().for_each(|id| saver.fetch(id));
            if outcome.quits {
                break Ending::Quit;
            }
            if let Some(frame) = outcome.frame {
                writing.set(write(frame));
                listing.count_frame();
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
            break Ending::ShownOut(Dismissal::Idle);
        }
        let deadlines = [next_turn, is_resized.then_some(resized_at + RESIZE_GAP)];
        let wake = on_beat(deadlines.into_iter().flatten().fold(idle_until, Duration::min));
        alarm.as_mut().reset(server.start + wake);
        // Input carries its time, so it loses nothing by waiting for a tick that is about to be run.
        if wake <= now + TICK_WAIT
            && !is_behind
            && writing.is_terminated()
            && !player.console.app.may_share_its_game()
        {
            alarm.as_mut().await;
            messages.extend(std::iter::from_fn(|| inbox.try_recv().ok()));
            is_resized |= size.has_changed().unwrap_or(false);
            match listing.dismissal.try_recv() {
                Ok(reason) => break Ending::ShownOut(reason),
                Err(_) if messages.is_empty() && inbox.is_closed() => break Ending::Dropped,
                Err(_) => continue,
            }
        }
        tokio::select! {
            biased;
            written = &mut writing, if !writing.is_terminated() => if written.is_err() { break Ending::Dropped },
            Ok(reason) = &mut listing.dismissal => break Ending::ShownOut(reason),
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
