//! Saving a setting changes that setting, and nothing else.

use std::fs;
use std::sync::{Barrier, mpsc};

use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::profile::{Action, Correction, Glyphs, Key, News, Settings, Zoom};
use crate::store::settings::{parse_settings, write_settings};
use crate::store::{Home, Job, SettingsEdit, Store, read_settings};
use crate::testing::seeded;

fn home() -> (TempDir, Home) {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path().into());
    (folder, home)
}

fn changed(change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    change(&mut settings);
    settings
}

/// The edit of a game that started with the usual settings.
fn edit(change: impl FnOnce(&mut Settings)) -> SettingsEdit {
    SettingsEdit::between(&Settings::default(), &changed(change))
}

fn calm() -> SettingsEdit {
    edit(|settings| settings.reduced_motion = true)
}

#[test]
fn saving_settings_keeps_the_comments_and_everything_else() {
    let (_folder, home) = home();
    fs::write(&home.settings, "\u{feff}# mine\r\nglyphs = \"octant\" # a good font\r\nzoom = \"OFF\"\r\n[keys]\r\nplunger = \"Enter\"\r\n").unwrap();
    let old = read_settings(&home.settings).unwrap();
    let mut new = Settings { glyphs: Some(Glyphs::Ascii), reduced_motion: true, ..old.clone() };
    new.keys.rebind(Action::LeftFlipper, Key::Char('x'));
    write_settings(&home.settings, &SettingsEdit::between(&old, &new)).unwrap();
    assert_eq!(read_settings(&home.settings).unwrap(), new);
    assert_eq!(new.keys.keys(Action::LatchLeft), [Key::Char('z')]);
    assert!(
        fs::read_to_string(&home.settings)
            .unwrap()
            .starts_with("# mine\nglyphs = \"ascii\" # a good font\nzoom = \"OFF\"\n")
    );
}

#[test]
fn each_kind_of_lag_correction_is_saved_and_read_back() {
    let (_folder, home) = home();
    for lag in [Correction::Fixed(std::time::Duration::from_millis(120)), Correction::Off] {
        write_settings(&home.settings, &edit(|settings| settings.lag = lag)).unwrap();
        assert_eq!(read_settings(&home.settings).unwrap().lag, lag);
    }
}

#[test]
fn bad_settings_name_their_line_and_are_not_written_over() {
    let (_folder, home) = home();
    for (text, expected) in [
        ("\nglyph = \"ascii\"", ":2: in the file: unknown key `glyph`; did you mean `glyphs`?"),
        ("[keys]\nplunger = [\"Spce\"]", ":2: unknown key name `Spce`"),
        ("[keys]\nplunger = \"k\"\npause = \"K\"", ":3: K is already the key for `plunger`"),
        ("zoom = ", ":1: "),
        ("lag = 300", ":1: `lag` must be from 0 to 250"),
        ("lag = \"120 ms\"", ":1: `lag` must be a number of milliseconds"),
        ("lag = \"on\"", ":1: `lag` must be"),
    ] {
        fs::write(&home.settings, text).unwrap();
        let error = read_settings(&home.settings).unwrap_err().to_string();
        assert!(error.contains(&format!("settings.toml{expected}")), "{error}");
        assert_eq!(write_settings(&home.settings, &calm()), Err(error));
        assert_eq!(fs::read_to_string(&home.settings).unwrap(), text);
    }
}

#[test]
fn games_that_save_at_the_same_moment_keep_every_change() {
    let changes: [fn(&mut Settings); 4] = [
        |settings| settings.reduced_motion = true,
        |settings| settings.zoom = Zoom::On,
        |settings| settings.velocity_arrow = false,
        |settings| settings.keys.rebind(Action::LeftFlipper, Key::Char('7')),
    ];
    for _ in 0..5 {
        let ((_folder, home), start) = (home(), Barrier::new(changes.len()));
        std::thread::scope(|scope| {
            for change in changes {
                let (home, start) = (&home, &start);
                scope.spawn(move || {
                    start.wait();
                    write_settings(&home.settings, &edit(change)).unwrap();
                });
            }
        });
        let all = changed(|settings| changes.iter().for_each(|change| change(settings)));
        assert_eq!(read_settings(&home.settings).unwrap(), all);
    }
}

#[test]
fn a_key_that_two_games_bind_goes_to_the_later_and_no_action_is_left_without_one() {
    let (_folder, home) = home();
    for action in [Action::LatchLeft, Action::LatchRight] {
        let edit = edit(|settings| settings.keys.rebind(action, Key::Char('7')));
        write_settings(&home.settings, &edit).unwrap();
    }
    let keys = read_settings(&home.settings).unwrap().keys;
    assert_eq!(keys.keys(Action::LatchRight), [Key::Char('7')]);
    assert_eq!(keys.keys(Action::LatchLeft), [Key::Char('.')]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn edits_give_the_keys_that_the_game_has_whether_saved_singly_or_together(
        rebindings in prop::collection::vec((0..12_usize, "[zx./ kq]"), 1..8),
    ) {
        let (mut settings, mut text) = (Settings::default(), String::new());
        let mut together = SettingsEdit::default();
        for (action, key) in rebindings {
            let old = settings.clone();
            let key = key.replace(' ', "Space").parse().unwrap();
            settings.keys.rebind(Action::all().nth(action).unwrap(), key);
            let edit = SettingsEdit::between(&old, &settings);
            text = edit.apply(&text).unwrap();
            together.extend(edit);
        }
        for text in [text, together.apply("").unwrap()] {
            prop_assert_eq!(&parse_settings("", text.as_bytes()).unwrap(), &settings);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_whether_or_not_its_file_exists() {
    use std::os::unix::fs::symlink;
    let (folder, home) = home();
    let at = |path| folder.path().join(path);
    symlink("next", &home.settings).unwrap();
    symlink("dotfiles/carom.toml", at("next")).unwrap();
    let error = write_settings(&home.settings, &calm()).unwrap_err();
    assert!(error.contains("is a link to") && error.contains("dotfiles/carom.toml"), "{error}");

    fs::create_dir(at("dotfiles")).unwrap();
    write_settings(&home.settings, &calm()).unwrap();
    write_settings(&home.settings, &edit(|settings| settings.zoom = Zoom::On)).unwrap();
    let text = fs::read_to_string(at("dotfiles/carom.toml")).unwrap();
    assert_eq!(text, "reduced_motion = true\nzoom = \"on\"\n");

    fs::remove_file(at("dotfiles/carom.toml")).unwrap();
    symlink("../next", at("dotfiles/carom.toml")).unwrap();
    assert!(write_settings(&home.settings, &calm()).unwrap_err().contains("loop"));
    assert!(home.settings.is_symlink() && at("next").is_symlink());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let (_folder, home) = home();
    fs::write(&home.settings, "# mine").unwrap();
    let mut permissions = home.settings.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&home.settings, permissions).unwrap();
    assert!(write_settings(&home.settings, &calm()).unwrap_err().contains("read-only"));
    assert_eq!(fs::read_to_string(&home.settings).unwrap(), "# mine");
}

#[test]
fn a_change_that_could_not_be_saved_is_tried_again_on_exit_and_reported_if_it_still_fails() {
    for is_mended in [true, false] {
        let ((_folder, home), (sender, news)) = (home(), mpsc::channel());
        fs::write(&home.settings, "zoom = ").unwrap();
        let store = Store::open(Some(home.clone()), Vec::new(), move |news| _ = sender.send(news));
        let new = changed(|settings| settings.reduced_motion = true);
        store.send(Job::Settings(Box::new([Settings::default(), new.clone()])));
        assert!(news.iter().any(|news| matches!(news, News::Trouble(_))));
        if is_mended {
            fs::write(&home.settings, "").unwrap();
            assert_eq!((store.close(), read_settings(&home.settings).unwrap()), (None, new));
        } else {
            assert!(store.close().unwrap().starts_with("Settings not saved: "));
        }
    }
}

#[test]
fn a_volume_is_a_whole_percentage() {
    let read = |text: &str| crate::store::settings::parse_settings("s.toml", text.as_bytes());
    assert_eq!(read("volume = 35").unwrap().sound.volume, 35);
    for (text, cause) in [("volume = 1.0", "in percent"), ("volume = 120", "from 0 to 100")] {
        assert!(read(text).unwrap_err().cause.contains(cause), "{text}");
    }
}
