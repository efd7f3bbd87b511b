//! When there is sound and when there is none, and the bell.

use super::*;
use crate::profile::Reach;
use crate::sound::Cue;

impl Person {
    /// Whether anything is played in the next second.
    fn hears(&mut self) -> bool {
        let sounds = (0..60).filter_map(|_| self.wait(17).app.take_sound());
        let is_heard = |sound: &Sound| {
            sound.volume > 0.0 && sound.cues.iter().any(|&cue| cue != Cue::StopMusic)
        };
        sounds.filter(is_heard).count() > 0
    }

    fn saves_settings(&mut self) -> bool {
        self.app.take_requests().iter().any(|request| matches!(request, Request::SaveSettings(_)))
    }

    /// How often the bell rings in the next three seconds.
    fn rings(&mut self) -> usize {
        (0..180).filter(|_| self.wait(17).app.take_bell()).count()
    }
}

fn from_afar(start: Start, reach: Reach, bell: bool) -> Person {
    Person::with(start, |setup| (setup.abilities.reach, setup.settings.sound.bell) = (reach, bell))
}

#[test]
fn a_game_is_heard_until_the_key_on_the_screen_mutes_it() {
    let mut person = Person::playing("classic");
    assert!(person.sees(" mute").hears());
    assert!(!person.tap('u').sees("Sound off").hears() && person.saves_settings());
    assert!(person.tap('u').tap('z').hears());
}

#[test]
fn a_paused_game_lets_the_device_rest() {
    let mut person = Person::playing("classic");
    assert!(person.hears());
    person.tap('p').hears();
    assert!(person.wait(100).app.take_sound().is_none());
}

#[test]
fn the_demo_and_the_title_are_silent_until_asked_and_that_is_not_saved() {
    for start in [Start::Title, Start::Demo(Some(built_in("classic")))] {
        let mut person = Person::new(start);
        assert!(!person.hears() && !person.hears());
        assert!(person.tap('u').hears() | person.hears());
        assert!(!person.saves_settings());
    }
}

#[test]
fn the_volume_is_heard_as_it_is_set_and_stops_at_its_ends() {
    let mut person = Person::new(Start::Title);
    person.choose("Settings").choose("Sound").sees("80%").press(Key::Left).sees("70%");
    let sound = person.app.take_sound().unwrap();
    assert!(sound.volume == 0.7 && !sound.cues.is_empty());
    (0..5).for_each(|_| _ = person.wait(800).press(Key::Right));
    assert_eq!(person.settings().sound.volume, 100);
}

#[test]
fn only_settings_tells_of_trouble_with_the_device() {
    let mut person = Person::playing("classic");
    person.app.set_sound_trouble(Some("It is unplugged".into()));
    assert!(!person.screen().contains("unplugged"));
    person.tap('p').choose("Settings").sees("silent").choose("Sound").sees("It is unplugged.");
}

#[test]
fn a_remote_player_gets_no_sound_and_is_offered_the_bell() {
    for reach in [Reach::Ssh, Reach::Hosted] {
        let mut person = from_afar(Start::Play(built_in("classic")), reach, false);
        assert!(person.wait(500).app.take_sound().is_none());
        assert!(!person.screen().contains("mute"));
        person.tap('p').choose("Settings").choose("Sound").sees("wrong").choose("Bell");
        assert_eq!(person.rings(), 1);
    }
}

#[test]
fn the_bell_rings_for_a_big_moment_only_if_a_remote_player_has_asked() {
    for (reach, bell, rings) in
        [(Reach::Ssh, true, 1), (Reach::Ssh, false, 0), (Reach::Local, true, 0)]
    {
        let mut person = from_afar(Start::Play(table(BRIEF)), reach, bell);
        assert_eq!(person.rings() + person.rings(), rings);
    }
}
