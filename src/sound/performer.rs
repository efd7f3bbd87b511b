//! Plays effects and notes at a place on a table, as hard as they were struck.

use glam::DVec2;

use super::effects::Effect;
use super::instrument::note;
use super::synth::{Cue, Tone};
use crate::game::{Event, Random};
use crate::table::{Mode, Table};

/// The pan at a table's edge. All of a sound in one ear would be tiring in headphones.
const WIDEST_PAN: f64 = 0.75;

/// The speed of an impact that sounds at full force, in lengths of the table a second.
const HARDEST: f64 = 1.0;

/// An impact with less force than this makes no sound, or a settling ball would buzz.
const SOFTEST: f32 = 0.03;

/// The pitch of an effect varies by up to this share, so that no two are quite alike.
const VARIETY: f32 = 0.04;

/// The level of a single note, and the seconds from one note of a run to the next.
const NOTE_LEVEL: f32 = 0.18;
const RUN_STEP: f32 = 0.055;

#[derive(Debug)]
pub struct Performer<'a> {
    pub table: &'a Table,
    pub random: &'a mut Random,
    pub cues: &'a mut Vec<Cue>,
}

impl Performer<'_> {
    /// A speed as a force from 0 to 1, whatever the table's units are.
    pub fn force(&self, speed: f64) -> f32 {
        (speed / (HARDEST * self.table.size.max_element())).min(1.0) as f32
    }

    fn pan(&self, place: DVec2) -> f32 {
        ((2.0 * place.x / self.table.size.x - 1.0).clamp(-1.0, 1.0) * WIDEST_PAN) as f32
    }

    /// Plays an effect just as it is written.
    pub fn play(&mut self, effect: Effect, place: DVec2) {
        self.play_with(effect, place, |tone| tone);
    }

    /// Plays an effect with a change to each of its tones.
    pub fn play_with(&mut self, effect: Effect, place: DVec2, change: impl Fn(Tone) -> Tone) {
        let pitch = 1.0 + VARIETY * (2.0 * self.random.fraction() as f32 - 1.0);
        // A court is a bare room, and a cabinet is stuffed with wood and wire. A game with fewer
        // sounds has louder ones, so that one volume suits all three.
        let (echo, gain) = match self.table.mode {
            Mode::Pinball => (0.1, 1.4),
            Mode::Squash => (0.45, 2.0),
            Mode::Sandbox => (0.15, 2.8),
        };
        let pan = self.pan(place);
        let tones = effect.iter().map(|tone| Tone {
            pan,
            echo,
            ..change(tone.pitched(pitch).scaled(gain))
        });
        self.cues.extend(tones.map(Cue::Effect));
    }

    /// Plays an effect that a ball makes by its own speed. A soft one may not be heard at all.
    pub fn knock(&mut self, effect: Effect, event: &Event) {
        let force = self.force(event.strength);
        if force >= SOFTEST {
            self.strike(effect, event.place, force);
        }
    }

    /// Plays an effect that has a coil or an arm behind it, and so is never very soft.
    pub fn kick(&mut self, effect: Effect, event: &Event) {
        self.strike(effect, event.place, 0.5 + 0.5 * self.force(event.strength));
    }

    /// A harder blow is louder and a little higher. It is also brighter: a soft contact lasts
    /// longer, which fails to set off the high tones.
    pub fn strike(&mut self, effect: Effect, place: DVec2, force: f32) {
        self.play_with(effect, place, |tone| {
            let steepness = 0.6 + (tone.hertz / 2_500.0).min(0.7);
            tone.scaled(libm::powf(force, steepness)).pitched(0.9 + 0.1 * force)
        });
    }

    /// Plays these degrees of the table's scale, one quickly after another.
    pub fn run(&mut self, degrees: impl IntoIterator<Item = i32>, place: DVec2, loudness: f32) {
        let (voice, pan) = (&self.table.voice, self.pan(place));
        for (index, degree) in degrees.into_iter().enumerate() {
            let tones =
                note(voice.timbre, voice.semitones(degree), RUN_STEP, NOTE_LEVEL * loudness);
            let delay = index as f32 * RUN_STEP;
            self.cues.extend(tones.map(|tone| Cue::Effect(Tone { pan, ..tone.after(delay) })));
        }
    }
}
