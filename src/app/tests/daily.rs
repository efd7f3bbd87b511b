//! The daily challenge.

use super::keeping::Disk;
use super::*;

/// Plays the challenge to its end, so many hours after the first noon.
fn try_at(hours: u64, disk: &mut Disk) -> Person {
    let mut person = disk.sitting(Start::Daily, hours);
    person.press(Key::Enter).launch_until("Game over");
    disk.serve(&mut person);
    person
}

#[test]
fn everyone_gets_the_same_game_all_day_and_another_after_midnight() {
    let game = |hours| {
        let mut person = Disk::default().sitting(Start::Daily, hours);
        let live = person.press(Key::Enter).app.stack.game().unwrap().0.clone();
        let header = live.lock().timeline().header().clone();
        (header.table.digest, header.seed, header.options.twist)
    };
    assert!(game(0) == game(11) && game(0).0 != game(12).0 && game(0).1 != game(12).1);
}

#[test]
fn the_first_try_counts_and_gives_lines_to_share_and_later_ones_are_practice() {
    let mut disk = Disk::default();
    let words = try_at(0, &mut disk).app.parting_words().unwrap().to_owned();
    assert!(
        words.starts_with("carom daily 2026-03-01\n") && words.ends_with("streak 1"),
        "{words}"
    );
    disk.sitting(Start::Daily, 1)
        .sees("carom daily 2026-03-01")
        .choose("Practise it")
        .sees("practice");
    try_at(2, &mut disk);
    assert_eq!(
        (disk.records.scores.len(), disk.records.scores[0].table.as_str()),
        (1, "Daily 2026-03-01")
    );
}

#[test]
fn a_streak_grows_by_a_day_and_ends_with_one_missed() {
    let mut disk = Disk::default();
    for hours in [0, 24, 48] {
        let mut person = disk.sitting(Start::Daily, hours);
        person.get_under_way().close_into(&mut disk);
    }
    disk.sitting(Start::Title, 72).sees("streak 3");
    assert!(disk.records.has_won("medal:carom:Habit"));
    assert!(!disk.sitting(Start::Title, 96).screen().contains("streak"));
}

#[test]
fn playing_again_is_practice_too() {
    let mut disk = Disk::default();
    try_at(0, &mut disk);
    let mut person = try_at(1, &mut disk);
    disk.serve(person.choose("Play again").sees("practice").launch_until("Game over"));
    assert_eq!(disk.records.scores.len(), 1);
}
