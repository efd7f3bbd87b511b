//! Files as people type them, and the cause that each is given.

use super::*;

/// Reads a few keys of each kind, and gives the message.
fn cause(text: &str) -> Option<String> {
    let read = read_document("t.toml", text.as_bytes(), |mut top, _| {
        top.text("name");
        top.number("drag", Within::ANY);
        top.whole("score", 0, 1_000_000);
        top.flag("on");
        top.point("start");
        top.corners("points", 960.0);
        top.section("ball");
        top.sections("wall");
        top.finish()
    });
    read.err().map(|error| error.cause)
}

#[test]
fn a_slip_of_typing_is_named() {
    let cases = [
        ("name = “Den”", "`“` is a curly quote"),
        ("name = \"Den”", "`”` is a curly quote"),
        ("name = ‘Den’", "curly quote"),
        ("drag = −25", "minus sign"),
        ("points = [\n  [1, –2],\n  [3, 4],\n]", "minus sign"),
        ("drag = 30°", "degree sign"),
        ("drag\u{a0}= 1", "no-break space (U+00A0)"),
        ("name = \"“Den”\"\u{a0}# “so”", "no-break space"),
        ("start = [1,\u{2009}2]", "special space (U+2009)"),
        ("\u{200b}drag = 1", "invisible character (U+200B)"),
        ("start = [1，2]", "full-width character; type ,"),
        ("drag = 0,996", "`0,996` has a decimal comma; write 0.996"),
        ("drag = -2,5 # slow", "write -2.5"),
        ("score = 1,000", "write 1000, or 1.000 for a decimal"),
        ("score = 1,000,000", "thousands set apart; write 1000000"),
        ("score = 5 000", "write 5000"),
        ("score = 5'000", "write 5000"),
        ("score = 5.000", "write 5000"),
        ("score = 2.500", "write 2500"),
        ("drag = .5", "a digit on each side"),
        ("start = [.5, 1]", "a digit on each side"),
        ("drag = 80%", "percentage"),
        ("drag = 30deg", "unit"),
        ("drag = 9.8 m/s", "unit"),
        ("drag = 880/2", "sum"),
        ("drag = \"0.5\"", "without quotes"),
        ("on = \"true\"", "without quotes"),
        ("on = True", "in small letters"),
        ("name = My table", "text needs quotes: \"My table\""),
        ("name = #ff0000", "a colour needs quotes"),
        ("name =", "the value is missing"),
        ("name = \"Den\".", "leave out the `.`"),
        ("drag = 1,", "leave out the `,`"),
        ("drag: 1", "= in place of :"),
        ("max speed = 1", "one word"),
        ("drag = 1 // slow", "a comment starts with #"),
        ("```toml\ndrag = 1\n```", "code fence"),
        ("start = (1, 2)", "square brackets"),
        ("start = 1, 2", "square brackets: [1, 2]"),
        ("drag = 1\ndrag = 2", "`drag` is given twice"),
        ("[wall]", "double brackets, [[wall]]"),
        ("[wall]\n[wall]", "two brackets, [[wall]]"),
        ("[[wall]]\n[wall]", "two brackets, [[wall]]"),
        ("[wall]\n[[wall]]", "two brackets, [[wall]]"),
        ("[[ball]]", "single brackets, [ball]"),
        ("start = [715, 1,200]", "two numbers, not 3: `1,200` has a comma in it; write 1200"),
        ("start = [0,5, 0,25]", "two numbers, not 4: `0,5` has a decimal comma"),
        ("start = [715, 1,000]", "write 1000"),
        ("points = [[0, 0], [715, 1,200]]", "three numbers, the third a corner's radius: `1,200`"),
        ("points = [[0, 0], [1,200, 715], [9, 9]]", "write 1200"),
        ("points = [[0, 0], [715,1,200], [9, 9]]", "write 1200"),
        ("points = [[0, 0], [715, 12,5], [9, 9]]", "write 12.5"),
    ];
    let wrong: Vec<_> = (cases.into_iter())
        .map(|(text, wanted)| (text, wanted, cause(text).unwrap_or_default()))
        .filter(|(_, wanted, found)| !found.contains(wanted))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_only_looks_like_a_slip_is_read() {
    for text in [
        "name = \"“Den” − 30°\" # It’s\u{a0}fine",
        "score = 5.0",
        "score = 1.5e3",
        "start = [1,200]",
        "points = [[0, 0], [5, 5, 280], [9, 9]]",
        "points = [[0,0],[5,5,280],[9,9]]",
        "points = [[0,0], [5,500, 280], [9,9]]",
        "points = [[0, 0], [700, 50,100], [300,400, 40], [9, 9]]",
    ] {
        assert_eq!(cause(text), None, "{text}");
    }
}

#[test]
fn only_a_word_that_is_close_is_offered() {
    let known = ["on", "radius", "center", "color", "magnus", "exit_speed", "restitution", "Sun"];
    let cases = [
        ("radus", Some("radius")),
        ("centre", Some("center")),
        ("Colour", Some("color")),
        ("rest", Some("restitution")),
        ("speed", Some("exit_speed")),
        ("sun", Some("Sun")),
        ("bounce", None),
        ("mass", None),
        ("n", None),
        ("", None),
    ];
    for (word, guess) in cases {
        assert_eq!(meant(word, known), guess, "{word}");
    }
    assert_eq!(unknown("key", "size", ["to", "on"]), "unknown key `size`; there are: on, to");
}
