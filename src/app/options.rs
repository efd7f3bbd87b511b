//! The screens that change things: settings, keys, and how a game of pinball is set up.

use super::menu::{Command, Item, Page, Screen};
use super::{App, Request};
use crate::game::pinball::{MOST_PLAYERS, Supply};
use crate::profile::{Action, Choice, Context, Key, Keymap, Settings, step};
use crate::view::{self, Row};

/// Something that steps through its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Glyphs,
    Color,
    Zoom,
    ReducedMotion,
    VelocityArrow,
    Players,
    Practice,
    MatchLength,
}

/// A match is the best of 1, 3 or 5 games.
const MATCH_LENGTHS: usize = 3;

pub fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

impl App {
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        self.requests.push(Request::SaveSettings(Box::new([old, self.settings.clone()])));
    }

    pub(super) fn turn(&mut self, dial: Dial, forwards: bool) {
        match dial {
            Dial::Glyphs => {
                self.change_settings(|settings| settings.glyphs = settings.glyphs.stepped(forwards))
            }
            Dial::Color => {
                self.change_settings(|settings| settings.color = settings.color.stepped(forwards))
            }
            Dial::Zoom => {
                self.change_settings(|settings| settings.zoom = settings.zoom.stepped(forwards))
            }
            Dial::ReducedMotion => self.change_settings(|settings| settings.reduced_motion ^= true),
            Dial::VelocityArrow => self.change_settings(|settings| settings.velocity_arrow ^= true),
            Dial::Players => {
                let players = &mut self.pinball_format.players;
                *players = 1 + step(*players - 1, MOST_PLAYERS, forwards);
            }
            Dial::MatchLength => {
                let best_of = &mut self.squash_format.best_of;
                *best_of = 1 + 2 * step(*best_of as usize / 2, MATCH_LENGTHS, forwards) as u32;
            }
            Dial::Practice => {
                let balls = &mut self.pinball_format.balls;
                *balls = if *balls == Supply::Usual { Supply::Unlimited } else { Supply::Usual };
            }
        }
    }

    pub(super) fn settings_page(&self) -> Page {
        let settings = &self.settings;
        let dial = |label, dial, value: &str, note| {
            Item::new(label, Command::Turn(dial)).valued(value).noted(note)
        };
        let chosen = |setting: &str, in_use: &str| {
            if setting == in_use { in_use.to_owned() } else { format!("{setting}: {in_use}") }
        };
        let glyphs = chosen(settings.glyphs.name(), Some(self.look().glyphs).name());
        let color = chosen(settings.color.name(), Some(self.color_depth()).name());
        let items = vec![
            dial("Glyphs", Dial::Glyphs, &glyphs, "Above should be a ball, an arch and a flipper"),
            dial("Colour", Dial::Color, &color, "True colour, 256, 16 or none"),
            dial(
                "Zoom",
                Dial::Zoom,
                settings.zoom.name(),
                "Follow the ball closely. Auto does so in a small window",
            ),
            dial(
                "Reduced motion",
                Dial::ReducedMotion,
                on_or_off(settings.reduced_motion),
                "No flashes, blinking or shake",
            ),
            dial(
                "Velocity arrow",
                Dial::VelocityArrow,
                on_or_off(settings.velocity_arrow),
                "Where the ball will be in a tenth of a second",
            ),
            Item::new("Keys", Command::Open(Screen::Keys)).noted("Choose other keys"),
            Item::new("Test the keyboard", Command::Open(Screen::KeyTest))
                .noted("See what this terminal reports"),
        ];
        let preview = view::preview(self.look().glyphs).into_iter().map(Row::Picture).collect();
        Page::new("Settings", preview, items).with_footer("↑↓ choose · ←→ change · Esc back")
    }

    pub(super) fn keys_page(&self) -> Page {
        let (mut items, mut context) = (Vec::new(), Context::Pinball);
        for action in Action::all() {
            let keys: Vec<String> =
                self.settings.keys.keys(action).iter().map(Key::to_string).collect();
            let label = action.name().replace('_', " ");
            let mut item =
                Item::new(label, Command::Open(Screen::Rebind(action))).valued(keys.join(" "));
            item.face.starts_group = std::mem::replace(&mut context, action.context()) != context;
            items.push(item);
        }
        items.push(Item::new("Back to the usual keys", Command::UsualKeys).starting_group());
        Page::new("Keys", Vec::new(), items).with_footer("↑↓ choose · Enter changes · Esc back")
    }

    pub(super) fn rebind_page(action: Action) -> Page {
        Page::new(
            "New key",
            vec![Row::Text(format!("Press the key for {}", action.name().replace('_', " ")))],
            Vec::new(),
        )
    }

    pub(super) fn rebind(&mut self, action: Action, key: Key) {
        if key != Key::Escape {
            self.change_settings(|settings| settings.keys.rebind(action, key));
        }
        self.menus.pop();
    }

    pub(super) fn restore_usual_keys(&mut self) {
        self.change_settings(|settings| settings.keys = Keymap::default());
    }
}
