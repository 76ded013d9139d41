//! The `:` line: the same words as the shell's commands, with completion.

use crate::{
    club::{ClubGame, completions},
    form::{Actor, Refusal, Word},
    history::Stepping,
    tui::{Key, canvas::Canvas, dashboard::Action, input},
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

const STEP_USAGE: &str = "write `step`, `step to PHASE` or `step run-on`, with or without `defaults`";

/// The most words in a verb.
const LONGEST_VERB: usize = 3;

/// The ways to finish the word that is being typed.
pub struct Candidates<'a> {
    /// The text before that word.
    done: &'a str,
    pub words: Vec<String>,
}

#[derive(Default)]
pub struct CommandLine {
    line: tui_input::Input,
    /// Among the actions that it may mean.
    pub cursor: usize,
}

impl CommandLine {
    pub fn text(&self) -> &str {
        self.line.value()
    }

    pub fn edit(&mut self, key: Key) {
        if let Some(request) = key.edit() {
            self.line.handle(request);
            self.cursor = 0;
        }
    }

    pub fn paste(&mut self, text: &str) {
        input::insert(&mut self.line, text);
        self.cursor = 0;
    }

    pub fn candidates(&self, game: &ClubGame, actor: Actor) -> Candidates<'_> {
        let text = self.text();
        let map = &game.names().map;
        let from = |start: usize| {
            let done = &text[..start];
            let begun = text[start..].to_lowercase();
            let goes_on = |word: &str| word.to_lowercase().starts_with(&begun);
            let name_goes_on = |id: &str| map.by_id(id).and_then(|at| map[at].name.as_deref()).is_some_and(goes_on);
            let mut words = next_words(game, actor, &Word::split(done));
            words.retain(|word| goes_on(word) || name_goes_on(word));
            Candidates { done, words }
        };
        // A verb may be several words, so every word's start is tried, the last first.
        let starts = text.rmatch_indices(' ').take(LONGEST_VERB).map(|(space, _)| space + 1).chain([0]);
        starts.map(from).find(|found| !found.words.is_empty()).unwrap_or(Candidates { done: text, words: Vec::new() })
    }

    pub fn complete(&mut self, game: &ClubGame, actor: Actor) {
        let Candidates { done, words } = self.candidates(game, actor);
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
            self.cursor = 0;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.entry(area, " :", &self.line, "");
    }
}

/// The dashboard action that a whole line stands for.
pub fn action_named(typed: &str) -> Option<Action> {
    OWN_WORDS.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(typed)).map(|(_, action)| action)
}

/// The engine's words that can follow `words`, and the dashboard's own.
fn next_words(game: &ClubGame, actor: Actor, words: &[Word]) -> Vec<String> {
    let own = match words {
        [] => OWN_WORDS.iter().map(|(word, _)| *word).filter(|word| word.len() > 1).collect(),
        [step, .., to] if is_word(step, "step") && is_word(to, "to") => {
            game.phases().iter().map(|phase| phase.id).collect()
        }
        [step, ..] if is_word(step, "step") => ["to", "run-on", "defaults"]
            .into_iter()
            .filter(|own| !words.iter().any(|word| is_word(word, own)))
            .collect(),
        _ => Vec::new(),
    };
    completions(game, actor, words).into_iter().chain(own.into_iter().map(String::from)).collect()
}

/// Whether `word` is `meant`, plain or as the shell's flag.
pub fn is_word(word: &Word, meant: &str) -> bool {
    word.text.strip_prefix("--").unwrap_or(&word.text).eq_ignore_ascii_case(meant)
}

/// Reads what follows `step`.
pub fn read_stepping(mut words: &[Word]) -> Result<Stepping<'_>, Refusal> {
    let mut stepping = Stepping::default();
    loop {
        match words {
            [] => return Ok(stepping),
            [run_on, rest @ ..] if is_word(run_on, "run-on") && stepping.to.is_none() => {
                (stepping.run_on, words) = (true, rest)
            }
            [to, phase, rest @ ..] if is_word(to, "to") && !stepping.run_on => {
                (stepping.to, words) = (Some(phase.text.as_str()), rest)
            }
            [defaults, rest @ ..] if is_word(defaults, "defaults") => (stepping.defaults, words) = (true, rest),
            _ => return Err(Refusal::Unreadable(STEP_USAGE.into())),
        }
    }
}

/// A refused line that has a flag of the shell's is told how it would be written here.
pub fn with_advice(refusal: Refusal, words: &[Word]) -> Refusal {
    if words.iter().any(|word| !word.whole && word.text.starts_with("--")) {
        Refusal::Unreadable(format!("{refusal}. This line takes plain words and no flags; Tab lists them"))
    } else {
        refusal
    }
}
