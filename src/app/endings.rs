//! The screens that stop a game: the pause, the question before leaving, and the result.

use super::App;
use super::menu::{Command, Exit, Item, Page, Screen};
use crate::document::grouped;
use crate::game::Play;
use crate::game::pinball::Pinball;
use crate::profile::Action;
use crate::view::{Row, match_result};

impl App {
    /// The way out to the menus.
    pub(super) fn leave_item(&self) -> Item {
        let label = if self.session.level.is_some() { "All levels" } else { "Main menu" };
        Item::new(label, Command::AskTo(Exit::Title))
    }

    fn quit_item(&self) -> Item {
        Item::new("Quit", Command::AskTo(Exit::Quit)).valued(self.key_for(Action::Quit))
    }

    pub(super) fn pause_page(&self) -> Page {
        let items = vec![
            Item::new("Resume", Command::Close).valued(self.key_for(Action::Pause)),
            Item::new("Help", Command::Open(Screen::Help)).valued(self.key_for(Action::Help)),
            Item::new("Settings", Command::Open(Screen::Settings)),
            Item::new("New game", Command::AskTo(Exit::Restart)),
            self.leave_item(),
            self.quit_item(),
        ];
        Page::new("Paused", Vec::new(), items)
    }

    pub(super) fn confirm_page(&self, exit: Exit) -> Page {
        let title = match exit {
            Exit::Restart => "Start again?",
            Exit::Title => "Leave the game?",
            Exit::Quit => "Quit?",
        };
        let stakes = match &self.session {
            session if session.link.is_some() => "The match goes on. Leaving forfeits it.",
            session if !session.is_under_way() => "Your other game is still under way.",
            session if session.is_listed() => "Your score so far is kept.",
            _ => "This game will be lost.",
        };
        let items = vec![
            Item::new("Yes", Command::Exit(exit)).valued("Y"),
            Item::new("No, play on", Command::Close).valued("N"),
        ];
        Page::new(title, vec![Row::Text(stakes.into())], items)
    }

    pub(super) fn game_over_page(&self) -> Page {
        if let Some((level, number)) = self.level() {
            return self.level_over_page(level, number);
        }
        let (title, mut rows) = match self.session.game.play() {
            Play::Pinball(pinball) => ("Game over", pinball_result(pinball)),
            Play::Squash(squash) => ("Match over", match_result(&squash.scene(), &self.remarks())),
            Play::Sandbox(_) => return Page::default(),
        };
        if let Some(link) = &self.session.link {
            return self.duel_over_page(link, rows);
        }
        let best = self.list_rows(self.session.game.table(), 5);
        if !best.is_empty() {
            rows.extend([Row::Gap, Row::Heading("High scores".into())].into_iter().chain(best));
        }
        let again = Item::new("Play again", Command::Exit(Exit::Restart));
        Page::new(title, rows, vec![again, self.leave_item(), self.quit_item()])
    }
}

fn pinball_result(pinball: &Pinball) -> Vec<Row> {
    let scores = || pinball.players().iter().map(|player| player.score);
    let best = scores().max().unwrap_or(0);
    let row = |(score, player): (u64, u32)| Row::Score {
        who: format!("Player {player}{}", if score == best { " ★" } else { "" }),
        points: grouped(score),
        is_marked: score == best,
    };
    let several = scores().zip(1..).map(row).filter(|_| pinball.players().len() > 1);
    std::iter::once(Row::Number(best)).chain(several).collect()
}
