//! The release build's sound, as a real PulseAudio's null sink plays it.

use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::percentile;
use crate::server::cpu_seconds;
use crate::sound_server::{SAMPLE_RATE, SoundServer};
use crate::terminal::Terminal;
use crate::visitor::Result;

/// A sink that nothing has used for a while takes up to this many milliseconds to wake.
const WAKING: u64 = 4_000;

/// The sink takes sound this far ahead of playing it, for the buffer that the game asks for. Its
/// monitor tells of the sound as it is taken.
const SINK_LEAD: Duration = Duration::from_millis(8);

/// A closed box in which six balls never stop among twenty bumpers, so it is never silent.
fn din() -> String {
    let bumper = |place: u32| {
        let [x, y] = [place % 5, place / 5].map(|it| 100 + 150 * it);
        format!("[[bumper]]\ncenter = [{x}, {y}]\nradius = 40\nkick = 300\n")
    };
    format!(
        "name = \"Din\"\nsize = [800, 800]\n[physics]\ngravity = 500\nmax_speed = 1200\n\
         [ball]\nradius = 10\nstart = [180, 40]\nvelocity = [300, 200]\nspread = 300\n\
         [[wall]]\npoints = [[10, 10], [790, 10], [790, 650], [10, 650]]\nclosed = true\nkick = 300\n\
         [[rule]]\nwhen = \"ball\"\ndo = \"multiball 6\"\n{}",
        (0..20).map(bumper).collect::<String>()
    )
}

struct Studio {
    server: SoundServer,
    folder: TempDir,
}

impl Studio {
    /// `delay` is the recorder's, in milliseconds.
    fn new(delay: u64) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("din.toml"), din())?;
        Ok(Self { server: SoundServer::start(folder.path(), Duration::from_millis(delay)), folder })
    }

    fn start(&self, args: &[&str]) -> Result<(Terminal, u32)> {
        let terminal = Terminal::with(args, 80, 24, Some(self.folder.path()))?;
        terminal.read(WAKING);
        self.server.played.try_iter().for_each(drop);
        let process = terminal.child.process_id().ok_or("no process")?;
        Ok((terminal, process))
    }
}

pub fn run() {
    latency().and_then(|()| cost()).expect("the benchmark runs, after `cargo build --release`");
}

/// From the flipper's key to the first sample of its knock, while Nova's ball waits at the plunger.
fn latency() -> Result<()> {
    const KNOCK: i16 = 400;
    let studio = Studio::new(16)?;
    let (terminal, _) = studio.start(&["play"])?;
    let (mut keyboard, mut delays) = (terminal.master.take_writer()?, Vec::new());
    for _ in 0..60 {
        let pressed = Instant::now();
        keyboard.write_all(b"z")?;
        terminal.read(fastrand::u64(700..720));
        // A chunk's last frame is played no later than the sink's lead after the chunk is told.
        let onset = |(told, frames): &(Instant, Vec<[i16; 2]>)| {
            let after = frames.len() - frames.iter().position(|frame| frame[0].abs() > KNOCK)?;
            Some(*told + SINK_LEAD - Duration::from_secs_f64(after as f64 / SAMPLE_RATE as f64))
        };
        let chunks: Vec<_> = studio.server.played.try_iter().collect();
        let heard = chunks.iter().find_map(onset).ok_or("the flipper was not heard")?;
        delays.push((heard - pressed).as_secs_f64() * 1e3);
    }
    let [least, median, most] = [0.0, 0.5, 1.0].map(|share| percentile(delays.clone(), share));
    println!("key to sink: quickest {least:.1} ms, median {median:.1} ms, slowest {most:.1} ms");
    Ok(())
}

/// The same game is run twice at once, with its sound and without.
fn cost() -> Result<()> {
    const SECONDS: u64 = 20;
    println!("| game | % of a core | muted | sound's share | the server's |");
    for game in [["demo", "nova"], ["play", "din.toml"]] {
        let studio = Studio::new(500)?;
        let (_muted, muted) = studio.start(&[&game[..], &["--mute"]].concat())?;
        let (terminal, heard) = studio.start(&[&game[..], &["--sound"]].concat())?;
        let processes = [heard, muted, studio.server.process.0.id()];
        let before = processes.map(cpu_seconds);
        terminal.read(SECONDS * 1_000);
        let mut shares = Vec::new();
        for (process, before) in processes.into_iter().zip(before) {
            shares.push(100.0 * (cpu_seconds(process)? - before?) / SECONDS as f64);
        }
        let (name, more) = (game[1], shares[0] - shares[1]);
        println!("| {name} | {:.2} | {:.2} | {more:.2} | {:.2} |", shares[0], shares[1], shares[2]);
    }
    Ok(())
}

/// Counts the silences in what should have none.
#[derive(Default)]
struct Gaps {
    frames: usize,
    zeros: usize,
    count: usize,
    peak: u16,
}

impl Gaps {
    /// No wave stays on zero in both channels for this many frames, which is a sixth of a millisecond.
    const SHORTEST: usize = 8;

    fn listen(&mut self, terminal: &Terminal, server: &SoundServer, seconds: u64) {
        for _ in 0..seconds {
            terminal.read(1_000);
            for frame in server.played.try_iter().flat_map(|chunk| chunk.1) {
                self.frames += 1;
                self.zeros = if frame == [0, 0] { self.zeros + 1 } else { 0 };
                self.count += usize::from(self.zeros == Self::SHORTEST);
                self.peak = frame.into_iter().map(i16::unsigned_abs).fold(self.peak, u16::max);
            }
        }
    }
}

pub fn dropouts() {
    count_dropouts().expect("the benchmark runs, after `cargo build --release`");
}

fn count_dropouts() -> Result<()> {
    let (studio, mut gaps) = (Studio::new(500)?, Gaps::default());
    let (terminal, process) = studio.start(&["play", "din.toml"])?;
    gaps.listen(&terminal, &studio.server, 600);
    let Gaps { frames, count, peak, .. } = gaps;
    println!("{count} dropouts in {} s; the highest sample is {peak}", frames / SAMPLE_RATE);
    // This shows that a dropout would have been seen.
    for signal in ["-STOP", "-CONT"] {
        Command::new("sh").args(["-c", "kill $0 $1", signal, &process.to_string()]).status()?;
        terminal.read(60);
    }
    gaps.listen(&terminal, &studio.server, 2);
    println!("{} more when the game is frozen for 60 ms", gaps.count - count);
    Ok(())
}
