use super::*;
use crate::transcript;

/// The dice have one side and initiatives are given, since the bot's dice cannot be scripted.
#[test]
fn a_whole_evening_with_a_restart_in_the_middle() {
    let mut bot = Bot::start();
    let mut shown = Vec::<Reply>::new();
    transcript::check("tests/transcripts/evening.txt", |typed| {
        let Some((name, line)) = typed.split_once(": ") else {
            bot.restart();
            return String::new();
        };
        let member = if name == "gm" { Member::new(name).manager() } else { Member::new(name) };
        let reply = match line.strip_prefix("click ") {
            Some(label) => {
                let has_it = |reply: &&Reply| reply.buttons().iter().any(|button| button == label);
                bot.click(&member, shown.iter().rfind(has_it).unwrap(), label)
            }
            None => bot.send(&member, line),
        };
        shown.push(reply.clone());
        reply.transcribed()
    });
}
