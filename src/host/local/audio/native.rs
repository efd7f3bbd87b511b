//! Plays through Core Audio on macOS, or WASAPI on Windows.

use std::sync::mpsc;
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use glam::Vec2;

use super::source::SharedSource;
use crate::sound::{Frame, SAMPLE_RATE};

/// Plays until the source is idle. `works` is called whenever the device shows that it does.
pub fn play(
    source: &SharedSource,
    patience: Duration,
    mut works: impl FnMut(),
) -> Result<(), String> {
    let cause = |error: cpal::Error| {
        format!("The sound device fails: {error}").trim_end_matches('.').to_owned()
    };
    let device = cpal::default_host().default_output_device().ok_or("There is no sound device")?;
    // On macOS, asking for another rate would change it for every program.
    let config = device.default_output_config().map_err(cause)?.config();
    let (channels, mut resampler) = (config.channels.into(), Resampler::new(config.sample_rate));
    // The device's thread says how each of its calls went, and never waits to say it.
    let (outcomes, heard) = mpsc::sync_channel(16);
    let (failures, shared) = (outcomes.clone(), source.clone());
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let mut source = shared.lock();
        let mut frames = source.frames();
        for speakers in samples.chunks_mut(channels) {
            spread(resampler.next(&mut frames), speakers);
        }
        _ = outcomes.try_send(Ok(()));
    };
    let fail = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        _ => _ = failures.try_send(Err(error)),
    };
    let stream = device.build_output_stream(config, fill, fail, Some(patience)).map_err(cause)?;
    stream.play().map_err(cause)?;
    while !source.lock().is_idle() {
        let outcome = heard.recv_timeout(patience).or(Err("The sound device is not answering"))?;
        outcome.map_err(cause)?;
        works();
    }
    Ok(())
}

/// The first two speakers are the left and the right. One alone gets both.
fn spread(frame: Vec2, speakers: &mut [f32]) {
    speakers.fill(0.0);
    match speakers {
        [left, right, ..] => (*left, *right) = frame.into(),
        _ => speakers.fill(frame.element_sum() / 2.0),
    }
}

/// Draws straight lines between frames. That is enough for sound with so little treble.
struct Resampler {
    /// How many of the mixer's frames one of the device's lasts for.
    step: f32,
    /// Two frames of the mixer's, and how far it has got from the first to the second.
    between: [Vec2; 2],
    place: f32,
}

impl Resampler {
    fn new(rate: u32) -> Self {
        Self { step: SAMPLE_RATE as f32 / rate as f32, between: [Vec2::ZERO; 2], place: 0.0 }
    }

    fn next(&mut self, frames: &mut impl Iterator<Item = Frame>) -> Vec2 {
        self.place += self.step;
        while self.place >= 1.0 {
            let frame = Vec2::from(frames.next().unwrap_or_default().map(f32::from));
            self.between = [self.between[1], frame / f32::from(i16::MAX)];
            self.place -= 1.0;
        }
        self.between[0].lerp(self.between[1], self.place)
    }
}
