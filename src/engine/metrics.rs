//! Counters for `/metrics`. Labels come from fixed lists, never from users.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestStatus {
    Ok,
    Refused,
    Duplicate,
    Busy,
    Unavailable,
    Fault,
}

pub struct Metrics {
    registry: Registry,
    commands: Family<[(&'static str, &'static str); 2], Counter>,
    latency: Histogram,
    pub store_errors: Counter,
}

impl Default for Metrics {
    fn default() -> Self {
        let commands = Family::default();
        let store_errors = Counter::default();
        let latency = Histogram::new(exponential_buckets(0.000_25, 2.0, 15));
        let mut registry = Registry::with_prefix("hitdice");
        registry.register("commands", "Commands by name and outcome", commands.clone());
        registry.register("store_errors", "Failed or late database calls", store_errors.clone());
        let help = "Time taken to work out an answer";
        registry.register_with_unit("command_duration", help, Unit::Seconds, latency.clone());
        Self { registry, commands, latency, store_errors }
    }
}

impl Metrics {
    pub fn count(&self, command: &'static str, outcome: RequestStatus, took: Duration) {
        let outcome = match outcome {
            RequestStatus::Ok => "ok",
            RequestStatus::Refused => "refused",
            RequestStatus::Duplicate => "duplicate",
            RequestStatus::Busy => "busy",
            RequestStatus::Unavailable => "unavailable",
            RequestStatus::Fault => "fault",
        };
        self.commands.get_or_create(&[("command", command), ("outcome", outcome)]).inc();
        self.latency.observe(took.as_secs_f64());
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = encode(&mut text, &self.registry);
        text
    }
}
