//! What commands are made of: declarations, typed options, controls and a context. It knows no
//! feature, and nothing in it is `async`.

mod call;
mod command;
mod context;
mod control;
mod field;
mod option;
mod response;

pub use call::Call;
pub use command::{Command, describe_group};
pub use context::{Context, Dice, HOUR};
pub(crate) use control::control;
pub use control::{Control, Fields, Handler, On, fits};
pub use field::{Field, Short, TextRef};
pub(crate) use option::choices;
pub use option::{Args, FromFile, Lines, OneOf, Optional, Param, ParamKind, Required, Uploaded};
pub use response::{CommandResult, Response, Stop, is_accepted, refuse};

use crate::i18n::msg;
use crate::reply::Choice;
use crate::request::{Action, Request, Value};

pub const MAX_CHOICES: usize = 25;
pub const MAX_CHOICE_LENGTH: usize = 100;

/// Commands, and the handlers of the buttons and menus that go with them.
pub struct Feature {
    pub commands: &'static [Command],
    pub controls: &'static [&'static dyn Handler],
}

/// All that the bot can do.
pub struct Features(pub &'static [Feature]);

impl Features {
    /// The slash commands.
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.all().filter(|command| !command.is_apps_entry())
    }

    pub fn apps_entries(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.all().filter(|command| command.is_apps_entry())
    }

    fn all(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.0.iter().flat_map(|feature| feature.commands)
    }

    pub fn find(&self, path: &str) -> Option<&'static Command> {
        self.all().find(|command| command.path == path)
    }

    pub fn handlers(&self) -> impl Iterator<Item = &'static dyn Handler> + use<> {
        self.0.iter().flat_map(|feature| feature.controls).copied()
    }

    pub fn run(&self, cx: &mut Context) -> CommandResult {
        match self.dispatch(cx) {
            Ok(Response::Reply(reply)) => Ok(control::fit_ids(*reply).into()),
            Err(Stop::Refusal(reply)) => Err(control::fit_ids(*reply).into()),
            other => other,
        }
    }

    /// Parses an uploaded file. It takes long, so run it off the async thread before the command.
    pub fn parsing(&self, action: &Action) -> Option<impl FnOnce() + Send + use<>> {
        let Action::Command { path, options } = action else { return None };
        options.iter().find_map(|(name, value)| {
            let Value::File(upload) = value else { return None };
            let ParamKind::File(parse) = self.find(path)?.param(name)?.kind else { return None };
            let upload = upload.clone();
            Some(move || parse(&upload))
        })
    }

    /// What to count an action under. Never text that a user chose.
    pub fn name(&self, action: &Action) -> &'static str {
        match action {
            Action::Command { path, .. } => self.find(path).map_or("unknown", |found| found.path),
            Action::Suggest { .. } => "autocomplete",
            Action::Control { .. } => "button",
        }
    }

    fn dispatch(&self, cx: &mut Context) -> CommandResult {
        match &cx.request.action {
            Action::Command { path, options } => {
                self.find(path).ok_or_else(|| msg!("outdated-command"))?.call(cx, options)
            }
            Action::Suggest { path, option, typed, .. } => {
                let suggest = self.find(path).and_then(|command| command.param(option)?.suggest);
                // Enter would pick the first choice, which cannot hold all that was typed.
                if typed.chars().count() > MAX_CHOICE_LENGTH {
                    return Ok(Response::Choices(Vec::new()));
                }
                let found = suggest.map(|suggest| suggest(cx, typed)).transpose()?;
                Ok(Response::Choices(tidy(found.unwrap_or_default())))
            }
            Action::Control { id, message, .. } => {
                let outdated = || msg!("outdated-button");
                let id = control::whole_id(id, &message.text).ok_or_else(outdated)?;
                let (name, fields) = Fields::of(&id).ok_or_else(outdated)?;
                let handler = self.handlers().find(|handler| handler.name() == name);
                handler.ok_or_else(outdated)?.run(cx, fields)
            }
        }
    }
}

/// What autocomplete can offer without storage.
pub fn suggest_offline(request: &Request) -> Vec<Choice> {
    match &request.action {
        Action::Suggest { typed, .. } => tidy(vec![Choice::verbatim(typed)]),
        _ => Vec::new(),
    }
}

/// Keeps those that Discord accepts, each once. The client takes a label for the first value that
/// has it, so labels must differ too.
fn tidy(suggestions: Vec<Choice>) -> Vec<Choice> {
    let mut kept: Vec<Choice> = Vec::new();
    for mut one in suggestions {
        if one.name.trim().is_empty() || one.name.chars().count() > MAX_CHOICE_LENGTH {
            one.name.clone_from(&one.value);
        }
        let fits = !one.value.trim().is_empty() && one.value.chars().count() <= MAX_CHOICE_LENGTH;
        let is_new = |known: &Choice| known.value != one.value && known.name != one.name;
        if fits && kept.len() < MAX_CHOICES && kept.iter().all(is_new) {
            kept.push(one);
        }
    }
    kept
}
