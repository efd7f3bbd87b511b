//! What a sentence can name. Each question is answered once, however many sentences ask it.

use std::collections::BTreeMap;

use super::{Counter, Decor, Group, Part, Voice};

/// For each name, the place in its list of what it stands for.
pub type Places<'n> = BTreeMap<&'n str, usize>;

pub struct Names<'n> {
    pub groups: &'n [Group],
    pub part_names: Places<'n>,
    pub counters: Places<'n>,
    pub goals: Places<'n>,
    /// For each goal.
    pub is_timed: Vec<bool>,
    pub timers: Places<'n>,
    pub choices: Places<'n>,
    pub shows: Places<'n>,
    pub scenes: Places<'n>,
    pub tunes: Places<'n>,
    /// For each group.
    pub can_be_hit: Vec<bool>,
    pub has_saucer: Vec<bool>,
}

impl<'n> Names<'n> {
    /// There are no goals, timers or choices yet.
    pub fn new(
        parts: &[Part],
        groups: &'n [Group],
        counters: &'n [Counter],
        decor: &'n Decor,
        voice: &'n Voice,
    ) -> Self {
        let groups_with = |test: fn(&Part) -> bool| {
            groups.iter().map(|group| group.parts.iter().any(|id| test(&parts[id.0]))).collect()
        };
        Self {
            groups,
            part_names: (groups.iter().zip(0..))
                .filter_map(|(group, place)| Some((group.name.as_deref()?, place)))
                .collect(),
            counters: counters.iter().map(|counter| counter.name.as_str()).zip(0..).collect(),
            goals: Places::new(),
            is_timed: Vec::new(),
            timers: Places::new(),
            choices: Places::new(),
            shows: decor.shows.iter().map(|show| show.name.as_str()).zip(0..).collect(),
            scenes: decor.scenes.iter().map(|scene| scene.name.as_str()).zip(0..).collect(),
            tunes: voice.tunes.iter().map(|tune| tune.name.as_str()).zip(0..).collect(),
            can_be_hit: groups_with(|part| !part.is_for_show()),
            has_saucer: groups_with(Part::is_saucer),
        }
    }
}
