//! The program's commands and flags. Their comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::dice::ScriptedDice;
use crate::rules::edition::Edition;

/// A Discord bot for dice, exact odds and hit points.
///
/// Without a command it serves if DISCORD_TOKEN is set, and otherwise plays in the terminal.
/// Settings come from the environment, or from .env in the working folder.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Ask for the bot's token, try it, save it in .env and show the invite link
    Setup,
    /// Try the settings, the database, the token, the application and the gateway
    Check {
        /// Check for `serve --http`
        #[arg(long)]
        http: bool,
    },
    /// Run the bot
    Serve {
        /// Answer signed interactions at HTTP_ADDR instead of connecting to the gateway
        #[arg(long)]
        http: bool,
    },
    /// Type the bot's slash commands in the terminal
    Play(Script),
    /// Roll once
    Roll {
        /// Print a line of JSON for each result
        #[arg(long)]
        json: bool,
        /// Take only a formula like 2d6+1, then maybe adv or dis, and print its total or -1
        #[arg(long, conflicts_with = "json")]
        simple: bool,
        #[command(flatten)]
        script: Script,
        #[command(flatten)]
        formula: Words,
    },
    /// Show the exact odds of a roll
    Odds {
        /// Print a line of JSON for each part
        #[arg(long)]
        json: bool,
        /// Also draw the chart into this file
        #[arg(long, value_name = "FILE")]
        png: Option<PathBuf>,
        #[command(flatten)]
        formula: Words,
    },
    /// Print as JSON the sheet that a file gives, or that of an SRD monster
    Sheet {
        /// A character from D&D Beyond, Foundry or hitdice, or a stat block
        #[arg(required_unless_present = "monster", conflicts_with = "monster")]
        file: Option<PathBuf>,
        /// The monster's English name
        #[arg(long, value_name = "NAME")]
        monster: Option<String>,
        #[command(flatten)]
        rules: Rules,
    },
    /// Show the card of a spell, a feature, a class, a condition, a weapon or a monster
    Lookup {
        /// Print it as JSON, with how much of it the bot applies
        #[arg(long)]
        json: bool,
        /// Print its rules in the format that the import commands read
        #[arg(long = "rules", conflicts_with = "json")]
        as_rules: bool,
        /// Its English or French name. `Slow (mastery)` picks among several
        #[arg(required = true)]
        name: Vec<String>,
        #[command(flatten)]
        rules: Rules,
    },
    /// Play a party against some monsters many times, and tell how it may go
    Forecast {
        /// Characters from D&D Beyond, Foundry or hitdice
        #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
        party: Vec<PathBuf>,
        /// SRD monsters: "troll, 2 ogres"
        #[arg(long, required = true, num_args = 1.., value_name = "MONSTERS")]
        against: Vec<String>,
        /// How many fights to play, shared among the tactics
        #[arg(long, value_name = "N", default_value_t = 4_000)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
        fights: u32,
        /// The same seed gives the same figures
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        rules: Rules,
    },
    /// Copy everything that is stored into one portable file, even while the bot runs
    Backup { file: PathBuf },
    /// Load a backup into an empty database
    Restore { file: PathBuf },
    /// Delete everything that is stored for one server, even while the bot runs
    ForgetServer {
        /// The server's id
        id: u64,
        /// Delete for good. Without this, only count what would be deleted
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Args)]
pub struct Script {
    /// Make the dice show these faces in turn, over and over: 4,1,6
    #[arg(long, value_name = "LIST", value_parser = faces)]
    pub faces: Option<ScriptedDice>,
}

#[derive(Args)]
pub struct Rules {
    /// The edition of the rules: 2024 or 2014
    #[arg(long, value_name = "YEAR", default_value_t)]
    pub edition: Edition,
}

#[derive(Args)]
pub struct Words {
    /// The formula. Put -- in front of one that starts with a minus
    #[arg(required = true, allow_negative_numbers = true)]
    dice: Vec<String>,
}

impl Words {
    pub fn text(&self) -> String {
        self.dice.join(" ")
    }
}

fn faces(list: &str) -> Result<ScriptedDice, String> {
    let face = |face: &str| face.trim().parse().ok().filter(|face| *face >= 1);
    let faces = list.split(',').map(face).collect::<Option<Vec<u32>>>();
    faces
        .map(ScriptedDice::new)
        .ok_or_else(|| "faces are whole numbers from 1, separated by commas".to_owned())
}
