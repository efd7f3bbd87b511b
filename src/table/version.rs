//! The number that a table's scores are filed under: a hash of everything that affects play, and
//! of nothing else. Comments, names, colours, messages, art, shows and idle lamps are left out.
//!
//! Stored scores depend on it, so a table that plays the same must keep its number in every later
//! release. When the format grows, add the new thing to the hash only where a table uses it.

use std::cmp::Ordering::{Equal, Greater, Less};

use glam::DVec2;

use super::rulebook::*;
use super::{Court, GroupId, Part, PartKind, Table};
use crate::physics::{Ball, Collider, Force, Material, Medium, Paddle, Response, Shape};

/// The first release filed scores under a hash of the file's text. The pinball tables that it
/// shipped keep those numbers: here is the hash of each one's play, its number and its built-in name.
const FIRST_RELEASE: [(u64, u64, Option<&str>); 7] = [
    (0x7ebf_b96f_8f8e_2e17, 0xfbee_e771_93f7_7f01, Some("circuit")),
    (0xf4e8_dbca_1d7b_8905, 0xcde2_f21b_3274_0a40, Some("classic")),
    (0x8db1_5995_49c1_7326, 0x1d6f_f14d_e5ea_dfdd, Some("foundry")),
    (0xdf7b_136c_b97d_3feb, 0x3cd7_79f0_3bc7_930d, Some("keep")),
    (0x038e_3a91_dddf_1c1f, 0xe768_2418_6a7e_90d6, Some("nova")),
    (0xb18c_d307_e038_8450, 0xa795_feaa_c895_04cf, Some("reef")),
    (0x0f09_2117_ee37_9708, 0xcdc0_6673_d735_c0ab, None), // The starter.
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

    fn amount(self, amount: &Amount) -> Self {
        match *amount {
            Amount::Number(number) => self.whole(number as u64),
            Amount::Counter(counter) => self.word("counter").whole(counter.0 as u64),
            Amount::Reading(Reading::Score) => self.word("the score"),
            Amount::Reading(Reading::Ball) => self.word("the ball"),
            Amount::Reading(Reading::Balls) => self.word("the balls"),
            Amount::Reading(Reading::Value(goal)) => self.word("the value").whole(goal.0 as u64),
            Amount::Sum(sign, ref terms) => {
                terms.iter().fold(self.word("a sum of").whole(sign as u64), Self::amount)
            }
        }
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

/// Whether a rule takes part in a draw, which changes every later one.
fn draws(rule: &Rule) -> bool {
    rule.when.is_empty() || rule.conditions.iter().any(|it| matches!(it.test, Test::Chance(_)))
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
                Need::InOrder => hash.word("in order"),
            };
            hash = goal.value.iter().flatten().fold(hash, |hash, &it| hash.word("value").whole(it));
            let during = goal.during.iter().filter_map(|it| self.action(it));
            hash = during.fold(hash, |hash, it| hash.word("during").whole(it.0));
        }
        for timer in &book.timers {
            hash = hash.word("timer").numbers([timer.seconds]).flag(timer.repeats);
        }
        for choice in &book.choices {
            hash = choice.options.iter().fold(hash.word("choice"), |hash, &(rule, weight)| {
                hash.whole(weight.into()).whole(self.body(book.rule(rule)).map_or(0, |it| it.0))
            });
        }
        for rule in &book.rules {
            let Some(body) = self.body(rule) else { continue };
            // A list of events plays as one rule for each.
            for &trigger in &rule.when {
                hash = hash.word("rule").whole(self.trigger(trigger).0).whole(body.0);
            }
        }
        hash
    }

    /// A rule's conditions and actions. None if it is only for show.
    fn body(&self, rule: &Rule) -> Option<Hasher> {
        let acts = |action: &Action| !action.is_wait() && self.action(action).is_some();
        let count = rule.actions.iter().rposition(acts).map_or(0, |last| last + 1);
        let actions = rule.actions[..count].iter().filter_map(|it| self.action(it));
        let conditions = rule.conditions.iter().map(|it| self.condition(it));
        (count > 0 || draws(rule))
            .then(|| conditions.chain(actions).fold(Hasher::EMPTY, |body, it| body.whole(it.0)))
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
            Trigger::Timeout(timer) => word("timeout").whole(timer.0 as u64),
            Trigger::Press(Button::Flipper(side)) => word("press").whole(side as u64),
            Trigger::Press(Button::Plunger) => word("press plunger"),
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
            Test::On(subject) => word("on").whole(self.subject(subject).unwrap_or(0)),
            Test::Timing(timer) => word("timing").whole(timer.0 as u64),
            Test::Won(goal) => word("won").whole(goal.0 as u64),
            Test::Chance(share) => word("chance").numbers([share]),
            Test::Compare(Amount::Counter(counter), passes, Amount::Number(number))
                if passes != [Less, Greater] =>
            {
                let (number, is_strict) = (number as u64, u64::from(!passes.contains(&Equal)));
                let low = if passes.contains(&Less) { 0 } else { number + is_strict };
                let high = if passes.contains(&Greater) { u64::MAX } else { number - is_strict };
                word("between").whole(counter.0 as u64).whole(low).whole(high)
            }
            Test::Compare(ref left, passes, ref right) => {
                let hash = word("compare").amount(left).amount(right);
                hash.bytes(passes.iter().map(|&way| way as u8))
            }
        }
    }

    /// None for an action that is only for show.
    fn action(&self, action: &Action) -> Option<Hasher> {
        let word = |word| Hasher::EMPTY.word(word);
        Some(match *action {
            Action::Say(_) | Action::Cue(_) => return None,
            Action::Score(ref amount) | Action::Award(ref amount, _) => match amount.as_plain() {
                Some((points, times)) => {
                    word("score").whole(points as u64).whole(times.map_or(0, |it| it.0 as u64 + 1))
                }
                None => word("score a sum").amount(amount),
            },
            Action::Light(subject) => word("light").whole(self.subject(subject)?),
            Action::Unlight(subject) => word("unlight").whole(self.subject(subject)?),
            Action::Switch { subject, on } => word("switch").whole(self.subject(subject)?).flag(on),
            Action::Start(goal) => word("start").whole(goal.0 as u64),
            Action::Stop(goal) => word("stop").whole(goal.0 as u64),
            Action::Add(counter, ref by) => word("add").whole(counter.0 as u64).amount(by),
            Action::Set(counter, ref to) => word("set").whole(counter.0 as u64).amount(to),
            Action::Toggle(subject) => word("toggle").whole(self.subject(subject)?),
            Action::ToggleLamp(subject) => word("toggle lamp").whole(self.subject(subject)?),
            Action::Win(goal) => word("win").whole(goal.0 as u64),
            Action::Reset(goal) => word("reset").whole(goal.0 as u64),
            Action::StartTimer(timer) => word("start timer").whole(timer.0 as u64),
            Action::StopTimer(timer) => word("stop timer").whole(timer.0 as u64),
            Action::Extend(Clock::Goal(goal), time) => {
                word("extend").whole(goal.0 as u64).numbers([time])
            }
            Action::Extend(Clock::Timer(timer), time) => {
                word("extend timer").whole(timer.0 as u64).numbers([time])
            }
            Action::Wait(seconds) => word("wait").numbers([seconds]),
            Action::Pick(choice) => word("pick").whole(choice.0 as u64),
            Action::AddBall => word("add ball"),
            Action::Hold(group, time) => word("hold").whole(self.hash(group)).numbers([time]),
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
