use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::table::Table;
use crate::testing::{built_in, seeded};

#[derive(Clone, Debug)]
enum Edit {
    Select(Index, Option<Index>, bool),
    Move(DVec2, bool),
    Turn(Index, bool),
    Type(Index, &'static str),
    Remove(Index),
    Repeat(Index),
    Add(Index, DVec2),
    Duplicate,
    InsertPoint,
    Delete,
    Undo,
    Redo,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let place = |range: std::ops::Range<f64>| (range.clone(), range).prop_map(DVec2::from);
    let typed = select(vec![
        "40",
        "0.5",
        "-7",
        "1e30",
        "nan",
        "true",
        "red",
        "",
        "[1, 2]",
        "[]",
        "{}",
        "a \"b\" # c",
        "é\\",
        "1 # c",
        "1\n[x]",
        "\"open",
        "start rush",
    ]);
    let edit = prop_oneof![
        4 => any::<(Index, Option<Index>, bool)>().prop_map(|it| Edit::Select(it.0, it.1, it.2)),
        4 => (place(-120.0..120.0), any::<bool>()).prop_map(|it| Edit::Move(it.0, it.1)),
        3 => any::<(Index, bool)>().prop_map(|it| Edit::Turn(it.0, it.1)),
        3 => (any::<Index>(), typed).prop_map(|it| Edit::Type(it.0, it.1)),
        2 => any::<Index>().prop_map(Edit::Remove),
        1 => any::<Index>().prop_map(Edit::Repeat),
        2 => (any::<Index>(), place(0.0..900.0)).prop_map(|it| Edit::Add(it.0, it.1)),
        6 => select(vec![Edit::Duplicate, Edit::InsertPoint, Edit::Delete, Edit::Undo, Edit::Redo]),
    ];
    proptest::collection::vec(edit, 1..40)
}

fn files() -> Vec<Vec<u8>> {
    let shipped =
        ["nova", "foundry", "squash", "sandbox"].map(|it| built_in(it).source.as_bytes().into());
    [spellings(), shipped.into(), vec![INLINE.into(); 3]].concat()
}

fn make(edit: &Edit, editor: &mut Editor) -> Option<Result<(), Refusal>> {
    let fields = editor.fields();
    let field = |index: &Index| (!fields.is_empty()).then(|| index.get(&fields));
    Some(match edit {
        Edit::Select(block, handle, is_twin) => {
            let block = block.index(editor.draft().blocks.len());
            let count = handles(&editor.draft().blocks[block]).len();
            let handle = handle.filter(|_| count > 0).map(|it| it.index(count));
            editor.select(Some(Selection { block, is_twin: *is_twin, handle }));
            Ok(())
        }
        Edit::Move(by, true) => editor.move_by(*by, Snap::Neighbours(10.0, DVec2::splat(15.0))),
        Edit::Move(by, false) => editor.move_by(*by, Snap::Grid(1.0)),
        Edit::Turn(index, is_up) => editor.turn(field(index)?, *is_up),
        Edit::Type(index, typed) => editor.set(field(index)?, typed),
        Edit::Remove(index) => editor.remove(field(index)?),
        Edit::Repeat(index) => editor.repeat(field(index)?),
        Edit::Add(kind, at) => editor.add(kind.get(PALETTE), *at),
        Edit::Duplicate => editor.duplicate(DVec2::splat(40.0)),
        Edit::InsertPoint => editor.insert_point(),
        Edit::Delete => editor.delete(),
        Edit::Undo => editor.file.undo().map(|_| Ok(()))?,
        Edit::Redo => editor.file.redo().map(|_| Ok(()))?,
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_edits_leave_a_file_that_loads_and_undo_to_the_original_bytes(
        file in any::<Index>(),
        edits in edits(),
    ) {
        let original = file.get(&files()).clone();
        let mut editor = open(original.clone());
        for edit in &edits {
            let before = editor.draft().bytes.clone();
            let is_refused = make(edit, &mut editor).is_none_or(|outcome| outcome.is_err());
            prop_assert!(!is_refused || editor.draft().bytes == before);
            prop_assert!(Table::parse("test.toml", &editor.draft().bytes).is_ok());
        }
        let last = editor.draft().bytes.clone();
        let steps = std::iter::from_fn(|| editor.file.undo()).count();
        prop_assert!(editor.draft().bytes == original);
        (0..steps).for_each(|_| _ = editor.file.redo());
        prop_assert!(editor.draft().bytes == last);
    }
}
