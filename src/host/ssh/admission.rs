//! Counts connections, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};

use tokio::sync::watch;

use super::Limits;

/// A refusal can only be explained after a handshake. This many may be under way at once, and a
/// quarter of that from one address; past it, connections are simply closed.
const MOST_REFUSALS: usize = 64;

#[derive(Debug, Default)]
struct Count {
    /// Those let in, and those being turned away.
    totals: [usize; 2],
    by_address: HashMap<IpAddr, [usize; 2]>,
}

#[derive(Debug)]
pub struct Admission {
    count: watch::Sender<Count>,
    max_players: usize,
    max_per_address: usize,
}

/// One connection's place in the count, until it is dropped.
#[derive(Debug)]
pub struct Permit {
    count: watch::Sender<Count>,
    address: IpAddr,
    refusal: Option<&'static str>,
}

/// One IPv6 customer has a whole /64, so that counts as one address.
fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Admission {
    pub fn new(limits: &Limits) -> Self {
        Self {
            count: watch::Sender::default(),
            max_players: limits.max_players,
            max_per_address: limits.max_per_address,
        }
    }

    pub fn admit(&self, address: IpAddr, is_overwhelmed: bool) -> Option<Permit> {
        let (address, mut permit) = (network(address), None);
        self.count.send_modify(|count| {
            let here = count.by_address.get(&address).copied().unwrap_or_default();
            let refusal = match () {
                () if here[0] >= self.max_per_address => {
                    Some("too many connections from your address; close one and try again")
                }
                () if count.totals[0] >= self.max_players => {
                    Some("the arcade is full; try again in a few minutes")
                }
                () => {
                    is_overwhelmed.then_some("the arcade is too busy; try again in a few minutes")
                }
            };
            if refusal.is_none() || (count.totals[1] < MOST_REFUSALS && here[1] < MOST_REFUSALS / 4)
            {
                let kind = usize::from(refusal.is_some());
                count.totals[kind] += 1;
                count.by_address.entry(address).or_default()[kind] += 1;
                permit = Some(Permit { count: self.count.clone(), address, refusal });
            }
        });
        permit
    }

    pub async fn until_empty(&self) {
        _ = self.count.subscribe().wait_for(|count| count.totals[0] == 0).await;
    }
}

impl Permit {
    /// Why this connection may not play, if it may not.
    pub fn refusal(&self) -> Option<&'static str> {
        self.refusal
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let kind = usize::from(self.refusal.is_some());
        self.count.send_modify(|count| {
            count.totals[kind] -= 1;
            let here = count.by_address.entry(self.address).or_default();
            here[kind] -= 1;
            if *here == [0; 2] {
                count.by_address.remove(&self.address);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admission(max_players: usize, max_per_address: usize) -> Admission {
        Admission { count: watch::Sender::default(), max_players, max_per_address }
    }

    #[test]
    fn each_limit_has_its_own_refusal_and_a_place_is_freed_on_leaving() {
        let admission = admission(3, 2);
        let admit = |address: &str, busy| admission.admit(address.parse().unwrap(), busy).unwrap();
        let mut inside = vec![admit("2001:db8::1", false), admit("2001:db8::2", false)];
        assert!(admit("2001:db8::3", false).refusal().unwrap().contains("your address"));
        assert!(admit("192.0.2.1", true).refusal().unwrap().contains("busy"));
        inside.push(admit("192.0.2.1", false));
        assert!(admit("192.0.2.2", false).refusal().unwrap().contains("full"));
        assert!(inside.iter().all(|permit| permit.refusal().is_none()));
        inside.clear();
        assert!(
            admission.count.borrow().by_address.is_empty()
                && admit("192.0.2.2", false).refusal().is_none()
        );
    }

    #[test]
    fn refusals_are_bounded_too() {
        let admission = admission(0, 0);
        let permits: Vec<_> = (0..1000_u32)
            .filter_map(|host| admission.admit(IpAddr::from([192, 0, 2, host as u8]), false))
            .collect();
        assert_eq!(permits.len(), MOST_REFUSALS);
    }
}
