//! Lines as sshd(8) describes them.

use jiff::tz::{TimeZone, offset};
use proptest::prelude::*;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::PublicKey;
use russh::keys::ssh_key::private::Ed25519Keypair;

use super::line::Line;
use super::options::parse_time;
use super::{AuthorizedKeys, Grant};
use crate::arcade::RemoteCommand;
use crate::testing::{LIBRARY, seeded};

fn key(seed: u8) -> PublicKey {
    PrivateKey::from(Ed25519Keypair::from_seed(&[seed; 32])).public_key().clone()
}

/// `KEY` stands for a key's type and its Base64, and `DATA` for the Base64 alone.
fn filled(text: &str) -> String {
    let key = key(1).to_openssh().unwrap();
    text.replace("KEY", "ssh-ed25519 DATA").replace("DATA", key.split(' ').nth(1).unwrap())
}

/// The verdict on a login from `address` at noon, UTC, on 15 June 2030.
fn verdict(line: &str, address: &str) -> Result<Grant, String> {
    let line = Line::parse(&filled(line), &LIBRARY).unwrap()?;
    assert_eq!(&line.key, key(1).key_data());
    Ok(line.options?.grant(address.parse().unwrap(), "2030-06-15T12:00Z".parse().unwrap())?)
}

#[test]
fn every_valid_form_admits_its_key() {
    for line in [
        "KEY",
        "KEY a comment with \"one quote",
        " \tssh-ed25519\tDATA\tcomment\r",
        "ssh-ed25519   DATA",
        "\u{feff}KEY",
        "restrict,pty KEY",
        "RESTRICT,Pty\t \tKEY ann@home",
        "no-port-forwarding,no-X11-forwarding,no-agent-forwarding,no-user-rc,no-touch-required KEY",
        "restrict,port-forwarding,agent-forwarding,X11-forwarding,user-rc,pty KEY",
        r#"environment="A=b, \"c\" ssh-rsa d",environment="É=f" KEY"#,
        r#"permitopen="192.0.2.1:80",permitlisten="[::1]:22000",tunnel="0",principals="a,b" KEY"#,
        r#"expiry-time="20300615120000Z" KEY"#,
        r#"expiry-time="99991231" KEY"#,
    ] {
        let grant = verdict(line, "192.0.2.7");
        assert!(
            matches!(grant, Ok(Grant { allows_terminal: true, command: None })),
            "{line}: {grant:?}"
        );
    }
    assert!(["", " \t", "# KEY", "  #"].iter().all(|line| Line::parse(line, &LIBRARY).is_none()));
}

#[test]
fn a_line_that_cannot_be_honoured_admits_nobody_and_says_why() {
    for (line, cause) in [
        ("cert-authority KEY", "certificate authority"),
        (r#"Cert-Authority,principals="ann" KEY"#, "certificate authority"),
        ("verify-required KEY", "PIN"),
        (r#"command="dump /home" KEY"#, "`command` cannot be run"),
        (r#"command="demo",command="demo" KEY"#, "twice"),
        (r#"from="*",from="*" KEY"#, "twice"),
        ("from=* KEY", "double quotes"),
        (r#"from="*"x"" KEY"#, "double quotes"),
        (r#"from="* KEY"#, "not closed"),
        (r#"from="" KEY"#, "empty pattern"),
        (r#"from="*,192.0.2.7/24" KEY"#, "is it 192.0.2.0/24?"),
        (r#"from="*,192.0.2.0/33" KEY"#, "not a network"),
        (r#"from="!*.example.com,*" KEY"#, "not looked up"),
        (r#"from="!*.de,*" KEY"#, "not looked up"),
        (r#"expiry-time="2031-01-01" KEY"#, "YYYYMMDD"),
        (r#"expiry-time="20310230" KEY"#, "YYYYMMDD"),
        (r#"expiry-time="20300615115959Z" KEY"#, "has passed"),
        (r#"expiry-time="20200101",expiry-time="20400101" KEY"#, "has passed"),
        ("no-ptty KEY", "unknown option `no-ptty`"),
        ("no-restrict KEY", "unknown option"),
        ("restrict, pty KEY", "space between its options"),
        ("ssh-rsa DATA", "no whole public key"),
        ("ssh-ed25519 AAAA", "no whole public key"),
        ("-----BEGIN OPENSSH PRIVATE", "no whole public key"),
    ] {
        let verdict = verdict(line, "192.0.2.7");
        assert!(verdict.as_ref().is_err_and(|said| said.contains(cause)), "{line}: {verdict:?}");
    }
}

#[test]
fn from_takes_addresses_networks_wildcards_and_exceptions() {
    for (patterns, allowed, refused) in [
        ("192.0.2.7", "::ffff:192.0.2.7", "192.0.2.70"),
        ("192.0.2.0/25,example.com", "192.0.2.127", "192.0.2.128"),
        ("192.0.2.?", "192.0.2.7", "192.0.2.70"),
        ("!192.0.2.7,192.0.*", "192.0.2.8", "192.0.2.7"),
        ("*,!192.0.2.*", "2001:db8::1", "192.0.2.7"),
        ("2001:DB8:0::/32,!2001:0db8::2", "2001:db8::1", "2001:db8::2"),
        ("2001:DB8:*,!*:beef", "2001:db8::1", "2001:db8::beef"),
        ("0.0.0.0/0", "192.0.2.7", "2001:db8::1"),
    ] {
        let line = format!("from=\"{patterns}\" KEY");
        assert!(verdict(&line, allowed).is_ok(), "{patterns}");
        assert!(verdict(&line, refused).unwrap_err().contains("this address"), "{patterns}");
    }
    for patterns in ["!192.0.2.7", "localhost"] {
        assert!(verdict(&format!("from=\"{patterns}\" KEY"), "127.0.0.1").is_err());
    }
}

#[test]
fn a_time_is_local_unless_it_says_otherwise() {
    for (text, expected) in [
        ("20300615", "2030-06-14T22:00:00Z"),
        ("20300615Z", "2030-06-15T00:00:00Z"),
        ("203006151230", "2030-06-15T10:30:00Z"),
        ("20300615123045utc", "2030-06-15T12:30:45Z"),
    ] {
        assert_eq!(parse_time(text, TimeZone::fixed(offset(2))).unwrap().to_string(), expected);
    }
}

#[test]
fn options_can_forbid_a_terminal_and_force_a_command() {
    for line in ["restrict KEY", "no-pty KEY", "pty,restrict KEY"] {
        assert!(!verdict(line, "::1").unwrap().allows_terminal, "{line}");
    }
    let grant = verdict(r#"command="play reef" KEY"#, "::1").unwrap();
    assert!(matches!(grant.command, Some(RemoteCommand::Play(table)) if table.name == "Reef"));
}

#[test]
fn the_first_line_that_admits_a_key_counts_and_an_edit_counts_at_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = filled("junk\ncert-authority KEY\nfrom=\"192.0.2.1\" KEY\nno-pty KEY\nKEY ");
    std::fs::write(&file, [text.as_bytes(), b"Ren\xe9"].concat()).unwrap();
    let keys =
        AuthorizedKeys::open(file.path(), crate::host::ssh::host_tables(&LIBRARY, None).unwrap())
            .unwrap();
    let judge = |seed, peer: &str| {
        keys.judge(&key(seed), peer.parse().unwrap()).map(|grant| grant.allows_terminal)
    };
    assert_eq!([judge(1, "192.0.2.1:1"), judge(1, "192.0.2.2:1")], [Some(true), Some(false)]);
    assert_eq!(judge(2, "192.0.2.1:1"), None);
    std::fs::write(&file, key(2).to_openssh().unwrap()).unwrap();
    assert_eq!([judge(1, "192.0.2.1:1"), judge(2, "192.0.2.1:1")], [None, Some(true)]);
    file.close().unwrap();
    assert_eq!(judge(2, "192.0.2.1:1"), None);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn nothing_around_it_makes_an_authority_a_user(
        before in r#"([",=\\ \té]|from|pty|command|expiry-time|\*){0,8}"#,
        after in r#"([",=\\ \té]|from|pty|\*){0,8}"#,
    ) {
        let verdict = verdict(&format!("{before},cert-authority,{after} KEY"), "::1");
        prop_assert!(verdict.is_err() || before.contains('"'));
    }
}
