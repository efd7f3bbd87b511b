//! Visitors to one arcade, on a clock that the test turns.

use super::*;
use crate::arcade::{Arcade, Identity};
use crate::profile::Reach;

pub fn visitor(arcade: &Arcade, number: u64, name: &str, now: Duration) -> Person {
    arrive(arcade, Identity::Guest(number), Some(name), now)
}

pub fn arrive(arcade: &Arcade, identity: Identity, name: Option<&str>, now: Duration) -> Person {
    let mut person = Person::with(Start::Title, |setup| setup.abilities.reach = Reach::Hosted);
    person.now = now;
    person.app.advance(now);
    person.use_kitty();
    person.app.enter(arcade.enter(identity, name.map(String::from)));
    person
}

pub const SQUASH: &str = "Quick match: squash";

/// From the title menu, in no time.
pub fn lobby<'p>(person: &'p mut Person, label: &str) -> &'p mut Person {
    pick(pick(person, "Lobby"), label)
}

/// Goes down the open menu to an item and presses Enter, in no time.
#[track_caller]
pub fn pick<'p>(person: &'p mut Person, label: &str) -> &'p mut Person {
    let label = format!("▶ {label}");
    (0..20)
        .any(|_| person.screen().contains(&label) || person.press(Key::Down).screen().is_empty());
    person.sees(&label).press(Key::Enter)
}

/// Gives its code.
pub fn open_room(person: &mut Person, table: &str) -> String {
    pick(lobby(person, "Open a room"), table).screen().split("code is ").nth(1).unwrap()[..4].into()
}

pub fn join<'p>(person: &'p mut Person, code: &str) -> &'p mut Person {
    lobby(person, "Join a room");
    code.chars().for_each(|c| _ = person.tap(c.to_ascii_lowercase()));
    person.press(Key::Enter)
}

/// Two guests who have played for a second in a room, and its code.
pub fn in_a_room(arcade: &Arcade) -> (Person, Person, String) {
    let (mut ann, mut bob) =
        (visitor(arcade, 1, "Ann", Duration::ZERO), visitor(arcade, 2, "Bob", Duration::ZERO));
    let code = open_room(&mut ann, "Squash");
    join(&mut bob, &code).sees("Play in 3").wait(4000);
    assert_eq!((ann.wait(4000).ticks(), bob.ticks()), (60, 60));
    (ann, bob, code)
}

#[test]
fn a_room_is_for_two_and_no_key_pauses_it() {
    let arcade = Arcade::default();
    let (mut ann, _bob, code) = in_a_room(&arcade);
    join(&mut visitor(&arcade, 3, "Cy", ann.now), &code).sees("No room with that code");
    let mut di = visitor(&arcade, 4, "Di", ann.now);
    lobby(&mut di, SQUASH).sees("Waiting for an opponent");
    visitor(&arcade, 5, "Ed", ann.now).choose("Lobby").sees("1 waiting");
    assert_eq!(
        ann.tap('p').press(Key::Tab).input(Input::Focus(false)).tap('h').wait(1000).ticks(),
        120
    );
}

#[test]
fn a_dropped_opponent_pauses_the_match_and_may_return_for_thirty_seconds() {
    let arcade = Arcade::default();
    let (mut ann, bob, code) = in_a_room(&arcade);
    drop(bob);
    assert_eq!(ann.wait(29_000).sees("Bob was cut off, and has 2 s").ticks(), 60);
    let mut back = visitor(&arcade, 5, "Bob", ann.now);
    join(&mut back, &code).wait(4000);
    assert_eq!(ann.wait(4000).ticks(), 120);
    drop(back);
    ann.wait(30_200).sees("Bob left, and forfeits");
    join(&mut visitor(&arcade, 6, "Bob", ann.now), &code).sees("No room with that code");
}

#[test]
fn a_match_is_played_out_to_a_winner() {
    let (mut ann, mut bob, _) = in_a_room(&Arcade::default());
    ann.wait(600_000).sees("Match to").choose("Back to the lobby").sees("Quick match");
    bob.wait(600_000).sees("Ann left").tap('r').wait(200).sees("Waiting for an opponent");
}

#[test]
fn only_the_last_point_is_replayed_and_a_rematch_takes_both_players() {
    let (mut ann, mut bob, _) = in_a_room(&Arcade::default());
    while !ann.squash().is_over() {
        let ticks = ann.ticks();
        assert!(ann.wait(1_000).ticks() >= ticks + 60 || ann.squash().is_over());
    }
    ann.sees("Replay").wait(12_000).tap('r').sees("Waiting for Bob");
    let behind = (ann.now - bob.now).as_millis() as u64;
    bob.wait(behind).sees("Rematch wanted by Ann").tap('r').sees("Play in 3");
    assert_eq!(ann.wait(4_000).sees("Ann's serve").ticks(), 60);
}

#[test]
fn a_spectator_sees_the_game_and_cannot_touch_it() {
    let arcade = Arcade::default();
    let (mut ann, mut bob) =
        (visitor(&arcade, 1, "Ann", Duration::ZERO), visitor(&arcade, 2, "Bob", Duration::ZERO));
    ann.press(Key::Enter).wait(100);
    lobby(&mut bob, "Ann").sees("watching").tap('z').tap(' ');
    ann.tap('.').wait(500);
    assert_eq!(
        Side::BOTH.map(|side| (ann.is_up(side), bob.wait(100).is_up(side))),
        [(false, false), (true, true)]
    );
    drop(ann);
    bob.wait(200).sees("Ann (guest) is not playing now").press(Key::Escape).sees("Lobby: 1 here");
}

#[test]
fn a_spectator_who_comes_during_a_pause_sees_the_game_where_it_stopped() {
    let arcade = Arcade::default();
    let (mut ann, mut bob) =
        (visitor(&arcade, 1, "Ann", Duration::ZERO), visitor(&arcade, 2, "Bob", Duration::ZERO));
    ann.press(Key::Enter).wait(2000).tap('p');
    assert_eq!(lobby(&mut bob, "Ann").sees("Ann (guest) is taking a break").ticks(), 120);
}

#[test]
fn the_lobby_keeps_a_selection_when_its_last_name_leaves() {
    let arcade = Arcade::default();
    let (ann, mut bob) =
        (visitor(&arcade, 1, "Ann", Duration::ZERO), visitor(&arcade, 2, "Bob", Duration::ZERO));
    lobby(&mut bob, "Ann").sees("▶ Ann");
    drop(ann);
    bob.wait(300).sees("Lobby: 1 here").sees("▶ Your name");
}

pub fn keyed(arcade: &Arcade, name: &str, now: Duration) -> Person {
    arrive(arcade, Identity::Key(name.into()), Some(name), now)
}

#[test]
fn one_key_in_two_windows_is_never_matched_against_itself() {
    let arcade = Arcade::default();
    let [mut first, mut second] = [0; 2].map(|_| keyed(&arcade, "Ann", Duration::ZERO));
    lobby(&mut first, SQUASH).sees("Waiting for an opponent");
    lobby(&mut second, SQUASH).wait(200).sees("Waiting for an opponent");
    let [mut third, mut fourth] = [0; 2].map(|_| keyed(&arcade, "Ann", Duration::ZERO));
    let code = open_room(&mut third, "Squash");
    join(&mut fourth, &code).sees("Waiting for an opponent");
    third.wait(300).sees("moved to your other");
}

#[test]
fn a_player_who_reconnects_before_their_old_link_has_closed_keeps_their_seat() {
    let arcade = Arcade::default();
    let [mut ann, mut silent] = ["Ann", "Bob"].map(|name| keyed(&arcade, name, Duration::ZERO));
    lobby(&mut ann, SQUASH);
    lobby(&mut silent, SQUASH);
    let mut back = keyed(&arcade, "Bob", ann.wait(4000).now);
    back.sees("Play in 3. You are ○");
    silent.wait(4100).press(Key::Escape).app.close();
    assert_eq!((ann.wait(43_000).ticks(), back.wait(43_000).ticks()), (2460, 2460));
}

#[test]
fn a_guest_whose_old_link_is_still_silent_gets_their_name_and_their_own_seat_back() {
    let arcade = Arcade::default();
    let (mut ann, mut bob, code) = in_a_room(&arcade);
    let take_name = |identity| arcade.enter(identity, None).take_name("Bob");
    let mut old = arcade.enter(Identity::Guest(3), None);
    old.take_name("Bob").unwrap();
    assert!(take_name(Identity::Guest(4)).is_err());
    [&mut ann, &mut bob].into_iter().for_each(|person| person.app.cut_off(person.now));
    assert!(take_name(Identity::Key("another".into())).is_err());
    let mut back = arrive(&arcade, Identity::Guest(5), None, ann.now);
    lobby(&mut back, "Join a room").send("Bob").press(Key::Enter).send(&code).press(Key::Enter);
    back.sees("Ann was cut off");
}

#[test]
fn a_name_is_saved_as_it_was_typed_or_refused_with_the_reason() {
    for (typed, complaint) in [
        ("José", "No `é`"),
        ("Jo Jo", "No ` `"),
        ("Maximiliane", "2 to 10"),
        ("\x1b[200~Zoë\x1b[201~", "No `ë`"),
    ] {
        let mut person = visitor(&Arcade::default(), 1, "Ann", Duration::ZERO);
        lobby(&mut person, "Your name").send(typed).press(Key::Enter).sees(complaint);
        assert_eq!(person.app.take_requests(), []);
    }
}

#[test]
fn a_player_sees_how_many_watch_and_their_cheers_but_not_a_flood_of_them() {
    let arcade = Arcade::default();
    let [mut ann, mut bob, mut cy] =
        ["Ann", "Bob", "Cy"].map(|name| keyed(&arcade, name, Duration::ZERO));
    ann.press(Key::Enter).wait(100);
    lobby(&mut cy, "Ann");
    lobby(&mut bob, "Ann").tap('2').tap('1');
    ann.wait(300).sees("Watching       2").sees("Bob: Wow!");
    drop(bob);
    assert!(!ann.wait(4_000).sees("Watching       1").screen().contains("Wow!"));
}

#[test]
fn only_a_match_between_two_keys_is_rated() {
    let arcade = Arcade::default();
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| keyed(&arcade, name, Duration::ZERO));
    lobby(&mut ann, SQUASH);
    lobby(&mut bob, SQUASH);
    let screens = [ann, bob].map(|mut person| person.wait(600_000).screen()).concat();
    // Glickman's formulas give this for a first match between two new players.
    assert!(screens.contains("1662 (+162)") && screens.contains("1338 (-162)"), "{screens}");
    assert_eq!(arcade.ratings.take_unsaved().len(), 2);
    assert!(!in_a_room(&arcade).0.wait(600_000).sees("Match over").screen().contains("rating"));
    assert!(arcade.ratings.take_unsaved().is_empty());
}

#[test]
fn a_game_that_fills_the_wait_stops_for_the_match_and_goes_on_after_it() {
    let arcade = Arcade::default();
    let mut ann = keyed(&arcade, "Ann", Duration::ZERO);
    let ticks = pick(lobby(&mut ann, SQUASH), "Play while you wait").tap(' ').wait(2_000).ticks();
    let mut bob = keyed(&arcade, "Bob", ann.now);
    lobby(&mut bob, SQUASH);
    ann.wait(300).sees("Play in 3").wait(600_000).choose("Back to the lobby").sees("Paused");
    assert!((ticks..ticks + 20).contains(&ann.ticks()) && ann.game().pinball().is_some());
}

#[test]
fn a_match_outlasts_its_server() {
    let arcade = Arcade::default();
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| keyed(&arcade, name, Duration::ZERO));
    lobby(&mut ann, SQUASH);
    lobby(&mut bob, SQUASH).wait(30_000);
    let (ticks, points) = (ann.wait(30_000).ticks(), ann.squash().score().points);
    [&mut ann, &mut bob].into_iter().for_each(|person| person.app.close());
    let next = Arcade::default();
    assert!(arcade.adjourn(ann.now).into_iter().map(|it| next.reopen(it)).eq([true]));
    let mut ann = keyed(&next, "Ann", Duration::from_secs(60));
    ann.sees("Bob was cut off");
    keyed(&next, "Bob", ann.now).sees("Play in 3");
    assert!((ann.ticks(), ann.squash().score().points) == (ticks, points) && points != [0, 0]);
}
