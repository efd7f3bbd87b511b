//! The server's key, which is made once and then never replaced.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

pub fn load_or_create(path: &Path) -> Result<PrivateKey, Box<dyn Error>> {
    if !path.try_exists()? {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| error.to_string())?;
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // A temporary file has mode 0600 from the start, and appears under its name only when whole.
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(
            PrivateKey::from(Ed25519Keypair::from_seed(&seed))
                .to_openssh(LineEnding::LF)?
                .as_bytes(),
        )?;
        draft.as_file().sync_all()?;
        if let Err(failure) = draft.persist_noclobber(path)
            && !path.exists()
        {
            return Err(failure.error.into());
        }
    }
    Ok(PrivateKey::from_openssh(std::fs::read(path)?)?)
}
