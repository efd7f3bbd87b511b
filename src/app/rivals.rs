//! The others in a match of pinball, as one of its players sees them.

use std::time::Duration;

use super::screen::Layers;
use super::session::Session;
use super::time_words::time_left;
use crate::arcade::{Entrant, Place};
use crate::document::grouped;
use crate::view::{Remarks, Row, Standings};

/// How often the scores are read, and how long a rival's table stays before a new leader's.
const REFRESH: Duration = Duration::from_millis(250);
const SHORTEST_SHOWING: Duration = Duration::from_secs(8);

#[derive(Debug, Default)]
pub struct Rivals {
    pub standings: Standings,
    /// The table that stands beside the player's own, its caption, and since when.
    shown: Option<(Session, String, Duration)>,
    due: Duration,
}

fn name(entrant: &Entrant) -> String {
    match entrant {
        Entrant { is_recording: true, name, .. } => format!("{name}, a recording"),
        Entrant { has_forfeited: true, name, .. } => format!("{name} (left)"),
        Entrant { name, .. } => name.clone(),
    }
}

impl Rivals {
    pub fn follow(&mut self, place: &Place, own: &mut Session, now: Duration) {
        match place.take_attack() {
            Some((hazard, Some(name))) => {
                own.show_hint(&format!("{name} sent: {}", hazard.name()), now)
            }
            Some((hazard, None)) => own.show_hint(&format!("You sent: {}", hazard.name()), now),
            None => {}
        }
        if now >= self.due {
            self.due = now + REFRESH;
            self.refresh(&place.entrants(), own, now);
        }
        if let Some((session, ..)) = &mut self.shown {
            session.follow(now, |_| {});
        }
    }

    fn refresh(&mut self, entrants: &[Entrant], own: &Session, now: Duration) {
        let left = own.game.lock().game().pinball().and_then(|it| it.time_left()).unwrap_or(0);
        let time = ("Time".into(), time_left(left), false);
        let line = |it: &Entrant| {
            let name = match it {
                Entrant { is_oneself: true, .. } => "You",
                Entrant { is_recording: true, .. } => "Recording",
                Entrant { name, .. } => name,
            };
            (name.into(), grouped(it.score), it.is_oneself)
        };
        self.standings = std::iter::once(time).chain(entrants.iter().map(line)).collect();
        let gives_way = |leader: &&Entrant| {
            let shown = self.shown.as_ref();
            shown.is_none_or(|it| it.0.game != leader.game && now >= it.2 + SHORTEST_SHOWING)
        };
        if let Some(leader) = entrants.iter().find(|it| !it.is_oneself).filter(gives_way) {
            self.shown = Some((Session::join(leader.game.clone()), name(leader), now));
        }
    }

    pub fn draw(&mut self, layers: &mut Layers) {
        if let Some((session, name, _)) = &mut self.shown {
            let mut own = Layers::default();
            session.draw(Remarks::default(), &mut own);
            layers.beside = own.picture.map(|picture| (picture, name.clone()));
        }
    }
}

/// Whoever is ahead of all the others.
pub fn winner(entrants: &[Entrant]) -> Option<&Entrant> {
    let (first, rest) = entrants.split_first()?;
    rest.iter().all(|it| it.has_forfeited || it.score < first.score).then_some(first)
}

/// The rows that tell how it ended.
pub fn result(entrants: &[Entrant]) -> Vec<Row> {
    let verdict = match winner(entrants) {
        Some(winner) if winner.is_oneself => "★ You win ★".into(),
        Some(winner) if winner.is_recording => "The recording wins".into(),
        Some(winner) => format!("{} wins", winner.name),
        None => "A tie".into(),
    };
    let line = |(it, place): (&Entrant, usize)| Row::Score {
        who: format!("{place}. {}", name(it)),
        points: grouped(it.score),
        is_marked: it.is_oneself,
    };
    [Row::Text(verdict), Row::Gap].into_iter().chain(entrants.iter().zip(1..).map(line)).collect()
}
