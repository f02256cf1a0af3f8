//! Tab completion, from the same declarations and autocomplete that Discord is given.

use std::cell::Cell;

use rustyline::completion::{Completer, FilenameCompleter};

use super::line::{self, command_of, split_options};
use super::session::{Session, Speaker};
use crate::commands::FEATURES;
use crate::framework::{Command, Param, ParamKind};
use crate::i18n::fold;
use crate::request::Action;

/// The session as it was when the prompt was shown.
pub struct Completion {
    session: Session,
    /// Ctrl-C gives no line back, so this notes whether there was one.
    pub has_text: Cell<bool>,
}

impl Completion {
    pub fn new(session: Session) -> Self {
        Self { session, has_text: Cell::new(false) }
    }
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let runtime = tokio::runtime::Handle::current();
        let (replaced, candidates) =
            tokio::task::block_in_place(|| runtime.block_on(complete(&self.session, &line[..end])));
        Ok((end - replaced.len(), candidates))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;

    fn hint(&self, line: &str, _: usize, _: &rustyline::Context) -> Option<String> {
        self.has_text.set(!line.is_empty());
        None
    }
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

/// The end of the line that is to be replaced, and what could replace it.
async fn complete<'a>(session: &Session, line: &'a str) -> (&'a str, Vec<String>) {
    let (speaker, typed) = Speaker::of(line);
    let controls = session.in_reach(speaker);
    if let Some(label) = typed.strip_prefix("click ") {
        return starting(label, controls.button_labels());
    }
    if let Some(list) = typed.strip_prefix("choose ") {
        let last = list.rsplit(',').next().unwrap_or_default().trim_start();
        return starting(last, controls.entry_labels(&session.names));
    }
    match command_of(typed) {
        Some((command, rest)) if !rest.is_empty() || typed.ends_with(' ') => {
            options(session, speaker, command, rest).await
        }
        _ => {
            let commands = FEATURES.commands().map(|command| format!("/{} ", command.path));
            let entries = FEATURES.apps_entries().map(|entry| format!("{} ", entry.path));
            starting(typed, commands.chain(controls.button_labels()).chain(entries))
        }
    }
}

/// Values for the option that is being typed, or the name of another.
async fn options<'a>(
    session: &Session,
    speaker: Speaker<'_>,
    command: &Command,
    rest: &'a str,
) -> (&'a str, Vec<String>) {
    let mut given = split_options(command, rest).unwrap_or_default();
    let word = rest.rsplit(char::is_whitespace).next().unwrap_or_default();
    let unused =
        command.params.iter().filter(|param| given.iter().all(|(used, _)| used.name != param.name));
    let names = starting(word, unused.map(|param| format!("{}:", param.name)));
    let first = command.params.first().map(|param| (param, rest));
    let Some((param, typed)) = given.pop().or(first) else { return names };
    let typed = typed.trim_start();
    let members = || session.names.iter().map(|(_, name)| name.clone());
    if param.takes_mentions
        && let Some((_, name)) = word.rsplit_once('@')
    {
        return starting(name, members());
    }
    let values = match param.kind {
        ParamKind::Choice(choices) => choices().into_iter().map(str::to_owned).collect(),
        ParamKind::Flag => vec!["true".to_owned(), "false".to_owned()],
        ParamKind::User => return starting(typed.trim_start_matches('@'), members()),
        ParamKind::File(_) => {
            let (start, paths) =
                FilenameCompleter::new().complete_path(typed, typed.len()).unwrap_or_default();
            return (&typed[start..], paths.into_iter().map(|path| path.replacement).collect());
        }
        _ if param.suggests() => suggested(session, speaker, command, param, typed, &given).await,
        _ => Vec::new(),
    };
    let mut attempts = vec![starting(typed, values.iter().cloned()), names];
    if param.suggests() {
        // Autocomplete also offers names that merely hold what was typed.
        attempts.push((typed, values));
    }
    attempts.into_iter().find(|(_, found)| !found.is_empty()).unwrap_or_default()
}

/// What the command's own autocomplete offers for `param`, given the other options.
async fn suggested(
    session: &Session,
    speaker: Speaker<'_>,
    command: &Command,
    param: &Param,
    typed: &str,
    others: &[(&Param, &str)],
) -> Vec<String> {
    let options = others.iter().filter_map(|(other, text)| {
        Some((other.name.to_owned(), line::value(other, text.trim(), &mut Vec::new())?))
    });
    let action = Action::Suggest {
        path: command.path.to_owned(),
        option: param.name.to_owned(),
        typed: typed.to_owned(),
        options: options.collect(),
    };
    let values = session.suggest(speaker, action).await.into_iter().map(|choice| choice.value);
    values.filter(|value| value != typed.trim_end()).collect()
}

fn starting(typed: &str, candidates: impl IntoIterator<Item = String>) -> (&str, Vec<String>) {
    // The dots keep a space at the end from being folded away.
    let start = fold(&format!("{typed}."));
    let start = start.strip_suffix('.').unwrap_or_default();
    let fits = |each: &String| fold(&format!("{each}.")).starts_with(start);
    (typed, candidates.into_iter().filter(fits).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::terminal::Screen;

    #[tokio::test]
    async fn commands_options_names_and_labels_complete() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("table.db").display());
        let mut session = Session::new(Engine::open(&url, None).await.unwrap(), Screen::default());
        for line in ["/combat start", "/combat add Dire Wolf hp:7", "Mira: /hp damage 1"] {
            session.answer(line).await;
        }
        for (line, replaced, expected) in [
            ("bob: /hp da", "/hp da", &["/hp damage "][..]),
            ("/hp damage 7 w", "w", &["who:"]),
            ("/roll d20 mode:a", "a", &["advantage"]),
            ("/hp damage 7 who:di", "di", &["Dire Wolf"]),
            ("/hp damage 7 who:mira, wol", "mira, wol", &["mira, Dire Wolf"]),
            ("/hp damage 7 who:@m", "m", &["Mira"]),
            ("bob#2: /hp damage 7 who:di", "", &[]),
            ("click u", "u", &["Undo"]),
            ("Ne", "Ne", &["Next"]),
            ("und", "und", &["Undo"]),
        ] {
            let (end, found) = complete(&session, line).await;
            assert_eq!(
                (end, found),
                (replaced, expected.iter().map(|&each| each.to_owned()).collect()),
                "{line}"
            );
        }
    }
}
