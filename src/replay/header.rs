//! The lines at the top of a replay's file, each a word and its values.

use std::ops::RangeInclusive;

use super::model::{MOST_TICKS, Replay};
use super::words::{meaning, number, point, word_for};
use crate::document::printable;
use crate::game::pinball::{MOST_PLAYERS, Supply, Twist};
use crate::game::squash::{Handicap, Opponent, Rival, Solo};
use crate::physics::MAX_SPEED;
use crate::profile::Day;
use crate::table::Mode;

/// The most balls that a game can be started with, and the most characters of a name that are kept.
const MOST_LOOSE_BALLS: usize = 10_000;
const LONGEST_NAME: usize = 24;

const OPPONENTS: &[(&str, Opponent)] = &[
    ("person", Opponent::Person),
    ("practice", Opponent::Nobody(Solo::Practice)),
    ("rally", Opponent::Nobody(Solo::Rally)),
    ("targets", Opponent::Nobody(Solo::Targets)),
];

const GUIDANCE: &[(&str, bool)] = &[("guided", true), ("unguided", false)];

pub fn write(Replay { header, ticks, outcome, story, .. }: &Replay) -> Vec<String> {
    let options = &header.options;
    let mut lines = vec![
        format!("seed {}", header.seed),
        format!("ticks {ticks}"),
        format!("score {}", outcome.score),
        format!("ending {}", outcome.balls),
        format!("played {}", story.played),
    ];
    lines.extend(story.is_ranked.then(|| "ranked".into()));
    lines.extend(story.level.iter().map(|id| format!("level {id}")));
    lines.extend(story.day.map(|day| format!("day {}", day.0)));
    let names = story.names.iter().zip(1..);
    lines.extend(
        names.filter_map(|(name, seat)| Some(format!("name {seat} {}", printable(name.as_ref()?)))),
    );
    lines.extend(options.autopilot.then(|| "autopilot".into()));
    lines.extend(options.loose_balls.iter().map(|ball| {
        format!(
            "ball {} {} {} {}",
            ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y
        )
    }));
    if header.table.mode == Mode::Pinball {
        lines.push(format!("players {}", options.pinball.players.clamp(1, MOST_PLAYERS)));
        lines.extend(match options.pinball.balls {
            Supply::Usual => None,
            Supply::Exactly(balls) => Some(format!("balls {balls}")),
            Supply::Unlimited => Some("balls unlimited".into()),
        });
        lines.extend(options.twist.map(|twist| match twist {
            Twist::Heavy(times) => format!("twist heavy {times}"),
            Twist::Crosswind(share) => format!("twist crosswind {share}"),
            Twist::TwoBalls => "twist two-balls".into(),
            Twist::Rush(ticks) => format!("twist rush {ticks}"),
            Twist::Clock(ticks) => format!("twist clock {ticks}"),
        }));
    }
    if let Some(Handicap { speed, power, is_guided }) =
        options.handicap.filter(|_| header.table.mode == Mode::Squash)
    {
        lines.extend([
            format!("best-of {}", options.squash.best_of),
            format!("handicap {speed} {power} {}", word_for(GUIDANCE, is_guided)),
            match options.squash.opponent {
                Opponent::Computer(rival) => format!("opponent computer {}", rival.name()),
                other => format!("opponent {}", word_for(OPPONENTS, other)),
            },
        ]);
    }
    lines
}

fn within<T: std::str::FromStr + PartialOrd>(word: &str, range: RangeInclusive<T>) -> Option<T> {
    word.parse().ok().filter(|it| range.contains(it))
}

/// Takes one line into a replay that already has its table. None if it is no such line.
pub fn read(words: &[&str], replay: &mut Replay) -> Option<()> {
    let (table, options, story) =
        (&replay.header.table, &mut replay.header.options, &mut replay.story);
    match *words {
        ["seed", seed] => replay.header.seed = seed.parse().ok()?,
        ["ticks", ticks] => replay.ticks = within(ticks, 0..=MOST_TICKS)?,
        ["score", score] => replay.outcome.score = score.parse().ok()?,
        ["ending", hash] => replay.outcome.balls = hash.parse().ok()?,
        ["played", time] => story.played = time.parse().ok()?,
        ["ranked"] => story.is_ranked = true,
        ["level", id] => story.level = Some(id.into()),
        ["day", day] => story.day = Some(Day(day.parse().ok()?)),
        ["name", seat, ref name @ ..] => {
            let name = printable(&name.join(" ")).chars().take(LONGEST_NAME).collect();
            story.names[within(seat, 1..=2_usize)? - 1] = Some(name);
        }
        ["autopilot"] => options.autopilot = true,
        ["ball", x, y, vx, vy] if options.loose_balls.len() < MOST_LOOSE_BALLS => {
            let position = point(x, y).filter(|&it| table.area().contains(it))?;
            let velocity = point(vx, vy).filter(|it| it.abs().max_element() <= MAX_SPEED)?;
            options.loose_balls.push(table.ball.launched(position, velocity));
        }
        ["players", count] => options.pinball.players = within(count, 1..=MOST_PLAYERS)?,
        ["balls", "unlimited"] => options.pinball.balls = Supply::Unlimited,
        ["balls", count] => options.pinball.balls = Supply::Exactly(within(count, 1..=99)?),
        ["twist", "heavy", times] => options.twist = Some(Twist::Heavy(within(times, 0.1..=10.0)?)),
        ["twist", "crosswind", share] => {
            options.twist = Some(Twist::Crosswind(within(share, -1.0..=1.0)?))
        }
        ["twist", "two-balls"] => options.twist = Some(Twist::TwoBalls),
        ["twist", "rush", ticks] => {
            options.twist = Some(Twist::Rush(within(ticks, 1..=MOST_TICKS as u32)?))
        }
        ["twist", "clock", ticks] => {
            options.twist = Some(Twist::Clock(within(ticks, 1..=MOST_TICKS as u32)?))
        }
        ["best-of", games] => options.squash.best_of = within(games, 1..=5)?,
        ["handicap", speed, power, guidance] => {
            let [speed, power] =
                [speed, power].map(|it| number(it).filter(|it| (0.1..=3.0).contains(it)));
            options.handicap = Some(Handicap {
                speed: speed?,
                power: power?,
                is_guided: meaning(GUIDANCE, guidance)?,
            });
        }
        ["opponent", "computer", name] => {
            options.squash.opponent = Opponent::Computer(Rival::named(name)?)
        }
        ["opponent", word] => options.squash.opponent = meaning(OPPONENTS, word)?,
        _ => return None,
    }
    Some(())
}
