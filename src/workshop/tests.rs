//! `check` passes the shipped tables and the documented ones, and finds each kind of fault.

use super::*;
use crate::testing::{LIBRARY, assert_near, released, table};

fn games(games: u32) -> Plan {
    Plan { games, weighs_balance: false }
}

fn faults(text: &str) -> Vec<String> {
    check(&table(text), games(4), &InTurn).faults.iter().map(Fault::to_string).collect()
}

#[test]
fn every_shipped_table_passes() {
    for (name, table) in LIBRARY.entries() {
        let report = check(table, games(6), &InTurn);
        assert_eq!((report.faults, report.is_partial), (Vec::new(), false), "{name}");
    }
}

#[test]
fn the_starter_passes() {
    assert_eq!(faults(STARTER), [""; 0]);
}

#[test]
fn a_gap_in_the_wall_is_a_leak() {
    let faults = faults(&STARTER.replace("[[5, 960], [5, 5, 300],", "[[5, 400], [5, 5, 300],"));
    assert!(
        faults.iter().any(|fault| fault.starts_with("leak: a ball leaves the table at (0, ")),
        "{faults:?}"
    );
}

#[test]
fn a_pocket_is_a_place_where_a_ball_sticks() {
    let faults =
        faults(&format!("{STARTER}[[wall]]\npoints = [[120, 400], [180, 460], [240, 400]]\n"));
    assert!(faults[0].starts_with("stuck: a ball comes to rest at (180, 439)"), "{faults:?}");
}

#[test]
fn a_field_that_holds_a_ball_up_is_named_once() {
    let line = STARTER.lines().count() + 1;
    for (element, keys) in [
        ("wind", "region = [[70, 560], [650, 640]]\nacceleration = [0, -2500]"),
        ("magnet", "center = [360, 560]\nradius = 120\nstrength = 2000\ngrip = 3"),
    ] {
        let faults = faults(&format!("{STARTER}[[{element}]]\n{keys}\n"));
        let stuck: Vec<_> = faults.iter().filter(|fault| fault.starts_with("stuck")).collect();
        let expected = format!("stuck: the {element} on line {line} holds a ball up at (");
        assert!(stuck.len() == 1 && stuck[0].starts_with(&expected), "{faults:?}");
    }
}

#[test]
fn a_saucer_that_catches_its_own_ball_is_a_trap() {
    let saucer = "[[saucer]]\ncenter = [360, 600]\nradius = 25\neject = [0, -200]\n";
    let faults = faults(&format!("{STARTER}{saucer}"));
    assert!(faults[0].starts_with("trapped: ") && faults[0].contains("near (36"), "{faults:?}");
}

#[test]
fn a_plunger_that_launches_nothing_is_the_only_fault() {
    for (good, bad, fault) in [
        ("speed = [1000, 1700]", "speed = [100, 400]", Fault::WeakPlunger),
        ("start = [740, 870]", "start = [740, 700]", Fault::OffPlunger),
    ] {
        assert_eq!(check(&table(&STARTER.replace(good, bad)), games(4), &InTurn).faults, [fault]);
    }
}

#[test]
fn goals_that_only_start_each_other_never_start() {
    let table = table(&STARTER.replace("do = \"start spell\"", "do = \"score 1\""));
    let line = |goal: usize| table.rulebook.goals[goal].line;
    assert_eq!(
        idle_goals(&table.rulebook).collect::<Vec<_>>(),
        [
            Fault::NeverStarted { goal: "spell".into(), line: line(0) },
            Fault::NeverStarted { goal: "rush".into(), line: line(1) },
        ]
    );
}

#[test]
fn an_element_out_of_reach_is_never_hit() {
    let line = STARTER.lines().count() + 1;
    let faults = faults(&format!("{STARTER}[[bumper]]\ncenter = [30, 30]\nradius = 9\n"));
    assert_eq!(faults, [format!("never hit: the bumper at (30, 30), on line {line}")]);
}

#[test]
fn rules_that_loop_and_goals_that_never_start_are_faults() {
    let rules = "[[counter]]\nname = \"n\"\n[[rule]]\nwhen = \"change n\"\ndo = \"add n 1\"\n[[goal]]\nname = \"lost\"\ntext = \"?\"\n";
    let faults = faults(&format!("{STARTER}{rules}"));
    assert!(
        faults.len() == 2
            && faults[0].starts_with("endless")
            && faults[1].starts_with("never started"),
        "{faults:?}"
    );
}

#[test]
fn a_sandbox_ball_may_rest_but_not_leave() {
    let sandbox = include_str!("../../tables/sandbox.toml");
    assert_eq!(faults(&sandbox.replace("damping = 0.85", "damping = 0.1")), [""; 0]);
    assert!(faults(&sandbox.replace("closed = true", ""))[0].starts_with("leak"));
}

#[test]
fn the_released_nova_has_its_shots_and_a_narrow_skill_shot() {
    let nova = table(&released("tables/nova.toml"));
    let found = shots::aimable(&nova);
    assert!(found.iter().any(|shot| shot.name == "comet" && shot.window > 0.02), "{found:?}");
    assert!(found.iter().all(|shot| !shot.name.starts_with("inlanes")), "{found:?}");
    assert_near(skill_shot::skill_window(&nova).unwrap(), 0.05, 0.02);
    assert_eq!(skill_shot::skill_window(&table(&released("tables/classic.toml"))), None);
}

#[test]
fn a_table_that_pays_for_one_shot_only_is_best_played_by_repeating_it() {
    let jackpot =
        "[[target]]\nname = \"gold\"\npoints = [[330, 560], [430, 540]]\nscore = 1_000_000\n";
    let plan = Plan { games: 3, weighs_balance: true };
    let records = check(&table(&format!("{STARTER}{jackpot}")), plan, &InTurn).records.unwrap();
    let Balance { middling, repeated } = records.balance.unwrap();
    let (name, score) = repeated.unwrap();
    assert_eq!((name.as_str(), middling.scores.len()), ("gold", 3));
    assert!(score > median(&records.aimed.scores));
}

#[test]
fn a_place_on_a_table_in_metres_has_its_decimals() {
    let text = "name = \"M\"\nmode = \"sandbox\"\nsize = [0.5, 1]\n\
        [ball]\nradius = 0.0135\nstart = [0.25, 0.5]\n\
        [[bumper]]\ncenter = [0.123, 7.5]\nradius = 0.03";
    assert!(faults(text).contains(&"never hit: the bumper at (0.12, 7.5), on line 7".into()));
}

#[test]
fn a_table_that_takes_too_much_work_is_cut_short_and_says_so() {
    let captives = (0..256).map(|it| (200 + it % 16 * 20, 200 + it / 16 * 20));
    let captives = captives.map(|(x, y)| format!("[[captive]]\nstart = [{x}, {y}]\n"));
    let text = format!(
        "name = \"Crush\"\nsize = [700, 700]\n[ball]\nradius = 8\nstart = [20, 20]\n\
         [[wall]]\npoints = [[0, 0], [700, 0], [700, 700], [0, 700]]\nclosed = true\n\
         [[magnet]]\ncenter = [350, 350]\nradius = 300\nstrength = 1e6\n{}",
        captives.collect::<String>()
    );
    let report = check_within(&table(&text), games(40), 1_000_000, &InTurn);
    let seeds = report.records.unwrap().aimed.scores.len();
    assert!(report.is_partial && seeds == 1, "{seeds}");
    assert!(!report.faults.iter().any(|fault| matches!(fault, Fault::NeverHit { .. })));
}
