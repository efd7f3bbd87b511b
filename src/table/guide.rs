//! What a rule card tells, worked out from a table's rules: its shots, and the map of its goals.

use std::collections::BTreeSet;

use super::rulebook::*;
use super::{GroupId, PartKind, Table};

/// A goal's place on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub goal: GoalId,
    /// How many goals lead to it, one after another.
    pub depth: usize,
    /// The first event that starts it, other than those of goals and turns, and the goals that must
    /// then have been won.
    pub trigger: Option<Trigger>,
    pub needs: Vec<GoalId>,
}

impl Table {
    /// What a player calls a group: its label, or else its name in capitals.
    pub fn shot_name(&self, id: GroupId) -> String {
        let group = &self.groups[id.0];
        let label = group.parts.iter().find_map(|&part| self.part(part).label.clone());
        label.filter(|label| !label.is_empty()).unwrap_or_else(|| {
            group.name.as_deref().unwrap_or_default().replace(['_', '.'], " ").to_uppercase()
        })
    }

    /// The named groups that are worth aiming at: those that goals want, banks, ramps and saucers.
    pub fn shots(&self) -> Vec<GroupId> {
        let wanted = self.rulebook.goals.iter().flat_map(|goal| &goal.shots);
        let wanted = wanted.filter_map(|&group| self.part(*self.members(group).first()?).group);
        let plain = self.parts.iter().filter(|part| {
            let is_bank = part.lights_itself() && !part.is_for_show();
            part.on && (is_bank || part.is_saucer() || matches!(part.kind, PartKind::Ramp { .. }))
        });
        let groups: BTreeSet<_> = wanted.chain(plain.filter_map(|part| part.group)).collect();
        groups.into_iter().filter(|group| self.groups[group.0].name.is_some()).collect()
    }
}

impl Rulebook {
    /// The goals that have a title, each after the one that leads to it. Only a goal that is
    /// earlier in the file counts as leading to another, so the map has no loops.
    pub fn map(&self) -> Vec<Stop> {
        let stop = |goal| Stop { goal: GoalId(goal), depth: 0, trigger: None, needs: Vec::new() };
        let mut stops: Vec<Stop> = (0..self.goals.len()).map(stop).collect();
        let mut leads: Vec<Option<usize>> = vec![None; stops.len()];
        for (place, goal) in self.goals.iter().enumerate() {
            for id in started_by(&goal.during).into_iter().filter(|id| id.0 > place) {
                leads[id.0].get_or_insert(place);
            }
        }
        for rule in &self.rules {
            let (lead, trigger, needs) = (lead_of(rule), trigger_of(rule), needs_of(rule));
            for id in started_by(&rule.actions) {
                leads[id.0] = leads[id.0].or(lead.map(|it| it.0).filter(|&lead| lead < id.0));
                if stops[id.0].trigger.is_none() && stops[id.0].needs.is_empty() {
                    stops[id.0].trigger = trigger;
                    stops[id.0].needs.clone_from(&needs);
                }
            }
        }
        let led_by = |lead| {
            let leads = &leads;
            (0..leads.len()).rev().filter(move |&goal| leads[goal] == lead)
        };
        let mut map = Vec::new();
        let mut waiting: Vec<(usize, usize)> = led_by(None).map(|goal| (goal, 0)).collect();
        while let Some((goal, depth)) = waiting.pop() {
            let is_shown = !self.goals[goal].title.is_empty();
            map.extend(is_shown.then(|| Stop { depth, ..stops[goal].clone() }));
            waiting.extend(led_by(Some(goal)).map(|next| (next, depth + usize::from(is_shown))));
        }
        map
    }
}

fn started_by(actions: &[Action]) -> BTreeSet<GoalId> {
    let started =
        |action: &Action| if let Action::Start(goal) = *action { Some(goal) } else { None };
    actions.iter().filter_map(started).collect()
}

/// The goals that a rule needs to have been won.
fn needs_of(rule: &Rule) -> Vec<GoalId> {
    let won = |condition: &Condition| match condition.test {
        Test::Won(goal) if !condition.negated => Some(goal),
        _ => None,
    };
    rule.conditions.iter().filter_map(won).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The one goal that a rule follows from, if there is just one.
fn lead_of(rule: &Rule) -> Option<GoalId> {
    match (&rule.when[..], &needs_of(rule)[..]) {
        (&[Trigger::Goal(goal, _)], []) | (_, &[goal]) => Some(goal),
        _ => None,
    }
}

fn trigger_of(rule: &Rule) -> Option<Trigger> {
    rule.when.iter().copied().find(|it| matches!(it, Trigger::Hit(_) | Trigger::Complete(_)))
}
