//! The settings: the environment first, then `.env` in the working folder.

mod dotenv;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::{env, fs, io};

use tempfile::NamedTempFile;

const DEFAULT_DATABASE: &str = "sqlite://hitdice.db";

/// The settings as text. Those that only the bot uses are checked when it starts, so that a slip
/// in one does not stop `play` or `backup`. There is no `Debug`: two of the fields are secret.
#[derive(Clone, Default)]
pub struct Config {
    pub database_url: String,
    pub token: Option<String>,
    pub guild_id: Option<String>,
    pub api_base: Option<String>,
    pub http_addr: Option<String>,
    pub public_key: Option<String>,
    pub shards: Option<String>,
    pub log_filter: Option<String>,
}

/// No variant holds a value or a line, since a secret may have been pasted anywhere.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read .env: {0}")]
    Unreadable(io::Error),
    #[error("line {0} of .env is not of the form NAME=value, or has an unclosed quote")]
    BadLine(usize),
    #[error("{name} {problem}")]
    Setting { name: &'static str, problem: &'static str },
}

impl Config {
    pub fn load() -> Result<Self, ConfigError> {
        let file = match fs::read(".env") {
            Ok(bytes) => dotenv::parse(&bytes)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => HashMap::new(),
            // A folder of that name is some Python project's virtual environment.
            Err(error) if error.kind() == io::ErrorKind::IsADirectory => HashMap::new(),
            Err(error) => return Err(ConfigError::Unreadable(error)),
        };
        Self::from_sources(|name| Some(env::var_os(name)?.to_string_lossy().into_owned()), &file)
    }

    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    fn from_sources(
        environment: impl Fn(&str) -> Option<String>,
        file: &HashMap<String, String>,
    ) -> Result<Self, ConfigError> {
        let get = |name: &str| {
            let sources = [environment(name), file.get(name).cloned()];
            sources.iter().flatten().map(|raw| tidy(raw)).find(|v| !v.is_empty()).map(str::to_owned)
        };
        let database_url = get("DATABASE_URL").unwrap_or_else(|| DEFAULT_DATABASE.to_owned());
        // Going on would quietly start an empty database under a garbled name.
        if database_url.contains(char::REPLACEMENT_CHARACTER) {
            let problem = "holds characters in an unknown encoding: save .env as UTF-8";
            return Err(ConfigError::Setting { name: "DATABASE_URL", problem });
        }
        Ok(Self {
            database_url,
            token: get("DISCORD_TOKEN").as_deref().and_then(clean_token),
            guild_id: get("DISCORD_GUILD_ID"),
            api_base: get("DISCORD_API_BASE"),
            http_addr: get("HTTP_ADDR"),
            public_key: get("DISCORD_PUBLIC_KEY"),
            shards: get("SHARDS"),
            log_filter: get("RUST_LOG"),
        })
    }
}

/// Strips what copying adds, and the quotes that `docker run --env-file` and `set` leave on.
fn tidy(value: &str) -> &str {
    let blank = |c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}');
    let value = value.trim_matches(blank);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| value.strip_prefix(open)?.strip_suffix(close))
        .map_or(value, |inner| inner.trim_matches(blank))
}

/// A token as it was pasted, without quotes, spaces or `Bot `. `None` if that leaves nothing.
pub fn clean_token(pasted: &str) -> Option<String> {
    let pasted = tidy(pasted);
    let token = match pasted.split_once(char::is_whitespace) {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("bot") => tidy(rest),
        _ => pasted,
    };
    (!token.is_empty()).then(|| token.to_owned())
}

/// Puts the token in `.env` and keeps the rest. The file is replaced whole, by one that only its
/// owner can read.
pub fn save_token(token: &str) -> io::Result<()> {
    let (path, old) = match fs::canonicalize(".env") {
        Ok(path) => (path.clone(), fs::read(path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            (env::current_dir()?.join(".env"), Vec::new())
        }
        Err(error) => return Err(error),
    };
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(&dotenv::with_setting(&old, "DISCORD_TOKEN", token))?;
    // Run through sudo, this must not take the file away from the bot's own user.
    #[cfg(unix)]
    if let Ok(old) = fs::metadata(&path) {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file.as_file(), Some(old.uid()), None)?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(environment: &[(&str, &str)], file: &[u8]) -> Result<Config, ConfigError> {
        let lookup = |name: &str| {
            environment.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned())
        };
        Config::from_sources(lookup, &dotenv::parse(file)?)
    }

    #[test]
    fn a_token_is_read_however_it_was_pasted() {
        for file in [
            "DISCORD_TOKEN=a.b-c_d",
            "\u{FEFF}DISCORD_TOKEN=a.b-c_d\r\n",
            "# note\rDISCORD_TOKEN=a.b-c_d\r",
            "  DISCORD_TOKEN = a.b-c_d  # Mira's",
            "export DISCORD_TOKEN='a.b-c_d'",
            "DISCORD_TOKEN=\" Bot a.b-c_d \"",
            "DISCORD_TOKEN=Bot a.b-c_d",
            "DISCORD_TOKEN=“a.b-c_d”",
            "DISCORD_TOKEN=\u{A0}a.b-c_d\u{200B}",
            "discord_token=a.b-c_d",
            "DISCORD_TOKEN=\nDISCORD_TOKEN=a.b-c_d\nDISCORD_TOKEN= # none",
        ] {
            let token = config(&[], file.as_bytes()).unwrap().token;
            assert_eq!(token.as_deref(), Some("a.b-c_d"), "{file:?}");
        }
    }

    #[test]
    fn utf_16_is_read_as_powershell_writes_it() {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let file: Vec<u8> = "\u{FEFF}SHARDS=0/2\r\n".encode_utf16().flat_map(bytes).collect();
            assert_eq!(config(&[], &file).unwrap().shards.as_deref(), Some("0/2"));
        }
    }

    #[test]
    fn an_unquoted_value_is_taken_as_it_stands() {
        for url in [r"sqlite://C:\My Games\Mira's.db", "postgres://dice:pa$$w#rd@db/dice"] {
            let file = format!("DATABASE_URL={url}");
            assert_eq!(config(&[], file.as_bytes()).unwrap().database_url, url);
        }
    }

    #[test]
    fn braces_refer_to_an_earlier_line() {
        let file = b"DICE_FOLDER=/srv\nDATABASE_URL=sqlite://${DICE_FOLDER}/a.db";
        assert_eq!(config(&[], file).unwrap().database_url, "sqlite:///srv/a.db");
    }

    #[test]
    fn the_environment_wins_unless_it_is_empty() {
        let environment = [("SHARDS", "0/1"), ("DISCORD_TOKEN", " ")];
        let config =
            config(&environment, b"SHARDS=1/2\nDISCORD_TOKEN=abc\nHTTP_ADDR=\"\"").unwrap();
        assert_eq!(config.shards.as_deref(), Some("0/1"));
        assert_eq!(config.token.as_deref(), Some("abc"));
        assert_eq!(config.http_addr, None);
        assert_eq!(config.database_url, DEFAULT_DATABASE);
    }

    #[test]
    fn a_bad_line_is_named_by_number_only() {
        for line in ["sEcReT.abc", "DISCORD_TOKEN: sEcReT", "DISCORD_TOKEN=\"sEcReT\nA=b\""] {
            let error = config(&[], format!("# note\n\n{line}").as_bytes()).err().unwrap();
            assert!(matches!(error, ConfigError::BadLine(3)), "{line}: {error}");
        }
    }

    #[test]
    fn a_legacy_encoding_matters_only_in_the_database_url() {
        assert!(config(&[], b"# d\xE9s\nSHARDS=0/1").is_ok());
        let error = config(&[], b"DATABASE_URL=sqlite://d\xE9s.db").err().unwrap();
        assert!(error.to_string().contains("UTF-8"));
    }

    #[test]
    fn a_setting_is_replaced_where_it_stands_or_added_and_the_rest_is_kept() {
        let utf_16 =
            "\u{FEFF}A=é\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let cases: [(&[u8], &[u8]); 6] = [
            (b"", b"KEY=new\n"),
            (b"A=1", b"A=1\nKEY=new\n"),
            (b"# KEY=d\xE9s\nKEY=\nMY_KEY=1\n", b"# KEY=d\xE9s\nKEY=new\nMY_KEY=1\n"),
            (b"export key = a\r\nA=1\r\nKEY='b'\r\n", b"export KEY=new\r\nA=1\r\n"),
            (b"\xEF\xBB\xBFKEY=a\rA=1\r", b"KEY=new\rA=1\r"),
            (&utf_16, "A=é\r\nKEY=new\n".as_bytes()),
        ];
        for (old, new) in cases {
            assert_eq!(dotenv::with_setting(old, "KEY", "new"), new, "{}", old.escape_ascii());
        }
    }

    #[test]
    fn the_example_file_sets_nothing() {
        let example = dotenv::parse(include_bytes!("../../.env.example")).unwrap();
        assert!(example.is_empty(), "{example:?}");
    }
}
