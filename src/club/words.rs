//! Reads any command from typed words.

use super::ClubGame;
use crate::{
    engine::Question,
    form::{
        Actor, ClubCommand, Command, END, Filler, FormId, Pick, Refusal, STEP, Term, Terms, Word, read_values,
        unreadable,
    },
    names::Subject,
    text::{fold, fold_alike, nearest, quoted},
};

/// The commands that every rule set has. Its own actions come on top.
pub(super) const COMMAND_WORDS: [&str; 6] = ["order", "answer", "result", "roll", STEP, END];

/// Reads any command. Words that start with none are an order.
pub fn read_command(game: &ClubGame, words: &[Word]) -> Result<Command, Refusal> {
    read_words(game, Actor::Organizer, words)
}

/// As [`read_command`], but no refusal tells of what `actor` may not know. A general need not name the faction.
pub fn read_command_as(game: &ClubGame, actor: Actor, words: &[Word]) -> Result<Command, Refusal> {
    let mut words = words.to_vec();
    let verb = words.iter().position(|word| action_named(game, &word.text).is_some_and(|it| it.is_result));
    // "I beat Blue", "Blue beat me", "beat Blue"
    if let Some((own, verb)) = actor.faction().zip(verb) {
        let own = Word::whole(&game.names().faction(own).id);
        let is_own = |word: &&mut Word| !word.whole && ["i", "me"].contains(&&*fold(&word.text));
        words.iter_mut().filter(is_own).for_each(|word| word.clone_from(&own));
        if (verb, words.len()) == (0, 2) {
            words.insert(1, own);
        }
    }
    read_words(&game.redacted(actor.viewer(game)), actor, &words)
}

fn read_words(game: &ClubGame, actor: Actor, words: &[Word]) -> Result<Command, Refusal> {
    match words {
        [only] if fold(&only.text) == STEP => Ok(Command::Step),
        [only] if fold(&only.text) == END => Ok(Command::End),
        _ => {
            let (form, mut rest) = read_head(game, words)?;
            // A faction may be called "Seal Clan" or "Ready Guard".
            if let (FormId::Club(_), false) = (&form, words[0].whole)
                && let Ok(order) = game.order_head(words)
                && actor.may_fill(game, &order.0).is_ok()
                && let Ok(command) = game.fill_from(order.0, &order.1)
            {
                return Ok(command);
            }
            // "Red beat Blue"
            if let (Some(Subject::Faction(first)), [verb, others @ ..]) = (form.subject(), &rest[..])
                && let Some(action) = action_named(game, &verb.text).filter(|action| action.is_result)
            {
                actor.may_fill(game, &FormId::Action(action))?;
                let first = Word::whole(&game.names().faction(first).id);
                return game.fill_from(FormId::Action(action), &[&[first], others].concat());
            }
            actor.may_fill(game, &form)?;
            let missing = match form {
                FormId::Club(ClubCommand::Ready | ClubCommand::Unready) => rest.is_empty(),
                FormId::Action(_) => rest.len() == 1,
                _ => false,
            };
            rest.extend(actor.faction().filter(|_| missing).map(|own| Word::whole(&game.names().faction(own).id)));
            let subject = form.subject();
            game.fill_from(form, &rest).or_else(|refusal| {
                match subject.and_then(|subject| answer_for(game, actor, subject, &rest)) {
                    // Why the answer is illegal tells more than that this is no time for orders.
                    Some(answer) if answer.is_ok() || matches!(refusal, Refusal::NotNow(_)) => answer,
                    _ => Err(refusal),
                }
            })
        }
    }
}

/// What reads like an order may answer an open question: "Red 1 move 11" for `move/red-1`, or "Red pass" for a go.
fn answer_for(game: &ClubGame, actor: Actor, subject: Subject, words: &[Word]) -> Option<Result<Command, Refusal>> {
    let id = subject.value().id(game.names());
    let answers = game.questions().iter().filter_map(|Question { label, .. }| {
        let (kind, _) = label.split_once('/').filter(|(_, about)| *about == id)?;
        actor.may_fill(game, &FormId::Answer(label.clone())).ok()?;
        let is_go = game.is_order(&Command::Enter { form: FormId::Answer(label.clone()), values: Vec::new() });
        let read = match words {
            [verb, rest @ ..] if fold_alike(&verb.text, kind) && !rest.is_empty() => game.read_answer(label, rest),
            [] => return None,
            _ => Some(game.read_answer(label, words)).filter(|read| is_go || read.is_err())?,
        };
        (is_go || matches!(read, Ok(_) | Err(Refusal::Illegal { .. }))).then_some(read)
    });
    answers.min_by_key(Result::is_err)
}

fn action_named(game: &ClubGame, verb: &str) -> Option<&'static Term> {
    game.actions().into_iter().find(|action| action.is_spelt(verb))
}

/// The form that `words` open with, and the words that fill it.
pub(super) fn read_head(game: &ClubGame, words: &[Word]) -> Result<(FormId, Vec<Word>), Refusal> {
    let Some((first, rest)) = words.split_first() else { return game.order_head(words) };
    let verb = fold(&first.text);
    let action = action_named(game, &verb);
    let command = ClubCommand::ALL.iter().find(|command| command.term().is_spelt(&verb));
    let form = action.map(FormId::Action).or(command.copied().map(FormId::Club));
    let head = match (verb.as_str(), form) {
        ("order", _) => game.order_head(rest),
        ("answer", _) => match rest.split_first() {
            Some((label, rest)) => Ok((FormId::Answer(game.question_label(&label.text)), rest.to_vec())),
            None => unreadable("the question is missing"),
        },
        ("result", _) => game.battle_head(rest).map(|(battle, rest)| (FormId::Result(battle), rest)),
        ("roll", _) => {
            let label = rest.iter().take(1).flat_map(|label| label.text.split('/').map(Word::whole));
            Ok((FormId::Roll, label.chain(rest.iter().skip(1).cloned()).collect()))
        }
        (_, Some(form)) => Ok((form, rest.to_vec())),
        // Short for `admit NAME -`, unless it is the order of a faction such as "Join Us".
        ("join", _) if game.draws_starts() && !rest.is_empty() && game.order_head(words).is_err() => {
            let name = rest.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
            Ok((FormId::Club(ClubCommand::Admit), [vec![Word::whole(&name)], Word::split("-")].concat()))
        }
        _ => {
            let known = COMMAND_WORDS
                .into_iter()
                .chain(game.actions().into_iter().chain(ClubCommand::TERMS).map(|term| term.id));
            return game.order_head(words).map_err(|refusal| match nearest(&verb, known) {
                Some(word) if word == verb => Refusal::Unreadable(format!("`{word}` takes no more words here")),
                Some(word) => {
                    Refusal::Unreadable(format!("no command or faction {}; did you mean {word}?", quoted(&first.text)))
                }
                None => refusal,
            });
        }
    };
    // A faction may be called "Order of the Sun" or "Roll Call".
    head.or_else(|refusal| if first.whole { Err(refusal) } else { game.order_head(words).map_err(|_| refusal) })
}

impl ClubGame {
    /// Fills `form` from the words that follow its name.
    pub fn fill_from(&self, form: FormId, words: &[Word]) -> Result<Command, Refusal> {
        let fill = |filler: &mut dyn Filler| self.fill(&form, filler);
        let values = if form.overrules() { crate::overrule::read(words, &fill)? } else { read_values(words, &fill)? };
        Ok(Command::Enter { form, values })
    }
}
