//! Squash as a person meets it: keys and clicks in, text on the screen out.

use super::*;
use crate::game::Control;
use crate::game::squash::{Computer, Rival, Seat, Squash};
use crate::profile::Records;
use crate::table::Mode;

/// From the title, by way of an item of the set-up screen.
fn choosing(label: &str) -> Person {
    let mut person = Person::new(Start::Title);
    person.choose("Squash").choose(label).wait(150);
    person
}

impl Person {
    /// The pause after it is too long for auto-repeat, and too short for its first delay.
    fn strike(&mut self, key: Key) -> &mut Self {
        self.press(key).wait(150)
    }

    #[track_caller]
    fn sees_all(&mut self, texts: &[&str]) {
        for text in texts {
            self.sees(text);
        }
    }

    /// The column of the arrow over the player whose shot it is.
    fn arrow(&mut self) -> usize {
        self.screen().lines().find_map(|line| line.chars().position(|c| c == '▼')).unwrap()
    }

    /// Plays as well as the hard level does, until `is_done`.
    pub(super) fn play_well(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let (mut expert, mut seen) = (Computer::new(Seat::First, Rival::HARD.skill(), 1), None);
        while !is_done(self) {
            assert!(self.wait(8).now.as_secs() < 900, "it never happened:\n{}", self.screen());
            let game = self.app.stack.game().unwrap().0.clone();
            let mut game = game.lock();
            let is_new = seen.replace(game.game().ticks()) != seen;
            let contest = game.game().squash().unwrap().contest();
            if let Some(control) = is_new.then(|| expert.play(contest)).flatten() {
                game.submit(Control::Squash(Seat::First, control), self.now);
            }
        }
        self
    }

    pub(super) fn win(&mut self) -> &mut Self {
        self.play_well(|person| person.app.stack.has_menu_on_top()).wait(800)
    }

    fn depth(&self) -> f64 {
        self.squash().scene().runners[0].depth
    }

    pub(super) fn squash(&self) -> Squash {
        self.game().squash().unwrap().clone()
    }
}

#[test]
fn the_screen_has_the_score_the_lines_the_readouts_and_the_keys() {
    let texts = ["● You", "○ Easy", "┏━┓", "Your serve", "Space", "tin", "service", "out", "Speed"];
    let mut person = Person::playing("squash");
    person.sees_all(&texts);
    person.sees_all(&["Position", "←→ run", "↑ lob", "↓ drop", "Tab pinball", "H U help"]);
}

#[test]
fn every_size_of_window_shows_whose_serve_it_is() {
    let mut person = Person::playing("squash");
    for (width, height) in [(32, 12), (40, 14), (39, 30), (60, 20), (200, 12), (32, 60), (250, 70)]
    {
        person.resize(width, height);
        person.sees_all(&["You", "Easy", "Your serve", "Speed", "Position", "▼"]);
    }
}

#[test]
fn the_set_up_screen_offers_each_opponent() {
    for (label, text) in [
        ("Easy", "○ Easy"),
        ("Medium", "○ Medium"),
        ("Hard", "○ Hard"),
        ("Solo", "Best 0"),
        ("Longest rally", "Tries 3"),
        ("Targets", "60 s"),
        ("Two", "○ Player 2"),
    ] {
        choosing(label).sees(text);
    }
}

#[test]
fn the_set_up_screen_steps_through_the_lengths_of_match() {
    let mut person = choosing("Match");
    person.sees("best of 3").choose("Match").sees("best of 5").choose("Hard");
    assert_eq!(person.squash().score().games_needed, 3);
    assert_eq!(choosing("Hard").squash().score().games_needed, 1);
}

#[test]
fn two_players_have_their_own_keys() {
    let mut person = choosing("Two players");
    person.strike(Key::Char('.'));
    person.sees_all(&["Player 1's serve", "press D"]);
    person.strike(Key::Char('d'));
    let start = person.arrow();
    person.strike(Key::Char('z'));
    person.wait(300);
    assert_eq!(person.arrow(), start);
    person.strike(Key::Left);
    person.wait(300);
    assert!(person.arrow() < start);
}

#[test]
fn the_mouse_serves_and_runs() {
    use Mouse::{Down, WheelDown, WheelUp};
    for kind in [Down(Button::Right), WheelUp, WheelDown] {
        let mut person = choosing("Solo");
        person.wait(300);
        person.mouse(kind, 10, 15).wait(50);
        person.sees_all(&["Your shot"]);
        person.mouse(Down(Button::Left), 38, 15);
        person.wait(950);
        assert_eq!(person.arrow(), 38);
    }
}

#[test]
fn tab_goes_to_pinball_and_back_to_the_match_as_it_was() {
    let mut person = Person::playing("squash");
    person.strike(Key::Char(' '));
    let ball = |person: &Person| person.squash().stage().world.balls()[0].position;
    let before = ball(&person);
    person.strike(Key::Tab);
    assert_eq!(person.game().table().mode, Mode::Pinball);
    person.wait(2000);
    person.strike(Key::Tab);
    assert_eq!(ball(&person), before);
    person.wait(1500);
    assert_ne!(ball(&person), before);
}

#[test]
fn the_match_over_screen_ignores_shot_keys_until_they_stop() {
    let mut person = choosing("Hard");
    while !person.squash().is_over() {
        person.strike(Key::Char(' '));
    }
    (0..10).for_each(|_| _ = person.strike(Key::Char(' ')));
    person.sees_all(&["Match over", "Match to Hard", "11", "Winners", "Errors", "Longest rally"]);
    person.wait(800);
    person.strike(Key::Char(' '));
    person.sees_all(&["Your serve", "○ Hard", "Game to 11"]);
}

#[test]
fn a_demo_plays_a_match_that_enter_takes_over() {
    let mut person = Person::new(Start::Demo(Some(built_in("squash"))));
    person.wait(90_000);
    assert_ne!(person.squash().score().points, [0, 0]);
    person.sees_all(&["demo", "take over"]);
    person.strike(Key::Enter);
    person.sees_all(&["● You", "○ Easy"]);
}

#[test]
fn where_releases_are_reported_the_runner_follows_the_finger() {
    let mut person = choosing("Hard");
    person.use_kitty().tap(' ').wait(300);
    let start = person.depth();
    let held = person.key(Key::Left, 1).wait(250).depth();
    let turned = person.key(Key::Right, 1).wait(200).depth();
    let back = person.release(Key::Right).wait(250).depth();
    let stopped = person.release(Key::Left).wait(20).depth();
    assert!(held < start && turned > held && back < turned);
    assert_eq!(person.wait(200).depth(), stopped);
}

#[test]
fn a_key_that_is_let_go_during_a_pause_does_not_stay_down() {
    let mut person = choosing("Hard");
    person.use_kitty().tap(' ').wait(300).key(Key::Left, 1).wait(100).tap('p').release(Key::Left);
    let stopped = person.wait(200).press(Key::Escape).wait(1_250).depth();
    assert_eq!(person.wait(200).depth(), stopped);
}

#[test]
fn every_stroke_is_called_early_late_or_sweet_and_a_miss_says_why() {
    for (wait, word) in [(0, "early"), (300, "sweet!"), (650, "late")] {
        choosing("Solo").wait(wait).strike(Key::SPACE).sees(word);
    }
    let mut person = choosing("Solo");
    person.strike(Key::SPACE).wait(300).strike(Key::Up).wait(700).press(Key::Left);
    while !person.wait(100).squash().is_between_rallies() {}
    assert!(["too early", "out of reach"].iter().any(|words| person.screen().contains(words)));
}

#[test]
fn beating_a_rung_opens_the_next_and_goes_on_a_list() {
    let mut person = choosing("Ladder");
    person.sees("locked").choose("2 Lobber").sees("Win rung 1 first").choose("1 Rookie").win();
    let margin = 11 - u64::from(person.squash().score().points[1]);
    person.sees("number 1 on Squash ladder").tap('b').press(Key::Enter).sees("▶ Next rung");
    let requests = person.app.take_requests();
    assert!(requests.contains(&Request::Keep(Entry::Achievement("squash-rookie".into()))));
    let Records { scores, .. } = person.app.cx.facts.records.clone();
    assert_eq!((scores[0].table.as_str(), scores[0].points), ("Squash ladder", 100 + margin));
    person.press(Key::Enter).sees("○ Lobber").win().sees("Match to you");
    person.tap('r').sees("○ Lobber").sees("Your serve").press(Key::Escape).sees("▶ 3 Driver");
}

#[test]
fn the_solo_games_end_and_have_lists_of_their_own() {
    for (label, list) in [("Longest rally", "Squash rally"), ("Targets", "Squash targets")] {
        let mut person = choosing(label);
        person.win().sees(list).press(Key::Enter).sees("High scores");
        let points = person.squash().points();
        assert_eq!((points > 2, person.kept()), (true, vec![("---".into(), points)]));
        person.tap('r').sees(&format!("Best {points}"));
    }
}

#[test]
fn a_replay_runs_at_half_speed_while_the_match_waits_and_a_key_skips_it() {
    let reach_replay = || {
        let mut person = choosing("Easy");
        person.play_well(|person| person.squash().highlight().is_some()).sees("Replay");
        person
    };
    let (mut patient, mut hasty) = (reach_replay(), reach_replay());
    let (ticks, shown) = (patient.ticks(), patient.squash().highlight().unwrap());
    let length = (shown.end - shown.start) * 1000 / 30;
    assert_eq!(patient.wait(length - 20).sees("Replay").ticks(), ticks);
    assert_eq!(patient.wait(530).ticks(), ticks + 30);
    assert_eq!(hasty.tap('z').wait(510).ticks(), ticks + 30);
    assert!(!hasty.screen().contains("Replay"));
}
