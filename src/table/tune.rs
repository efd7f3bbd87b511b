//! The notation of a tune: a line such as `1 3 5 8 - . 5 8`, with one word for each step.

use crate::document::lookalike;

/// Two octaves above the key note.
const HIGHEST_DEGREE: i32 = 15;

const WORDS: &str = "a step is a degree of the scale from 1 to 15, `-` to hold, or `.` to rest";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// Its place in the scale. The key note is 1, and 8 is an octave above it.
    pub degree: i32,
    /// The semitones by which it is moved from there.
    pub shift: i32,
    /// In steps.
    pub start: u32,
    pub length: u32,
}

/// Notes that follow one another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub notes: Vec<Note>,
    pub steps: u32,
}

impl Line {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut line = Self::default();
        for word in text.split_whitespace().filter(|&word| word != "|") {
            let sounding = line.notes.last_mut().filter(|it| it.start + it.length == line.steps);
            match (word, sounding) {
                ("-", Some(note)) => note.length += 1,
                ("-", None) if line.steps == 0 => return Err("`-` has no note to hold".into()),
                ("-" | ".", _) => {}
                _ => line.notes.push(note(word, line.steps)?),
            }
            line.steps += 1;
        }
        if line.steps == 0 {
            Err("there are no steps; write \".\" for silence".into())
        } else {
            Ok(line)
        }
    }

    /// The same, an octave lower.
    pub(super) fn lowered(mut self) -> Self {
        self.notes.iter_mut().for_each(|note| note.shift -= 12);
        self
    }
}

fn note(word: &str, start: u32) -> Result<Note, String> {
    let (shift, digits) = match (word.strip_prefix(['#', '♯']), word.strip_prefix(['b', '♭'])) {
        (Some(digits), _) => (1, digits),
        (_, Some(digits)) => (-1, digits),
        _ => (0, word),
    };
    match digits.parse() {
        Ok(degree @ 1..=HIGHEST_DEGREE) if !digits.starts_with(['+', '0']) => {
            Ok(Note { degree, shift, start, length: 1 })
        }
        _ => Err(flaw(word)),
    }
}

/// What is wrong with a word that is no step.
fn flaw(word: &str) -> String {
    if let Some(slip) = word.chars().find_map(lookalike) {
        slip
    } else if word.starts_with(|c: char| ('A'..='G').contains(&c.to_ascii_uppercase()))
        && !word.starts_with('b')
    {
        format!("`{word}` looks like a note's name; {WORDS}, and the key note is 1")
    } else if word.contains([',', ';']) {
        format!("`{word}` has punctuation in it; put only spaces between steps")
    } else if word.len() > 1 && word.contains(['-', '.', '|']) {
        format!("`{word}` needs a space between its steps")
    } else if word.ends_with(['#', 'b', '♯', '♭']) {
        format!("`{word}` needs its sharp or flat in front, as in `#4` and `b7`")
    } else {
        format!("`{word}` is not a step; {WORDS}")
    }
}
