//! Keys that come late, and links that drop.

use glam::DVec2;

use super::arcade::{SQUASH, arrive, in_a_room, keyed, lobby, visitor};
use super::*;
use crate::arcade::{Arcade, Identity};
use crate::profile::{Correction, Link, Reach};

const MINUTE: u64 = 60_000;

impl Person {
    pub(super) fn at_distance(&mut self, milliseconds: u64) -> &mut Self {
        self.app.cx.facts.abilities.reach = Reach::Hosted;
        let round_trip = Some(Duration::from_millis(milliseconds));
        self.app.set_link(Link { round_trip, is_silent: false }, self.now);
        self
    }

    pub(super) fn fall_silent(&mut self) -> &mut Self {
        self.app.cut_off(self.now);
        self
    }

    /// Launches a ball from the title menu, and plays until it has scored.
    pub(super) fn get_under_way(&mut self) -> &mut Self {
        self.press(Key::Enter)
            .wait(300)
            .key(Key::SPACE, 1)
            .wait(900)
            .release(Key::SPACE)
            .wait(3_000)
    }

    fn balls(&self) -> Vec<DVec2> {
        self.game().stage().world.balls().iter().map(|ball| ball.position).collect()
    }
}

/// Where the balls are 9 s in, if the keys arrive `late` over a link of `round_trip`.
fn outcome(table: &str, keys: &str, late: u64, round_trip: u64) -> Vec<DVec2> {
    let mut person = Person::playing(table);
    person.at_distance(round_trip).wait(300 + late);
    keys.chars().cycle().take(20).for_each(|key| _ = person.tap(key).wait(405));
    person.wait(600 - late).tap('p').balls()
}

#[test]
fn a_key_acts_at_the_moment_that_was_on_the_screen_up_to_a_quarter_of_a_second_back() {
    for (table, keys) in [("nova", "  z/az/l"), ("squash", " z/x")] {
        let direct = outcome(table, keys, 0, 0);
        assert_eq!(outcome(table, keys, 100, 100), direct, "{table}");
        assert_eq!(outcome(table, keys, 250, 400), direct, "{table}");
        assert_ne!(outcome(table, keys, 100, 0), direct, "{table}");
    }
}

#[test]
fn a_flipper_comes_down_however_the_lag_changes_during_its_flip() {
    for (before, after) in [(0, 250), (250, 0)] {
        let mut person = Person::playing("nova");
        person.at_distance(before).wait(1_000).tap('z').wait(20).at_distance(after);
        assert!(person.is_up(Side::Left) && !person.wait(450).is_up(Side::Left));
        person.use_kitty().at_distance(before).wait(300).key(Key::Char('z'), 1).at_distance(after);
        assert!(!person.release(Key::Char('z')).wait(300).is_up(Side::Left));
    }
}

#[test]
fn a_game_is_not_over_or_saved_until_no_key_can_change_it() {
    let [near, far] = [0, 200].map(|lag| {
        let mut person = Person::new(Start::Play(table(BRIEF)));
        person.at_distance(lag);
        (1..).find(|_| !person.wait(10).kept().is_empty()).unwrap()
    });
    assert_eq!(far - near, 20);
}

#[test]
fn the_lag_is_shown_in_play_and_in_the_lobby_with_a_warning_past_the_cap() {
    for name in ["nova", "squash"] {
        let mut person = Person::playing(name);
        assert!(!person.at_distance(5).screen().contains("Lag"));
        person.at_distance(104).sees("Lag").sees("104 ms");
        person.at_distance(310).sees("Too slow!").sees("310 ms").sees("Lag is too long");
    }
    let arcade = Arcade::default();
    let mut ann = visitor(&arcade, 1, "Maximilian", Duration::ZERO);
    ann.at_distance(104);
    let mut bob = visitor(&arcade, 2, "Bob", Duration::ZERO);
    bob.at_distance(31).choose("Lobby").sees("Maximilian").sees("104 ms").sees("31 ms");
}

#[test]
fn a_delay_set_by_hand_unranks_a_local_game_and_is_ignored_on_a_server() {
    let delay = Duration::from_millis;
    for (reach, expected, scores) in
        [(Reach::Local, 120, 0), (Reach::Ssh, 120, 0), (Reach::Hosted, 0, 1)]
    {
        let mut person = Person::with(Start::Play(table(BRIEF)), |setup| {
            (setup.settings.lag, setup.abilities.reach) = (Correction::Fixed(delay(120)), reach);
        });
        assert_eq!(person.app.cx.facts.key_delay(), delay(expected));
        assert_eq!(person.wait(9_000).kept().len(), scores);
    }
}

#[test]
fn tapping_to_the_beat_measures_the_delay_and_uneven_taps_are_refused() {
    let drill = |errors: &[u64]| {
        let mut person = Person::playing("nova");
        person.tap('p').choose("Settings").choose("Lag correction").choose("Measure by tapping");
        for &error in errors.iter().cycle().take(13) {
            person.wait(error).tap(' ').wait(800 - error);
        }
        person
    };
    let mut steady = drill(&[110, 120, 130, 120, 300]);
    steady.sees("120 ms late").press(Key::Enter);
    assert_eq!(steady.settings().lag, Correction::Fixed(Duration::from_millis(120)));
    drill(&[10, 200, 400]).sees("too uneven");
}

#[test]
fn a_silent_link_stops_the_clock_and_play_goes_on_after_a_countdown() {
    let mut person = Person::playing("nova");
    let ticks = person.at_distance(100).wait(1_000).fall_silent().ticks();
    assert_eq!((person.app.deadline(), person.wait(MINUTE).ticks()), (None, ticks));
    assert_eq!(person.at_distance(100).wait(1_200).ticks(), ticks);
    assert_eq!(person.wait(1_000).ticks(), ticks + 60);
}

#[test]
fn a_key_that_returns_within_ten_minutes_resumes_and_the_score_is_kept_either_way() {
    let arcade = Arcade::default();
    let mut ann = keyed(&arcade, "Ann", Duration::ZERO);
    let (ticks, balls) = (ann.get_under_way().tap('x').wait(50).fall_silent().ticks(), ann.balls());
    ann.app.close();
    assert_eq!(ann.kept().len(), 1);
    assert!(!keyed(&arcade, "Bob", ann.now).screen().contains("Resume"));

    let mut back = keyed(&arcade, "Ann", ann.wait(9 * MINUTE).now);
    back.sees("▶ Resume Nova").press(Key::Enter).wait(1_100);
    assert_eq!((back.ticks(), back.balls()), (ticks, balls));
    assert!(back.wait(500).ticks() > ticks && back.is_up(Side::Left));
    back.fall_silent().app.close();
    assert_eq!(back.kept().len(), 1);
    assert!(!keyed(&arcade, "Ann", back.wait(10 * MINUTE).now).screen().contains("Resume"));
}

#[test]
fn asking_for_the_same_table_again_offers_the_game_that_waits() {
    let arcade = Arcade::default();
    keyed(&arcade, "Ann", Duration::ZERO).get_under_way().fall_silent();
    let [mut same, mut other] = ["nova", "keep"].map(Person::playing);
    for person in [&mut same, &mut other] {
        person.app.enter(arcade.enter(Identity::Key("Ann".into()), None));
    }
    same.sees("▶ Resume Nova");
    assert_eq!(other.game().table().name, "Keep");
}

#[test]
fn a_game_goes_to_only_one_of_an_old_link_and_a_new_one() {
    let arcade = Arcade::default();
    let mut old = keyed(&arcade, "Ann", Duration::ZERO);
    old.get_under_way().fall_silent().at_distance(50);
    assert!(!keyed(&arcade, "Ann", old.now).screen().contains("Resume"));
    let ticks = old.fall_silent().ticks();
    let mut new = keyed(&arcade, "Ann", old.now);
    new.press(Key::Enter);
    old.wait(500).at_distance(50).sees("moved to your other window").app.close();
    assert_eq!((old.kept(), new.wait(2_200).ticks()), (vec![], ticks + 60));
}

#[test]
fn a_guest_returns_with_the_code_on_their_screen_and_nobody_can_try_many() {
    let arcade = Arcade::default();
    let mut ann = visitor(&arcade, 987_654_321, "Ann", Duration::ZERO);
    let screen = ann.get_under_way().screen();
    let code = screen.split("To return").nth(1).unwrap().trim()[..5].to_lowercase();
    let ticks = ann.fall_silent().ticks();

    let mut guesser = visitor(&arcade, 2, "Bob", ann.now);
    guesser.sees("▶ Play Nova").choose("Resume").send("bbbbb");
    (0..6).for_each(|_| _ = guesser.press(Key::Enter));
    guesser.sees("Too many wrong codes");

    let mut back = arrive(&arcade, Identity::Guest(3), None, ann.now);
    back.choose("Resume").send(&code).press(Key::Enter);
    assert_eq!(back.ticks(), ticks);
    assert_eq!(back.app.take_requests(), [Request::Rename("Ann".into())]);
}

#[test]
fn a_match_waits_for_a_silent_player_and_gives_each_their_own_correction() {
    let (mut ann, mut bob, _) = in_a_room(&Arcade::default());
    bob.fall_silent();
    assert_eq!(ann.wait(5_000).sees("Bob was cut off").ticks(), 60);
    bob.wait(5_000).at_distance(200);
    let mut both = |milliseconds: u64, key: Option<Key>| {
        for _ in 0..milliseconds / 10 {
            [&mut ann, &mut bob].into_iter().for_each(|person| _ = person.wait(10));
        }
        key.into_iter().for_each(|key| _ = bob.key(key, 1));
        ann.squash().scene().runners[1]
    };
    assert_eq!(both(4_000, Some(Key::Left)).velocity, 0.0);
    let runner = both(20, None);
    assert_eq!(runner.velocity, -runner.top_speed, "he has been running for 200 ms");
    lobby(&mut visitor(&Arcade::default(), 9, "Cy", Duration::ZERO), SQUASH)
        .fall_silent()
        .sees("Waiting");
}
