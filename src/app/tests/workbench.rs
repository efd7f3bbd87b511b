//! Building a table, with the test as the workbench's host.

use glam::DVec2;

use super::*;
use crate::editor::{Job, Opening, Owner, Reply};
use crate::profile::{CellShape, ColorDepth};
use crate::view::workbench::{Framing, Regions, Viewport};
use crate::workshop::{self, InTurn, Plan, STARTER};

/// The cell that shows a place on the starter, when all of that is shown in `area`.
pub fn cell_in(area: Rect, x: f64, y: f64) -> Position {
    let size = DVec2::new(780.0, 960.0);
    let viewport = Viewport::new(area, size, CellShape::default(), Framing::default());
    viewport.cell_of(DVec2::new(x, y)).unwrap()
}

fn cell(x: f64, y: f64) -> Position {
    cell_in(Regions::of(Size::new(80, 24)).canvas, x, y)
}

impl Person {
    pub fn editing(text: &str) -> Self {
        let opening = Opening { name: "mine.toml".into(), bytes: text.into(), is_new: false };
        Self::new(Start::Edit(opening.into()))
    }

    /// In the reports of a terminal, which count from 1.
    pub fn drag(&mut self, from: Position, to: Position) -> &mut Self {
        let [from, to] = [from, to].map(|cell| format!("{};{}", cell.x + 1, cell.y + 1));
        self.send(&format!("\x1b[<0;{from}M\x1b[<32;{to}M\x1b[<0;{to}m"))
    }

    /// Presses keys without haste. `⏎`, `⇥`, `⌫`, `⎋` and the arrows stand for those keys.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            self.press(match c {
                '⏎' => Key::Enter,
                '⇥' => Key::Tab,
                '⌫' => Key::Backspace,
                '⎋' => Key::Escape,
                '←' => Key::Left,
                '→' => Key::Right,
                '↑' => Key::Up,
                '↓' => Key::Down,
                _ => Key::Char(c),
            });
            self.wait(150);
        }
        self
    }

    fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let find = |(row, y): (&str, u16)| Some((row[..row.find(text)?].chars().count() as u16, y));
        let cell = screen
            .lines()
            .zip(0..)
            .find_map(find)
            .unwrap_or_else(|| panic!("no {text} in\n{screen}"));
        self.drag(cell.into(), cell.into())
    }

    fn told(&mut self, reply: Reply) -> &mut Self {
        self.app.reply(reply, self.now);
        self
    }

    /// Presses Ctrl-S, and gives what is written.
    fn save(&mut self) -> String {
        let jobs = self.send("\x13").app.take_jobs().into_iter();
        let mut saves = jobs
            .filter_map(|job| if let Job::Save { bytes, .. } = job { Some(bytes) } else { None });
        let bytes = saves.next().unwrap();
        self.told(Reply::Saved(bytes.clone()));
        String::from_utf8(bytes).unwrap()
    }

    /// Lets the table rest, and does the work that it asks for in the background.
    fn analyse(&mut self) -> &mut Self {
        for job in self.wait(600).app.take_jobs() {
            match job {
                Job::MapShots(table) => self.told(Reply::Mapped(workshop::shot_map(&table).into())),
                Job::Check(Some(table)) => {
                    let report =
                        workshop::check(&table, Plan { games: 1, weighs_balance: false }, &InTurn);
                    self.told(Reply::Checked(table.digest, report.into()))
                }
                _ => self,
            };
        }
        self
    }

    fn has_quit(&mut self) -> bool {
        self.app.take_requests().contains(&Request::Quit)
    }
}

#[test]
fn the_left_button_drags_and_ctrl_s_saves() {
    let (mut author, from) = (Person::editing(STARTER), cell(270.0, 230.0));
    author.send(&format!("\x1b[<35;{};{}M", from.x + 1, from.y + 1)).sees("line 68");
    author.drag(from, Position::new(from.x - 2, from.y + 1)).sees("unsaved");
    insta::assert_snapshot!(author.screen());
    assert_eq!(author.save(), STARTER.replace("[270, 230]", "[230, 270]"));
    assert_eq!(author.send("\x1a").sees("Undid the move").save(), STARTER);
    assert!(author.send("\x19").save().contains("[230, 270]"));
}

#[test]
fn a_part_follows_the_mouse_before_the_button_is_up_and_esc_puts_it_back() {
    let mut author = Person::editing(STARTER);
    author.keys("s").send("\x1b[<0;22;6M\x1b[<32;21;6M\x1b[<32;20;7M").sees("230  270");
    let is_of_it = |job: &Job| matches!(job, Job::MapShots(it) if it.source.contains("[230, 270]"));
    assert!(author.wait(20).app.take_jobs().iter().any(is_of_it));
    assert_eq!(author.keys("⎋").send("\x1b[<0;20;7m").save(), STARTER);
}

#[test]
fn a_handle_of_what_is_picked_moves_alone() {
    let (mut author, end) = (Person::editing(STARTER), cell(600.0, 450.0));
    author.drag(end, end).drag(end, Position::new(end.x, end.y + 1));
    assert_eq!(author.save(), STARTER.replace("[600, 450]", "[600, 490]"));
}

#[test]
fn the_keyboard_alone_picks_moves_changes_copies_and_deletes() {
    let mut author = Person::editing(STARTER);
    author.keys("↑↑↑ ").sees("line 76").keys("↓↓⏎↓↓↓→").keys("↓400⏎");
    let changed = STARTER.replace("330]\nradius = 36\nkick = 360", "350]\nradius = 37\nkick = 400");
    assert_eq!(author.save(), changed);
    assert_eq!(author.keys("⎋d").save().matches("radius = 37").count(), 2);
    assert_eq!(author.keys("⌫").save(), changed);
}

#[test]
fn a_click_on_a_value_types_it_and_a_bad_one_says_why() {
    let mut author = Person::editing(STARTER);
    author
        .click_on("physics")
        .click_on("660")
        .keys("heavy⏎")
        .sees("`gravity` must be")
        .keys("⎋⏎700⏎");
    assert_eq!(author.save(), STARTER.replace("= 660", "= 700"));
}

#[test]
fn leaving_with_unsaved_work_asks_and_waits_for_the_save() {
    assert!(Person::editing(STARTER).keys("q").has_quit());
    let mut author = Person::editing(STARTER);
    assert!(!author.keys("a⏎").send("\x03").sees("not saved").keys("s").has_quit());
    author.told(Reply::NotSaved("it is read-only".into())).sees("read-only");
    assert!(author.keys("q").sees("Keep a copy").keys("k").has_quit());
    author.app.close();
    assert!(matches!(author.app.take_jobs().last(), Some(Job::KeepCopy(Owner::Workbench, _))));
}

#[test]
fn a_conflict_asks_and_no_save_gets_past_it() {
    let mut author = Person::editing(STARTER);
    author.keys("↑↑↑ ↓").told(Reply::Found(Some(STARTER.replace("660", "700").into())));
    author.sees("Merge the two").keys("⎋").sees("conflict").send("\x13");
    assert!(!author.app.take_jobs().iter().any(|job| matches!(job, Job::Save { .. })));
    let merged = STARTER.replace("660", "700").replace("[360, 330]", "[360, 340]");
    assert_eq!(author.keys("m").save(), merged);
}

#[test]
fn a_file_with_a_mistake_opens_on_it_and_can_be_mended_there() {
    let mut author = Person::editing(&STARTER.replace("kick = 260", "kick = 260x"));
    insta::assert_snapshot!(author.screen());
    assert_eq!(author.keys("⏎⌫⏎").sees("Mended").save(), STARTER);
}

#[test]
fn the_shot_map_follows_a_part_that_moves() {
    let mut author = Person::editing(STARTER);
    let window = |author: &mut Person| {
        let screen = author.analyse().screen();
        screen.lines().find_map(|row| {
            Some(row[row.find("bank")?..].to_owned()).filter(|it| it.ends_with("ms"))
        })
    };
    let before = window(author.keys("s")).unwrap();
    insta::assert_snapshot!(author.screen());
    author.drag(cell(520.0, 435.0), cell(440.0, 560.0)).keys("⎋");
    assert_ne!(window(&mut author).unwrap(), before);
}

#[test]
fn the_check_marks_its_faults_on_the_table() {
    let pocket = "[[wall]]\npoints = [[120, 400], [180, 460], [240, 400]]\n";
    let mut author = Person::editing(&format!("{STARTER}{pocket}"));
    let screen = author.analyse().screen();
    let row = screen.lines().nth(usize::from(cell(180.0, 439.0).y) + 1).unwrap();
    assert!(row.chars().take(50).collect::<String>().contains("stuck"), "{screen}");
    author.keys("c").sees("a ball comes to").keys("⏎").sees("180, 439");
}

#[test]
fn a_check_of_an_older_table_is_not_believed() {
    let mut author = Person::editing(STARTER);
    author.wait(600).keys("a⏎").wait(600);
    author.told(Reply::Checked(table(STARTER).digest, Box::default())).sees("Checking");
}

#[test]
fn no_input_at_any_size_upsets_it() {
    let mut random = crate::game::Random::new(3);
    let keys: Vec<char> = "⏎⏎⇥⌫⎋⎋←→↑↓↓↓  adilscgpr+-0.,5h".chars().collect();
    let sizes = [(80, 24), (32, 12), (1, 1), (200, 13), (33, 60), (80, 24)];
    let sources = ["foundry", "squash", "sandbox"].map(|name| built_in(name).source.to_string());
    for text in sources.iter().map(String::as_str).chain([STARTER, "", "name = \"é\n"]) {
        let mut author = Person::editing(text);
        author.settings().color = Some(ColorDepth::None);
        for (width, height) in sizes {
            author.resize(width, height);
            for _ in 0..60 {
                let mut below = |limit: usize| random.within(0..limit as u64) as usize;
                let [from, to] = [(); 2].map(|()| {
                    Position::new(below(width.into()) as u16, below(height.into()) as u16)
                });
                match below(8) {
                    0 | 1 => author.drag(from, to),
                    2 => author.mouse([Mouse::WheelUp, Mouse::WheelDown][below(2)], to.x, to.y),
                    3 => author.send(["\x1a", "\x19"][below(2)]),
                    _ => author.keys(&keys[below(keys.len())].to_string()),
                };
                assert_eq!(author.screen().lines().count(), usize::from(height));
            }
        }
    }
}

#[test]
fn the_tutorial_gives_the_text_that_it_shows_and_that_passes() {
    let mut author = Person::editing(STARTER);
    author.keys("l⏎⏎Tutorial⏎⎋⎋");
    author.keys("aramp⏎⏎180⏎↓520⏎↓↓180⏎↓200⏎↓70⏎↓330⏎↓130⏎↓↓⏎loop⏎⎋⎋");
    author.keys("agoal⏎⏎laps⏎↓⏎Shoot the loop⏎↓⏎loop⏎↓2⏎↓↓⏎⏎⎋⎋");
    author.keys("arule⏎⏎won spell⏎↓⏎start laps⏎⎋⎋");
    let (file, tutorial) = (author.save(), include_str!("../../../docs/first-table.md"));
    let blocks = tutorial.split("```toml\n").skip(1).filter_map(|it| it.split("```").next());
    assert_eq!(blocks.filter(|block| file.contains(block)).count(), 3, "{file}");
    let report = workshop::check(&table(&file), Plan { games: 4, weighs_balance: false }, &InTurn);
    assert_eq!((report.faults, &*table(&file).name), (Vec::new(), "Tutorial"));
}
