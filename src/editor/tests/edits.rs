use super::*;
use crate::editor::encoding::Encoding;
use crate::table::is_element;
use crate::testing::{LIBRARY, built_in};

#[test]
fn a_move_rewrites_its_numbers_and_no_other_byte() {
    for bytes in spellings() {
        let (encoding, text) = Encoding::decode(&bytes);
        let mut editor = open(bytes);
        editor.pick("bumper", 0).shift(-20.0, 0.0).shift(0.0, 40.0);
        assert_eq!(
            editor.draft().bytes,
            encoding.encode(&text.replace("[270, 230]", "[250, 270]"))
        );
    }
}

#[test]
fn what_is_added_has_the_files_own_line_endings() {
    let mut editor = open(STARTER.replace('\n', "\r\n"));
    editor.add(&PALETTE[1], DVec2::new(200.0, 400.0)).unwrap();
    editor.set(&editor.field("color"), "red").unwrap();
    assert!(editor.text().contains(
        "[[bumper]]\r\ncenter = [200, 400]\r\nradius = 36\r\nkick = 360\r\ncolor = \"red\"\r\n\r\n"
    ));
    assert!(!editor.text().replace("\r\n", "").contains(['\r', '\n']));
}

#[test]
fn inline_tables_stay_inline_and_keep_their_comments() {
    let mut editor = open(INLINE);
    editor.pick("post", 0).shift(10.0, 0.0).duplicate(DVec2::Y * 50.0).unwrap();
    editor.pick("post", 1).delete().unwrap();
    let expected = INLINE.replace("100.0, 200.0", "110.0, 200.0");
    let expected = expected.replace(
        "{ center = [7e2, 200], radius = 0x0a }",
        "{ center = [110.0, 250.0], radius = 10 }",
    );
    assert_eq!(editor.text(), expected);
}

#[test]
fn a_twin_that_is_dragged_takes_its_original_the_other_way() {
    let mut editor = open(STARTER);
    let twin = under(editor.draft(), DVec2::new(450.0, 230.0), DVec2::new(20.0, 40.0))[0];
    editor.select(Some(twin));
    assert_eq!(editor.shift(30.0, 10.0).text(), STARTER.replace("[270, 230]", "[240, 240]"));
}

#[test]
fn a_point_snaps_to_the_end_of_another_wall() {
    let mut editor = open(STARTER);
    let wall = editor.pick("wall", 1).selected().unwrap().0;
    editor.select(Some(Selection { handle: Some(1), ..wall }));
    editor.move_by(DVec2::new(44.0, -66.0), Snap::Neighbours(10.0, DVec2::splat(12.0))).unwrap();
    assert!(editor.text().contains("[[715, 960], [763, 265]]"));
}

#[test]
fn an_edit_that_would_not_load_is_refused_with_its_cause() {
    let mut editor = open(STARTER);
    let refusal = editor.pick("target", 0).delete().unwrap_err();
    assert!(refusal.starts_with("on line ") && refusal.contains("bank"), "{refusal}");
    let radius = editor.pick("bumper", 0).field("radius");
    assert!(editor.set(&radius, "-3").unwrap_err().contains("radius"));
    assert!(editor.set(&radius, "3,5").unwrap_err().contains("3.5"));
    assert_eq!((editor.file.undo(), editor.text()), (None, STARTER));
}

#[test]
fn the_palette_has_every_element_and_each_can_be_added() {
    let on_palette = |word| PALETTE.iter().any(|kind| kind.word == word);
    let parts = LIBRARY.tables().flat_map(|table| &table.parts);
    assert!(parts.into_iter().all(|part| on_palette(part.origin.word)));
    for kind in PALETTE {
        let mut editor =
            open("name = 'Bare'\nsize = [800, 900]\n[ball]\nradius = 15\nstart = [700, 100]");
        assert_eq!(editor.add(kind, DVec2::new(300.0, 500.0)), Ok(()), "{}", kind.label);
        let (_, block) = editor.selected().unwrap();
        assert_eq!((&*block.word, handles(block).is_empty()), (kind.word, !is_element(kind.word)));
    }
}

#[test]
fn every_element_of_the_shipped_tables_has_a_handle() {
    for table in LIBRARY.tables() {
        let editor = open(&*table.source);
        let elements = editor.draft().blocks.iter().filter(|block| is_element(&block.word));
        elements.for_each(|block| assert!(!handles(block).is_empty(), "{block:?}"));
    }
}

#[test]
fn a_courts_walls_follow_its_corners() {
    let mut editor = open(&*built_in("squash").source);
    let court = Selection::of(editor.draft().find("court", None).unwrap());
    editor.select(Some(Selection { handle: Some(1), ..court }));
    assert_eq!(
        editor.shift(-50.0, 0.0).text(),
        built_in("squash").source.replace("[999,", "[950,")
    );
}

#[test]
fn bytes_that_are_no_text_are_never_rewritten() {
    let mut editor = open(b"name = \"caf\xe9\"\n".to_vec());
    assert!(editor.mend(0..4, "title").unwrap_err().contains("not plain text"));
    assert!(!editor.file.is_unsaved());
}
