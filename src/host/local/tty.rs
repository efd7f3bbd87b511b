//! Takes the terminal over, writes to it without ever waiting, and gives it back.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::ExecutableCommand;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::host::console::{ENTER, ENTER_SCREEN, LEAVE, LEAVE_SCREEN};

/// How long a terminal that has stopped reading can hold up the exit.
const PATIENCE: Duration = Duration::from_secs(1);

/// Asks for the pointer's every move, and stops that. A terminal that does not know the second mode
/// is left in the first, which reports moves while a button is down.
const FOLLOW_POINTER: &[u8] = b"\x1b[?1002h\x1b[?1003h";
const IGNORE_POINTER: &[u8] = b"\x1b[?1003l\x1b[?1002l";

/// What the terminal is to say of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseReports {
    Buttons,
    Motion,
}

/// Fails with a message for the user unless both input and output are a terminal.
pub fn require_terminal() -> Result<(), &'static str> {
    match (io::stdin().is_terminal(), io::stdout().is_terminal()) {
        (true, true) if std::env::var_os("TERM").is_some_and(|term| term == "dumb") => {
            Err("this terminal cannot move its cursor (TERM is `dumb`)")
        }
        (true, true) => Ok(()),
        (false, _) => {
            Err("standard input is not a terminal; over SSH use `ssh -t`, or try `carom sim`")
        }
        (_, false) => Err("standard output is not a terminal; `carom sim` runs without one"),
    }
}

#[derive(Clone, Debug)]
pub struct Tty {
    writer: Sender<Vec<u8>>,
    /// How many writes have yet to finish.
    unwritten: Arc<AtomicUsize>,
    is_entered: Arc<AtomicBool>,
    mouse: MouseReports,
}

impl Tty {
    /// Enters the game's screen. From here on a panic leaves it before it is reported.
    pub fn open(mouse: MouseReports) -> io::Result<Self> {
        let (writer, frames) = mpsc::channel::<Vec<u8>>();
        let tty = Self { writer, unwritten: Arc::default(), is_entered: Arc::default(), mouse };
        let (mut output, unwritten) = (unbuffered_output()?, Arc::clone(&tty.unwritten));
        thread::spawn(move || {
            for frame in frames {
                write_patiently(&mut output, &frame);
                unwritten.fetch_sub(1, Ordering::SeqCst);
            }
        });
        let (report, guard) = (std::panic::take_hook(), tty.clone());
        std::panic::set_hook(Box::new(move |panic| {
            guard.leave_screen();
            guard.leave_raw_mode();
            report(panic);
        }));
        tty.enter()?;
        Ok(tty)
    }

    pub fn enter(&self) -> io::Result<()> {
        enable_raw_mode()?;
        #[cfg(windows)]
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other("this console does not understand escape sequences"));
        }
        self.is_entered.store(true, Ordering::SeqCst);
        if cfg!(windows) {
            io::stdout().execute(EnableMouseCapture)?;
        }
        self.write(if cfg!(windows) { ENTER_SCREEN } else { ENTER }.to_vec());
        self.write_for_motion(FOLLOW_POINTER);
        self.flush();
        Ok(())
    }

    /// Whether everything so far has been written.
    pub fn is_writable(&self) -> bool {
        self.unwritten.load(Ordering::SeqCst) == 0
    }

    pub fn write(&self, bytes: Vec<u8>) {
        self.unwritten.fetch_add(1, Ordering::SeqCst);
        // The writer runs for as long as there is a sender.
        _ = self.writer.send(bytes);
    }

    /// A Windows console reports motion without being asked.
    fn write_for_motion(&self, bytes: &[u8]) {
        if self.mouse == MouseReports::Motion && !cfg!(windows) {
            self.write(bytes.to_vec());
        }
    }

    pub fn leave_screen(&self) {
        if self.is_entered.swap(false, Ordering::SeqCst) {
            if cfg!(windows) {
                _ = io::stdout().execute(DisableMouseCapture);
            }
            self.write_for_motion(IGNORE_POINTER);
            self.write(if cfg!(windows) { LEAVE_SCREEN } else { LEAVE }.to_vec());
        }
    }

    pub fn leave_raw_mode(&self) {
        self.flush();
        // After a hang-up there is no terminal left to restore.
        _ = disable_raw_mode();
    }

    fn flush(&self) {
        let start = Instant::now();
        while !self.is_writable() && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_micros(200));
        }
    }
}

/// Any other error means a hang-up, which the reader reports.
fn write_patiently(output: &mut impl Write, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        match output.write(bytes) {
            Ok(count @ 1..) => bytes = &bytes[count..],
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                ) =>
            {
                thread::sleep(Duration::from_millis(2));
            }
            _ => return,
        }
    }
    _ = output.flush();
}

/// Rust's own standard output would split a frame at each line feed.
#[cfg(unix)]
fn unbuffered_output() -> io::Result<std::fs::File> {
    use std::os::fd::AsFd;
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

#[cfg(not(unix))]
fn unbuffered_output() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again on a pseudo-terminal, and there it panics.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        const CHILD: &str = "CAROM_TEST_PANIC";
        if std::env::var_os(CHILD).is_some() {
            let _tty = Tty::open(MouseReports::Buttons).unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(CHILD, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());
        let find = |wanted: &[u8]| {
            output.windows(wanted.len()).position(|window| window == wanted).unwrap()
        };
        assert!(find(ENTER) < find(LEAVE) && find(LEAVE) < find(b"on purpose"));
        assert_eq!(pty.master.get_termios(), before);
    }
}
