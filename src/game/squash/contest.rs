//! The match itself: serves, calls and the players' places. It does not know who presses the controls.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, FloatExt};

use super::attempt::Attempt;
use super::forecast::Meeting;
use super::racket::Touch;
use super::referee::{Call, Flight};
use super::runner::Runner;
use super::score::Score;
use super::shot::Feed;
use super::solo::SoloGame;
use super::{Control, Seat, Shot};
use crate::game::EventKind;
use crate::game::stage::Stage;
use crate::physics::{Ball, BallId, Layer, TICK_RATE};
use crate::table::{Court, Table};

/// The ball in play is the first that the world was given.
pub const BALL: BallId = BallId(0);

/// The server tosses the ball up and catches it in this many ticks, over and over.
pub const TOSS_TICKS: u32 = 54;

/// The heights of the server's hand and of the top of the toss.
const HAND: f64 = 105.0;
const TOP_OF_TOSS: f64 = 155.0;

/// How far in front of the server the ball is tossed.
const TOSS_AHEAD: f64 = 42.0;

/// A serve that has not come after this many ticks plays itself, so nobody can stall a match.
pub const SERVE_TICKS: u32 = 15 * TICK_RATE;

/// How long a call stands, in ticks. One that ends a game stands twice as long.
const CALL_TICKS: u32 = 72;

/// The players stay where they are for this much of a call, to show what went wrong. After that
/// a shot key cuts it short.
pub const STILL_TICKS: u32 = 30;

/// A winner is worth seeing again after this many shots.
pub const LONG_RALLY: u32 = 7;

/// How many ticks of a highlight come before its shot, and after its call.
const RUN_IN: u64 = 24;
const RUN_OUT: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Serve,
    Rally(Flight),
    /// Why the rally ended, and where.
    Called(Call, DVec2),
    Over,
    /// Balls that were given from outside fly about, and nobody plays them.
    Loose,
}

#[derive(Clone, Debug)]
pub struct Contest {
    pub stage: Stage,
    pub court: Court,
    pub score: Score,
    pub phase: Phase,
    /// Ticks since the last shot or change of phase.
    pub age: u32,
    /// Who is to strike the ball next. After a call that is the rally's winner, who serves.
    pub turn: Seat,
    /// Set if the first seat plays every shot.
    pub solo: Option<SoloGame>,
    /// Whether the first seat is shown where to stand.
    pub is_guided: bool,
    pub mark: Option<Meeting>,
    /// Who played the latest shot, and which it was.
    pub last_shot: Option<(Seat, Shot)>,
    pub struck_at: u64,
    /// The kind of ball that the next shot is played from, and what has been done about it.
    pub feed: Feed,
    pub attempt: Attempt,
    /// The ticks of the last rally that are worth seeing again, if any are.
    pub highlight: Option<Range<u64>>,
    /// How each seat has ended rallies.
    pub winners: [u32; 2],
    pub errors: [u32; 2],
    /// The shots in the whole match, in this rally and in the longest.
    pub shots: u64,
    pub rally: u32,
    pub longest_rally: u32,
    pub runners: [Runner; 2],
}

impl Contest {
    /// If there are any `loose_balls`, they replace the table's.
    pub fn new(table: Arc<Table>, best_of: u32, server: Seat, loose_balls: &[Ball]) -> Self {
        let court = table.court.unwrap_or_default();
        let mut contest = Self {
            stage: Stage::new(table),
            court,
            score: Score::new(best_of),
            phase: Phase::Loose,
            age: 0,
            turn: server,
            solo: None,
            is_guided: false,
            mark: None,
            last_shot: None,
            struck_at: 0,
            feed: Feed::Tight,
            attempt: Attempt::default(),
            highlight: None,
            winners: [0; 2],
            errors: [0; 2],
            shots: 0,
            rally: 0,
            longest_rally: 0,
            runners: [Runner::new(0.0, court.run_speed); 2],
        };
        contest.take_stations();
        for &ball in loose_balls {
            contest.stage.world.add_ball(ball);
        }
        if loose_balls.is_empty() {
            contest.stage.world.add_ball(contest.stage.table.ball);
            contest.begin_serve();
        }
        contest.stage.read(Some(BALL));
        contest
    }

    pub fn runner(&self, seat: Seat) -> &Runner {
        &self.runners[seat as usize]
    }

    /// Takes a control that comes `delay` seconds into the next tick.
    pub fn control(&mut self, seat: Seat, control: Control, delay: f64) {
        match (self.phase, control) {
            (_, Control::Hold(_)) => {
                self.runners[seat as usize].control(&self.court, control, delay)
            }
            (Phase::Called(..), Control::Swing(_)) if self.age >= STILL_TICKS => self.begin_serve(),
            (Phase::Serve, Control::Swing(shot)) if seat == self.turn => {
                // The top of the toss is the moment to strike.
                self.serve(shot, 1.0 - 2.0 * self.toss());
            }
            (Phase::Serve, _) if seat == self.turn => {}
            (Phase::Serve | Phase::Rally(_), _) => {
                self.runners[seat as usize].control(&self.court, control, delay);
            }
            _ => {}
        }
    }

    pub fn tick(&mut self) {
        self.move_players();
        let from = self.stage.world.ball(BALL).map(|ball| ball.position);
        self.stage.step(Some(BALL));
        self.age = self.age.saturating_add(1);
        match (self.phase, from) {
            (Phase::Serve, _) if self.age >= SERVE_TICKS && self.solo.is_none() => {
                self.serve(Shot::Drive, 0.0);
            }
            (Phase::Serve, _) => self.hold_ball(),
            (Phase::Rally(flight), Some(from)) => self.follow(flight, from),
            (Phase::Called(..), _) if self.age >= self.call_ticks() => self.begin_serve(),
            (Phase::Loose, _) => while self.stage.take_lost_ball().is_some() {},
            _ => {}
        }
        self.runners.iter_mut().for_each(Runner::age_swing);
        if let Some(solo) = self.solo.as_mut().filter(|_| self.shots > 0) {
            solo.tick();
            if solo.ticks_left == 0 && self.phase != Phase::Over {
                self.begin_serve();
            }
        }
    }

    pub fn is_decided(&self) -> bool {
        self.solo.as_ref().map_or(self.score.winner().is_some(), SoloGame::is_decided)
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.age = 0;
    }

    fn call_ticks(&self) -> u32 {
        CALL_TICKS * if self.score.game_winner().is_some() { 2 } else { 1 }
    }

    /// Where a player stands for the serve.
    fn station(&self, seat: Seat) -> f64 {
        let share = if seat == self.turn { 0.1 } else { 0.45 };
        self.court.short_line.lerp(self.court.length(), share)
    }

    fn move_players(&mut self) {
        for seat in Seat::BOTH {
            let (station, ticks) = (self.station(seat), self.call_ticks());
            let mark = self.mark.filter(|_| seat == Seat::First).map(|mark| mark.depth);
            let walks = self.age >= STILL_TICKS && !self.is_decided();
            let runner = &mut self.runners[seat as usize];
            match self.phase {
                Phase::Serve if seat == self.turn => runner.velocity = 0.0,
                Phase::Serve | Phase::Rally(_) => runner.run(&self.court, mark),
                Phase::Called(..) if walks => {
                    runner.walk(station, ticks - self.age);
                }
                _ => runner.velocity = 0.0,
            }
        }
    }

    fn begin_serve(&mut self) {
        if self.is_decided() {
            (self.phase, self.mark) = (Phase::Over, None);
            return self.stage.report(EventKind::GameOver);
        }
        self.score.move_on();
        self.enter(Phase::Serve);
        (self.rally, self.feed, self.attempt, self.highlight) =
            (0, Feed::Toss, Attempt::default(), None);
        self.take_stations();
        self.rest_players();
        self.hold_ball();
    }

    fn take_stations(&mut self) {
        for seat in Seat::BOTH {
            let station = self.station(seat);
            self.runners[seat as usize].stop_at(station);
        }
    }

    fn rest_players(&mut self) {
        self.runners.iter_mut().for_each(|runner| runner.covered = 0.0);
    }

    /// How far through its toss the ball is, from 0 to 1.
    fn toss(&self) -> f64 {
        f64::from(self.age % TOSS_TICKS) / f64::from(TOSS_TICKS)
    }

    fn hold_ball(&mut self) {
        let height = HAND.lerp(TOP_OF_TOSS, 4.0 * self.toss() * (1.0 - self.toss()));
        let place = self.court.place(self.runner(self.turn).depth - TOSS_AHEAD, height);
        if let Some(ball) = self.stage.world.ball_mut(BALL) {
            *ball = ball.launched(place, DVec2::ZERO);
            ball.layer = Layer::Parked;
            ball.spin = 0.0;
        }
        self.stage.clear_trail(BALL);
    }

    fn serve(&mut self, shot: Shot, timing: f64) {
        let Some(at) = self.stage.world.ball(BALL).map(|ball| ball.position) else { return };
        // Pacing about before the serve costs nothing.
        self.rest_players();
        self.hit(shot, at, Touch { timing, ..Touch::default() });
    }

    pub(super) fn end_rally(&mut self, call: Call, at: DVec2) {
        // A shot that was not good does not count towards the rally.
        self.rally -= u32::from(!call.favours_striker());
        self.longest_rally = self.longest_rally.max(self.rally);
        let is_winner = call.favours_striker() && !self.attempt.give_up();
        if let Some(solo) = &mut self.solo {
            solo.end_rally();
        } else {
            self.turn = if call.favours_striker() { self.turn.other() } else { self.turn };
            self.score.award(self.turn);
            match is_winner {
                true => self.winners[self.turn as usize] += 1,
                false => self.errors[self.turn.other() as usize] += 1,
            }
        }
        self.enter(Phase::Called(call, at));
        self.stage.report_at(EventKind::Called { call, server: self.turn }, at, 0.0);
        self.mark = None;
        if self.score.winner().is_some()
            || (is_winner && self.solo.is_none() && self.rally >= LONG_RALLY)
        {
            self.highlight = Some(self.struck_at.saturating_sub(RUN_IN)..self.stage.tick + RUN_OUT);
        }
    }
}
