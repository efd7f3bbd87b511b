//! The file that `carom sim --wav` writes.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::failure::Failure;
use crate::game::Timeline;
use crate::physics::TICK_RATE;
use crate::sound::{Recording, SAMPLE_RATE};

/// A WAV file counts its bytes in 32 bits, which is a little over this many hours.
const MOST_HOURS: u64 = 6;
const MOST_TICKS: u64 = MOST_HOURS * 3_600 * TICK_RATE as u64;

const SPEC: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

pub struct WavFile<'a> {
    path: &'a Path,
    writer: WavWriter<BufWriter<File>>,
    recording: Recording,
}

impl<'a> WavFile<'a> {
    /// A file for the next `ticks` of a game.
    pub fn create(path: &'a Path, timeline: &Timeline, ticks: u64) -> Result<Self, Failure> {
        if ticks > MOST_TICKS {
            return Err(Failure::Refused(format!(
                "with --wav, --ticks must be at most {MOST_TICKS}: a WAV file holds {MOST_HOURS} hours"
            )));
        }
        let writer = WavWriter::create(path, SPEC).map_err(|error| failure(path, &error))?;
        Ok(Self { path, writer, recording: Recording::new(timeline, ticks) })
    }

    /// Adds the tick that has just been run.
    pub fn add_tick(&mut self, timeline: &Timeline) -> Result<(), Failure> {
        let mut samples = self.recording.tick(timeline).flatten();
        let written = samples.try_for_each(|sample| self.writer.write_sample(sample));
        written.map_err(|error| failure(self.path, &error))
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.writer.finalize().map_err(|error| failure(self.path, &error))
    }
}

fn failure(path: &Path, error: &hound::Error) -> Failure {
    Failure::Refused(format!("cannot write {}: {error}", path.display()))
}
