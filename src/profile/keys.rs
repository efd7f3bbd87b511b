//! Keys, actions, and the map between them.

use std::fmt;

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

/// Every action, with its context and its usual keys.
const USUAL: &[(Action, Context, &[Key])] = {
    use Context::{Everywhere, Pinball, Sandbox, Squash, SquashPair};
    use Key::Char;
    &[
        (Action::LeftFlipper, Pinball, &[Char('z'), Key::Left, Key::LeftShift]),
        (Action::RightFlipper, Pinball, &[Char('/'), Char('m'), Key::Right, Key::RightShift]),
        (Action::LatchLeft, Pinball, &[Char('x')]),
        (Action::LatchRight, Pinball, &[Char('.')]),
        (Action::Plunger, Pinball, &[Key::SPACE, Key::Down]),
        (Action::NudgeLeft, Pinball, &[Char('a')]),
        (Action::NudgeRight, Pinball, &[Char('l')]),
        (Action::NudgeUp, Pinball, &[Key::Up]),
        (Action::Squash(Player::Alone, Move::Left), Squash, &[Key::Left, Char('z')]),
        (Action::Squash(Player::Alone, Move::Stop), Squash, &[Char('x'), Char('.')]),
        (Action::Squash(Player::Alone, Move::Right), Squash, &[Key::Right, Char('/')]),
        (Action::Squash(Player::Alone, Move::Drop), Squash, &[Key::Down]),
        (Action::Squash(Player::Alone, Move::Drive), Squash, &[Key::SPACE]),
        (Action::Squash(Player::Alone, Move::Lob), Squash, &[Key::Up]),
        (Action::Squash(Player::First, Move::Left), SquashPair, &[Char('z')]),
        (Action::Squash(Player::First, Move::Stop), SquashPair, &[Char('x')]),
        (Action::Squash(Player::First, Move::Right), SquashPair, &[Char('c')]),
        (Action::Squash(Player::First, Move::Drop), SquashPair, &[Char('s')]),
        (Action::Squash(Player::First, Move::Drive), SquashPair, &[Char('d')]),
        (Action::Squash(Player::First, Move::Lob), SquashPair, &[Char('f')]),
        (Action::Squash(Player::Second, Move::Left), SquashPair, &[Key::Left]),
        (Action::Squash(Player::Second, Move::Stop), SquashPair, &[Key::Down]),
        (Action::Squash(Player::Second, Move::Right), SquashPair, &[Key::Right]),
        (Action::Squash(Player::Second, Move::Drop), SquashPair, &[Char(',')]),
        (Action::Squash(Player::Second, Move::Drive), SquashPair, &[Char('.')]),
        (Action::Squash(Player::Second, Move::Lob), SquashPair, &[Char('/')]),
        (Action::AimLeft, Sandbox, &[Key::Left]),
        (Action::AimRight, Sandbox, &[Key::Right]),
        (Action::AimUp, Sandbox, &[Key::Up]),
        (Action::AimDown, Sandbox, &[Key::Down]),
        (Action::Throw, Sandbox, &[Key::SPACE, Key::Enter]),
        (Action::AddBall, Sandbox, &[Char('b')]),
        (Action::Spin, Sandbox, &[Char('s')]),
        (Action::Gravity, Sandbox, &[Char('g')]),
        (Action::Bounce, Sandbox, &[Char('e')]),
        (Action::Wind, Sandbox, &[Char('w')]),
        (Action::Magnet, Sandbox, &[Char('m')]),
        (Action::Step, Sandbox, &[Char('n')]),
        (Action::Reset, Sandbox, &[Char('r')]),
        (Action::SwitchGame, Everywhere, &[Key::Tab]),
        (Action::Pause, Everywhere, &[Char('p')]),
        (Action::Help, Everywhere, &[Char('h'), Key::Function(1)]),
        (Action::Arrow, Everywhere, &[Char('v')]),
        (Action::Predict, Everywhere, &[Char('t')]),
        (Action::Quit, Everywhere, &[Char('q')]),
    ]
};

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
                .map(|&(action, context, keys)| Binding { action, context, keys: keys.to_vec() })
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
}
