//! The Discord front end.
//!
//! An interaction comes in by `gateway` or by `endpoint`, is read by `wire` and `decode`, and goes
//! to `respond`, which asks the engine and sends what `render` makes of the reply through `rest`.

mod backoff;
mod check;
mod clock;
mod components;
mod declare;
mod decode;
mod download;
mod endpoint;
mod error;
mod gateway;
mod layout;
mod markdown;
mod monitor;
mod register;
mod render;
mod respond;
mod rest;
mod server;
mod settings;
mod wire;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

pub use self::check::{Probe, try_listening};
pub use self::error::ServeError;
use self::gateway::Gateway;
use self::register::{Application, Registration};
use self::respond::Responder;
use self::settings::Mode;
pub use self::settings::Settings;
use crate::engine::Engine;

/// Runs the bot until SIGTERM or Ctrl-C, and returns once running commands have been answered.
pub async fn serve(settings: Settings, engine: Engine) -> Result<(), ServeError> {
    let stop = CancellationToken::new();
    stop_on_signal(stop.clone()).map_err(|error| ServeError::System(error.to_string()))?;
    match stop.run_until_cancelled(Bot::prepare(&settings, engine)).await {
        Some(bot) => bot?.run(&stop).await,
        None => Ok(()),
    }
}

struct Bot {
    responder: Arc<Responder>,
    gateway: Option<Arc<Gateway>>,
    http: Option<(TcpListener, Router)>,
    registration: Arc<Registration>,
    /// Set if the first attempt at registering failed.
    register_after: Option<Duration>,
}

impl Bot {
    /// Does everything that can fail before the gateway is opened, since identifies are rationed.
    async fn prepare(settings: &Settings, engine: Engine) -> Result<Self, ServeError> {
        let listener = settings.listen().await?;
        let rest = settings.rest()?;
        let application = Application::fetch(&rest).await?;
        // Before registering, which in one server works only once the bot has been invited.
        application.invitations().iter().for_each(|line| tracing::info!("{line}"));
        let responder = Responder::new(engine.clone(), Arc::clone(&rest), application.id.get());
        // Not fatal: the portal saves an endpoint only while the bot answers there.
        if let Err(problem) = application.check_route(&settings.mode) {
            match problem {
                ServeError::NoEndpoint => tracing::info!("{problem}"),
                _ => tracing::warn!("{problem}"),
            }
        }
        let (gateway, routes) = match &settings.mode {
            Mode::Gateway(shards) => {
                let responder = Arc::clone(&responder);
                let gateway = Gateway::prepare(settings, shards.clone(), &rest, responder).await?;
                (Some(Arc::new(gateway)), Router::new())
            }
            Mode::Endpoint => {
                let key = settings.public_key.as_ref().or(application.verify_key.as_ref());
                let key =
                    key.and_then(|key| settings::verifier(key)).ok_or(ServeError::PublicKey)?;
                (None, endpoint::routes(key, Arc::clone(&responder)))
            }
        };
        let registration = Arc::new(Registration::new(rest, &application, settings.guild));
        let register_after = registration.attempt().await?;
        let routes =
            routes.merge(monitor::routes(engine, gateway.clone(), Arc::clone(&registration)));
        let http = listener.map(|listener| (listener, routes));
        Ok(Self { responder, gateway, http, registration, register_after })
    }

    async fn run(self, stop: &CancellationToken) -> Result<(), ServeError> {
        let http = async {
            let Some((listener, routes)) = self.http else { return };
            if let Ok(address) = listener.local_addr() {
                tracing::info!("listening on http://{address}");
            }
            server::run(listener, routes, stop).await;
        };
        let gateway = async {
            match &self.gateway {
                Some(gateway) => gateway.run(stop).await,
                None => Ok(()),
            }
        };
        let registration = async {
            if let Some(wait) = self.register_after {
                stop.run_until_cancelled(self.registration.retry(wait)).await;
            }
        };
        let ((), (), outcome) = tokio::join!(http, registration, gateway);
        self.responder.finish().await;
        outcome
    }
}

fn stop_on_signal(stop: CancellationToken) -> io::Result<()> {
    #[cfg(unix)]
    let mut interrupt = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt())?;
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    tokio::spawn(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
        tracing::info!("stopping once the running commands are answered");
        stop.cancel();
    });
    Ok(())
}
