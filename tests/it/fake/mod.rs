//! A strict stand-in for Discord on loopback, and the real program run against it.
//!
//! ```ignore
//! let mut bot = Bot::start();
//! let alice = Member::new("alice");
//! let gm = Member::new("gm").manager();
//! let hit = bot.send(&gm, "/hp damage 7 who:@alice");
//! assert!(hit.text().contains("93/100"));
//! bot.restart();
//! assert!(bot.click(&alice, &hit, "Undo").is_private());
//! ```
//!
//! Whatever Discord would refuse is a fault, and so is a secret or a panic in the bot's log. Any
//! fault fails the test.

mod bot;
mod channels;
mod discord;
mod exchange;
mod gateway;
mod launch;
mod limits;
mod member;
mod rest;
mod tls;
mod typing;

use std::time::{Duration, Instant};

pub use bot::Bot;
pub use discord::{Discord, Mishap, Route, TOKEN};
pub use exchange::Reply;
pub use launch::Launch;
pub use member::Member;

/// Long enough for a busy machine. No test waits this long unless it is failing.
const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until `probe` finds something.
#[track_caller]
pub fn until<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep((start.elapsed() / 10).clamp(Duration::from_millis(1), PATIENCE / 600));
    }
}

/// Waits until `holds` does.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    until(what, || holds().then_some(()));
}
