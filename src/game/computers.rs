//! A game's computer players. They stand outside it: they look at it, and work the same controls as
//! people do.

use super::control::{Author, Control, TimedControl};
use super::moment::Moment;
use super::pinball::Autopilot;
use super::play::{Game, Play};
use super::sandbox;
use super::squash::{Computer, Seat};

/// The timing error of the autopilot in a demo, in seconds: a very good player's.
const DEMO_TIMING_ERROR: f64 = 0.008;

#[derive(Clone, Debug)]
pub enum Computers {
    None,
    Pinball(Box<Autopilot>),
    Squash(Box<[Option<Computer>; 2]>),
    Sandbox,
}

impl Computers {
    /// One for each place in `game` that no person has.
    pub fn for_game(game: &Game, seed: u64) -> Self {
        match game.play() {
            Play::Squash(squash) => Self::Squash(squash.computers(seed).into()),
            _ if !game.is_autopiloted() => Self::None,
            Play::Pinball(_) => Self::Pinball(Autopilot::new(!seed, DEMO_TIMING_ERROR).into()),
            Play::Sandbox(_) => Self::Sandbox,
        }
    }

    /// Has each decide on the coming tick. Their controls are applied, and given to `record`.
    pub fn play(&mut self, game: &mut Game, mut record: impl FnMut(TimedControl)) {
        let start = Moment::at_tick(game.ticks());
        let mut work = |game: &mut Game, at, control| {
            let control = TimedControl { at, control, author: Author::Computer };
            game.apply(control);
            record(control);
        };
        match (self, game.play()) {
            (Self::Pinball(autopilot), Play::Pinball(pinball)) => {
                for (at, control) in autopilot.decide(pinball) {
                    work(game, at, Control::Pinball(control));
                }
            }
            (Self::Squash(computers), _) => {
                for (seat, computer) in Seat::BOTH.into_iter().zip(computers.iter_mut()) {
                    // The second player sees what the first has just done.
                    if let (Some(computer), Play::Squash(squash)) = (computer, game.play())
                        && let Some(control) = computer.play(squash.contest())
                    {
                        work(game, start, Control::Squash(seat, control));
                    }
                }
            }
            (Self::Sandbox, _) => {
                for control in sandbox::show_off(game.stage().tick) {
                    work(game, start, Control::Sandbox(control));
                }
            }
            _ => {}
        }
    }
}
