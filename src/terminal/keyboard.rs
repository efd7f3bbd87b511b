//! Turns what a terminal says of a key into the game's input, whatever the layout, and learns which
//! keys' releases it reports.

use crate::profile::{Edge, Input, Key, KeyInput};

/// The flags of kitty's keyboard protocol that report releases, and that do so for letters too.
const EVENT_TYPES: u32 = 2;
const ALL_KEYS: u32 = 8;

/// No hand holds more keys than this. The oldest is forgotten.
const MOST_HELD: usize = 16;

/// The letters of layouts that have no Latin ones, and the keys of a US keyboard that they are on.
/// A terminal may not tell, and without this nothing on such a layout would work, Ctrl-C included.
const LAYOUTS: [[&str; 2]; 4] = [
    ["ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"],
    ["קראטוןםפשדגכעיחלךזסבהנמצתץ", "ertyuiopasdfghjklzxcvbnm,."],
    ["ضصثقفغعهخحشسيبلاتنمئءؤرىةوزظ", "qwertyuiopasdfghjklzxcvnm,./"],
    ["ๆไำพะรนยฟหกดเาสผปแอทมใฝ", "qwertiopasdfgklzxcvm,./"],
];

/// Which key it is. It is the same when the key is let go, whatever has happened to Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Char(char),
    Named(Key),
    Other,
}

/// A key, as the terminal told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawKey {
    pub code: Code,
    pub typed: Option<char>,
    /// The character in its place on a US keyboard.
    pub base: Option<char>,
    pub edge: Edge,
    pub has_control: bool,
    pub has_alt: bool,
    /// Whether it came as an escape sequence rather than as plain text.
    pub is_sequence: bool,
}

impl RawKey {
    /// With no modifiers, as plain text.
    pub fn press(code: Code) -> Self {
        let typed = if let Code::Char(c) = code { Some(c) } else { None };
        Self {
            code,
            typed,
            base: None,
            edge: Edge::Press,
            has_control: false,
            has_alt: false,
            is_sequence: false,
        }
    }
}

/// What is known of the releases of one kind of key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Releases {
    #[default]
    Unknown,
    Promised,
    Seen,
}

/// Some multiplexers pass on releases for the arrows but not for letters, whatever they promise.
#[derive(Debug, Default)]
pub struct Keyboard {
    letters: Releases,
    named_keys: Releases,
    /// The keys that are down, each as it was when pressed.
    held: Vec<(Code, KeyInput)>,
    /// Whether the last letter was Cyrillic.
    is_cyrillic: bool,
}

impl Keyboard {
    /// Whether a letter's release is to be expected.
    pub fn has_releases(&self) -> bool {
        self.letters != Releases::Unknown
    }

    /// Takes the terminal's word on which of kitty's flags are in force.
    pub fn promise(&mut self, flags: u32) {
        for (known, needed) in
            [(&mut self.named_keys, EVENT_TYPES), (&mut self.letters, EVENT_TYPES | ALL_KEYS)]
        {
            if flags & needed == needed {
                *known = Releases::Promised.max(*known);
            }
        }
    }

    /// Forgets the keys that are down, whose releases will now go to another window.
    pub fn lose_focus(&mut self) {
        self.held.clear();
    }

    pub fn read(&mut self, raw: RawKey) -> Option<Input> {
        let held = self.held.iter().position(|held| held.0 == raw.code);
        let has_release = self.learn(raw, held.is_some());
        // A key that is let go while Ctrl is down must still be let go.
        match (raw.edge, held) {
            (Edge::Release, Some(index)) => {
                return Some(Input::Key(KeyInput {
                    edge: raw.edge,
                    has_release,
                    ..self.held.remove(index).1
                }));
            }
            (Edge::Repeat, Some(index)) => {
                return Some(Input::Key(KeyInput {
                    edge: raw.edge,
                    has_release,
                    ..self.held[index].1
                }));
            }
            (Edge::Press, Some(index)) => _ = self.held.remove(index),
            (_, None) => {}
        }
        let is_press = raw.edge == Edge::Press;
        let (key, place) = match raw.code {
            Code::Char(code) => self.locate(raw.typed.unwrap_or(code), code, raw.base),
            Code::Named(key) => (key, None),
            Code::Other => return is_press.then_some(Input::OtherKey),
        };
        let input = KeyInput { key, place, typed: raw.typed, edge: raw.edge, has_release };
        match key {
            Key::Char(_) if raw.has_control => return is_press.then(|| with_control(input)),
            // A flipper on Shift or an arrow still works with a thumb on Alt.
            Key::Char(_) | Key::Enter | Key::Escape | Key::Tab | Key::Backspace if raw.has_alt => {
                return is_press.then_some(Input::OtherKey);
            }
            _ => {}
        }
        if is_press {
            self.held.drain(..self.held.len().saturating_sub(MOST_HELD));
            self.held.push((raw.code, input));
        }
        Some(Input::Key(input))
    }

    /// Notes what a key shows about releases, and tells whether it will have one.
    fn learn(&mut self, raw: RawKey, is_held: bool) -> bool {
        let is_letter = matches!(raw.code, Code::Char(_));
        let known = if is_letter { &mut self.letters } else { &mut self.named_keys };
        match raw.edge {
            Edge::Repeat | Edge::Release => *known = Releases::Seen,
            Edge::Press
                if *known == Releases::Promised && (is_held || (is_letter && !raw.is_sequence)) =>
            {
                *known = Releases::Unknown;
            }
            Edge::Press => {}
        }
        let is_known = *known != Releases::Unknown;
        if self.letters == Releases::Seen {
            self.named_keys = Releases::Promised.max(self.named_keys);
        }
        // Enter, Tab and Backspace are plain bytes, with no release, wherever letters are.
        if raw.is_sequence { is_known } else { self.has_releases() }
    }

    /// The key that makes a character, and the other key that a US keyboard has in its place.
    fn locate(&mut self, c: char, code: char, base: Option<char>) -> (Key, Option<Key>) {
        if c.is_alphabetic() {
            self.is_cyrillic = ('\u{400}'..='\u{4ff}').contains(&c);
        }
        // A Cyrillic layout has both of these on the key where a US one has the slash.
        let key = Key::from(if self.is_cyrillic && matches!(c, '.' | ',') { '/' } else { c });
        let mut places = LAYOUTS.into_iter().flat_map(|[from, to]| from.chars().zip(to.chars()));
        let guess = || places.find(|pair| Key::Char(pair.0) == key).map(|pair| pair.1);
        let place = Key::from(base.or_else(guess).unwrap_or(code));
        (key, (place != key).then_some(place))
    }
}

/// A shortcut goes by the key's letter, or by its place if the layout has no Latin ones.
fn with_control(input: KeyInput) -> Input {
    let is_latin = |key: &Key| matches!(key, Key::Char(c) if c.is_ascii());
    let named =
        |key| Input::Key(KeyInput { key, place: None, typed: None, has_release: false, ..input });
    match [input.key].into_iter().chain(input.place).find(is_latin) {
        Some(Key::Char('c')) => Input::Interrupt,
        Some(Key::Char('z')) => Input::Suspend,
        Some(Key::Char('l')) => Input::Redraw,
        Some(Key::Char('h')) => named(Key::Backspace),
        Some(Key::Char('j' | 'm')) => named(Key::Enter),
        Some(Key::Char(letter @ 'a'..='z')) => Input::Shortcut(letter),
        _ => Input::OtherKey,
    }
}
