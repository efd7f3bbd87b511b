//! An earlier game, run beside the player's own from the same first launch.

use super::context::Context;
use super::setup::Request;
use crate::game::Timeline;
use crate::profile::{Day, GameEntry, GameId, GameState, Race};
use crate::replay::Replay;
use crate::view::{Picture, overlays};

#[derive(Debug, Default)]
pub struct Ghost {
    wanted: Option<GameId>,
    /// Once its replay has come: its game, and the tick of its first launch.
    run: Option<(Timeline, u64)>,
}

impl Ghost {
    /// Asks for the game to race on the list with this version, if there is one. The game that is
    /// being `played` may be on that list already, and is never its own ghost.
    pub fn call(version: u64, played: GameId, cx: &mut Context) -> Self {
        let records = &cx.facts.records;
        let is_rival = |game: &&GameEntry| {
            game.id != played
                && game.points > 0
                && game.list == Some(version)
                && game.has_replay
                && game.state == GameState::Finished
        };
        let own = records
            .games
            .iter()
            .filter(is_rival)
            .max_by_key(|game| game.points)
            .map(|game| game.id);
        let leader = records.list(version).filter_map(|score| score.game).find(|&id| id != played);
        let wanted = match cx.facts.settings.ghost {
            Race::Off => None,
            Race::Leader | Race::LeaderBall => leader,
            // Nobody has a game of their own before their first try at a challenge.
            Race::Best | Race::BestBall => {
                own.or(leader.filter(|_| Day::of_list(version).is_some()))
            }
        };
        cx.requests.extend(wanted.map(Request::Fetch));
        Self { wanted, run: None }
    }

    pub fn is_absent(&self) -> bool {
        self.wanted.is_none() && self.run.is_none()
    }

    pub fn receive(&mut self, id: GameId, replay: &Replay) {
        if self.wanted.take_if(|wanted| *wanted == id).is_some()
            && replay.header.options.pinball.players <= 1
        {
            let timeline = replay.timeline().forwards_only();
            self.run = replay.first_launch().map(|launch| (timeline, launch));
        }
    }

    /// Shows it as it was `ticks` after its first launch.
    pub fn draw(&mut self, ticks: u64, race: Race, picture: &mut Picture) {
        let Some((timeline, launch)) = self.run.as_mut().filter(|_| race != Race::Off) else {
            return;
        };
        timeline.seek(*launch + ticks);
        let game = timeline.game();
        overlays::set_ghost_score(picture, game.score());
        let shows_ball =
            matches!(race, Race::BestBall | Race::LeaderBall) && game.ticks() == *launch + ticks;
        for ball in game.pinball().filter(|_| shows_ball).into_iter().flat_map(|it| it.live_balls())
        {
            overlays::draw_ghost(picture, ball.position, ball.radius);
        }
    }
}
