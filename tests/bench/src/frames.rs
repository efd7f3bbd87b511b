//! The cost of a frame, beside a plain `Canvas` through the stock `CrosstermBackend`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use carom::bench::{Abilities, Bookmark, ColorDepth, Composer, Effects, Encoder, Extent, Frame};
use carom::bench::{EffectsBudget, Timeline, View};
use carom::bench::{Header, Hud, Library, Look, Options, Picture, Remarks, Sent, Surround};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::plain::PlainView;
use crate::{microseconds, percentile};

/// Five minutes of the flagship's demo.
const FRAMES: usize = 18_000;
const ROUNDS: usize = 3;

const SMALL: Rect = Rect::new(0, 0, 80, 24);

/// Collects what a backend writes.
#[derive(Clone, Default)]
struct Wire(Rc<RefCell<Vec<u8>>>);

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn look() -> Look {
    Look { velocity_arrow: true, ..Look::default() }
}

/// The bytes of each frame, and the effects that it had. `seen` is shown the window after each.
fn ours(
    area: Rect,
    color: ColorDepth,
    pictures: &[Picture],
    hud: &Arc<Hud>,
    mut seen: impl FnMut(&Buffer, &[u8]),
) -> Vec<(usize, Effects)> {
    let (mut view, mut buffer, mut encoder) =
        (View::default(), Buffer::empty(area), Encoder::default());
    let (mut effects_budget, mut look) = (EffectsBudget::default(), Look { color, ..look() });
    let frame = |(picture, index): (&Picture, u32)| {
        let (mut bytes, effects) = (Vec::with_capacity(512), look.effects);
        let surround = Surround::Backbox(Arc::clone(hud));
        let frame = Frame {
            look,
            picture,
            beside: None,
            surround,
            countdown: None,
            card: None,
            notice: None,
        };
        let areas = view.draw(&mut buffer, &frame, Extent::Changes);
        encoder.update(&buffer, &areas, Abilities { color, ..Abilities::default() }, &mut bytes);
        seen(&buffer, &bytes);
        let (rows, delay) = (area.height, Duration::ZERO);
        let sent = Sent { bytes: bytes.len(), rows, delay, was_held_back: false };
        look.effects = effects_budget.count(sent, Duration::from_secs(1) * index / 60);
        (bytes.len(), effects)
    };
    pictures.iter().zip(0..).map(frame).collect()
}

fn plain(area: Rect, pictures: &[Picture], hud: &Hud) -> usize {
    let (mut view, wire) = (PlainView::new(area, look(), &pictures[0]), Wire::default());
    let options = TerminalOptions { viewport: Viewport::Fixed(area) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(wire.clone()), options)
        .expect("a vector takes any write");
    let frame = |picture| {
        terminal
            .draw(|frame| view.draw(frame.buffer_mut(), picture, hud))
            .expect("a vector takes any write");
        wire.0.replace(Vec::with_capacity(512)).len()
    };
    pictures.iter().map(frame).sum()
}

/// A palette colour as the red, green and blue that it stands for.
fn rgb(color: vt100::Color) -> vt100::Color {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match color {
        vt100::Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        vt100::Color::Idx(index @ 16..) => {
            [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level)
        }
        _ => return color,
    };
    vt100::Color::Rgb(red, green, blue)
}

/// After how many frames an emulator does not show what was drawn.
fn differing(area: Rect, pictures: &[Picture], hud: &Arc<Hud>) -> usize {
    let [rows, columns] = [area.height, area.width].map(|it| it.try_into().expect("not empty"));
    let (mut emulator, mut count) = (vt100::Parser::new(rows, columns, 0), 0);
    let same = |shown, drawn| match drawn {
        Color::Rgb(red, green, blue) => rgb(shown) == vt100::Color::Rgb(red, green, blue),
        _ => false,
    };
    ours(area, ColorDepth::True, pictures, hud, |buffer, bytes| {
        emulator.process(bytes);
        let differs = |at: Position| {
            let (shown, drawn) =
                (emulator.screen().cell(at.y, at.x).expect("on the screen"), &buffer[at]);
            shown.contents() != drawn.symbol()
                || !same(shown.bgcolor(), drawn.bg)
                || (drawn.symbol() != " " && !same(shown.fgcolor(), drawn.fg))
        };
        count += usize::from(area.positions().any(differs));
    });
    count
}

fn record(seed: u64) -> Vec<Picture> {
    let table = Arc::clone(Library::built_in().expect("the built-in tables load").flagship());
    let (mut composer, mut bookmark) = (Composer::new(&table), Bookmark::default());
    let mut timeline = Timeline::new(Header { table, options: Options::demo(), seed });
    let record = |_| {
        timeline.step();
        timeline.events(&mut bookmark).for_each(|event| composer.note(event));
        composer.picture(timeline.game().scene(false), &Remarks::default())
    };
    (0..FRAMES).map(record).collect()
}

fn hud() -> Arc<Hud> {
    Arc::new(Hud {
        keys: vec![("Enter".into(), "take over"), ("Tab".into(), "squash"), ("Q".into(), "quit")],
        ..Hud::default()
    })
}

pub fn run() {
    let (pictures, hud) = (record(0), hud());
    println!("| window | carom, µs | plain, µs | share | carom, bytes | plain, bytes |");
    for area in [SMALL, Rect::new(0, 0, 120, 40), Rect::new(0, 0, 200, 60)] {
        let lit =
            || ours(area, ColorDepth::True, &pictures, &hud, |_, _| {}).iter().map(|it| it.0).sum();
        let ways: [&dyn Fn() -> usize; 2] = [&lit, &|| plain(area, &pictures, &hud)];
        let mut bytes = [0; 2];
        let mut round = |_| [0, 1].map(|way| microseconds(|| bytes[way] = ways[way]() / FRAMES));
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(&mut round).collect();
        let [time, plain_time] = [0, 1].map(|way| {
            percentile(rounds.iter().map(|round| round[way]).collect(), 0.5) / FRAMES as f64
        });
        println!(
            "| {}×{} | {time:.0} | {plain_time:.0} | {:.0}% | {} | {} |",
            area.width,
            area.height,
            100.0 * time / plain_time,
            bytes[0],
            bytes[1]
        );
    }
    println!("frames that an emulator shows wrongly: {}", differing(SMALL, &pictures, &hud));
}

/// The bytes of ten demos at 80×24, with each number of colours.
pub fn bytes() {
    println!("| colours | seed | kB/s | most in a second | all effects | few | rare |");
    for seed in 0..10 {
        let pictures = record(seed);
        for color in [ColorDepth::True, ColorDepth::Palette256, ColorDepth::Palette16] {
            let frames = ours(SMALL, color, &pictures, &hud(), |_, _| {});
            let kilobytes = |frames: &[(usize, _)]| frames.iter().map(|it| it.0 as f64 / 1e3).sum();
            let mean: f64 = kilobytes(&frames);
            let most = frames.windows(60).map(kilobytes).fold(0.0, f64::max);
            let [all, few, rare] = [Effects::All, Effects::Few, Effects::Rare]
                .map(|level| 100 * frames.iter().filter(|it| it.1 == level).count() / FRAMES);
            let mean = mean * 60.0 / FRAMES as f64;
            println!("| {color:?} | {seed} | {mean:.1} | {most:.1} | {all}% | {few}% | {rare}% |");
        }
    }
}
