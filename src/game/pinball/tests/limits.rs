//! Rules on very large tables do their work, or are cut short, within a bounded effort.

use super::*;

/// One bank of 9,000 lamps, called `wall`.
fn great_bank() -> String {
    let letters = "A".repeat(200);
    format!("[[lamp]]\nname = \"wall\"\npoints = [[0, 9], [900, 9]]\nletters = {letters:?}\n")
        .repeat(45)
}

/// Hits lane `a`, and gives the effort of that tick and whether the rules were cut short.
fn hit(game: &mut Pinball) -> (u64, bool) {
    let before = game.effort();
    game.throw([A, 105.0], [0.0, -600.0]);
    let is_cut = game.events().iter().any(|event| matches!(event, EventKind::Runaway(_)));
    (game.effort() - before, is_cut)
}

#[test]
fn a_great_bank_is_lit_in_one_pass() {
    let rules = rule("hit a", &[], &["light wall"]) + &rule("complete wall", &[], &["score 50"]);
    let mut game = game(&(great_bank() + &rules));
    let (effort, is_cut) = hit(&mut game);
    assert!(!is_cut && effort < 40_000, "{effort}");
    assert_eq!(game.score(), 51);
}

#[test]
fn rules_that_loop_over_a_great_bank_are_cut_short() {
    let all = "[[goal]]\nname = \"all\"\ntext = \"\"\nshoot = \"wall\"\n";
    let loops = [
        rule("hit a", &[], &["light wall"]) + &rule("complete wall", &[], &["light wall"]),
        rule("hit a", &[], &["unlight wall"; 2_000]),
        rule("hit a", &[], &["off wall"; 2_000]),
        rule("hit a", &["not after wall 5"; 2_000], &["score 1"]),
        rule("hit a", &[], &["start all", "stop all"].repeat(1_000)) + all,
    ];
    for rules in loops {
        let (effort, is_cut) = hit(&mut game(&(great_bank() + &rules)));
        assert!(is_cut && effort < 300_000, "{effort}: {}", &rules[..60]);
    }
}
