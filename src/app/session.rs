//! One game as a person sees it, whoever is playing it.

use std::sync::Arc;
use std::time::Duration;

use super::cache::{Memo, Revision};
use super::context::Context;
use super::hud::{HudState, Viewer};
use super::lists::List;
use super::screen::Layers;
use crate::game::pinball::Supply;
use crate::game::squash::Opponent;
use crate::game::{Bookmark, Event, Header, LiveGame, ModeScene, Options, Pace, SharedGame};
use crate::profile::{KeyScope, LONGEST_CORRECTION};
use crate::table::{Mode, Table};
use crate::view::{self, CatchUp, Composer, Hud, Remarks, Row, Surround};

/// How long advice stays on the screen.
const HINT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Session {
    pub game: SharedGame,
    pub header: Header,
    /// The list that a score in a game of this kind would go on.
    pub list: Option<List>,
    /// Whether the path ahead of each ball is shown.
    pub predicts: bool,
    composer: Composer,
    catch_up: CatchUp,
    bookmark: Bookmark,
    /// The scene's tick when events were last read.
    followed: u64,
    /// Advice for the player, and until when it shows.
    hint: Option<(Arc<str>, Duration)>,
    has_warned_of_lag: bool,
    hud: Memo<(Revision, HudState), Arc<Hud>>,
}

impl Session {
    /// Starts a new game, now.
    pub fn start(table: &Arc<Table>, options: Options, cx: &mut Context) -> Self {
        Self::start_from(Header { table: Arc::clone(table), options, seed: cx.next_seed() }, cx)
    }

    pub fn start_from(header: Header, cx: &Context) -> Self {
        let pace = pace_of(&header);
        let mut game = LiveGame::new(header, pace);
        game.start(cx.now);
        Self::join(SharedGame::new(game))
    }

    /// Follows a game that is already there.
    pub fn join(game: SharedGame) -> Self {
        let header = game.lock().timeline().header().clone();
        let composer = Composer::new(&header.table);
        Self {
            game,
            list: List::of_game(&header),
            header,
            predicts: false,
            composer,
            catch_up: CatchUp::default(),
            bookmark: Bookmark::default(),
            followed: 0,
            hint: None,
            has_warned_of_lag: false,
            hud: Memo::default(),
        }
    }

    /// A game that waits to go its own way from a tick of this one.
    pub fn branch(&self, tick: u64) -> Self {
        let game = self.game.lock().branch(tick, pace_of(&self.header));
        Self {
            list: self.list.clone(),
            predicts: self.predicts,
            ..Self::join(SharedGame::new(game))
        }
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.header.table
    }

    pub fn is_practice(&self) -> bool {
        is_practice(&self.header)
    }

    /// Which keys apply, if all of its players are at this keyboard.
    pub fn scope(&self) -> KeyScope {
        match self.table().mode {
            Mode::Pinball => KeyScope::Pinball,
            Mode::Squash if self.header.options.squash.opponent == Opponent::Person => {
                KeyScope::SquashPair
            }
            Mode::Squash => KeyScope::Squash,
            Mode::Sandbox => KeyScope::Sandbox,
        }
    }

    /// The kind of game that Tab leads to: the one set aside, or else squash from pinball and
    /// pinball from any other.
    pub fn other_mode(&self, aside: Option<&Self>) -> Mode {
        match (aside, self.table().mode) {
            (Some(aside), _) => aside.table().mode,
            (None, Mode::Pinball) => Mode::Squash,
            (None, _) => Mode::Pinball,
        }
    }

    /// Runs a game that the computer plays, for as long as the window can show it.
    pub fn play_itself(&mut self, cx: &Context) {
        let mut game = self.game.lock();
        match view::fits(cx.size) {
            true if game.is_stopped() => game.start(cx.now),
            true => game.advance(cx.now, cx.now),
            false => game.stop(),
        }
        drop(game);
        self.follow(cx.now, |_| {});
    }

    /// Takes in what has happened in the game, and passes each event to `heed`.
    pub fn follow(&mut self, now: Duration, mut heed: impl FnMut(&Event)) {
        self.hint.take_if(|hint| hint.1 <= now);
        let game = self.game.lock();
        for event in game.timeline().events(&mut self.bookmark) {
            // One that comes late, from a rewind or a confirmation, still gets its whole show.
            let event = Event { tick: event.tick.max(self.followed), ..event.clone() };
            self.composer.note(&event);
            heed(&event);
        }
        self.followed = game.game().stage().tick;
    }

    /// Passes over the events that another reader has already shown and counted.
    pub fn skip_news(&mut self) {
        self.bookmark = self.game.lock().timeline().bookmark();
    }

    /// Tells a player, once in a game, if their link is slower than can be made up for.
    pub fn warn_of_lag(&mut self, cx: &Context) {
        let is_slow = cx.facts.link.round_trip.is_some_and(|it| it > LONGEST_CORRECTION);
        if is_slow && !std::mem::replace(&mut self.has_warned_of_lag, true) {
            self.show_hint("Lag is too long to undo: press early", cx.now);
        }
    }

    pub fn show_hint(&mut self, text: &str, now: Duration) {
        self.show_hint_until(text, now + HINT_TIME);
    }

    pub fn show_hint_until(&mut self, text: &str, end: Duration) {
        self.hint = Some((text.into(), end));
    }

    /// When its next tick is due, or its hint ends.
    pub fn deadline(&self) -> Option<Duration> {
        let hint = self.hint.as_ref().map(|hint| hint.1);
        self.game.lock().deadline().into_iter().chain(hint).min()
    }

    /// The rows that tell how a squash match ended.
    pub fn match_result(&self) -> Vec<Row> {
        let game = self.game.lock();
        let ModeScene::Squash(scene) = game.game().scene(false).mode else { return Vec::new() };
        view::match_result(&scene, &Remarks { names: game.names.clone(), ..Remarks::default() })
    }

    /// Puts the game in the frame.
    pub fn draw(&mut self, remarks: Remarks, layers: &mut Layers) {
        let game = self.game.lock();
        let (mut scene, names) = (game.timeline().scene(self.predicts), game.names.clone());
        if !game.timeline().is_confirmed() {
            self.catch_up.apply(&mut scene.stage);
        }
        drop(game);
        layers.picture = Some(self.composer.picture(scene, &Remarks { names, ..remarks }));
    }

    /// Puts the game in the frame, with its score and its keys around it.
    pub fn draw_for(
        &mut self,
        viewer: Viewer,
        remarks: Remarks,
        layers: &mut Layers,
        cx: &Context,
    ) {
        let has_own_aim =
            matches!(viewer, Viewer::Player { level: Some(_), .. } | Viewer::Contender(..));
        let list = self.list.as_ref().filter(|_| !has_own_aim);
        let best = list.and_then(|list| Some(cx.facts.records.list(list.version).next()?.points));
        self.draw(Remarks { best, ..remarks }, layers);
        let headline = cx.headline.as_ref().map(|headline| &headline.0);
        let cheer = cx.facts.visitor.as_ref().and_then(|visitor| visitor.audience.cheer.as_ref());
        let state = HudState {
            viewer,
            scope: self.scope(),
            has_plunger: self.table().plunger.is_some(),
            hint: cheer.or(headline).or(self.hint.as_ref().map(|hint| &hint.0)).cloned(),
        };
        let hud = self.hud.get((cx.facts.revision(), state), |key| Arc::new(key.1.hud(&cx.facts)));
        layers.surround = Surround::Backbox(Arc::clone(hud));
    }
}

/// Practice is slow, and never runs out of balls.
fn is_practice(header: &Header) -> bool {
    let Options { pinball, twist, .. } = header.options;
    header.table.mode == Mode::Pinball && pinball.balls == Supply::Unlimited && twist.is_none()
}

fn pace_of(header: &Header) -> Pace {
    if is_practice(header) { Pace::Slow } else { Pace::Full }
}
