//! A person's own game, and the one that Tab has set aside.

use std::sync::Arc;
use std::time::Duration;

use super::briefing::Briefing;
use super::confirm::Confirm;
use super::game_keys;
use super::game_over::GameOver;
use super::help::Help;
use super::initials::Initials;
use super::match_over::MatchOver;
use super::name_prompt::NamePrompt;
use super::pause::Pause;
use super::rule_card;
use crate::app::context::Context;
use crate::app::highlight::Highlight;
use crate::app::input::{Event, Intent};
use crate::app::level::{self, table_of};
use crate::app::menu_screen::open;
use crate::app::own_game::OwnGame;
use crate::app::scoring::Claim;
use crate::app::screen::{Command, Exit, Layers, Role, Screen, Step};
use crate::arcade::{KeptGame, Ticket};
use crate::game::squash::Opponent;
use crate::game::{Options, SharedGame};
use crate::profile::Action;
use crate::table::{Mode, Side, Table};
use crate::view;

/// The step that starts a game.
pub fn start(table: &Arc<Table>, options: Options, cx: &mut Context) -> Step {
    Step::open(Play::new(OwnGame::start(table, options, None, cx)))
}

/// The step that starts a game of squash. Tab then leads to the same opponent.
pub fn start_squash(opponent: Opponent, cx: &mut Context) -> Step {
    cx.facts.options.squash.opponent = opponent;
    start(&Arc::clone(cx.facts.library.first(Mode::Squash)), cx.facts.options.clone(), cx)
}

/// The step that starts a level of the campaign, with its briefing.
pub fn start_level(index: usize, cx: &mut Context) -> Step {
    let level = &cx.facts.levels[index];
    let table = Arc::clone(table_of(level, &cx.facts.library));
    let options = level::options(level);
    let game = OwnGame::start(&table, options, Some(index), cx);
    Step::open(Play::new(game)).then(open(Briefing(index)))
}

/// The step that goes on with games that waited for their player, if there are any.
pub fn resume(games: Vec<KeptGame>, cx: &mut Context) -> Step {
    let mut games = games.into_iter().map(|kept| OwnGame::from_kept(kept, cx));
    let Some(first) = games.next() else { return Step::Stay };
    Step::open(Play { aside: games.next(), ..Play::new(first) })
}

#[derive(Debug)]
pub struct Play {
    game: OwnGame,
    /// The game that Tab leads to, just as it was left.
    aside: Option<OwnGame>,
    highlight: Highlight,
    has_hinted_latch: bool,
    /// Set while the link is silent. The games may then go to another window, so they are not
    /// touched from here.
    ticket: Option<Ticket>,
}

impl Play {
    pub fn new(game: OwnGame) -> Self {
        let highlight = Highlight::default();
        Self { game, aside: None, highlight, has_hinted_latch: false, ticket: None }
    }

    /// Stops for a link that has gone silent. On a server, what is under way waits for its player.
    fn wait_for_link(&mut self, cx: &Context) -> Ticket {
        self.game.stop(cx);
        self.game.was_cut_off = true;
        let games = std::iter::once(&self.game).chain(&self.aside);
        let games: Vec<_> = games.filter(|it| it.is_under_way(cx)).map(OwnGame::kept).collect();
        let visit = cx.visit.as_ref().filter(|_| !games.is_empty());
        visit.map(|visit| visit.leave_waiting(games, cx.now)).unwrap_or_default()
    }

    fn games(&mut self) -> impl Iterator<Item = &mut OwnGame> {
        std::iter::once(&mut self.game).chain(&mut self.aside)
    }

    fn other_mode(&self) -> Mode {
        self.game.session.other_mode(self.aside.as_ref().map(|aside| &aside.session))
    }

    fn switch_game(&mut self, cx: &mut Context) {
        let table = Arc::clone(cx.facts.library.first(self.other_mode()));
        let options = Options { squash: cx.facts.options.squash, ..Options::default() };
        let other = self.aside.take().unwrap_or_else(|| OwnGame::start(&table, options, None, cx));
        self.game.stop(cx);
        self.aside = Some(std::mem::replace(&mut self.game, other));
    }

    /// Starts a game like the one in hand, on `table`.
    fn restart_on(&mut self, table: &Arc<Table>, cx: &mut Context) {
        self.game.record(cx);
        self.game = self.game.again(table, cx);
    }

    /// What leaving would cost, if anything.
    fn stakes(&self, exit: Exit, cx: &Context) -> Option<&'static str> {
        let aside = self.aside.as_ref().filter(|_| exit != Exit::Restart);
        match self.game.is_under_way(cx) {
            true if self.game.is_listed() && !self.game.is_on_ladder() => {
                Some("Your score so far is kept.")
            }
            true if self.game.can_wait(cx) => Some("This game is under way."),
            true => Some("This game will be lost."),
            false => aside?.is_under_way(cx).then_some("Your other game is still under way."),
        }
    }

    /// Saves the games that leaving would cut short. Gives the scores that need initials, if any do.
    fn claims_on_leaving(&mut self, exit: Exit, cx: &mut Context) -> Option<Vec<Claim>> {
        let aside = self.aside.as_mut().filter(|_| exit != Exit::Restart);
        let games = std::iter::once(&mut self.game).chain(aside);
        let claims: Vec<Claim> = games.flat_map(|game| game.record(cx)).collect();
        (!claims.is_empty()).then_some(claims)
    }

    fn pause(&self) -> Step {
        open(Pause { is_level: self.game.level.is_some() })
    }

    /// Tells a player who tries to hold a flipper by auto-repeat how to latch it.
    fn hint_latch(&mut self, cx: &Context) {
        let Some(side) = self.game.controller.buttons.tried_to_hold.take() else { return };
        if !std::mem::replace(&mut self.has_hinted_latch, true) {
            let [latch, flip] = match side {
                Side::Left => [Action::LatchLeft, Action::LeftFlipper],
                Side::Right => [Action::LatchRight, Action::RightFlipper],
            }
            .map(|action| cx.facts.key_for(action));
            let hint = format!("{latch} holds, {flip} drops, {flip} again shoots");
            self.game.session.show_hint(&hint, cx.now);
        }
    }

    /// Saves the result and shows it.
    fn finish(&mut self, cx: &mut Context) -> Step {
        cx.quiet.begin(self.game.session.scope(), cx.now);
        let mut claims = self.game.record(cx);
        // Someone on their way up the ladder is not asked for their initials at every rung.
        if self.game.rung_won().is_some() && cx.facts.records.initials.is_some() {
            claims.clear();
        }
        let result = match self.game.session.table().mode {
            Mode::Squash if self.game.level.is_none() => open(MatchOver::of(&self.game)),
            _ => open(GameOver::of(&self.game, cx)),
        };
        if claims.is_empty() { result } else { result.then(open(Initials::new(claims))) }
    }
}

impl Screen for Play {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        if self.highlight.skips(event) {
            return Step::Stay;
        }
        if self.game.session.table().mode == Mode::Pinball && rule_card::is_its_key(event, cx) {
            return rule_card::show(&self.game.session.game);
        }
        let intent = Intent::of(event, &cx.facts.settings.keys, self.game.session.scope());
        if intent.is_some_and(|intent| self.game.work(intent, cx)) {
            self.hint_latch(cx);
            return Step::Stay;
        }
        match event.new_action(&cx.facts.settings.keys) {
            Some(Action::Pause) => return self.pause(),
            Some(Action::Predict) => {
                self.game.session.predicts ^= true;
                self.game.unrank();
            }
            Some(Action::Rewind) => self.game.rewind(),
            _ => {}
        }
        game_keys::handle(event, cx)
    }

    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step {
        match (cx.facts.link.is_silent, &self.ticket) {
            (true, None) => self.ticket = Some(self.wait_for_link(cx)),
            (false, Some(ticket)) if ticket.claim() => self.ticket = None,
            (false, Some(_)) => {
                cx.notify("This game has moved to your other window");
                return Step::Close;
            }
            _ => {}
        }
        if self.ticket.is_some() || !is_on_top {
            self.highlight.stop();
        }
        if self.ticket.is_some() {
            return Step::Stay;
        }
        if self.game.session.game.lock().has_stalled(cx.now) {
            self.game.stop(cx);
            return self.pause();
        }
        self.game.advance(cx);
        self.game.session.warn_of_lag(cx);
        if is_on_top && self.highlight.update(&self.game.session, cx.now) {
            self.game.stop(cx);
            return Step::Stay;
        }
        if is_on_top && self.game.is_over(cx) {
            return self.finish(cx);
        }
        if is_on_top && view::fits(cx.size) {
            self.game.resume(cx.now);
        } else {
            self.game.stop(cx);
        }
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        if self.highlight.draw(layers, cx) {
            return;
        }
        self.game.draw(self.other_mode(), layers, cx);
        layers.notice = self.ticket.as_ref().map(|_| "The link is silent. The game waits".into());
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        Some(match *command {
            Command::AskName => open(NamePrompt::default()),
            Command::AskTo(exit) if let Some(stakes) = self.stakes(exit, cx) => {
                let can_wait = exit != Exit::Restart && self.games().any(|game| game.can_wait(cx));
                open(Confirm { exit, stakes, can_wait })
            }
            Command::AskTo(exit) | Command::Exit(exit)
                if let Some(claims) = self.claims_on_leaving(exit, cx) =>
            {
                Step::Uncover.then(open(Initials::before(exit, claims)))
            }
            Command::AskTo(Exit::Restart) | Command::Exit(Exit::Restart) => {
                self.restart_on(&cx.facts.latest_version(self.game.session.table()), cx);
                Step::Uncover
            }
            Command::AskTo(exit) | Command::Exit(exit) | Command::KeepAnd(exit) => {
                game_keys::leave(exit, cx)
            }
            Command::Decide(_) => return None,
            Command::RecordsRead => {
                self.games()
                    .filter(|game| game.ghost.is_absent())
                    .for_each(|game| game.call_ghost(cx));
                Step::Stay
            }
            Command::Fetched(id, ref replay) => {
                let replay = replay.as_ref().ok()?;
                self.games().for_each(|game| game.ghost.receive(id, replay));
                Step::Stay
            }
            Command::SwitchGame => {
                self.switch_game(cx);
                Step::Uncover
            }
            Command::NextLevel if let Some(rival) = self.game.rung_won() => {
                let mut header = self.game.session.header.clone();
                header.options.squash.opponent = Opponent::Computer(rival.next()?);
                self.game = OwnGame::start(&header.table, header.options, None, cx);
                Step::Uncover
            }
            Command::NextLevel => Step::Close.then(start_level(self.game.level? + 1, cx)),
            Command::Help => {
                open(Help { scope: self.game.session.scope(), other: Some(self.other_mode()) })
            }
            Command::LookAway => {
                self.game.controller.buttons.unlatch(self.game.seen(cx));
                let is_moving = self.game.session.game.lock().deadline().is_some();
                if is_moving { self.pause() } else { Step::Stay }
            }
            Command::Reload(old, ref table) => {
                let is_old = |game: &OwnGame| game.session.table().digest == old;
                if self.aside.as_ref().is_some_and(is_old) {
                    self.switch_game(cx);
                }
                if !is_old(&self.game) {
                    return Some(Step::Stay);
                }
                self.restart_on(table, cx);
                self.game.session.show_hint("Reloaded", cx.now);
                Step::Uncover
            }
        })
    }

    fn deadline(&self, now: Duration) -> Option<Duration> {
        let countdown = self.game.countdown(now).map(|countdown| countdown.1);
        countdown
            .or(self.highlight.deadline())
            .or(self.game.session.deadline())
            .filter(|_| self.ticket.is_none())
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.game.session.game, Role::Player))
    }

    /// Whatever has not been given up is kept for later, and its score is listed in case its player
    /// never returns.
    fn close(&mut self, cx: &mut Context) {
        if self.ticket.as_ref().is_some_and(Ticket::is_claimed) {
            return;
        }
        self.games().for_each(|game| game.keep(cx));
    }
}
