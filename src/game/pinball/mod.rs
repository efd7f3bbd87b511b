//! A game of pinball: the rules of the table's file, run on its parts, for players in turn.

mod autopilot;
mod backbox;
mod goals;
mod parts;
mod picture;
mod player;
mod rules;
mod saucer;
mod search;
mod serve;
mod shot_search;
mod show;
mod tilt;
mod turn;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec2;

pub use autopilot::Autopilot;
pub use player::Player;

use crate::game::stage::Stage;
use crate::physics::{Ball, BallId, Sixteenth, TICK_RATE};
use crate::table::{GoalId, PartId, PartKind, Side, Table};

/// The most players who can take turns.
pub const MOST_PLAYERS: usize = 4;

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Flipper { side: Side, down: bool },
    Plunger(Plunge),
    Nudge(Nudge),
}

/// What the hand on the plunger does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plunge {
    Pull,
    /// Keeps it where it is.
    Hold,
    /// Lets it fly.
    Release,
    /// Lets it back gently.
    #[default]
    Ease,
}

/// The way that a nudge sends the balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    Left,
    Right,
    Up,
}

/// How many play, and with how many balls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Format {
    /// From 1 to [`MOST_PLAYERS`]; anything else is taken as the nearest of those.
    pub players: usize,
    pub balls: Supply,
}

/// The balls that each player gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Supply {
    /// As many as the table says.
    #[default]
    Usual,
    Exactly(u32),
    /// The game never ends.
    Unlimited,
}

impl Format {
    pub fn solo(balls: Supply) -> Self {
        Self { players: 1, balls }
    }
}

/// Something in a tick that is of interest outside the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// The ball got into play, at the start of a turn or after a lock.
    Launched,
    Hit(PartId),
    /// A ball left the table here, though a ball save may bring it back.
    Lost {
        at: DVec2,
    },
    /// The player's last ball in play is gone.
    TurnOver,
    Tilted,
    /// A ball that had stopped here was shaken loose.
    Searched(DVec2),
    GoalBegan(GoalId),
    /// Rules went on triggering each other, and were cut short at the one on this line.
    Runaway(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    /// The bonus is on show until this tick.
    Bonus(u64),
    Over,
}

#[derive(Clone, Debug)]
pub struct Pinball {
    stage: Stage,
    rng: fastrand::Rng,
    /// How many each player gets; unset if there is no end to them.
    balls: Option<u32>,
    /// Whether the balls were given from outside, and so are not replaced.
    loose: bool,
    phase: Phase,
    players: Vec<Player>,
    turn: usize,
    /// Whether each [`Side`]'s button is down.
    buttons: [bool; 2],
    parts: Vec<parts::PartState>,
    serve: serve::Serve,
    tilt: tilt::Tilt,
    stillness: Vec<search::Stillness>,
    events: VecDeque<rules::Event>,
    show: show::Show,
    happenings: Vec<Happening>,
}

/// Whole ticks in a span of seconds.
fn ticks(seconds: f64) -> u64 {
    (seconds * f64::from(TICK_RATE)).round() as u64
}

impl Pinball {
    /// If there are `loose_balls`, they replace the table's, and none is served or searched for.
    pub fn new(table: Arc<Table>, format: Format, seed: u64, loose_balls: &[Ball]) -> Self {
        let mut game = Self {
            rng: fastrand::Rng::with_seed(seed),
            balls: match format.balls {
                Supply::Usual => Some(table.balls_per_game),
                Supply::Exactly(balls) => Some(balls),
                Supply::Unlimited => None,
            },
            loose: !loose_balls.is_empty(),
            phase: Phase::Playing,
            players: vec![Player::new(&table); format.players.clamp(1, MOST_PLAYERS)],
            turn: 0,
            buttons: [false; 2],
            parts: vec![parts::PartState::default(); table.parts.len()],
            serve: serve::Serve::default(),
            tilt: tilt::Tilt::default(),
            stillness: Vec::new(),
            events: VecDeque::new(),
            show: show::Show::default(),
            happenings: Vec::new(),
            stage: Stage::new(table),
        };
        for &ball in loose_balls {
            game.stage.world.add_ball(ball);
        }
        game.begin_turn();
        game.tend();
        game.stage.read(game.watched());
        game
    }

    /// This game with `ball` in place of all of its balls. It saves setting up a game for each of
    /// many loose balls.
    pub fn with_only(mut self, ball: Ball) -> Self {
        while let Some(old) = self.stage.world.balls().first() {
            self.stage.world.remove_ball(old.id);
        }
        self.stage.world.add_ball(ball);
        self
    }

    /// Applies a control at a moment in the coming tick.
    pub fn control(&mut self, at: Sixteenth, control: Control) {
        match control {
            Control::Flipper { side, down } => {
                if down && !self.buttons[side as usize] {
                    self.change_lanes(side);
                }
                self.buttons[side as usize] = down;
                self.power_flippers(at);
            }
            Control::Plunger(plunge) => self.work_plunger(plunge),
            Control::Nudge(nudge) => self.nudge(nudge),
        }
    }

    /// Takes both hands off the controls, without launching a ball.
    pub fn let_go(&mut self) {
        self.buttons = [false; 2];
        self.power_flippers(Sixteenth::FIRST);
        self.work_plunger(Plunge::Ease);
    }

    pub fn tick(&mut self) {
        self.stage.step(self.watched());
        self.happenings.clear();
        self.pull_plunger();
        self.sense();
        self.collect_lost_balls();
        self.run_goal_timers();
        self.tend();
    }

    /// Everything that follows from the state of play, before the next tick moves anything.
    fn tend(&mut self) {
        self.watch_tilt();
        self.advance_turn();
        self.run_rules();
        self.work_parts();
        if !self.loose {
            self.tend_plunger();
            self.search_for_balls();
        }
    }

    fn power_flippers(&mut self, at: Sixteenth) {
        let alive = !self.tilt.tilted && self.phase != Phase::Over;
        for (id, part) in self.stage.table.each_part() {
            if let PartKind::Flipper { side, paddle, .. } = part.kind {
                let powered =
                    alive && self.buttons[side as usize] && self.players[self.turn].on[id.0];
                self.stage.world.power(paddle, at, powered);
            }
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The player whose turn it is.
    pub fn player(&self) -> &Player {
        &self.players[self.turn]
    }

    fn player_mut(&mut self) -> &mut Player {
        &mut self.players[self.turn]
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// Whether it has begun and is not over.
    pub fn is_under_way(&self) -> bool {
        !self.is_over()
            && (self.serve.underway || self.players[0].score > 0 || self.players[0].ball > 1)
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.happenings
    }

    /// The balls on the table that are the player's, which leaves out captives.
    pub fn live_balls(&self) -> impl Iterator<Item = &Ball> {
        self.stage.world.balls().iter().filter(|ball| self.captive_part(ball.id).is_none())
    }

    /// The ball nearest to the drain.
    fn watched(&self) -> Option<BallId> {
        self.live_balls().max_by(|a, b| a.position.y.total_cmp(&b.position.y)).map(|ball| ball.id)
    }
}
