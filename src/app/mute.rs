//! When there is to be sound, and the mute key. That silences whatever can be heard just now, or
//! else brings it back.

use std::time::Duration;

use super::context::Context;
use super::facts::Facts;
use super::screen::Role;
use crate::profile::{Action, Reach, SoundSettings};

pub const MUTE: &str = "mute";

/// How long the screen says that the sound has been switched off.
const NOTICE_TIME: Duration = Duration::from_secs(2);

/// From 0 to 1. The title's backdrop may be silent, but its menus can still ask for a sound.
pub fn volume(role: Role, sound: SoundSettings) -> f32 {
    let is_on = sound.is_on && (role != Role::Onlooker || sound.in_demos);
    if is_on { sound.volume as f32 / SoundSettings::FULL_VOLUME as f32 } else { 0.0 }
}

/// Whether the game in sight is to be heard.
pub fn is_heard(is_playing: bool, sound: SoundSettings) -> bool {
    sound.is_on && (is_playing || sound.in_demos)
}

pub fn press(cx: &mut Context) {
    if cx.facts.abilities.reach != Reach::Local {
        return switch_bell(cx);
    }
    let was_heard = is_heard(cx.is_playing, cx.facts.settings.sound);
    if cx.is_playing {
        cx.change_settings(|settings| settings.sound.is_on = !was_heard);
    } else {
        // This is not saved: one demo with sound should not make every later title menu noisy.
        let sound = &mut cx.facts.settings.sound;
        (sound.in_demos, sound.is_on) = (!was_heard, sound.is_on || !was_heard);
    }
    if was_heard && cx.notice.is_none() {
        let text = format!("Sound off. {} brings it back", cx.facts.key_for(Action::Mute));
        cx.notice = Some((text, Some(cx.now + NOTICE_TIME)));
    }
}

/// It rings as it is switched on, since many terminals have their bell off.
pub fn switch_bell(cx: &mut Context) {
    cx.change_settings(|settings| settings.sound.bell ^= true);
    if cx.facts.settings.sound.bell {
        cx.bell.ring();
    }
}

/// What the key would do, if that is worth a place on the screen.
pub fn meaning(is_playing: bool, facts: &Facts) -> Option<&'static str> {
    let sound = facts.settings.sound;
    match facts.abilities.reach {
        Reach::Local if is_heard(is_playing, sound) => Some(MUTE),
        Reach::Local => Some("sound on"),
        Reach::Ssh | Reach::Hosted => (sound.bell && is_playing).then_some(MUTE),
    }
}
