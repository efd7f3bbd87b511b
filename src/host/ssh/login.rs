//! Decides who a client is, and whether they may come in.
//!
//! A client that is let in with the `none` method never offers its key. So that is refused, and an
//! open server then takes any key, or else an empty keyboard-interactive exchange, which shows no
//! prompt.

use std::net::SocketAddr;
use std::sync::Arc;

use russh::keys::ssh_key::{HashAlg, PublicKey};
use russh::server::Auth;
use russh::{MethodKind, MethodSet};

use super::authorized_keys::{AuthorizedKeys, Grant};
use crate::arcade::Identity;
use crate::host::random;

/// `BatchMode` turns keyboard-interactive off, so a script with no key has only `none` left. This
/// login name asks for that.
const KEYLESS_USER: &str = "nokey";

/// Such a script looks like any other client until it gives up, so every client is told.
const BANNER: &str = "carom: no account is needed. A script with no key logs in as nokey@HOST.\n";

/// russh limits only the keys that are refused, and each one costs a reading of the file.
const MOST_KEYS: u32 = 32;

pub fn methods(is_private: bool) -> MethodSet {
    [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..if is_private { 1 } else { 2 }]
        .into()
}

pub struct Login {
    authorized_keys: Option<Arc<AuthorizedKeys>>,
    peer: SocketAddr,
    keys_judged: u32,
    fingerprint: Option<String>,
    pub grant: Grant,
}

fn verdict(is_admitted: bool) -> Auth {
    if is_admitted { Auth::Accept } else { Auth::reject() }
}

impl Login {
    pub fn new(authorized_keys: Option<Arc<AuthorizedKeys>>, peer: SocketAddr) -> Self {
        Self { authorized_keys, peer, keys_judged: 0, fingerprint: None, grant: Grant::default() }
    }

    /// Who a new visit is by. Each of a guest's is someone else's, as far as anyone can tell.
    pub fn identity(&self) -> Identity {
        self.fingerprint.clone().map_or_else(|| Identity::Guest(random()), Identity::Key)
    }

    pub fn banner(&self) -> Option<String> {
        self.authorized_keys.is_none().then(|| BANNER.into())
    }

    pub fn with_nothing(&self, user: &str) -> Auth {
        verdict(self.authorized_keys.is_none() && user == KEYLESS_USER)
    }

    pub fn as_guest(&self) -> Auth {
        verdict(self.authorized_keys.is_none())
    }

    /// Says whether a key would do, before the client has proved that it owns it.
    pub async fn consider(&mut self, key: &PublicKey) -> Auth {
        verdict(self.judge(key).await.is_some())
    }

    pub async fn with_key(&mut self, key: &PublicKey) -> Auth {
        let Some(grant) = self.judge(key).await else { return Auth::reject() };
        (self.fingerprint, self.grant) =
            (Some(key.fingerprint(HashAlg::Sha256).to_string()), grant);
        Auth::Accept
    }

    async fn judge(&mut self, key: &PublicKey) -> Option<Grant> {
        let Some(keys) = self.authorized_keys.clone() else { return Some(Grant::default()) };
        if self.keys_judged == MOST_KEYS {
            return None;
        }
        self.keys_judged += 1;
        let (key, peer) = (key.clone(), self.peer);
        // A slow disk must not hold up the games on this thread.
        tokio::task::spawn_blocking(move || keys.judge(&key, peer)).await.ok()?
    }
}
