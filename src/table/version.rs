//! The number that a table's scores are filed under: a hash of everything that affects play, and
//! of nothing else. Comments, names, colours, messages, art, shows and idle lamps are left out.
//!
//! Stored scores depend on it, so a table that plays the same must keep its number in every later
//! release. When the format grows, add the new thing to the hash only where a table uses it.

use glam::DVec2;

use super::rulebook::*;
use super::{Court, GroupId, Part, PartKind, Table};
use crate::physics::{Ball, Collider, Force, Material, Medium, Paddle, Response, Shape};

/// The first release filed scores under a hash of the file's text. The pinball tables that it
/// shipped keep those numbers: each pair is the hash of a table's play, and its number.
const FIRST_RELEASE: [(u64, u64); 7] = [
    (0x7ebf_b96f_8f8e_2e17, 0xfbee_e771_93f7_7f01), // circuit
    (0xf4e8_dbca_1d7b_8905, 0xcde2_f21b_3274_0a40), // classic
    (0x8db1_5995_49c1_7326, 0x1d6f_f14d_e5ea_dfdd), // foundry
    (0xdf7b_136c_b97d_3feb, 0x3cd7_79f0_3bc7_930d), // keep
    (0x038e_3a91_dddf_1c1f, 0xe768_2418_6a7e_90d6), // nova
    (0xb18c_d307_e038_8450, 0xa795_feaa_c895_04cf), // reef
    (0x0f09_2117_ee37_9708, 0xcdc0_6673_d735_c0ab), // the starter
];

/// FNV-1a.
#[derive(Clone, Copy)]
struct Hasher(u64);

impl Hasher {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    fn bytes(self, bytes: impl IntoIterator<Item = u8>) -> Self {
        let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.into_iter().fold(self.0, add))
    }

    fn word(self, word: &str) -> Self {
        self.bytes(word.bytes().chain([0]))
    }

    fn whole(self, number: u64) -> Self {
        self.bytes(number.to_le_bytes())
    }

    fn flag(self, flag: bool) -> Self {
        self.bytes([flag.into()])
    }

    /// Adding zero turns -0 into 0.
    fn numbers(self, numbers: impl IntoIterator<Item = f64>) -> Self {
        numbers.into_iter().fold(self, |hash, number| hash.whole((number + 0.0).to_bits()))
    }

    fn optional(self, number: Option<f64>) -> Self {
        self.flag(number.is_some()).numbers(number)
    }

    fn points(self, points: impl IntoIterator<Item = DVec2>) -> Self {
        self.numbers(points.into_iter().flat_map(|point| point.to_array()))
    }

    fn ball(self, ball: &Ball) -> Self {
        let Ball { spin, radius, mass, restitution, damping, falloff, friction, .. } = *ball;
        let numbers = [spin, radius, mass, restitution, damping, falloff, friction];
        self.points([ball.position, ball.velocity]).numbers(numbers)
    }

    fn material(self, material: Material) -> Self {
        let Material { restitution, falloff, friction, boost, kick } = material;
        self.numbers([restitution, boost, kick]).optional(falloff).optional(friction)
    }

    fn collider(self, collider: Collider) -> Self {
        let Collider { shape, response, layer } = collider;
        let hash = match shape {
            Shape::Segment(segment) => self.word("segment").points(segment.ends()),
            Shape::Circle(it) => self.word("circle").points([it.center]).numbers([it.radius]),
            Shape::Arc(arc) => self.word("arc").points([0.0, 0.5, 1.0].map(|at| arc.point(at))),
        };
        let hash = match response {
            Response::Solid(material) => hash.word("solid").material(material),
            Response::OneWay(material) => hash.word("one way").material(material),
            Response::Tripwire => hash.word("tripwire"),
            Response::Portal => hash.word("portal"),
            Response::Drop => hash.word("drop"),
            Response::Landing => hash.word("landing"),
            Response::Edge => hash.word("edge"),
        };
        hash.whole(layer as u64)
    }

    fn paddle(self, paddle: &Paddle) -> Self {
        let blade = [paddle.blade.length, paddle.blade.base_radius, paddle.blade.tip_radius];
        let hash = self.points([paddle.pivot]).numbers(blade).material(paddle.material);
        hash.points(paddle.directions()).numbers(paddle.drive_figures())
    }

    fn force(self, force: Force) -> Self {
        match force {
            Force::Wind { region, acceleration } => {
                self.word("wind").points([region.min, region.max, acceleration])
            }
            Force::Magnet { region, strength, grip } => {
                self.word("magnet").points([region.center]).numbers([region.radius, strength, grip])
            }
        }
    }

    fn part(self, part: &Part, table: &Table) -> Self {
        let world = &table.world;
        let hash = match part.kind {
            PartKind::Wall | PartKind::Post | PartKind::Gate | PartKind::Bumper => {
                self.word("solid")
            }
            PartKind::Slingshot => self.word("slingshot"),
            PartKind::Spinner => self.word("spinner"),
            PartKind::Lamp { .. } | PartKind::Art => self.word("lamp"),
            PartKind::Flipper { side, paddle, rest, raised } => {
                let hash = self.word("flipper").whole(side as u64).numbers([rest, raised]);
                hash.paddle(&world.paddles()[paddle.0])
            }
            PartKind::Lane { one_way, changes } => self.word("lane").flag(one_way).flag(changes),
            PartKind::Target { drops } => self.word("target").flag(drops),
            PartKind::Saucer { radius, eject, hold, subway } => {
                let hash = self.word("saucer").points([part.center, eject]).numbers([radius, hold]);
                let exit = subway.map(|exit| table.part(exit));
                exit.map_or(hash, |exit| hash.points([exit.center]).whole(exit.layer as u64))
            }
            PartKind::MovingTarget { paddle, travel } => {
                self.word("moving target").points([travel]).paddle(&world.paddles()[paddle.0])
            }
            PartKind::Diverter { paddle, rest, raised } => {
                self.word("diverter").numbers([rest, raised]).paddle(&world.paddles()[paddle.0])
            }
            PartKind::Sensor { is_closed, .. } => self.word("sensor").flag(is_closed),
            PartKind::Deck { .. } => self.word("deck"),
            PartKind::Kickback { kick } => self.word("kickback").points([kick]),
            PartKind::Ramp { exit_speed, .. } => self.word("ramp").numbers([exit_speed]),
            PartKind::Rotor { paddle } => self.word("rotor").paddle(&world.paddles()[paddle.0]),
            PartKind::Field { field, pulse } => {
                self.force(world.fields()[field.0].force).numbers(pulse.unwrap_or_default())
            }
            PartKind::Captive { ref ball } => self.word("captive").ball(ball),
        };
        let hash = hash.whole(part.score.into()).whole(part.layer as u64);
        let colliders = part.colliders().map(|collider| world.colliders()[collider.0]);
        colliders.fold(hash.flag(part.on).flag(part.lights_itself()), Self::collider)
    }

    fn court(self, court: Court) -> Self {
        let Court { bounds, tin, service_line, out_line, back_out_line, .. } = court;
        let numbers =
            [tin, service_line, out_line, back_out_line, court.short_line, court.run_speed];
        self.word("court").points([bounds.min, bounds.max, court.reach]).numbers(numbers)
    }
}

/// A hash of a file's text, which changes with any edit.
pub fn text_digest(text: &str) -> u64 {
    Hasher::EMPTY.bytes(text.bytes()).0
}

pub fn version(table: &Table) -> u64 {
    let hash = play_hash(table);
    FIRST_RELEASE.iter().find(|known| known.0 == hash).map_or(hash, |known| known.1)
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
    let acts = |rule: &&Rule| rule.actions.iter().any(|action| !action.is_for_show());
    for rule in book.rules.iter().filter(acts) {
        for trigger in &rule.when {
            if let Trigger::Complete(group) = trigger {
                is_read[group.0] = true;
            }
        }
        for condition in rule.conditions.iter() {
            if let Test::Lit(Subject::Group(group)) = condition.test {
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

/// For each group, a hash of which of the parts that matter it holds; unset if it holds none.
struct Groups(Vec<Option<Hasher>>);

impl Groups {
    fn new(table: &Table, matters: &[bool]) -> Self {
        let count = |count: &mut u64, &matters: &bool| {
            *count += u64::from(matters);
            Some(matters.then_some(*count))
        };
        let places: Vec<Option<u64>> = matters.iter().scan(0, count).collect();
        let hashes = table.groups.iter().map(|group| {
            let members = group.parts.iter().filter_map(|part| places[part.0]);
            members.fold(None, |hash, place| Some(hash.unwrap_or(Hasher::EMPTY).whole(place)))
        });
        Self(hashes.collect())
    }

    fn hash(&self, group: GroupId) -> u64 {
        self.0[group.0].map_or(0, |hash| hash.0)
    }

    fn subject(&self, subject: Subject) -> Option<u64> {
        match subject {
            Subject::It => Some(1),
            Subject::Group(group) => self.0[group.0].map(|hash| hash.0),
        }
    }

    fn rulebook(&self, mut hash: Hasher, book: &Rulebook) -> Hasher {
        for counter in &book.counters {
            hash = hash.word("counter").whole(counter.start).whole(counter.max);
            hash = hash.flag(counter.per_ball);
        }
        for goal in &book.goals {
            let shots = goal.shots.iter().map(|&group| self.hash(group));
            hash = shots.fold(hash.word("goal"), Hasher::whole).optional(goal.seconds);
            hash = match goal.need {
                Need::Hits(hits) => hash.word("hits").whole(hits.into()),
                Need::Each => hash.word("each"),
                Need::Bank(_) => hash.word("bank"),
            };
        }
        for rule in &book.rules {
            let mut actions = rule.actions.iter().filter_map(|it| self.action(it)).peekable();
            if actions.peek().is_some() {
                let conditions = rule.conditions.iter().map(|it| self.condition(it));
                let body =
                    conditions.chain(actions).fold(Hasher::EMPTY, |body, it| body.whole(it.0));
                // A list of events plays as one rule for each.
                for &trigger in &rule.when {
                    hash = hash.word("rule").whole(self.trigger(trigger).0).whole(body.0);
                }
            }
        }
        hash
    }

    fn trigger(&self, trigger: Trigger) -> Hasher {
        let word = |word| Hasher::EMPTY.word(word);
        match trigger {
            Trigger::Game => word("game"),
            Trigger::Ball => word("ball"),
            Trigger::Launch => word("launch"),
            Trigger::Drain => word("drain"),
            Trigger::Single => word("single"),
            Trigger::Hit(group) => word("hit").whole(self.hash(group)),
            Trigger::Complete(group) => word("complete").whole(self.hash(group)),
            Trigger::Change(counter) => word("change").whole(counter.0 as u64),
            Trigger::Goal(goal, event) => word("goal").whole(goal.0 as u64).whole(event as u64),
        }
    }

    fn condition(&self, condition: &Condition) -> Hasher {
        let word = |word| Hasher::EMPTY.flag(condition.negated).word(word);
        match condition.test {
            Test::Lit(subject) => word("lit").whole(self.subject(subject).unwrap_or(0)),
            Test::Running(goal) => word("running").whole(goal.0 as u64),
            Test::Multiball => word("multiball"),
            Test::First => word("first"),
            Test::After(group, time) => word("after").whole(self.hash(group)).numbers([time]),
            Test::Between(counter, low, high) => {
                word("between").whole(counter.0 as u64).whole(low).whole(high)
            }
        }
    }

    /// None for an action that is only for show.
    fn action(&self, action: &Action) -> Option<Hasher> {
        let word = |word| Hasher::EMPTY.word(word);
        Some(match *action {
            Action::Say(_) | Action::Cue(_) => return None,
            Action::Score(Amount { points, times })
            | Action::Award(Amount { points, times }, _) => {
                word("score").whole(points).whole(times.map_or(0, |counter| counter.0 as u64 + 1))
            }
            Action::Light(subject) => word("light").whole(self.subject(subject)?),
            Action::Unlight(subject) => word("unlight").whole(self.subject(subject)?),
            Action::Switch { subject, on } => word("switch").whole(self.subject(subject)?).flag(on),
            Action::Start(goal) => word("start").whole(goal.0 as u64),
            Action::Stop(goal) => word("stop").whole(goal.0 as u64),
            Action::Add(counter, by) => word("add").whole(counter.0 as u64).whole(by as u64),
            Action::Set(counter, value) => word("set").whole(counter.0 as u64).whole(value),
            Action::Multiball(balls) => word("multiball").whole(balls.into()),
            Action::Lock => word("lock"),
            Action::Release(group) => word("release").whole(self.hash(group)),
            Action::Save(seconds) => word("save").numbers([seconds]),
            Action::ExtraBall => word("extra ball"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{released, table};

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

    /// Every number in those tables shapes play, so the hash must see each one.
    #[test]
    fn no_number_of_a_table_with_every_element_is_missed() {
        assert_every_number_counts(include_str!("../proofs/everything.toml"));
        assert_every_number_counts(include_str!("../proofs/toys.toml"));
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
