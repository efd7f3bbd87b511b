//! The cost of a frame, beside a plain `Canvas` through the stock `CrosstermBackend`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use carom::bench::gauges::Held;
use carom::bench::layout::Layout;
use carom::bench::playfield::Playfield;
use carom::bench::{Bookmark, Composer, Encoder, Extent, Frame, Header, Hud, Library};
use carom::bench::{Look, Options, Picture, Remarks, Surround, Timeline, View};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::plain::PlainView;
use crate::{microseconds, percentile};

/// A minute of the flagship's demo.
const FRAMES: usize = 3_600;
const ROUNDS: usize = 5;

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

/// The bytes of each frame.
fn ours(area: Rect, pictures: &[Picture], hud: &Arc<Hud>) -> Vec<Vec<u8>> {
    let (mut view, mut buffer, mut encoder) =
        (View::default(), Buffer::empty(area), Encoder::default());
    let frame = |picture| {
        let mut bytes = Vec::with_capacity(512);
        let (look, surround) = (look(), Surround::Backbox(Arc::clone(hud)));
        let frame = Frame { look, picture, surround, countdown: None, card: None, notice: None };
        let areas = view.draw(&mut buffer, &frame, Extent::Changes);
        encoder.update(&buffer, &areas, Default::default(), &mut bytes);
        bytes
    };
    pictures.iter().map(frame).collect()
}

/// The pictures with the readouts that the game shows for them, so that both ways show the same.
fn as_shown(area: Rect, pictures: &[Picture]) -> Vec<Picture> {
    let (mut playfield, mut held) = (Playfield::default(), Held::default());
    let shown = |picture: &Picture| {
        let changes = playfield.update(&Layout::for_game(area, picture, look()), look(), picture);
        held.follow(picture, changes.is_some_and(|changes| changes.is_empty()));
        Picture { readout: held.readout, ..picture.clone() }
    };
    pictures.iter().map(shown).collect()
}

fn plain(area: Rect, pictures: &[Picture], hud: &Hud) -> Vec<Vec<u8>> {
    let (mut view, wire) = (PlainView::new(area, look(), &pictures[0]), Wire::default());
    let options = TerminalOptions { viewport: Viewport::Fixed(area) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(wire.clone()), options)
        .expect("a vector takes any write");
    let frame = |picture| {
        terminal
            .draw(|frame| view.draw(frame.buffer_mut(), picture, hud))
            .expect("a vector takes any write");
        wire.0.replace(Vec::with_capacity(512))
    };
    pictures.iter().map(frame).collect()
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

/// How many frames an emulator shows differently.
fn differing(area: Rect, streams: [Vec<Vec<u8>>; 2]) -> usize {
    let emulator = || {
        vt100::Parser::new(
            area.height.try_into().expect("not empty"),
            area.width.try_into().expect("not empty"),
            0,
        )
    };
    let mut emulators = [emulator(), emulator()];
    let differs = |&frame: &usize| {
        emulators
            .iter_mut()
            .zip(&streams)
            .for_each(|(emulator, stream)| emulator.process(&stream[frame]));
        area.positions().any(|at| {
            let [a, b] = emulators.each_ref().map(|emulator| {
                let cell = emulator.screen().cell(at.y, at.x).expect("on the screen");
                let has_ink = !cell.contents().trim().is_empty() || cell.inverse();
                (
                    rgb(cell.bgcolor()),
                    has_ink.then(|| {
                        (cell.contents(), rgb(cell.fgcolor()), cell.bold(), cell.inverse())
                    }),
                )
            });
            a != b
        })
    };
    (0..FRAMES).filter(differs).count()
}

pub fn run() {
    let table = Arc::clone(Library::built_in().expect("the built-in tables load").flagship());
    let (mut composer, mut bookmark) = (Composer::new(&table), Bookmark::default());
    let mut timeline = Timeline::new(Header { table, options: Options::demo(), seed: 0 });
    let record = |_| {
        timeline.step();
        timeline.events(&mut bookmark).for_each(|event| composer.note(event));
        composer.picture(timeline.game().scene(false), &Remarks::default())
    };
    let pictures: Vec<Picture> = (0..FRAMES).map(record).collect();
    let hud = Arc::new(Hud {
        keys: vec![("Enter".into(), "take over"), ("Tab".into(), "squash"), ("Q".into(), "quit")],
        ..Hud::default()
    });
    println!(
        "| window | carom, µs | plain, µs | share | carom, bytes | plain, bytes | share | frames that differ |"
    );
    for area in [Rect::new(0, 0, 80, 24), Rect::new(0, 0, 120, 40), Rect::new(0, 0, 200, 60)] {
        let shown = as_shown(area, &pictures);
        let ways: [&dyn Fn() -> Vec<Vec<u8>>; 2] =
            [&|| ours(area, &pictures, &hud), &|| plain(area, &shown, &hud)];
        let rounds: Vec<[f64; 2]> =
            (0..ROUNDS).map(|_| ways.map(|way| microseconds(|| drop(way())))).collect();
        let time = [0, 1].map(|way| {
            percentile(rounds.iter().map(|round| round[way]).collect(), 0.5) / FRAMES as f64
        });
        let streams = ways.map(|way| way());
        let bytes = streams
            .each_ref()
            .map(|stream| stream.iter().map(Vec::len).sum::<usize>() as f64 / FRAMES as f64);
        let figures = |[ours, plain]: [f64; 2]| {
            format!("{ours:.0} | {plain:.0} | {:.0}%", 100.0 * ours / plain)
        };
        println!(
            "| {}×{} | {} | {} | {} |",
            area.width,
            area.height,
            figures(time),
            figures(bytes),
            differing(area, streams)
        );
    }
}
