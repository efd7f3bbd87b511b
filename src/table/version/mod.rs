//! The number that a table's scores are filed under: a hash of everything that affects play, and
//! of nothing else. Comments, names, colours, messages, art, shows and idle lamps are left out.
//!
//! Stored scores depend on it, so a table that plays the same must keep its number in every later
//! release. When the format grows, add the new thing to the hash only where a table uses it.

mod hasher;
mod rules;

use self::hasher::Hasher;
use self::rules::{Groups, draws};
use super::rulebook::*;
use super::{PartKind, Table};
use crate::physics::Medium;

/// The first release filed scores under a hash of the file's text. The pinball tables that it
/// shipped keep those numbers: here is the hash of each one's play, its number and its built-in name.
const FIRST_RELEASE: [(u64, u64, Option<&str>); 7] = [
    (0x1b5e_3c2b_7f16_5196, 0xfbee_e771_93f7_7f01, Some("circuit")),
    (0xf4e8_dbca_1d7b_8905, 0xcde2_f21b_3274_0a40, Some("classic")),
    (0x8d24_2c2a_153d_9865, 0x1d6f_f14d_e5ea_dfdd, Some("foundry")),
    (0x95a2_9919_a577_444a, 0x3cd7_79f0_3bc7_930d, Some("keep")),
    (0x9ac8_bbbd_b01f_42dc, 0xe768_2418_6a7e_90d6, Some("nova")),
    (0x68c8_9740_3d83_32eb, 0xa795_feaa_c895_04cf, Some("reef")),
    (0x0f09_2117_ee37_9708, 0xcdc0_6673_d735_c0ab, None), // The starter.
];

/// A hash of a file's text, which changes with any edit.
pub fn text_digest(text: &str) -> u64 {
    Hasher::EMPTY.bytes(text.bytes()).0
}

pub fn version(table: &Table) -> u64 {
    let hash = play_hash(table);
    FIRST_RELEASE.iter().find(|known| known.0 == hash).map_or(hash, |known| known.1)
}

/// The built-in name of the table that an earlier release shipped with this version.
pub fn shipped_name(version: u64) -> Option<&'static str> {
    FIRST_RELEASE.iter().find(|known| known.1 == version)?.2
}

fn play_hash(table: &Table) -> u64 {
    let Medium { gravity, drag, spin_drag, magnus, max_speed } = table.world.medium();
    let mut hash = (Hasher::EMPTY.word(table.mode.name()).points([table.size]))
        .numbers([gravity, drag, spin_drag, magnus, max_speed, table.ball_save])
        .whole(table.balls_per_game.into())
        .ball(&table.ball)
        .optional(table.serve_spread)
        .optional(table.plunger.map(|plunger| plunger.weakest))
        .optional(table.plunger.map(|plunger| plunger.strongest));
    hash = table.court.into_iter().fold(hash, Hasher::court);
    let matters = parts_that_matter(table);
    let groups = Groups::new(table, &matters);
    for (_, part) in table.each_part().filter(|(id, _)| matters[id.0]) {
        // Sharing a name only changes how parts play in a bank, or in a row of lanes that change.
        let is_lane_row = matches!(part.kind, PartKind::Lane { changes: true, .. });
        let group = part.group.filter(|group| is_lane_row || table.groups[group.0].is_bank);
        hash = hash.part(part, table).whole(group.map_or(0, |group| groups.hash(group)));
    }
    groups.rulebook(hash, &table.rulebook).0
}

/// Whether each part affects play. A lamp or a piece of art does only if the rules wait for it or
/// test it, or if it is in a bank with a part that does.
fn parts_that_matter(table: &Table) -> Vec<bool> {
    let book = &table.rulebook;
    let mut is_read = vec![false; table.groups.len()];
    let acts = |rule: &&Rule| draws(rule) || rule.actions.iter().any(|it| !it.is_for_show());
    for rule in book.rules.iter().filter(acts) {
        for trigger in &rule.when {
            if let Trigger::Complete(group) = trigger {
                is_read[group.0] = true;
            }
        }
        for condition in rule.conditions.iter() {
            if let Test::Lit(Subject::Group(group)) | Test::On(Subject::Group(group)) =
                condition.test
            {
                is_read[group.0] = true;
            }
        }
    }
    book.goals.iter().flat_map(|goal| &goal.shots).for_each(|group| is_read[group.0] = true);
    let mut matters: Vec<bool> = table.parts.iter().map(|part| !part.is_for_show()).collect();
    // The groups of one part come last in the list, and may make the whole of their bank matter.
    for (group, is_read) in table.groups.iter().zip(is_read).rev() {
        if is_read || (group.is_bank && group.parts.iter().any(|part| matters[part.0])) {
            group.parts.iter().for_each(|part| matters[part.0] = true);
        }
    }
    matters
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{released, table};

    #[test]
    fn a_finale_counts_since_it_saves_balls() {
        let text = released("tables/nova.toml");
        assert_ne!(table(&text.replace("finale = true", "")).version, table(&text).version);
    }

    #[test]
    fn the_first_releases_tables_keep_the_numbers_that_it_gave_them() {
        for name in ["circuit", "classic", "foundry", "keep", "nova", "reef", "starter"] {
            let text = released(&format!("tables/{name}.toml"));
            assert_eq!(table(&format!("# Edited.\n{text}")).version, text_digest(&text), "{name}");
        }
    }

    const RULED: &str = "name = \"Den\"\nsize = [800, 600]\n[ball]\nradius = 8\nstart = [400, 100]\n\
        [[bumper]]\nname = \"sun\"\ncenter = [400, 250]\nradius = 25\n\
        [[target]]\npoints = [[100, 300], [200, 300]]\nletters = \"GO\"\n\
        [[lamp]]\nname = \"ready\"\nat = [9, 9]\n\
        [[rule]]\nwhen = \"hit sun\"\nif = \"lit ready\"\ndo = \"award 500 WIN\"\n";

    #[test]
    fn what_is_only_for_show_leaves_the_version_alone() {
        let idle_lamp = "[[lamp]]\nname = \"idle\"\nat = [5, 5]\n\
            [[rule]]\nwhen = \"ball\"\ndo = [\"light idle\", \"say GO\"]\n[[bumper]]";
        for (from, to) in [
            ("Den\"", "Lair\"\ndescription = \"Dark\" # A comment."),
            ("radius = 25", "radius = 2.5e1\ncolor = \"red\"\nscore = 100\narrow = [0, 9]"),
            ("[ball]", "[colors]\nfloor = \"plum\"\n[ball]"),
            ("[[bumper]]", "[[art]]\npoints = [[1, 1], [9, 9]]\n[[bumper]]"),
            ("[[bumper]]", idle_lamp),
            ("[[bumper]]", "[[paint]]\ncolor = \"red\"\n[[bumper]]\nlabel = \"SOL\""),
            ("[[bumper]]", &idle_lamp.replace("say GO", "show rings")),
            ("\"award 500 WIN\"", "[\"award 500 WIN\", \"scene jackpot\"]"),
            ("sun", "moon"),
            ("Den\"", "Den\"\nauthor = \"Ada\""),
            ("\"award 500 WIN\"", "[\"award 500 WIN\", \"wait 1\", \"say AGAIN\"]"),
            ("\"GO\"", "\"UP\"\nname = \"bank\""),
            ("at = [9, 9]", "at = [70, 9]\ntext = \"READY\""),
            ("\"award 500 WIN\"", "[\"say WELL DONE\", \"score 500\"]"),
        ] {
            assert_eq!(table(&RULED.replace(from, to)).version, table(RULED).version, "{to}");
        }
    }

    #[test]
    fn whatever_changes_play_changes_the_version() {
        for (from, to) in [
            ("[ball]", "[game]\nballs = 5\n[ball]"),
            ("radius = 25", "radius = 25\nscore = 101"),
            ("radius = 25", "radius = 25\non = false"),
            ("\"GO\"", "\"GOT\""),
            ("letters", "drop = true\nletters"),
            ("\"lit ready", "\"not lit ready"),
            ("[[rule]]", "[[rule]]\nwhen = \"ball\"\ndo = \"light ready\"\n[[rule]]"),
            ("award 500", "award 500 * bonus"),
        ] {
            assert_ne!(table(&RULED.replace(from, to)).version, table(RULED).version, "{to}");
        }
    }

    #[test]
    fn each_later_word_of_the_rules_has_a_version_of_its_own() {
        let timer = "[[timer]]\nname = \"t\"\nseconds = 5\n";
        let goal = "[[goal]]\nname = \"g\"\ntext = \"\"\nseconds = 5\n";
        let choice = "[[choice]]\nname = \"c\"\ndo = \"score 1\"\n";
        let usual = format!("{RULED}{timer}{goal}{choice}");
        let actions = "toggle sun|toggle lit sun|start t|stop t|extend t 1|extend g 1|win g|\
            reset g|pick c|add ball|score ball|score balls|score score|score 1 + 2|score 1 - 2|\
            set bonus ball|wait 1\", \"score 1|wait 2\", \"score 1";
        let tests = "on sun|won g|running t|chance 5%|chance 6%|score > 5|score >= 5|bonus != 5";
        let keys = ["value = [5, 1]", "value = [5, 2]", "during = \"on sun\"", "until = \"ball\""];
        let mut texts = vec![usual.replace(timer, &format!("{timer}repeat = true\n"))];
        let action = |it| usual.replace("\"award 500 WIN\"", &format!("[\"{it}\"]"));
        texts.extend(actions.split('|').map(action));
        texts.extend(tests.split('|').map(|it| usual.replace("lit ready", it)));
        texts.extend(keys.map(|it| usual.replace(goal, &format!("{goal}{it}\n"))));
        texts.extend([format!("{usual}weight = 2"), usual.replace("hit sun", "press left"), usual]);
        let mut seen = std::collections::BTreeSet::new();
        for text in texts {
            assert!(seen.insert(table(&text).version), "{text}");
        }
    }

    /// Every number in those tables shapes play, so the hash must see each one.
    #[test]
    fn no_number_of_a_table_with_every_element_is_missed() {
        assert_every_number_counts(include_str!("../../proofs/everything.toml"));
        assert_every_number_counts(include_str!("../../proofs/toys.toml"));
    }

    fn assert_every_number_counts(text: &str) {
        let (usual, mut loaded) = (table(text).version, 0);
        let ends = |&at: &usize| text[..at].ends_with(|c: char| c.is_ascii_digit());
        for at in text.match_indices([',', ']', '\n']).map(|found| found.0).filter(ends) {
            let digit = if &text[at - 1..at] == "1" { "2" } else { "1" };
            let changed = format!("{}{digit}{}", &text[..at - 1], &text[at..]);
            if let Ok(table) = Table::parse("t.toml", changed.as_bytes()) {
                assert_ne!(table.version, usual, "after {:?}", &text[at.saturating_sub(40)..at]);
                loaded += 1;
            }
        }
        assert!(loaded > 80, "{loaded}");
    }
}
