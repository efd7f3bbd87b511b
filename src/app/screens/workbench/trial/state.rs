//! A trial's game, and its way back and forth in time.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::log::Log;
use crate::app::context::Context;
use crate::app::input::Controller;
use crate::app::screens::workbench::cursor::Cursor;
use crate::app::session::Session;
use crate::game::pinball::{Format, Supply};
use crate::game::{Control, Header, LiveGame, Options, Pace, SharedGame};
use crate::table::Table;
use crate::view::workbench::{Framing, Regions, Viewport};

/// A ball is thrown so as to reach the place that it is aimed at in this many seconds.
const THROW_SECONDS: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub from: DVec2,
    pub to: DVec2,
}

impl Throw {
    pub fn velocity(self) -> DVec2 {
        (self.to - self.from) / THROW_SECONDS
    }
}

/// What the panel lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Log,
    Goals,
    Counters,
}

#[derive(Debug)]
pub struct Trial {
    pub(super) session: Session,
    pub(super) controller: Controller,
    pub(super) log: Log,
    /// The last tick that has been reached. It is ahead of the game's after a rewind.
    furthest: u64,
    /// The list that the arrows work in, if they do.
    pub(super) opened: Option<(List, Cursor)>,
    pub(super) pointer: DVec2,
    /// Where the throw that is being aimed starts.
    pub(super) aims_from: Option<DVec2>,
    pub last_throw: Option<Throw>,
}

impl Trial {
    pub fn new(
        table: &Arc<Table>,
        pointer: DVec2,
        last_throw: Option<Throw>,
        cx: &mut Context,
    ) -> Self {
        let pinball = Format::solo(Supply::Unlimited);
        let options = Options { is_traced: true, pinball, ..Options::default() };
        let header = Header { table: Arc::clone(table), options, seed: cx.next_seed() };
        let mut game = LiveGame::new(header, Pace::Full);
        game.start(cx.now);
        let session = Session::join(SharedGame::new(game));
        Self {
            session,
            controller: Controller::default(),
            log: Log::default(),
            furthest: 0,
            opened: None,
            pointer,
            aims_from: None,
            last_throw,
        }
    }

    pub fn is_of(&self, table: &Arc<Table>) -> bool {
        Arc::ptr_eq(self.session.table(), table)
    }

    pub fn game(&self) -> &SharedGame {
        &self.session.game
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.session.deadline()
    }

    pub(super) fn tick(&self) -> u64 {
        self.game().lock().game().ticks()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.game().lock().is_stopped()
    }

    pub(super) fn viewport(&self, cx: &Context) -> Viewport {
        let (area, size) = (Regions::of(cx.size).page, self.session.table().size);
        Viewport::new(area, size, cx.facts.abilities.cell, Framing::default())
    }

    /// Runs the game up to now, if it `is_in_sight`, and logs what happens.
    pub fn update(&mut self, is_in_sight: bool, cx: &Context) {
        if !is_in_sight {
            self.pause(cx);
        }
        self.controller.buttons.advance(cx.now);
        let mut game = self.session.game.lock();
        self.controller.take_controls().for_each(|(at, control)| game.submit(control, at));
        game.advance(cx.now, cx.now);
        drop(game);
        let (tick, table) = (self.tick(), Arc::clone(self.session.table()));
        self.furthest = self.furthest.max(tick);
        self.session.follow(cx.now, |event| self.log.note(&table, event, tick));
    }

    pub fn pause(&mut self, cx: &Context) {
        if !self.is_paused() {
            self.controller.let_go(cx.now);
            self.update(true, cx);
            self.game().lock().stop();
        }
    }

    /// Goes on from the tick that is in sight. Whatever followed it before a rewind is forgotten.
    pub(super) fn resume(&mut self, cx: &Context) {
        let tick = self.tick();
        if std::mem::replace(&mut self.furthest, tick) > tick {
            let branch = self.game().lock().branch(tick, Pace::Full);
            self.follow_anew(SharedGame::new(branch));
            self.controller = Controller::default();
        }
        (self.opened, self.aims_from) = (None, None);
        if self.is_paused() {
            self.game().lock().start(cx.now);
        }
    }

    /// Pauses, and goes so many ticks back, or one on.
    pub(super) fn seek(&mut self, by: i64, cx: &Context) {
        self.pause(cx);
        let tick = self.tick().saturating_add_signed(by);
        self.game().lock().go_to(tick);
        if by < 0 {
            self.follow_anew(self.game().clone());
            self.log.forget_after(self.tick());
        }
    }

    /// What was on show belongs to another time.
    fn follow_anew(&mut self, game: SharedGame) {
        let predicts = self.session.predicts;
        self.session = Session::join(game);
        self.session.predicts = predicts;
    }

    /// Does something that only an author can, and lets the game go on.
    pub(super) fn intervene(&mut self, control: Control, cx: &Context) {
        self.resume(cx);
        self.game().lock().submit(control, cx.now);
    }

    pub(super) fn throw(&mut self, throw: Throw, cx: &Context) {
        let (from, velocity) = (throw.from.as_vec2(), throw.velocity().as_vec2());
        (self.last_throw, self.pointer) = (Some(throw), throw.from);
        self.intervene(Control::Throw { from, velocity }, cx);
    }
}
