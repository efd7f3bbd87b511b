//! What a person does at a terminal. Every host's input is turned into this, and the app reads
//! nothing else.

use super::key::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyInput),
    /// A press of a key that the game has no use for, such as Page Up or Alt-Y.
    OtherKey,
    /// Ctrl with a letter that has no meaning of its own below.
    Shortcut(char),
    /// With the column and the row of the pointer.
    Mouse(Mouse, u16, u16),
    /// The pointer has moved to this column and row, perhaps with a button down. Only the workbench
    /// asks to be told.
    Motion(Option<Button>, u16, u16),
    /// The start of some pasted text.
    Paste(String),
    /// Whether the window now has the focus.
    Focus(bool),
    /// Whether the terminal reports when a letter's key is let go.
    Releases(bool),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Redraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyInput {
    pub key: Key,
    /// The key that a US keyboard has in its place, if that is known and is another.
    pub place: Option<Key>,
    /// The character that it typed, if any.
    pub typed: Option<char>,
    pub edge: Edge,
    /// Whether the terminal will say when it is let go.
    pub has_release: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Press,
    /// Only from a terminal that reports releases. Elsewhere a repeat looks like a press.
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Down(Button),
    Up(Button),
    WheelUp,
    WheelDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

impl Input {
    /// Whether a key or a mouse button has gone down.
    pub fn is_press(&self) -> bool {
        match self {
            Self::Key(key) => key.edge == Edge::Press,
            Self::Mouse(mouse, ..) => matches!(mouse, Mouse::Down(_)),
            Self::OtherKey | Self::Shortcut(_) => true,
            Self::Interrupt | Self::Suspend | Self::Redraw => true,
            Self::Motion(..) | Self::Paste(_) | Self::Focus(_) | Self::Releases(_) => false,
        }
    }

    /// Whether it shows that someone is there, as a report from the terminal itself does not.
    pub fn is_by_hand(&self) -> bool {
        !matches!(self, Self::Motion(..) | Self::Focus(_) | Self::Releases(_))
    }
}
