//! `/table`: the settings of a server, and of a channel over them.

use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, On, OneOf, Optional, control, refuse,
};
use crate::i18n::{Locale, Style, Text, msg};
use crate::ids::{RoleId, UserId};
use crate::records::{self, Rules, Settings};
use crate::reply::{Delivery, Reply};
use crate::rules::edition::Edition;
use crate::table::display;
use crate::table::state::access;

const RULES: Optional<Rules> = Optional::new("rules", "option-rules");
const EDITION: Optional<Edition> = Optional::new("edition", "option-edition");
const ROLE: Optional<RoleId> = Optional::new("role", "option-role");
const HERE: Optional<bool> = Optional::new("here", "option-here");
const GM: Optional<UserId> = Optional::new("gm", "option-gm");
/// `None` follows each member's own.
const LANGUAGE: Optional<Option<Locale>> = Optional::new("language", "option-language");

impl OneOf for Option<Locale> {
    fn all() -> Vec<Self> {
        [None].into_iter().chain(Locale::all().map(Some)).collect()
    }

    fn name(self) -> &'static str {
        self.map_or("auto", Locale::code)
    }
}

impl OneOf for Edition {
    fn all() -> Vec<Self> {
        Self::ALL.into()
    }

    fn name(self) -> &'static str {
        self.year()
    }
}

pub const FEATURE: Feature = Feature { commands: &[TABLE], controls: &[&On(clear)] };

const TABLE: Command = Command {
    path: "table",
    params: &[RULES.0, GM.0, LANGUAGE.0, ROLE.0, HERE.0, EDITION.0],
    examples: &["/table rules:5e", "/table edition:2014", "/table language:fr here:true"],
    run: table,
};

/// Channels with settings of their own. They are limited because every command reads them all.
const MAX_CHANNELS: usize = 100;

control! {
    struct UseServers("unhere", "button-use-servers", Quiet) {}
}

fn table(cx: &mut Context, args: &Args) -> CommandResult {
    let rules = args.get(&RULES);
    let gm = args.get(&GM);
    let role = args.get(&ROLE);
    let language = args.get(&LANGUAGE);
    let edition = args.get(&EDITION);
    if rules.is_none() && edition.is_none() && gm.is_none() && role.is_none() && language.is_none()
    {
        return show(cx, Delivery::Private);
    }
    let is_here = args.flag(&HERE);
    let is_server_gm = access::is_server_gm(cx)?;
    if (gm.is_some() || role.is_some()) && !(cx.request.actor.manages || is_here && is_server_gm) {
        return refuse(msg!("denied-naming-gm"));
    }
    if !(is_server_gm || is_here && access::is_gm(cx)?) {
        let cause = if access::is_gm(cx)? { msg!("denied-server") } else { msg!("denied-table") };
        return refuse(cause);
    }
    let key = records::table(cx.scope());
    let place = cx.place();
    let mut table = cx.store.get(&key)?;
    let mut settings = if is_here { table.of_channel(place) } else { table.server };
    settings.gm = gm.or(settings.gm);
    settings.role = role.or(settings.role);
    settings.rules = rules.or(settings.rules);
    settings.edition = edition.or(settings.edition);
    if let Some(language) = language {
        settings.language = language;
        settings.is_language_auto = is_here && language.is_none();
    }
    if is_here {
        table.channels.retain(|(channel, _)| *channel != place.home().channel);
        table.channels.push((place.home().channel, settings));
    } else {
        table.server = settings;
    }
    if table.channels.len() > MAX_CHANNELS {
        return refuse(msg!("table-too-many", most = MAX_CHANNELS));
    }
    cx.store.put(&key, table)?;
    show(cx, Delivery::Public)
}

fn clear(cx: &mut Context, _: UseServers) -> CommandResult {
    if !access::is_server_gm(cx)? {
        return refuse(msg!("denied-table"));
    }
    let home = cx.place().home();
    cx.store.update(&records::table(home.scope), |it| {
        it.channels.retain(|(at, _)| *at != home.channel)
    })?;
    show(cx, Delivery::Public)
}

fn show(cx: &mut Context, delivery: Delivery) -> CommandResult {
    let table = cx.store.get(&records::table(cx.scope()))?;
    let place = cx.place();
    let here = table.of_channel(place);

    let rules = match table.rules(place) {
        Rules::Basic => msg!("table-rules-basic"),
        Rules::FifthEdition => msg!("table-rules-5e"),
    };
    let language = match table.language(place) {
        Some(language) => msg!("table-language", code = Text::code(language.code())),
        None => msg!("table-language-auto"),
    };
    let has_own = here != Settings::default();
    let mut reply = Reply::new(delivery);
    if has_own {
        reply = reply.line(msg!("table-here"));
    }
    reply = reply.line(rules);
    let edition = table.edition(place);
    if here.edition.or(table.server.edition).is_some() {
        reply = reply.line(msg!("table-edition", year = edition.year()));
    }
    let of_fight = cx.edition()?;
    if of_fight != edition {
        reply = reply.line(msg!("table-edition-of-fight", year = of_fight.year()));
    }
    if let Some(names) = gms(here) {
        reply = reply.line(msg!("table-gm-here", name = names));
    }
    reply = match gms(table.server) {
        Some(names) => reply.line(msg!("table-gm", name = names)),
        None => reply.line(msg!("table-no-gm")),
    };
    if has_own && delivery == Delivery::Private && access::is_server_gm(cx)? {
        reply.buttons.push(UseServers {}.button());
    }
    Ok(reply.line(language).into())
}

/// Mentions of the GM and of the GMs' role. `None` if the settings name neither.
fn gms(Settings { gm, role, .. }: Settings) -> Option<Text> {
    let role = role.map(|role| Text::styled(Style::Mention, format!("&{role}")));
    let names = Text::join([gm.map(display::mention), role], ", ");
    if names.is_empty() { None } else { Some(names) }
}
