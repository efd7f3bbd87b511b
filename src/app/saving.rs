//! What is kept of a person's own game, and when: its tally and medals as it goes, its replay every
//! few seconds, and its score at the end.

use super::context::Context;
use super::daily::Challenge;
use super::own_game::OwnGame;
use super::scoring::{self, Claim};
use super::{keeping, ladder, level, medals};
use crate::game::{Event, EventKind};
use crate::physics::TICK_RATE;
use crate::profile::GameState;
use crate::replay::{Ranking, Story};
use crate::table::GoalEvent;

/// How often a game is saved as it goes, in ticks.
const SAVE_TICKS: u64 = 4 * TICK_RATE as u64;

impl OwnGame {
    /// Keeps the tally, and gives the medals that it earns.
    pub(super) fn count(&mut self, events: &[Event], cx: &mut Context) {
        let (table, live) = (&self.session.header.table, self.session.game.lock());
        self.diary.tally.watch(live.game(), events);
        let is_news = |event: &Event| !matches!(event.kind, EventKind::Bounce(_));
        let counts = self.diary.ranking == Ranking::Ranked && !self.is_put_away;
        if !(counts && self.is_solo_pinball() && events.iter().any(is_news)) {
            return;
        }
        let medal = medals::award_on_table(table, live.game(), &self.diary.tally, cx);
        let hint = medal.map(|medal| format!("★ Medal: {}", medal.title));
        let finale = events.iter().find_map(|event| match event.kind {
            EventKind::GoalEnded(goal, Some(GoalEvent::Won)) => {
                Some(&table.rulebook.goals[goal.0]).filter(|goal| goal.is_finale)
            }
            _ => None,
        });
        drop(live);
        if let Some(title) = finale.map(|goal| &goal.title).or(medal.map(|medal| &medal.title)) {
            cx.announce(format!("won {title} on {}", table.name));
        }
        hint.into_iter().for_each(|hint| self.session.show_hint(&hint, cx.now));
    }

    /// A game is saved as it goes, and at once when a ball or a point is lost.
    pub(super) fn save_if_due(&mut self, events: &[Event], cx: &mut Context) {
        let tick = self.session.game.lock().game().ticks();
        if self.diary.ranking == Ranking::Practice || self.is_put_away || !self.is_under_way(cx) {
            return;
        }
        if let Some(day) = self.diary.day.filter(|_| self.diary.saved.is_none()) {
            cx.win(&day.try_id());
        }
        let is_due = tick >= self.diary.saved.unwrap_or(0) + SAVE_TICKS;
        if is_due || events.iter().any(|event| event.kind.is_verdict()) {
            self.diary.saved = Some(tick);
            if cx.facts.keeps_games() {
                self.save(GameState::Running, cx);
            }
        }
    }

    fn save(&self, state: GameState, cx: &mut Context) {
        let list = self.session.list.as_ref().filter(|_| self.is_listed()).map(|list| list.version);
        let level = self.level.map(|index| cx.facts.levels[index].id.clone());
        let is_ranked = self.diary.ranking == Ranking::Ranked;
        let story = Story { is_ranked, level, day: self.diary.day, ..Story::default() };
        keeping::save(&self.session.game, &self.diary, story, list, state, cx);
    }

    /// Whether it could be left now, and resumed another time.
    pub fn can_wait(&self, cx: &Context) -> bool {
        cx.facts.keeps_games() && self.diary.ranking != Ranking::Practice && self.is_under_way(cx)
    }

    /// Saves what has been achieved, once: the game is over, or is being given up. Gives the scores
    /// that made a list.
    pub fn record(&mut self, cx: &mut Context) -> Vec<Claim> {
        self.put_away(GameState::Finished, cx)
    }

    /// Lists the score so far, and leaves the game to be resumed if it can be.
    pub fn keep(&mut self, cx: &mut Context) {
        self.put_away(if self.can_wait(cx) { GameState::Kept } else { GameState::Finished }, cx);
    }

    fn put_away(&mut self, state: GameState, cx: &mut Context) -> Vec<Claim> {
        if self.diary.ranking == Ranking::Practice || std::mem::replace(&mut self.is_put_away, true)
        {
            return Vec::new();
        }
        self.session.game.lock().stop();
        let mut claims = Vec::new();
        if self.diary.ranking == Ranking::Ranked {
            let ids = self.level.map(|index| level::star_ids(&cx.facts.levels[index]));
            let stars = ids.into_iter().flatten().take(self.stars(cx));
            stars.chain(self.rung_won().map(ladder::id)).for_each(|id| _ = cx.win(&id));
            if let Some(list) = self.session.list.as_ref().filter(|_| self.is_listed()) {
                claims = scoring::record(list, self.diary.id, &self.scores(), cx);
            }
        }
        if self.diary.saved.is_some() || self.is_under_way(cx) || self.is_over(cx) {
            self.save(state, cx);
            medals::award_for_career(cx);
        }
        let challenge = self.diary.day.map(|day| Challenge::of(day, &cx.facts.library));
        if let Some(lines) = challenge.and_then(|challenge| challenge.result(&cx.facts)) {
            cx.parting_words = Some(lines.join("\n"));
        }
        claims
    }
}
