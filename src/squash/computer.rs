//! The computer's player. It sees what a person sees and presses the same controls.

use glam::FloatExt;

use super::contest::{Contest, Phase, TOSS_TICKS};
use super::forecast::{Forecast, Meeting};
use super::racket::{Racket, SWEET_TIME};
use super::referee::Flight;
use super::runner::Arm;
use super::{Control, Seat, Shot};
use crate::physics::DT;

/// How much each new ball counts in its idea of where the other player tends to put them.
const LEARNING: f64 = 0.3;

/// A ball farther than this from the racket's sweet spot is not worth a swing.
const HOPELESS: f64 = 1.8;

/// The reaction time that it expects of the other player, in seconds.
const EXPECTED_REACTION: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Easy,
    Medium,
    Hard,
}

/// A player's limits. Errors are standard deviations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// Seconds from the other player's shot until it moves.
    pub reaction: f64,
    /// Its top speed, as a share of a person's.
    pub pace: f64,
    /// In seconds.
    pub timing_error: f64,
    /// In where it stands.
    pub footing_error: f64,
    /// In how awkward it thinks that each shot would be for the other player.
    pub judgement_error: f64,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }

    pub fn skill(self) -> Skill {
        let (reaction, pace, timing_error, footing_error, judgement_error) = match self {
            Self::Easy => (0.45, 0.75, 0.085, 22.0, 2.0),
            Self::Medium => (0.32, 0.88, 0.06, 15.0, 0.5),
            Self::Hard => (0.22, 1.0, 0.045, 10.0, 0.2),
        };
        Skill { reaction, pace, timing_error, footing_error, judgement_error }
    }
}

/// What it means to do about the ball that is in the air.
#[derive(Clone, Copy, Debug)]
enum Plan {
    /// It has not yet taken in the last shot.
    Unmade,
    /// To swing when the flight is this many seconds old.
    Swing(f64, Meeting),
    Done,
}

#[derive(Clone, Debug)]
pub struct Computer {
    seat: Seat,
    skill: Skill,
    rng: fastrand::Rng,
    /// Which shot of the match the plan is for.
    shot: u64,
    plan: Plan,
    /// The depth at which it has lately had to play the ball.
    habit: Option<f64>,
}

impl Computer {
    pub fn new(seat: Seat, skill: Skill, seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed).fork();
        Self { seat, skill, rng, shot: 0, plan: Plan::Unmade, habit: None }
    }

    /// What it presses before the next tick.
    pub fn play(&mut self, contest: &Contest) -> Option<Control> {
        if std::mem::replace(&mut self.shot, contest.shots) != contest.shots {
            self.plan = Plan::Unmade;
        }
        let is_mine = contest.turn == self.seat;
        let age = f64::from(contest.age) * DT;
        match (contest.phase, self.plan) {
            (Phase::Serve, _) if is_mine => self.serve(contest),
            (Phase::Rally(_), Plan::Unmade) if !is_mine => {
                self.plan = Plan::Done;
                Some(Control::RunTo(self.home(contest)))
            }
            (Phase::Rally(flight), Plan::Unmade) if age >= self.skill.reaction => {
                self.plan = Plan::Done;
                self.chase(contest, flight)
            }
            (Phase::Rally(_), Plan::Swing(at, meeting))
                if age >= at && contest.runner(self.seat).arm == Arm::Ready =>
            {
                self.plan = Plan::Done;
                Some(Control::Swing(self.choose(contest, meeting)))
            }
            _ => None,
        }
    }

    /// Roughly normal, with a standard deviation of `spread`.
    fn error(&mut self, spread: f64) -> f64 {
        (self.rng.f64() + self.rng.f64() + self.rng.f64() - 1.5) * 2.0 * spread
    }

    /// It serves at about the top of the second toss.
    fn serve(&mut self, contest: &Contest) -> Option<Control> {
        let top = f64::from(TOSS_TICKS) * 1.5 * DT;
        let at = top + self.error(self.skill.timing_error);
        (f64::from(contest.age) * DT >= at)
            .then(|| Control::Swing(Shot::ALL[self.rng.usize(..Shot::ALL.len())]))
    }

    /// Where it waits: near the middle, but leaning towards where the ball keeps going.
    fn home(&self, contest: &Contest) -> f64 {
        let middle = contest.court.short_line * 0.9;
        self.habit.map_or(middle, |habit| middle.lerp(habit, 0.7))
    }

    fn chase(&mut self, contest: &Contest, flight: Flight) -> Option<Control> {
        let (court, runner) = (&contest.court, contest.runner(self.seat));
        let forecast = Forecast::new(contest.stage.world.clone(), court, flight);
        let meeting = forecast.meeting(court, runner.depth, runner.top_speed, 0.0)?;
        if !flight.is_serve {
            let depth = court.depth(meeting.chance.ball);
            self.habit = Some(self.habit.unwrap_or(court.short_line).lerp(depth, LEARNING));
        }
        if meeting.distance < HOPELESS {
            let best = f64::from(contest.age) * DT + meeting.chance.time - SWEET_TIME;
            self.plan = Plan::Swing(best + self.error(self.skill.timing_error), meeting);
        }
        Some(Control::RunTo(meeting.depth + self.error(self.skill.footing_error)))
    }

    /// Tries each shot on a copy of the world, and takes the one that seems hardest to return.
    fn choose(&mut self, contest: &Contest, meeting: Meeting) -> Shot {
        let (court, rival) = (&contest.court, contest.runner(self.seat.other()));
        let racket = Racket::at(court, contest.runner(self.seat).depth);
        let touch = racket.touch(meeting.chance.ball, SWEET_TIME);
        let merits = Shot::ALL.map(|shot| {
            let mut world = contest.stage.world.clone();
            let medium = world.medium();
            for ball in world.balls_mut() {
                ball.position = meeting.chance.ball;
                *ball = shot.play(court, medium, *ball, touch, false);
            }
            let forecast = Forecast::new(world, court, Flight::default());
            let reply = forecast.meeting(court, rival.depth, rival.top_speed, EXPECTED_REACTION);
            let merit = match reply {
                _ if !forecast.call.favours_striker() => -HOPELESS,
                None => HOPELESS,
                Some(reply) => {
                    let run = (reply.depth - rival.depth).abs() / court.length();
                    reply.distance.min(HOPELESS) + run
                }
            };
            (shot, merit + self.error(self.skill.judgement_error))
        });
        merits.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Shot::Drive, |best| best.0)
    }
}
