//! What a match looks like.

use glam::DVec2;

use super::athlete::{self, COLORS, WAITING};
use super::effects::{Effects, Strike};
use super::scoreboard::call_word;
use crate::game::squash::{Phase, SquashScene, Touch};
use crate::table::Court;
use crate::view::color::Color;
use crate::view::picture::{Figure, Label, LabelStyle, Mark, Picture, Texture};

const LINE: Color = [255, 95, 95];
const FAINT_LINE: Color = [175, 95, 95];
const CAPTION: Color = [118, 118, 118];
const PLASTER: Color = [188, 188, 188];
const GLASS: Color = [95, 135, 175];
const WOOD: Color = [175, 135, 95];
const CALL: Color = [255, 255, 135];

/// How thick the walls and the floor are drawn.
const THICKNESS: f64 = 24.0;

/// How many ticks a hit flashes for, and how long the word on it stays.
const FLASH_TICKS: u64 = 5;
const VERDICT_TICKS: u64 = 45;

/// The walls, the floor and the lines, which never change.
pub fn markings(court: &Court) -> Vec<Mark> {
    let (length, mut marks) = (court.length(), Vec::new());
    let [foot, top] = [0.0, court.reach.y].map(|height| court.place(court.short_line, height));
    marks.push(Mark::new(Figure::Line(foot, top), FAINT_LINE).textured(Texture::Sparse));
    let mut slab = |depths: [f64; 2], heights: [f64; 2], color, texture| {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)]
            .map(|(depth, height)| court.place(depths[depth], heights[height]));
        let halves = [[a, b, c], [a, c, d]].map(Figure::Triangle);
        marks.extend(halves.map(|half| Mark::new(half, color).textured(texture)));
    };
    let (front, back) = ([-THICKNESS, 0.0], [length, length + THICKNESS]);
    let band = |at: f64| [at - THICKNESS / 3.0, at + THICKNESS / 3.0];
    slab(front, [court.tin, court.out_line], PLASTER, Texture::Half);
    slab(back, [0.0, court.back_out_line], GLASS, Texture::Half);
    slab([-THICKNESS, length + THICKNESS], [-THICKNESS, 0.0], WOOD, Texture::Solid);
    slab(front, [0.0, court.tin], LINE, Texture::Solid);
    for height in [court.service_line, court.out_line] {
        slab([-THICKNESS, THICKNESS / 2.0], band(height), LINE, Texture::Solid);
    }
    slab([length - THICKNESS / 2.0, back[1]], band(court.back_out_line), LINE, Texture::Solid);
    slab(
        [-0.6, 0.6].map(|side| court.short_line + side * THICKNESS),
        [-THICKNESS, 0.0],
        LINE,
        Texture::Solid,
    );
    marks
}

/// The names of the lines, for while there is time to read them.
fn captions(court: &Court) -> impl Iterator<Item = Label> {
    let inset = court.length() / 8.0;
    [
        (inset, court.tin / 2.0, "tin    "),
        (inset, court.service_line, "service"),
        (inset, court.out_line, "out    "),
        (court.short_line - inset * 1.3, court.tin / 2.0, "short line"),
        (court.length() - inset / 2.0, court.back_out_line, "out"),
    ]
    .map(|(depth, height, text)| {
        Label::new(court.place(depth, height), text, CAPTION, LabelStyle::Plain)
    })
    .into_iter()
}

/// What to tell a person about their shot.
fn verdict(touch: Touch) -> Option<&'static str> {
    match touch {
        Touch { timing: 0.6.., .. } => Some("early"),
        Touch { timing: ..-0.6, .. } => Some("late"),
        Touch { stretch: 0.6.., .. } => Some("stretched"),
        Touch { timing: -0.35..0.35, stretch: ..0.3 } => Some("sweet!"),
        _ => None,
    }
}

pub fn draw(scene: &SquashScene, effects: &Effects, picture: &mut Picture) {
    let (court, turn) = (&scene.court, scene.turn);
    // Whoever is to play is drawn last, and so in front.
    for seat in [turn.other(), turn].into_iter().filter(|&seat| scene.seats().any(|it| it == seat))
    {
        let color = if seat == turn { COLORS } else { WAITING }[seat as usize];
        let is_serving = scene.phase == Phase::Serve && seat == turn;
        let runner = &scene.runners[seat as usize];
        athlete::draw(court, seat, runner, is_serving, color, &mut picture.marks);
    }
    if scene.phase == Phase::Serve {
        picture.labels.extend(captions(court));
    }
    if let Some(strike) = effects.strike {
        draw_strike(scene, strike, picture);
    }
    if matches!(scene.phase, Phase::Serve | Phase::Rally(_)) {
        let over = court.place(scene.runners[turn as usize].depth, athlete::HEIGHT + 32.0);
        picture.labels.push(Label::new(over, "▼", COLORS[turn as usize], LabelStyle::Plain));
    }
    if let Phase::Called(call, at) = scene.phase {
        picture.marks.push(Mark::new(Figure::Ring { center: at, radius: 26.0 }, CALL));
        // Beside the place, towards the middle of the court and clear of the players.
        let margin = DVec2::new(court.length() / 9.0, 50.0);
        let lowest = court.place(court.length() - margin.x, athlete::HEIGHT + 70.0);
        let at = at.clamp(court.bounds.min + margin, lowest);
        picture.labels.push(Label::new(
            at,
            &format!(" {} ", call_word(call)),
            CALL,
            LabelStyle::Lit,
        ));
    }
    draw_guide(scene, picture);
}

fn draw_strike(scene: &SquashScene, strike: Strike, picture: &mut Picture) {
    let (age, seat) = (picture.tick.saturating_sub(strike.tick), strike.seat as usize);
    if age < FLASH_TICKS {
        let radius = 14.0 + 4.0 * age as f64;
        picture.marks.push(Mark::flash(Figure::Ring { center: strike.place, radius }));
    }
    if let Some(word) =
        verdict(strike.touch).filter(|_| age < VERDICT_TICKS && scene.is_person[seat])
    {
        let at = scene.court.place(scene.runners[seat].depth, athlete::HEIGHT + 64.0);
        picture.labels.push(Label::new(at, word, COLORS[seat], LabelStyle::Plain));
    }
}

/// Where to stand, and a ring that closes on the ball's place as the moment to swing comes.
fn draw_guide(scene: &SquashScene, picture: &mut Picture) {
    let Some(guide) = scene.guide else { return };
    let at = scene.court.place(guide.depth, -THICKNESS / 2.0);
    picture.labels.push(Label::new(at, " ★ ", COLORS[0], LabelStyle::Lit));
    if (0.0..0.7).contains(&guide.wait) {
        let ring = Figure::Ring { center: guide.ball, radius: 12.0 + 80.0 * guide.wait };
        picture.marks.push(Mark::new(ring, CALL).textured(Texture::Half));
    }
}
