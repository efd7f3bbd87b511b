//! An app's screen as an asciicast, version 2: a line of JSON for the header, and one for each frame.

use std::io::{self, Write};
use std::time::Duration;

use ratatui::buffer::Buffer;
use serde_json::json;

use super::console::Console;
use crate::app::{App, Setup};

/// Thirty frames a second are smooth, in half the bytes.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);

const HIDE_CURSOR: &str = "\x1b[?25l\x1b[?7l";
const RESTORE: &str = "\x1b[0m\x1b[?7h\x1b[?25h";

/// Records an app that gets no input, for `length`.
pub fn write_cast(
    setup: Setup,
    title: &str,
    length: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    let (width, height) = (setup.size.width, setup.size.height);
    writeln!(out, "{}", json!({ "version": 2, "width": width, "height": height, "title": title }))?;
    let mut write = |now: Duration, text: &str| {
        writeln!(out, "{}", json!([now.as_micros() as f64 / 1e6, "o", text]))
    };
    write(Duration::ZERO, HIDE_CURSOR)?;
    let mut console =
        Console::new(App::new(setup, Duration::ZERO), Duration::ZERO).without_queries();
    let mut canvas = Buffer::default();
    for now in (0..).map(|frame| FRAME * frame).take_while(|&now| now <= length) {
        console.advance(now);
        if let Some(frame) = console.frame(&mut canvas, true, now) {
            write(now, &String::from_utf8_lossy(&frame))?;
        }
    }
    write(length, RESTORE)
}
