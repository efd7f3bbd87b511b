//! The file in hand, beside the one on disk: what is unsaved, what can be undone, and what to do
//! when both have changed.

use std::sync::Arc;

use super::draft::Draft;
use super::encoding::Encoding;
use super::history::{Step, Steps};
use super::jobs::{Job, Owner};
use super::selection::Selection;

/// Comparing two texts can take time as the square of their lines, so longer ones are not merged.
const MOST_MERGED_LINES: usize = 5_000;

/// What the workbench starts from.
#[derive(Clone, Debug)]
pub struct Opening {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether there is no such file yet, and the bytes are only something to start from.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    NotYet,
    There,
    Deleted,
}

/// What a look at the disk has led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskChange {
    Nothing,
    TakenUp,
    Deleted,
    /// There are unsaved edits too, so the author has to choose.
    Conflict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    Merge,
    KeepMine,
    TakeTheirs,
}

/// What an author has answered, when work could be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    SaveAndQuit,
    CopyAndQuit,
    DiscardAndQuit,
    Resolve(Resolution),
}

#[derive(Debug)]
pub struct OpenFile {
    pub name: String,
    pub draft: Arc<Draft>,
    pub selection: Option<Selection>,
    undo: Steps,
    redo: Steps,
    /// The draft that the latest step leads back to, while that step may still be added to.
    run: Option<Arc<Draft>>,
    /// What the disk held when it last agreed with a draft.
    base: Vec<u8>,
    presence: Presence,
    /// What the disk holds now, if the author has yet to say what is to become of it.
    theirs: Option<Vec<u8>>,
}

impl OpenFile {
    pub fn new(Opening { name, bytes, is_new }: Opening) -> Self {
        let presence = if is_new { Presence::NotYet } else { Presence::There };
        let (draft, base) = (Arc::new(Draft::new(&name, bytes.clone())), bytes);
        Self {
            name,
            draft,
            selection: None,
            undo: Steps::default(),
            redo: Steps::default(),
            run: None,
            base,
            presence,
            theirs: None,
        }
    }

    /// Whether leaving now would lose something.
    pub fn is_unsaved(&self) -> bool {
        self.draft.bytes != self.base || self.presence == Presence::Deleted
    }

    pub fn is_new(&self) -> bool {
        self.presence == Presence::NotYet
    }

    pub fn has_conflict(&self) -> bool {
        self.theirs.is_some()
    }

    /// Goes on to a new draft. All that follow from the same `start` are undone as one step.
    pub fn advance(&mut self, label: &'static str, start: &Arc<Draft>, draft: Draft) {
        if draft.bytes == self.draft.bytes {
            return;
        }
        let goes_on = self.run.take().is_some_and(|run| Arc::ptr_eq(&run, start));
        let earlier = if goes_on { self.undo.pop() } else { None };
        if draft.bytes != start.bytes {
            let selection = earlier.map_or(self.selection, |step| step.selection);
            self.undo.push(Step::new(label, selection, &draft.bytes, &start.bytes));
            self.run = Some(Arc::clone(start));
        }
        (self.draft, self.redo) = (Arc::new(draft), Steps::default());
    }

    /// Tells what it has undone, if there was anything.
    pub fn undo(&mut self) -> Option<&'static str> {
        let back = self.undo.pop().map(|step| self.retrace(&step))?;
        let label = back.label;
        self.redo.push(back);
        Some(label)
    }

    pub fn redo(&mut self) -> Option<&'static str> {
        let back = self.redo.pop().map(|step| self.retrace(&step))?;
        let label = back.label;
        self.undo.push(back);
        Some(label)
    }

    /// Takes a step, and gives the one that leads back.
    fn retrace(&mut self, step: &Step) -> Step {
        let bytes = step.take(&self.draft.bytes);
        let back = Step::new(step.label, self.selection, &bytes, &self.draft.bytes);
        self.draft = Arc::new(Draft::new(&self.name, bytes));
        (self.selection, self.run) = (step.selection, None);
        back
    }

    /// Takes a text from elsewhere as one step, and keeps the same section selected if it can.
    fn take_up(&mut self, label: &'static str, bytes: Vec<u8>) {
        let old = Arc::clone(&self.draft);
        self.advance(label, &old, Draft::new(&self.name, bytes));
        self.selection = self.selection.and_then(|selection| {
            let block = old.blocks.get(selection.block)?;
            self.draft.find(&block.word, block.index).map(Selection::of)
        });
    }

    pub fn save(&self) -> Job {
        Job::Save { bytes: self.draft.bytes.clone(), expected: self.base.clone() }
    }

    /// Notes that the disk now holds these bytes, and that the author knows.
    pub fn agree(&mut self, bytes: Vec<u8>) {
        (self.base, self.presence, self.theirs) = (bytes, Presence::There, None);
    }

    /// Takes what has been found on disk. With nothing, the file is not there.
    pub fn hear(&mut self, found: Option<Vec<u8>>) -> DiskChange {
        let Some(bytes) = found else {
            self.theirs = None;
            if self.presence != Presence::There {
                return DiskChange::Nothing;
            }
            self.presence = Presence::Deleted;
            return DiskChange::Deleted;
        };
        let change = if bytes == self.base || bytes == self.draft.bytes {
            DiskChange::Nothing
        } else if self.draft.bytes == self.base {
            self.take_up("change on disk", bytes.clone());
            DiskChange::TakenUp
        } else {
            self.theirs = Some(bytes);
            return DiskChange::Conflict;
        };
        self.agree(bytes);
        change
    }

    /// Both sides' changes together, if they are to different lines and the whole still loads.
    pub fn merged(&self) -> Option<Vec<u8>> {
        let (encoding, theirs) = Encoding::decode(self.theirs.as_ref()?);
        let (base, mine) = (Encoding::decode(&self.base).1, &self.draft.text);
        let is_faithful = Some(encoding.encode(&theirs)) == self.theirs;
        let is_short =
            [&base, mine, &theirs].iter().all(|it| it.lines().count() < MOST_MERGED_LINES);
        let text = (is_faithful && is_short).then(|| diffy::merge(&base, mine, &theirs))?.ok()?;
        let merged = Draft::new(&self.name, encoding.encode(&text));
        merged.table.is_ok().then_some(merged.bytes)
    }

    /// Ends a conflict. The side that gives way can be had back by undoing, and the job, if there
    /// is one, keeps a copy of it on disk too.
    pub fn resolve(&mut self, resolution: Resolution) -> Option<Job> {
        let (mine, theirs) = (self.draft.bytes.clone(), self.theirs.clone()?);
        let job = match resolution {
            Resolution::Merge => {
                self.take_up("merge", self.merged()?);
                None
            }
            Resolution::KeepMine => {
                self.take_up("change on disk", theirs.clone());
                self.take_up("keeping yours", mine);
                Some(Job::KeepCopy(Owner::Disk, theirs.clone()))
            }
            Resolution::TakeTheirs => {
                self.take_up("change on disk", theirs.clone());
                Some(Job::KeepCopy(Owner::Workbench, mine))
            }
        };
        self.agree(theirs);
        job
    }
}
