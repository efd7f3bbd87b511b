//! `carom arcade` does what the operator means, or nothing.

use std::process::Command;

use tempfile::TempDir;

use super::CAROM;
use super::released::home;

const STRANGER: &str = "SHA256:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU";

/// What it prints, or else its complaint.
fn arcade(home: &TempDir, line: &str) -> Result<String, String> {
    let mut command = Command::new(CAROM);
    let output = command
        .arg("arcade")
        .args(line.split(' '))
        .env("CAROM_HOME", home.path())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn database(home: &TempDir) -> rusqlite::Connection {
    rusqlite::Connection::open(home.path().join("arcade.db")).unwrap()
}

/// Gives a new guest a score on a version of a table. Its heading shows these eight digits.
fn add_score(home: &TempDir, name: &str, table: &str, version: u32, points: u32) {
    let (database, version) = (database(home), i64::from(version) << 32);
    database.execute("INSERT INTO players VALUES (?1, 1, ?1, '')", [name]).unwrap();
    let statement =
        "INSERT INTO scores (player, table_name, table_digest, points) VALUES (?1, ?2, ?3, ?4)";
    database.execute(statement, (name, table, version, points)).unwrap();
}

#[test]
fn a_place_on_two_lists_of_one_name_needs_the_version() {
    let home = home();
    add_score(&home, "Al", "Dén", 0xa1, 900);
    add_score(&home, "Bo", "DÉN", 0xb2, 500);
    add_score(&home, "Cy", "DÉN", 0xb2, 400);
    let before = arcade(&home, "scores").unwrap();
    let complaint = arcade(&home, "remove-score dén 1").unwrap_err();
    assert!(complaint.contains("--version 000000a100000000  for 900 by Al"), "{complaint}");
    assert!(complaint.contains("--version 000000b200000000  for 500 by Bo"), "{complaint}");
    for wrong in ["Dén 1 --version 0000", "Dén 1 --version ff", "Dén 2 --version 000000a1", "Dan 1"]
    {
        assert!(arcade(&home, &format!("remove-score {wrong}")).is_err(), "{wrong}");
    }
    assert!(before.contains("version 000000b2") && arcade(&home, "scores").unwrap() == before);
    let remove = |words| arcade(&home, &format!("remove-score {words}")).unwrap();
    assert_eq!(remove("Dén 2"), "Removed 400 by Cy (guest) from version 000000b2.\n");
    assert_eq!(
        remove("Dén 1 --version 000000B2"),
        "Removed 500 by Bo (guest) from version 000000b2.\n"
    );
    assert_eq!(remove("Dén 1"), "Removed 900 by Al (guest).\n");
}

#[test]
fn so_does_a_place_on_a_built_in_table_and_on_its_earlier_version() {
    let home = home();
    // Classic still plays as it did in that release.
    let statement = "UPDATE scores SET table_name = 'Classic', table_digest = ?1";
    database(&home).execute(statement, [0xcde2_f21b_3274_0a40_u64.cast_signed()]).unwrap();
    add_score(&home, "Al", "Classic", 0xa1, 7);
    let remove = |words| arcade(&home, &format!("remove-score {words}"));
    assert!(remove("classic 1").unwrap_err().contains("on the built-in table"));
    assert!(remove("classic 1 --version 000000a1").unwrap().contains("7 by Al"));
}

#[test]
fn a_ban_or_its_lifting_succeeds_only_if_it_can_take_effect() {
    let home = home();
    let (players, sha512) = (arcade(&home, "players"), format!("SHA512:{}", "A".repeat(86)));
    for key in [&sha512, "MD5:d4:1d:8c", &STRANGER[..30], &STRANGER.to_lowercase()] {
        assert!(arcade(&home, &format!("ban {key}")).unwrap_err().contains("-E sha256"), "{key}");
    }
    assert!(arcade(&home, "ban visitor").unwrap_err().contains("guest has no key"));
    assert!(arcade(&home, "unban keyed").unwrap_err().contains("not banned"));
    assert!(
        arcade(&home, &format!("ban {STRANGER}")).unwrap().contains("no name, settings or scores")
    );
    database(&home).execute("INSERT INTO bans VALUES (?1)", [&sha512]).unwrap();
    for key in [STRANGER, &sha512] {
        arcade(&home, &format!("unban {key}")).unwrap();
    }
    assert_eq!(arcade(&home, "players"), players);
    database(&home).execute("INSERT INTO players VALUES (?1, 0, 'KEYED', '')", [STRANGER]).unwrap();
    assert!(arcade(&home, "ban keyed").unwrap_err().contains("several keys"));
}

#[test]
fn ranges_times_and_messages_are_checked() {
    let (home, long) = (home(), format!("motd {}", "é".repeat(141)));
    for (line, cause) in [
        ("ban 192.0.2.7/24", "is it 192.0.2.0/24?"),
        ("ban 192.0.2.300", "neither an address"),
        ("ban keyed --for 7", "its unit"),
        ("ban keyed --for 0h", "above zero"),
        ("ban keyed --for 19000y", "too long"),
        ("kick keyed", "no server is running"),
        ("motd a\x1b[2J", "control characters"),
        (&long, "141 characters"),
    ] {
        let complaint = arcade(&home, line).unwrap_err();
        assert!(complaint.contains(cause) && !complaint.contains('\x1b'), "{complaint}");
    }
    arcade(&home, "ban 2001:db8::/32 --for 7d").unwrap();
    assert!(arcade(&home, "players").unwrap().contains("2001:db8::/32 banned until 2"));
    assert_eq!(arcade(&home, "unban 2001:DB8:0::/32").unwrap(), "Unbanned 2001:db8::/32.\n");
}
