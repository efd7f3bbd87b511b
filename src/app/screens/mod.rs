//! The screens, one to a file, and the stacks of them that an app can start with.

mod backdrop;
mod briefing;
mod broken_table;
mod campaign;
mod confirm;
mod daily;
mod demo;
mod drills;
mod game_keys;
mod game_over;
mod help;
mod initials;
mod key_test;
mod keys;
mod ladder;
mod lag;
mod lag_drill;
mod learn;
mod loading;
mod lobby;
mod match_over;
mod medals;
mod name_prompt;
mod new_room;
mod pause;
mod play;
mod playback;
mod race;
mod ratings;
mod rebind;
mod records;
mod replays;
mod resume;
mod room_prompt;
mod rule_card;
mod score_list;
mod scores;
mod settings;
mod sound;
mod squash;
mod statistics;
mod tables;
mod title;
mod training;
mod typing;
mod versus;
mod watch;
mod workbench;

pub use key_test::terminal_report;
pub use versus::enter_match;

use self::backdrop::Backdrop;
use self::demo::Demo;
use self::key_test::KeyTest;
use self::lobby::Lobby;
use self::title::Title;
use super::context::Context;
use super::menu_screen::open;
use super::screen::Step;
use super::setup::Start;
use crate::arcade::Place;
use crate::game::Options;

pub fn first(start: Start, is_screensaver: bool, cx: &mut Context) -> Step {
    match start {
        Start::Title => title(cx),
        Start::Play(table) => play::start(&table, Options::default(), cx),
        Start::Demo(table) => Step::open(Demo::new(table, is_screensaver, cx)),
        Start::Daily => title(cx).then(open(daily::Daily)),
        Start::Replay(replay) => playback::watch(&replay, cx),
        Start::Edit(opening) => Step::open(workbench::Workbench::new((*opening).clone())),
        Start::KeyTest => Step::open(Backdrop::new(cx)).then(open(KeyTest::alone())),
    }
}

pub fn title(cx: &mut Context) -> Step {
    Step::open(Backdrop::new(cx)).then(open(Title))
}

/// Back into a match, in place of whatever was open, with the lobby to return to.
pub fn rejoin(place: Place, cx: &mut Context) -> Step {
    Step::Each(vec![Step::Close, title(cx), open(Lobby::new(cx)), enter_match(place)])
}
