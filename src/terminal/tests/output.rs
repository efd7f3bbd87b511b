//! Frames, and what an emulator makes of their bytes.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::profile::{Abilities, ColorDepth, Dialect};
use crate::terminal::Encoder;
use crate::terminal::palette::{Ground, Paint};

fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

fn color_of(color: vt100::Color) -> Paint {
    match color {
        vt100::Color::Default => Paint::Default,
        vt100::Color::Idx(index @ ..16) => Paint::Basic(index),
        vt100::Color::Idx(index) => Paint::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Paint::Rgb([red, green, blue]),
    }
}

#[test]
fn an_emulator_shows_exactly_each_frame() {
    let colors = [
        Color::Rgb(0, 0, 0),
        Color::Rgb(255, 215, 0),
        Color::Rgb(12, 200, 28),
        Color::Rgb(200, 1, 99),
    ];
    let modifiers = [Modifier::empty(), Modifier::empty(), Modifier::BOLD, Modifier::REVERSED];
    for depth in [ColorDepth::True, ColorDepth::Palette256, ColorDepth::Palette16, ColorDepth::None]
    {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut frame, mut encoder) = (Buffer::empty(Rect::new(0, 0, 30, 14)), Encoder::default());
        let mut emulator = emulator(30, 14);
        for _ in 0..300 {
            for _ in 0..rng.usize(0..25) {
                let cell = &mut frame[(rng.u16(0..30), rng.u16(0..14))];
                cell.set_char([' ', ' ', 'a', '⣿'][rng.usize(0..4)]);
                (cell.fg, cell.bg, cell.modifier) =
                    (colors[rng.usize(0..4)], colors[rng.usize(0..2)], modifiers[rng.usize(0..4)]);
            }
            let mut bytes = Vec::new();
            encoder.update(
                &frame,
                &[frame.area],
                Abilities { color: depth, ..Abilities::default() },
                &mut bytes,
            );
            emulator.process(&bytes);
            for at in frame.area.positions() {
                let (cell, seen) = (&frame[at], emulator.screen().cell(at.y, at.x).unwrap());
                assert_eq!(seen.contents(), cell.symbol());
                assert_eq!(color_of(seen.bgcolor()), Paint::fit(cell.bg, depth, Ground::Back));
                assert_eq!(seen.inverse(), cell.modifier == Modifier::REVERSED);
                if cell.symbol() != " " || seen.inverse() {
                    assert_eq!(color_of(seen.fgcolor()), Paint::fit(cell.fg, depth, Ground::Fore));
                    assert_eq!(seen.bold(), cell.modifier == Modifier::BOLD);
                }
            }
        }
    }
}

#[test]
fn an_unchanged_frame_costs_nothing() {
    let (frame, mut encoder, mut bytes) =
        (Buffer::with_lines(["carom"]), Encoder::default(), Vec::new());
    encoder.update(&frame, &[frame.area], Abilities::default(), &mut bytes);
    assert!(bytes.starts_with(b"\x1b[?2026h") && bytes.ends_with(b"\x1b[?2026l"));
    bytes.clear();
    encoder.update(&frame, &[frame.area], Abilities::default(), &mut bytes);
    assert_eq!(bytes, b"");
}

#[test]
fn wide_glyphs_come_and_go_cleanly() {
    let (mut encoder, mut emulator) = (Encoder::default(), emulator(8, 2));
    for line in ["abcdef|", "a台球f|", "台球ef|", "ab  ef|", "abc台f|"] {
        let mut bytes = Vec::new();
        let frame = Buffer::with_lines([line]);
        encoder.update(&frame, &[frame.area], Abilities::default(), &mut bytes);
        emulator.process(&bytes);
        assert_eq!(emulator.screen().contents(), line);
    }
}

/// The bytes that turn each frame into the next.
fn encoded(frames: &[Buffer], abilities: Abilities) -> String {
    let (mut encoder, mut bytes) = (Encoder::default(), Vec::new());
    frames.iter().for_each(|frame| encoder.update(frame, &[frame.area], abilities, &mut bytes));
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_linux_console_gets_bold_for_bright_colours_and_for_nothing_else() {
    let linux = Abilities {
        color: ColorDepth::Palette16,
        dialect: Dialect::LinuxConsole,
        ..Abilities::default()
    };
    for ([red, green, blue], modifier, expected) in [
        ([255, 0, 0], Modifier::empty(), "[0;1;31m"),
        ([170, 0, 0], Modifier::BOLD, "[0;31m"),
        ([200, 200, 200], Modifier::BOLD, "[0;37m"),
        ([255, 0, 0], Modifier::BOLD | Modifier::REVERSED, "[0;7;31m"),
    ] {
        let mut frame = Buffer::with_lines(["x"]);
        (frame.content[0].fg, frame.content[0].modifier) = (Color::Rgb(red, green, blue), modifier);
        let bytes = encoded(&[frame], linux);
        assert!(bytes.contains(expected), "{bytes:?}");
    }
}

#[test]
fn a_windows_console_gets_no_line_feed() {
    let frames = [["  a  ", "     "], ["  b  ", "   c "]].map(Buffer::with_lines);
    let has_line_feed =
        |dialect| encoded(&frames, Abilities { dialect, ..Abilities::default() }).contains('\n');
    assert_eq!([Dialect::Xterm, Dialect::WindowsConsole].map(has_line_feed), [true, false]);
}

#[test]
fn a_letter_that_may_be_wide_shifts_nothing_after_it() {
    let wide = Abilities { is_ambiguous_wide: true, ..Abilities::default() };
    assert!(encoded(&[Buffer::with_lines(["⣿éab"])], wide).contains("⣿é\x1b[1;3Hab"));
}
