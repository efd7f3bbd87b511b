//! The steps that undo and redo go through. Each keeps only the bytes that it changed.

use std::collections::VecDeque;

use super::selection::Selection;

/// Past either of these the oldest steps are forgotten.
pub const MOST_STEPS: usize = 10_000;
const MOST_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub struct Step {
    /// Such as `move`.
    pub label: &'static str,
    /// What was selected on the other side of it.
    pub selection: Option<Selection>,
    /// How many bytes at the start and at the end it leaves alone.
    kept: (usize, usize),
    /// What is between those on the other side of it.
    middle: Vec<u8>,
}

impl Step {
    /// The step that leads from `here` to `there`.
    pub fn new(
        label: &'static str,
        selection: Option<Selection>,
        here: &[u8],
        there: &[u8],
    ) -> Self {
        let (head, tail) = common_ends(here, there);
        Self {
            label,
            selection,
            kept: (head, tail),
            middle: there[head..there.len() - tail].to_vec(),
        }
    }

    /// The bytes on the other side of it.
    pub fn take(&self, here: &[u8]) -> Vec<u8> {
        let (head, tail) = self.kept;
        [&here[..head], &self.middle, &here[here.len() - tail..]].concat()
    }
}

/// Steps, of which the nearest is on top.
#[derive(Debug, Default)]
pub struct Steps {
    steps: VecDeque<Step>,
    bytes: usize,
}

impl Steps {
    pub fn push(&mut self, step: Step) {
        self.bytes += step.middle.len();
        self.steps.push_back(step);
        while self.steps.len() > MOST_STEPS || self.bytes > MOST_BYTES {
            self.bytes -= self.steps.pop_front().map_or(0, |oldest| oldest.middle.len());
        }
    }

    pub fn pop(&mut self) -> Option<Step> {
        self.steps.pop_back().inspect(|step| self.bytes -= step.middle.len())
    }
}

/// How many items two slices have in common at their start, and then at their end.
pub fn common_ends<T: PartialEq>(one: &[T], other: &[T]) -> (usize, usize) {
    let is_same = |pair: &(&T, &T)| pair.0 == pair.1;
    let head = one.iter().zip(other).take_while(is_same).count();
    (head, one[head..].iter().rev().zip(other[head..].iter().rev()).take_while(is_same).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_steps_are_forgotten_first() {
        let mut steps = Steps::default();
        for number in 0..MOST_STEPS + 5 {
            steps.push(Step::new("", None, b"<>", format!("<{number}>").as_bytes()));
        }
        let kept: Vec<Step> = std::iter::from_fn(|| steps.pop()).collect();
        assert_eq!((kept.len(), steps.bytes), (MOST_STEPS, 0));
        assert_eq!(kept[MOST_STEPS - 1].take(b"<>"), b"<5>");
    }
}
