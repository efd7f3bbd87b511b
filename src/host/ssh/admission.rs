//! Counts connections, in all and by address, and spaces out those from one address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use ipnet::IpNet;
use tokio::sync::watch;

use super::bucket::Bucket;
use super::open_files::Capacity;
use crate::game::lock;

const FULL: &str = "the arcade is full; try again in a few minutes";

/// Each arrival costs a handshake and brings a fresh budget, so an address gets this many a second
/// after its first few. The rest wait.
const ARRIVALS_PER_SECOND: usize = 20;

#[derive(Debug, Default)]
struct Count {
    /// Those let in, and those being turned away.
    totals: [usize; 2],
    by_address: HashMap<IpNet, [usize; 2]>,
}

#[derive(Debug)]
pub struct Admission {
    count: watch::Sender<Count>,
    capacity: Capacity,
    max_per_address: usize,
    arrivals: Mutex<HashMap<IpNet, Bucket>>,
}

/// One connection's place in the count, until it is dropped.
#[derive(Debug)]
pub struct Permit {
    count: watch::Sender<Count>,
    address: IpNet,
    refusal: Option<&'static str>,
}

/// One IPv6 customer has a whole /64, so that counts as one address.
pub fn network(address: IpAddr) -> IpNet {
    match address.to_canonical() {
        address @ IpAddr::V6(_) => IpNet::new_assert(address, 64).trunc(),
        address => address.into(),
    }
}

impl Admission {
    pub fn new(capacity: Capacity, max_per_address: usize) -> Self {
        Self {
            count: watch::Sender::default(),
            capacity,
            max_per_address,
            arrivals: Mutex::default(),
        }
    }

    /// Gives nothing if there is not even room to explain a refusal. One address may take a
    /// quarter of that room. With an `objection` it is refused even if there is a place.
    pub fn admit(&self, address: IpAddr, objection: Option<&'static str>) -> Option<Permit> {
        let (address, mut permit) = (network(address), None);
        self.count.send_modify(|count| {
            let here = count.by_address.get(&address).copied().unwrap_or_default();
            let refusal = match () {
                () if here[0] >= self.max_per_address => {
                    Some("too many connections from your address; close one and try again")
                }
                () if count.totals[0] >= self.capacity.players => Some(FULL),
                () => objection,
            };
            let most = self.capacity.refusals;
            if refusal.is_none() || (count.totals[1] < most && here[1] < most.div_ceil(4)) {
                let kind = usize::from(refusal.is_some());
                count.totals[kind] += 1;
                count.by_address.entry(address).or_default()[kind] += 1;
                permit = Some(Permit { count: self.count.clone(), address, refusal });
            }
        });
        permit
    }

    /// A place for a further game on a connection that has one.
    pub fn admit_further(
        &self,
        address: IpAddr,
        objection: Option<&'static str>,
    ) -> Result<Permit, &'static str> {
        let permit = self.admit(address, objection).ok_or(FULL)?;
        permit.refusal().map_or(Ok(permit), Err)
    }

    /// Counts an arrival, and tells when it may start. An address that is allowed more connections
    /// than usual may also make them faster.
    pub fn start_time(&self, address: IpAddr, now: Duration) -> Duration {
        let rate = ARRIVALS_PER_SECOND.max(self.max_per_address / 2) as f64;
        let mut arrivals = lock(&self.arrivals);
        arrivals.retain(|_, bucket| !bucket.is_full(now));
        let bucket = arrivals.entry(network(address)).or_insert(Bucket::full(rate, 2.0 * rate));
        bucket.take(1.0, now);
        bucket.overdrawn_until(now).unwrap_or(now)
    }

    pub fn most_players(&self) -> usize {
        self.capacity.players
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

    fn admission(players: usize, max_per_address: usize) -> Admission {
        Admission::new(Capacity { players, refusals: 64 }, max_per_address)
    }

    #[test]
    fn an_address_that_keeps_arriving_waits_and_no_other_does() {
        let (admission, now) = (admission(256, 40), Duration::from_secs(1));
        let wait = |host| (admission.start_time([192, 0, 2, host].into(), now) - now).as_secs_f64();
        let waits: Vec<f64> = (0..60).map(|_| wait(1)).collect();
        assert!(
            waits[39] < 0.001 && (waits[59] - 1.0).abs() < 0.001 && wait(2) == 0.0,
            "{waits:?}"
        );
    }

    #[test]
    fn each_limit_has_its_own_refusal_and_a_place_is_freed_on_leaving() {
        let admission = admission(3, 2);
        let admit = |address: &str, busy: bool| {
            admission.admit(address.parse().unwrap(), busy.then_some("busy")).unwrap()
        };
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
            .filter_map(|host| admission.admit(IpAddr::from([192, 0, 2, host as u8]), None))
            .collect();
        assert_eq!(permits.len(), 64);
    }
}
