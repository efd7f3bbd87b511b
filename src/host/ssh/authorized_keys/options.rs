//! The options before a key.

use std::net::IpAddr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::addresses::Addresses;
use crate::arcade::RemoteCommand;
use crate::table::Library;

/// Each of these, with or without `no-`, concerns something that this server never offers or checks.
const IDLE_FLAGS: [&str; 5] =
    ["agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc", "touch-required"];

/// So do these, which take a value. sshd too ignores `environment` unless it is told otherwise.
const IDLE_SETTINGS: [&str; 5] =
    ["environment", "permitlisten", "permitopen", "principals", "tunnel"];

/// What a client that has logged in may do.
#[derive(Clone, Debug)]
pub struct Grant {
    pub allows_terminal: bool,
    /// It takes the place of whatever they ask for.
    pub command: Option<RemoteCommand>,
}

impl Default for Grant {
    fn default() -> Self {
        Self { allows_terminal: true, command: None }
    }
}

#[derive(Debug, Default)]
pub struct Options {
    grant: Grant,
    from: Option<Addresses>,
    expiry: Option<Timestamp>,
}

impl Options {
    /// On failure, says why a line with these options cannot be honoured.
    pub fn parse(mut text: &str, library: &Library) -> Result<Self, String> {
        let mut options = Self::default();
        while !text.is_empty() {
            let option;
            (option, text) = split_outside_quotes(text, &[','])?;
            match option.split_once('=') {
                None => options.flag(&option.to_ascii_lowercase())?,
                Some((name, value)) => {
                    let value = unquote(value)
                        .ok_or_else(|| format!("the value of `{name}` must be in double quotes"))?;
                    options.set(&name.to_ascii_lowercase(), &value, library)?;
                }
            }
        }
        Ok(options)
    }

    fn flag(&mut self, name: &str) -> Result<(), String> {
        match name {
            "restrict" | "no-pty" => self.grant.allows_terminal = false,
            "pty" => self.grant.allows_terminal = true,
            "cert-authority" => {
                return Err(
                    "it names a certificate authority, and certificates are not supported".into()
                );
            }
            "verify-required" => {
                return Err(
                    "`verify-required` asks for a check of the PIN, which is not supported".into(),
                );
            }
            "" | "no-verify-required" => {}
            _ if IDLE_FLAGS.contains(&name.strip_prefix("no-").unwrap_or(name)) => {}
            _ => return Err(format!("unknown option `{name}`")),
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &str, library: &Library) -> Result<(), String> {
        match name {
            "from" if self.from.is_none() => self.from = Some(Addresses::parse(value)?),
            "command" if self.grant.command.is_none() => {
                let command = RemoteCommand::parse(value, library)
                    .map_err(|cause| format!("its `command` cannot be run: {cause}"))?;
                self.grant.command = Some(command);
            }
            "from" | "command" => return Err(format!("it has `{name}` twice")),
            "expiry-time" => {
                let time = parse_time(value, TimeZone::system())
                    .ok_or("`expiry-time` must be YYYYMMDD[Z] or YYYYMMDDHHMM[SS][Z]")?;
                self.expiry = Some(self.expiry.map_or(time, |other| other.min(time)));
            }
            _ if IDLE_SETTINGS.contains(&name) => {}
            _ => return Err(format!("unknown option `{name}`")),
        }
        Ok(())
    }

    /// What the key may do from this address at this time, or why it may not come in.
    pub fn grant(&self, address: IpAddr, now: Timestamp) -> Result<Grant, &'static str> {
        if self.expiry.is_some_and(|expiry| now > expiry) {
            return Err("its `expiry-time` has passed");
        }
        if self.from.as_ref().is_some_and(|from| !from.allow(address)) {
            return Err("its `from` does not allow this address; host names are not looked up");
        }
        Ok(self.grant.clone())
    }
}

/// The text before and after the first separator that is not within double quotes.
pub fn split_outside_quotes<'t>(
    text: &'t str,
    separators: &[char],
) -> Result<(&'t str, &'t str), String> {
    let (mut is_quoted, mut previous) = (false, ' ');
    for (index, c) in text.char_indices() {
        if !is_quoted && separators.contains(&c) {
            return Ok((&text[..index], &text[index + c.len_utf8()..]));
        }
        is_quoted ^= c == '"' && previous != '\\';
        previous = c;
    }
    if is_quoted { Err("a quote is not closed".into()) } else { Ok((text, "")) }
}

/// A backslash escapes a quote, and nothing else.
fn unquote(value: &str) -> Option<String> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\\\"", "").contains('"')).then(|| inside.replace("\\\"", "\""))
}

/// A time is in the `local` zone unless it ends in `Z`, or in `UTC`, which sshd takes too.
pub(super) fn parse_time(text: &str, local: TimeZone) -> Option<Timestamp> {
    let text = text.to_ascii_uppercase();
    let (digits, zone) = match text.strip_suffix('Z').or(text.strip_suffix("UTC")) {
        Some(digits) => (digits, TimeZone::UTC),
        None => (text.as_str(), local),
    };
    if ![8, 12, 14].contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let time = DateTime::strptime("%Y%m%d%H%M%S", format!("{digits:0<14}")).ok()?;
    // 99991231 is a common way to say never, and is a little later than a timestamp can be.
    Some(zone.to_timestamp(time).unwrap_or(Timestamp::MAX))
}
