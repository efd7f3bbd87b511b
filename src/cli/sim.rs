//! `carom sim`: a game with no terminal, as CSV.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use glam::DVec2;

use super::args::Sim;
use super::failure::{Failure, complain};
use super::replay::Recording;
use super::sim_args::{LooseBall, Press};
use super::wav::WavFile;
use crate::game::pinball::{self, Format, Plunge, Supply};
use crate::game::squash::Seat;
use crate::game::{Control, Game, Header, Options, Play, Timeline};
use crate::physics::Ball;
use crate::table::Button;
use crate::table::{Mode, Table};

pub(super) fn run(table: Arc<Table>, args: &Sim) -> Result<(), Failure> {
    if table.mode != Mode::Pinball && !args.press.is_empty() {
        complain(format_args!("warning: --press does nothing on a {} table", table.mode));
    }
    let loose_balls = place_balls(&table, &args.ball)?;
    let pinball = Format::solo(if args.autopilot { Supply::Unlimited } else { Supply::Usual });
    let options = Options { autopilot: args.autopilot, pinball, loose_balls, ..Options::default() };
    let more = if table.court.is_some() { ",points1,points2,games1,games2" } else { "" };
    let mut timeline = Timeline::new(Header { table, options, seed: args.seed });
    book_presses(&mut timeline, &args.press);
    let wav = args.wav.as_deref().map(|path| WavFile::create(path, &timeline, args.ticks));
    let mut wav = wav.transpose()?;
    let record =
        args.record.as_deref().map(|path| Recording::create(path, args.ticks)).transpose()?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "tick,ball,x,y,vx,vy,speed,spin{more}")?;
    for tick in 0..=args.ticks {
        if tick > 0 {
            timeline.step();
            wav.iter_mut().try_for_each(|wav| wav.add_tick(&timeline))?;
        }
        if tick % args.every == 0 || tick == args.ticks {
            let game = timeline.game();
            let more = score_columns(game);
            for Ball { id, position, velocity, spin, .. } in game.stage().world.balls() {
                // Adding zero turns -0 into 0.
                let (DVec2 { x, y }, DVec2 { x: vx, y: vy }) = (position + 0.0, velocity + 0.0);
                writeln!(
                    out,
                    "{tick},{},{x},{y},{vx},{vy},{},{}{more}",
                    id.0,
                    velocity.length(),
                    spin.to_degrees() + 0.0
                )?;
            }
        }
    }
    wav.map(WavFile::finish).transpose()?;
    record.map(|record| record.finish(&timeline)).transpose()?;
    Ok(out.flush()?)
}

/// What a row of squash adds. Other games add nothing.
fn score_columns(game: &Game) -> String {
    let Play::Squash(squash) = game.play() else { return String::new() };
    let score = squash.score();
    let [first, second] = score.points;
    format!(",{first},{second},{},{}", score.games(Seat::First), score.games(Seat::Second))
}

/// The balls as given, except that one inside something is moved out, with a warning.
fn place_balls(table: &Table, given: &[LooseBall]) -> Result<Vec<Ball>, Failure> {
    let mut world = table.world.clone();
    for (index, &LooseBall { position, velocity }) in given.iter().enumerate() {
        let refuse =
            |cause: &str| Failure::Refused(format!("ball {index} starts at {position}, {cause}"));
        if !table.area().contains(position) {
            return Err(refuse(&format!("outside the table, whose size is {}", table.size)));
        }
        let ball = table.ball.launched(position, velocity);
        let free = world
            .free_spot(&ball, table.area())
            .ok_or_else(|| refuse("inside a solid, with no room near it"))?;
        if let Some(body) = world.obstacle(&ball) {
            let what = table.owner(body).map_or("ball", |part| table.part(part).element);
            complain(format_args!(
                "warning: ball {index} would start inside a {what}; it starts at {free} instead"
            ));
        }
        world.add_ball(ball.launched(free, velocity));
    }
    Ok(world.balls().to_vec())
}

/// A control is down for as long as any of its presses is.
fn book_presses(timeline: &mut Timeline, presses: &[Press]) {
    for press in presses.iter().filter(|press| press.from < press.to) {
        let is_held_on = presses.iter().any(|other| {
            other.button == press.button && (other.from..other.to).contains(&press.to)
        });
        let control = |down| match press.button {
            Button::Flipper(side) => pinball::Control::Flipper { side, down },
            Button::Plunger => {
                pinball::Control::Plunger(if down { Plunge::Pull } else { Plunge::Release })
            }
        };
        timeline.submit(press.from, Control::Pinball(control(true)));
        if !is_held_on {
            timeline.submit(press.to, Control::Pinball(control(false)));
        }
    }
}
