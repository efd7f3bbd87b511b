//! A game's sound with no device to set the pace: a tick of play gives a tick of samples.

use super::soundtrack::Soundtrack;
use super::synth::{Frame, Mixer, SAMPLE_RATE};
use crate::game::Timeline;
use crate::physics::TICK_RATE;

const TICK_FRAMES: u32 = SAMPLE_RATE / TICK_RATE;

#[derive(Debug)]
pub struct Recording {
    soundtrack: Soundtrack,
    mixer: Mixer,
    ticks_left: u64,
}

impl Recording {
    /// It fades out in the last of its `ticks`, so as not to end on a click.
    pub fn new(timeline: &Timeline, ticks: u64) -> Self {
        Self { soundtrack: Soundtrack::new(timeline), mixer: Mixer::default(), ticks_left: ticks }
    }

    /// The sound of the tick that has just been run.
    pub fn tick(&mut self, timeline: &Timeline) -> impl Iterator<Item = Frame> + use<'_> {
        self.soundtrack.follow(timeline).into_iter().for_each(|cue| self.mixer.cue(cue));
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 {
            self.mixer.set_volume(0.0);
        }
        (0..TICK_FRAMES).map(|_| self.mixer.next_frame())
    }
}
