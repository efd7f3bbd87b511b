//! What a screen is. The topmost one gets the input. It and those below it, down to the first that
//! shows a game, are updated and drawn.
//!
//! A screen opens another by naming it. It never names one below itself: it sends a [`Command`]
//! down the stack instead, and the first screen that knows what to do with it does.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::input::Event;
use crate::editor::Decision;
use crate::game::SharedGame;
use crate::profile::{GameId, Input};
use crate::replay::Replay;
use crate::table::Table;
use crate::view::workbench::Sheet;
use crate::view::{Card, Picture, Surround};

pub trait Screen: Debug + Send {
    /// Takes input while it is on top.
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step;

    /// Takes input as the terminal gave it, before it is made an event, or else leaves it alone.
    fn intercept(&mut self, _input: &Input, _is_on_top: bool, _cx: &mut Context) -> Option<Step> {
        None
    }

    /// Brings it up to the context's time.
    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step;

    /// Adds its part to what the screens below have put in the frame.
    fn draw(&mut self, layers: &mut Layers, cx: &Context);

    /// Carries out a command, or gives `None` to pass it further down.
    fn obey(&mut self, _command: &Command, _cx: &mut Context) -> Option<Step> {
        None
    }

    /// When it next has to be updated, if input alone will not do.
    fn deadline(&self, _now: Duration) -> Option<Duration> {
        None
    }

    /// The game that it fills the window with, if it does.
    fn game(&self) -> Option<(&SharedGame, Role)> {
        None
    }

    /// It is leaving the stack, and this is its last chance to save anything.
    fn close(&mut self, _cx: &mut Context) {}
}

/// What the person has to do with the game on their screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    /// It is a demo, or another visitor's.
    Onlooker,
    /// It only plays behind the title's menus.
    Backdrop,
}

/// What a screen wants done to the stack.
#[derive(Debug)]
#[must_use]
pub enum Step {
    Stay,
    /// Puts a screen on top of all the others.
    Open(Box<dyn Screen>),
    /// Takes this screen away, with any that are above it.
    Close,
    /// Takes away the screens that are above this one.
    Uncover,
    Send(Command),
    /// One step after another.
    Each(Vec<Step>),
}

impl Step {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn then(self, next: Self) -> Self {
        Self::Each(vec![self, next])
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Leaves the game, after asking if that would cut one short.
    AskTo(Exit),
    Exit(Exit),
    /// Leaves the game to be resumed.
    KeepAnd(Exit),
    SwitchGame,
    NextLevel,
    /// A visitor wants their name on their score.
    AskName,
    Help,
    /// The person is no longer looking, so their game should stop.
    LookAway,
    /// The table whose text had this digest has been saved anew.
    Reload(u64, Arc<Table>),
    /// The answer to one of the workbench's questions.
    Decide(Decision),
    /// The records have been read. A game that the command line starts begins before that.
    RecordsRead,
    /// A replay that was asked for has come, or else the reason why not.
    Fetched(GameId, Result<Arc<Replay>, String>),
}

/// Ways out of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Restart,
    /// Back to the menu that it was started from.
    Leave,
    Quit,
}

/// A frame, while the screens put it together.
#[derive(Debug, Default)]
pub struct Layers {
    pub picture: Option<Picture>,
    /// The workbench, which fills the window in place of a picture.
    pub sheet: Option<Sheet>,
    /// A rival's table, and what to write above it.
    pub beside: Option<(Picture, String)>,
    pub surround: Surround,
    /// Whether a menu may stand beside the table, rather than in a box on top of it.
    pub has_room_beside: bool,
    pub countdown: Option<u64>,
    pub card: Option<Arc<Card>>,
    pub notice: Option<String>,
}

/// How often a game that others can change is looked at while it stands still.
pub const WAITING_POLL: Duration = Duration::from_millis(100);
