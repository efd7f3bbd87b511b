//! The settings.

use super::keys::Keys;
use super::lag::{self, Lag};
use super::sound::{self, Sound};
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::profile::Choice;
use crate::view::{Row, preview};

#[derive(Debug)]
pub struct Settings;

#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Glyphs,
    Color,
    Zoom,
    ReducedMotion,
    VelocityArrow,
    Ghost,
    Sound,
    Lag,
    Keys,
}

/// A setting's value, and what that comes to if it is left to the terminal.
fn chosen(setting: &str, in_use: &str) -> String {
    if setting == in_use { in_use.to_owned() } else { format!("{setting}: {in_use}") }
}

impl Menu for Settings {
    type Choice = Setting;

    fn page(&self, facts: &Facts) -> Page<Setting> {
        let (settings, glyphs) = (&facts.settings, facts.look().glyphs);
        let items = vec![
            Item::new("Glyphs", Setting::Glyphs)
                .valued(chosen(settings.glyphs.name(), Some(glyphs).name()))
                .noted("Above should be a ball, an arch and a flipper"),
            Item::new("Colour", Setting::Color)
                .valued(chosen(settings.color.name(), Some(facts.color_depth()).name()))
                .noted("True colour, 256, 16 or none"),
            Item::new("Zoom", Setting::Zoom)
                .valued(settings.zoom.name())
                .noted("Follow the ball closely. Auto does so in a small window"),
            Item::new("Reduced motion", Setting::ReducedMotion)
                .switched(settings.reduced_motion)
                .noted("No flashes, blinking or shake"),
            Item::new("Velocity arrow", Setting::VelocityArrow)
                .switched(settings.velocity_arrow)
                .noted("Where the ball will be in a tenth of a second"),
            Item::new("Ghost", Setting::Ghost)
                .valued(settings.ghost.name().replace('-', " + "))
                .noted("Race your best game or the leader's, and see its ball"),
            sound::item(Setting::Sound, facts),
            Item::new("Lag correction", Setting::Lag)
                .valued(lag::summary(facts))
                .noted("Aim over a slow link as you would at the keyboard"),
            Item::new("Keys", Setting::Keys).noted("Choose other keys, or test the keyboard"),
        ];
        let rows = preview(glyphs).into_iter().map(Row::Picture).collect();
        Page::new("Settings", rows, items).with_footer("↑↓ choose · ←→ change · Esc back")
    }

    fn choose(&mut self, setting: Setting, cx: &mut Context) -> Step {
        match setting {
            Setting::Sound => return open(Sound::new(cx)),
            Setting::Lag => return open(Lag),
            Setting::Keys => return open(Keys),
            _ => self.turn(setting, true, cx),
        }
        Step::Stay
    }

    fn turn(&mut self, setting: Setting, forwards: bool, cx: &mut Context) {
        match setting {
            Setting::Glyphs => cx.change_settings(|it| it.glyphs = it.glyphs.stepped(forwards)),
            Setting::Color => cx.change_settings(|it| it.color = it.color.stepped(forwards)),
            Setting::Zoom => cx.change_settings(|it| it.zoom = it.zoom.stepped(forwards)),
            Setting::ReducedMotion => cx.change_settings(|it| it.reduced_motion ^= true),
            Setting::VelocityArrow => cx.change_settings(|it| it.velocity_arrow ^= true),
            Setting::Ghost => cx.change_settings(|it| it.ghost = it.ghost.stepped(forwards)),
            Setting::Sound => sound::turn(forwards, cx),
            Setting::Lag | Setting::Keys => {}
        }
    }
}
