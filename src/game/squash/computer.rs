//! The computer's player. It sees what a person sees and presses the same controls.

use glam::FloatExt;

use super::contest::{Contest, Phase, TOSS_TICKS};
use super::forecast::{Forecast, Meeting};
use super::racket::{Racket, SWEET_TIME};
use super::referee::Flight;
use super::rival::Skill;
use super::runner::Arm;
use super::shot::Feed;
use super::{Control, Seat, Shot};
use crate::game::Random;
use crate::physics::DT;

/// How much each new ball counts in its idea of where the other player tends to put them.
const LEARNING: f64 = 0.3;

/// Its errors have doubled after this many shots in one rally, so no rally lasts for ever.
const PATIENCE: f64 = 20.0;

/// The standard deviation of its reaction time, as a share of that time.
const LAPSES: f64 = 0.45;

/// A player who has returned this many shots without a step is taken to be standing still, which
/// leaves it only this share of its reaction time and its errors.
const STILL_SHOTS: u32 = 2;
const EASE: f64 = 0.2;

/// Making the other player run this far has as much merit as making them stretch.
const TELLING_RUN: f64 = 450.0;

/// What it takes off a shot's merit for each time running that it has just played it.
const STALENESS: f64 = 0.15;

/// A ball farther than this from the racket's sweet spot is not worth a swing.
const HOPELESS: f64 = 1.8;

/// What it adds to the merit of its favourite shot.
const FONDNESS: f64 = 1.4;

/// It tries no kill at more of a stretch than this.
const KILL_STRETCH: f64 = 0.3;

/// The reaction time that it expects of the other player, in seconds.
const EXPECTED_REACTION: f64 = 0.3;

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
    rng: Random,
    /// Which shot of the match the plan is for.
    shot: u64,
    plan: Plan,
    /// How many seconds it takes to react to this shot.
    reaction: f64,
    /// How many seconds into its serve it will strike.
    serve_at: f64,
    /// The depth at which it has lately had to play the ball.
    habit: Option<f64>,
    /// The other player's last shot, and how sure it is of seeing the same again, from 0 to 1.
    expected: Option<Shot>,
    certainty: f64,
    /// For how many shots the other player has not run at all.
    stillness: u32,
    /// Its own last shot, and how many times running it has played that.
    last_played: Shot,
    streak: u32,
}

impl Computer {
    pub fn new(seat: Seat, skill: Skill, seed: u64) -> Self {
        let rng = Random::new(Random::new(seed).bits());
        Self {
            seat,
            skill,
            rng,
            shot: 0,
            plan: Plan::Unmade,
            reaction: 0.0,
            serve_at: 0.0,
            habit: None,
            expected: None,
            certainty: 0.0,
            stillness: 0,
            last_played: Shot::Drive,
            streak: 0,
        }
    }

    /// What it presses before the next tick.
    pub fn play(&mut self, contest: &Contest) -> Option<Control> {
        if self.shot != contest.shots {
            self.shot = contest.shots;
            self.plan = Plan::Unmade;
            self.watch(contest);
            self.reaction = self.skill.reaction * self.doubt() * (1.0 + self.error(LAPSES));
        }
        let is_mine = contest.turn == self.seat;
        let age = f64::from(contest.age) * DT;
        match (contest.phase, self.plan) {
            (Phase::Serve, _) if is_mine => self.serve(contest),
            (Phase::Rally(_), Plan::Unmade) if !is_mine => {
                self.plan = Plan::Done;
                Some(Control::RunTo(self.home(contest)))
            }
            (Phase::Rally(flight), Plan::Unmade) if age >= self.reaction => {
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

    /// Takes note of the other player's shot.
    fn watch(&mut self, contest: &Contest) {
        let Some((_, shot)) = contest.last_shot.filter(|it| it.0 != self.seat) else { return };
        let has_run = contest.runner(self.seat.other()).covered > 0.0;
        self.stillness = if has_run { 0 } else { self.stillness + u32::from(contest.rally > 1) };
        let is_same = self.expected.replace(shot) == Some(shot);
        self.certainty = if is_same { self.certainty.lerp(1.0, LEARNING) } else { 0.0 };
    }

    /// What is left of its reaction time and its errors. Like anyone, it gets into a groove against
    /// the same shot over and over, and has an easy time against someone who stands still.
    fn doubt(&self) -> f64 {
        if self.faces_a_statue() {
            EASE
        } else {
            1.0 - self.skill.groove * self.certainty * self.certainty
        }
    }

    fn faces_a_statue(&self) -> bool {
        self.stillness >= STILL_SHOTS
    }

    /// Roughly normal, with a standard deviation of `spread`.
    fn error(&mut self, spread: f64) -> f64 {
        (self.rng.fraction() + self.rng.fraction() + self.rng.fraction() - 1.5) * 2.0 * spread
    }

    /// It serves at about the top of the first toss.
    fn serve(&mut self, contest: &Contest) -> Option<Control> {
        if contest.age == 0 {
            let top = f64::from(TOSS_TICKS) * 0.5 * DT;
            self.serve_at = top + self.error(self.skill.timing_error);
        }
        (f64::from(contest.age) * DT >= self.serve_at)
            .then(|| Control::Swing(self.rng.pick(&Shot::USUAL)))
    }

    /// Where it waits: near the middle, but leaning towards where the ball keeps going.
    fn home(&self, contest: &Contest) -> f64 {
        let middle = contest.court.short_line * self.skill.home;
        self.habit.map_or(middle, |habit| middle.lerp(habit, 0.7))
    }

    fn chase(&mut self, contest: &Contest, flight: Flight) -> Option<Control> {
        let (court, runner) = (&contest.court, contest.runner(self.seat));
        let forecast = Forecast::new(contest.stage.world.clone(), court, flight);
        let meeting =
            forecast.meeting(court, runner.depth, runner.speed(), 0.0, self.skill.volleys)?;
        if !flight.is_serve {
            let depth = court.depth(meeting.chance.ball);
            self.habit = Some(self.habit.unwrap_or(court.short_line).lerp(depth, LEARNING));
        }
        let nerves =
            self.doubt() * (1.0 + f64::from(contest.rally) / PATIENCE + runner.tiredness());
        if meeting.distance < HOPELESS {
            let best = f64::from(contest.age) * DT + meeting.chance.time - SWEET_TIME;
            self.plan = Plan::Swing(best + self.error(self.skill.timing_error * nerves), meeting);
        }
        Some(Control::RunTo(meeting.depth + self.error(self.skill.footing_error * nerves)))
    }

    /// Tries each shot on a copy of the world, and takes the one that seems hardest to return.
    fn choose(&mut self, contest: &Contest, meeting: Meeting) -> Shot {
        // Alone on the court it has to return its own shot, and so plays the safest that will do.
        if let Some(solo) = &contest.solo {
            return solo.target(&contest.court).map_or(Shot::Drive, |target| target.1);
        }
        let (court, rival) = (&contest.court, contest.runner(self.seat.other()));
        let racket = Racket::at(court, contest.runner(self.seat).depth);
        let touch = racket.touch(meeting.chance.ball, SWEET_TIME, meeting.chance.is_volley);
        if contest.feed == Feed::Loose
            && touch.stretch < KILL_STRETCH
            && self.rng.fraction() < self.skill.kills
        {
            return Shot::Kill;
        }
        // It can see that the other player is tired, but not what their best is.
        let rival_speed =
            if self.faces_a_statue() { 0.0 } else { court.run_speed * rival.vigour() };
        // Kindness is for those who run.
        let is_rooted =
            self.faces_a_statue() || (contest.rally > 2 && rival.covered < court.reach.x);
        let is_kind = f64::from(contest.rally) < self.skill.kindness && !is_rooted;
        let ambition = if is_kind { -1.8 } else { 1.0 };
        let merits = Shot::USUAL.map(|shot| {
            let world = contest.after(shot, meeting.chance.ball, touch);
            let forecast = Forecast::new(world, court, Flight::default());
            let reply = forecast.meeting(court, rival.depth, rival_speed, EXPECTED_REACTION, 0.0);
            let (stretch, run) = match reply {
                _ if !forecast.call.favours_striker() => return (shot, f64::MIN),
                None => (HOPELESS, 0.0),
                Some(reply) => (reply.distance.min(HOPELESS), (reply.depth - rival.depth).abs()),
            };
            let repeats = if self.last_played == shot { self.streak } else { 0 };
            let merit = ambition * stretch + run / TELLING_RUN - STALENESS * f64::from(repeats);
            let fondness = if self.skill.favourite == Some(shot) { FONDNESS } else { 0.0 };
            (shot, merit + fondness + self.error(self.skill.judgement_error * self.doubt()))
        });
        let best = merits.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let shot = best.map_or(Shot::Drive, |best| best.0);
        self.streak = if self.last_played == shot { self.streak + 1 } else { 1 };
        self.last_played = shot;
        shot
    }
}
