//! The HTTP side: signatures, bounds on clients, `/healthz` and `/metrics`.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use ed25519_dalek::SigningKey;

use super::{alice, assert_rolls, health};
use crate::fake::{Bot, Discord, Launch};

const PING: &[u8] = br#"{"type": 1, "id": "1", "application_id": "2", "token": "t", "version": 1}"#;

fn signed(bot: &Bot, body: &[u8], age: i64) -> u16 {
    bot.post(&Discord::sign(body, age), body).0
}

fn send_raw(bot: &Bot, bytes: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(bot.address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(bytes).unwrap();
    stream
}

fn read_until_closed(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn a_ping_is_answered_and_no_gateway_is_opened() {
    let bot = Launch::new().http().start();
    assert_eq!(bot.post(&Discord::sign(PING, 0), PING), (200, r#"{"type":1}"#.to_owned()));
    assert_eq!(bot.get("/healthz"), (200, "ok\n".to_owned()));
    let world = bot.discord.world();
    assert_eq!((world.registrations.len(), world.identifies.len()), (1, 0));
}

#[test]
fn only_discords_signature_over_these_very_bytes_is_taken() {
    let bot = Launch::new().http().start();
    let body = bot.event(&alice(), "/hp damage 7").to_string().into_bytes();
    let [timestamp, signature] = Discord::sign(&body, 0);
    let [other_time, _] = Discord::sign(&body, 60);
    let signature_of = |text: &str| (signature.0, text.to_owned());
    for headers in [
        vec![],
        vec![timestamp.clone()],
        vec![signature.clone()],
        vec![other_time, signature.clone()],
        vec![timestamp.clone(), signature_of("zz")],
        vec![timestamp.clone(), signature_of(&"00".repeat(64))],
    ] {
        assert_eq!(bot.post(&headers, &body).0, 401, "{headers:?}");
    }
    assert_eq!(bot.post(&[timestamp, signature], &[&body[..], b" "].concat()).0, 401);
    assert_eq!(bot.post(&[], b"not JSON").0, 401);
    assert_eq!(health(&bot, &alice()), 100);
}

#[test]
fn a_timestamp_may_be_five_minutes_off() {
    let bot = Launch::new().http().start();
    for (age, status) in [(240, 200), (-240, 200), (360, 401), (-360, 401)] {
        assert_eq!(signed(&bot, PING, age), status, "{age}");
    }
}

#[test]
fn the_public_key_setting_replaces_the_applications() {
    let other = hex::encode(SigningKey::from_bytes(&[1; 32]).verifying_key().as_bytes());
    let bot = Launch::new().http().env("DISCORD_PUBLIC_KEY", &other).start();
    assert_eq!(signed(&bot, PING, 0), 401);
}

#[test]
fn signed_nonsense_is_a_bad_request() {
    let bot = Launch::new().http().start();
    let modal = br#"{"type": 5, "id": "1", "token": "t"}"#;
    for body in [&b""[..], b"[]", br#"{"type": 2, "id": "0", "token": "t"}"#, modal] {
        assert_eq!(signed(&bot, body, 0), 400);
    }
    assert_rolls(&bot, &alice());
}

#[test]
fn a_body_may_be_256_kib() {
    let bot = Launch::new().http().start();
    let mut body = PING.to_vec();
    body.resize(256 * 1024, b' ');
    assert_eq!(signed(&bot, &body, 0), 200);
    body.push(b' ');
    assert_eq!(signed(&bot, &body, 0), 413);
}

#[test]
fn slow_clients_are_hung_up_on_and_hold_up_no_one() {
    let mut bot = Launch::new().http().start();
    let head = "POST /interactions HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n";
    let [silent, half_head, no_body] =
        ["", &head[..30], head].map(|sent| send_raw(&bot, sent.as_bytes()));
    assert_rolls(&bot, &alice());
    assert!(read_until_closed(no_body).starts_with("HTTP/1.1 408"));
    assert_eq!(read_until_closed(silent), "");
    assert!(!read_until_closed(half_head).contains("HTTP/1.1 2"));

    let _idle = send_raw(&bot, b"");
    bot.stop();
}

#[test]
fn the_gateway_takes_no_interactions_by_http() {
    assert_eq!(signed(&Launch::new().monitored().start(), PING, 0), 404);
}

#[test]
fn metrics_count_commands_and_name_no_one() {
    let bot = Launch::new().monitored().start();
    (0..3).for_each(|_| assert_rolls(&bot, &alice()));
    bot.send(&alice(), "/hp damage nonsense");
    let (status, metrics) = bot.get("/metrics");
    assert_eq!(status, 200);
    let counts = |command: &str, count: &str| {
        let mut lines = metrics.lines().filter(|line| line.contains("outcome="));
        lines.any(|line| line.contains(command) && line.ends_with(count))
    };
    assert!(counts("\"roll\"", " 3") && counts("\"hp damage\"", " 1"), "{metrics}");
    assert!(metrics.contains("_bucket{") && metrics.ends_with("# EOF\n"), "{metrics}");
    for private in [alice().id(), alice().channel, alice().guild.unwrap()] {
        assert!(!metrics.contains(&private.to_string()));
    }
}
