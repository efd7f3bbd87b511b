//! The threads that wait for keys and for signals.

use std::io;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Instant;

use super::message::Message;

/// Reads bytes rather than crossterm's events, whose reader spins for ever after a hang-up.
pub fn watch_input(sender: SyncSender<Message>) {
    use std::io::Read;
    thread::spawn(move || {
        let mut bytes = [0; 1024];
        loop {
            let message = match io::stdin().read(&mut bytes) {
                Ok(count @ 1..) => Message::Bytes(bytes[..count].to_vec(), Instant::now()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                // Another program may have left the terminal non-blocking.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    thread::sleep(std::time::Duration::from_millis(2));
                    continue;
                }
                _ => return sender.send(Message::HANG_UP),
            };
            sender.send(message)?;
        }
    });
}

#[cfg(unix)]
pub fn watch_signals(sender: SyncSender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    let mut signals = signal_hook::iterator::Signals::new([
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH,
    ])?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            sender.send(match signal {
                SIGWINCH => Message::Resized,
                SIGCONT => Message::Continued,
                SIGTSTP => Message::Suspend,
                _ => Message::End(signal as u8),
            })
        })
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn watch_signals(_: SyncSender<Message>) -> io::Result<()> {
    Ok(())
}

/// Whether a shell could continue this job. One that can puts each job in a process group of its own;
/// a terminal, tmux or sshd that runs the game itself leaves it in the session's first.
pub fn has_job_control() -> bool {
    #[cfg(unix)]
    return rustix::process::getsid(None).is_ok_and(|first| first != rustix::process::getpgrp());
    #[cfg(not(unix))]
    false
}

/// Stops the whole job, with any script that it was started by, as Ctrl-Z does in a terminal that
/// is not raw. If it cannot be stopped, play simply goes on.
pub fn stop_until_continued() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::STOP);
}
