//! The least that a serenity bot can do: it answers every command with a constant.
//!
//! `programs.py` compiles it against the libraries that hitdice was built with.

use std::env;
use std::error::Error;

use serenity::all::{
    ClientBuilder, Context, CreateInteractionResponse, CreateInteractionResponseMessage,
    EventHandler, GatewayIntents, HttpBuilder, Interaction,
};

struct Constant;

#[serenity::async_trait]
impl EventHandler for Constant {
    async fn interaction_create(&self, context: Context, interaction: Interaction) {
        let Interaction::Command(command) = interaction else { return };
        let message = CreateInteractionResponseMessage::new().content("[12] + 5 = **17**");
        let response = CreateInteractionResponse::Message(message);
        let id = command.id;
        let token = &command.token;
        let sent = context.http.create_interaction_response(id, token, &response, Vec::new());
        if let Err(error) = sent.await {
            eprintln!("{error}");
        }
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let base = env::var("DISCORD_API_BASE")?;
    // With its rate limiter on, serenity ignores the proxy and calls the real Discord.
    let http = HttpBuilder::new(env::var("DISCORD_TOKEN")?)
        .proxy(base.as_str())
        .ratelimiter_disabled(true)
        .build();
    let builder = ClientBuilder::new_with_http(http, GatewayIntents::empty());
    let mut client = builder.event_handler(Constant).await?;
    // It also falls back to the real gateway if asking for the address fails.
    *client.ws_url.lock().await = base.replacen("http", "ws", 1);
    Ok(client.start().await?)
}
