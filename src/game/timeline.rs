//! A game as its header and a log of timed controls, which can be run forwards from any point.

use std::collections::VecDeque;

use super::computers::Computers;
use super::control::{Author, Control, TimedControl};
use super::event::Event;
use super::header::Header;
use super::landmarks::Landmarks;
use super::log::Log;
use super::moment::Moment;
use super::play::Game;
use super::reports::{Bookmark, Reports};
use super::scene::Scene;

/// Ticks between two keyframes. Copying a game costs about as much as running three ticks.
const KEYFRAME_TICKS: u64 = 8;

/// A log longer than this, which is hours of play, loses its oldest part. That bounds the memory
/// of a demo that is never stopped, and of a visitor who sends keys without end.
pub const MOST_CONTROLS: usize = 50_000;

/// Ticks before `confirmed` are final. Those from there to the frontier have been run, but a late
/// control can still change them. Computer players plan only at the frontier: a tick that has been
/// run before takes their controls from the log.
#[derive(Clone, Debug)]
pub struct Timeline {
    header: Header,
    log: Log,
    game: Game,
    confirmed: u64,
    /// The computer players as they are at the frontier.
    computers: Computers,
    /// How they were before each tick from `confirmed` to the frontier.
    earlier_computers: VecDeque<Computers>,
    /// Oldest first. They cover the unconfirmed ticks, so a game that has none needs none.
    keyframes: VecDeque<Game>,
    landmarks: Landmarks,
    /// Where the log starts, if that is no longer the first tick.
    origin: Option<Game>,
    /// The earliest tick that has been given a control since it was run.
    outdated: Option<u64>,
    reports: Reports,
}

impl Timeline {
    pub fn new(header: Header) -> Self {
        let (mut game, mut reports) = (Game::new(&header), Reports::default());
        game.take_events().for_each(|event| reports.add(0, event, true));
        Self {
            computers: Computers::for_game(&game, header.seed),
            header,
            log: Log::default(),
            game,
            confirmed: 0,
            earlier_computers: VecDeque::new(),
            keyframes: VecDeque::new(),
            landmarks: Landmarks::recent(),
            origin: None,
            outdated: None,
            reports,
        }
    }

    /// At the start of a game that has been played for so many ticks. Up to there no computer plans
    /// anything.
    pub fn recorded(header: Header, controls: &[TimedControl], ticks: u64) -> Self {
        let (log, landmarks) = (Log::of(controls), Landmarks::throughout(ticks));
        Self { log, landmarks, confirmed: ticks, ..Self::new(header) }
    }

    /// For a recording that will only be run forwards, and so need not keep copies along the way.
    pub fn forwards_only(self) -> Self {
        Self { landmarks: Landmarks::recent(), ..self }
    }

    /// The controls that have led to the tick that it is on, unless the log has lost its start.
    pub fn history(&self) -> Option<&[TimedControl]> {
        self.origin.is_none().then(|| self.log.before(self.game.ticks()))
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The game at the tick that the timeline is on.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's scene, without any verdict that could still be taken back.
    pub fn scene(&self, predict: bool) -> Scene {
        let mut scene = self.game.scene(predict);
        if let Some(tick) = self.reports.first_secret() {
            let mut earlier = self.copy_before(tick);
            while earlier.ticks() < tick {
                self.log.of_tick(earlier.ticks()).iter().for_each(|&it| earlier.apply(it));
                earlier.tick();
            }
            scene.withhold_verdict(earlier.scene(false));
        }
        scene
    }

    /// Whether every tick that has been run is final.
    pub fn is_confirmed(&self) -> bool {
        self.confirmed == self.frontier()
    }

    /// How many controls its log holds, which is what its memory grows with.
    pub fn controls(&self) -> usize {
        self.log.len()
    }

    /// The events that this reader has not had yet.
    pub fn events(&self, bookmark: &mut Bookmark) -> impl Iterator<Item = &Event> + use<'_> {
        self.reports.read(bookmark)
    }

    /// For a reader who is to have only the events from now on.
    pub fn bookmark(&self) -> Bookmark {
        self.reports.end()
    }

    /// What the controls that are booked for the coming tick will set off before anything moves.
    pub fn foresee(&self) -> Vec<Event> {
        let controls = self.log.of_tick(self.game.ticks());
        if controls.is_empty() {
            return Vec::new();
        }
        let mut game = self.game.clone();
        controls.iter().for_each(|&control| game.apply(control));
        game.take_events().collect()
    }

    /// Books a person's control. Its moment may have passed: the next advance then goes back for it.
    /// One that is meant for a confirmed tick acts as early as it still can.
    pub fn submit(&mut self, at: Moment, control: Control) {
        let at = at.max(Moment::at_tick(self.confirmed));
        self.log.add(TimedControl { at, control, author: Author::Person });
        if at.tick() < self.frontier() {
            self.outdated = Some(self.outdated.unwrap_or(u64::MAX).min(at.tick()));
        }
    }

    /// Runs and confirms one tick, as a game with no delay does.
    pub fn step(&mut self) {
        let next = self.game.ticks() + 1;
        self.advance(next, next);
    }

    /// Runs up to the start of tick `to`, and confirms the ticks before `confirmed`.
    pub fn advance(&mut self, to: u64, confirmed: u64) {
        let to = to.max(self.game.ticks());
        let confirmed = confirmed.min(to).max(self.confirmed);
        self.seek(self.game.ticks());
        self.reports.confirm(confirmed);
        self.reports.age(self.game.ticks());
        while self.game.ticks() < to {
            let tick = self.game.ticks();
            self.run_tick(confirmed);
            self.game
                .take_events()
                .for_each(|event| self.reports.add(tick, event, tick < confirmed));
        }
        self.confirm(confirmed);
    }

    /// The first tick that has not been run with the controls that it has now.
    fn frontier(&self) -> u64 {
        self.confirmed + self.earlier_computers.len() as u64
    }

    /// Moves the frontier back to the earliest late control, and drops all that was planned since.
    fn undo_outdated_ticks(&mut self) {
        let Some(tick) = self.outdated.take() else { return };
        let mut undone = self.earlier_computers.drain((tick - self.confirmed) as usize..);
        self.computers = undone.next().unwrap_or(Computers::None);
        drop(undone);
        self.log.drop_plans_from(tick);
        self.keyframes.retain(|keyframe| keyframe.ticks() <= tick);
        self.landmarks.keep_only(..=tick);
        self.reports.rewind(tick);
    }

    /// Goes to the start of a tick that has been run, or as near to it as the log reaches, by running
    /// the log from the last copy before it. Nothing on the way is reported.
    pub fn seek(&mut self, tick: u64) {
        self.undo_outdated_ticks();
        let tick = tick.min(self.frontier());
        let is_nearer = |copy: &Game| copy.ticks() > self.game.ticks();
        if tick < self.game.ticks()
            || (tick > self.game.ticks() && self.last_copy(tick).is_some_and(is_nearer))
        {
            self.game = self.copy_before(tick);
            self.game.take_events();
        }
        while self.game.ticks() < tick {
            self.run_tick(self.confirmed);
            self.game.take_events();
        }
    }

    /// Goes to a tick as `seek` does, and makes all of the log final. Events are reported anew from
    /// there.
    pub fn jump(&mut self, tick: u64) {
        self.advance(self.game.ticks(), self.game.ticks());
        self.seek(tick);
        self.reports = Reports::default();
    }

    /// A game that goes its own way from the tick that this is on, with nothing held down.
    pub fn branch(&self) -> Self {
        let tick = self.game.ticks();
        let mut branch = Self {
            log: Log::of(self.log.before(tick)),
            game: self.game.clone(),
            confirmed: tick,
            landmarks: self.landmarks.for_play_from(tick),
            origin: self.origin.clone(),
            reports: Reports::default(),
            ..Self::new(self.header.clone())
        };
        branch.submit(Moment::at_tick(tick), Control::Autopilot(false));
        branch
    }

    /// The last copy of the game from which `tick` can be reached, unless that is its start.
    fn last_copy(&self, tick: u64) -> Option<&Game> {
        let keyframe = self.keyframes.iter().rfind(|keyframe| keyframe.ticks() <= tick);
        keyframe.or(self.landmarks.before(tick)).or(self.origin.as_ref())
    }

    fn copy_before(&self, tick: u64) -> Game {
        self.last_copy(tick).cloned().unwrap_or_else(|| Game::new(&self.header))
    }

    /// The ticks before `confirmed` will never be rewound, so they need no keyframe.
    fn run_tick(&mut self, confirmed: u64) {
        let (tick, is_new) = (self.game.ticks(), self.game.ticks() == self.frontier());
        let is_far = |last: &Game| tick >= last.ticks() + KEYFRAME_TICKS;
        if tick >= confirmed && self.keyframes.back().is_none_or(is_far) {
            self.keyframes.push_back(self.game.clone());
        }
        self.landmarks.pass(&self.game);
        let controls = self.log.of_tick(tick);
        controls.iter().for_each(|&control| self.game.apply(control));
        if !is_new {
            return self.game.tick();
        }
        if tick < confirmed && tick == self.confirmed {
            self.confirmed += 1;
        } else {
            self.earlier_computers.push_back(self.computers.clone());
        }
        if controls.iter().any(|it| matches!(it.control, Control::Autopilot(_))) {
            self.computers = Computers::for_game(&self.game, self.header.seed);
        }
        self.computers.play(&mut self.game, |control| self.log.add(control));
        self.game.tick();
    }

    /// Lets go of what only a rewind to before `tick` would need.
    fn confirm(&mut self, tick: u64) {
        self.earlier_computers.drain(..(tick - self.confirmed) as usize);
        self.confirmed = tick;
        let next_keyframe =
            |timeline: &Self| timeline.keyframes.get(1).map_or(timeline.frontier(), Game::ticks);
        while next_keyframe(self) <= tick && self.keyframes.pop_front().is_some() {}
        if self.log.len() > MOST_CONTROLS {
            let origin = self.keyframes.front().unwrap_or(&self.game);
            self.log.drop_before(origin.ticks());
            self.landmarks.keep_only(origin.ticks()..);
            self.origin = Some(origin.clone());
        }
    }
}
