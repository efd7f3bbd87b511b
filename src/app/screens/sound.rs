//! The settings for sound, and the reason if there can be none.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::mute;
use crate::app::screen::Step;
use crate::profile::{Action, Reach, SoundSettings};
use crate::sound::Soundtrack;
use crate::view::Row;

/// In percent.
const VOLUME_STEP: u32 = 10;

#[derive(Debug)]
pub struct Sound;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Switch,
    Volume,
    InDemos,
    Bell,
}

/// Why nothing can be heard, whatever the settings are.
fn obstacle(facts: &Facts) -> Option<&str> {
    match facts.abilities.reach {
        Reach::Local => facts.sound_trouble.as_deref().filter(|_| facts.settings.sound.is_on),
        Reach::Ssh | Reach::Hosted => Some("Over SSH, sound would come out of the wrong machine"),
    }
}

/// The item in Settings that leads here.
pub fn item<C>(choice: C, facts: &Facts) -> Item<C> {
    let sound = facts.settings.sound;
    let value = match obstacle(facts) {
        Some(_) if sound.bell && facts.abilities.reach != Reach::Local => "bell".into(),
        Some(_) => "silent".into(),
        None if sound.is_on => format!("{}%", sound.volume),
        None => "off".into(),
    };
    Item::new("Sound", choice)
        .valued(value)
        .noted(obstacle(facts).unwrap_or("The arrows set the volume. Enter has more"))
}

/// What the arrows do on that item.
pub fn turn(forwards: bool, cx: &mut Context) {
    let is_local = cx.facts.abilities.reach == Reach::Local;
    Sound.turn(if is_local { Setting::Volume } else { Setting::Bell }, forwards, cx);
}

impl Sound {
    /// It tries the device again, so that what it says of it is fresh.
    pub fn new(cx: &mut Context) -> Self {
        cx.speaker.play(Vec::new());
        Self
    }
}

impl Menu for Sound {
    type Choice = Setting;

    fn page(&self, facts: &Facts) -> Page<Setting> {
        let sound = facts.settings.sound;
        let key = format!("{} switches it in a game", facts.key_for(Action::Mute));
        let items = match facts.abilities.reach {
            Reach::Local => vec![
                Item::new("Volume", Setting::Volume)
                    .valued(format!("{}%", sound.volume))
                    .noted("Each step plays three notes"),
                Item::new("Sound", Setting::Switch).switched(sound.is_on).noted(key),
                Item::new("In demos", Setting::InDemos)
                    .switched(sound.in_demos)
                    .noted("Also hear the demo, and the table behind the title"),
            ],
            Reach::Ssh | Reach::Hosted => vec![
                Item::new("Bell", Setting::Bell)
                    .switched(sound.bell)
                    .noted("Your terminal's bell rings for goals and jackpots"),
            ],
        };
        let rows = obstacle(facts).map(|cause| Row::Text(format!("{cause}."))).into_iter();
        Page::new("Sound", rows.collect(), items).with_footer("↑↓ choose · ←→ change · Esc back")
    }

    fn choose(&mut self, setting: Setting, cx: &mut Context) -> Step {
        self.turn(setting, true, cx);
        Step::Stay
    }

    fn turn(&mut self, setting: Setting, forwards: bool, cx: &mut Context) {
        match setting {
            Setting::Bell => return mute::switch_bell(cx),
            Setting::InDemos => return cx.change_settings(|it| it.sound.in_demos ^= true),
            Setting::Switch => cx.change_settings(|it| it.sound.is_on ^= true),
            // It stops at the ends. Going round from silence to full volume would startle.
            Setting::Volume => cx.change_settings(|settings| {
                let SoundSettings { volume, is_on, .. } = &mut settings.sound;
                *is_on |= forwards;
                *volume = match forwards {
                    true => (*volume + VOLUME_STEP).min(SoundSettings::FULL_VOLUME),
                    false => volume.saturating_sub(VOLUME_STEP),
                };
            }),
        }
        cx.speaker.play(Soundtrack::sample(cx.facts.library.flagship()));
    }
}
