//! What is said of a squash match: the names, the score, the call and the result.

use super::athlete::COLORS;
use super::remarks::Remarks;
use crate::game::squash::{Call, Opponent, Phase, Seat, SquashScene, Stakes};
use crate::view::board::{Contender, Scoreboard};
use crate::view::card::Row;

const YOU: &str = "You";

/// A player who is this close to the mark need not be told to run.
const NEAR_MARK: f64 = 25.0;

/// The serve's clock shows for its last so many seconds.
const WARNING_SECONDS: u32 = 5;

/// Solid or open, as its player's head is drawn. It marks their name and their keys.
pub fn badge(seat: Seat) -> char {
    match seat {
        Seat::First => '●',
        Seat::Second => '○',
    }
}

pub fn call_word(call: Call) -> &'static str {
    match call {
        Call::Tin => "TIN",
        Call::Out => "OUT",
        Call::Down => "DOWN",
        Call::Fault => "FAULT",
        Call::DoubleBounce => "DOUBLE BOUNCE",
    }
}

fn name<'r>(scene: &SquashScene, remarks: &'r Remarks, seat: Seat) -> &'r str {
    match (scene.opponent, seat) {
        _ if let Some(name) = &remarks.names[seat as usize] => name,
        _ if !scene.is_person[Seat::First as usize] => ["Cyan", "Coral"][seat as usize],
        (Opponent::Person, _) => ["Player 1", "Player 2"][seat as usize],
        (Opponent::Computer(level), Seat::Second) => level.name(),
        _ => YOU,
    }
}

/// Whose shot it is, or who has won what.
fn news(scene: &SquashScene, remarks: &Remarks) -> String {
    let name = name(scene, remarks, scene.turn);
    let (whose, whom) =
        if name == YOU { ("Your".into(), "you") } else { (format!("{name}'s"), name) };
    match scene.phase {
        Phase::Loose => String::new(),
        Phase::Serve if let Some(seconds @ ..=WARNING_SECONDS) = scene.serve_seconds => {
            format!("{whose} serve in {seconds}")
        }
        Phase::Serve => format!("{whose} serve"),
        Phase::Rally(_) => format!("{whose} shot"),
        _ if scene.opponent == Opponent::Nobody => format!("A rally of {}", scene.rally),
        _ if scene.score.winner().is_some() => format!("Match to {whom}"),
        _ if scene.score.game_winner().is_some() => format!("Game to {whom}"),
        _ => format!("Point to {whom}"),
    }
}

pub fn of(scene: &SquashScene, remarks: &Remarks) -> Scoreboard {
    let (score, turn) = (&scene.score, scene.turn as usize);
    let side = |seat| Contender {
        name: name(scene, remarks, seat).to_owned(),
        color: COLORS[seat as usize],
        badge: badge(seat),
        points: score.points[seat as usize],
        games: score.games(seat),
        stamina: 1.0 - scene.runners[seat as usize].tiredness(),
        is_to_play: seat == scene.turn,
    };
    Scoreboard {
        sides: scene.seats().map(side).collect(),
        floor: scene.court.bounds.max.y,
        games_needed: score.games_needed,
        rally: scene.rally,
        longest_rally: scene.longest_rally,
        news: news(scene, remarks),
        advice: scene.guide.map(|guide| {
            let is_near = (guide.depth - scene.runners[0].depth).abs() <= NEAR_MARK;
            if is_near { "swing as the ring closes" } else { "run to the ★" }
        }),
        subject: turn,
        call: if let Phase::Called(call, _) = scene.phase { Some(call_word(call)) } else { None },
        stakes: score.stakes().map(|stakes| match stakes {
            Stakes::Game => "Game ball",
            Stakes::Match => "Match ball",
        }),
        server: (scene.phase == Phase::Serve && scene.is_person[turn]).then_some(turn),
    }
}

/// The result, for the screen that follows a match.
pub fn match_result(scene: &SquashScene, remarks: &Remarks) -> Vec<Row> {
    let mut rows = vec![Row::Heading(news(scene, remarks))];
    rows.extend(Seat::BOTH.map(|seat| {
        let points = scene.score.finished.iter().map(|game| format!("{:3}", game[seat as usize]));
        let who = name(scene, remarks, seat).into();
        Row::Score { who, points: points.collect(), is_marked: false }
    }));
    let points = scene.longest_rally.to_string();
    rows.push(Row::Score { who: "Longest rally".into(), points, is_marked: false });
    rows
}
