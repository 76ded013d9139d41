//! What Tab offers on the command line.

use super::{
    ClubGame,
    words::{COMMAND_WORDS, read_head},
};
use crate::{
    form::{Actor, ClubCommand, FormId, Reader, Terms, Word},
    names::Named,
    text::fold,
};

/// How many of [`COMMAND_WORDS`], from the first, a general may use.
const GENERALS_WORDS: usize = 3;

/// What could follow `words`.
pub fn completions(game: &ClubGame, actor: Actor, words: &[Word]) -> Vec<String> {
    let view = game.view(actor.viewer(game));
    let names = game.names();
    let allowed = |form: &FormId| actor.may_fill(game, form).is_ok();
    let forms = view.forms.iter().filter(|form| allowed(form));
    let subjects = forms.clone().filter_map(FormId::subject).map(|subject| subject.name(names));
    let first = words.first().map(|word| fold(&word.text));
    match (first.as_deref(), words.len()) {
        (None, _) => {
            let actions =
                game.actions().into_iter().filter(|action| allowed(&FormId::Action(action))).map(|action| action.id);
            let commands =
                ClubCommand::ALL.iter().filter(|command| allowed(&FormId::Club(**command))).map(|command| command.id());
            let common = &COMMAND_WORDS[..if actor == Actor::Organizer { COMMAND_WORDS.len() } else { GENERALS_WORDS }];
            common.iter().copied().chain(actions).chain(commands).map(String::from).chain(subjects).collect()
        }
        (Some("order"), 1) => subjects.collect(),
        (Some("answer"), 1) => view.game.questions.into_iter().map(|question| question.label).collect(),
        (Some("roll"), 1) if !view.rolls.is_empty() => view.game.rolls.into_iter().map(|roll| roll.label).collect(),
        (Some("result"), 1) => forms
            .filter_map(|form| if let FormId::Result(battle) = form { Some(battle.name(names)) } else { None })
            .collect(),
        _ => {
            let Some((form, rest)) = read_head(game, words).ok().filter(|(form, _)| allowed(form)) else {
                return Vec::new();
            };
            let mut reader = Reader { completions: Some(Vec::new()), ..Reader::new(&rest) };
            let _ = game.redacted(view.viewer).fill(&form, &mut reader);
            reader.completions.unwrap_or_default()
        }
    }
}
