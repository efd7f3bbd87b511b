//! A replay's file: its header, its controls and its table as text, compressed with gzip.

use std::io::{self, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::model::{ENGINE, Replay};
use super::{header, words};
use crate::document::{FileError, printable};
use crate::game::{Author, Header, MOST_CONTROLS, Moment, Options, TimedControl};
use crate::table::{Library, Table};

/// The most that a file may have, packed or unpacked. The longest log on the largest table has less.
pub const MOST_BYTES: usize = 8 << 20;

const FIRST_WORDS: &str = "carom replay, engine ";
const CONTROLS: &str = "controls";
const TABLE: &str = "\ntable\n";

/// Marks a control as the computer's.
const COMPUTER: &str = "*";

/// The most of a bad line that an error repeats.
const QUOTED: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not a carom replay")]
    Foreign,
    #[error("it is too large: the limit for a replay is 8 MiB, and 50,000 controls")]
    TooLarge,
    #[error("it is cut short")]
    CutShort,
    #[error("it has been damaged or altered")]
    Damaged,
    #[error("it is from a newer carom (engine {0}); this one plays up to engine {ENGINE}")]
    Newer(u64),
    #[error("its line {0} is not valid: `{1}`")]
    Line(usize, String),
    #[error("{0}")]
    Table(#[from] FileError),
}

impl Replay {
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut out = io::BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
        write!(out, "{FIRST_WORDS}{ENGINE}\n{}\n{CONTROLS}", header::write(self).join("\n"))?;
        let mut tick = 0;
        for &TimedControl { at, control, author } in &self.controls {
            // Within a tick the computer's controls come after people's, whatever their moments.
            let wait = at.0 - Moment::at_tick(std::mem::replace(&mut tick, at.tick())).0;
            let mark = if author == Author::Computer { COMPUTER } else { "" };
            write!(out, "\n{mark}{wait} {}", words::spell(control))?;
        }
        write!(out, "{TABLE}{}", self.header.table.source)?;
        out.into_inner()?.finish()
    }

    /// A table that is in the library already is shared, and not read again.
    pub fn parse(bytes: &[u8], library: &Library) -> Result<Self, ReplayError> {
        let text = unpack(bytes)?;
        let (first, rest) = text.split_once('\n').ok_or(ReplayError::Foreign)?;
        match first.strip_prefix(FIRST_WORDS).and_then(|engine| engine.parse().ok()) {
            None | Some(0) => return Err(ReplayError::Foreign),
            Some(engine) if engine > u64::from(ENGINE) => return Err(ReplayError::Newer(engine)),
            Some(_) => {}
        }
        let (lines, source) = rest.split_once(TABLE).ok_or(ReplayError::CutShort)?;
        let table = match library.tables().find(|table| *table.source == *source) {
            Some(table) => Arc::clone(table),
            None => Arc::new(Table::parse("its table", source.as_bytes())?),
        };
        let header = Header { table, options: Options::default(), seed: 0 };
        let (mut replay, mut is_in_log) = (
            Self {
                header,
                controls: Default::default(),
                ticks: Default::default(),
                outcome: Default::default(),
                story: Default::default(),
            },
            false,
        );
        for (line, number) in lines.split('\n').zip(2..) {
            let words: Vec<&str> = line.splitn(8, ' ').collect();
            let outcome = match is_in_log {
                true if replay.controls.len() == MOST_CONTROLS => {
                    return Err(ReplayError::TooLarge);
                }
                true => replay.read_control(&words),
                false if line == CONTROLS => Some(()),
                false => header::read(&words, &mut replay),
            };
            is_in_log |= line == CONTROLS;
            let quoted = || printable(&line.chars().take(QUOTED).collect::<String>());
            outcome.ok_or_else(|| ReplayError::Line(number, quoted()))?;
        }
        if is_in_log { Ok(replay) } else { Err(ReplayError::CutShort) }
    }

    fn read_control(&mut self, words: &[&str]) -> Option<()> {
        let (wait, words) = words.split_first()?;
        let (author, wait) = wait
            .strip_prefix(COMPUTER)
            .map_or((Author::Person, *wait), |it| (Author::Computer, it));
        let tick = self.controls.last().map_or(0, |last| last.at.tick());
        let at = Moment(Moment::at_tick(tick).0.checked_add(wait.parse().ok()?)?);
        self.controls.push(TimedControl { at, control: words::read(words)?, author });
        (at.tick() < self.ticks).then_some(())
    }
}

fn unpack(bytes: &[u8]) -> Result<String, ReplayError> {
    let (mut decoder, mut text) = (MultiGzDecoder::new(bytes), String::new());
    let is_gzip = decoder.header().is_some();
    match (&mut decoder).take(MOST_BYTES as u64 + 1).read_to_string(&mut text) {
        _ if bytes.len().max(text.len()) > MOST_BYTES => Err(ReplayError::TooLarge),
        Ok(_) => Ok(text),
        Err(_) if !is_gzip => Err(ReplayError::Foreign),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(ReplayError::CutShort),
        Err(_) => Err(ReplayError::Damaged),
    }
}
