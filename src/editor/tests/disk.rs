use super::*;

/// An editor with a bumper moved, whose file has had `old` replaced meanwhile.
fn in_conflict(old: &str, new: &str) -> Editor {
    let mut editor = open(STARTER);
    editor.pick("bumper", 0).shift(10.0, 0.0);
    assert_eq!(editor.file.hear(Some(STARTER.replace(old, new).into())), DiskChange::Conflict);
    editor
}

#[test]
fn a_change_on_disk_is_taken_up_and_can_be_undone() {
    let (mut editor, theirs) = (open(STARTER), STARTER.replace("660", "700"));
    assert_eq!(editor.file.hear(Some(theirs.clone().into())), DiskChange::TakenUp);
    assert_eq!((editor.text(), editor.file.is_unsaved()), (&*theirs, false));
    editor.file.undo();
    assert_eq!((editor.text(), editor.file.is_unsaved()), (STARTER, true));
}

#[test]
fn changes_to_different_lines_merge() {
    let mut editor = in_conflict("660", "700");
    editor.file.resolve(Resolution::Merge);
    assert_eq!(editor.text(), STARTER.replace("660", "700").replace("[270, 230]", "[280, 230]"));
    assert!(editor.file.is_unsaved() && !editor.file.has_conflict());
}

#[test]
fn the_side_that_gives_way_is_copied_and_is_one_undo_away() {
    let [mine, theirs] = ["[280, 230]", "[250, 230]"].map(|it| STARTER.replace("[270, 230]", it));
    for (resolution, kept, copied) in
        [(Resolution::KeepMine, &mine, &theirs), (Resolution::TakeTheirs, &theirs, &mine)]
    {
        let mut editor = in_conflict("[270, 230]", "[250, 230]");
        assert_eq!(editor.file.merged(), None);
        let job = editor.file.resolve(resolution);
        assert!(matches!(job, Some(Job::KeepCopy(_, bytes)) if bytes == copied.as_bytes()));
        assert_eq!(editor.text(), kept);
        editor.file.undo();
        assert_eq!(editor.text(), copied);
    }
}

#[test]
fn a_deleted_file_is_unsaved_work() {
    let mut editor = open(STARTER);
    assert_eq!(editor.file.hear(None), DiskChange::Deleted);
    assert!(editor.file.is_unsaved());
}
