//! Which tune an event starts, and which of two is heard.

use super::instrument::note;
use super::synth::{Cue, Tone};
use crate::game::EventKind;
use crate::physics::TICK_RATE;
use crate::table::{self, GoalEvent, GoalId, Occasion, Table, TuneId, Voice};

/// The level of a tune's first line, and of each other line.
const LEAD: f32 = 0.28;
const BACKING: f32 = 0.17;

/// The tune that an event starts, if it starts one.
pub fn tune_for(event: &EventKind, table: &Table) -> Option<TuneId> {
    let is_finale = |goal: &GoalId| table.rulebook.goals[goal.0].is_finale;
    let occasion = match event {
        EventKind::Cued(table::Cue::Tune(tune)) => return Some(*tune),
        EventKind::GoalEnded(goal, Some(GoalEvent::Won)) if is_finale(goal) => Occasion::Victory,
        EventKind::GoalEnded(_, Some(GoalEvent::Won)) => Occasion::Goal,
        EventKind::GoalBegan(goal) if is_finale(goal) => Occasion::Finale,
        _ if event.is_jackpot() => Occasion::Jackpot,
        EventKind::Multiball => Occasion::Multiball,
        EventKind::ExtraBall => Occasion::ExtraBall,
        EventKind::GameOver => Occasion::GameOver,
        _ => return None,
    };
    Some(occasion.tune())
}

/// Whether an event is worth a ring of the terminal's bell.
pub fn is_big_moment(event: &EventKind, table: &Table) -> bool {
    *event == EventKind::Tilted || tune_for(event, table).is_some()
}

/// A tune cuts short any that ranks no higher. A table's own tunes rank high, since its rules
/// asked for them.
fn rank(tune: TuneId) -> u8 {
    match tune.occasion() {
        Some(Occasion::Goal) => 0,
        Some(Occasion::Jackpot) => 1,
        Some(Occasion::ExtraBall) => 2,
        Some(Occasion::Multiball) => 3,
        None => 4,
        Some(Occasion::Finale) => 5,
        Some(Occasion::Victory) => 6,
        Some(Occasion::GameOver) => 7,
    }
}

/// Whether its news is still true once a greater tune is over. Any other is then left out.
fn can_wait(tune: TuneId) -> bool {
    matches!(tune.occasion(), Some(Occasion::Multiball | Occasion::ExtraBall))
}

/// Plays one tune at a time.
#[derive(Debug, Default)]
pub struct Jukebox {
    /// With the tick at which it ends.
    playing: Option<(TuneId, u64)>,
    asked: Vec<TuneId>,
}

impl Jukebox {
    pub fn ask_for(&mut self, tune: TuneId) {
        if !self.asked.contains(&tune) {
            self.asked.push(tune);
        }
    }

    /// Whether a tune is being played, or is about to be.
    pub fn is_busy(&self) -> bool {
        self.playing.is_some() || !self.asked.is_empty()
    }

    /// Starts the greatest of the tunes that have been asked for, unless a greater one is playing.
    pub fn play(&mut self, voice: &Voice, tick: u64, cues: &mut Vec<Cue>) {
        self.playing.take_if(|playing| playing.1 <= tick);
        let may_start = |&tune: &TuneId| self.playing.is_none_or(|it| rank(it.0) <= rank(tune));
        let chosen = self.asked.iter().copied().max_by_key(|&tune| rank(tune)).filter(may_start);
        self.asked.retain(|&tune| can_wait(tune) && Some(tune) != chosen);
        let Some(id) = chosen else { return };
        let tune = voice.tune(id);
        if self.playing.is_some() {
            cues.push(Cue::StopMusic);
        }
        self.playing = Some((id, tick + (tune.seconds() * TICK_RATE as f32) as u64));
        for (index, line) in tune.lines.iter().enumerate() {
            let (level, pan) = if index == 0 { (LEAD, 0.0) } else { (BACKING, side(index)) };
            for each in &line.notes {
                let semitones = voice.semitones(each.degree) + each.shift;
                let [start, length] = [each.start, each.length].map(|it| it as f32 * tune.step);
                let tones = note(tune.timbre, semitones, length, level);
                cues.extend(tones.map(|tone| Cue::Music(Tone { pan, ..tone.after(start) })));
            }
        }
    }
}

/// The lines that back a tune stand a little to each side of it in turn.
fn side(line: usize) -> f32 {
    if line.is_multiple_of(2) { 0.25 } else { -0.25 }
}
