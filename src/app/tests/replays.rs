//! Watching a replay, racing one, and what is counted from games.

use super::keeping::Disk;
use super::*;
use crate::profile::{GameEntry, GameId, Race};
use crate::replay::Outcome;

/// A disk with one whole game of Nova on it.
pub fn after_a_game() -> Disk {
    let mut disk = Disk::default();
    let mut person = disk.sitting(Start::Title, 0);
    person
        .press(Key::Enter)
        .launch_until("high score")
        .tap('a')
        .press(Key::Enter)
        .close_into(&mut disk);
    disk
}

pub fn watching(disk: &mut Disk) -> Person {
    let mut person = disk.sitting(Start::Title, 1);
    disk.serve(person.choose("Records").choose("High scores").choose("Nova").choose(" 1. A"));
    person
}

#[test]
fn a_score_on_a_list_can_be_watched_to_its_end() {
    let mut disk = after_a_game();
    let (mut person, game) = (watching(&mut disk), &disk.records.games[0]);
    person.wait(game.ticks * 17 + 1_000).sees("replay");
    assert_eq!(
        (person.ticks(), person.game().score(), person.app.deadline()),
        (game.ticks, game.points, None)
    );
}

#[test]
fn a_replay_pauses_steps_seeks_changes_pace_and_jumps_to_big_moments() {
    let mut person = watching(&mut after_a_game());
    assert_eq!(person.wait(1_000).tap(' ').wait(500).ticks(), 60);
    assert_eq!([person.tap('.').ticks(), person.tap(',').tap(',').ticks()], [61, 59]);
    assert_eq!(
        [person.press(Key::Right).ticks(), person.press(Key::Left).press(Key::Left).ticks()],
        [359, 0]
    );
    assert_eq!(person.press(Key::Up).tap(' ').wait(1_000).sees("x2").ticks(), 120);
    let moment = person.tap('n').sees("Ball lost").ticks();
    assert!(person.tap('n').ticks() > moment && person.tap('b').ticks() == moment);
}

#[test]
fn taking_over_is_practice_from_that_tick_which_a_key_rewinds() {
    let mut disk = after_a_game();
    let mut person = watching(&mut disk);
    let start = Outcome::of(&person.wait(4_000).game());
    person.press(Key::Enter).sees("practice");
    assert_eq!((person.ticks(), Outcome::of(&person.game())), (240, start));
    assert_eq!(person.tap('z').wait(6_200).ticks(), 540);
    assert_eq!(Outcome::of(&person.press(Key::Backspace).game()), start);
    person.press(Key::Escape).tap('y').sees("replay").close_into(&mut disk);
    assert_eq!((disk.records.games.len(), disk.records.scores.len()), (1, 1));
}

fn ghost_score(person: &mut Person) -> String {
    let screen = person.sees("Ghost").screen();
    screen.split_whitespace().skip_while(|word| !word.ends_with("Ghost")).nth(1).unwrap().into()
}

#[test]
fn a_game_is_never_its_own_ghost() {
    let mut disk = Disk::default();
    let mut person = disk.sitting(Start::Title, 0);
    person.settings().ghost = Race::Leader;
    disk.serve(person.get_under_way().wait(2_000).press(Key::Escape).press(Key::Enter));
    let resumed = disk.serve(person.sees("▶ Resume Nova").press(Key::Enter)).wait(4_000).screen();
    assert!(disk.records.scores.len() == 1 && !resumed.contains("Ghost"), "{resumed}");

    person.settings().ghost = Race::Best;
    disk.serve(person.launch_until("high score"));
    person.app.hear(News::Records(disk.records.clone()), person.now);
    let ended = disk.serve(&mut person).wait(100).screen();
    assert!(!ended.contains("Ghost"), "{ended}");
}

#[test]
fn a_ghost_leaves_a_single_panel_its_one_line_of_status() {
    let mut disk = after_a_game();
    let mut person = disk.sitting(Start::Play(built_in("nova")), 1);
    disk.serve(&mut person).resize(66, 24).wait(100);
    person.key(Key::SPACE, 1).wait(900).release(Key::SPACE).wait(2500);
    person.sees("Ghost").sees("Ball save");
}

#[test]
fn a_ghost_shows_the_best_games_score_at_the_same_time_since_the_launch() {
    let mut disk = after_a_game();
    let best = crate::document::grouped(disk.records.scores[0].points);
    let mut person = disk.sitting(Start::Title, 1);
    assert_eq!(ghost_score(disk.serve(person.press(Key::Enter)).wait(20_000)), "0");
    person.key(Key::SPACE, 1).wait(900).release(Key::SPACE).wait(disk.records.games[0].ticks * 17);
    assert_eq!(ghost_score(&mut person), best);
    let plain = person.screen();
    person.settings().ghost = Race::Off;
    assert!(plain != person.screen() && !person.screen().contains("Ghost"));
}

#[test]
fn a_game_that_begins_before_the_records_are_read_has_its_ghost() {
    let mut disk = after_a_game();
    let mut person = disk.sitting(Start::Play(built_in("nova")), 1);
    let plain = disk.serve(&mut person).wait(100).sees("Ghost").screen();
    person.settings().ghost = Race::BestBall;
    let changes = plain.chars().zip(person.screen().chars()).filter(|it| it.0 != it.1).count();
    assert!(changes >= 3, "its ball takes {changes} cells");
}

#[test]
fn statistics_show_the_games_and_draw_their_drains_on_the_table() {
    let mut disk = after_a_game();
    assert!(disk.records.games[0].shots.drains.iter().sum::<u32>() >= 3);
    let statistics = |disk: &mut Disk| {
        disk.sitting(Start::Title, 1).choose("Records").choose("Statistics").sees("Median").screen()
    };
    assert!(!statistics(&mut disk).contains("the latest on the right"));
    let game = disk.records.games[0].clone();
    disk.records.games.extend([1, 2].map(|id| GameEntry { id: GameId(id), ..game.clone() }));
    let screen = statistics(&mut disk);
    assert!(screen.contains("███ ███ ███"), "{screen}");
    assert_eq!(screen.matches('%').count(), 6, "{screen}");
}

#[test]
fn a_medal_that_a_table_declares_is_given_once_and_only_to_ranked_play() {
    let medal =
        "name = \"lane\"\n[[medal]]\ntitle = \"Crosser\"\nhint = \"Cross it\"\nhit = \"lane\"\n";
    let start = || Start::Play(table(&format!("{BRIEF}{medal}")));
    let mut disk = Disk::default();
    disk.sitting(start(), 0).tap('t').wait(300).close_into(&mut disk);
    assert!(disk.records.achievements.is_empty());
    disk.sitting(start(), 1).wait(300).sees("Medal: Crosser").close_into(&mut disk);
    assert_eq!(disk.records.achievements, ["medal:Brief:Crosser"]);
    assert!(!disk.sitting(start(), 2).wait(300).screen().contains("Medal"));
}

#[test]
fn a_game_that_scored_nothing_is_no_ghost() {
    let mut disk = after_a_game();
    disk.records.games[0].points = 0;
    let mut person = disk.sitting(Start::Play(built_in("nova")), 1);
    let screen = disk.serve(&mut person).wait(100).sees("Ball 1").screen();
    assert!(!screen.contains("Ghost"), "{screen}");
}
