//! Tasks one after another, each tried until it is done: the lessons, or a drill.

use std::sync::Arc;
use std::time::Duration;

use super::game_keys;
use super::help::Help;
use crate::app::context::Context;
use crate::app::input::{Event, Intent};
use crate::app::medals::{self, LESSONS};
use crate::app::menu_screen::open;
use crate::app::own_game::OwnGame;
use crate::app::screen::{Command, Layers, Role, Screen, Step};
use crate::app::session::Session;
use crate::app::task::{Task, Verdict, point_out};
use crate::game::SharedGame;
use crate::profile::{Action, Key};
use crate::table::Table;
use crate::workshop::aimable;

/// How long a try's verdict stands before the next try or task.
const PAUSE: Duration = Duration::from_millis(1_200);

#[derive(Debug)]
pub struct Training {
    table: Arc<Table>,
    tasks: Vec<Task>,
    place: usize,
    game: OwnGame,
    /// The latest try's, and until when the next waits for it.
    verdict: Option<(Verdict, Option<Duration>)>,
    successes: u32,
    tries: u32,
}

/// A ball that is fed comes after a countdown.
fn set_up(task: &Task, table: &Arc<Table>, cx: &Context) -> OwnGame {
    let header = task.header(table, &cx.facts);
    let is_fed = !header.options.loose_balls.is_empty();
    let game = OwnGame::practise(Session::start_from(header, cx));
    if is_fed {
        game.session.game.lock().stop();
    }
    game
}

impl Training {
    pub fn new(table: Arc<Table>, tasks: Vec<Task>, cx: &Context) -> Self {
        let game = set_up(&tasks[0], &table, cx);
        Self { table, tasks, place: 0, game, verdict: None, successes: 0, tries: 0 }
    }

    /// On the flagship, with its easiest shot.
    pub fn lessons(cx: &Context) -> Self {
        let table = Arc::clone(cx.facts.library.flagship());
        let easiest = aimable(&table).into_iter().max_by(|a, b| a.window.total_cmp(&b.window));
        let aiming =
            easiest.into_iter().flat_map(|shot| [Task::Catch(shot.clone()), Task::Aim(shot)]);
        let tasks =
            [Task::Launch, Task::Flip].into_iter().chain(aiming).chain([Task::Nudge, Task::Swing]);
        Self::new(table, tasks.collect(), cx)
    }

    fn is_drill(&self) -> bool {
        matches!(self.tasks[self.place], Task::Drill(_))
    }

    fn next_task(&mut self, cx: &mut Context) -> Step {
        let Some(task) = self.tasks.get(self.place + 1) else {
            if self.successes > 0 {
                cx.win(LESSONS);
                medals::award_for_career(cx);
            }
            cx.quiet.begin(self.game.session.scope(), cx.now);
            return Step::Close;
        };
        if !task.carries_on() {
            self.game = set_up(task, &self.table, cx);
        }
        (self.place, self.verdict) = (self.place + 1, None);
        Step::Stay
    }
}

impl Screen for Training {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        if event.new_key() == Some(Key::Enter) && !self.is_drill() {
            return self.next_task(cx);
        }
        let intent = Intent::of(event, &cx.facts.settings.keys, self.game.session.scope());
        if intent.is_some_and(|intent| self.game.work(intent, cx)) {
            return Step::Stay;
        }
        match event.new_action(&cx.facts.settings.keys) {
            Some(Action::Rewind) => self.game.rewind(),
            Some(Action::Pause) => return Step::Send(Command::Help),
            _ => {}
        }
        game_keys::handle(event, cx)
    }

    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step {
        let events = self.game.advance(cx);
        let (task, is_drill) = (&self.tasks[self.place], self.is_drill());
        match &mut self.verdict {
            Some((_, Some(until))) if cx.now < *until => {}
            Some((verdict, Some(_))) if verdict.is_success && !is_drill => {
                return self.next_task(cx);
            }
            Some((_, until @ Some(_))) => {
                (*until, self.game) = (None, set_up(task, &self.table, cx))
            }
            _ => {
                let game = self.game.session.game.lock();
                if let Some(verdict) = task.judge(game.timeline(), &self.game.diary.tally, &events)
                {
                    (self.successes, self.tries) =
                        (self.successes + u32::from(verdict.is_success), self.tries + 1);
                    self.verdict = Some((verdict, Some(cx.now + PAUSE)));
                }
            }
        }
        if is_on_top && !cx.facts.link.is_silent {
            self.game.resume(cx.now);
        } else {
            self.game.stop(cx);
        }
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        let task = &self.tasks[self.place];
        self.game.draw(self.table.mode, layers, cx);
        if let Some((shot, picture)) = task.shot().zip(layers.picture.as_mut()) {
            point_out(shot, &self.table, picture);
        }
        let (number, count) = (self.place + 1, self.tasks.len());
        layers.notice = Some(match &self.verdict {
            Some((verdict, _)) if self.is_drill() => {
                format!("{} · {} of {}", verdict.words, self.successes, self.tries)
            }
            Some((verdict, Some(_))) => verdict.words.clone(),
            None if self.is_drill() => task.instruction(&cx.facts),
            _ => format!("{number}/{count} {} · Enter skips", task.instruction(&cx.facts)),
        });
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        Some(match *command {
            Command::AskTo(exit) | Command::Exit(exit) => game_keys::leave(exit, cx),
            Command::Help => open(Help { scope: self.game.session.scope(), other: None }),
            _ => Step::Stay,
        })
    }

    fn deadline(&self, now: Duration) -> Option<Duration> {
        let countdown = self.game.countdown(now).map(|countdown| countdown.1);
        let verdict = self.verdict.as_ref().and_then(|verdict| verdict.1);
        countdown.or(self.game.session.deadline()).into_iter().chain(verdict).min()
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.game.session.game, Role::Player))
    }
}
