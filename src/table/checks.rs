//! What can only be checked once a table is whole: that a court is closed, and that no ball is put
//! down in mid-air or inside something.

use std::ops::Range;

use glam::DVec2;

use super::outline::encloses;
use super::{Court, Part, PartKind, Table};
use crate::document::Fault;
use crate::physics::{Ball, Layer, Response, Shape};

/// A larger squash ball would not fit between the lines.
const LARGEST_BALL: f64 = 30.0;

/// A shot's speed follows from gravity, in cm/s². With less, none would leave the racket.
const LEAST_COURT_GRAVITY: f64 = 1.0;

const MOST_DECKS: usize = 16;

/// The places along an opening at which a ball is tried.
const SAMPLES: u32 = 32;

/// Checks that the rest of the file makes a court of it. `span` is its section's header.
pub fn check_court(table: &Table, court: &Court, span: Range<usize>) -> Result<(), Fault> {
    let (length, ceiling) = (court.length(), court.ceiling());
    let sides = [
        ("front wall", 0.0, ceiling / 2.0),
        ("back wall", length, ceiling / 2.0),
        ("floor", length / 2.0, 0.0),
        ("ceiling", length / 2.0, ceiling),
    ];
    let is_open = |&(_, depth, height): &(&str, f64, f64)| {
        let probe = table.ball.launched(court.place(depth, height), DVec2::ZERO);
        let overlap = table.world.deepest_overlap(&probe, None);
        overlap.is_none_or(|(_, depth)| depth < probe.radius * 0.99)
    };
    let cause = if !table.area().encloses(court.bounds) {
        format!("the court is not within the table, whose size is {}", table.size)
    } else if let Some((side, ..)) = sides.into_iter().find(is_open) {
        format!("the court needs a [[wall]] as its {side}")
    } else if table.world.medium().gravity < LEAST_COURT_GRAVITY {
        format!("squash needs `gravity` in [physics] to be at least {LEAST_COURT_GRAVITY} cm/s²")
    } else if table.ball.radius > LARGEST_BALL {
        format!("a squash ball's `radius` must be at most {LARGEST_BALL}")
    } else {
        return Ok(());
    };
    Err(Fault::new(span, cause))
}

pub fn check_starts(table: &Table, starts: Vec<(Ball, Range<usize>)>) -> Result<(), Fault> {
    let mut world = table.world.clone();
    for (ball, span) in starts {
        let place = if !table.area().contains(ball.position) {
            format!("outside the table, whose size is {}", table.size)
        } else if let Some(body) = world.obstacle(&ball) {
            match table.owner(body).map(|part| table.part(part)) {
                Some(part) => format!("inside the {} on line {}", part.element, part.line),
                None => "inside another ball".to_owned(),
            }
        } else {
            world.add_ball(ball);
            continue;
        };
        return Err(Fault::new(span, format!("the ball starts {place}")));
    }
    Ok(())
}

/// `spans` holds the header of each part's section.
pub fn check_decks(table: &Table, spans: &[Range<usize>]) -> Result<(), Fault> {
    let mut decks: Vec<&[DVec2]> = Vec::new();
    for (part, span) in table.parts.iter().zip(spans) {
        let PartKind::Deck { outline, .. } = &part.kind else { continue };
        let cause = if decks.len() == MOST_DECKS {
            format!("too many decks: the limit is {MOST_DECKS}")
        } else if part.is_switched {
            "a rule switches this deck, but a deck is always there".to_owned()
        } else {
            decks.push(outline);
            continue;
        };
        return Err(Fault::new(span.clone(), cause));
    }
    for (part, span) in table.parts.iter().zip(spans) {
        if let Some(cause) = flaw(table, part, &decks) {
            return Err(Fault::new(span.clone(), cause));
        }
    }
    Ok(())
}

fn flaw(table: &Table, part: &Part, decks: &[&[DVec2]]) -> Option<String> {
    let is_on_a_deck = |place| decks.iter().any(|outline| encloses(outline, place));
    let what = part.element;
    if part.layer == Layer::Deck && decks.is_empty() {
        return Some(format!("this {what} has `layer = \"deck\"`, but there is no [[deck]]"));
    }
    let holds_a_ball = part.is_saucer() || part.captive().is_some();
    if part.layer == Layer::Deck && holds_a_ball && !is_on_a_deck(part.center) {
        return Some(format!(
            "this {what} has `layer = \"deck\"`, but is outside every deck's rim"
        ));
    }
    let opening = table.world.colliders()[part.colliders().next()?.0];
    let (Shape::Segment(line), layer) = (opening.shape, landing_layer(opening.response)?) else {
        return None;
    };
    // The ends of a rim or a rail keep a ball's centre a radius away.
    let [a, b] = line.ends();
    let inset = (b - a).clamp_length_max(table.ball.radius);
    (0..=SAMPLES).find_map(|sample| {
        let place = (a + inset).lerp(b - inset, f64::from(sample) / f64::from(SAMPLES));
        if layer == Layer::Deck && !is_on_a_deck(place) {
            return Some("this ramp has `to = \"deck\"`, but ends outside every deck's rim".into());
        }
        let mut ball = table.ball.launched(place, DVec2::ZERO);
        ball.layer = layer;
        let other = table.part(table.owner(table.world.obstacle(&ball)?)?);
        let (onto, line) = (other.element, other.line);
        Some(format!("this {what} would drop a ball onto the {onto} on line {line}"))
    })
}

/// Where a ball lands when it crosses the edge of a deck, or comes onto one.
fn landing_layer(response: Response) -> Option<Layer> {
    match response {
        Response::Edge => Some(Layer::Floor),
        Response::Landing => Some(Layer::Deck),
        _ => None,
    }
}
