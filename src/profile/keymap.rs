//! Actions, and the keys that they are on.

use super::key::Key;

/// Where an action applies. A key has one meaning in each scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyScope {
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
    Kill,
}

impl Move {
    pub const RUNS: [Self; 3] = [Self::Left, Self::Stop, Self::Right];
    pub const SHOTS: [Self; 4] = [Self::Drop, Self::Drive, Self::Lob, Self::Kill];
}

impl Player {
    pub fn actions<const N: usize>(self, moves: [Move; N]) -> [Action; N] {
        moves.map(|it| Action::Squash(self, it))
    }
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
    RuleCard,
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
    Rewind,
    Mute,
    Quit,
}

/// Every action, with its name in the settings file, its scope and its usual keys.
#[rustfmt::skip]
const USUAL: &[(Action, &str, KeyScope, &[Key])] = {
    use KeyScope::{Everywhere, Pinball, Sandbox, Squash, SquashPair};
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
        (Action::RuleCard, "rule_card", Pinball, &[Char('i')]),
        (Action::Squash(Player::Alone, Move::Left), "squash_left", Squash, &[Key::Left, Char('z')]),
        (Action::Squash(Player::Alone, Move::Stop), "squash_stop", Squash, &[Char('x'), Char('.')]),
        (Action::Squash(Player::Alone, Move::Right), "squash_right", Squash, &[Key::Right, Char('/')]),
        (Action::Squash(Player::Alone, Move::Drop), "squash_drop", Squash, &[Key::Down]),
        (Action::Squash(Player::Alone, Move::Drive), "squash_drive", Squash, &[Key::SPACE]),
        (Action::Squash(Player::Alone, Move::Lob), "squash_lob", Squash, &[Key::Up]),
        (Action::Squash(Player::Alone, Move::Kill), "squash_kill", Squash, &[Char('c'), Key::Enter]),
        (Action::Squash(Player::First, Move::Left), "player1_left", SquashPair, &[Char('z')]),
        (Action::Squash(Player::First, Move::Stop), "player1_stop", SquashPair, &[Char('x')]),
        (Action::Squash(Player::First, Move::Right), "player1_right", SquashPair, &[Char('c')]),
        (Action::Squash(Player::First, Move::Drop), "player1_drop", SquashPair, &[Char('s')]),
        (Action::Squash(Player::First, Move::Drive), "player1_drive", SquashPair, &[Char('d')]),
        (Action::Squash(Player::First, Move::Lob), "player1_lob", SquashPair, &[Char('f')]),
        (Action::Squash(Player::First, Move::Kill), "player1_kill", SquashPair, &[Char('g')]),
        (Action::Squash(Player::Second, Move::Left), "player2_left", SquashPair, &[Key::Left]),
        (Action::Squash(Player::Second, Move::Stop), "player2_stop", SquashPair, &[Key::Down]),
        (Action::Squash(Player::Second, Move::Right), "player2_right", SquashPair, &[Key::Right]),
        (Action::Squash(Player::Second, Move::Drop), "player2_drop", SquashPair, &[Char(',')]),
        (Action::Squash(Player::Second, Move::Drive), "player2_drive", SquashPair, &[Char('.')]),
        (Action::Squash(Player::Second, Move::Lob), "player2_lob", SquashPair, &[Char('/')]),
        (Action::Squash(Player::Second, Move::Kill), "player2_kill", SquashPair, &[Char('m')]),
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
        (Action::Mute, "mute", Everywhere, &[Char('u')]),
        (Action::Rewind, "rewind", Everywhere, &[Key::Backspace]),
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

    /// Its name in a menu.
    pub fn label(self) -> String {
        self.name().replace('_', " ")
    }

    pub fn scope(self) -> KeyScope {
        USUAL.iter().find(|usual| usual.0 == self).map_or(KeyScope::Everywhere, |usual| usual.2)
    }

    /// Whether the two cannot share a key.
    pub fn clashes_with(self, other: Self) -> bool {
        let scopes = [self.scope(), other.scope()];
        self != other && (scopes[0] == scopes[1] || scopes.contains(&KeyScope::Everywhere))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Binding {
    action: Action,
    scope: KeyScope,
    keys: Vec<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<Binding>);

impl Default for Keymap {
    fn default() -> Self {
        Self(
            USUAL
                .iter()
                .map(|&(action, _, scope, keys)| Binding { action, scope, keys: keys.to_vec() })
                .collect(),
        )
    }
}

impl Keymap {
    /// What `key` does in `scope`.
    pub fn action(&self, scope: KeyScope, key: Key) -> Option<Action> {
        let applies = |binding: &&Binding| [scope, KeyScope::Everywhere].contains(&binding.scope);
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
