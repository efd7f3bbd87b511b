//! The match itself: serves, rallies and calls. It does not know who presses the controls.

use std::sync::Arc;

use glam::{DVec2, FloatExt};

use super::forecast::{Forecast, Meeting};
use super::racket::{ARMED, Leg, Racket, Touch};
use super::referee::{Call, Flight, LONGEST_FLIGHT};
use super::runner::{Arm, Runner};
use super::score::Score;
use super::{Control, Seat, Shot};
use crate::game::EventKind;
use crate::game::stage::Stage;
use crate::physics::{Ball, BallId, DT, Layer, TICK_RATE};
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
const CALL_TICKS: u32 = 110;

/// The players stay where they are for this much of a call, to show what went wrong.
const STILL_TICKS: u32 = 40;

/// The mark is put where a person can reach who takes this many seconds to see it.
const MARK_REACTION: f64 = 0.5;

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
    /// Whether the first seat plays every shot, for no score.
    pub is_solo: bool,
    /// Whether the first seat is shown where to stand.
    pub is_guided: bool,
    pub mark: Option<Meeting>,
    /// Who played the latest shot, and which it was.
    pub last_shot: Option<(Seat, Shot)>,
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
            is_solo: false,
            is_guided: false,
            mark: None,
            last_shot: None,
            shots: 0,
            rally: 0,
            longest_rally: 0,
            runners: [Runner::new(0.0, court.run_speed); 2],
        };
        for seat in Seat::BOTH {
            contest.runners[seat as usize].depth = contest.station(seat);
        }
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
            (Phase::Serve, _) if self.age >= SERVE_TICKS && !self.is_solo => {
                self.serve(Shot::Drive, 0.0);
            }
            (Phase::Serve, _) => self.hold_ball(),
            (Phase::Rally(flight), Some(from)) => self.follow(flight, from),
            (Phase::Called(..), _) if self.age >= self.call_ticks() => self.begin_serve(),
            (Phase::Loose, _) => while self.stage.take_lost_ball().is_some() {},
            _ => {}
        }
        self.runners.iter_mut().for_each(Runner::age_swing);
    }

    fn enter(&mut self, phase: Phase) {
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
            let runner = &mut self.runners[seat as usize];
            match self.phase {
                Phase::Serve | Phase::Rally(_) => runner.run(mark),
                Phase::Called(..) if self.age >= STILL_TICKS && self.score.winner().is_none() => {
                    runner.walk(station, ticks - self.age);
                }
                _ => runner.velocity = 0.0,
            }
        }
    }

    fn begin_serve(&mut self) {
        if self.score.winner().is_some() {
            self.phase = Phase::Over;
            return self.stage.report(EventKind::GameOver);
        }
        self.score.move_on();
        self.enter(Phase::Serve);
        self.rally = 0;
        self.rest_players();
        self.hold_ball();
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
        self.hit(shot, at, Touch { timing, stretch: 0.0 });
    }

    /// Goes through the tick leg by leg, so that the racket and the referee each get the ball in
    /// the order in which things happened.
    fn follow(&mut self, mut flight: Flight, mut from: DVec2) {
        let Some(&ball) = self.stage.world.ball(BALL) else { return };
        let mut since = 0.0;
        for index in 0..=self.stage.world.contacts().len() {
            let contact = self.stage.world.contacts().get(index);
            let (to, until) = contact.map_or((ball.position, DT), |at| (at.position, at.time));
            let before = flight;
            let call = contact.and_then(|at| flight.judge(&self.court, ball.radius, at));
            let leg = Leg { from, to, is_last: call.is_some() };
            if let Some((shot, at, touch)) = self.meet(before, leg, [since, until], ball.radius) {
                return self.hit(shot, at, touch);
            }
            if let Some(call) = call {
                return self.end_rally(call, to);
            }
            (from, since) = (to, until);
        }
        self.phase = Phase::Rally(flight);
        if !self.court.bounds.contains(ball.position) {
            self.end_rally(Call::Out, ball.position);
        } else if self.age >= LONGEST_FLIGHT {
            self.end_rally(flight.give_up(), ball.position);
        }
    }

    /// The shot, if any, that is made on a leg that lasts between two `times` within the tick.
    fn meet(
        &self,
        flight: Flight,
        leg: Leg,
        times: [f64; 2],
        radius: f64,
    ) -> Option<(Shot, DVec2, Touch)> {
        let runner = self.runner(self.turn);
        let Arm::Armed { shot, age } = runner.arm else { return None };
        let [since, until] = times.map(|time| age + time);
        if until <= 0.0 {
            return None;
        }
        // Only the part of the leg that comes after the key counts.
        let from = leg.from.lerp(leg.to, if since < 0.0 { since / (since - until) } else { 0.0 });
        let leg = Leg { from, to: leg.to, is_last: leg.is_last || until >= ARMED };
        let least_x = self.court.place(flight.playable_from(&self.court)?, 0.0).x;
        let racket = Racket::at(&self.court, runner.depth);
        let share = racket.meets(leg, radius, least_x)?;
        let at = from.lerp(leg.to, share);
        Some((shot, at, racket.touch(at, since.max(0.0).lerp(until, share))))
    }

    fn hit(&mut self, shot: Shot, at: DVec2, touch: Touch) {
        let (seat, is_serve) = (self.turn, self.phase == Phase::Serve);
        let medium = self.stage.world.medium();
        if let Some(ball) = self.stage.world.ball_mut(BALL) {
            ball.position = at;
            ball.layer = Layer::Floor;
            *ball = shot.play(&self.court, medium, *ball, touch, is_serve);
        }
        self.runners[seat as usize].arm = Arm::Struck { shot, age: 0.0 };
        self.last_shot = Some((seat, shot));
        let speed = self.stage.world.ball(BALL).map_or(0.0, |ball| ball.velocity.length());
        self.stage.report_at(EventKind::Struck { seat, shot, touch }, at, speed);
        let flight = Flight { is_serve, ..Flight::default() };
        self.enter(Phase::Rally(flight));
        self.shots += 1;
        self.rally += 1;
        self.turn = if self.is_solo { seat } else { seat.other() };
        self.mark = self.mark_for(flight);
    }

    /// Where the first seat should meet the shot just played, if they are to be shown.
    fn mark_for(&self, flight: Flight) -> Option<Meeting> {
        if !self.is_guided || self.turn != Seat::First {
            return None;
        }
        let runner = self.runner(Seat::First);
        let forecast = Forecast::new(self.stage.world.clone(), &self.court, flight);
        forecast.meeting(&self.court, runner.depth, runner.speed(), MARK_REACTION)
    }

    fn end_rally(&mut self, call: Call, at: DVec2) {
        // A shot that was not good does not count towards the rally.
        self.rally -= u32::from(!call.favours_striker());
        self.longest_rally = self.longest_rally.max(self.rally);
        if !self.is_solo {
            self.turn = if call.favours_striker() { self.turn.other() } else { self.turn };
            self.score.award(self.turn);
        }
        self.enter(Phase::Called(call, at));
        self.stage.report_at(EventKind::Called { call, server: self.turn }, at, 0.0);
        self.mark = None;
    }
}
