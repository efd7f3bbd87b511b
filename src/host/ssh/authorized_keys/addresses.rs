//! The patterns in a `from` option. As with sshd's default of `UseDNS no`, they are matched against
//! a client's address only, and never against a name.

use std::net::IpAddr;

use ipnet::IpNet;
use wildmatch::WildMatch;

#[derive(Debug)]
enum Pattern {
    Network(IpNet),
    Wildcard(WildMatch),
}

#[derive(Debug, Default)]
pub struct Addresses {
    allowed: Vec<Pattern>,
    denied: Vec<Pattern>,
}

impl Pattern {
    fn parse(text: &str) -> Result<Self, String> {
        match text.parse::<IpNet>().or(text.parse::<IpAddr>().map(IpNet::from)) {
            Ok(network) if network == network.trunc() => Ok(Self::Network(network)),
            Ok(network) => {
                Err(format!("`{text}` has bits beyond its mask; is it {}?", network.trunc()))
            }
            Err(_) if text.contains('/') => Err(format!("`{text}` is not a network")),
            Err(_) if text.is_empty() => Err("`from` has an empty pattern".into()),
            Err(_) => Ok(Self::Wildcard(WildMatch::new(&text.to_ascii_lowercase()))),
        }
    }

    fn matches(&self, address: IpAddr) -> bool {
        match self {
            Self::Network(network) => network.contains(&address),
            Self::Wildcard(wildcard) => wildcard.matches(&address.to_string()),
        }
    }
}

/// Whether a pattern could match no address, as they are written.
fn is_host_name(text: &str) -> bool {
    let could_be = |is_part: fn(char) -> bool| text.chars().all(|c| is_part(c) || "*?".contains(c));
    !could_be(|c| c.is_ascii_digit() || c == '.')
        && !could_be(|c| c.is_ascii_hexdigit() || c == ':')
}

impl Addresses {
    pub fn parse(list: &str) -> Result<Self, String> {
        let mut addresses = Self::default();
        for text in list.split(',') {
            match text.strip_prefix('!') {
                None => addresses.allowed.push(Pattern::parse(text)?),
                Some(text) => match Pattern::parse(text)? {
                    // To go on would let in the very host that the line is meant to keep out.
                    Pattern::Wildcard(_) if is_host_name(text) => {
                        return Err(format!(
                            "`from` excludes `{text}`, but host names are not looked up"
                        ));
                    }
                    pattern => addresses.denied.push(pattern),
                },
            }
        }
        Ok(addresses)
    }

    pub fn allow(&self, address: IpAddr) -> bool {
        // An IPv4 client of an IPv6 socket has its address in a mapped form.
        let matches = |pattern: &Pattern| pattern.matches(address.to_canonical());
        self.allowed.iter().any(matches) && !self.denied.iter().any(matches)
    }
}
