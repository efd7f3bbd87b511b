//! From a game in play to what is stored of it, and back.

use std::sync::Arc;

use super::context::Context;
use super::setup::Request;
use crate::arcade::KeptGame;
use crate::game::pinball::Twist;
use crate::game::squash::{Feat, Opponent};
use crate::game::{Header, LiveGame, Pace, SharedGame};
use crate::profile::{GameEntry, GameId, GameState};
use crate::replay::{Diary, Ranking, Replay, SavedGame, Story, Tally};
use crate::table::Mode;

/// Asks for a game to be saved as it now is. `list` is the version of the list that it is for.
pub fn save(
    game: &SharedGame,
    diary: &Diary,
    story: Story,
    list: Option<u64>,
    state: GameState,
    cx: &mut Context,
) {
    let mut live = game.lock();
    let story = Story { played: cx.calendar_time(), names: live.names.clone(), ..story };
    let timeline = live.settled();
    let mut entry = GameEntry {
        id: diary.id,
        table: timeline.header().table.name.clone(),
        kind: kind(timeline.header(), &story),
        list,
        points: timeline.game().score(),
        ticks: timeline.game().ticks(),
        played: story.played,
        state,
        shots: diary.tally.shots.clone(),
        has_replay: false,
    };
    let replay = Replay::of(timeline, story).map(Arc::new);
    entry.has_replay = replay.is_some();
    if state != GameState::Running {
        cx.facts.records.put_game(entry.clone());
    }
    cx.requests.push(Request::KeepGame(SavedGame { entry, replay }.into()));
}

/// What sets a game apart from the usual one on its table.
fn kind(header: &Header, story: &Story) -> String {
    match header.options.squash.opponent {
        _ if story.day.is_some() => "daily".into(),
        _ if story.level.is_some() => "campaign".into(),
        _ if matches!(header.options.twist, Some(Twist::Clock(_))) => "match".into(),
        _ if header.table.mode != Mode::Squash => String::new(),
        Opponent::Computer(rival) => rival.name().into(),
        other => Feat::against(other).map_or("two players", Feat::name).into(),
    }
}

/// Plays a saved game up to where it was left. On failure it gives the reason.
pub fn restore(id: GameId, replay: &Replay, cx: &Context) -> Result<KeptGame, String> {
    let mut tally = Tally::default();
    let timeline = replay.resume(|game, events| tally.watch(game, events))?;
    let story = &replay.story;
    let level = cx.facts.levels.iter().position(|level| Some(&level.id) == story.level.as_ref());
    let is_ranked = story.is_ranked && level.is_some() == story.level.is_some();
    let ranking = if is_ranked { Ranking::Ranked } else { Ranking::Unranked };
    Ok(KeptGame {
        game: SharedGame::new(LiveGame::on(timeline, Pace::Full)),
        level,
        diary: Diary { id, ranking, day: story.day, tally, saved: Some(replay.ticks) },
        latches: [false; 2],
    })
}
