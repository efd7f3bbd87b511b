//! A game that has been played, as all that it takes to play it again.

use crate::game::squash::Handicap;
use crate::game::{Bookmark, Event, EventKind, Game, Header, TimedControl, Timeline};
use crate::physics::TICK_RATE;
use crate::profile::Day;

/// The version of the physics and the rules. Games that name one version play the same for ever.
pub const ENGINE: u32 = 1;

/// Twelve hours.
pub const MOST_TICKS: u64 = 12 * 3_600 * TICK_RATE as u64;

#[derive(Clone, Debug)]
pub struct Replay {
    pub header: Header,
    /// People's and the computer's, so that a smarter computer changes no replay.
    pub controls: Vec<TimedControl>,
    pub ticks: u64,
    pub outcome: Outcome,
    pub story: Story,
}

/// Where a game has got to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub score: u64,
    /// A hash of where its balls are and how they move, which any difference in play changes.
    pub balls: u32,
}

/// What does not shape play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    /// The people in a squash match, by seat.
    pub names: [Option<String>; 2],
    /// In seconds since 1970 began.
    pub played: u64,
    pub is_ranked: bool,
    /// The id of the campaign's level that it is, or the day whose challenge it is.
    pub level: Option<String>,
    pub day: Option<Day>,
}

impl Outcome {
    pub fn of(game: &Game) -> Self {
        let mut hash = flate2::Crc::new();
        for ball in game.stage().world.balls() {
            for number in [ball.position, ball.velocity].into_iter().flat_map(|it| it.to_array()) {
                // Adding zero turns -0 into 0.
                hash.update(&(number + 0.0).to_le_bytes());
            }
        }
        Self { score: game.score(), balls: hash.sum() }
    }
}

impl Replay {
    /// Up to the tick that the timeline is on. None if the game has been too long to keep.
    pub fn of(timeline: &Timeline, story: Story) -> Option<Self> {
        let (mut header, ticks) = (timeline.header().clone(), timeline.game().ticks());
        let options = &mut header.options;
        options.handicap.get_or_insert(Handicap::against(options.squash.opponent));
        let controls = timeline.history().filter(|_| ticks <= MOST_TICKS)?.to_vec();
        Some(Self { header, controls, ticks, outcome: Outcome::of(timeline.game()), story })
    }

    /// At its first tick.
    pub fn timeline(&self) -> Timeline {
        Timeline::recorded(self.header.clone(), &self.controls, self.ticks)
    }

    /// Plays it to its end, and shows `watch` the game and its events after each tick.
    pub fn run(&self, mut watch: impl FnMut(&Game, &mut dyn Iterator<Item = &Event>)) -> Timeline {
        let (mut timeline, mut bookmark) = (self.timeline(), Bookmark::default());
        for _ in 0..self.ticks {
            timeline.step();
            watch(timeline.game(), &mut timeline.events(&mut bookmark));
        }
        timeline
    }

    /// Runs it as `run` does, and gives a game that goes on from there, or else the reason why not.
    pub fn resume(
        &self,
        watch: impl FnMut(&Game, &mut dyn Iterator<Item = &Event>),
    ) -> Result<Timeline, String> {
        let timeline = self.run(watch);
        self.disagreement(timeline.game()).map_or_else(|| Ok(timeline.branch()), Err)
    }

    /// The tick by which its first ball is in play.
    pub fn first_launch(&self) -> Option<u64> {
        let (mut timeline, mut bookmark) = (self.timeline().forwards_only(), Bookmark::default());
        (1..=self.ticks).find(|_| {
            timeline.step();
            timeline.events(&mut bookmark).any(|event| event.kind == EventKind::Launched)
        })
    }

    /// Why the `game` at its end is not the one that it states, if it is not.
    pub fn disagreement(&self, game: &Game) -> Option<String> {
        let (stated, found) = (self.outcome, Outcome::of(game));
        if found.score != stated.score {
            return Some(format!(
                "it states a score of {}, but its game gives {}",
                stated.score, found.score
            ));
        }
        (found != stated).then(|| "its game does not end where it states".into())
    }
}
