//! The log, on standard error: one line per event, and no secret at any level.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use tracing::field::Field;
use tracing::{Event, Level, Metadata, Subscriber};
use tracing_subscriber::filter::{FilterExt, Targets, filter_fn};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use crate::config::Config;

const OURS: &str = env!("CARGO_CRATE_NAME");

/// Installs the log and a panic hook that writes to it.
pub fn init(config: &Config) {
    let asked = config.log_filter.as_deref().map(str::parse::<Targets>).transpose();
    let quiet = Targets::new()
        .with_default(Level::WARN)
        .with_target(format!("{OURS}::discord"), Level::INFO);
    let wanted = asked.as_ref().ok().cloned().flatten().unwrap_or(quiet);
    let token: Option<Arc<str>> = config.token.as_deref().map(Into::into);
    let lines = tracing_subscriber::fmt::layer()
        .with_ansi(false)
        .with_target(false)
        .with_writer(move || OneLine { token: token.clone() })
        .with_filter(wanted.and(filter_fn(is_safe)));
    let listened_to = filter_fn(|it| is_library_warning(it) || is_runner_step(it));
    let subscriber =
        tracing_subscriber::registry().with(lines).with(ToListener.with_filter(listened_to));
    // Not `init()`, which would also let in the `log` crate, where tungstenite dumps every frame.
    if tracing::subscriber::set_global_default(subscriber).is_err() {
        return;
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    if asked.is_err() {
        tracing::warn!("RUST_LOG is ignored: it should look like `warn,hitdice=debug`");
    }
}

/// Libraries put whole requests, tokens included, in their spans and finer levels.
fn is_safe(metadata: &Metadata<'_>) -> bool {
    metadata.target().starts_with(OURS) || is_library_warning(metadata)
}

fn is_library_warning(metadata: &Metadata<'_>) -> bool {
    metadata.is_event()
        && *metadata.level() <= Level::WARN
        && !metadata.target().starts_with(OURS)
        // Its warnings quote the payload that it could not read.
        && metadata.target() != "serenity::gateway::ws"
        // These quote the parameters of a URL, and the lines of a password file.
        && !metadata.target().starts_with("sqlx_postgres::options")
}

/// A writer that is given one whole event in each write.
struct OneLine {
    token: Option<Arc<str>>,
}

impl Write for OneLine {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = one_line(&String::from_utf8_lossy(event), self.token.as_deref());
        // A closed or full log must not take a command down with it.
        let _ = io::stderr().write_all(line.as_bytes());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn one_line(event: &str, token: Option<&str>) -> String {
    let mut line = String::with_capacity(event.len());
    for c in event.trim_end_matches('\n').chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line.push('\n');
    // Anything shorter is a placeholder, and would match ordinary words.
    match token.filter(|token| token.len() >= 20) {
        Some(token) => line.replace(token, "[token]"),
        None => line,
    }
}

/// What a library has logged.
pub enum LibraryEvent<'a> {
    Warning(&'a str),
    /// serenity's shard runner has begun or ended a round of its loop.
    RunnerStep,
}

tokio::task_local! {
    static LISTENER: Box<dyn Fn(LibraryEvent) + Send>;
}

/// Passes what libraries log during `work` to `listener`, whatever `RUST_LOG` is.
pub fn listen<T>(
    listener: impl Fn(LibraryEvent) + Send + 'static,
    work: impl Future<Output = T>,
) -> impl Future<Output = T> {
    LISTENER.scope(Box::new(listener), work)
}

fn is_runner_step(metadata: &Metadata<'_>) -> bool {
    metadata.is_event()
        && *metadata.level() == Level::TRACE
        && metadata.target() == "serenity::gateway::bridge::shard_runner"
}

struct ToListener;

impl<S: Subscriber> Layer<S> for ToListener {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        // Most tasks have no listener.
        let _ = LISTENER.try_with(|listener| {
            if is_runner_step(event.metadata()) {
                return listener(LibraryEvent::RunnerStep);
            }
            event.record(&mut |_: &Field, value: &dyn fmt::Debug| {
                listener(LibraryEvent::Warning(&format!("{value:?}")));
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_forge_a_line_or_drive_the_terminal() {
        let line = one_line("WARN 2d6\nINFO ready\r\u{1B}[2J\u{202E} 주사위\n", None);
        assert_eq!(line, "WARN 2d6\\nINFO ready\\r\\u{1b}[2J\\u{202e} 주사위\n");
    }

    #[test]
    fn the_token_is_blanked() {
        let token = "MTQw.abcdef.ghijklmnopqrstuvwxyz";
        assert_eq!(one_line(&format!("Bot {token}!\n"), Some(token)), "Bot [token]!\n");
    }
}
