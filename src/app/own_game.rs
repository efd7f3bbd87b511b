//! A game that this person plays by themselves, or with others at their keyboard.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::context::Context;
use super::daily::Challenge;
use super::ghost::Ghost;
use super::hud::{PRACTICE, Viewer};
use super::input::{Controller, Intent};
use super::level;
use super::lists::List;
use super::screen::Layers;
use super::session::Session;
use super::time_words::time_left;
use crate::arcade::KeptGame;
use crate::game::squash::{Feat, Opponent, Rival, Squash};
use crate::game::{Control, Event, Options, Play};
use crate::physics::TICK_RATE;
use crate::profile::{Correction, Day};
use crate::replay::{Diary, Ranking};
use crate::table::{Mode, Side, Table};
use crate::view::{Remarks, overlays};

/// How far back practice is rewound, in ticks.
const REWIND_TICKS: u64 = 5 * TICK_RATE as u64;

/// The countdown before a moving ball goes on: how many beats, and how long each is.
const COUNTDOWN: u32 = 3;
const BEAT: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub struct OwnGame {
    pub session: Session,
    pub controller: Controller,
    /// Its place in the campaign, if it is a level.
    pub level: Option<usize>,
    /// Whether it must count down before it goes on, even if no ball is moving.
    pub was_cut_off: bool,
    pub diary: Diary,
    pub ghost: Ghost,
    /// Whether it has been saved as finished or for later.
    pub(super) is_put_away: bool,
}

impl OwnGame {
    pub fn start(
        table: &Arc<Table>,
        options: Options,
        level: Option<usize>,
        cx: &mut Context,
    ) -> Self {
        let session =
            Session::start(table, Options { autopilot: false, handicap: None, ..options }, cx);
        let ranking = if session.is_practice() { Ranking::Practice } else { Ranking::Ranked };
        Self::begin(session, ranking, level, cx)
    }

    /// The first try counts, and later ones are practice.
    pub fn start_daily(day: Day, cx: &mut Context) -> Self {
        let mut session = Session::start_from(Challenge::of(day, &cx.facts.library).header(), cx);
        session.list = Some(List::of_day(day));
        let has_tried = cx.facts.records.has_won(&day.try_id());
        let mut game = Self::begin(
            session,
            if has_tried { Ranking::Practice } else { Ranking::Ranked },
            None,
            cx,
        );
        game.diary.day = Some(day);
        game
    }

    fn begin(session: Session, ranking: Ranking, level: Option<usize>, cx: &mut Context) -> Self {
        let diary = Diary { id: cx.new_game_id(), ranking, ..Diary::default() };
        let mut game = Self::new(session, level, diary);
        game.call_ghost(cx);
        game
    }

    fn new(session: Session, level: Option<usize>, diary: Diary) -> Self {
        Self {
            session,
            controller: Controller::default(),
            level,
            was_cut_off: false,
            diary,
            ghost: Ghost::default(),
            is_put_away: false,
        }
    }

    /// Practice on a game that has been set up.
    pub fn practise(session: Session) -> Self {
        let diary = Diary { ranking: Ranking::Practice, ..Diary::default() };
        Self { was_cut_off: true, ..Self::new(session, None, diary) }
    }

    /// A new game like this one, on `table`. Practice stays practice, since it may have been taken
    /// over from a replay with any options at all.
    pub fn again(&self, table: &Arc<Table>, cx: &mut Context) -> Self {
        let options = Options { autopilot: false, ..self.session.header.options.clone() };
        match (self.diary.day, self.diary.ranking) {
            (Some(day), _) => Self::start_daily(day, cx),
            (_, Ranking::Practice) => Self::practise(Session::start(table, options, cx)),
            _ => Self::start(table, options, self.level, cx),
        }
    }

    pub(super) fn is_solo_pinball(&self) -> bool {
        self.session.table().mode == Mode::Pinball
            && self.session.header.options.pinball.players <= 1
    }

    pub fn call_ghost(&mut self, cx: &mut Context) {
        let races = self.is_solo_pinball() && self.level.is_none() && !self.session.is_practice();
        if let Some(list) = self.session.list.as_ref().filter(|_| races) {
            self.ghost = Ghost::call(list.version, self.diary.id, cx);
        }
    }

    /// In practice, goes back a few seconds.
    pub fn rewind(&mut self) {
        if self.diary.ranking == Ranking::Practice {
            let tick = self.session.game.lock().game().ticks().saturating_sub(REWIND_TICKS);
            (self.session, self.controller) = (self.session.branch(tick), Controller::default());
            self.was_cut_off = true;
        }
    }

    /// What another connection would need to go on with it.
    pub fn kept(&self) -> KeptGame {
        KeptGame {
            game: self.session.game.clone(),
            level: self.level,
            diary: self.diary.clone(),
            latches: self.controller.buttons.latches(),
        }
    }

    pub fn from_kept(kept: KeptGame, cx: &mut Context) -> Self {
        let mut session = Session::join(kept.game);
        session.skip_news();
        session.list = kept.diary.day.map(List::of_day).or(session.list);
        let mut game = Self::new(session, kept.level, kept.diary);
        game.call_ghost(cx);
        for side in Side::BOTH.into_iter().filter(|&side| kept.latches[side as usize]) {
            game.controller.buttons.latch(side, cx.seen);
        }
        Self { was_cut_off: true, ..game }
    }

    /// The time that the player's controls come from. Nothing in the sandbox needs timing.
    pub fn seen(&self, cx: &Context) -> Duration {
        if self.session.table().mode == Mode::Sandbox { cx.now } else { cx.seen }
    }

    /// Takes the controls of a demo.
    pub fn take_over(session: Session, cx: &mut Context) -> Self {
        session.game.lock().act_now(Control::Autopilot(false));
        session.game.lock().stop();
        Self::begin(session, Ranking::Unranked, None, cx)
    }

    /// Works the controls, and tells whether that is what the action does.
    pub fn work(&mut self, intent: Intent, cx: &Context) -> bool {
        let is_control = self.controller.work(intent, self.session.table(), self.seen(cx));
        self.submit_controls();
        is_control
    }

    fn submit_controls(&mut self) {
        for (at, control) in self.controller.take_controls() {
            self.session.game.lock().submit(control, at);
        }
    }

    pub fn unrank(&mut self) {
        if self.diary.ranking == Ranking::Ranked && !self.is_put_away {
            self.diary.ranking = Ranking::Unranked;
        }
    }

    /// Runs the ticks that are due, and gives what has happened in them.
    pub fn advance(&mut self, cx: &mut Context) -> Vec<Event> {
        let seen = self.seen(cx);
        self.controller.buttons.advance(seen);
        self.submit_controls();
        let mut game = self.session.game.lock();
        let is_set_by_hand =
            matches!(cx.facts.correction(), Correction::Fixed(it) if !it.is_zero());
        let is_aided = is_set_by_hand && game.deadline().is_some();
        game.advance(cx.now, seen);
        drop(game);
        if is_aided {
            self.unrank();
        }
        let mut events = Vec::new();
        self.session.follow(cx.now, |event| events.push(event.clone()));
        self.controller.follow(&events, seen);
        self.count(&events, cx);
        self.save_if_due(&events, cx);
        events
    }

    /// Starts the clock again. A moving ball waits for a countdown.
    pub fn resume(&mut self, now: Duration) {
        let mut game = self.session.game.lock();
        if game.is_stopped() {
            let mut balls = game.game().stage().world.balls().iter();
            let is_moving = balls.any(|ball| ball.velocity != DVec2::ZERO)
                && !game.game().squash().is_some_and(Squash::is_between_rallies);
            let warns =
                (std::mem::take(&mut self.was_cut_off) || is_moving) && !game.game().is_frozen();
            game.start(if warns { now + BEAT * COUNTDOWN } else { now });
        }
    }

    /// Stops the clock, with the player's hands off the controls.
    pub fn stop(&mut self, cx: &Context) {
        self.session.game.lock().stop();
        self.controller.let_go(self.seen(cx));
        self.submit_controls();
    }

    /// Puts it in the frame. `other` is the game that Tab leads to.
    pub fn draw(&mut self, other: Mode, layers: &mut Layers, cx: &Context) {
        let tag = match self.diary.ranking {
            Ranking::Practice => Some(PRACTICE),
            Ranking::Unranked if self.session.list.is_some() => Some("unranked"),
            _ => None,
        };
        let viewer = Viewer::Player { other, tag, level: self.level, day: self.diary.day };
        let remarks = Remarks { latches: self.controller.buttons.latches(), ..Remarks::default() };
        self.session.draw_for(viewer, remarks, layers, cx);
        layers.countdown = self.countdown(cx.now).map(|countdown| countdown.0.into());
        let (live, Some(picture)) = (self.session.game.lock(), &mut layers.picture) else { return };
        let since_launch =
            self.diary.tally.launched.map_or(0, |at| live.game().ticks().saturating_sub(at));
        self.ghost.draw(since_launch, cx.facts.settings.ghost, picture);
        if let Some(left) = live.game().pinball().and_then(|it| it.time_left()) {
            overlays::add_status(picture, format!("Time {}", time_left(left)));
        }
    }

    /// The number that the countdown is on, and when it next changes.
    pub fn countdown(&self, now: Duration) -> Option<(u32, Duration)> {
        let left = self.session.game.lock().countdown(now)?;
        let number = left.as_nanos().div_ceil(BEAT.as_nanos()) as u32;
        Some((number, now + left - BEAT * (number - 1)))
    }

    /// The stars that it has earned, if it is a level.
    pub fn stars(&self, cx: &Context) -> usize {
        let level = self.level.map(|index| &cx.facts.levels[index]);
        level.map_or(0, |level| level::stars_earned(level, self.session.game.lock().game()))
    }

    fn has_won_level(&self, cx: &Context) -> bool {
        self.stars(cx) > 0
    }

    pub fn is_over(&self, cx: &Context) -> bool {
        self.has_won_level(cx) || self.session.game.lock().is_over()
    }

    /// Whether leaving now would cut a scored game short.
    pub fn is_under_way(&self, cx: &Context) -> bool {
        !self.has_won_level(cx) && self.session.game.lock().game().is_under_way()
    }

    /// Whether its scores are the kind that goes on a list.
    pub fn is_listed(&self) -> bool {
        self.session.list.is_some() && self.diary.ranking == Ranking::Ranked && self.level.is_none()
    }

    /// Each pinball player's score, or the first squash player's.
    pub fn scores(&self) -> Vec<u64> {
        match self.session.game.lock().game().play() {
            Play::Pinball(pinball) => pinball.players().iter().map(|player| player.score).collect(),
            Play::Squash(squash) => vec![squash.points()],
            Play::Sandbox(_) => Vec::new(),
        }
    }

    pub fn is_on_ladder(&self) -> bool {
        self.session.list.as_ref().is_some_and(|list| list.feat == Some(Feat::Ladder))
    }

    /// The opponent on the ladder whom the player has beaten unaided, if they have.
    pub fn rung_won(&self) -> Option<Rival> {
        let Opponent::Computer(rival) = self.session.header.options.squash.opponent else {
            return None;
        };
        let points = self.session.game.lock().game().squash()?.points();
        (points > 0 && self.is_listed()).then_some(rival)
    }
}
