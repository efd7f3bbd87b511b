//! The signals that stop the server.

use std::io;

/// Why the server stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Asked,
    /// The terminal that it was logging to has gone.
    HungUp,
}

/// Starts listening for signals at once, and gives what to wait for. It needs a runtime.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = Stop>> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};

    // `nohup` takes the output off the terminal, and a service never had one. Like sshd, such a
    // server outlasts SIGHUP.
    let ends_with_terminal =
        (io::stdout().is_terminal() || io::stderr().is_terminal()) && !ignores_hang_up();
    let (mut terminate, mut interrupt, mut hang_up) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
        signal(SignalKind::hangup())?,
    );
    Ok(async move {
        loop {
            tokio::select! {
                _ = terminate.recv() => return Stop::Asked,
                _ = interrupt.recv() => return Stop::Asked,
                _ = hang_up.recv() => match ends_with_terminal {
                    true => return Stop::HungUp,
                    false => tracing::info!("ignored SIGHUP"),
                }
            }
        }
    })
}

/// Whether the process was started with SIGHUP ignored. Only Linux tells safe code, in a mask
/// whose lowest bit is for that signal.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask & 1 == 1)
}

#[cfg(not(unix))]
pub fn stop_signal() -> io::Result<impl Future<Output = Stop>> {
    Ok(async {
        _ = tokio::signal::ctrl_c().await;
        Stop::Asked
    })
}
