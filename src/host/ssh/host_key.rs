//! The server's key, which is made once and then never replaced.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::ssh_key::{self, LineEnding};
use russh::keys::{Algorithm, PrivateKey, PublicKey};

const ENCRYPTED: &str = "it is encrypted, and a server has nobody to ask for the passphrase; remove that with `ssh-keygen -p -N '' -f FILE`";

pub fn load_or_create(path: &Path) -> Result<PrivateKey, Box<dyn Error>> {
    if !path.try_exists()? {
        // The key may be on a disk that is not mounted yet, and a new one would alarm every client.
        if let Ok(target) = path.read_link() {
            return Err(format!("it is a link to {}, which is missing", target.display()).into());
        }
        create(path)?;
    }
    Ok(parse(&String::from_utf8_lossy(&std::fs::read(path)?))?)
}

fn create(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| error.to_string())?;
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // A temporary file has mode 0600 from the start, and appears under its name only when whole.
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if !path.exists() => Err(failure.error.into()),
        _ => Ok(()),
    }
}

/// Gives only a key that can sign, since with any other each login would fail.
fn parse(text: &str) -> Result<PrivateKey, String> {
    let key =
        PrivateKey::from_openssh(text.trim()).map_err(|error| explain(text.trim(), &error))?;
    match key.algorithm() {
        _ if key.is_encrypted() => Err(ENCRYPTED.into()),
        Algorithm::Ed25519 | Algorithm::Ecdsa { .. } | Algorithm::Rsa { .. } => Ok(key),
        other => Err(format!("its type is {other}, and a host key must be Ed25519, ECDSA or RSA")),
    }
}

fn explain(text: &str, error: &ssh_key::Error) -> String {
    let is_older_format = text.starts_with("-----BEGIN") && !text.contains("BEGIN OPENSSH");
    match () {
        () if text.is_empty() => "it is empty; delete it, and a new key is made".into(),
        () if PublicKey::from_openssh(text).is_ok() => {
            "it is a public key, and the server needs the private one".into()
        }
        () if is_older_format && text.contains("ENCRYPTED") => ENCRYPTED.into(),
        () if is_older_format => {
            "it is not in OpenSSH's format; convert it with `ssh-keygen -p -N '' -f FILE`".into()
        }
        () => format!("it is not a private key in OpenSSH's format, or is damaged ({error})"),
    }
}
