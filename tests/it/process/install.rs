//! A new host's first minutes: `setup`, `check`, and certificates.

use std::fs;
use std::io::Write;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use ed25519_dalek::SigningKey;

use super::database::Postgres;
use super::{alice, assert_rolls, health};
use crate::fake::{Launch, Mishap, Route, TOKEN, eventually};

/// The exit code, and all that was printed.
fn run(launch: &Launch, arguments: &[&str], typed: &str) -> (Option<i32>, String) {
    let mut command = launch.command(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!printed.contains(TOKEN) && !printed.contains("hunter2"), "{printed}");
    (output.status.code(), printed)
}

/// `check` finds one problem, with this subject and this cure.
#[track_caller]
fn fails(launch: &Launch, arguments: &[&str], subject: &str, cure: &str) {
    let (code, printed) = run(launch, arguments, "");
    let failed: Vec<_> = printed.lines().filter(|line| line.starts_with("FAILED")).collect();
    let names_it = |line: &str| line.contains(&format!(" {subject}: ")) && line.contains(cure);
    assert!(code == Some(1) && matches!(failed[..], [only] if names_it(only)), "{printed}");
}

#[test]
fn setup_saves_a_good_token_for_its_owner_only_and_keeps_the_other_settings() {
    let launch = Launch::new().unset("DISCORD_TOKEN");
    let file = launch.folder().join(".env");
    fs::write(&file, "# Mira's\nDISCORD_TOKEN=old\nSHARDS=0/1\n").unwrap();
    let (code, printed) = run(&launch, &["setup"], &format!(" Bot {TOKEN}\r\n"));
    assert_eq!(code, Some(0), "{printed}");
    assert!(printed.contains("authorize?client_id=1100000000000000001"), "{printed}");
    let saved = fs::read_to_string(&file).unwrap();
    assert_eq!(saved, format!("# Mira's\nDISCORD_TOKEN={TOKEN}\nSHARDS=0/1\n"));
    #[cfg(unix)]
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_rolls(&launch.start(), &alice());

    let (_, printed) = run(&launch.env("DISCORD_TOKEN", "hunter2"), &["setup"], TOKEN);
    assert!(printed.contains("overrides the file"), "{printed}");
}

#[test]
fn setup_saves_no_token_that_discord_has_not_accepted() {
    let launch = Launch::new().unset("DISCORD_TOKEN");
    for (typed, cause) in [("hunter2\n", "Reset Token"), ("\n", "no token"), ("a é", "not a bot")]
    {
        let (code, printed) = run(&launch, &["setup"], typed);
        assert!(code == Some(2) && printed.contains(cause), "{printed}");
        assert_eq!(launch.folder().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn check_has_a_line_for_each_thing_and_changes_nothing_at_discord() {
    let launch = Launch::tls();
    let (code, printed) = run(&launch, &["check"], "");
    assert_eq!(code, Some(0), "{printed}");
    for subject in ["settings", "database", "token", "application", "gateway"] {
        assert!(printed.contains(&format!("ok      {subject}: ")), "{printed}");
    }
    eventually("it has closed the gateway", || launch.discord.world().goodbyes == [1000]);
    assert!(launch.discord.world().registrations.is_empty());
}

#[test]
fn check_names_each_problem_and_its_cure() {
    for (name, value, subject, cure) in [
        ("DISCORD_TOKEN", "", "settings", "hitdice setup"),
        ("SHARDS", "9/2", "settings", "0-3/8"),
        ("SSL_CERT_FILE", "missing.pem", "settings", "PEM"),
        ("SSL_CERT_FILE", "", "settings", "unset"),
        ("DATABASE_URL", "mysql://dice:hunter2@127.0.0.1/dice", "database", "DATABASE_URL"),
        ("DISCORD_TOKEN", "hunter2", "token", "Reset Token"),
    ] {
        fails(&Launch::new().env(name, value), &["check"], subject, cure);
    }
    let launch = Launch::new().monitored();
    fails(&launch, &["check", "--http"], "application", "set the Interactions Endpoint URL");
    launch.discord.world().endpoint_url = Some("https://dice.example/interactions");
    assert_eq!(run(&launch, &["check", "--http"], "").0, Some(0));
    fails(&launch, &["check"], "application", "clear it in the portal");
    let other_key = hex::encode(SigningKey::from_bytes(&[1; 32]).verifying_key().as_bytes());
    let launch = launch.env("DISCORD_PUBLIC_KEY", &other_key);
    fails(&launch, &["check", "--http"], "application", "Unset it");

    let launch = Launch::new().env("DISCORD_GUILD_ID", "77");
    launch.discord.arrange(Route::CommandList, [Mishap::Refused(403, 50001)]);
    fails(&launch, &["check"], "application", "invited to that server");
    launch.discord.world().refuse_identify = Some(4011);
    fails(&launch, &["check"], "gateway", "Raise the total in SHARDS");
    launch.discord.world().identifies_left = 3;
    fails(&launch, &["check"], "gateway", "used up");
}

#[test]
fn check_says_that_the_gateway_ignores_a_proxy_and_does_not_quote_it() {
    let launch = Launch::new();
    assert!(!run(&launch, &["check"], "").1.contains("proxy"));
    let proxy = format!(
        "http://dice:hunter2@{}",
        launch.discord.world().origin("http", "127.0.0.1").trim_start_matches("http://")
    );
    let (code, printed) = run(&launch.env("HTTPS_PROXY", &proxy), &["check"], "");
    assert!(code == Some(0) && printed.contains("gateway always ignores HTTPS_PROXY"), "{printed}");
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn a_postgres_user_is_told_to_own_the_database_and_that_is_enough() {
    let mut database = Postgres::create();
    let name = database.name.clone();
    database.admin.run(&format!("CREATE USER {name} PASSWORD 'hunter2'"));
    let mut url = reqwest::Url::parse(&database.url).unwrap();
    url.set_username(&name).unwrap();
    url.set_password(Some("hunter2")).unwrap();
    let launch = Launch::new().env("DATABASE_URL", url.as_str());
    fails(&launch, &["check"], "database", "OWNER TO");
    database.admin.run(&format!("ALTER DATABASE {name} OWNER TO {name}"));
    assert!(launch.start().send(&alice(), "/hp damage 7").text().contains("93/100"));
    drop(database);
    Postgres::create().admin.run(&format!("DROP USER {name}"));
}

#[test]
fn a_whole_conversation_goes_over_tls() {
    let mut bot = Launch::tls().start();
    let hit = bot.send(&alice(), "/hp damage 7");
    assert!(bot.send(&alice(), "/odds 3d6").file().is_some());
    bot.discord.sever();
    bot.click(&alice(), &hit, "Undo");
    assert_eq!(health(&bot, &alice()), 100);
    assert_eq!(bot.discord.world().resumes, 1);
    bot.stop();
    eventually("the close has arrived", || bot.discord.world().goodbyes == [1000]);
}

#[test]
fn an_unknown_certificate_is_refused_with_what_to_do() {
    let (code, log) = Launch::tls().unset("SSL_CERT_FILE").fail();
    assert!(
        code == Some(1) && log.contains("UnknownIssuer") && log.contains("SSL_CERT_FILE"),
        "{log}"
    );

    let launch = Launch::new();
    let other = Launch::tls();
    launch.discord.world().gateway_url = Some(other.discord.world().origin("ws", "127.0.0.1"));
    fails(&launch, &["check"], "gateway", "SSL_CERT_FILE");
    assert!(other.discord.world().identifies.is_empty());
}
