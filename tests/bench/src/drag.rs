//! Dragging a part in the workbench, from outside, with the shot map on and being redone.

use std::io::Write;
use std::time::{Duration, Instant};

use carom::bench::workbench::{Framing, Regions, Viewport};
use carom::bench::{Library, Table};
use ratatui::layout::{Position, Size};

use crate::percentile;
use crate::terminal::Terminal;
use crate::visitor::{Result, count_frames};

const SECONDS: u32 = 10;

/// As often as an ordinary mouse reports. Every report here is from another cell.
const REPORT_GAP: Duration = Duration::from_millis(8);

/// The offsets in cells that the part goes round. Their number is prime, so that no steady rate of
/// frames finds it in the same place twice running.
const ROUND: [(i16, i16); 7] = [(1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (-1, 1), (-1, 0)];

pub fn run() {
    let library = Library::built_in().expect("the built-in tables load");
    let table = library.tables().max_by_key(|table| table.source.len()).expect("there are some");
    println!("{}: {} bytes, {} parts", table.name, table.source.len(), table.parts.len());
    println!("| window | frames/s | median gap, ms | 99th percentile, ms | kB/s |");
    for size in [Size::new(80, 24), Size::new(120, 40), Size::new(200, 60)] {
        drag(table, size).expect("the benchmark runs, after `cargo build --release`");
    }
}

/// The cell of a table's first bumper.
fn grip(table: &Table, size: Size) -> Option<Position> {
    let bumper = table.parts.iter().find(|part| part.element == "bumper")?;
    let canvas = Regions::of(size).canvas;
    Viewport::new(canvas, table.size, Default::default(), Framing::default()).cell_of(bumper.center)
}

fn drag(table: &Table, size: Size) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("table.toml");
    std::fs::write(&file, &*table.source)?;
    let args = ["edit", "table.toml", "--mute"];
    let terminal = Terminal::with(&args, size.width, size.height, Some(folder.path()))?;
    let (mut mouse, grip) = (terminal.master.take_writer()?, grip(table, size).ok_or("no bumper")?);
    let report = |button: u8, (x, y): (i16, i16)| {
        let [x, y] = [(grip.x, x), (grip.y, y)].map(|(at, by)| at.saturating_add_signed(by + 1));
        format!("\x1b[<{button};{x};{y}M")
    };
    terminal.read(500);
    mouse.write_all(format!("s{}", report(0, (0, 0))).as_bytes())?;
    terminal.read(500);
    let (start, count) = (Instant::now(), SECONDS * 1000 / REPORT_GAP.as_millis() as u32);
    for (step, &offset) in (1..=count).zip(ROUND.iter().cycle()) {
        mouse.write_all(report(32, offset).as_bytes())?;
        std::thread::sleep((start + REPORT_GAP * step).saturating_duration_since(Instant::now()));
    }
    let (chunks, seconds) = (terminal.read(0), start.elapsed().as_secs_f64());
    mouse.write_all(b"\x13")?;
    terminal.read(1000);
    if std::fs::read_to_string(&file)? == *table.source {
        return Err("nothing was moved".into());
    }
    let frames: Vec<Instant> = chunks
        .iter()
        .flat_map(|(at, bytes)| std::iter::repeat_n(*at, count_frames(bytes)))
        .collect();
    let gaps: Vec<f64> = frames.windows(2).map(|it| (it[1] - it[0]).as_secs_f64() * 1e3).collect();
    let bytes: usize = chunks.iter().map(|chunk| chunk.1.len()).sum();
    println!(
        "| {}×{} | {:.1} | {:.1} | {:.1} | {:.0} |",
        size.width,
        size.height,
        frames.len() as f64 / seconds,
        percentile(gaps.clone(), 0.5),
        percentile(gaps, 0.99),
        bytes as f64 / seconds / 1e3
    );
    Ok(())
}
