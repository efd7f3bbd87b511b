//! Turns a terminal's bytes into input, and into its answers to our queries.

use std::time::Duration;

use super::keyboard::{Keyboard, RawKey};
use super::sequence::{Sequence, interpret};
use super::split::{Piece, Splitter};
use super::true_color::is_confirmation;
use crate::profile::{Button, Input, Mouse};

/// How much of a paste is kept, in bytes. No prompt has room for more.
const LONGEST_PASTE: usize = 100;

/// A paste whose end has not come this long after its last character has lost it.
const PASTE_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoded {
    Input(Input),
    /// The answer to a query for the cursor's position: its column, from 0.
    Cursor(u16),
    /// The answer to a query for the kind of terminal.
    Identity,
    /// A yes to the query for true colour.
    TrueColor,
}

#[derive(Debug, Default)]
pub struct Decoder {
    splitter: Splitter,
    keyboard: Keyboard,
    /// The mouse buttons that are down, the latest last.
    buttons: Vec<Button>,
    /// The text of a paste that is coming in, and when it was last added to.
    paste: Option<(String, Duration)>,
}

impl Decoder {
    /// Adds whatever `bytes` complete to `out`. With no bytes it only heeds the time.
    pub fn feed(&mut self, bytes: &[u8], now: Duration, out: &mut Vec<Decoded>) {
        self.paste.take_if(|paste| paste.1 + PASTE_WAIT <= now);
        let mut splitter = std::mem::take(&mut self.splitter);
        splitter.feed(bytes, now, |piece| self.take(piece, now, out));
        self.splitter = splitter;
    }

    /// When an unfinished sequence is to be given up.
    pub fn deadline(&self) -> Option<Duration> {
        self.splitter.deadline()
    }

    /// Takes a key from a host that has already read it.
    pub fn take_key(&mut self, key: RawKey, out: &mut Vec<Decoded>) {
        self.use_keyboard(out, |keyboard| keyboard.read(key));
    }

    fn use_keyboard(
        &mut self,
        out: &mut Vec<Decoded>,
        act: impl FnOnce(&mut Keyboard) -> Option<Input>,
    ) {
        let had_releases = self.keyboard.has_releases();
        let input = act(&mut self.keyboard);
        let news = (self.keyboard.has_releases() != had_releases)
            .then_some(Input::Releases(!had_releases));
        out.extend(news.into_iter().chain(input).map(Decoded::Input));
    }

    fn take(&mut self, piece: Piece<'_>, now: Duration, out: &mut Vec<Decoded>) {
        let bytes = match piece {
            Piece::Bytes(bytes) => bytes,
            Piece::Reply(reply) => {
                return out.extend(is_confirmation(reply).then_some(Decoded::TrueColor));
            }
            Piece::WithAlt => {
                return out.extend(self.paste.is_none().then_some(Decoded::Input(Input::OtherKey)));
            }
        };
        let Some(sequence) = interpret(bytes) else { return };
        let input = match sequence {
            Sequence::Cursor(column) => return out.push(Decoded::Cursor(column)),
            Sequence::Identity => return out.push(Decoded::Identity),
            Sequence::PasteBegins => return self.paste = Some((String::new(), now)),
            Sequence::PasteEnds => match self.paste.take() {
                Some((text, _)) => Input::Paste(text),
                None => return,
            },
            Sequence::Key(key) if let Some((text, latest)) = &mut self.paste => {
                let typed = key.typed.filter(|_| !key.has_control).unwrap_or(' ');
                text.extend((text.len() < LONGEST_PASTE).then_some(typed));
                return *latest = now;
            }
            Sequence::Key(key) => return self.take_key(key, out),
            Sequence::KeyboardFlags(flags) => {
                return self.use_keyboard(out, |keyboard| {
                    keyboard.promise(flags);
                    None
                });
            }
            Sequence::Mouse(mouse, column, row) => Input::Mouse(self.follow(mouse), column, row),
            Sequence::Motion(button, column, row) => Input::Motion(button, column, row),
            // A player holds one flipper and taps the other, so it is most often the latest.
            Sequence::SomeButtonUp(column, row) => {
                Input::Mouse(Mouse::Up(self.buttons.pop().unwrap_or(Button::Left)), column, row)
            }
            Sequence::Focus(is_gained) => {
                self.keyboard.lose_focus();
                Input::Focus(is_gained)
            }
        };
        out.push(Decoded::Input(input));
    }

    fn follow(&mut self, mouse: Mouse) -> Mouse {
        if let Mouse::Down(button) | Mouse::Up(button) = mouse {
            self.buttons.retain(|&held| held != button);
            self.buttons.extend((mouse == Mouse::Down(button)).then_some(button));
        }
        mouse
    }
}
