//! A token bucket, for everything that is limited to a rate with some room for a burst.

use std::time::Duration;

/// It may be overdrawn, since the cost of some things is known only afterwards.
#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    /// What flows in each second.
    rate: f64,
    capacity: f64,
    /// When it will be full again, in seconds.
    full_at: f64,
}

impl Bucket {
    pub const fn full(rate: f64, capacity: f64) -> Self {
        Self { rate, capacity, full_at: 0.0 }
    }

    /// What it holds, which is negative while it is overdrawn.
    pub fn level(&self, now: Duration) -> f64 {
        self.capacity - self.rate * (self.full_at - now.as_secs_f64()).max(0.0)
    }

    pub fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now.as_secs_f64()
    }

    pub fn take(&mut self, amount: f64, now: Duration) {
        self.full_at = self.full_at.max(now.as_secs_f64()) + amount / self.rate;
    }

    /// If it is overdrawn, when that will have been made good.
    pub fn overdrawn_until(&self, now: Duration) -> Option<Duration> {
        let level = self.level(now);
        (level < 0.0).then(|| now + Duration::from_secs_f64(-level / self.rate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_refills_at_its_rate_up_to_its_capacity() {
        let (mut bucket, at) = (Bucket::full(2.0, 10.0), Duration::from_secs);
        bucket.take(14.0, at(100));
        assert_eq!(
            [100, 103, 107, 200].map(|time| bucket.level(at(time))),
            [-4.0, 2.0, 10.0, 10.0]
        );
        assert_eq!([101, 102].map(|time| bucket.overdrawn_until(at(time))), [Some(at(102)), None]);
        assert!(!bucket.is_full(at(106)) && bucket.is_full(at(107)));
    }
}
