//! What is said of a squash match: the names, the score, the call and the result.

use super::athlete::COLORS;
use super::remarks::Remarks;
use crate::game::squash::{Call, Opponent, Phase, Seat, Solo, SoloGame, SquashScene, Stakes};
use crate::physics::TICK_RATE;
use crate::view::board::{Contender, Scoreboard, SoloScore};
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
        Phase::Over if scene.solo.is_some() => "Game over".into(),
        _ if scene.solo.is_some() => format!("A rally of {}", scene.rally),
        _ if scene.score.winner().is_some() => format!("Match to {whom}"),
        _ if scene.score.game_winner().is_some() => format!("Game to {whom}"),
        _ => format!("Point to {whom}"),
    }
}

/// What a person should do next.
fn advice(scene: &SquashScene) -> Option<&'static str> {
    let is_far = |depth: f64| (depth - scene.runners[0].depth).abs() > NEAR_MARK;
    match scene.guide {
        Some(guide) if is_far(guide.depth) => Some("run to the ★"),
        _ if scene.can_kill() => Some("loose ball: kill it"),
        Some(_) => Some("swing as the ring closes"),
        None => (scene.can_skip && scene.is_person[0]).then_some("any shot skips"),
    }
}

fn solo_score(solo: &SoloGame, scene: &SquashScene, remarks: &Remarks) -> SoloScore {
    let (rally, best) = (scene.rally.into(), remarks.best.unwrap_or(0).max(solo.points));
    let (label, number, best, left) = match solo.kind {
        Solo::Practice => ("Rally", rally, scene.longest_rally.into(), String::new()),
        Solo::Rally => ("Rally", rally, best, format!("Tries {}", solo.tries_left)),
        Solo::Targets => {
            ("Score", solo.points, best, format!("{} s", solo.ticks_left.div_ceil(TICK_RATE)))
        }
    };
    SoloScore { label, number, notes: [format!("Best {best}"), left] }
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
        solo: scene.solo.as_ref().map(|solo| solo_score(solo, scene, remarks)),
        floor: scene.court.bounds.max.y,
        games_needed: score.games_needed,
        rally: scene.rally,
        news: news(scene, remarks),
        advice: advice(scene).filter(|_| !remarks.is_halted),
        subject: turn,
        call: if let Phase::Called(call, _) = scene.phase { Some(call_word(call)) } else { None },
        stakes: score.stakes().map(|stakes| match stakes {
            Stakes::Game => "Game ball",
            Stakes::Match => "Match ball",
        }),
        server: (scene.phase == Phase::Serve && scene.is_person[turn] && !remarks.is_halted)
            .then_some(turn),
    }
}

/// The result, for the screen that follows a match.
pub fn match_result(scene: &SquashScene, remarks: &Remarks) -> Vec<Row> {
    let line = |who: &str, points| Row::Score { who: who.into(), points, is_marked: false };
    let longest = line("Longest rally", scene.longest_rally.to_string());
    if let Some(solo) = &scene.solo {
        return [Row::Number(solo.points)]
            .into_iter()
            .chain((solo.kind != Solo::Rally).then_some(longest))
            .collect();
    }
    let names = Seat::BOTH.map(|seat| name(scene, remarks, seat));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0) + 2;
    let pair = |[first, second]: [u32; 2]| format!("{first:width$}{second:width$}");
    let mut rows = vec![Row::Heading(news(scene, remarks))];
    rows.push(line("", format!("{:>width$}{:>width$}", names[0], names[1])));
    rows.extend(scene.score.finished.iter().zip(1..).map(|(&points, game)| Row::Score {
        who: if scene.score.games_needed > 1 { format!("Game {game}") } else { "Points".into() },
        points: pair(points),
        is_marked: true,
    }));
    rows.extend([
        line("Winners", pair(scene.winners)),
        line("Errors", pair(scene.errors)),
        longest,
    ]);
    rows
}
