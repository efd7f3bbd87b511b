//! The rule card: a table's shots, the map of its goals, and where the player stands on it.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::document::grouped;
use crate::game::pinball::PinballScene;
use crate::game::{ModeScene, SharedGame};
use crate::profile::{Action, KeyScope};
use crate::table::{GoalId, GroupId, Need, Stop, Table, Trigger};
use crate::view::Row;

/// The characters in a line of shots, which leaves the card inside 80 columns.
const LINE: usize = 56;

/// The most names in one list, and the most steps by which the map is indented.
const MOST_NAMES: usize = 30;
const MOST_DEPTH: usize = 6;

/// Where shots are on the table.
const PLACES: [&str; 4] = ["Left", "Middle", "Right", "Each side"];

#[derive(Debug)]
pub struct RuleCard {
    table: Arc<Table>,
    scene: PinballScene,
}

/// The step that opens the card for a game as it stands, if that is pinball.
pub fn show(game: &SharedGame) -> Step {
    let scene = game.lock().game().scene(false);
    match scene.mode {
        ModeScene::Pinball(pinball) => open(RuleCard { table: scene.stage.table, scene: *pinball }),
        _ => Step::Stay,
    }
}

pub fn is_its_key(event: &Event, cx: &Context) -> bool {
    matches!(event, Event::Key(stroke) if stroke.beat.is_new()
        && stroke.action(&cx.facts.settings.keys, KeyScope::Pinball) == Some(Action::RuleCard))
}

impl Menu for RuleCard {
    type Choice = ();
    const NEEDS_BOX: bool = true;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, _: &Facts) -> Page<()> {
        let (table, map) = (&self.table, self.table.rulebook.map());
        let mut rows = self.shot_rows();
        if map.is_empty() {
            rows.push(Row::Text("This table has no goals: play for points.".into()));
        }
        let items = map.iter().map(|stop| self.item(stop)).collect();
        let author = table.author.iter().map(|author| format!(", by {author}"));
        let title = author.fold(table.name.clone(), |title, author| title + &author);
        let place = |id: GoalId| map.iter().position(|stop| stop.goal == id);
        let start = self.scene.goals.iter().rev().find_map(|goal| place(goal.id)).unwrap_or(0);
        let page = Page { start, ..Page::new(title, rows, items) };
        if map.is_empty() {
            page
        } else {
            page.with_footer("● now · ✓ won · ↑↓ read · Esc back")
        }
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        is_its_key(event, cx).then_some(Step::Close)
    }
}

impl RuleCard {
    /// The shots of each place from left to right, with a sign on those that are wanted now.
    fn shot_rows(&self) -> Vec<Row> {
        let table = &self.table;
        let mut shots: Vec<_> = table.shots().into_iter().map(|it| (self.span(it), it)).collect();
        shots.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let mut wanted = self.scene.wanted.clone();
        wanted.sort_unstable();
        let mut rows = Vec::new();
        for (index, place) in PLACES.into_iter().enumerate() {
            let mut lines: Vec<String> = Vec::new();
            let here = shots.iter().filter(|shot| place_of(shot.0) == index);
            for &(_, shot) in here.take(MOST_NAMES) {
                let is_wanted =
                    table.members(shot).iter().any(|it| wanted.binary_search(it).is_ok());
                let name = format!("{}{}", if is_wanted { "▲" } else { "" }, table.shot_name(shot));
                match lines.last_mut() {
                    Some(line) if line.len() + name.len() < LINE => *line += &format!(", {name}"),
                    _ => lines.push(name),
                }
            }
            let heads = std::iter::once(place).chain(std::iter::repeat(""));
            rows.extend(heads.zip(lines).map(|(head, line)| Row::Keys(head.into(), line)));
        }
        rows
    }

    /// How far a group reaches to the left and the right, as shares of the table's width.
    fn span(&self, group: GroupId) -> [f64; 2] {
        let table = &self.table;
        let places = table.members(group).iter().map(|&it| table.part(it).center.x / table.size.x);
        places.fold([f64::INFINITY, f64::NEG_INFINITY], |[min, max], x| [min.min(x), max.max(x)])
    }

    fn item(&self, stop: &Stop) -> Item<()> {
        let goal = &self.table.rulebook.goals[stop.goal.0];
        let running = self.scene.goals.iter().find(|running| running.id == stop.goal);
        let sign = match running {
            Some(_) => '●',
            None if self.scene.is_won[stop.goal.0] => '✓',
            None => '○',
        };
        let indent = match stop.depth.min(MOST_DEPTH) {
            0 => String::new(),
            depth => "  ".repeat(depth - 1) + "╰ ",
        };
        let mut value = vec![self.task(stop.goal)];
        match running {
            Some(now) => {
                value.extend((now.needed > 0).then(|| format!("{}/{}", now.done, now.needed)));
                value.extend(now.value.map(grouped));
                value.extend(now.seconds_left.map(|left| format!("{left} s left")));
            }
            None if self.scene.is_won[stop.goal.0] => value = vec!["won".into()],
            None => value.extend(goal.seconds.map(|seconds| format!("{seconds} s"))),
        }
        value.retain(|part| !part.is_empty());
        let start = self.how_to_start(stop).filter(|_| running.is_none());
        let note = start.iter().chain([&goal.text]).map(|it| as_sentence(it));
        Item::new(format!("{indent}{sign} {}", goal.title), ())
            .valued(value.join(" · "))
            .noted(note.collect::<Vec<_>>().join(" "))
    }

    /// Its shots, in brief.
    fn task(&self, id: GoalId) -> String {
        let goal = &self.table.rulebook.goals[id.0];
        let joint = if goal.need == Need::InOrder { "→" } else { " " };
        let names = goal.shots.iter().take(MOST_NAMES).map(|&shot| self.table.shot_name(shot));
        let names = Some(names.collect::<Vec<_>>().join(joint)).filter(|it| it.len() <= LINE / 2);
        let names = names.unwrap_or_else(|| format!("{} shots", goal.shots.len()));
        match goal.need {
            Need::Hits(hits) if hits > 1 && !self.scene.goals.iter().any(|it| it.id == id) => {
                format!("{names} · {hits} hits")
            }
            _ => names,
        }
    }

    fn how_to_start(&self, stop: &Stop) -> Option<String> {
        let (table, goals) = (&self.table, &self.table.rulebook.goals);
        let needs: Vec<_> =
            stop.needs.iter().take(MOST_NAMES).map(|id| &*goals[id.0].title).collect();
        let needs = (!needs.is_empty()).then(|| format!("win {}", needs.join(", ")));
        let shot = match stop.trigger {
            Some(Trigger::Hit(group)) => Some(format!("hit {}", table.shot_name(group))),
            Some(Trigger::Complete(group)) => Some(format!("complete {}", table.shot_name(group))),
            _ => None,
        };
        let steps: Vec<_> = needs.into_iter().chain(shot).collect();
        let worked_out =
            || (!steps.is_empty()).then(|| format!("To start, {}", steps.join(", then ")));
        goals[stop.goal.0].hint.clone().or_else(worked_out)
    }
}

/// Its place in [`PLACES`].
fn place_of([left, right]: [f64; 2]) -> usize {
    match (left + right) / 2.0 {
        _ if left < 0.3 && right > 0.65 => 3,
        ..0.37 => 0,
        ..0.57 => 1,
        _ => 2,
    }
}

fn as_sentence(text: &str) -> String {
    if text.ends_with(char::is_alphanumeric) { format!("{text}.") } else { text.into() }
}
