//! A match, and who has each seat in it.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

use super::contest::{Contest, Phase, SERVE_TICKS, STILL_TICKS};
use super::racket::SWEET_TIME;
use super::scene::{Guide, SquashScene};
use super::score::Score;
use super::shot::Feed;
use super::solo::SoloGame;
use super::{Computer, Control, Format, Handicap, Opponent, Rival, Seat, Solo};
use crate::game::Event;
use crate::game::stage::Stage;
use crate::physics::{Ball, DT, TICK_RATE};
use crate::table::Table;

/// A call stands for this many ticks before its replay. By then no late key can undo it, and no
/// key can yet have skipped it.
const REPLAY_WAIT: u32 = STILL_TICKS - 6;

#[derive(Clone, Debug)]
pub struct Squash {
    pub(super) contest: Contest,
    opponent: Opponent,
    handicap: Handicap,
    /// For each seat that the computer has, who plays there.
    rivals: [Option<Rival>; 2],
}

impl Squash {
    /// If there are any `loose_balls`, they fly about in place of a match.
    pub fn new(table: Arc<Table>, format: Format, seed: u64, loose_balls: &[Ball]) -> Self {
        let mut contest = Contest::new(table, format.best_of, Seat::First, loose_balls);
        if let Opponent::Nobody(kind) = format.opponent {
            contest.solo = Some(SoloGame::new(kind, seed));
        }
        let (opponent, handicap) = (format.opponent, Handicap::against(format.opponent));
        Self { contest, opponent, handicap, rivals: [None; 2] }.with_handicap(None)
    }

    /// With this in place of the opponent's own, if it is set.
    pub fn with_handicap(mut self, handicap: Option<Handicap>) -> Self {
        self.handicap = handicap.unwrap_or(self.handicap);
        self.set_autopilot(false);
        self
    }

    /// Gives both seats to the best computer players, or back to those whose match it is.
    pub fn set_autopilot(&mut self, on: bool) {
        self.rivals = match self.opponent {
            Opponent::Nobody(_) => [on.then_some(Rival::HARD), None],
            _ if on => [Some(Rival::HARD); 2],
            Opponent::Computer(rival) => [None, Some(rival)],
            Opponent::Person => [None; 2],
        };
        let Handicap { speed, power, is_guided } = if on { Handicap::NONE } else { self.handicap };
        let contest = &mut self.contest;
        contest.is_guided = is_guided;
        let second = &mut contest.runners[Seat::Second as usize];
        (second.top_speed, second.power) = (contest.court.run_speed * speed, power);
        Seat::BOTH.into_iter().for_each(|seat| contest.control(seat, Control::Hold(None), 0.0));
    }

    /// A player for each seat that the computer has.
    pub fn computers(&self, seed: u64) -> [Option<Computer>; 2] {
        Seat::BOTH.map(|seat| {
            let seed = seed.wrapping_mul(2).wrapping_add(seat as u64);
            self.rivals[seat as usize].map(|rival| Computer::new(seat, rival.skill(), seed))
        })
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.rivals[seat as usize].is_none()
    }

    /// Takes a control that comes `delay` seconds into the next tick.
    pub fn control(&mut self, seat: Seat, control: Control, delay: f64) {
        self.contest.control(seat, control, delay);
    }

    /// Stops the match, and lets its ball fly by itself.
    pub fn throw_from(&mut self, from: DVec2, velocity: DVec2) {
        let contest = &mut self.contest;
        let ball = contest.stage.world.balls().first().map(|ball| ball.id);
        if contest.stage.throw(ball, from, velocity) {
            contest.mark = None;
            contest.enter(Phase::Loose);
        }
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

    /// What the first seat has to show for a [`Feat`](super::Feat).
    pub fn points(&self) -> u64 {
        super::feat::points(&self.contest, self.opponent)
    }

    /// The ticks that are worth seeing again, once they and a moment more have been played.
    pub fn highlight(&self) -> Option<Range<u64>> {
        self.contest.highlight.clone().filter(|_| self.is_over() || self.contest.age >= REPLAY_WAIT)
    }

    /// Whether a rally has ended, and the next has not begun.
    pub fn is_between_rallies(&self) -> bool {
        matches!(self.contest.phase, Phase::Called(..) | Phase::Over)
    }

    pub fn is_over(&self) -> bool {
        self.contest.phase == Phase::Over
    }

    /// Whether it keeps a score, has begun, and is not decided.
    pub fn is_under_way(&self) -> bool {
        self.opponent != Opponent::Nobody(Solo::Practice)
            && self.contest.shots > 0
            && !self.contest.is_decided()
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
            serve_seconds: contest.solo.is_none().then_some(serve_seconds),
            guide,
            score: contest.score.clone(),
            rally: contest.rally,
            longest_rally: contest.longest_rally,
            is_loose: contest.feed == Feed::Loose && matches!(contest.phase, Phase::Rally(_)),
            miss: contest.attempt.miss,
            can_skip: matches!(contest.phase, Phase::Called(..)) && contest.age >= STILL_TICKS,
            winners: contest.winners,
            errors: contest.errors,
            solo: contest.solo.clone(),
        }
    }
}
