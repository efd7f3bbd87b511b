//! The player's own `tables/` folder.

use std::fs;
use std::process::Command;

use tempfile::{TempDir, tempdir};

use super::CAROM;

/// A ball that starts at this x.
fn table(x: u32) -> String {
    format!("name = \"Mine\"\nsize = [800, 600]\n[ball]\nradius = 8\nstart = [{x}, 100]\n")
}

fn home_with(files: &[(&str, String)]) -> TempDir {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("tables")).unwrap();
    for (name, text) in files {
        fs::write(home.path().join("tables").join(name), text).unwrap();
    }
    home
}

/// Whether it succeeded, and all that it printed.
fn run(home: &TempDir, args: &[&str]) -> (bool, String) {
    let mut command = Command::new(CAROM);
    let output = command.args(args).env("CAROM_HOME", home.path()).current_dir(home).output();
    let output = output.unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn each_file_is_listed_and_a_broken_one_hides_no_other() {
    let home = home_with(&[
        ("a.toml", "name = 5".into()),
        ("Mine.TOML", table(111)),
        ("nova.toml", table(222)),
        (".mine.toml", table(333)),
        ("notes.txt", String::new()),
    ]);
    fs::create_dir(home.path().join("tables/folder.toml")).unwrap();
    let (succeeded, listing) = run(&home, &["tables"]);
    let own: Vec<Vec<&str>> =
        listing.lines().rev().take(4).map(|line| line.split_whitespace().collect()).collect();
    assert!(succeeded && own[0][..2] == ["folder", "broken"], "{listing}");
    assert!(own[1][..2] == ["a", "broken"] && own[1][2].ends_with("a.toml:1:"), "{listing}");
    assert!(own[2][0].ends_with("nova.toml") && own[3] == ["Mine", "pinball"], "{listing}");
}

#[test]
fn a_stem_in_any_case_names_a_table_unless_a_built_in_one_or_a_file_has_it() {
    let files = [("Été v1.2.toml", 111), ("nova.toml", 222), ("mine.toml", 333)];
    let home = home_with(&files.map(|(name, x)| (name, table(x))));
    let starts_at = |name, x| run(&home, &["sim", name, "--ticks=1"]).1.contains(&format!(",{x},"));
    assert!(starts_at("ÉTÉ V1.2", 111) && !starts_at("nova", 222) && starts_at("mine", 333));
    fs::write(home.path().join("mine"), table(444)).unwrap();
    assert!(starts_at("mine", 444));
    assert!(run(&home, &["sim", "mien"]).1.contains("did you mean `mine`"));
}

#[test]
fn files_past_the_limit_are_not_listed_but_can_be_named() {
    let names: Vec<_> = (0..205).map(|n| format!("t{n:03}.toml")).collect();
    let home = home_with(&names.iter().map(|name| (&**name, table(111))).collect::<Vec<_>>());
    let listing = run(&home, &["tables"]).1;
    assert!(listing.contains("t199 ") && listing.contains("the limit is 200"), "{listing}");
    assert!(!listing.contains("t201") && run(&home, &["sim", "t204"]).0);
}
