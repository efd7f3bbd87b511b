//! The message for each mistake with a subway, a deck, a moving target or an ellipse.

use super::*;

const TOYS: &str = include_str!("../../proofs/toys.toml");

#[test]
fn each_mistake_is_named() {
    let post = "[[post]]\ncenter = [440, 385]\nradius = 5\n[[deck]]";
    let rule = "[[rule]]\nwhen = \"ball\"\ndo = \"off loft\"\n[[deck]]";
    for (good, bad, cause) in [
        ("to = \"hatch\"", "to = \"hutch\"", "`hatch`"),
        ("to = \"hatch\"", "to = \"flap\"", "`to` must name a saucer, and `flap` is not one"),
        ("to = \"hatch\"", "", "[[saucer]] needs `eject`"),
        ("eject = [-100, 50]", "to = \"hatch\"", "the saucer `hatch` needs an `eject`"),
        ("eject = [-100, 50]", "eject = [1, 1]\nto = \"hatch\"", "cannot lead to itself"),
        ("eject = [-100, 50]", "eject = [1, 1]\nmirror = true", "name one, such as `hatch.1`"),
        ("center = [560, 160]", "center = [660, 160]", "but is outside every deck's rim"),
        ("[330, 200]]", "[730, 200]]", "but ends outside every deck's rim"),
        ("[330, 200]]", "[430, 200]]", "this ramp would drop a ball onto the post on line"),
        ("[[deck]]", post, "this deck would drop a ball onto the post on line"),
        ("[[deck]]", rule, "a deck is always there"),
        ("[[deck]]", "[[wall]]", "ends outside every deck's rim"),
        ("[480, 380]]", "[420, 380]]", "a ball leaves by that gap"),
        ("speed = 800", "", "[[target]] needs `speed`"),
        ("speed = 800", "speed = 901", "`speed` must be from 0.3 to 900"),
        ("speed = 800", "speed = 8\nletters = \"GO\"", "`letters` cannot go with `travel`"),
        ("travel = [215, -20]", "travel = [0, 0]", "`travel` must lead somewhere"),
        ("radii = [70, 25]", "radii = [70, 2]", "must not differ by more than 10 times"),
        ("to = 360", "", "[[ellipse]] needs `to`"),
        ("strength = 2.7", "strength = 100", "`strength` must be from 0.25 to 3"),
    ] {
        let text = TOYS.replace(good, bad);
        let text = if bad == "[[wall]]" { text.replace("layer = \"deck\"\n", "") } else { text };
        assert!(message(&text).contains(cause), "{}", message(&text));
    }
}

#[test]
fn a_part_on_a_deck_needs_a_deck() {
    let text = format!("{PLAIN}layer = \"deck\"\n");
    assert!(
        message(&text).contains("this flipper has `layer = \"deck\"`, but there is no [[deck]]")
    );
}
