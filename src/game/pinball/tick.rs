//! Starts a game, takes its controls, and says in which order a tick's work is done.

use std::collections::VecDeque;
use std::sync::Arc;

use super::control::{Control, Plunge};
use super::format::{Format, MOST_PLAYERS, Supply};
use super::player::Player;
use super::state::{Mechanism, Phase, Pinball, Serve, Tilt};
use crate::game::stage::Stage;
use crate::game::{Event, EventKind, Random};
use crate::physics::{Ball, BallId, Sixteenth};
use crate::table::{Button, PartId, PartKind, Side, Table, Trigger};

impl Pinball {
    /// If there are `loose_balls`, they replace the table's, and none is served or searched for.
    pub fn new(table: Arc<Table>, format: Format, seed: u64, loose_balls: &[Ball]) -> Self {
        Self::set_up(table, format, seed, loose_balls).begun()
    }

    /// A game that also reports each rule that runs and each counter that changes.
    pub fn traced(table: Arc<Table>, format: Format, seed: u64) -> Self {
        Self { is_traced: true, ..Self::set_up(table, format, seed, &[]) }.begun()
    }

    fn set_up(table: Arc<Table>, format: Format, seed: u64, loose_balls: &[Ball]) -> Self {
        let mut game = Self {
            rng: Random::new(seed),
            luck: Random::new(!seed),
            balls: match format.balls {
                Supply::Usual => Some(table.balls_per_game),
                Supply::Exactly(balls) => Some(balls),
                Supply::Unlimited => None,
            },
            loose: !loose_balls.is_empty(),
            is_traced: false,
            twist: None,
            phase: Phase::Playing,
            players: vec![Player::new(&table); format.players.clamp(1, MOST_PLAYERS)],
            turn: 0,
            buttons: [false; 2],
            parts: vec![Mechanism::default(); table.parts.len()],
            serve: Serve::default(),
            tilt: Tilt::default(),
            hazards: Default::default(),
            stillness: Vec::new(),
            signals: VecDeque::new(),
            captives: Vec::new(),
            effort: 0,
            stage: Stage::new(table),
        };
        for &ball in loose_balls {
            game.stage.world.add_ball(ball);
        }
        game
    }

    fn begun(mut self) -> Self {
        self.begin_turn();
        self.tend();
        self.stage.read(self.watched());
        self
    }

    /// For one player, with the table's own number of balls.
    pub fn usual(table: &Arc<Table>, seed: u64, loose_balls: &[Ball]) -> Self {
        Self::new(Arc::clone(table), Format::default(), seed, loose_balls)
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
                    self.press(Button::Flipper(side));
                }
                if std::mem::replace(&mut self.buttons[side as usize], down) != down {
                    self.report_flippers(side, down);
                    if self.buttons == [true; 2] {
                        self.skip_bonus();
                    }
                }
                self.power_flippers(at);
            }
            Control::Plunger(plunge) => {
                if plunge == Plunge::Pull && !matches!(self.serve.hand, Plunge::Pull | Plunge::Hold)
                {
                    self.press(Button::Plunger);
                }
                self.work_plunger(plunge);
            }
            Control::Nudge(nudge) => self.nudge(nudge),
            Control::Suffer(hazard) => self.suffer(hazard),
        }
    }

    fn press(&mut self, button: Button) {
        let triggers = [Some(Trigger::Press(button)), None];
        let is_awaited = self.stage.table.rulebook.waiting_for(triggers).next().is_some();
        if is_awaited && self.phase == Phase::Playing && !self.tilt.tilted {
            self.raise(Trigger::Press(button));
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
        self.effort += self.stage.world.effort();
        self.pull_plunger();
        self.sense();
        self.collect_lost_balls();
        self.run_clocks();
        self.run_out_time();
        self.run_hazards();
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

    /// Whether a flipper would answer its button.
    fn is_alive(&self, flipper: PartId) -> bool {
        !self.tilt.tilted && self.phase != Phase::Over && self.player().on[flipper.0]
    }

    pub(super) fn power_flippers(&mut self, at: Sixteenth) {
        for &id in &self.stage.table.flippers {
            if let PartKind::Flipper { side, paddle, .. } = self.stage.table.part(id).kind {
                let powered = self.is_alive(id) && self.buttons[side as usize];
                self.stage.world.power(paddle, at, powered);
            }
        }
    }

    /// One event for a side, at the first of its flippers that works.
    fn report_flippers(&mut self, side: Side, is_up: bool) {
        let table = &self.stage.table;
        let mut alive = table.flippers.iter().filter(|&&id| self.is_alive(id));
        let pivot = alive.find_map(|&id| match table.part(id).kind {
            PartKind::Flipper { side: own, .. } if own == side => Some(table.part(id).center),
            _ => None,
        });
        if let Some(pivot) = pivot {
            self.stage.report_at(EventKind::Flipper { side, is_up }, pivot, 0.0);
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The work that it has taken so far: see [`crate::physics::World::effort`].
    pub fn effort(&self) -> u64 {
        self.effort
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The player whose turn it is.
    pub fn player(&self) -> &Player {
        &self.players[self.turn]
    }

    pub(super) fn player_mut(&mut self) -> &mut Player {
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

    /// What has happened since this was last asked.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.stage.take_events()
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
