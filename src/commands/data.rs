//! `/data`: a member's copy of what is stored about them, and its deletion.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, On, Response, control, refuse,
};
use crate::i18n::msg;
use crate::ids::UserId;
use crate::records::{self, Erasure, KeptReply};
use crate::reply::{Delivery, File, Reply};

/// A larger export is compressed, since Discord takes 10 MiB.
const MAX_PLAIN_BYTES: usize = 8 << 20;

pub const FEATURE: Feature =
    Feature { commands: &[EXPORT, FORGET], controls: &[&On(confirm_forget)] };

const EXPORT: Command =
    Command { path: "data export", params: &[], examples: &["/data export"], run: export };

const FORGET: Command = Command {
    path: "data forget",
    examples: &["/data forget"],
    run: |cx, _| {
        Ok(Reply::private(msg!("data-forget-ask"))
            .buttons([Forget { user: cx.me() }.button()])
            .into())
    },
    ..EXPORT
};

control! {
    struct Forget("forget", "button-confirm", Danger) { user: UserId }
}

fn export(cx: &mut Context, _: &Args) -> CommandResult {
    let me = cx.me();
    cx.store.source.flush_deferred(me)?;
    let receipts = cx.store.source.receipts(me)?;
    let mut records = Vec::new();
    for (key, document) in cx.store.about(me)? {
        let mut record = document.export(me);
        record["where"] = key.split('/').next().into();
        records.push(record);
    }
    let receipts: Vec<_> = receipts.iter().map(|kept| export_receipt(cx, kept)).collect();
    let reference = cx.request.id.to_string();
    let work = move |_| {
        let export = json!({ "user": me.to_string(), "records": records, "receipts": receipts });
        attach(format!("{export:#}\n").into_bytes())
            .map_err(|_| msg!("fault-apology", reference = reference).into())
    };
    Ok(Response::Heavy(Delivery::Private, Box::new(work)))
}

fn attach(json: Vec<u8>) -> io::Result<Reply> {
    let mut reply = Reply::private(msg!("data-exported"));
    let mut file = File {
        name: "hitdice-data.json",
        bytes: json,
        as_text: String::new(),
        description: msg!("data-file").into(),
    };
    if file.bytes.len() > MAX_PLAIN_BYTES {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&file.bytes)?;
        file = File { name: "hitdice-data.json.gz", bytes: encoder.finish()?, ..file };
        reply = reply.line(msg!("data-compressed"));
    }
    Ok(Reply { file: Some(file), ..reply })
}

/// A receipt has its text only if the reply was the member's own and public. A private one may hold
/// a monster's numbers.
fn export_receipt(cx: &Context, kept: &KeptReply) -> Value {
    let is_mine = kept.author == Some(cx.me());
    let text = match &kept.reply {
        Some(reply) if is_mine && reply.delivery != Delivery::Private => {
            let lines = reply.lines.iter().map(|line| line.text.plain(cx.request.locale));
            Some(lines.collect::<Vec<_>>().join("\n"))
        }
        _ => None,
    };
    json!({ "request": kept.id.to_string(), "unix_time": kept.at / 1_000_000, "yours": is_mine, "reply": text })
}

fn confirm_forget(cx: &mut Context, Forget { user }: Forget) -> CommandResult {
    if user != cx.me() {
        return refuse(msg!("denied-button"));
    }
    cx.store.forget(user)?;
    cx.store.put(&records::erasure(user), Erasure { at: cx.now })?;
    cx.forgets = true;
    Ok(Reply::private(msg!("data-forgotten")).into())
}
