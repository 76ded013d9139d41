//! What a form allows, listed by walking it as a picker would.

use crate::{
    club::ClubGame,
    engine::Page,
    form::{FormId, Offer, Picks, Prompt, PromptKind, Value, Word},
    names::Named,
    text::or_list,
};
use itertools::Itertools;

/// How many words deep an order is followed, as in "raze and move".
const MOST_WORDS: usize = 3;
/// A form that asks for more gets no example.
const MOST_FIELDS: usize = 40;

/// Each way to begin the form, with what may follow it. Then what there is to know of those options.
pub fn choices(game: &ClubGame, form: &FormId) -> Page {
    let mut walk = Walk { game, form, rows: Vec::new(), hints: Vec::new() };
    walk.follow(&[], "");
    let mut page = Page::default();
    page.table(&[], walk.rows);
    // Several verbs often share their targets, which need describing only once.
    let hints = walk.hints.into_iter().filter(|offer| !offer.hint.is_empty()).unique_by(|offer| offer.label.clone());
    page.table(&["Option", "Notes"], hints.map(|offer| vec![offer.label, offer.hint.trim().into()]));
    page
}

/// One way to fill a form in.
pub struct Example {
    pub words: String,
    /// What each of the words stands for.
    pub fields: Vec<String>,
}

/// The first option of the first field, and the defaults of the others.
pub fn example(game: &ClubGame, form: &FormId) -> Option<Example> {
    let mut picked = Vec::new();
    let mut fields = Vec::new();
    while picked.len() <= MOST_FIELDS {
        let Some(Prompt { prompt, kind, default }) = Picks::run(&picked, |picks| game.fill(form, picks)).ok()?.next
        else {
            let word = |value: &Value| match value {
                Value::Skip => None,
                Value::Section(section) => Some(section.name(game.names())),
                Value::Text(text) => Some(Word::quote(text)),
                _ => Some(value.name(game.names())),
            };
            return Some(Example { words: picked.iter().filter_map(word).join(" "), fields });
        };
        let value = match kind {
            PromptKind::Choice(offers) if fields.is_empty() => {
                offers.into_iter().map(|offer| offer.value).find(|value| *value != Value::Skip)?
            }
            PromptKind::Amount(range) => default.unwrap_or(Value::Amount(*range.end())),
            _ => default?,
        };
        fields.extend((value != Value::Skip).then_some(prompt));
        picked.push(value);
    }
    None
}

struct Walk<'a> {
    game: &'a ClubGame,
    form: &'a FormId,
    rows: Vec<Vec<String>>,
    hints: Vec<Offer>,
}

impl Walk<'_> {
    /// Lists what may come after `picked`. `help` is the hint of the last word that had one.
    fn follow(&mut self, picked: &[Value], help: &str) {
        let Ok(Picks { next, trail, .. }) = Picks::run(picked, |picks| self.game.fill(self.form, picks)) else {
            return;
        };
        let words = trail.iter().map(|entered| &entered.words).join(" ");
        match next {
            Some(Prompt { kind: PromptKind::Choice(offers), .. })
                if picked.len() < MOST_WORDS && are_words(&offers) =>
            {
                for offer in offers {
                    let help = if offer.hint.is_empty() { help } else { &offer.hint };
                    self.follow(&[picked, std::slice::from_ref(&offer.value)].concat(), help);
                }
            }
            Some(prompt) => {
                let next = self.describe(&prompt);
                let words = if words.is_empty() { "choose".into() } else { words };
                self.rows.push(vec![words, [help, &next].iter().filter(|part| !part.is_empty()).join("; ")]);
            }
            None if !words.is_empty() => self.rows.push(vec![words, help.into()]),
            None => {}
        }
    }

    fn describe(&mut self, Prompt { prompt, kind, .. }: &Prompt) -> String {
        match kind {
            PromptKind::Choice(offers) => {
                self.hints.extend(offers.iter().filter(|offer| offer.value != Value::Skip).cloned());
                let option = |offer: &Offer| match offer.value {
                    Value::Section(section) => section.name(self.game.names()),
                    _ => offer.label.clone(),
                };
                format!("{prompt}: {}", or_list(offers.iter().map(option)))
            }
            PromptKind::Amount(range) => format!("{prompt}: {} to {}", range.start(), range.end()),
            PromptKind::Text | PromptKind::Dice => prompt.clone(),
        }
    }
}

fn are_words(offers: &[Offer]) -> bool {
    offers.iter().all(|offer| matches!(offer.value, Value::Term(_) | Value::Skip))
}
