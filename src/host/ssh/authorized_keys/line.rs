//! One line: options if any, the key's type, the key in Base64, and a comment if any.

use russh::keys::ssh_key::PublicKey;
use russh::keys::ssh_key::public::KeyData;

use super::options::{Options, split_outside_quotes};
use crate::table::Library;

const BLANKS: [char; 2] = [' ', '\t'];

/// The shortest RSA key that sshd takes, in bits.
const SHORTEST_RSA: u32 = 1024;

#[derive(Debug)]
pub struct Line {
    pub key: KeyData,
    /// Or why the line cannot be honoured.
    pub options: Result<Options, String>,
}

impl Line {
    /// Gives nothing for a blank line or a comment, and an error for one that holds no key.
    pub fn parse(text: &str, library: &Library) -> Option<Result<Self, String>> {
        let text = text.trim_start_matches('\u{feff}').trim();
        (!text.is_empty() && !text.starts_with('#')).then(|| {
            let (options, key) = split_off_options(text)?;
            let options = check_kind(&key).and_then(|()| Options::parse(options, library));
            Ok(Self { key, options })
        })
    }
}

/// As in sshd, a line has options only if it does not start with a key.
fn split_off_options(text: &str) -> Result<(&str, KeyData), String> {
    if let Some(key) = leading_key(text) {
        return Ok(("", key));
    }
    let (options, rest) = split_outside_quotes(text, &BLANKS)?;
    let key = leading_key(rest).ok_or(
        "it holds no whole public key, or has a space between its options; copy the one line of a .pub file",
    )?;
    Ok((options, key))
}

fn leading_key(text: &str) -> Option<KeyData> {
    let mut fields = text.split(BLANKS).filter(|field| !field.is_empty());
    let key = PublicKey::from_openssh(&format!("{} {}", fields.next()?, fields.next()?)).ok()?;
    Some(key.key_data().clone())
}

fn check_kind(key: &KeyData) -> Result<(), String> {
    match key {
        KeyData::Rsa(key) if key.key_size() < SHORTEST_RSA => {
            Err(format!("its RSA key has fewer than {SHORTEST_RSA} bits"))
        }
        KeyData::Rsa(_)
        | KeyData::Ecdsa(_)
        | KeyData::Ed25519(_)
        | KeyData::SkEd25519(_)
        | KeyData::SkEcdsaSha2NistP256(_) => Ok(()),
        KeyData::Certificate(_) => {
            Err("it holds a certificate, and only keys are supported".into())
        }
        _ => Err(format!("keys of type {} are not supported", key.algorithm())),
    }
}
