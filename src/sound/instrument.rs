//! Notes as tones. A timbre is a handful of overtones, and the way in which they die.

use super::synth::Tone;
use crate::table::Timbre;

/// The pitch that notes are counted from, in semitones: the A above middle C.
const CONCERT_A: f32 = 440.0;

/// Overtones fade out between these pitches. The ear is at its keenest there, and finds them shrill.
const MELLOW: f32 = 1_800.0;
const SHRILL: f32 = 5_500.0;

/// How much of a note the room echoes.
const ECHO: f32 = 0.3;

/// How long a held note takes to die once it is let go, in seconds.
const RELEASE: f32 = 0.25;

/// A held note is let go after this share of its length, so that the next is heard to begin.
const HELD_SHARE: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
enum Playing {
    /// It rings for at least this many seconds, and longer for a long note.
    Struck(f32),
    /// It takes this many seconds to speak.
    Held(f32),
}

/// How a timbre is played, and its overtones: each with its pitch, its level and how long it rings,
/// as shares of the note's own. The levels make the timbres about equally loud.
fn recipe(timbre: Timbre) -> (Playing, &'static [[f32; 3]]) {
    match timbre {
        Timbre::Bell => (
            Playing::Struck(1.0),
            &[[1.0, 0.85, 1.0], [2.0, 0.4, 0.7], [3.01, 0.2, 0.45], [4.2, 0.14, 0.25]],
        ),
        // Two tones that are almost in tune make it shimmer.
        Timbre::Glass => (
            Playing::Struck(1.2),
            &[[1.0, 0.6, 1.0], [1.006, 0.3, 1.0], [2.0, 0.3, 0.6], [4.0, 0.14, 0.3]],
        ),
        Timbre::Wood => {
            (Playing::Struck(0.6), &[[1.0, 1.15, 1.0], [4.0, 0.35, 0.3], [9.2, 0.1, 0.1]])
        }
        Timbre::Steel => (
            Playing::Struck(0.8),
            &[[1.0, 0.85, 1.0], [2.0, 0.35, 0.7], [2.76, 0.4, 0.45], [5.4, 0.2, 0.25]],
        ),
        Timbre::Brass => (
            Playing::Held(0.02),
            &[
                [1.0, 0.5, 1.0],
                [2.0, 0.36, 0.9],
                [3.0, 0.24, 0.8],
                [4.0, 0.14, 0.6],
                [5.0, 0.08, 0.5],
            ],
        ),
        // The odd harmonics of a square wave.
        Timbre::Chip => (
            Playing::Held(0.003),
            &[[1.0, 0.62, 0.6], [3.0, 0.21, 0.6], [5.0, 0.12, 0.6], [7.0, 0.09, 0.6]],
        ),
    }
}

/// The tones of a note that is `semitones` above concert A, and `seconds` long.
pub fn note(
    timbre: Timbre,
    semitones: i32,
    seconds: f32,
    level: f32,
) -> impl Iterator<Item = Tone> {
    let (playing, overtones) = recipe(timbre);
    let pitch = CONCERT_A * libm::exp2f(semitones as f32 / 12.0);
    overtones.iter().filter_map(move |&[ratio, share, ring]| {
        let hertz = pitch * ratio;
        let level = level * share * ((SHRILL - hertz) / (SHRILL - MELLOW)).min(1.0);
        let tone = match playing {
            Playing::Struck(least) => Tone::sine(hertz, level, ring * (least + 2.0 * seconds)),
            Playing::Held(attack) => {
                Tone::sine(hertz, level, ring * RELEASE).swelling(attack).held(HELD_SHARE * seconds)
            }
        };
        (level > 0.0).then_some(Tone { echo: ECHO, ..tone })
    })
}
