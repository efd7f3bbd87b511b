//! Finds where each key or report ends in a terminal's bytes, however they are split or run
//! together. There is a limit on how long each may be and how long it may take, so that no stray
//! byte can swallow the keys after it.

use std::time::Duration;

pub const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const CTRL_C: u8 = 0x03;

/// No sequence that the game asks for is longer than this.
const LONGEST: usize = 64;

/// How long to wait for what follows an escape, before it is taken as the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(90);

/// A key that follows an escape sooner than this was pressed with Alt. No hand is so quick.
const ALT_WAIT: Duration = Duration::from_millis(25);

/// How long the rest of anything else may take, before it is dropped.
const SEQUENCE_WAIT: Duration = Duration::from_millis(400);

/// A long reply may take longer still, while its bytes come no further apart than this.
const STRING_GAP: Duration = Duration::from_millis(60);

/// One whole thing that a terminal has sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// A character, a control character or an escape sequence.
    Bytes(&'a [u8]),
    /// Any of those with Alt held.
    WithAlt,
    /// The inside of a DCS, OSC or APC string, or the start of a long one.
    Reply(&'a [u8]),
}

#[derive(Debug, Default)]
pub struct Splitter {
    pending: Vec<u8>,
    /// When the first and the latest of the pending bytes arrived.
    since: Duration,
    latest: Duration,
    /// Whether an escape for Alt came before them.
    has_alt: bool,
    /// Whether they are the inside of a string, and whether they follow one.
    is_in_string: bool,
    is_after_string: bool,
}

impl Splitter {
    /// Gives `take` whatever `bytes` complete. With no bytes it only heeds the time.
    pub fn feed(&mut self, bytes: &[u8], now: Duration, mut take: impl FnMut(Piece<'_>)) {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.abandon(&mut take);
        }
        for (index, &byte) in bytes.iter().enumerate() {
            self.latest = now;
            // Some terminals put Alt's escape before an arrow's, which works without it.
            let is_prefix = matches!(bytes[index..], [ESC, ESC, b'[' | b'O', b'A'..=b'D', ..]);
            if !is_prefix && !self.skips(byte, now, &mut take) {
                self.push(byte, now, &mut take);
            }
        }
    }

    /// When what is unfinished is to be given up.
    pub fn deadline(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.is_in_string => {
                Some((self.since + SEQUENCE_WAIT).max(self.latest + STRING_GAP))
            }
            [] => None,
            [ESC] => Some(self.since + ESCAPE_WAIT),
            _ => Some(self.since + SEQUENCE_WAIT),
        }
    }

    /// Deals with strings and with Alt, and tells whether the byte was part of a string.
    fn skips(&mut self, byte: u8, now: Duration, take: &mut impl FnMut(Piece<'_>)) -> bool {
        if self.is_in_string {
            self.is_in_string = ![BELL, ESC, CTRL_C].contains(&byte);
            if !self.is_in_string {
                take(Piece::Reply(&self.pending));
                self.pending.clear();
            } else if self.pending.len() < LONGEST {
                self.pending.push(byte);
            }
            self.is_after_string = byte == ESC;
            return self.is_in_string || byte == BELL;
        }
        // The escape that ends a string should be followed by a backslash, which is no key.
        if std::mem::take(&mut self.is_after_string) && byte == b'\\' {
            self.pending.clear();
            return true;
        }
        match (&self.pending[..], byte) {
            // Alt-P, Alt-] and Alt-_ start in the same way, but no reply goes on with just anything.
            ([ESC, b'P'], b'0'..=b'9' | b'>' | b'!' | b'+' | b'$' | b'=')
            | ([ESC, b']'], b'0'..=b'9' | b'l' | b'L')
            | ([ESC, b'_'], b'G') => {
                self.pending = vec![byte];
                self.is_in_string = true;
                return true;
            }
            ([ESC], b'[' | b'O' | b'P' | b']' | b'_') => {}
            ([ESC], ESC | CTRL_C) => self.abandon(take),
            ([ESC], _) if byte == b'\\' || now < self.since + ALT_WAIT => {
                self.pending.clear();
                self.has_alt = true;
            }
            _ if !self.continues_with(byte) => self.abandon(take),
            _ => {}
        }
        false
    }

    fn push(&mut self, byte: u8, now: Duration, take: &mut impl FnMut(Piece<'_>)) {
        if self.pending.is_empty() {
            self.since = now;
        }
        // The middle of an overlong sequence is dropped, and then the whole is.
        self.pending.truncate(LONGEST);
        self.pending.push(byte);
        if self.is_complete() {
            if std::mem::take(&mut self.has_alt) {
                take(Piece::WithAlt);
            } else if self.pending.len() <= LONGEST {
                take(Piece::Bytes(&self.pending));
            }
            self.pending.clear();
        }
    }

    fn abandon(&mut self, take: &mut impl FnMut(Piece<'_>)) {
        match self.pending[..] {
            [ESC] => take(Piece::Bytes(&self.pending)),
            [ESC, _] => take(Piece::WithAlt),
            _ => {}
        }
        self.pending.clear();
        (self.has_alt, self.is_in_string, self.is_after_string) = (false, false, false);
    }

    fn continues_with(&self, byte: u8) -> bool {
        match self.pending[..] {
            [] => true,
            [ESC, b'[', b'M', ..] => byte >= b' ',
            [ESC, b'[' | b'O', ..] => (b' '..=b'~').contains(&byte),
            [ESC, ..] => false,
            _ => byte & 0xc0 == 0x80,
        }
    }

    fn is_complete(&self) -> bool {
        match self.pending[..] {
            [] | [ESC] | [ESC, _] | [ESC, b'[', b'['] => false,
            [ESC, b'[', b'M', ref report @ ..] => report.len() == 3,
            [ESC, .., last] => last >= b'@',
            [first, ..] => self.pending.len() >= first.leading_ones() as usize,
        }
    }
}
