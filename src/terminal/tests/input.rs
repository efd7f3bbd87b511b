//! Bytes as terminals really send them, and the input that they stand for.

use std::time::Duration;

use proptest::prelude::*;

use crate::profile::{Edge, Input};
use crate::terminal::{Decoded, Decoder};
use crate::testing::seeded;

/// Feeds each piece at its time in milliseconds, and describes what comes out. A key is its name,
/// then `@` and its place if it has one, then `+` if a release will follow or `-` if this is one.
fn timed(pieces: &[(u64, &[u8])]) -> String {
    let (mut decoder, mut decoded) = (Decoder::default(), Vec::new());
    for &(time, bytes) in pieces {
        decoder.feed(bytes, Duration::from_millis(time), &mut decoded);
    }
    let word = |decoded| match decoded {
        Decoded::Input(Input::Key(key)) => {
            let place = key.place.map_or(String::new(), |place| format!("@{place}"));
            let edge =
                if key.edge == Edge::Release { "-" } else { ["", "+"][key.has_release as usize] };
            format!("{}{place}{edge}", key.key)
        }
        Decoded::Input(input) => format!("{input:?}"),
        answer => format!("{answer:?}"),
    };
    decoded.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

fn decode(text: &str) -> String {
    timed(&[(0, text.as_bytes()), (1000, b"")])
}

/// After the terminal has agreed to kitty's protocol.
fn kitty(text: &str) -> String {
    decode(&format!("\x1b[?31u{text}")).replacen("Releases(true) ", "", 1)
}

#[test]
fn keys_count_whether_together_or_split() {
    let text = "z\x1b[Dя\x1b[122;1:3u\x1b[<0;3;4M\x1b[12;7R\x1b[47u";
    let expected = "Z Left Z Releases(true) Z- Mouse(Down(Left), 2, 3) Cursor(6) /+";
    assert_eq!(decode(text), expected);
    assert_eq!(
        timed(&(0..).step_by(20).zip(text.as_bytes().chunks(1)).collect::<Vec<_>>()),
        expected
    );
}

#[test]
fn what_a_key_types_is_known_under_kittys_protocol_too() {
    let bytes =
        "\x1b[98;2u\x1b[98;65u\x1b[98;66u\x1b[98u\x1b[45;2u\x1b[55:47;2u\x1b[101;;233u\x1b[0;;241u";
    let mut decoded = Vec::new();
    Decoder::default().feed(bytes.as_bytes(), Duration::ZERO, &mut decoded);
    let typed = |it| if let Decoded::Input(Input::Key(key)) = it { key.typed } else { None };
    assert_eq!(decoded.into_iter().filter_map(typed).collect::<String>(), "BBbb_/éñ");
}

#[test]
fn shortcuts_work_on_every_layout() {
    // Greek, Russian, Hebrew, Arabic and Thai, and Armenian where the terminal gives the place.
    for c in ["99", "968", "1089", "1489", "1572", "3649", "1409::99"] {
        assert_eq!(kitty(&format!("\x1b[{c};5u")), "Interrupt", "{c}");
    }
    // On Dvorak the letter counts, and not the place.
    assert_eq!(kitty("\x1b[99::105;5u\x1b[106::99;5u"), "Interrupt Enter");
    assert_eq!(kitty("\x1b[950;5u\x1b[955;5u") + &decode("\x03"), "Suspend RedrawInterrupt");
}

#[test]
fn a_key_has_its_character_and_its_place_and_is_let_go_as_it_was_pressed() {
    // A German slash is Shift and 7, and Shift may be let go first.
    assert_eq!(kitty("\x1b[55:47;2;47u\x1b[55;1:3u"), "/@7+ /@7-");
    assert_eq!(kitty("\x1b[45::47;;45u\x1b[45::47;5:3u"), "-@/+ -@/-");
    assert_eq!(kitty("\x1b[47u\x1b[47:63;2:3u"), "/+ /-");
    assert_eq!(decode("ζΖ"), "ζ@Z ζ@Z");
}

#[test]
fn a_key_with_alt_is_neither_escape_nor_that_key() {
    for bytes in [
        "\x1by",
        "\x1bY",
        "\x1bн",
        "\x1b\r",
        "\x1b\x7f",
        "\x1bP",
        "\x1b]",
        "\x1b[",
        "\x1bO",
        "\x1b[121;3u",
        "\x1b[13;9u",
    ] {
        assert_eq!(decode(&format!("{bytes}\x1b[D")), "OtherKey Left", "{bytes:?}");
    }
    assert_eq!(decode("\x1b\x1b[D\x1b\x03"), "Left Esc Interrupt");
    assert_eq!(timed(&[(0, b"\x1b"), (60, b"y")]), "Esc Y");
    assert_eq!(decode("\x1b\x1b[1;1R"), "Esc Cursor(0)");
}

#[test]
fn a_lone_escape_is_the_escape_key() {
    assert_eq!(timed(&[(0, b"\x1b"), (50, b"")]), "");
    assert_eq!(timed(&[(0, b"\x1b"), (100, b"")]), "Esc");
}

#[test]
fn pasted_text_is_not_keys_even_if_its_end_is_lost() {
    assert_eq!(decode("\x1b[200~qy\r\x03é\x1b[5;1R\x1b[201~z"), "Cursor(0) Paste(\"qy  é\") Z");
    assert_eq!(timed(&[(0, b"\x1b[200~"), (400, &[b'q'; 9_000]), (800, b"y"), (1400, b"z")]), "Z");
}

#[test]
fn replies_to_other_programs_queries_are_not_keys() {
    for reply in [
        "\x1bP1+r524742=38\x1b\\",
        "\x1bP>|kitty(0.26.5)\x1b\\",
        "\x1b_Gi=31;OK\x1b\\",
        "\x1b]11;rgb:0000/0000/0000\x1b\\",
        "\x1b]52;c;cXk=\x07",
        "\x1b[?2026;2$y",
        "\x1b[>41;379;0c",
    ] {
        let text = format!("{reply}z");
        let split = timed(&(0..).step_by(30).zip(text.as_bytes().chunks(1)).collect::<Vec<_>>());
        for heard in [decode(&text), split] {
            assert_eq!(heard.trim_start_matches("TrueColor "), "Z", "{reply:?}");
        }
    }
}

#[test]
fn an_unfinished_sequence_swallows_no_later_key() {
    for start in [&b"\x1b["[..], b"\x1b]1", b"\x1bP1"] {
        assert!(timed(&[(0, start), (500, b"z")]).ends_with('Z'));
    }
    assert_eq!(timed(&[(0, b"\x1b]"), (1, b"z")]), "OtherKey Z");
    assert_eq!(timed(&[(0, b"\x1bP1"), (1, b"\x03")]), "Interrupt");
    assert_eq!(timed(&[(0, b"\xe2z")]), "Z");
    assert_eq!(timed(&[(0, b"\x1b["), (0, &[b'1'; 10_000]), (0, b"uz")]), "Z");
}

#[test]
fn releases_are_expected_only_of_the_keys_that_have_them() {
    assert_eq!(decode("\x1b[?0u\x1b[?1uz\x1b[D"), "Z Left");
    assert_eq!(decode("\x1b[?3uz\x1b[D\r"), "Z Left+ Enter");
    assert_eq!(decode("\x1b[D\x1b[1;1:3Dz\x1b[D"), "Left Left- Z Left+");
    assert_eq!(kitty("z\x1b[D"), "Releases(false) Z Left+");
    assert_eq!(kitty("\x1b[122u\x1b[122u"), "Z+ Releases(false) Z");
}

#[test]
fn an_old_style_release_frees_the_button_that_was_pressed_last() {
    let heard = decode("\x1b[M\"!!\x1b[M#!!\x1b[M\"!!\x1b[M !!\x1b[M#!!\x1b[M#!!");
    assert_eq!(
        heard.replace("Mouse(", "").replace(", 0, 0)", ""),
        "Down(Right) Up(Right) Down(Right) Down(Left) Up(Left) Up(Right)"
    );
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_bytes_break_it(text in "(\x1b[\\[OP\\]_]?[<?\\[M]?([0-9]{0,3}[;:]?){0,5}[0-9A-DHIMORmu~\\PC]){1,3}") {
        let heard = timed(&[(0, text.as_bytes()), (1000, b"z")]);
        prop_assert!(heard.trim_end_matches('+').ends_with('Z'), "{heard}");
    }
}
