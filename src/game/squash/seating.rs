//! A match, and who has each seat in it.

use std::sync::Arc;

use super::contest::{Contest, Phase, SERVE_TICKS};
use super::racket::SWEET_TIME;
use super::scene::{Guide, SquashScene};
use super::score::Score;
use super::{Computer, Control, Format, Level, Opponent, Seat};
use crate::game::Event;
use crate::game::stage::Stage;
use crate::physics::{Ball, DT, TICK_RATE};
use crate::table::Table;

#[derive(Clone, Debug)]
pub struct Squash {
    pub(super) contest: Contest,
    opponent: Opponent,
    /// For each seat that the computer has, how well it plays there.
    levels: [Option<Level>; 2],
}

impl Squash {
    /// If there are any `loose_balls`, they fly about in place of a match.
    pub fn new(table: Arc<Table>, format: Format, loose_balls: &[Ball]) -> Self {
        let mut contest = Contest::new(table, format.best_of, Seat::First, loose_balls);
        contest.is_solo = format.opponent == Opponent::Nobody;
        let mut squash = Self { contest, opponent: format.opponent, levels: [None; 2] };
        squash.set_autopilot(false);
        squash
    }

    /// Gives both seats to the best computer players, or back to those whose match it is.
    pub fn set_autopilot(&mut self, on: bool) {
        self.levels = match self.opponent {
            Opponent::Nobody => [on.then_some(Level::Hard), None],
            _ if on => [Some(Level::Hard); 2],
            Opponent::Computer(level) => [None, Some(level)],
            Opponent::Person => [None; 2],
        };
        let contest = &mut self.contest;
        contest.is_guided = self.levels == [None, Some(Level::Easy)] || (contest.is_solo && !on);
        for (runner, level) in contest.runners.iter_mut().zip(self.levels) {
            runner.top_speed = contest.court.run_speed * level.map_or(1.0, |it| it.skill().pace);
        }
    }

    /// A player for each seat that the computer has.
    pub fn computers(&self, seed: u64) -> [Option<Computer>; 2] {
        Seat::BOTH.map(|seat| {
            let seed = seed.wrapping_mul(2).wrapping_add(seat as u64);
            self.levels[seat as usize].map(|level| Computer::new(seat, level.skill(), seed))
        })
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.levels[seat as usize].is_none()
    }

    /// Takes a control that comes `delay` seconds into the next tick.
    pub fn control(&mut self, seat: Seat, control: Control, delay: f64) {
        self.contest.control(seat, control, delay);
    }

    pub fn tick(&mut self) {
        self.contest.tick();
    }

    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.contest.stage.take_events()
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    pub fn stage(&self) -> &Stage {
        &self.contest.stage
    }

    pub fn score(&self) -> &Score {
        &self.contest.score
    }

    pub fn is_over(&self) -> bool {
        self.contest.phase == Phase::Over
    }

    /// Whether it keeps a score, has begun, and is not decided.
    pub fn is_under_way(&self) -> bool {
        !self.contest.is_solo && self.contest.shots > 0 && self.score().winner().is_none()
    }

    pub fn scene(&self) -> SquashScene {
        let contest = &self.contest;
        let guide = contest.mark.map(|mark| Guide {
            depth: mark.depth,
            ball: mark.chance.ball,
            wait: mark.chance.time - SWEET_TIME - f64::from(contest.age) * DT,
        });
        let serve_seconds = SERVE_TICKS.saturating_sub(contest.age).div_ceil(TICK_RATE);
        SquashScene {
            court: contest.court,
            opponent: self.opponent,
            is_person: Seat::BOTH.map(|seat| self.is_person(seat)),
            runners: contest.runners,
            phase: contest.phase,
            turn: contest.turn,
            serve_seconds: (!contest.is_solo).then_some(serve_seconds),
            guide,
            score: contest.score.clone(),
            rally: contest.rally,
            longest_rally: contest.longest_rally,
        }
    }
}
