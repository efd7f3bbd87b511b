//! Keys, actions, and the map between them.

use std::fmt;
use std::str::FromStr;

/// A key, whatever the case and the modifiers. Letters are lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Tab,
    Escape,
    Backspace,
    LeftShift,
    RightShift,
    Function(u8),
}

impl Key {
    pub const SPACE: Self = Self::Char(' ');

    const NAMED: [(&str, Self); 11] = [
        ("Space", Self::SPACE),
        ("Left", Self::Left),
        ("Right", Self::Right),
        ("Up", Self::Up),
        ("Down", Self::Down),
        ("Enter", Self::Enter),
        ("Tab", Self::Tab),
        ("Esc", Self::Escape),
        ("Backspace", Self::Backspace),
        ("LeftShift", Self::LeftShift),
        ("RightShift", Self::RightShift),
    ];

    /// A terminal reports these only if it also reports releases.
    pub fn is_modifier(self) -> bool {
        matches!(self, Self::LeftShift | Self::RightShift)
    }
}

/// The letters of a Russian or Ukrainian keyboard, and the keys of a US one that they are on.
const CYRILLIC: [&str; 2] =
    ["йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]"];

/// What Shift makes of the punctuation keys, and those keys.
const SHIFTED: [&str; 2] = ["?><:\"{}|_+~", "/.,;'[]\\-=`"];

impl From<char> for Key {
    /// The unshifted US key that gives `c`.
    fn from(c: char) -> Self {
        let c = c.to_lowercase().next().unwrap_or(c);
        let mut pairs =
            [CYRILLIC, SHIFTED].into_iter().flat_map(|[from, to]| from.chars().zip(to.chars()));
        Self::Char(pairs.find(|pair| pair.0 == c).map_or(c, |pair| pair.1))
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.replace([' ', '_', '-'], "");
        let named = Self::NAMED
            .iter()
            .find(|named| named.0.eq_ignore_ascii_case(&name))
            .map(|named| named.1);
        let function = name
            .strip_prefix(['f', 'F'])
            .and_then(|number| number.parse().ok())
            .filter(|number| (1..=35).contains(number));
        match named.or(function.map(Self::Function)).or(text.parse::<char>().ok().map(Self::from)) {
            Some(Self::Escape) => Err("Esc always goes back, and cannot be bound".into()),
            Some(key) => Ok(key),
            None => {
                let names = Self::NAMED.map(|named| named.0).join(", ").replace("Esc, ", "");
                Err(format!(
                    "unknown key name `{text}`; use one character, F1 to F12, or one of {names}"
                ))
            }
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, Self::NAMED.iter().find(|named| named.1 == *self)) {
            (_, Some(named)) => f.write_str(named.0),
            (Self::Char(c), _) => write!(f, "{}", c.to_ascii_uppercase()),
            (Self::Function(number), _) => write!(f, "F{number}"),
            _ => Ok(()),
        }
    }
}

/// Where an action applies. A key has one meaning in each context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// In every game.
    Everywhere,
    Pinball,
    Squash,
    /// Squash for two at one keyboard.
    SquashPair,
    Sandbox,
}

/// Whose squash keys they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Someone with the keyboard to themselves.
    Alone,
    First,
    Second,
}

/// What a squash key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Left,
    Stop,
    Right,
    Drop,
    Drive,
    Lob,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    LeftFlipper,
    RightFlipper,
    LatchLeft,
    LatchRight,
    Plunger,
    NudgeLeft,
    NudgeRight,
    NudgeUp,
    Squash(Player, Move),
    AimLeft,
    AimRight,
    AimUp,
    AimDown,
    Throw,
    AddBall,
    Spin,
    Gravity,
    Bounce,
    Wind,
    Magnet,
    Step,
    Reset,
    SwitchGame,
    Pause,
    Help,
    Arrow,
    Predict,
    Quit,
}

/// Every action, with its name in the settings file, its context and its usual keys.
#[rustfmt::skip]
const USUAL: &[(Action, &str, Context, &[Key])] = {
    use Context::{Everywhere, Pinball, Sandbox, Squash, SquashPair};
    use Key::Char;
    &[
        (Action::LeftFlipper, "left_flipper", Pinball, &[Char('z'), Key::Left, Key::LeftShift]),
        (Action::RightFlipper, "right_flipper", Pinball, &[Char('/'), Char('m'), Key::Right, Key::RightShift]),
        (Action::LatchLeft, "latch_left", Pinball, &[Char('x')]),
        (Action::LatchRight, "latch_right", Pinball, &[Char('.')]),
        (Action::Plunger, "plunger", Pinball, &[Key::SPACE, Key::Down]),
        (Action::NudgeLeft, "nudge_left", Pinball, &[Char('a')]),
        (Action::NudgeRight, "nudge_right", Pinball, &[Char('l')]),
        (Action::NudgeUp, "nudge_up", Pinball, &[Key::Up]),
        (Action::Squash(Player::Alone, Move::Left), "squash_left", Squash, &[Key::Left, Char('z')]),
        (Action::Squash(Player::Alone, Move::Stop), "squash_stop", Squash, &[Char('x'), Char('.')]),
        (Action::Squash(Player::Alone, Move::Right), "squash_right", Squash, &[Key::Right, Char('/')]),
        (Action::Squash(Player::Alone, Move::Drop), "squash_drop", Squash, &[Key::Down]),
        (Action::Squash(Player::Alone, Move::Drive), "squash_drive", Squash, &[Key::SPACE]),
        (Action::Squash(Player::Alone, Move::Lob), "squash_lob", Squash, &[Key::Up]),
        (Action::Squash(Player::First, Move::Left), "player1_left", SquashPair, &[Char('z')]),
        (Action::Squash(Player::First, Move::Stop), "player1_stop", SquashPair, &[Char('x')]),
        (Action::Squash(Player::First, Move::Right), "player1_right", SquashPair, &[Char('c')]),
        (Action::Squash(Player::First, Move::Drop), "player1_drop", SquashPair, &[Char('s')]),
        (Action::Squash(Player::First, Move::Drive), "player1_drive", SquashPair, &[Char('d')]),
        (Action::Squash(Player::First, Move::Lob), "player1_lob", SquashPair, &[Char('f')]),
        (Action::Squash(Player::Second, Move::Left), "player2_left", SquashPair, &[Key::Left]),
        (Action::Squash(Player::Second, Move::Stop), "player2_stop", SquashPair, &[Key::Down]),
        (Action::Squash(Player::Second, Move::Right), "player2_right", SquashPair, &[Key::Right]),
        (Action::Squash(Player::Second, Move::Drop), "player2_drop", SquashPair, &[Char(',')]),
        (Action::Squash(Player::Second, Move::Drive), "player2_drive", SquashPair, &[Char('.')]),
        (Action::Squash(Player::Second, Move::Lob), "player2_lob", SquashPair, &[Char('/')]),
        (Action::AimLeft, "sandbox_aim_left", Sandbox, &[Key::Left]),
        (Action::AimRight, "sandbox_aim_right", Sandbox, &[Key::Right]),
        (Action::AimUp, "sandbox_aim_up", Sandbox, &[Key::Up]),
        (Action::AimDown, "sandbox_aim_down", Sandbox, &[Key::Down]),
        (Action::Throw, "sandbox_throw", Sandbox, &[Key::SPACE, Key::Enter]),
        (Action::AddBall, "sandbox_add_ball", Sandbox, &[Char('b')]),
        (Action::Spin, "sandbox_spin", Sandbox, &[Char('s')]),
        (Action::Gravity, "sandbox_gravity", Sandbox, &[Char('g')]),
        (Action::Bounce, "sandbox_bounce", Sandbox, &[Char('e')]),
        (Action::Wind, "sandbox_wind", Sandbox, &[Char('w')]),
        (Action::Magnet, "sandbox_magnet", Sandbox, &[Char('m')]),
        (Action::Step, "sandbox_step", Sandbox, &[Char('n')]),
        (Action::Reset, "sandbox_reset", Sandbox, &[Char('r')]),
        (Action::SwitchGame, "switch_game", Everywhere, &[Key::Tab]),
        (Action::Pause, "pause", Everywhere, &[Char('p')]),
        (Action::Help, "help", Everywhere, &[Char('h'), Key::Function(1)]),
        (Action::Arrow, "velocity_arrow", Everywhere, &[Char('v')]),
        (Action::Predict, "path_ahead", Everywhere, &[Char('t')]),
        (Action::Quit, "quit", Everywhere, &[Char('q')]),
    ]
};

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        USUAL.iter().map(|usual| usual.0)
    }

    pub fn name(self) -> &'static str {
        USUAL.iter().find(|usual| usual.0 == self).map_or("", |usual| usual.1)
    }

    pub fn context(self) -> Context {
        USUAL.iter().find(|usual| usual.0 == self).map_or(Context::Everywhere, |usual| usual.2)
    }

    /// Whether the two cannot share a key.
    pub fn clashes_with(self, other: Self) -> bool {
        let contexts = [self.context(), other.context()];
        self != other && (contexts[0] == contexts[1] || contexts.contains(&Context::Everywhere))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Binding {
    action: Action,
    context: Context,
    keys: Vec<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<Binding>);

impl Default for Keymap {
    fn default() -> Self {
        Self(
            USUAL
                .iter()
                .map(|&(action, _, context, keys)| Binding { action, context, keys: keys.to_vec() })
                .collect(),
        )
    }
}

impl Keymap {
    /// What `key` does in `context`.
    pub fn action(&self, context: Context, key: Key) -> Option<Action> {
        let applies =
            |binding: &&Binding| [context, Context::Everywhere].contains(&binding.context);
        self.0
            .iter()
            .filter(applies)
            .find(|binding| binding.keys.contains(&key))
            .map(|binding| binding.action)
    }

    /// The keys for an action, the main one first.
    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.iter().find(|binding| binding.action == action).map_or(&[], |binding| &binding.keys)
    }

    /// Gives an action these keys, and takes them from any other that they would clash with.
    pub fn set(&mut self, action: Action, keys: Vec<Key>) {
        for binding in &mut self.0 {
            if binding.action == action {
                binding.keys.clone_from(&keys);
            } else if action.clashes_with(binding.action) {
                binding.keys.retain(|key| !keys.contains(key));
            }
        }
    }

    /// Makes `key` an action's main key. An action that this would leave with no key gets the one
    /// that was replaced.
    pub fn rebind(&mut self, action: Action, key: Key) {
        let old = self.keys(action).to_vec();
        let robbed: Vec<Action> = Action::all()
            .filter(|&other| action.clashes_with(other) && self.keys(other) == [key])
            .collect();
        self.set(
            action,
            std::iter::once(key)
                .chain(old.iter().skip(1).copied().filter(|&other| other != key))
                .collect(),
        );
        for (other, &spare) in robbed.into_iter().zip(old.first().into_iter().cycle()) {
            if !Action::all()
                .any(|third| other.clashes_with(third) && self.keys(third).contains(&spare))
            {
                self.set(other, vec![spare]);
            }
        }
    }
}
