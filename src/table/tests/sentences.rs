//! Rules as people type them, and rules of great size.

use super::*;

/// A table with a bumper called `sun`, a counter called `pot`, and one action.
fn with_action(action: &str) -> String {
    let named = PLAIN.replace("radius = 25", "radius = 25\nname = \"sun\"");
    format!("{named}[[counter]]\nname = \"pot\"\n[[rule]]\nwhen = \"hit sun\"\ndo = \"{action}\"")
}

#[test]
fn no_part_of_a_rule_is_taken_for_text() {
    let (number, factor, list) = ("looks like one number", "to multiply", "as a list");
    let cases = [
        ("award 5 000 WIN", number),
        ("award 5\u{202f}000 WIN", number),
        ("award 12 345 WIN", number),
        ("award 250 000 WIN", number),
        ("award 1 000 000 WIN", number),
        ("award 1 00 000 WIN", number),
        ("award 5 000 * pot WIN", number),
        ("award 5 ,000 WIN", number),
        ("award 2 million WIN", number),
        ("score 5 000", number),
        ("add pot 1 500", number),
        ("award 5,000 WIN", "write 5000"),
        ("award 5.000 WIN", "write 5000"),
        ("award 5k WIN", "in full"),
        ("save 2,5", "write 2.5"),
        ("add pot −1", "minus sign"),
        ("light “sun”", "curly quote"),
        ("award 1000 *pot WIN", factor),
        ("award 1000 *pto WIN", factor),
        ("award 1000 *2 WIN", factor),
        ("award 1000 x pot WIN", factor),
        ("award 1000 X pot WIN", factor),
        ("award 1000 x POT WIN", factor),
        ("award 1000 xpot WIN", factor),
        ("award 1000 × pot WIN", factor),
        ("award 1000 x 2 WIN", factor),
        ("award 1000 times pot WIN", factor),
        ("award 1000 + pot WIN", factor),
        ("award 1000 + 500 WIN", factor),
        ("award 1000 * pot * bonus WIN", factor),
        ("award 1000 WIN * pot", factor),
        ("score 1000 x pot", factor),
        ("award 1000* pot WIN", "a space on each side"),
        ("award 1000 WIN, score 777", list),
        ("award 1000 WIN,score 777", list),
        ("award 1000 WIN score 777", list),
        ("award 1000 WIN, light snu", list),
        ("award 1000 Well done; add pot 1; off it", list),
        ("say Well done and extra ball", list),
        ("say GO then multiball 2", list),
        ("say Ready, say Go", list),
        ("score 1; score 2", list),
        ("say GO, wait 5", list),
        ("award pot - 3 WIN", "in brackets"),
        ("award (pot + 1) - 3 WIN", "in brackets"),
        ("score pot+1", "a space on each side"),
        ("score (1 + pot", "has no `)`"),
        ("score 1 + pot)", "one word too many"),
        ("score pot / 0", "divided by 0"),
        ("score 1 +", "missing at the end"),
        ("score pto", "did you mean `pot`"),
        ("score value", "a goal that has a `value`"),
        ("hold sun 3", "is not a saucer"),
        ("wait 3", "ends with `wait`"),
        ("pick prize", "this table has none"),
    ];
    for (action, cause) in cases {
        let found = Table::parse("t.toml", with_action(action).as_bytes()).err();
        assert!(found.as_ref().is_some_and(|it| it.cause.contains(cause)), "{action}: {found:?}");
    }
}

#[test]
fn text_that_only_looks_like_more_of_a_rule_is_shown() {
    let pot = Some(CounterId(3));
    let cases = [
        ("award 500 2 WAY COMBO", 500, None, "2 WAY COMBO"),
        ("award 500 360 SPIN", 500, None, "360 SPIN"),
        ("award 1000 100 CLUB", 1000, None, "100 CLUB"),
        ("award 500 100th VISIT", 500, None, "100th VISIT"),
        ("award 500 X MARKS THE SPOT", 500, None, "X MARKS THE SPOT"),
        ("award 500 x2 BONUS", 500, None, "x2 BONUS"),
        ("award 500 *** WIN ***", 500, None, "*** WIN ***"),
        ("award 500 +5 SECONDS", 500, None, "+5 SECONDS"),
        ("award 500 now 2 x bonus", 500, None, "now 2 x bonus"),
        ("award 500 extra ball", 500, None, "extra ball"),
        ("award 500 Ready, set, go", 500, None, "Ready, set, go"),
        ("award 500 Shoot to light sun", 500, None, "Shoot to light sun"),
        ("award 500 - 3 TO GO", 500, None, "- 3 TO GO"),
        ("award 500 Now score bonus and add ball", 500, None, "Now score bonus and add ball"),
        ("award 500 Stop, then wait 5", 500, None, "Stop, then wait 5"),
        ("award 500 WIN, SCORE MORE", 500, None, "WIN, SCORE MORE"),
        ("award 5_000 * pot 100 UP", 5000, pot, "100 UP"),
        ("award 5: 000 WIN, score 7", 5, None, "000 WIN, score 7"),
        ("award 5 * pot: x pot", 5, pot, "x pot"),
    ];
    for (action, points, times, text) in cases {
        let times = times.map(Amount::Counter).into_iter();
        let amount = times.fold(Amount::Number(points), |it, by| it.join(Sign::Times, by));
        let expected = Action::Award(amount, text.into());
        assert_eq!(table(&with_action(action)).rulebook.rules[0].actions, [expected]);
    }
    let said = table(&with_action("say: GO, score 7"));
    assert_eq!(said.rulebook.rules[0].actions, [Action::Say("GO, score 7".into())]);
}

#[test]
fn mistakes_in_timers_choices_and_goals_are_named() {
    let goal = "[[goal]]\nname = \"g\"\ntext = \"\"\n";
    let rule =
        |condition| format!("[[rule]]\nwhen = \"ball\"\nif = {condition:?}\ndo = \"score 1\"");
    let cases = [
        (format!("{goal}[[timer]]\nname = \"g\"\nseconds = 1"), "is already taken"),
        ("[[timer]]\nname = \"t\"".into(), "needs `seconds`"),
        ("[[choice]]\nname = \"c\"\ndo = \"off it\"".into(), "only works after a hit"),
        (format!("{goal}during = \"score 1\""), "only what can be undone"),
        (format!("{goal}value = [9, 1]"), "needs `seconds`"),
        (format!("{goal}seconds = 5\nvalue = [50.5, 1]"), "whole numbers"),
        (format!("{goal}in_order = true"), "needs a list"),
        (format!("{goal}won = \"extend g 5\""), "has no `seconds`"),
        (format!("{goal}until = \"press up\""), "unknown button"),
        (rule("chance 0.5"), "takes a % sign"),
        (rule("chance 120%"), "from 0 to 100"),
        (rule("score => 5"), "must be one of"),
        (rule("scroe > 1"), "did you mean `score`"),
    ];
    for (text, cause) in cases {
        let found = message(&format!("{PLAIN}{text}"));
        assert!(found.contains(cause), "{text}: {found}");
    }
}

#[test]
fn a_rule_holds_its_actions_once_however_many_events_it_has() {
    let rule = |actions| {
        let (when, actions) = (vec!["ball"; 4_000], vec!["score 1"; actions]);
        format!("{PLAIN}[[rule]]\nwhen = {when:?}\ndo = {actions:?}")
    };
    let book = &table(&rule(MOST_ACTIONS)).rulebook;
    assert_eq!((book.rules.len(), book.triggers().count()), (1, 1));
    assert_eq!(book.waiting_for([Some(Trigger::Ball), None]).count(), 4_000);
    assert!(message(&rule(4_000)).ends_with("`do` has too many actions: the limit is 2000"));
}

#[test]
fn rules_for_a_bank_and_for_one_of_its_parts_keep_their_order() {
    let bank = "[[lane]]\nname = \"top\"\npoints = [[100, 300], [200, 300]]\nletters = \"GO\"\n";
    let rules = ["top.2", "top", "top.1", "top.2", "top"]
        .map(|name| format!("[[rule]]\nwhen = \"hit {name}\"\ndo = \"score 1\"\n"));
    let table = table(&format!("{PLAIN}{bank}{}", rules.concat()));
    let part = table.parts.last().unwrap();
    let triggers = [part.group, part.own_group].map(|group| group.map(Trigger::Hit));
    let book = &table.rulebook;
    let lines: Vec<_> = book.waiting_for(triggers).map(|id| book.rule(id).line).collect();
    assert_eq!(lines, [30, 33, 39, 42]);
}

#[test]
fn goals_may_not_shoot_parts_without_end() {
    let letters = "A".repeat(200);
    let bank =
        format!("[[lane]]\nname = \"a\"\npoints = [[1, 9], [99, 9]]\nletters = {letters:?}\n");
    let goal = |n| format!("[[goal]]\nname = \"g{n}\"\ntext = \"\"\nshoot = [\"a\", \"a\"]\n");
    let with_goals = |count| format!("{PLAIN}{bank}{}", (0..count).map(goal).collect::<String>());
    assert_eq!(table(&with_goals(500)).rulebook.goals.len(), 500);
    assert!(message(&with_goals(501)).ends_with("the limit for all goals is 100000"));
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(2_000))]

    #[test]
    fn any_run_of_words_is_a_sentence_or_gets_a_message(
        action in "(score|award|add pot|set|say|wait|toggle|hold|multiball|save)\
            ( ?(pot|sun|sun.1|it|lit|ball|value|-?[0-9_,.]{1,22}|[-+*/%():x]|é)){0,7}"
    ) {
        if let Err(error) = Table::parse("t.toml", with_action(&action).as_bytes()) {
            assert!(error.line.is_some() && error.report().contains("t.toml"), "{error}");
        }
    }
}
