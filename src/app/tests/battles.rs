//! Matches of pinball.

use super::arcade::{join, keyed, lobby, open_room, pick};
use super::replays::after_a_game;
use super::*;
use crate::arcade::{Arcade, Bulletin};
use crate::table::Library;

const NAMES: [&str; 5] = ["Ann", "Bob", "Cy", "Di", "Ed"];
const PINBALL: &str = "Quick match: pinball";

/// So many players in a room, as its countdown begins.
pub fn playing(arcade: &Arcade, table: &str, count: usize) -> Vec<Person> {
    start(NAMES[..count].iter().map(|name| keyed(arcade, name, Duration::ZERO)).collect(), table)
}

fn start(mut players: Vec<Person>, table: &str) -> Vec<Person> {
    let code = open_room(&mut players[0], table);
    players[1..].iter_mut().for_each(|player| _ = join(player, &code));
    together(&mut players, 250);
    pick(&mut players[0], "Start the match");
    together(&mut players, 250);
    players
}

/// Lets the same time pass for all. In play, each launches every few seconds, at a pace of their own.
pub fn together(players: &mut [Person], milliseconds: u64) {
    for step in 1..=milliseconds / 250 {
        for (player, pace) in players.iter_mut().zip(12..) {
            if player.wait(250).app.cx.is_playing && step % pace == 0 && !player.game().is_over() {
                player.tap(' ');
            }
        }
    }
}

#[test]
fn a_quick_match_gathers_up_to_four_on_one_table_and_seed() {
    let arcade = Arcade::default();
    let mut players = NAMES.map(|name| keyed(&arcade, name, Duration::ZERO));
    players.iter_mut().for_each(|player| _ = lobby(player, PINBALL));
    together(&mut players, 4_000);
    let header = |player: &Person| {
        let game = player.app.stack.game().unwrap().0.lock();
        (game.timeline().header().table.digest, game.timeline().header().seed)
    };
    assert!(players[1..4].iter().all(|player| header(player) == header(&players[0])));
    players[0].sees("Time").sees("Bob").sees("Cy").sees("Di");
    players[4].sees("Waiting for an opponent");
    lobby(&mut keyed(&arcade, "Flo", players[4].now), PINBALL)
        .sees("Ed, Flo play")
        .wait(10_300)
        .sees("Play in");
}

#[test]
fn the_clock_ends_it_and_those_who_stay_can_play_again() {
    let arcade = Arcade::default();
    let mut players = playing(&arcade, "Nova", 3);
    together(&mut players, 145_000);
    let scores: Vec<u64> = players.iter().map(|player| player.game().score()).collect();
    let best = (0..3).max_by_key(|&seat| scores[seat]).unwrap();
    players[best].sees("You win");
    players[(best + 1) % 3].sees(&format!("{} wins", NAMES[best]));
    assert!(arcade.feats().iter().any(|feat| feat.starts_with(&format!("{} beat", NAMES[best]))));
    players.pop().unwrap().choose("Back to the lobby");
    players.iter_mut().for_each(|player| _ = player.tap('r'));
    together(&mut players, 250);
    assert!(players.iter_mut().all(|player| player.sees("Play in 3").game().score() == 0));
}

#[test]
fn winning_a_goal_sends_a_hazard_to_the_others() {
    let text = "name = \"Easy\"\nsize = [800, 900]\n[ball]\nradius = 15\nstart = [400, 100]\nvelocity = [0, 300]\n\
        [[lane]]\nname = \"top\"\npoints = [[0, 400], [800, 400]]\n\
        [[goal]]\nname = \"pass\"\ntext = \"Pass\"\nshoot = \"top\"\n[[rule]]\nwhen = \"game\"\ndo = \"start pass\"\n";
    let mut library = Library::clone(&LIBRARY);
    library.add("easy", table(text)).unwrap();
    let (arcade, library) = (Arcade::default(), Arc::new(library));
    let mut players = Vec::from(["Ann", "Bob"].map(|name| keyed(&arcade, name, Duration::ZERO)));
    players.iter_mut().for_each(|player| player.app.set_library(Arc::clone(&library)));
    let mut players = start(players, "Easy");
    while !players[0].wait(50).screen().contains("You sent: gust") {
        assert!(players[0].ticks() < 300, "{}", players[0].screen());
    }
    players[1].wait(50).sees("Ann sent: gust").wait(8_000);
    let mut game = players[1].app.stack.game().unwrap().0.lock();
    assert!(format!("{:?}", game.settled().history()).contains("Suffer(Gust)"));
}

#[test]
fn the_rule_card_opens_in_a_match_and_does_not_stop_it() {
    let mut players = playing(&Arcade::default(), "Nova", 2);
    together(&mut players, 4_000);
    let before = players[0].tap('i').sees("● now").ticks();
    assert!(players[0].wait(500).ticks() > before);
}

#[test]
fn the_hosts_message_is_plain_to_read_and_stands_once_in_the_lobby() {
    let (arcade, words) = (Arcade::default(), "Finals at eight ".repeat(4));
    arcade.post(Bulletin { message: Some(words), ..Bulletin::default() });
    let mut ann = keyed(&arcade, "Ann", Duration::ZERO);
    let buffer = ann.wait(500).sees("Finals").buffer();
    assert!((0..80).all(|x| buffer[(x, 23)].bg == buffer[(0, 23)].bg));
    assert_eq!(pick(&mut ann, "Lobby").screen().matches("Finals").count(), 4);
}

#[test]
fn a_rival_is_a_recording_only_if_it_says_so() {
    let (arcade, mut disk) = (Arcade::default(), after_a_game());
    arcade.post(Bulletin { scores: disk.records.scores.clone(), ..Bulletin::default() });
    let mut ann = keyed(&arcade, "Ann", Duration::ZERO);
    disk.serve(pick(lobby(&mut ann, "Race a recording").sees("Nova  "), "A"))
        .sees("Your rival is a recording");
    ann.wait(30_000).sees("Recording").resize(140, 36).sees("A, a recording");
    ann.wait(120_000).sees("The recording wins").tap('r').wait(200).sees("Play in 3");
}

#[test]
fn a_player_who_drops_finds_their_game_where_it_was_and_the_others_play_on() {
    let arcade = Arcade::default();
    let mut players = playing(&arcade, "Nova", 2);
    together(&mut players, 10_000);
    let ticks = players.pop().unwrap().ticks();
    assert_eq!(players[0].wait(10_000).ticks(), ticks + 600);
    assert_eq!(keyed(&arcade, "Bob", players[0].now).sees("Play in 3").ticks(), ticks);
}
