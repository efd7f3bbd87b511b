//! Saving, leaving, and what the host has to say.

use std::sync::Arc;

use super::questions::Question;
use super::state::{Saving, Sequel, Workbench};
use crate::app::context::Context;
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::app::setup::Request;
use crate::editor::{Decision, DiskChange, Job, Owner, Reply};
use crate::view::workbench::Tone;

impl Workbench {
    /// One save is under way at a time, since each must know what the last has left on disk.
    pub(super) fn save(&mut self, sequel: Sequel, cx: &mut Context) -> Step {
        if self.editor.file.has_conflict() {
            return self.ask_about_conflict();
        }
        self.saving = match (self.saving, sequel) {
            (Saving::UnderWay(_), Sequel::Nothing) => Saving::UnderWay(Sequel::SaveAgain),
            (Saving::UnderWay(_), _) => Saving::UnderWay(sequel),
            _ => {
                cx.mailbox.jobs.push(self.editor.file.save());
                Saving::UnderWay(sequel)
            }
        };
        Step::Stay
    }

    pub(super) fn ask_to_quit(&mut self, cx: &mut Context) -> Step {
        match self.saving {
            Saving::UnderWay(Sequel::Nothing | Sequel::SaveAgain) => self.save(Sequel::Quit, cx),
            saving if self.editor.file.is_unsaved() => {
                let has_failed_to_save = saving != Saving::Idle;
                Step::Uncover.then(open(Question::Leave { has_failed_to_save }))
            }
            _ => quit(cx),
        }
    }

    fn ask_about_conflict(&mut self) -> Step {
        self.drag = None;
        let can_merge = self.editor.file.merged().is_some();
        Step::Uncover.then(open(Question::Conflict { can_merge }))
    }

    pub(super) fn decide(&mut self, decision: Decision, cx: &mut Context) -> Step {
        match decision {
            Decision::SaveAndQuit => self.save(Sequel::Quit, cx),
            Decision::CopyAndQuit | Decision::DiscardAndQuit => {
                self.may_discard = decision == Decision::DiscardAndQuit;
                quit(cx)
            }
            Decision::Resolve(resolution) => {
                self.typed = None;
                cx.mailbox.jobs.extend(self.editor.file.resolve(resolution));
                Step::Stay
            }
        }
    }

    /// However the program ends, work that its author has not given up goes into a copy.
    pub(super) fn rescue(&self, cx: &mut Context) {
        if self.editor.file.is_unsaved() && !self.may_discard {
            cx.mailbox
                .jobs
                .push(Job::KeepCopy(Owner::Workbench, self.editor.draft().bytes.clone()));
        }
    }

    pub(super) fn hear(&mut self, reply: Reply, cx: &mut Context) -> Step {
        match reply {
            Reply::Found(found) => return self.hear_of_disk(found),
            Reply::Saved(bytes) => return self.hear_of_save(bytes, cx),
            Reply::NotSaved(cause) => {
                self.saving = Saving::Failed;
                self.say(format!("Not saved: {cause}"), Tone::Bad);
            }
            Reply::Unreadable(cause) => {
                self.say(format!("Cannot read the file: {cause}"), Tone::Bad)
            }
            Reply::Copied(owner, copy) => {
                let whose = if owner == Owner::Disk { "The disk's" } else { "Your" };
                match copy {
                    Ok(name) => self.say(format!("{whose} version is in {name}"), Tone::News),
                    Err(cause) => {
                        self.say(
                            format!("No copy was made: {cause}. Ctrl-Z goes back."),
                            Tone::Bad,
                        );
                    }
                }
            }
            Reply::Checking(digest, percent) => self.analysis.hear_progress(digest, percent),
            Reply::Glanced(digest, report) => self.analysis.hear_glance(digest, *report),
            Reply::Checked(digest, report) => self.analysis.hear_report(digest, *report),
            Reply::Mapped(map) => self.analysis.hear_map(*map),
        }
        Step::Stay
    }

    fn hear_of_save(&mut self, bytes: Vec<u8>, cx: &mut Context) -> Step {
        self.editor.file.agree(bytes);
        self.say("Saved.", Tone::Good);
        match (std::mem::take(&mut self.saving), self.editor.file.is_unsaved()) {
            (Saving::UnderWay(Sequel::SaveAgain), true) => self.save(Sequel::Nothing, cx),
            (Saving::UnderWay(Sequel::Quit), _) => self.ask_to_quit(cx),
            _ => Step::Stay,
        }
    }

    fn hear_of_disk(&mut self, found: Option<Vec<u8>>) -> Step {
        let (before, had_conflict) =
            (Arc::clone(self.editor.draft()), self.editor.file.has_conflict());
        match self.editor.file.hear(found) {
            DiskChange::Nothing => {}
            DiskChange::TakenUp => self.say("Reloaded from disk.", Tone::News),
            DiskChange::Deleted => self.say("The file is gone. Ctrl-S writes it anew.", Tone::Bad),
            DiskChange::Conflict => return self.ask_about_conflict(),
        }
        // What was being typed or dragged may no longer be there.
        if !Arc::ptr_eq(&before, self.editor.draft()) {
            (self.typed, self.drag, self.line) = (None, None, None);
        }
        if had_conflict { Step::Uncover } else { Step::Stay }
    }
}

fn quit(cx: &mut Context) -> Step {
    cx.requests.push(Request::Quit);
    Step::Stay
}
