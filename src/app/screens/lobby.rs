//! Who is in a shared arcade, and the ways to play them or watch them.

use std::time::Duration;

use super::name_prompt::{NamePrompt, with_name};
use super::room_prompt::RoomPrompt;
use super::scores::Scores;
use super::versus::Versus;
use super::watch::Watch;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::hud::milliseconds;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::arcade::Presence;
use crate::table::Mode;

/// How often the list of visitors is looked at.
const REFRESH: Duration = Duration::from_millis(250);

/// The arcade, as it was when last looked at.
#[derive(Debug, Default)]
pub struct Lobby {
    others: Vec<Presence>,
    has_challenger: bool,
    seen: Duration,
}

#[derive(Clone, Debug)]
pub enum Choice {
    QuickMatch,
    OpenRoom,
    JoinRoom,
    Leaderboard,
    Name,
    Watch(Presence),
}

impl Lobby {
    pub fn new(cx: &Context) -> Self {
        let Some(visit) = &cx.visit else { return Self::default() };
        Self { others: visit.others(), has_challenger: visit.has_challenger(cx.now), seen: cx.now }
    }
}

/// Takes a seat: against anyone who is waiting if the match `is_public`, or else in a new room.
fn sit(is_public: bool, cx: &mut Context) -> Step {
    let Some(visit) = &cx.visit else { return Step::Stay };
    let court = cx.facts.library.first(Mode::Squash);
    let place = is_public.then(|| visit.join_anyone(cx.now)).flatten();
    let place = place.unwrap_or_else(|| visit.open_room(court, is_public, &mut cx.random, cx.now));
    Step::open(Versus::new(place))
}

fn with_lag(text: &str, round_trip: Option<Duration>) -> String {
    round_trip.map_or_else(|| text.into(), |lag| format!("{text} {:>6}", milliseconds(lag)))
}

impl Menu for Lobby {
    type Choice = Choice;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let name = facts.visitor.as_ref().and_then(|visitor| visitor.name.as_deref());
        let mut items = vec![
            Item::new("Quick match", Choice::QuickMatch)
                .noted("Squash against the next visitor who asks")
                .valued(if self.has_challenger { "1 waiting" } else { "" }),
            Item::new("Open a room", Choice::OpenRoom)
                .noted("Squash against a friend: you get a code to give them"),
            Item::new("Join a room", Choice::JoinRoom)
                .noted("With a friend's code, or to get back to a match"),
            Item::new("Leaderboard", Choice::Leaderboard).noted("Each player's best on each table"),
            Item::new("Your name", Choice::Name)
                .valued(with_lag(name.unwrap_or("none yet"), facts.link.round_trip))
                .noted("What others see"),
        ];
        items.extend(self.others.iter().enumerate().map(|(index, presence)| {
            let mut item = Item::new(&presence.name, Choice::Watch(presence.clone()));
            item.face.starts_group = index == 0;
            let (doing, note) = match &presence.playing {
                Some(table) => (table.as_str(), "Enter watches their game"),
                None => ("browsing", "Not in a game just now"),
            };
            item.valued(with_lag(doing, presence.round_trip)).noted(note)
        }));
        Page::new(format!("Lobby: {} here", self.others.len() + 1), Vec::new(), items)
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        match choice {
            Choice::QuickMatch => with_name(|cx| sit(true, cx), cx),
            Choice::OpenRoom => with_name(|cx| sit(false, cx), cx),
            Choice::JoinRoom => with_name(|_| open(RoomPrompt::default()), cx),
            Choice::Leaderboard => open(Scores),
            Choice::Name => open(NamePrompt::default()),
            Choice::Watch(presence) => Watch::new(presence, cx.now).map_or(Step::Stay, Step::open),
        }
    }

    fn refreshed(&self, cx: &Context) -> Option<Self> {
        (cx.now >= self.seen + REFRESH).then(|| Self::new(cx))
    }
}
