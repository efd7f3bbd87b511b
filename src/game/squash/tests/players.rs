//! Kinds of player, from the computer's own characters to those who try one trick.

use crate::game::squash::computer::Computer;
use crate::game::squash::contest::{Contest, Phase};
use crate::game::squash::racket::SWEET_TIME;
use crate::game::squash::rival::Skill;
use crate::game::squash::{Control, Rival, Seat, Shot};
use crate::physics::DT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plays(Rival),
    /// Presses nothing, so its serves play themselves.
    Idle,
    /// Never moves, but swings as well as can be from wherever the serve left it.
    Rooted,
    /// Presses this shot's key on every tick.
    Holds(Shot),
    /// Runs and times the ball like the medium level, but has only one shot.
    Repeats(Shot),
    /// The same with the hard level's speed and reactions, and flawless timing and footwork.
    Perfects(Shot),
    /// Is at this depth the moment that it has served or returned the serve, with flawless timing
    /// and choice of shot.
    Camps(f64),
    /// Sees the mark late, runs at it with the keys, and drives with poor timing.
    Novice,
}

pub struct Player {
    style: Style,
    seat: Seat,
    computer: Computer,
    rng: fastrand::Rng,
    /// How late the novice's next swing is, in seconds.
    lateness: f64,
}

impl Player {
    pub fn new(style: Style, seat: Seat, seed: u64, contest: &mut Contest) -> Self {
        let flawless = Skill {
            reaction: 0.0,
            timing_error: 0.0,
            footing_error: 0.0,
            judgement_error: 0.0,
            groove: 0.0,
            ..Rival::HARD.skill()
        };
        let skill = match style {
            Style::Plays(rival) => rival.skill(),
            Style::Repeats(_) => Rival::MEDIUM.skill(),
            Style::Perfects(_) => {
                Skill { timing_error: 0.0, footing_error: 0.0, ..Rival::HARD.skill() }
            }
            Style::Rooted | Style::Camps(_) => Skill { speed: 0.0, ..flawless },
            _ => flawless,
        };
        let runner = &mut contest.runners[seat as usize];
        (runner.top_speed, runner.power) = (runner.top_speed * skill.speed, skill.power);
        contest.is_guided |= style == Style::Novice;
        let computer = Computer::new(seat, skill, 2 * seed + seat as u64);
        Self { style, seat, computer, rng: fastrand::Rng::with_seed(seed), lateness: 0.0 }
    }

    pub fn play(&mut self, contest: &mut Contest) {
        if let (Style::Camps(depth), Phase::Rally(flight)) = (self.style, contest.phase)
            && !(flight.is_serve && contest.turn == self.seat)
        {
            contest.runners[self.seat as usize].depth = depth;
        }
        let control = match self.style {
            Style::Idle => None,
            Style::Holds(shot) => Some(Control::Swing(shot)),
            Style::Novice => self.fumble(contest),
            Style::Repeats(shot) | Style::Perfects(shot) => {
                self.computer.play(contest).map(|control| match control {
                    Control::Swing(_) => Control::Swing(shot),
                    other => other,
                })
            }
            _ => self.computer.play(contest),
        };
        if let Some(control) = control {
            contest.control(self.seat, control, 0.0);
        }
    }

    fn fumble(&mut self, contest: &Contest) -> Option<Control> {
        let Some(mark) = contest.mark else {
            let serves = contest.phase == Phase::Serve && contest.turn == self.seat;
            return (serves && self.rng.u8(..60) == 0).then_some(Control::Swing(Shot::Drive));
        };
        let age = f64::from(contest.age) * DT;
        if contest.age == 0 {
            self.lateness = (self.rng.f64() - 0.5) * 0.5;
        }
        match mark.depth - contest.runner(self.seat).depth {
            _ if age >= mark.chance.time - SWEET_TIME + self.lateness => {
                Some(Control::Swing(Shot::Drive))
            }
            _ if age < 0.6 => None,
            ..0.0 => Some(Control::Left),
            0.0 => None,
            _ => Some(Control::Right),
        }
    }
}
