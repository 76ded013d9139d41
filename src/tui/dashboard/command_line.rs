//! The `:` line: the same words as the shell's commands, with completion.

use super::{Dashboard, Dialog, areas::Areas, bindings::Action};
use crate::{
    engine::{Actor, Command, Game, Word, completions, read_command_as},
    tui::{Key, app::Next, canvas::Canvas, input},
};
use ratatui::layout::Rect;

/// Words that stand for keys of the dashboard.
const OWN_WORDS: [(&str, Action); 5] = [
    ("undo", Action::Undo),
    ("redo", Action::Redo),
    ("help", Action::Help),
    ("quit", Action::Quit),
    ("q", Action::Quit),
];

#[derive(Default)]
pub struct CommandLine {
    line: tui_input::Input,
}

impl CommandLine {
    pub fn text(&self) -> &str {
        self.line.value()
    }

    pub fn edit(&mut self, key: Key) {
        key.edit().and_then(|request| self.line.handle(request));
    }

    pub fn paste(&mut self, text: &str) {
        input::insert(&mut self.line, text);
    }

    /// The text before the word being typed, and the ways to finish that word.
    pub fn candidates(&self, game: &dyn Game, actor: Actor) -> (&str, Vec<String>) {
        let text = self.text();
        // A verb may be several words, so every word's start is tried, the last first.
        let starts = text.rmatch_indices(' ').take(3).map(|(space, _)| space + 1).chain([0]);
        let finish = |start: usize| {
            let (done, begun) = (&text[..start], text[start..].to_lowercase());
            let own =
                OWN_WORDS.iter().filter(|(word, _)| start == 0 && word.len() > 1).map(|(word, _)| (*word).to_owned());
            let all = completions(game, actor, &Word::split(done)).into_iter().chain(own);
            let sections = &game.names().map;
            let title = |word: &str| {
                sections.by_id(word).and_then(|section| sections[section].name.clone()).unwrap_or_default()
            };
            (
                done,
                all.filter(|word| {
                    [word.clone(), title(word)].iter().any(|text| text.to_lowercase().starts_with(&begun))
                })
                .collect::<Vec<_>>(),
            )
        };
        starts.map(finish).find(|(_, words)| !words.is_empty()).unwrap_or((text, Vec::new()))
    }

    fn complete(&mut self, game: &dyn Game, actor: Actor) {
        let (done, words) = self.candidates(game, actor);
        let completed = match &words[..] {
            [] => return,
            [only] => format!("{done}{only} "),
            [first, rest @ ..] => {
                let shared = first
                    .char_indices()
                    .take_while(|&(at, c)| rest.iter().all(|word| word.starts_with(&first[..at + c.len_utf8()])));
                done.chars().chain(shared.map(|(_, c)| c)).collect()
            }
        };
        if words.len() == 1 || completed.len() > self.text().len() {
            self.line = completed.into();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.entry(area, " :", &self.line, "");
    }
}

impl Dashboard {
    pub(super) fn complete(&mut self) {
        if let Some(Dialog::CommandLine(line)) = self.dialogs.last_mut() {
            line.complete(self.file.campaign().game(), self.sitter.actor);
        }
    }

    /// A refused line stays, to be mended.
    pub(super) fn run_line(&mut self, typed: &str, areas: &Areas) -> Next {
        let typed = typed.trim();
        let own = OWN_WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed));
        if typed.is_empty() || own.is_some() {
            self.dialogs.clear();
            return own.map_or(Next::Stay, |(_, action)| self.act(action.clone(), areas));
        }
        match read_command_as(self.game(), self.sitter.actor, &Word::split(typed)) {
            Ok(Command::End) if self.sitter.organizes() => self.announce_end(),
            Ok(command) => self.send(command),
            Err(_) if self.reads_as_message(typed) => self.receive(typed),
            Err(refusal) => self.report(refusal.into()),
        }
        Next::Stay
    }
}
