//! What Discord's documentation says that it refuses.

use std::collections::HashSet;

use serde_json::Value;

const LOCALES: &str = "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no \
                       pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW";

pub type Verdict = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err(format!($($fault)+));
        }
    };
}
pub(super) use require;

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn length(value: &Value) -> usize {
    text(value).chars().count()
}

fn distinct<'a>(mut values: impl Iterator<Item = &'a Value>) -> bool {
    let mut seen = HashSet::new();
    values.all(|value| seen.insert(text(value)))
}

pub fn buttons(message: &Value) -> impl Iterator<Item = &Value> {
    list(&message["components"]).iter().flat_map(|row| list(&row["components"]))
}

pub fn commands(commands: &[Value], global: bool, installs: &[u64]) -> Verdict {
    require!(commands.len() <= 100, "over 100 commands");
    require!(distinct(commands.iter().map(|c| &c["name"])), "two commands share a name");
    for command in commands {
        let name = &command["name"];
        if command["type"] == 2 {
            let is_bare = command["description"].is_null() && command["options"].is_null();
            require!(
                is_bare && (1..=32).contains(&length(name)),
                "a bad entry for the Apps menu: {name}"
            );
        } else {
            require!(node(command)? <= 8000, "{name} is over 8000 characters");
        }
        let types = &command["integration_types"];
        let contexts = &command["contexts"];
        require!(global || (types.is_null() && contexts.is_null()), "{name}: not global");
        for given in [types, contexts] {
            require!(given.is_null() || !list(given).is_empty(), "{name} has an empty list");
        }
        let enabled = |kind: &Value| installs.iter().any(|install| kind == install);
        require!(list(types).iter().all(enabled), "{name}: that install is not enabled");
        let needs_user_install = list(contexts).contains(&2.into());
        require!(!needs_user_install || list(types).contains(&1.into()), "{name}: context 2");
    }
    Ok(())
}

/// Checks a command, subcommand or option, and gives the characters that it counts for.
fn node(node: &Value) -> Result<usize, String> {
    let name = text(&node["name"]);
    let allowed = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || "-_'".contains(c);
    require!((1..=32).contains(&length(&node["name"])) && name.chars().all(allowed), "name {name}");

    let mut longest = 0;
    let translations = node["description_localizations"].as_object().into_iter().flatten();
    let translations = translations.map(|(locale, text)| (locale.as_str(), text));
    for (locale, description) in translations.chain([("en-US", &node["description"])]) {
        require!(LOCALES.split(' ').any(|known| known == locale), "{name}: no locale {locale}");
        require!((1..=100).contains(&length(description)), "{name} in {locale}: {description}");
        longest = longest.max(length(description));
    }

    let options = list(&node["options"]);
    let choices = list(&node["choices"]);
    require!(options.len() <= 25, "{name} has over 25 options");
    require!(distinct(options.iter().map(|o| &o["name"])), "{name} repeats an option");
    require!(options.is_sorted_by_key(|o| o["required"] != true), "{name}: required ones go first");
    let subcommands = options.iter().filter(|option| option["type"] == 1).count();
    require!([0, options.len()].contains(&subcommands), "{name} mixes options and subcommands");
    require!(
        choices.is_empty() || node["autocomplete"] != true,
        "{name}: choices and autocomplete"
    );
    for bound in ["min_value", "max_value"] {
        require!(node[bound].as_f64().is_none_or(|n| n.abs() < 2_f64.powi(53)), "{name}: {bound}");
    }
    self::choices(choices)?;

    let of_choices: usize = choices.iter().map(|c| length(&c["name"]) + length(&c["value"])).sum();
    let of_options = options.iter().map(self::node).sum::<Result<usize, _>>()?;
    Ok(name.len() + longest + of_choices + of_options)
}

pub fn choices(choices: &[Value]) -> Verdict {
    require!(choices.len() <= 25, "over 25 choices");
    require!(distinct(choices.iter().map(|it| &it["name"])), "the client would confuse two labels");
    for choice in choices {
        let fits = (1..=100).contains(&length(&choice["name"])) && length(&choice["value"]) <= 100;
        require!(fits, "a choice is empty or too long: {choice}");
    }
    Ok(())
}

/// A message as it stands after a send or an edit.
pub fn message(message: &Value) -> Verdict {
    let embeds = list(&message["embeds"]);
    let rows = list(&message["components"]);
    let parts = embeds.len() + rows.len() + list(&message["attachments"]).len();
    require!(parts > 0 || !text(&message["content"]).trim().is_empty(), "an empty message");
    require!(length(&message["content"]) <= 2000, "content over 2000 characters");

    let sizes: Vec<usize> = embeds.iter().map(|embed| length(&embed["description"])).collect();
    require!(embeds.len() <= 10, "over 10 embeds");
    require!(sizes.iter().all(|size| (1..=4096).contains(size)), "embeds of {sizes:?} characters");
    require!(sizes.iter().sum::<usize>() <= 6000, "embeds of {sizes:?} characters together");

    let texts = embeds.iter().map(|embed| &embed["description"]).chain([&message["content"]]);
    let controls = buttons(message).flat_map(|it| list(&it["options"]).iter().chain([it]));
    let keys = ["custom_id", "label", "placeholder", "value", "description"];
    let captions = controls.flat_map(|it| keys.map(|key| &it[key]));
    let bytes: usize = texts.chain(captions).map(|it| text(it).len()).sum();
    require!(bytes < 9000, "{bytes} bytes of text and controls");

    require!(rows.len() <= 5, "over 5 rows");
    for row in rows {
        require!(row["type"] == 1 && (1..=5).contains(&list(&row["components"]).len()), "{row}");
    }
    require!(distinct(buttons(message).map(|b| &b["custom_id"])), "a custom_id is repeated");
    for row in rows.iter().map(|row| list(&row["components"])) {
        require!(row.len() == 1 || row.iter().all(|it| it["type"] == 2), "a menu shares its row");
    }
    for button in buttons(message) {
        if button["type"] != 2 {
            menu(button)?;
            continue;
        }
        let sound = button["type"] == 2
            && matches!(button["style"].as_u64(), Some(1..=4))
            && (1..=100).contains(&length(&button["custom_id"]))
            && (1..=80).contains(&length(&button["label"]));
        require!(sound, "a bad button: {button}");
    }
    Ok(())
}

fn menu(menu: &Value) -> Verdict {
    let entries = list(&menu["options"]);
    let is_sound = |it: &Value| {
        [&it["label"], &it["value"]].iter().all(|it| (1..=100).contains(&length(it)))
            && length(&it["description"]) <= 100
    };
    let most = if menu["type"] == 3 { entries.len() } else { 25 } as u64;
    let min = menu["min_values"].as_u64().unwrap_or(1);
    let max = menu["max_values"].as_u64().unwrap_or(1);
    let sound = (1..=100).contains(&length(&menu["custom_id"]))
        && (menu["type"] == 3 || menu["type"] == 5 && entries.is_empty())
        && most <= 25
        && (min.max(1)..=most).contains(&max)
        && entries.iter().all(is_sound)
        && entries.iter().filter(|it| it["default"] == true).count() as u64 <= max
        && distinct(entries.iter().map(|it| &it["value"]));
    require!(sound, "a bad menu: {menu}");
    Ok(())
}

/// What is sent to make or edit a message, beside the files that came with it.
pub fn payload(payload: &Value, uploads: &[(String, Vec<u8>)]) -> Verdict {
    // Discord would take this, and ping whoever the text names.
    let parse = payload["allowed_mentions"]["parse"].as_array();
    require!(parse.is_some_and(Vec::is_empty), "mentions are not switched off");
    let attachments = list(&payload["attachments"]);
    require!(attachments.len() == uploads.len(), "the attachments and the files differ");
    for (index, (attachment, (name, bytes))) in attachments.iter().zip(uploads).enumerate() {
        require!(attachment["id"] == index && attachment["filename"] == **name, "{attachment}");
        require!(length(&attachment["description"]) <= 1024, "alt text over 1024 characters");
        require!((1..=10 << 20).contains(&bytes.len()), "{name} is empty or too large");
    }
    Ok(())
}
