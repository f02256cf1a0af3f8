//! How old an interaction is, by Discord's clock. The host's may be minutes off.
//!
//! An interaction's id holds the time at which Discord made it. We remember one such time, and add
//! what has passed here since. The result is an estimate, so it never refuses a command: it only
//! decides whether to ask Discord first.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::ids::RequestId;

const DISCORD_EPOCH: Duration = Duration::from_millis(1_420_070_400_000);
/// Clocks drift apart, so a reading older than this is replaced by the next prompt interaction's.
const MAX_READING_AGE: Duration = Duration::from_secs(5 * 60);
const PROMPT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Clock(Mutex<Option<Reading>>);

/// Discord's time, and ours at that moment.
#[derive(Clone, Copy)]
pub struct Reading {
    discord: SystemTime,
    monotonic: Instant,
    wall: SystemTime,
}

impl Reading {
    /// Takes an interaction to have been made just now.
    pub fn of(id: RequestId) -> Self {
        Self::now(UNIX_EPOCH + DISCORD_EPOCH + Duration::from_millis(id.0 >> 22))
    }

    fn now(discord: SystemTime) -> Self {
        Self { discord, monotonic: Instant::now(), wall: SystemTime::now() }
    }

    /// The monotonic clock stops while a machine sleeps, and the wall clock may be set back.
    fn since(&self, earlier: &Self) -> Duration {
        let wall = self.wall.duration_since(earlier.wall).unwrap_or_default();
        wall.max(self.monotonic.saturating_duration_since(earlier.monotonic))
    }
}

impl Clock {
    /// The `Date` of an HTTP response serves until the first interaction comes.
    pub fn start(&self, date: &str) {
        if let Ok(date) = httpdate::parse_http_date(date) {
            // It is rounded down to a second.
            self.reading().get_or_insert(Reading::now(date + Duration::from_millis(500)));
        }
    }

    /// How long an interaction took to get here.
    pub fn age(&self, arrival: Reading) -> Duration {
        let mut reading = self.reading();
        let reading = reading.get_or_insert(arrival);
        let passed = arrival.since(reading);
        let age = (reading.discord + passed).duration_since(arrival.discord).unwrap_or_default();
        if age.is_zero() || (age < PROMPT && passed > MAX_READING_AGE) {
            *reading = arrival;
        }
        age
    }

    /// For when Discord still took an answer to an interaction that seemed too old.
    pub fn correct(&self, arrival: Reading) {
        *self.reading() = Some(arrival);
    }

    fn reading(&self) -> MutexGuard<'_, Option<Reading>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ages of interactions, each given as the milliseconds on Discord's clock when it was
    /// made, and on our monotonic and wall clocks when it came.
    fn ages<const N: usize>(arrivals: [[u64; 3]; N]) -> [u128; N] {
        let clock = Clock::default();
        let start = Instant::now();
        arrivals.map(|times| {
            let [discord, monotonic, wall] = times.map(Duration::from_millis);
            let discord = UNIX_EPOCH + discord;
            let wall = UNIX_EPOCH + wall;
            clock.age(Reading { discord, monotonic: start + monotonic, wall }).as_millis()
        })
    }

    #[test]
    fn a_clock_that_is_a_minute_off_changes_no_age() {
        for wall in [0, 60_000, 120_000] {
            let replayed = [61_000, 5000, wall + 5000];
            let fresh = [66_000, 6000, wall + 6000];
            assert_eq!(ages([[60_000, 0, wall], replayed, fresh]), [0, 4000, 0]);
        }
    }

    #[test]
    fn sleep_counts_and_setting_the_clock_back_does_not() {
        assert_eq!(ages([[0, 0, 0], [1000, 1000, 9000]]), [0, 8000]);
        assert_eq!(ages([[0, 0, 60_000], [1000, 9000, 9000]]), [0, 8000]);
    }

    #[test]
    fn drift_does_not_add_up() {
        let hourly = [0, 1, 2, 3].map(|hour| [3_600_000, 3_600_900, 3_600_900].map(|ms| ms * hour));
        assert_eq!(ages(hourly), [0, 900, 900, 900]);
    }
}
