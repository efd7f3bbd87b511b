//! What a table sounds like: its key, scale and timbre, and its tunes. None of it affects play.

use super::group::read_name;
use super::tune::Line;
use crate::document::{Fault, Section, Within};

/// The most `[[tune]]` sections, and the most lines in a tune's `notes`.
const MOST_TUNES: usize = 100;
const MOST_LINES: usize = 3;

/// In beats a minute.
const TEMPOS: Within = Within(40.0, 400.0);
const USUAL_TEMPO: f64 = 150.0;
const STEPS_IN_A_BEAT: f64 = 4.0;

/// Each key note, in semitones from the A above middle C. All lie within half an octave of middle C.
#[rustfmt::skip]
const KEYS: [(&str, i32); 17] = [
    ("C", -9), ("C#", -8), ("Db", -8), ("D", -7), ("D#", -6), ("Eb", -6), ("E", -5), ("F", -4),
    ("F#", -3), ("Gb", -3), ("G", -14), ("G#", -13), ("Ab", -13), ("A", -12), ("A#", -11),
    ("Bb", -11), ("B", -10),
];

/// The semitones of each degree above the key note. Every scale has seven, so that any tune can be
/// played in any of them.
type Scale = [i32; 7];

const SCALES: [(&str, Scale); 7] = [
    ("major", [0, 2, 4, 5, 7, 9, 11]),
    ("minor", [0, 2, 3, 5, 7, 8, 10]),
    ("dorian", [0, 2, 3, 5, 7, 9, 10]),
    ("phrygian", [0, 1, 3, 5, 7, 8, 10]),
    ("lydian", [0, 2, 4, 6, 7, 9, 11]),
    ("mixolydian", [0, 2, 4, 5, 7, 9, 10]),
    ("harmonic minor", [0, 2, 3, 5, 7, 8, 11]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timbre {
    Bell,
    Glass,
    Wood,
    Steel,
    Brass,
    Chip,
}

impl Timbre {
    pub const NAMED: [(&str, Self); 6] = [
        ("bell", Self::Bell),
        ("glass", Self::Glass),
        ("wood", Self::Wood),
        ("steel", Self::Steel),
        ("brass", Self::Brass),
        ("chip", Self::Chip),
    ];
}

/// A moment for which every table has a tune.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Goal,
    Jackpot,
    ExtraBall,
    Multiball,
    Finale,
    /// The finale is won, or a match.
    Victory,
    GameOver,
}

/// Each occasion in order, with its tune's name, and the notes and bass that a table has for it
/// unless it gives its own.
#[rustfmt::skip]
const USUAL_TUNES: [(Occasion, &str, &str, &str); 7] = [
    (Occasion::Goal, "goal", "5 8 10 12 | - 10 12 - - -", "1 - - - | 5 - 8 - - -"),
    (Occasion::Jackpot, "jackpot", "8 12 8 12 | 10 13 10 13 | 12 15 - - -", "1 - - - | 6 - - - | 8 - - - -"),
    (Occasion::ExtraBall, "extra_ball", "12 10 8 . | 12 10 8 . | 13 - 15 - - -", "8 - - . | 5 - - . | 4 - 1 - - -"),
    (Occasion::Multiball, "multiball", "1 3 5 2 | 4 6 3 5 | 7 4 6 8 | 5 7 9 12 | 15 - - -", "1 - - 2 | - - 3 - | - 4 - - | 5 - 5 - | 8 - - -"),
    (Occasion::Finale, "finale", "5 . 5 5 | 8 - - 5 | 9 - - 5 | 10 9 10 11 | 12 - - - - -", "1 . 1 1 | 1 - - . | 5 - - . | 6 - 4 - | 5 - - - - -"),
    (Occasion::Victory, "victory", "8 10 12 15 | - - 12 - | 13 - 11 13 | 12 - 10 12 | 11 10 9 14 | 15 - - - - - - -", "1 - 5 - | 8 - - - | 4 - - - | 3 - - - | 5 - 5 - | 1 - - - - - - -"),
    (Occasion::GameOver, "game_over", "12 - 10 - | 11 - 9 - | 10 - 8 - | 6 - 7 - | 8 - - - - - - -", "8 - - - | 7 - - - | 6 - - - | 4 - 5 - | 1 - - - - - - -"),
];

/// A tune's place in its voice. Those of the occasions come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TuneId(pub usize);

impl TuneId {
    pub fn occasion(self) -> Option<Occasion> {
        USUAL_TUNES.get(self.0).map(|usual| usual.0)
    }
}

impl Occasion {
    pub fn tune(self) -> TuneId {
        TuneId(self as usize)
    }
}

#[derive(Clone, Debug)]
pub struct Tune {
    pub name: String,
    /// They are played together, and the first is the melody.
    pub lines: Vec<Line>,
    /// The seconds that a step takes.
    pub step: f32,
    pub timbre: Timbre,
}

impl Tune {
    pub fn seconds(&self) -> f32 {
        self.step * self.lines.iter().map(|line| line.steps).max().unwrap_or(0) as f32
    }
}

#[derive(Clone, Debug)]
pub struct Voice {
    key: i32,
    scale: Scale,
    pub timbre: Timbre,
    pub tunes: Vec<Tune>,
}

impl Voice {
    /// A degree of the scale, in semitones from the A above middle C.
    pub fn semitones(&self, degree: i32) -> i32 {
        let (octave, step) = ((degree - 1).div_euclid(7), (degree - 1).rem_euclid(7));
        self.key + 12 * octave + self.scale[step as usize]
    }

    pub fn tune(&self, id: TuneId) -> &Tune {
        &self.tunes[id.0]
    }

    /// Reads `[voice]`, if there is one, and each `[[tune]]`.
    pub(super) fn read(keys: Option<Section<'_>>, tunes: Vec<Section<'_>>) -> Result<Self, Fault> {
        let mut voice =
            Self { key: KEYS[0].1, scale: SCALES[0].1, timbre: Timbre::Bell, tunes: Vec::new() };
        let mut tempo = USUAL_TEMPO;
        if let Some(mut keys) = keys {
            voice.key = keys.choice("key", &KEYS).unwrap_or(voice.key);
            voice.scale = keys.choice("scale", &SCALES).unwrap_or(voice.scale);
            voice.timbre = keys.choice("timbre", &Timbre::NAMED).unwrap_or(voice.timbre);
            tempo = keys.number("tempo", TEMPOS).unwrap_or(tempo);
            keys.finish()?;
        }
        if let Some(extra) = tunes.get(MOST_TUNES) {
            let cause = format!("too many tunes: the limit is {MOST_TUNES}");
            return Err(Fault::new(extra.span.clone(), cause));
        }
        let mut own: Vec<Tune> = Vec::new();
        for mut keys in tunes {
            let tune = read_tune(&mut keys, tempo, voice.timbre);
            if own.iter().any(|other| other.name == tune.name) {
                keys.reject("name", "is already taken");
            }
            keys.finish()?;
            own.push(tune);
        }
        for (_, name, notes, bass) in USUAL_TUNES {
            let place = own.iter().position(|tune| tune.name == name);
            voice.tunes.push(place.map(|place| own.remove(place)).unwrap_or_else(|| {
                let [notes, bass] = [notes, bass].map(|it| Line::parse(it).unwrap_or_default());
                let lines = vec![notes, bass.lowered()];
                Tune { name: name.into(), lines, step: step(tempo), timbre: voice.timbre }
            }));
        }
        voice.tunes.extend(own);
        Ok(voice)
    }
}

fn step(tempo: f64) -> f32 {
    (60.0 / tempo / STEPS_IN_A_BEAT) as f32
}

/// `tempo` and `timbre` are the voice's.
fn read_tune(keys: &mut Section<'_>, tempo: f64, timbre: Timbre) -> Tune {
    let name = read_name(keys);
    let plain = name.to_lowercase().replace(['-', '_'], "");
    let usual = USUAL_TUNES.iter().map(|usual| usual.1).find(|it| it.replace('_', "") == plain);
    if let Some(usual) = usual.filter(|&usual| usual != name) {
        keys.reject("name", format!("must be written \"{usual}\" to replace that tune"));
    }
    let mut lines = read_lines(keys, "notes", MOST_LINES);
    keys.require_some("notes", &lines);
    lines.extend(read_lines(keys, "bass", 1).into_iter().map(Line::lowered));
    Tune {
        name: name.into(),
        lines,
        step: step(keys.number("tempo", TEMPOS).unwrap_or(tempo)),
        timbre: keys.choice("timbre", &Timbre::NAMED).unwrap_or(timbre),
    }
}

fn read_lines(keys: &mut Section<'_>, key: &'static str, most: usize) -> Vec<Line> {
    let texts = keys.texts(key);
    if texts.len() > most {
        let cause = format!("has too many lines to play together: the limit is {most}");
        keys.reject(key, format!("{cause}. Steps that follow each other go in one text"));
    }
    let mut lines: Vec<Line> = Vec::new();
    for text in texts.iter().take(most) {
        match Line::parse(text.get_ref()) {
            Ok(line) => lines.push(line),
            Err(cause) => keys.reject_at(text.span(), format!("in `{key}`: {cause}")),
        }
    }
    // Whoever writes ["1", "3", "5"] means a melody, and would get a chord.
    if lines.len() > 1 && lines.iter().all(|line| line.steps == 1) {
        let cause = "is a list of lines that play together; steps that follow each other go in one";
        keys.reject(key, format!("{cause} text, such as \"1 3 5\""));
    }
    lines
}
