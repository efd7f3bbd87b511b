//! Makes sure that the server reaches its own limits before the system's limit on open files.

/// A refusal can only be explained after a handshake. This many may be under way at once; past it,
/// connections are simply closed.
const MOST_REFUSALS: usize = 64;

/// Kept back for what is opened only briefly: a connection that is about to be closed, the
/// authorized keys, and SQLite's journals.
const SPARE_FILES: usize = 16;

/// How many connections can be open at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    pub players: usize,
    /// Those that are being told why they cannot play.
    pub refusals: usize,
}

impl Capacity {
    /// Raises the process's limit as far as it needs and may, and gives what then fits.
    /// `reserved` files are for other uses.
    pub fn secure(max_players: usize, reserved: usize) -> Self {
        let free = free_files(max_players.saturating_add(MOST_REFUSALS + SPARE_FILES + reserved));
        Self::within(max_players, free.saturating_sub(reserved))
    }

    fn within(max_players: usize, free_files: usize) -> Self {
        let sockets = free_files.saturating_sub(SPARE_FILES);
        let players = max_players.min(sockets - sockets.div_ceil(8).min(MOST_REFUSALS));
        Self { players, refusals: (sockets - players).min(MOST_REFUSALS) }
    }
}

#[cfg(unix)]
fn free_files(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// A generous guess at the files that are open, on a system that does not list them.
    const USUALLY_OPEN: usize = 64;
    let open = std::fs::read_dir("/dev/fd").map_or(USUALLY_OPEN, Iterator::count);
    let (needed, limit) = (wanted.saturating_add(open) as u64, getrlimit(Resource::Nofile));
    if limit.current.is_some_and(|current| current < needed) {
        let current = Some(limit.maximum.map_or(needed, |maximum| maximum.min(needed)));
        // If this fails, the limit that is read back is the old one.
        _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    }
    let current = getrlimit(Resource::Nofile).current;
    current
        .and_then(|current| usize::try_from(current).ok())
        .map_or(wanted, |current| current.saturating_sub(open))
}

/// Windows has no such limit on sockets.
#[cfg(not(unix))]
fn free_files(wanted: usize) -> usize {
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortage_always_leaves_files_for_saying_that_the_arcade_is_full() {
        let within = |players, files| {
            let Capacity { players, refusals } = Capacity::within(players, files);
            (players, refusals)
        };
        assert_eq!([within(256, 336), within(256, 100_000)], [(256, 64); 2]);
        assert_eq!([within(256, 236), within(200, 256)], [(192, 28), (200, 40)]);
        assert_eq!([within(256, 18), within(usize::MAX, 3)], [(1, 1), (0, 0)]);
    }
}
