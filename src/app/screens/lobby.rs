//! Who is in a shared arcade and what they have done, and the ways to play them or watch them.

use std::sync::Arc;
use std::time::Duration;

use super::name_prompt::{NamePrompt, with_name};
use super::new_room::NewRoom;
use super::play;
use super::race::Race;
use super::room_prompt::RoomPrompt;
use super::scores::Scores;
use super::watch::Watch;
use crate::app::context::Context;
use crate::app::daily::Challenge;
use crate::app::facts::{Facts, Visitor};
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::app::time_words::milliseconds;
use crate::arcade::{Access, Gathering, Presence};
use crate::document::{grouped, printable};
use crate::game::Options;
use crate::table::{Mode, Table};
use crate::view::Row;

/// How often the list of visitors is looked at.
const REFRESH: Duration = Duration::from_millis(250);

/// How many lines the day's leaders and the feats have.
const NEWS_LINES: usize = 3;

/// The arcade, as it was when last looked at.
#[derive(Debug, Default)]
pub struct Lobby {
    others: Vec<Presence>,
    feats: Vec<String>,
    /// How many wait for a quick match of pinball, and of squash.
    challengers: [usize; 2],
    seen: Duration,
}

#[derive(Clone, Debug)]
pub enum Choice {
    Do(fn(&mut Context) -> Step),
    Watch(Presence),
}

fn item(label: &str, note: impl Into<String>, act: fn(&mut Context) -> Step) -> Item<Choice> {
    Item::new(label, Choice::Do(act)).noted(note)
}

/// Quick matches of pinball are on the table of the day.
fn table_for(mode: Mode, facts: &Facts) -> Arc<Table> {
    match mode {
        Mode::Pinball => Challenge::of(facts.today, &facts.library).table,
        _ => Arc::clone(facts.library.first(mode)),
    }
}

fn ask_for(mode: Mode, cx: &mut Context) -> Step {
    cx.ask_for_match(&table_for(mode, &cx.facts), Access::Public);
    Step::Stay
}

fn race_item() -> Item<Choice> {
    item("Race a recording", "Two minutes against a replay from the leaderboard", |_| open(Race))
}

fn lag(round_trip: Option<Duration>) -> String {
    format!("{:>7}", round_trip.map(milliseconds).unwrap_or_default())
}

impl Lobby {
    /// It has the host's message at its head, so the headline can go.
    pub fn enter(cx: &mut Context) -> Step {
        cx.headline = None;
        open(Self::new(cx))
    }

    pub fn new(cx: &Context) -> Self {
        let Some(visit) = &cx.visit else { return Self::default() };
        let challengers = [Mode::Pinball, Mode::Squash].map(|mode| visit.challengers(mode));
        Self { others: visit.others(), feats: visit.arcade.feats(), challengers, seen: cx.now }
    }

    fn news(&self, visitor: &Visitor) -> Vec<Row> {
        let leader = |line: usize| {
            let score = visitor.bulletin.leaders.get(line)?;
            let table =
                if score.day().is_some() { "Daily".into() } else { printable(&score.table) };
            Some(format!("{table}: {} {}", printable(&score.initials), grouped(score.points)))
        };
        let lines = visitor.bulletin.leaders.len().max(self.feats.len()).clamp(1, NEWS_LINES);
        let line = |line| {
            let or = |words: &str| if line == 0 { words.to_owned() } else { String::new() };
            let feat = self.feats.get(line).cloned().unwrap_or_else(|| or("Nothing yet"));
            Row::Columns([leader(line).unwrap_or_else(|| or("Nobody yet")), feat])
        };
        let heading = Row::Headings(["Today's leaders", "Lately"]);
        std::iter::once(heading).chain((0..lines).map(line)).collect()
    }

    fn ways_to_play(&self, visitor: &Visitor, facts: &Facts) -> Vec<Item<Choice>> {
        let [pinball, squash] = self
            .challengers
            .map(|count| if count > 0 { format!("{count} waiting") } else { String::new() });
        let table = &table_for(Mode::Pinball, facts).name;
        let rating = match visitor.rating {
            Some(rating) => format!("Your rating is {rating}"),
            None => "Matches between two keys are rated".into(),
        };
        let name = visitor.name.as_deref().unwrap_or("none yet");
        vec![
            item(
                "Quick match: pinball",
                format!("Two to four at once on {table}, for two minutes"),
                |cx| with_name(|cx| ask_for(Mode::Pinball, cx), cx),
            )
            .valued(pinball),
            item(
                "Quick match: squash",
                format!("Against the next visitor who asks. {rating}"),
                |cx| with_name(|cx| ask_for(Mode::Squash, cx), cx),
            )
            .valued(squash),
            item("Open a room", "A match with friends: you get a code to give them", |cx| {
                with_name(|_| open(NewRoom), cx)
            }),
            item("Join a room", "With a friend's code, or to get back to a match", |cx| {
                with_name(|_| open(RoomPrompt::default()), cx)
            }),
            race_item(),
            item("High scores", "Each player's best on each table, to watch", |_| open(Scores)),
            item("Your name", "What others see", |_| open(NamePrompt::default()))
                .valued(format!("{name} {}", lag(facts.link.round_trip))),
        ]
    }

    fn visitors(&self) -> impl Iterator<Item = Item<Choice>> {
        self.others.iter().enumerate().map(|(index, presence)| {
            let mut item = Item::new(&presence.name, Choice::Watch(presence.clone()));
            item.face.starts_group = index == 0;
            let (doing, note) = match &presence.playing {
                Some(table) => (table.as_str(), "Enter watches their game"),
                None => ("browsing", "Not in a game just now"),
            };
            item.valued(format!("{doing} {:>11} {}", presence.score, lag(presence.round_trip)))
                .noted(note)
        })
    }
}

/// What stands in place of the news and the ways to play, while they wait for a match.
fn waiting(gathering: &Gathering) -> (Vec<Row>, Vec<Item<Choice>>) {
    let Gathering { table, names, code, seconds, .. } = gathering;
    let words = match (seconds, &names[..]) {
        (Some(seconds), _) => format!("{} play {table} in {seconds} s", names.join(", ")),
        (_, [_]) => format!("Waiting for an opponent at {table}"),
        _ => format!("{} are ready for {table}", names.join(", ")),
    };
    let mut rows = vec![Row::Text(words)];
    if let Some(code) = code {
        rows.extend([
            Row::Picture(format!("Your room's code is {code}")),
            Row::Text("Friends enter it under Lobby, Join a room.".into()),
        ]);
    }
    let start = item("Start the match", "With those who are here", |cx| {
        cx.seat.iter().for_each(|seat| seat.begin(cx.now));
        Step::Stay
    });
    let others = [
        item("Play while you wait", "Your game is paused when the match begins", |cx| {
            play::start(&Arc::clone(cx.facts.library.flagship()), Options::default(), cx)
        }),
        race_item(),
        item("Stop waiting", "Esc leaves the lobby, and keeps your seat", |cx| {
            cx.sit(None);
            Step::Stay
        }),
    ];
    (rows, (code.is_some() && names.len() > 1).then_some(start).into_iter().chain(others).collect())
}

impl Menu for Lobby {
    type Choice = Choice;
    const NEEDS_BOX: bool = true;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Choice> {
        let nobody = Visitor::default();
        let visitor = facts.visitor.as_ref().unwrap_or(&nobody);
        let (rows, mut items) = match &visitor.gathering {
            Some(gathering) => waiting(gathering),
            None => (self.news(visitor), self.ways_to_play(visitor, facts)),
        };
        let message =
            visitor.bulletin.message.iter().flat_map(|it| [Row::Text(it.clone()), Row::Gap]);
        items.extend(self.visitors());
        let title = format!("Lobby: {} here", self.others.len() + 1);
        Page::new(title, message.chain(rows).collect(), items)
            .in_edition(visitor.gathering.is_some().into())
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        match choice {
            Choice::Do(act) => act(cx),
            Choice::Watch(presence) => Watch::new(presence, cx.now).map_or(Step::Stay, Step::open),
        }
    }

    fn refreshed(&self, cx: &Context) -> Option<Self> {
        (cx.now >= self.seen + REFRESH).then(|| Self::new(cx))
    }

    fn deadline(&self) -> Option<Duration> {
        Some(self.seen + REFRESH)
    }
}
