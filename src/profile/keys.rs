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
    Sandbox,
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
    use Context::{Everywhere, Pinball, Sandbox};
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
