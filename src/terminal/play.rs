//! `hitdice play`: the prompt.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completion;
use super::{Screen, Session};
use crate::engine::Engine;
use crate::i18n::msg;
use crate::reply::File;

const HISTORY_FILE: &str = ".hitdice_history";

/// Answers lines until the input ends, and returns how many there were. It blocks while it reads,
/// so it must be the future that the main thread runs.
pub async fn play(engine: Engine, screen: Screen) -> io::Result<usize> {
    let mut session = Session::new(engine, screen);
    let mut input = Input::open();
    if matches!(input, Input::Prompt(_)) {
        writeln!(io::stdout(), "{}", screen.say(msg!("play-welcome")))?;
    }
    let mut answered = 0;
    let mut folder = None;
    while let Some(line) = input.read(&session)? {
        match line.trim_start_matches('\u{feff}').trim() {
            "" => continue,
            "quit" | "exit" | "/quit" | "/exit" => return Ok(answered + 1),
            line => {
                let reply = session.answer(line).await;
                writeln!(io::stdout(), "{}", session.render(&reply))?;
                if let Some(file) = &reply.file {
                    let path = save(file, &mut folder)?.display().to_string();
                    writeln!(io::stdout(), "{}", screen.say(msg!("play-file", path = path)))?;
                }
            }
        }
        answered += 1;
    }
    Ok(answered)
}

/// Saves a reply's file in a folder of this run's own, so that no file of the user's is overwritten.
fn save(file: &File, folder: &mut Option<PathBuf>) -> io::Result<PathBuf> {
    let folder = match folder {
        Some(folder) => folder,
        None => folder.insert(tempfile::Builder::new().prefix("hitdice-").tempdir()?.keep()),
    };
    let path = folder.join(file.name);
    std::fs::write(&path, &file.bytes).map(|()| path)
}

enum Input {
    Prompt(Box<Editor<Completion, FileHistory>>),
    Piped,
}

impl Input {
    fn open() -> Self {
        if !io::stdin().is_terminal() {
            return Self::Piped;
        }
        let config = Config::builder().completion_type(CompletionType::List).build();
        let Ok(mut editor) = Editor::with_config(config) else { return Self::Piped };
        // History is a convenience: there is none at first, and the folder may be read-only.
        let _ = editor.load_history(HISTORY_FILE);
        Self::Prompt(Box::new(editor))
    }

    fn read(&mut self, session: &Session) -> io::Result<Option<String>> {
        let Self::Prompt(editor) = self else {
            let mut line = Vec::new();
            let length = io::stdin().lock().read_until(b'\n', &mut line)?;
            return Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()));
        };
        editor.set_helper(Some(Completion::new(session.clone())));
        match editor.readline("> ") {
            Ok(line) => {
                let _ = editor
                    .add_history_entry(&line)
                    .and_then(|_| editor.append_history(HISTORY_FILE));
                Ok(Some(line))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => {
                let has_text = editor.helper().is_some_and(|helper| helper.has_text.get());
                Ok(Some(if has_text { "" } else { "quit" }.to_owned()))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
