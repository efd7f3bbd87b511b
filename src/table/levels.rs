//! Joins the levels of a table: subways to their exits, and ramps to decks. It also checks that no
//! ball is put down in mid-air or inside something.

use std::collections::HashMap;
use std::ops::Range;

use glam::DVec2;

use super::element::SubwayRequest;
use super::{Group, Part, PartId, PartKind, Table};
use crate::document::{Fault, unknown};
use crate::physics::{Layer, Response, Shape};

const MOST_DECKS: usize = 16;

/// The places along an opening at which a ball is tried.
const SAMPLES: u32 = 32;

/// Tells each saucer that has a `to` where its subway comes out.
pub fn dig_subways(
    parts: &mut [Part],
    groups: &[Group],
    requests: &[SubwayRequest],
) -> Result<(), Fault> {
    let named = || groups.iter().filter_map(|group| Some((group.name.as_deref()?, &group.parts)));
    let saucers = || named().filter(|(_, members)| parts[members[0].0].is_saucer());
    let by_name: HashMap<&str, &Vec<PartId>> = named().collect();
    let can_eject = |exit: PartId| {
        let own = requests.binary_search_by_key(&exit, |request| request.entrance);
        own.map_or(true, |index| requests[index].has_eject)
    };
    let exit_for = |request: &SubwayRequest| {
        let name = request.exit.as_str();
        let cause = match by_name.get(name).map(|members| &members[..]) {
            None => unknown("saucer", name, saucers().map(|saucer| saucer.0)),
            Some([_, _, ..]) => format!("`{name}` is several parts; name one, such as `{name}.1`"),
            Some(&[exit]) if exit == request.entrance => "a subway cannot lead to itself".into(),
            Some(&[exit]) if parts[exit.0].is_saucer() && can_eject(exit) => return Ok(exit),
            Some(&[exit]) if parts[exit.0].is_saucer() => {
                format!("the saucer `{name}` needs an `eject`, since this subway comes out there")
            }
            Some(_) => format!("`to` must name a saucer, and `{name}` is not one"),
        };
        Err(Fault::new(request.span.clone(), cause))
    };
    let exits: Vec<PartId> = requests.iter().map(exit_for).collect::<Result<_, _>>()?;
    for (request, exit) in requests.iter().zip(exits) {
        if let PartKind::Saucer { subway, .. } = &mut parts[request.entrance.0].kind {
            *subway = Some(exit);
        }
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

impl Table {
    /// The highest floor that there is at a place.
    pub fn floor_at(&self, place: DVec2) -> Layer {
        let is_there = |part: &Part| match &part.kind {
            PartKind::Deck { outline, .. } => encloses(outline, place),
            _ => false,
        };
        if self.parts.iter().any(is_there) { Layer::Deck } else { Layer::Floor }
    }
}

/// Where a ball lands when it crosses the edge of a deck, or comes onto one.
fn landing_layer(response: Response) -> Option<Layer> {
    match response {
        Response::Edge => Some(Layer::Floor),
        Response::Landing => Some(Layer::Deck),
        _ => None,
    }
}

/// Whether a ray from `place` crosses the closed `outline` an odd number of times.
fn encloses(outline: &[DVec2], place: DVec2) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = edges.filter(|&(a, b)| {
        (a.y > place.y) != (b.y > place.y)
            && place.x < a.x + (b.x - a.x) * (place.y - a.y) / (b.y - a.y)
    });
    crossings.count() % 2 == 1
}
