//! The controls of one game, in the order in which they act.

use super::control::{Author, TimedControl};

#[derive(Clone, Debug, Default)]
pub struct Log(Vec<TimedControl>);

fn order(control: &TimedControl) -> impl Ord + use<> {
    (control.at.tick(), control.author, control.at)
}

impl Log {
    pub fn of(controls: &[TimedControl]) -> Self {
        let mut controls = controls.to_vec();
        controls.sort_by_key(order);
        Self(controls)
    }

    /// Adds a control after any others of its moment.
    pub fn add(&mut self, control: TimedControl) {
        self.0.insert(self.0.partition_point(|other| order(other) <= order(&control)), control);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn of_tick(&self, tick: u64) -> &[TimedControl] {
        let rest = &self.0[self.start_of(tick)..];
        &rest[..rest.partition_point(|control| control.at.tick() == tick)]
    }

    /// Drops what computer players did from `tick` on, so that they can plan it again.
    pub fn drop_plans_from(&mut self, tick: u64) {
        let planned = |control: &mut TimedControl| control.author == Author::Computer;
        self.0.extract_if(self.start_of(tick).., planned).for_each(drop);
    }

    pub fn before(&self, tick: u64) -> &[TimedControl] {
        &self.0[..self.start_of(tick)]
    }

    pub fn drop_before(&mut self, tick: u64) {
        self.0.drain(..self.start_of(tick));
    }

    fn start_of(&self, tick: u64) -> usize {
        self.0.partition_point(|control| control.at.tick() < tick)
    }
}
