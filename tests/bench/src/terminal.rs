//! The release build from outside, through a pseudo-terminal that answers no query.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::percentile;
use crate::server::{CAROM, resident_megabytes};
use crate::visitor::{Result, count_frames};

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    /// Output, with the time at which it came.
    chunks: Receiver<(Instant, Vec<u8>)>,
    _home: tempfile::TempDir,
}

impl Terminal {
    fn new(mode: &str, cols: u16, rows: u16) -> Result<Self> {
        Self::with(&[mode, "--mute"], cols, rows, None)
    }

    /// It plays in `folder`, through the sound server there.
    pub fn with(args: &[&str], cols: u16, rows: u16, folder: Option<&Path>) -> Result<Self> {
        let (pty, home) = (
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() })?,
            tempfile::tempdir()?,
        );
        let mut command = CommandBuilder::new(CAROM);
        command.env_clear();
        command.args(args);
        command.args(["--seed=1", "--color=true", "--glyphs=braille"]);
        command.cwd(folder.unwrap_or(home.path()));
        for name in ["HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, folder.unwrap_or(home.path()));
        }
        command.env("TERM", "xterm");
        command.env("LANG", "C.UTF-8");
        command.env("CAROM_HOME", home.path());
        let (mut screen, (sender, chunks)) = (pty.master.try_clone_reader()?, mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                _ = sender.send((Instant::now(), bytes[..count].to_vec()));
            }
        });
        Ok(Self {
            child: pty.slave.spawn_command(command)?,
            master: pty.master,
            chunks,
            _home: home,
        })
    }

    pub fn read(&self, milliseconds: u64) -> Vec<(Instant, Vec<u8>)> {
        std::thread::sleep(Duration::from_millis(milliseconds));
        self.chunks.try_iter().collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn run() {
    stream().and_then(|()| latency()).expect("the benchmark runs, after `cargo build --release`");
}

fn stream() -> Result<()> {
    const SECONDS: u64 = 20;
    let start = Instant::now();
    for (index, terminal) in
        [Terminal::new("demo", 80, 24)?, Terminal::new("demo", 120, 40)?].iter().enumerate()
    {
        let chunks = terminal.read(if index == 0 { (SECONDS + 2) * 1000 } else { 0 });
        let first =
            chunks.iter().find(|chunk| count_frames(&chunk.1) > 0).ok_or("no frame")?.0 - start;
        let measured =
            chunks.iter().filter(|chunk| (2..SECONDS + 2).contains(&(chunk.0 - start).as_secs()));
        let bytes: Vec<u8> = measured.flat_map(|chunk| chunk.1.clone()).collect();
        let [frames, kilobytes] = [count_frames(&bytes) as f64, bytes.len() as f64 / 1e3]
            .map(|total| total / SECONDS as f64);
        let (size, memory) = (
            terminal.master.get_size()?,
            resident_megabytes(terminal.child.process_id().ok_or("no process")?)?,
        );
        println!(
            "{}×{}: first frame {first:.0?}, {frames:.1} frames/s, {kilobytes:.1} kB/s, {memory:.1} MB",
            size.cols, size.rows
        );
    }
    Ok(())
}

/// From the key to the first output that changes the left flipper's cells.
fn latency() -> Result<()> {
    let terminal = Terminal::new("play", 80, 24)?;
    let (mut keyboard, mut emulator) =
        (terminal.master.take_writer()?, vt100::Parser::new(24.try_into()?, 80.try_into()?, 0));
    let flipper =
        |emulator: &vt100::Parser| emulator.screen().rows(30, 8).skip(19).collect::<Vec<_>>();
    terminal.read(500).iter().for_each(|chunk| emulator.process(&chunk.1));
    let mut delays = Vec::new();
    for _ in 0..60 {
        let (before, pressed, mut moved) = (flipper(&emulator), Instant::now(), None);
        keyboard.write_all(b"z")?;
        for (at, bytes) in terminal.read(fastrand::u64(330..350)) {
            emulator.process(&bytes);
            moved = moved.or((flipper(&emulator) != before).then_some(at));
        }
        delays.push((moved.ok_or("the flipper did not move")? - pressed).as_secs_f64() * 1e3);
    }
    println!(
        "key to flipper: median {:.1} ms, 95th percentile {:.1} ms",
        percentile(delays.clone(), 0.5),
        percentile(delays, 0.95)
    );
    keyboard.write_all(b" ")?;
    terminal.read(3000);
    keyboard.write_all(b"p")?;
    terminal.read(500);
    let paused: usize = terminal.read(3000).iter().map(|chunk| chunk.1.len()).sum();
    println!("paused for 3 s with a ball in play: {paused} bytes");
    Ok(())
}
