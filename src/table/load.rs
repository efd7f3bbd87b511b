//! Reads a whole file.

use std::ops::Range;

use glam::DVec2;

use super::catalogue::{ELEMENTS, Entry};
use super::checks::{check_court, check_decks, check_starts};
use super::decor::DecorSections;
use super::element::{Element, Layout, read_ball};
use super::group::{Tag, gather, name_flaw};
use super::medal::read_medals;
use super::rule_sections::RuleSections;
use super::subways::dig_subways;
use super::version::{text_digest, version};
use super::{Action, Rulebook, Subject, Trigger, Voice};
use super::{
    Colors, Court, Group, LONGEST_BALL_SAVE, Mode, Part, PartId, PartKind, Plunger, Table,
};
use crate::document::Fault;
use crate::document::FileError;
use crate::document::Lines;
use crate::document::read_document;
use crate::document::{Section, Within};
use crate::physics::{Ball, MAX_SPEED, Medium, Sixteenth, World};

/// The most sections in a file, and the most parts that they make.
const MAX_ELEMENTS: usize = 10_000;

/// The most segments, arcs and circles.
const MAX_SHAPES: usize = 20_000;

/// The most parts with blades, the most fields, and the most captive balls. Every tick visits
/// each of these.
const MAX_MOVING: usize = 256;

/// The most counters, goals, timers, choices and rules together.
const MAX_RULES: usize = 1_000;

/// The version of the file format that this program reads.
const FORMAT: u32 = 1;

impl Table {
    /// Reads the contents of the file called `file`.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        read_document(file, bytes, read)
    }
}

fn read(mut top: Section<'_>, text: &str) -> Result<Table, Fault> {
    let lines = Lines::new(text);
    if let Some(format) = top.whole("format", 1, u32::MAX).filter(|&format| format > FORMAT) {
        return Err(Fault::new(
            top.span_of("format"),
            format!("format {format} needs a newer carom; this one reads {FORMAT}"),
        ));
    }
    let name = top.required("name", Section::text).to_owned();
    let description = top.text("description").unwrap_or_default().to_owned();
    let author = top.text("author").map(str::to_owned);
    let mode = top
        .choice(
            "mode",
            &[Mode::Pinball, Mode::Squash, Mode::Sandbox].map(|mode| (mode.name(), mode)),
        )
        .unwrap_or_default();
    let size = top.required("size", |keys, key| keys.pair(key, Within::POSITIVE));
    let axis = top.number("axis", Within::ANY).unwrap_or(size.x / 2.0);
    let [physics, colors, game, plunger, ball] =
        ["physics", "colors", "game", "plunger", "ball"].map(|key| top.section(key));
    let court = top.section("court");
    if court.is_some() != (mode == Mode::Squash) {
        top.reject("mode", "must be \"squash\" if there is a [court] section, and only then");
    }
    let elements = ELEMENTS.map(|entry| (entry, top.sections(entry.word)));
    let rules = RuleSections::of(&mut top);
    let decor = DecorSections::of(&mut top);
    let (voice, tunes) = (top.section("voice"), top.sections("tune"));
    let medals = top.sections("medal");
    top.finish()?;
    let count = elements.iter().map(|(_, sections)| sections.len()).sum();
    within_limit(0..0, count, MAX_ELEMENTS, "elements")?;
    within_limit(0..0, rules.len(), MAX_RULES, "counters, goals, timers, choices and rules")?;

    let medium = optional(physics, read_medium)?.unwrap_or_default();
    let colors = optional(colors, Colors::read)?.unwrap_or_default();
    let plunger = optional(plunger, read_plunger)?;
    let court = optional(court, |keys| (Court::read(keys), keys.span.clone()))?;
    let (balls_per_game, ball_save) = optional(game, |keys| {
        (keys.whole("balls", 1, 99), keys.number("ball_save", Within(0.0, LONGEST_BALL_SAVE)))
    })?
    .unwrap_or_default();
    let (ball, serve_spread, start) = optional(ball, |keys| {
        let radius = keys.required("radius", Section::length);
        let ball = read_ball(keys, Ball::new(DVec2::ZERO, radius));
        (ball, keys.number("spread", Within(0.0, MAX_SPEED)), keys.span_of("start"))
    })?
    .ok_or_else(|| {
        Fault::new(0..0, "the file needs a [ball] section, with `radius` and `start`")
    })?;

    let mut layout = Layout::new(size, ball, colors);
    let mut starts = vec![(ball, start)];
    for (entry, sections) in elements {
        for (index, mut keys) in sections.into_iter().enumerate() {
            let first = layout.parts.len();
            lay(&mut layout, (entry, index), &mut keys, axis, &lines)?;
            let captives = layout.parts[first..].iter().filter_map(Part::captive);
            starts.extend(captives.map(|ball| (ball, keys.span.clone())));
            within_limit(keys.span.clone(), layout.parts.len(), MAX_ELEMENTS, "elements")?;
            within_limit(
                keys.span.clone(),
                layout.colliders.len(),
                MAX_SHAPES,
                "segments, arcs and circles",
            )?;
            let moving = layout.paddles.len().max(layout.fields.len()).max(starts.len() - 1);
            within_limit(keys.span, moving, MAX_MOVING, "moving parts of one kind")?;
        }
    }
    let groups = gather(&mut layout.parts, &layout.tags);
    dig_subways(&mut layout.parts, &groups, &layout.subways)?;
    let decor = decor.read(size, axis)?;
    let voice = Voice::read(voice, tunes)?;
    let rulebook = rules.read(&layout.parts, &groups, &decor, &voice, &lines)?;
    let medals = read_medals(medals, &groups, &rulebook)?;
    mark_switched(&mut layout.parts, &groups, &rulebook);
    let parts_where = |test: fn(&Part) -> bool| {
        (0..layout.parts.len()).filter(|&id| test(&layout.parts[id])).map(PartId).collect()
    };
    let mut table = Table {
        mechanisms: parts_where(Part::is_mechanism),
        flippers: parts_where(|part| matches!(part.kind, PartKind::Flipper { .. })),
        name,
        description,
        author,
        mode,
        size,
        axis,
        source: text.into(),
        digest: text_digest(text),
        version: 0,
        colors,
        decor,
        voice,
        medals,
        ball,
        serve_spread,
        plunger,
        court: court.as_ref().map(|court| court.0),
        balls_per_game: balls_per_game.unwrap_or(3),
        ball_save: ball_save.unwrap_or(0.0),
        rulebook,
        groups,
        collider_owners: (layout.parts.iter().zip(0..))
            .flat_map(|(part, id)| part.colliders().map(move |_| PartId(id)))
            .collect(),
        paddle_owners: layout.paddles.iter().map(|paddle| paddle.0).collect(),
        world: assemble(medium, &layout),
        parts: layout.parts,
    };
    if let Some((court, span)) = court {
        check_court(&table, &court, span)?;
    }
    check_decks(&table, &layout.spans)?;
    check_starts(&table, starts)?;
    table.version = version(&table);
    Ok(table)
}

fn optional<'a, T>(
    section: Option<Section<'a>>,
    read: impl FnOnce(&mut Section<'a>) -> T,
) -> Result<Option<T>, Fault> {
    let Some(mut keys) = section else { return Ok(None) };
    let value = read(&mut keys);
    keys.finish().map(|()| Some(value))
}

fn within_limit(span: Range<usize>, count: usize, limit: usize, what: &str) -> Result<(), Fault> {
    if count > limit {
        Err(Fault::new(span, format!("too many {what}: the limit is {limit}")))
    } else {
        Ok(())
    }
}

fn read_medium(keys: &mut Section<'_>) -> Medium {
    let usual = Medium::default();
    Medium {
        gravity: keys.number("gravity", Within::ANY).unwrap_or(usual.gravity),
        drag: keys.number("drag", Within::SHARE).unwrap_or(usual.drag),
        spin_drag: keys.number("spin_drag", Within::SHARE).unwrap_or(usual.spin_drag),
        magnus: keys.number("magnus", Within(0.0, 10.0)).unwrap_or(usual.magnus),
        max_speed: keys.number("max_speed", Within(1e-6, MAX_SPEED)).unwrap_or(usual.max_speed),
    }
}

fn read_plunger(keys: &mut Section<'_>) -> Plunger {
    let speed = keys.required("speed", |keys, key| keys.pair(key, Within(0.0, MAX_SPEED)));
    if speed.x > speed.y {
        keys.reject("speed", "must give the weakest launch first, then the strongest");
    }
    Plunger { weakest: speed.x, strongest: speed.y }
}

/// Lays one element, and its reflection if it asks for one.
fn lay(
    layout: &mut Layout,
    (entry, index): (Entry, usize),
    keys: &mut Section<'_>,
    axis: f64,
    lines: &Lines,
) -> Result<(), Fault> {
    let own_name = keys.text("name");
    // `mirror` is a flag, or the name that the twin is to have.
    let twin_name = keys
        .get("mirror")
        .filter(|value| value.get_ref().is_str())
        .and_then(|_| keys.text("mirror"));
    let has_twin = twin_name.is_some() || keys.flag("mirror").unwrap_or(false);
    if matches!(twin_name, Some("true" | "false")) {
        keys.reject("mirror", "must be true or false without quotes, or else the twin's name");
    }
    for (key, name) in [("name", own_name), ("mirror", twin_name)] {
        if let Some(flaw) = name.and_then(name_flaw) {
            keys.reject(key, flaw);
        }
    }
    let mut read = |keys: &mut Section<'_>, name: Option<&str>| {
        let tag = name.map_or(Tag::Section(keys.span.start), |name| Tag::Name(name.to_owned()));
        let (word, line) = (entry.word, lines.of(&keys.span));
        (entry.read)(&mut Element {
            keys,
            layout,
            word,
            index,
            line,
            tag,
            usual_score: entry.score,
        });
        keys.finish()
    };
    read(keys, own_name)?;
    if has_twin {
        read(&mut keys.reflected(axis), twin_name.or(own_name))?;
    }
    Ok(())
}

/// Notes the parts that can go in and out of play, so that the rest need no watching.
fn mark_switched(parts: &mut [Part], groups: &[Group], rulebook: &Rulebook) {
    for part in &mut *parts {
        part.is_switched = !part.on || part.drops();
    }
    let mut is_switched = vec![false; groups.len()];
    for subject in rulebook.actions().filter_map(Action::switches) {
        if let Subject::Group(group) = subject {
            is_switched[group.0] = true;
        }
    }
    for rule in &rulebook.rules {
        let switches_it = rule.actions.iter().any(|it| it.switches() == Some(Subject::It));
        for trigger in rule.when.iter().filter(|_| switches_it) {
            let hit = match trigger {
                Trigger::Hit(group) => std::slice::from_ref(group),
                Trigger::Goal(goal, _) => &rulebook.goals[goal.0].shots,
                _ => &[],
            };
            hit.iter().for_each(|group| is_switched[group.0] = true);
        }
    }
    for (group, _) in groups.iter().zip(is_switched).filter(|(_, is_switched)| *is_switched) {
        group.parts.iter().for_each(|part| parts[part.0].is_switched = true);
    }
}

fn assemble(medium: Medium, layout: &Layout) -> World {
    let radius = layout
        .parts
        .iter()
        .filter_map(Part::captive)
        .map(|ball| ball.radius)
        .fold(layout.ball.radius, f64::max);
    let mut world =
        World::new(medium, layout.colliders.clone(), radius).scaled_for(layout.ball.radius);
    for &(_, paddle) in &layout.paddles {
        world.add_paddle(paddle);
    }
    for &field in &layout.fields {
        world.add_field(field);
    }
    for part in &layout.parts {
        part.colliders().for_each(|collider| world.set_enabled(collider, part.on));
        if let Some(paddle) = part.motor() {
            world.power(paddle, Sixteenth::FIRST, part.on);
        }
    }
    world
}
