//! Measures work in processor time, so that nobody pays for a machine that is busy with others.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Reading a thread's processor time takes a system call, which would add a tenth to the cost of
/// a frame. Spans shorter than this are taken from the wall clock instead, so it is also the most
/// by which a measurement can be wrong.
const RESOLUTION: Duration = Duration::from_micros(100);

thread_local! {
    /// The last reading of this thread's processor time, and when it was taken.
    static READING: Cell<Option<(Duration, Instant)>> = const { Cell::new(None) };
}

#[cfg(unix)]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

/// Windows counts it only in steps of a whole frame, so there the wall clock stands in.
#[cfg(not(unix))]
fn thread_time() -> Option<Duration> {
    None
}

/// The processor time that all threads have used.
#[cfg(unix)]
pub fn process_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().ok()
}

#[cfg(not(unix))]
pub fn process_time() -> Option<Duration> {
    None
}

fn read(now: Instant) -> Option<Duration> {
    let time = thread_time()?;
    READING.set(Some((time, now)));
    Some(time)
}

/// Does some work, and tells what it cost.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let before = match READING.get() {
        Some((time, at)) if start - at < RESOLUTION => Some(time + (start - at)),
        _ => read(start),
    };
    let (result, end) = (work(), Instant::now());
    let cost = before
        .filter(|_| end - start >= RESOLUTION)
        .and_then(|before| Some(read(end)?.saturating_sub(before)));
    (result, cost.unwrap_or(end - start))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn work_is_counted_and_waiting_is_not() {
        let length = Duration::from_millis(5);
        let work = || {
            let start = thread_time().unwrap();
            while thread_time().unwrap() < start + length {}
        };
        assert!(measure(work).1 >= length - RESOLUTION);
        assert!(measure(|| std::thread::sleep(length * 40)).1 < length * 20);
    }
}
