//! Squash's keys, menus and help.

use super::App;
use super::link::Source;
use super::menu::{Command, Item, Page};
use super::options::Dial;
use super::repeat::Beat;
use super::session::Role;
use crate::game::squash::{Control, Level, Opponent, Seat, Shot};
use crate::game::{self, Options};
use crate::profile::{Action, Context, Move, Player};
use crate::table::Mode;
use crate::view::Row;

const RUNS: [Move; 3] = [Move::Left, Move::Stop, Move::Right];
const SHOTS: [Move; 3] = [Move::Drop, Move::Drive, Move::Lob];

impl App {
    pub(super) fn squash_page(&self) -> Page {
        let play = |label: &str, opponent, note: &str| {
            Item::new(label, Command::PlaySquash(opponent))
                .noted(note)
                .showing(self.library.first(Mode::Squash))
        };
        let level = |level: Level| {
            let note = match level {
                Level::Easy => "A slow opponent, and a mark that shows you where to stand",
                Level::Medium => "No mark. It plays the ball away from you",
                Level::Hard => "As fast as you, and it seldom misses",
            };
            play(level.name(), Opponent::Computer(level), note)
        };
        let mut items = Vec::from(Level::ALL.map(level));
        items.extend([
            play("Solo practice", Opponent::Nobody, "Keep a rally going for as long as you can"),
            play("Two players", Opponent::Person, "At one keyboard"),
            Item::new("Match", Command::Turn(Dial::MatchLength))
                .starting_group()
                .valued(format!("best of {}", self.squash_format.best_of))
                .noted("Enter changes it. A game goes to 11, by two clear points"),
        ]);
        Page::new("Squash", Vec::new(), items)
    }

    pub(super) fn play_squash(&mut self, opponent: Opponent) {
        self.squash_format.opponent = opponent;
        let options = Options { squash: self.squash_format, ..Options::default() };
        self.start(self.library.first(Mode::Squash).clone(), options, Role::Player);
    }

    pub(super) fn press_squash(&mut self, player: Player, action: Move, beat: Beat) {
        let control = match action {
            Move::Left => Control::Left,
            Move::Stop => Control::Stop,
            Move::Right => Control::Right,
            // A held key must not swing again and again.
            _ if beat == Beat::Repeat => return,
            Move::Drop => Control::Swing(Shot::Drop),
            Move::Drive => Control::Swing(Shot::Drive),
            Move::Lob => Control::Swing(Shot::Lob),
        };
        let seat = if player == Player::Second { Seat::Second } else { Seat::First };
        self.session.control(game::Control::Squash(seat, control), self.now);
    }

    fn move_keys(&self, player: Player, moves: &[Move]) -> String {
        self.keys_for(&moves.iter().map(|&it| Action::Squash(player, it)).collect::<Vec<_>>())
    }

    /// How each seat serves.
    pub(super) fn serve_keys(&self) -> [String; 2] {
        let is_pair = self.session.context() == Context::SquashPair;
        if let Some(link) = &self.session.link {
            let is_mine = |seat| matches!(link.source, Source::Duel(_, mine) if mine == seat);
            let press = format!("press {}", self.move_keys(Player::Alone, &[Move::Drive]));
            return Seat::BOTH
                .map(|seat| if is_mine(seat) { press.clone() } else { "wait".into() });
        }
        let players = if is_pair { [Player::First, Player::Second] } else { [Player::Alone; 2] };
        players.map(|player| format!("press {}", self.move_keys(player, &[Move::Drive])))
    }

    /// The keys to list below the court.
    pub(super) fn squash_keys(&self) -> Vec<(String, &'static str)> {
        let mut keys = if self.session.context() == Context::SquashPair {
            vec![
                (self.move_keys(Player::First, &RUNS), "run ●"),
                (self.move_keys(Player::First, &SHOTS), "hit ●"),
                (self.move_keys(Player::Second, &RUNS), "run ○"),
                (self.move_keys(Player::Second, &SHOTS), "hit ○"),
            ]
        } else {
            let listed: [(&[Move], _); 5] = [
                (&[Move::Left, Move::Right], "run"),
                (&[Move::Drive], "drive"),
                (&[Move::Lob], "lob"),
                (&[Move::Drop], "drop"),
                (&[Move::Stop], "stop"),
            ];
            listed.map(|(moves, meaning)| (self.move_keys(Player::Alone, moves), meaning)).into()
        };
        let others = [
            (Action::SwitchGame, self.other_game()),
            (Action::Pause, "pause"),
            (Action::Help, "help"),
        ];
        // No key pauses or sets aside a match between remote players.
        let others = others
            .into_iter()
            .filter(|other| self.session.link.is_none() || other.0 == Action::Help);
        keys.extend(others.map(|(action, meaning)| (self.key_for(action), meaning)));
        keys
    }

    pub(super) fn squash_help(&self) -> Vec<Row> {
        let mut rows = vec![Row::Heading("Return the ball before it bounces twice".into())];
        if self.session.context() == Context::SquashPair {
            for (player, name) in [(Player::First, "Player 1"), (Player::Second, "Player 2")] {
                rows.extend([
                    Row::Keys(self.move_keys(player, &RUNS), format!("{name}: left, stop, right")),
                    Row::Keys(self.move_keys(player, &SHOTS), format!("{name}: drop, drive, lob")),
                ]);
            }
        } else {
            let lines = [
                (Move::Left, "run to the front, until stopped"),
                (Move::Right, "run to the back"),
                (Move::Stop, "stop"),
                (Move::Drive, "drive: hard and deep"),
                (Move::Lob, "lob: high, to the back"),
                (Move::Drop, "drop: short, just over the tin"),
            ];
            rows.extend(
                lines.map(|(it, text)| self.full_line(Action::Squash(Player::Alone, it), text)),
            );
        }
        rows.extend([
            Row::Keys("Click".into(), "left runs there, right drives".into()),
            Row::Keys("Wheel".into(), "up lobs, down drops".into()),
            Row::Gap,
            Row::Text(
                "Swing just before the ball reaches you. Volley only behind the short line.".into(),
            ),
        ]);
        rows
    }
}
