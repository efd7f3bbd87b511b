//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::arcade_args::{Operate, Serve};
use super::sim_args::{LooseBall, Press};
use crate::profile::{Choice, ColorDepth, Glyphs};

/// Pinball and squash in the terminal. With no command it opens the title menu.
#[derive(Debug, Parser)]
#[command(name = "carom", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The characters that draw a game in this terminal, for this run
    #[arg(long, global = true, value_name = "KIND", value_parser = choice::<Option<Glyphs>>())]
    pub glyphs: Option<Chosen<Glyphs>>,
    /// How many colours a game uses in this terminal, for this run
    #[arg(long, global = true, value_name = "DEPTH", value_parser = choice::<Option<ColorDepth>>())]
    pub color: Option<Chosen<ColorDepth>>,
    /// Start with the sound off, for this run
    #[arg(long, global = true, conflicts_with = "sound")]
    pub mute: bool,
    /// Start with the sound on, even in the demo and the title menu, for this run
    #[arg(long, global = true)]
    pub sound: bool,
}

impl Cli {
    pub fn seed(&self) -> Option<u64> {
        match self.command {
            Some(Command::Edit { seed, .. }) => seed,
            _ => self.game()?.seed,
        }
    }

    /// The table and the seed, for the commands that take them.
    pub fn game(&self) -> Option<&Seeded> {
        match &self.command {
            Some(Command::Play(game) | Command::Demo { game, .. }) => Some(game),
            _ => None,
        }
    }
}

/// A value, or `None` for `auto`.
type Chosen<T> = Option<T>;

fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMED.iter().map(|named| named.0)).try_map(|name| {
        T::NAMED.iter().find(|named| named.0 == name).map(|named| named.1).ok_or("no such value")
    })
}

const EXAMPLES: &str = "\
Examples:
  carom                        Open the title menu
  carom play classic           Play a built-in table
  carom demo                   Watch it play itself
  carom serve                  Host an arcade that anyone can ssh into
  carom edit mine.toml         Build a table of your own
  carom sim nova --autopilot   Print ten seconds of a game as CSV";

const SIM_EXAMPLES: &str = "\
Examples:
  carom sim classic --ball=90,200,0,0 --ticks 60   Drop a ball, and follow it for a second
  carom sim nova --press plunger:0-60              Draw the plunger back, and let it go
  carom sim squash --autopilot --every 60          Print a match once a second";

const SERVE_EXAMPLES: &str = "\
Examples:
  carom serve                         Try it on this machine, with ssh -p 2222 localhost
  carom serve --listen 0.0.0.0:2222   Let anyone in";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  carom completions bash > ~/.local/share/bash-completion/completions/carom
  carom completions fish > ~/.config/fish/completions/carom.fish
  carom completions zsh > ~/.zfunc/_carom   With that folder in $fpath";

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Go straight into a game
    Play(Seeded),
    /// Watch it play itself, on one table or on each in turn
    Demo {
        #[command(flatten)]
        game: Seeded,
        /// Quit at any key, as a screensaver does
        #[arg(long)]
        exit_on_key: bool,
    },
    /// Play today's challenge, which is the same for everyone
    Daily,
    /// Watch, verify or export a replay; with no FILE, list your own
    Replay(Replay),
    /// Print your statistics and medals
    Stats {
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a simulation as CSV, with no terminal
    #[command(after_help = SIM_EXAMPLES)]
    Sim(Sim),
    /// Validate and play-test tables; exit with 1 on a fault
    Check(Check),
    /// List the built-in tables, and your own
    Tables,
    /// Show the high scores
    Scores(Scores),
    /// Write a commented table file to start from
    New {
        /// Where to write it; it must not exist yet
        file: PathBuf,
    },
    /// Build a table with the mouse or the keyboard, and try it at once
    Edit {
        /// A table's file; one that does not exist yet starts from the starter
        file: PathBuf,
        /// The seed of the first game that is tried
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Show what this terminal reports, and which ways to hold a flipper work in it
    Keys,
    /// Print completions for a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell that will read them
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff; `carom man | man -l -` shows it
    Man,
    /// Host the game for anyone with an SSH client
    #[command(after_help = SERVE_EXAMPLES)]
    Serve(Serve),
    /// Look after a server: its status, leaderboard, bans and backups
    #[command(subcommand)]
    Arcade(Operate),
    /// Play as OpenSSH's ForceCommand, doing what SSH_ORIGINAL_COMMAND asks if it is allowed
    Kiosk {
        /// Also offer the tables in this folder, each under its file's name
        #[arg(long, value_name = "DIR")]
        tables: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct Seeded {
    /// A name from `carom tables`, or the path of a table file
    pub table: Option<PathBuf>,
    /// Fix everything that is left to chance
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
pub struct Scores {
    /// Only this table: a name from `carom tables`, or the path of a table file
    pub table: Option<PathBuf>,
    /// Print a JSON array
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Replay {
    /// A replay's file
    pub file: Option<PathBuf>,
    /// Run it with no terminal; exit with 1 unless it gives the result that it states
    #[arg(long, requires = "file")]
    pub verify: bool,
    /// With --verify, print a JSON object
    #[arg(long, requires = "verify")]
    pub json: bool,
    /// Write it to this file as an asciicast, at 80 by 24
    #[arg(long, value_name = "OUT", requires = "file", conflicts_with = "verify")]
    pub cast: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Check {
    /// Names from `carom tables`, or the paths of table files
    #[arg(value_name = "TABLE", required = true)]
    pub tables: Vec<PathBuf>,
    /// How many seeded games to play on each
    #[arg(long, value_name = "N", default_value_t = crate::workshop::USUAL_GAMES, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub games: u32,
    /// Also play as a middling player, and by repeating one shot; takes three times as long
    #[arg(long)]
    pub balance: bool,
}

#[derive(Debug, Args)]
pub struct Sim {
    /// A name from `carom tables`, or the path of a table file
    pub table: PathBuf,
    /// How many ticks to run, at 60 a second
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub ticks: u64,
    /// Print only every Nth tick, and the last
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub every: u64,
    /// Fix everything that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Let the computer play
    #[arg(long)]
    pub autopilot: bool,
    /// Hold `left`, `right` or `plunger` between two ticks, which may have fractions
    #[arg(long, value_name = "CONTROL:FROM-TO")]
    pub press: Vec<Press>,
    /// Start a ball here, in place of the table's own
    #[arg(long, value_name = "X,Y,VX,VY", allow_hyphen_values = true)]
    pub ball: Vec<LooseBall>,
    /// Also write the game's sound to this file, as 16-bit PCM
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Also write the game's replay to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}
