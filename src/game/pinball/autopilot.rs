//! A computer player. It presses the same buttons as a person, with a person's error in timing.

use std::cell::{Cell, LazyCell};

use super::aims::Aims;
use super::serve::PULL_SECONDS;
use super::shot_search::{FLIP_TICKS, MOST_EFFORT, PER_TICK, ShotSearch};
use super::state::Pinball;
use super::{Control, Plunge};
use crate::game::{Moment, Random};
use crate::physics::{Ball, BallId, Layer, Sixteenth, ticks};
use crate::table::{Button, PartId, Side, Trigger};

/// A shot worth less than this is passed up for a cradle, where there is one to be had.
const GOOD_SHOT: f64 = 6.0;

/// How often it cradles anyway, as a player does to take a breath.
const CRADLE_CHANCE: f64 = 0.3;

/// How long it leaves a ball alone after a search that had to give up.
const REST_SECONDS: f64 = 1.0;

/// While a saucer holds the ball and the rules listen to the buttons, it taps one at random: for so
/// many ticks, and on one tick in so many.
const TAP_TICKS: u64 = 5;
const TAP_ODDS: u32 = 60;

/// A button held over a span of time, in sixteenths since the game began.
#[derive(Clone, Copy, Debug)]
struct Press {
    side: Side,
    from: u64,
    until: u64,
}

#[derive(Clone, Debug)]
pub struct Autopilot {
    rng: Random,
    /// The standard deviation of its timing, in sixteenths.
    spread: f64,
    /// The parts that it aims at, if it ignores the rules.
    only: Option<Vec<PartId>>,
    presses: Vec<Press>,
    down: [bool; 2],
    /// Balls that need no thought until a tick.
    settled: Vec<(BallId, u64)>,
    /// Whether it has cradled since its last shot.
    has_cradled: bool,
    /// The ticks at which it pulls the plunger and lets go.
    plunge: Option<(u64, u64)>,
    effort: u64,
}

impl Autopilot {
    /// `timing_error` is the standard deviation of each flip's timing, in seconds.
    pub fn new(seed: u64, timing_error: f64) -> Self {
        Self {
            rng: Random::new(seed),
            spread: timing_error / Sixteenth::SECONDS,
            only: None,
            presses: Vec::new(),
            down: [false; 2],
            settled: Vec::new(),
            has_cradled: false,
            plunge: None,
            effort: 0,
        }
    }

    /// This player, with no eye for anything but `parts`.
    pub fn aiming_only_at(self, parts: &[PartId]) -> Self {
        Self { only: Some(parts.to_vec()), ..self }
    }

    /// The work that its searches have taken so far: see [`crate::physics::World::effort`].
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Decides, and works the controls for the coming tick.
    pub fn play(&mut self, game: &mut Pinball) {
        for (at, control) in self.decide(game) {
            game.control(at.sixteenth(), control);
        }
    }

    /// What it does in the coming tick, in order.
    pub fn decide(&mut self, game: &Pinball) -> Vec<(Moment, Control)> {
        let tick = game.stage.tick;
        self.presses.retain(|press| press.until >= tick * PER_TICK);
        self.settled.retain(|&(_, until)| until > tick);
        for ball in game.live_balls() {
            if !self.settled.iter().any(|&(id, _)| id == ball.id) {
                let effort = Cell::new(0);
                let wait = self.plan(game, ball, &effort);
                let rest = if effort.get() < MOST_EFFORT { 0 } else { ticks(REST_SECONDS) };
                self.effort += effort.get();
                self.settled.push((ball.id, tick + wait.max(rest)));
            }
        }
        self.choose(game);
        let plunge =
            self.work_plunger(game).map(|it| (Moment::at_tick(tick), Control::Plunger(it)));
        let mut controls = Vec::from_iter(plunge);
        if self.presses.is_empty() && self.down == [false; 2] {
            return controls;
        }
        for moment in tick * PER_TICK..(tick + 1) * PER_TICK {
            for side in Side::BOTH {
                let down = self
                    .presses
                    .iter()
                    .any(|press| press.side == side && (press.from..press.until).contains(&moment));
                if std::mem::replace(&mut self.down[side as usize], down) != down {
                    controls.push((Moment(moment), Control::Flipper { side, down }));
                }
            }
        }
        controls
    }

    /// Books a press for a ball if one is due, and tells for how many ticks that settles it.
    fn plan(&mut self, game: &Pinball, ball: &Ball, effort: &Cell<u64>) -> u64 {
        let Some(search) = ShotSearch::new(game, ball, effort) else { return 3 };
        let now = game.stage.tick * PER_TICK;
        // The search for a shot is most of the autopilot's work, so it is left until it is needed.
        let only = self.only.as_deref();
        let shot = LazyCell::new(|| search.best_shot(&Aims::new(game, only), self.spread));
        if !self.has_cradled
            && game.balls_in_play() == 1
            && (self.rng.fraction() < CRADLE_CHANCE || shot.is_none_or(|it| it.worth < GOOD_SHOT))
            && let Some((side, settling)) = search.cradle()
        {
            let hold = settling + self.rng.within(10..30);
            self.presses.push(Press { side, from: now, until: now + hold * PER_TICK });
            self.has_cradled = true;
            return hold;
        }
        let Some(shot) = *shot else { return search.stay() };
        // The sum of twelve even draws is as good as normal, with a deviation of one.
        let error = (0..12).map(|_| self.rng.fraction()).sum::<f64>() - 6.0;
        let wait = shot.wait.saturating_add_signed((error * self.spread).round() as i64);
        self.presses.push(Press {
            side: shot.side,
            from: now + wait,
            until: now + wait + FLIP_TICKS * PER_TICK,
        });
        self.has_cradled = false;
        wait / PER_TICK + FLIP_TICKS + 1
    }

    /// Answers a table that holds the ball and offers a choice.
    fn choose(&mut self, game: &Pinball) {
        let is_held =
            game.balls_in_play() == 1 && game.live_balls().any(|it| it.layer == Layer::Parked);
        if !is_held || !self.presses.is_empty() || self.plunge.is_some() {
            return;
        }
        let triggers = game.stage.table.rulebook.triggers();
        let buttons =
            triggers.filter_map(|it| if let Trigger::Press(it) = it { Some(it) } else { None });
        let (buttons, tick) = (buttons.collect::<Vec<_>>(), game.stage.tick);
        if buttons.is_empty() || !self.rng.one_in(TAP_ODDS) {
            return;
        }
        let until = tick + TAP_TICKS;
        match self.rng.pick(&buttons) {
            Button::Flipper(side) => {
                self.presses.push(Press { side, from: tick * PER_TICK, until: until * PER_TICK })
            }
            Button::Plunger => self.plunge = Some((tick, until)),
        }
    }

    fn work_plunger(&mut self, game: &Pinball) -> Option<Plunge> {
        let tick = game.stage.tick;
        match self.plunge {
            None if game.awaits_launch() => {
                let pull = tick + self.rng.within(15..35);
                self.plunge =
                    Some((pull, pull + ticks(PULL_SECONDS * (0.35 + 0.65 * self.rng.fraction()))));
                None
            }
            Some((pull, _)) if tick == pull => Some(Plunge::Pull),
            Some((_, release)) if tick >= release => {
                self.plunge = None;
                Some(Plunge::Release)
            }
            _ => None,
        }
    }
}
