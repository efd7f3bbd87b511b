//! What a match looks like.

use glam::DVec2;

use super::contest::{Phase, SERVE_TICKS, Strike};
use super::racket::{SWEET_TIME, Touch};
use super::{Seat, Squash, figure};
use crate::game::scene::{Board, Color, Contender, Figure, Label, LabelStyle, Mark, Scene};
use crate::game::scene::{Scoreboard, Texture};
use crate::physics::{DT, TICK_RATE};
use crate::table::Court;

pub const YOU: &str = "You";

/// Each seat's colour, and the same while the shot is the other's.
const COLORS: [Color; 2] = [[0, 215, 255], [255, 135, 95]];
const WAITING: [Color; 2] = [[0, 135, 175], [175, 95, 95]];

const LINE: Color = [255, 95, 95];
const FAINT_LINE: Color = [175, 95, 95];
const CAPTION: Color = [118, 118, 118];
const PLASTER: Color = [188, 188, 188];
const GLASS: Color = [95, 135, 175];
const WOOD: Color = [175, 135, 95];
const CALL: Color = [255, 255, 135];

/// How thick the walls and the floor are drawn.
const THICKNESS: f64 = 24.0;

/// A player who is this close to the mark need not be told to run.
const NEAR_MARK: f64 = 25.0;

/// How many ticks a hit flashes for, and how long the word on it stays.
const FLASH_TICKS: u64 = 5;
const VERDICT_TICKS: u64 = 45;

/// The serve's clock shows for its last so many seconds.
const WARNING_SECONDS: u32 = 5;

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

impl Squash {
    /// With `predict`, it shows where the ball will go.
    pub fn scene(&self, predict: bool) -> Scene {
        let (contest, court) = (&self.contest, &self.contest.court);
        let mut scene = contest.stage.scene(Board::Squash(self.scoreboard()), predict);
        // Whoever is to play is drawn last, and so in front.
        for seat in [contest.turn.other(), contest.turn] {
            let colors = if seat == contest.turn { COLORS } else { WAITING };
            let color = colors[seat as usize];
            if self.seats().any(|each| each == seat) {
                let is_serving = contest.phase == Phase::Serve && seat == contest.turn;
                figure::draw(
                    court,
                    seat,
                    contest.runner(seat),
                    is_serving,
                    color,
                    &mut scene.marks,
                );
            }
        }
        if contest.phase == Phase::Serve {
            scene.labels.extend(captions(court));
        }
        if let Some(strike) = contest.strike {
            self.draw_strike(strike, &mut scene);
        }
        if matches!(contest.phase, Phase::Serve | Phase::Rally(_)) {
            let over = court.place(contest.runner(contest.turn).depth, figure::HEIGHT + 32.0);
            let color = COLORS[contest.turn as usize];
            scene.labels.push(Label::new(over, "▼", color, LabelStyle::Plain));
        }
        if let Phase::Called(call, at) = contest.phase {
            scene.marks.push(Mark::new(Figure::Ring { center: at, radius: 26.0 }, CALL));
            // Beside the place, towards the middle of the court and clear of the players.
            let margin = DVec2::new(court.length() / 9.0, 50.0);
            let lowest = court.place(court.length() - margin.x, figure::HEIGHT + 70.0);
            let at = at.clamp(court.bounds.min + margin, lowest);
            scene.labels.push(Label::new(at, &format!(" {} ", call.word()), CALL, LabelStyle::Lit));
        }
        self.draw_mark(&mut scene);
        scene
    }

    fn draw_strike(&self, strike: Strike, scene: &mut Scene) {
        let age = scene.tick - strike.tick;
        if age < FLASH_TICKS {
            let radius = 14.0 + 4.0 * age as f64;
            scene.marks.push(Mark::flash(Figure::Ring { center: strike.at, radius }));
        }
        let is_shown = age < VERDICT_TICKS && self.is_person(strike.seat);
        if let Some(word) = verdict(strike.touch).filter(|_| is_shown) {
            let depth = self.contest.runner(strike.seat).depth;
            let at = self.contest.court.place(depth, figure::HEIGHT + 64.0);
            scene.labels.push(Label::new(
                at,
                word,
                COLORS[strike.seat as usize],
                LabelStyle::Plain,
            ));
        }
    }

    /// Where to stand, and a ring that closes on the ball's place as the moment to swing comes.
    fn draw_mark(&self, scene: &mut Scene) {
        let contest = &self.contest;
        let Some(mark) = contest.mark else { return };
        let at = contest.court.place(mark.depth, -THICKNESS / 2.0);
        scene.labels.push(Label::new(at, " ★ ", COLORS[0], LabelStyle::Lit));
        let wait = mark.chance.time - SWEET_TIME - f64::from(contest.age) * DT;
        if (0.0..0.7).contains(&wait) {
            let ring = Figure::Ring { center: mark.chance.ball, radius: 12.0 + 80.0 * wait };
            scene.marks.push(Mark::new(ring, CALL).textured(Texture::Half));
        }
    }

    fn seats(&self) -> impl Iterator<Item = Seat> {
        Seat::BOTH.into_iter().take(if self.contest.is_solo { 1 } else { 2 })
    }

    /// Whose shot it is, or who has won what.
    pub fn news(&self) -> String {
        let (contest, score) = (&self.contest, self.score());
        let name = self.name(contest.turn);
        let (whose, whom) =
            if name == YOU { ("Your".into(), "you") } else { (format!("{name}'s"), name) };
        let seconds = SERVE_TICKS.saturating_sub(contest.age).div_ceil(TICK_RATE);
        match contest.phase {
            Phase::Loose => String::new(),
            Phase::Serve if seconds <= WARNING_SECONDS && !contest.is_solo => {
                format!("{whose} serve in {seconds}")
            }
            Phase::Serve => format!("{whose} serve"),
            Phase::Rally(_) => format!("{whose} shot"),
            _ if contest.is_solo => format!("A rally of {}", contest.rally),
            _ if score.winner().is_some() => format!("Match to {whom}"),
            _ if score.game_winner().is_some() => format!("Game to {whom}"),
            _ => format!("Point to {whom}"),
        }
    }

    fn scoreboard(&self) -> Scoreboard {
        let (contest, score) = (&self.contest, self.score());
        let side = |seat| Contender {
            name: self.name(seat).to_owned(),
            color: COLORS[seat as usize],
            badge: seat.badge(),
            points: score.points[seat as usize],
            games: score.games(seat),
            stamina: 1.0 - contest.runner(seat).tiredness(),
            is_to_play: seat == contest.turn,
        };
        let awaits_serve = contest.phase == Phase::Serve && self.is_person(contest.turn);
        Scoreboard {
            sides: self.seats().map(side).collect(),
            floor: contest.court.bounds.max.y,
            games_needed: score.games_needed,
            rally: contest.rally,
            longest_rally: contest.longest_rally,
            news: self.news(),
            advice: contest.mark.map(|mark| {
                let is_near = (mark.depth - contest.runner(Seat::First).depth).abs() <= NEAR_MARK;
                if is_near { "swing as the ring closes" } else { "run to the ★" }
            }),
            subject: contest.turn as usize,
            call: if let Phase::Called(call, _) = contest.phase { Some(call.word()) } else { None },
            stakes: score.stakes(),
            server: awaits_serve.then_some(contest.turn as usize),
        }
    }
}
