//! The binary on a pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

/// How long anything may take before a test gives up. No test waits this long to pass.
const PATIENCE: Duration = Duration::from_secs(30);

/// Which queries a terminal answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Silent,
    Xterm,
    /// It also reports key releases.
    Kitty,
    /// The same, but it never says where its cursor is. A test reads one terminal at a time, and a
    /// game would take the silence of the others for a lost link.
    Unattended,
}

pub struct Terminal {
    pub emulator: vt100::Parser,
    /// Everything that the program has written.
    pub output: Vec<u8>,
    pub master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    kind: Kind,
    /// The line settings that it started with.
    settings: String,
}

pub fn command(program: &str, args: &[&str], home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args);
    command.env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    for (name, value) in
        [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")]
    {
        command.env(name, value);
    }
    command.env("CAROM_HOME", home);
    command.cwd(home);
    command
}

impl Terminal {
    pub fn new(command: CommandBuilder, kind: Kind) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut screen, (sender, chunks)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let keyboard = pty.master.take_writer().unwrap();
        Self {
            emulator,
            output: Vec::new(),
            master: pty.master,
            child,
            keyboard,
            chunks,
            kind,
            settings,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        _ = self.keyboard.write_all(keys.as_bytes());
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(
            Pid::from_raw(self.child.process_id().unwrap().try_into().unwrap()).unwrap(),
            signal,
        )
        .unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Takes what is written within `wait`, and tells whether there was anything.
    pub fn read(&mut self, wait: Duration) -> bool {
        let Ok(chunk) = self.chunks.recv_timeout(wait) else { return false };
        self.emulator.process(&chunk);
        for (query, answer, kinds) in [
            ("\x1b[?u", "\x1b[?31u", &[Kind::Kitty, Kind::Unattended][..]),
            ("\x1b[6n", "\x1b[1;1R", &[Kind::Kitty, Kind::Xterm]),
            ("\x1b[c", "\x1b[?62;22c", &[Kind::Kitty, Kind::Unattended, Kind::Xterm]),
        ] {
            if kinds.contains(&self.kind) {
                self.send(&answer.repeat(String::from_utf8_lossy(&chunk).matches(query).count()));
            }
        }
        self.output.extend(chunk);
        true
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    #[track_caller]
    pub fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "it never happened; the screen shows\n{}",
                self.screen()
            );
            if !self.read(Duration::from_millis(10)) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|terminal| terminal.screen().contains(text))
    }

    /// Goes down the open menu to an item, and presses Enter until that has taken it away. A menu
    /// ignores keys for a moment after a game.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let selected = |terminal: &Self| {
            let screen = terminal.screen();
            let item = screen.split_once("▶ ").and_then(|it| it.1.split("  ").next());
            item.unwrap_or_default().to_owned()
        };
        let press = |terminal: &mut Self, key: &str| {
            let (before, start) = (selected(terminal), Instant::now());
            terminal.send(key).until(|it| selected(it) != before || start.elapsed().as_secs() >= 2);
        };
        self.sees(label)
            .until(|it| selected(it).starts_with(label) || (press(it, "\x1b[B"), false).1);
        self.until(|it| {
            !selected(it).starts_with(label) || (press(it, "\x1b[13u\x1b[13;1:3u"), false).1
        })
    }

    /// Waits for the program to end, and gives its exit code.
    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        self.until(|terminal| terminal.child.try_wait().unwrap().is_some());
        while self.read(Duration::from_millis(200)) {}
        self.child.wait().unwrap().exit_code()
    }

    pub fn count(&self, bytes: &str) -> usize {
        String::from_utf8_lossy(&self.output).matches(bytes).count()
    }

    /// Whether the screen, the cursor, the mouse, the keyboard and the line are as they began.
    pub fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        let undone = [
            ("\x1b[>31u", "\x1b[<u"),
            ("\x1b[?2004h", "\x1b[?2004l"),
            ("\x1b[?1004h", "\x1b[?1004l"),
            ("\x1b[?7l", "\x1b[?7h"),
        ];
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && undone.iter().all(|(on, off)| self.count(on) == self.count(off))
            && format!("{:?}", self.master.get_termios()) == self.settings
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            _ = self.signal(Signal::KILL).child.wait();
        }
    }
}
