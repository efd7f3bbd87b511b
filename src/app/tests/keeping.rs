//! Games that are left, and resumed.

use std::collections::HashMap;

use super::arcade::{keyed, visitor};
use super::*;
use crate::arcade::Arcade;
use crate::profile::{GameId, GameState, Records};
use crate::replay::Outcome;

/// Stands in for the store.
#[derive(Default)]
pub struct Disk {
    pub records: Records,
    files: HashMap<GameId, Vec<u8>>,
}

impl Disk {
    /// Does what a person's app has asked for.
    pub fn serve<'p>(&mut self, person: &'p mut Person) -> &'p mut Person {
        for request in person.app.take_requests() {
            match request {
                Request::Keep(Entry::Score(score)) => self.records.put(score),
                Request::Keep(Entry::Achievement(id)) => self.records.win(&id),
                Request::KeepGame(game) => {
                    self.files.insert(game.entry.id, game.replay.unwrap().to_bytes().unwrap());
                    self.records.put_game(game.entry);
                }
                Request::Fetch(id) => {
                    let bytes = self.files.get(&id).cloned().ok_or("it is no longer kept".into());
                    person.app.hear(News::Replay(id, bytes), person.now);
                    return self.serve(person);
                }
                _ => {}
            }
        }
        person
    }

    /// Starts the game anew, so many hours on.
    pub fn sitting(&mut self, start: Start, hours: u64) -> Person {
        let mut person = Person::with(start, |setup| {
            (setup.epoch, setup.entropy) = (NOON + 3_600 * hours, hours + 7)
        });
        person.use_kitty().app.hear(News::Records(self.records.clone()), Duration::ZERO);
        person
    }
}

#[test]
fn a_game_that_is_kept_resumes_exactly_and_leaves_one_score() {
    let mut disk = Disk::default();
    let mut first = disk.sitting(Start::Title, 0);
    first.get_under_way().wait(2_000).press(Key::Escape).sees("Keep it for later");
    let (ticks, outcome) = (first.ticks(), Outcome::of(&first.game()));
    disk.serve(first.press(Key::Enter)).sees("▶ Resume Nova");
    assert_eq!(disk.records.scores[0].points, outcome.score);

    let mut second = disk.sitting(Start::Title, 1);
    disk.serve(second.sees("▶ Resume Nova").press(Key::Enter)).wait(1_000);
    assert_eq!((second.ticks(), Outcome::of(&second.game())), (ticks, outcome));
    second.launch_until("high score").press(Key::Enter);
    disk.serve(&mut second);
    let scores: Vec<u64> = disk.records.scores.iter().map(|score| score.points).collect();
    assert!(scores == [second.game().score()] && scores[0] > outcome.score);
    assert!(!disk.sitting(Start::Title, 2).screen().contains("Resume"));
}

#[test]
fn a_kill_loses_at_most_five_seconds_and_never_a_drain() {
    let mut disk = Disk::default();
    let mut person = disk.sitting(Start::Title, 0);
    person.get_under_way();
    while person.pinball().player().ball == 1 {
        let balls = person.pinball().live_balls().count();
        disk.serve(person.key(Key::SPACE, 1).wait(17));
        let saved = &disk.records.games[0];
        let has_drained = person.pinball().live_balls().count() < balls;
        assert!(
            saved.state == GameState::Running
                && person.ticks() - saved.ticks <= if has_drained { 1 } else { 300 }
        );
    }
    disk.sitting(Start::Title, 1).sees("▶ Resume Nova");
}

#[test]
fn one_game_waits_for_each_table_and_ending_one_leaves_none() {
    let mut disk = Disk::default();
    for (hour, table) in [(0, "nova"), (1, "keep"), (2, "nova"), (3, "squash")] {
        let mut person = disk.sitting(Start::Play(built_in(table)), hour);
        assert_eq!(person.ticks(), 0);
        person.wait(300).key(Key::SPACE, 1).wait(900).release(Key::SPACE).wait(2_000).app.close();
        disk.serve(&mut person);
    }
    let mut person = disk.sitting(Start::Title, 4);
    disk.serve(person.sees("3 games").press(Key::Enter).choose("Squash, Easy"));
    person.wait(1_500).press(Key::Escape).tap('y').sees("2 games");
}

#[test]
fn a_game_whose_file_is_gone_says_so_and_steps_aside() {
    let mut disk = Disk::default();
    disk.sitting(Start::Title, 0).get_under_way().close_into(&mut disk);
    disk.files.clear();
    let mut person = disk.sitting(Start::Title, 1);
    disk.serve(person.press(Key::Enter)).sees("no longer kept").sees("▶ Play Nova");
}

#[test]
fn on_a_server_a_key_can_keep_a_game_and_a_guest_cannot() {
    let (arcade, mut disk) = (Arcade::default(), Disk::default());
    let mut guest = visitor(&arcade, 1, "Bob", Duration::ZERO);
    assert!(!guest.get_under_way().press(Key::Escape).screen().contains("Keep it"));
    let mut ann = keyed(&arcade, "Ann", Duration::ZERO);
    disk.serve(ann.get_under_way());
    let mut window = keyed(&arcade, "Ann", Duration::ZERO);
    window.app.hear(News::Records(disk.records.clone()), window.now);
    assert!(!window.wait(300).screen().contains("Resume"), "it is still being played");
    ann.close_into(&mut disk);
    disk.serve(window.wait(300).sees("▶ Resume Nova").press(Key::Enter));
    assert_eq!(window.ticks(), disk.records.games[0].ticks);
}

impl Person {
    pub(super) fn close_into(&mut self, disk: &mut Disk) {
        self.app.close();
        disk.serve(self);
    }

    /// Launches ball after ball, on a terminal with releases, until the screen shows `text`.
    pub(super) fn launch_until(&mut self, text: &str) -> &mut Self {
        while !self.app.stack.has_menu_on_top() && self.now.as_secs() < 900 {
            self.key(Key::SPACE, 1).wait(900).release(Key::SPACE).wait(900);
        }
        self.wait(800).sees(text)
    }
}
