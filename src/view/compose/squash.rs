//! What a match looks like.

use glam::DVec2;

use super::athlete::{self, COLORS};
use super::court::THICKNESS;
use super::effects::{Effects, Strike};
use super::players;
use super::scoreboard::call_word;
use crate::game::squash::{
    BULL_REACH, Miss, Opponent, Phase, Seat, Shot, Solo, SquashScene, TARGET_REACH, Touch,
};
use crate::table::Court;
use crate::view::color::Color;
use crate::view::picture::{Figure, Label, LabelStyle, Mark, Picture, Texture};

const LINE: Color = [255, 95, 95];
const CAPTION: Color = [118, 118, 118];
const PLASTER: Color = [188, 188, 188];
const GLASS: Color = [95, 135, 175];
const WOOD: Color = [175, 135, 95];
const CALL: Color = [255, 255, 135];

/// How many ticks a hit flashes for, and how long the word on it stays.
const FLASH_TICKS: u64 = 5;
const VERDICT_TICKS: u64 = 45;

/// A stroke is called sweet up to this much of the worst timing, and stretched from this much.
const SWEET: f64 = 0.35;
const STRETCHED: f64 = 0.5;

/// The walls, the floor and the lines, which never change.
pub fn markings(court: &Court) -> Vec<Mark> {
    let (length, mut marks) = (court.length(), Vec::new());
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
    let short_line = [-0.6, 0.6].map(|side| court.short_line + side * THICKNESS);
    let floor = [-THICKNESS, 0.0];
    slab([front[0], short_line[0]], floor, WOOD, Texture::Solid);
    slab([short_line[1], back[1]], floor, WOOD, Texture::Solid);
    slab(front, [0.0, court.tin], LINE, Texture::Solid);
    for height in [court.service_line, court.out_line] {
        slab([-THICKNESS, THICKNESS / 2.0], band(height), LINE, Texture::Solid);
    }
    slab([length - THICKNESS / 2.0, back[1]], band(court.back_out_line), LINE, Texture::Solid);
    slab(short_line, floor, LINE, Texture::Half);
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
fn verdict(touch: Touch) -> &'static str {
    match (touch.timing, touch.stretch >= STRETCHED) {
        (SWEET.., false) => "early",
        (SWEET.., true) => "early, stretched",
        (timing, false) if timing <= -SWEET => "late",
        (timing, true) if timing <= -SWEET => "late, stretched",
        (_, false) => "sweet!",
        (_, true) => "sweet, stretched",
    }
}

pub fn draw(scene: &SquashScene, effects: &Effects, picture: &mut Picture) {
    let (court, turn) = (&scene.court, scene.turn);
    draw_target(scene, picture);
    players::draw(scene, effects, picture);
    if scene.phase == Phase::Serve && scene.opponent != Opponent::Nobody(Solo::Targets) {
        picture.labels.extend(captions(court));
    }
    if let Some(strike) = effects.strike {
        draw_strike(scene, strike, picture);
    }
    if matches!(scene.phase, Phase::Serve | Phase::Rally(_)) {
        let over = court.place(scene.runners[turn as usize].depth, athlete::HEIGHT + 32.0);
        let (sign, style) =
            if scene.can_kill() { (" KILL ", LabelStyle::Lit) } else { ("▼", LabelStyle::Plain) };
        picture.labels.push(Label::new(over, sign, COLORS[turn as usize], style));
    }
    draw_miss(scene, picture);
    if let Phase::Called(call, at) = scene.phase {
        picture.marks.push(Mark::new(Figure::Ring { center: at, radius: 26.0 }, CALL));
        // Beside the place, towards the middle of the court and clear of the players.
        let margin = DVec2::new(court.length() / 9.0, 50.0);
        let lowest = court.place(court.length() - margin.x, athlete::HEIGHT + 110.0);
        let at = at.clamp(court.bounds.min + margin, lowest);
        let word = format!(" {} ", call_word(call));
        picture.labels.push(Label::new(at, &word, CALL, LabelStyle::Lit));
    }
    draw_guide(scene, picture);
}

/// Over a player's head, and clear of the sign that shows whose shot it is.
fn remark(scene: &SquashScene, seat: Seat, words: &str) -> Label {
    let at = scene.court.place(scene.runners[seat as usize].depth, athlete::HEIGHT + 64.0);
    Label::new(at, words, COLORS[seat as usize], LabelStyle::Plain)
}

fn draw_strike(scene: &SquashScene, strike: Strike, picture: &mut Picture) {
    let age = picture.tick.saturating_sub(strike.tick);
    if age < FLASH_TICKS {
        let radius = 14.0 + 4.0 * age as f64;
        picture.marks.push(Mark::flash(Figure::Ring { center: strike.place, radius }));
    }
    if age < VERDICT_TICKS && scene.is_person[strike.seat as usize] {
        picture.labels.push(remark(scene, strike.seat, verdict(strike.touch)));
    }
}

fn draw_miss(scene: &SquashScene, picture: &mut Picture) {
    // After a call the turn has passed to the rally's winner.
    let has_passed = matches!(scene.phase, Phase::Called(..)) && scene.solo.is_none();
    let seat = if has_passed { scene.turn.other() } else { scene.turn };
    let is_over = matches!(scene.phase, Phase::Called(call, _) if !call.favours_striker());
    let words = match scene.miss {
        _ if is_over || scene.phase == Phase::Over || !scene.is_person[seat as usize] => return,
        Some(Miss::Early) => "too early",
        Some(Miss::Late) => "too late",
        Some(Miss::OutOfReach) => "out of reach",
        None => return,
    };
    picture.labels.push(remark(scene, seat, words));
}

/// The mark on the front wall, the shot that would hit it, and what the last one scored.
fn draw_target(scene: &SquashScene, picture: &mut Picture) {
    let (court, Some(solo)) = (&scene.court, &scene.solo) else { return };
    let Some((height, shot)) = solo.target(court) else { return };
    for (reach, radius, texture) in
        [(TARGET_REACH, 9.0, Texture::Half), (BULL_REACH, 20.0, Texture::Solid)]
    {
        let [base, tip] =
            [-1.0, 1.0].map(|side| court.place(0.0, height + side * (reach - radius).max(0.0)));
        let figure = Figure::Blade { base, tip, base_radius: radius, tip_radius: radius };
        picture.marks.push(Mark::new(figure, CALL).textured(texture));
    }
    let name = match shot {
        Shot::Drop => "◀ drop",
        Shot::Lob => "◀ lob",
        Shot::Drive | Shot::Kill => "◀ drive",
    };
    picture.labels.push(Label::new(
        court.place(court.length() / 12.0, height),
        name,
        CALL,
        LabelStyle::Plain,
    ));
    if let Some((points, tick)) = solo.last_hit.filter(|hit| picture.tick < hit.1 + VERDICT_TICKS) {
        let words = if points > 0 { format!(" +{points} ") } else { " miss ".into() };
        let rise = picture.tick.saturating_sub(tick) as f64;
        let at = court.place(court.length() / 4.0, court.out_line * 0.7 + rise);
        picture.labels.push(Label::new(at, &words, CALL, LabelStyle::Lit));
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
