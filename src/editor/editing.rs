//! The edits that an author can make. Each one either leaves a file that loads, or is refused.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

use super::court::with_walls_following;
use super::draft::Draft;
use super::field::{Field, has_corners, quoted};
use super::handle::{handles, shift};
use super::number::{snapped, spell};
use super::open_file::{OpenFile, Opening};
use super::outline::{Block, Form, TOP, outline};
use super::palette::{Kind, Site};
use super::rewrite::Rewrite;
use super::selection::Selection;
use super::snap::Snap;
use crate::document::FileError;
use crate::table::{Table, is_element};

/// Why an edit was not made, in words for its author.
pub type Refusal = String;

type Outcome = Result<(), Refusal>;

/// A change that is still going on, and will be undone as one step.
#[derive(Debug)]
struct Run {
    /// Every move is worked out from here, so that a value which comes back keeps its spelling.
    start: Arc<Draft>,
    /// The draft that it has led to. Any other edit ends the run.
    latest: Arc<Draft>,
    selection: Selection,
    /// The field that is being turned. With none, the selection is being moved.
    field: Option<Field>,
    offset: DVec2,
}

#[derive(Debug)]
pub struct Editor {
    pub file: OpenFile,
    run: Option<Run>,
}

impl Editor {
    pub fn new(opening: Opening) -> Self {
        Self { file: OpenFile::new(opening), run: None }
    }

    pub fn draft(&self) -> &Arc<Draft> {
        &self.file.draft
    }

    pub fn table(&self) -> Option<&Arc<Table>> {
        self.draft().table.as_ref().ok()
    }

    /// The selection and its block.
    pub fn selected(&self) -> Option<(Selection, &Block)> {
        let selection = self.file.selection?;
        let block = self.draft().blocks.get(selection.block)?;
        Some((Selection { is_twin: selection.is_twin && block.has_twin(), ..selection }, block))
    }

    pub fn select(&mut self, selection: Option<Selection>) {
        (self.file.selection, self.run) = (selection, None);
    }

    fn needs_selection(&self) -> Result<(Selection, Arc<Draft>), Refusal> {
        let (selection, _) = self.selected().ok_or("pick a part first")?;
        Ok((selection, Arc::clone(self.draft())))
    }

    /// Goes on to a new text, if that loads.
    fn commit(&mut self, label: &'static str, start: &Arc<Draft>, text: &str) -> Outcome {
        if text != self.draft().text {
            let draft = Draft::new(&self.file.name, start.encoding.encode(text));
            draft.table.as_ref().map_err(|error| refusal(error, self.draft(), &draft))?;
            self.file.advance(label, start, draft);
        }
        Ok(())
    }

    /// Rewrites the selected block as one step.
    fn change<T>(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&Block, &mut Rewrite<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (selection, draft) = self.needs_selection()?;
        let mut rewrite = Rewrite::of(&draft.text);
        let answer = change(&draft.blocks[selection.block], &mut rewrite)?;
        self.commit(label, &draft, &with_walls_following(&draft, rewrite.finish())).map(|()| answer)
    }

    /// The run that is under way with this field, or else a new one.
    fn take_run(&mut self, field: Option<&Field>) -> Result<Run, Refusal> {
        let (selection, start) = self.needs_selection()?;
        let goes_on = |run: &Run| Arc::ptr_eq(&run.latest, &start) && run.field.as_ref() == field;
        let run = self.run.take().filter(goes_on);
        let (latest, field) = (Arc::clone(&start), field.cloned());
        Ok(run.unwrap_or(Run { start, latest, selection, field, offset: DVec2::ZERO }))
    }

    fn go_on(&mut self, label: &'static str, run: Run, text: &str) -> Outcome {
        let outcome = self.commit(label, &run.start, text);
        self.run = Some(Run { latest: Arc::clone(self.draft()), ..run });
        outcome
    }

    /// Moves the selection further. A place that is refused is passed over, so it can be taken
    /// through one.
    pub fn move_by(&mut self, step: DVec2, snap: Snap) -> Outcome {
        let mut run = self.take_run(None)?;
        run.offset += step;
        let (draft, selection) = (Arc::clone(&run.start), run.selection);
        let (block, table) = (&draft.blocks[selection.block], draft.table.as_ref());
        let (table, handles) = (table.map_err(|error| error.cause.clone())?, handles(block));
        let handle = handles.get(selection.handle.unwrap_or(0));
        let handle = handle.ok_or_else(|| format!("a {} has no place on the table", block.word))?;
        // What is left of adding up many steps is no movement.
        let offset = run.offset.map(|part| snapped(part, draft.unit() / 1e3));
        let mut to = handle.at + if selection.is_twin { offset.with_x(-offset.x) } else { offset };
        if handle.is_place() {
            to = snap.place(&draft, table, selection, handle.at, to);
        }
        let mut rewrite = Rewrite::of(&draft.text);
        match selection.handle {
            Some(_) => handle.move_to(block, to, draft.unit(), &mut rewrite),
            None => shift(block, to - handle.at, &mut rewrite),
        }
        self.go_on("move", run, &with_walls_following(&draft, rewrite.finish()))
    }

    /// Puts back whatever is being moved.
    pub fn cancel_move(&mut self) {
        if let Some(run) = self.run.take().filter(|run| Arc::ptr_eq(&run.latest, self.draft())) {
            _ = self.commit("move", &run.start, &run.start.text);
        }
    }

    pub fn set(&mut self, field: &Field, typed: &str) -> Outcome {
        self.change("change", |block, rewrite| field.set(block, typed, rewrite))
    }

    /// Takes a value one step up or down.
    pub fn turn(&mut self, field: &Field, is_up: bool) -> Outcome {
        let run = self.take_run(Some(field))?;
        let draft = Arc::clone(self.draft());
        let mut rewrite = Rewrite::of(&draft.text);
        if !field.turn(&draft.blocks[run.selection.block], is_up, draft.unit(), &mut rewrite) {
            return Err("Enter lets you type it".into());
        }
        self.go_on("change", run, &with_walls_following(&draft, rewrite.finish()))
    }

    pub fn remove(&mut self, field: &Field) -> Outcome {
        self.change("removal", |block, rewrite| {
            field.remove(block, rewrite);
            Ok(())
        })
    }

    /// Repeats a sentence of a rule.
    pub fn repeat(&mut self, field: &Field) -> Outcome {
        self.change("new item", |block, rewrite| {
            field.repeat(block, rewrite).ok_or("only a point or a sentence repeats".into())
        })
    }

    /// Adds a point halfway from the selected one to the next, or else past the last, and selects it.
    pub fn insert_point(&mut self) -> Outcome {
        let ((selection, _), unit) = (self.needs_selection()?, self.draft().unit());
        let index = self.change("new point", |block, rewrite| {
            let list = block.get("points").filter(|_| has_corners(block));
            let list = list.ok_or_else(|| format!("a {} takes no more points", block.word))?;
            let points: Vec<DVec2> = list.items().iter().filter_map(|it| it.point()).collect();
            let index = selection.handle.unwrap_or(0).min(points.len() - 1);
            let new = match points.get(index + 1) {
                Some(&next) => points[index].midpoint(next),
                None => points[index].move_towards(points[index - 1], -60.0 * unit),
            };
            let [x, y] = new.to_array().map(|part| spell(snapped(part, unit)));
            rewrite.insert_item(list, index, &format!("[{x}, {y}]"));
            Ok(index + 1)
        })?;
        self.select(Some(Selection { handle: Some(index), ..selection }));
        Ok(())
    }

    /// Deletes the selected point if the line can spare it, or else the whole selection.
    pub fn delete(&mut self) -> Outcome {
        let (selection, draft) = self.needs_selection()?;
        let is_point = self.change("deletion", |block, rewrite| {
            let points =
                block.get("points").filter(|it| has_corners(block) && it.items().len() > 2);
            match points.zip(selection.handle) {
                Some((points, index)) => rewrite.remove_item(points, index),
                None if block.word == TOP => return Err("that is the whole table".into()),
                None => rewrite.remove_block(&draft.blocks, block),
            }
            Ok(points.and(selection.handle).is_some())
        })?;
        self.select(is_point.then_some(selection.whole()));
        Ok(())
    }

    /// Adds something from the palette at a place, and selects it.
    pub fn add(&mut self, kind: &Kind, at: DVec2) -> Outcome {
        let ball_radius = self.table().ok_or("the file does not load")?.ball.radius;
        let site = Site { at, ball_radius, unit: self.draft().unit(), is_reflected: false };
        self.add_block(kind.word, kind.is_single(), kind.entries(site))
    }

    /// Adds a copy of the selection, `offset` from it, and selects that.
    pub fn duplicate(&mut self, offset: DVec2) -> Outcome {
        let (selection, draft) = self.needs_selection()?;
        let block = &draft.blocks[selection.block];
        block.index.ok_or_else(|| format!("there can be only one {}", block.word))?;
        let mut rewrite = Rewrite::of(&draft.text);
        shift(block, offset, &mut rewrite);
        let moved = rewrite.finish();
        let copy = outline(&moved).swap_remove(selection.block);
        let entries = copy.entries.iter().map(|it| (&*it.key, moved[it.value.span.clone()].into()));
        self.add_block(&block.word, false, entries.collect())
    }

    /// It goes after the last of its kind, so that a name such as `top.2` keeps its meaning.
    fn add_block(&mut self, word: &str, is_single: bool, entries: Vec<(&str, String)>) -> Outcome {
        let draft = Arc::clone(self.draft());
        let last = draft.blocks.iter().rfind(|block| block.word == word);
        if is_single && last.is_some() {
            return Err(format!("there can be only one {word}"));
        }
        let is_alike = |block: &&Block| match is_single {
            true => block.word == "ball",
            false => is_element(word) && is_element(&block.word),
        };
        let mut headings = draft.blocks.iter().filter(|block| block.form == Form::Heading);
        let line = |(key, value): (&str, String)| match key {
            // Parts may share a name, and so may the options of a choice. Nothing else may.
            "name" if !is_element(word) && word != "choice" => {
                format!("name = {}", free_name(&draft, value.trim_matches(['"', '\''])))
            }
            _ => format!("{key} = {value}"),
        };
        let heading = if is_single { format!("[{word}]") } else { format!("[[{word}]]") };
        let lines: Vec<String> = entries.into_iter().map(line).collect();
        let mut rewrite = Rewrite::of(&draft.text);
        rewrite.add_block(last.or_else(|| headings.rfind(is_alike)), &heading, &lines);
        self.commit("addition", &draft, &rewrite.finish())?;
        let added = self.draft().blocks.iter().rposition(|block| block.word == word);
        self.select(added.map(Selection::of));
        Ok(())
    }

    /// Starts a new line at the end of one, in a file that does not load.
    pub fn open_line(&mut self, end: usize) -> Outcome {
        self.mend(end..end, Rewrite::of(&self.draft().text).newline())
    }

    /// Replaces a span of a file that does not load. It need not load afterwards, since there may
    /// be more to mend.
    pub fn mend(&mut self, span: Range<usize>, text: &str) -> Outcome {
        let draft = Arc::clone(self.draft());
        if draft.table.is_ok() || !draft.is_editable() {
            return Err(
                "this file is too large or is not plain text, so mend it in an editor".into()
            );
        }
        let mut rewrite = Rewrite::of(&draft.text);
        rewrite.replace(span, text);
        let mended = Draft::new(&self.file.name, draft.encoding.encode(&rewrite.finish()));
        self.file.advance("change", &draft, mended);
        Ok(())
    }
}

/// A name in quotes that no section has yet.
fn free_name(draft: &Draft, wanted: &str) -> String {
    let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|it| format!("{stem}{it}")));
    let is_free = |name: &String| draft.blocks.iter().all(|block| block.name() != Some(name));
    quoted(&names.find(is_free).unwrap_or_default())
}

/// The cause of an error in `refused`, with its line if that is one which `kept` has too.
fn refusal(error: &FileError, kept: &Draft, refused: &Draft) -> Refusal {
    let [old, new] = [kept, refused]
        .map(|draft| draft.lines().into_iter().map(|line| &draft.text[line]).collect::<Vec<_>>());
    let (head, tail) = super::history::common_ends(&old, &new);
    let line = error.line.and_then(|line| match line {
        _ if line <= head => Some(line),
        _ if line > new.len() - tail => Some(line + old.len() - new.len()),
        _ => None,
    });
    line.map_or_else(|| error.cause.clone(), |line| format!("on line {line}, {}", error.cause))
}
