//! Commands as words: what the command line reads, and what the history records.
//!
//! `order red-1 move 37`, `answer retreat/red-1 8`, `result 7 winner red-1`, `roll terrain/red-1 3`,
//! `ally red blue`, `step`, `end`.

use super::{
    Actor, BattleId, Chore, Command, Domain, FormId, Game, Named, Names, Pick, Picks, PromptKind, Question, Refusal,
    Subject, Terms, Value, Viewer, Word,
    words::{Reader, print},
};
use crate::text::{fold, mend_among, nearest, or_list, quoted};

pub(super) const STEP: &str = "step";
pub(super) const END: &str = "end";
/// The commands that every rule set has. Its own actions come on top.
pub(super) const COMMAND_WORDS: [&str; 6] = ["order", "answer", "result", "roll", STEP, END];

pub fn print_command(command: &Command, names: &Names) -> String {
    let (form, values) = match command {
        Command::Enter { form, values } => (form, values.as_slice()),
        Command::Step => return STEP.into(),
        Command::End => return END.into(),
    };
    let head = match (form, values.split_last()) {
        (FormId::Order(subject), _) => format!("order {}", subject.value().id(names)),
        (FormId::Answer(label), _) => format!("answer {label}"),
        (FormId::Result(battle), _) => format!("result {}", battle.name(names)),
        (FormId::Action(action), _) => action.id.into(),
        (FormId::Chore(chore), _) => chore.id().into(),
        (FormId::Roll, Some((faces, label))) => {
            let label: Vec<String> =
                label.iter().filter(|part| **part != Value::Skip).map(|part| part.id(names)).collect();
            return format!("roll {} {}", label.join("/"), faces.id(names));
        }
        (FormId::Roll, None) => "roll".into(),
    };
    format!("{head} {}", print(values, names)).trim_end().into()
}

/// Whether canonical words only move the campaign on, and enter nothing.
pub(super) fn moves_on(words: &str) -> bool {
    [STEP, END].contains(&words)
}

/// Reads any command. Words that start with none are an order.
pub fn read_command(game: &dyn Game, words: &[Word]) -> Result<Command, Refusal> {
    read_words(game, Actor::Organizer, words)
}

/// As [`read_command`], but no refusal tells of what `actor` may not know. A general need not name the faction.
pub fn read_command_as(game: &dyn Game, actor: Actor, words: &[Word]) -> Result<Command, Refusal> {
    read_words(game.redacted(actor.viewer(game)).as_ref(), actor, words)
}

fn read_words(game: &dyn Game, actor: Actor, words: &[Word]) -> Result<Command, Refusal> {
    match words {
        [only] if fold(&only.text) == STEP => Ok(Command::Step),
        [only] if fold(&only.text) == END => Ok(Command::End),
        _ => {
            let (form, mut rest) = read_head(game, words)?;
            // A faction may be called "Seal Clan" or "Ready Guard".
            if let (FormId::Chore(_), false) = (&form, words[0].whole)
                && let Ok(order) = order_head(game, words)
                && actor.may_fill(game, &order.0).is_ok()
                && let Ok(command) = fill_from(game, order.0, &order.1)
            {
                return Ok(command);
            }
            actor.may_fill(game, &form)?;
            let missing = match form {
                FormId::Chore(Chore::Ready | Chore::Unready) => rest.is_empty(),
                FormId::Action(_) => rest.len() == 1,
                _ => false,
            };
            rest.extend(actor.faction().filter(|_| missing).map(|own| Word::whole(&game.names().faction(own).id)));
            let subject = form.subject();
            fill_from(game, form, &rest)
                .or_else(|refusal| subject.and_then(|subject| answer_for(game, actor, subject, &rest)).ok_or(refusal))
        }
    }
}

/// What reads like an order may answer an open question: "Red 1 move 11" for `move/red-1`, or "Red pass" for a go.
fn answer_for(game: &dyn Game, actor: Actor, subject: Subject, words: &[Word]) -> Option<Command> {
    let id = subject.value().id(game.names());
    game.questions().iter().find_map(|Question { label, .. }| {
        let (kind, _) = label.split_once('/').filter(|(_, about)| *about == id)?;
        actor.may_fill(game, &FormId::Answer(label.clone())).ok()?;
        match words {
            [verb, rest @ ..] if fold(&verb.text) == fold(kind) && !rest.is_empty() => {
                read_answer(game, label, rest).ok()
            }
            [] => None,
            _ => read_answer(game, label, words).ok().filter(|answer| game.is_order(answer)),
        }
    })
}

/// Reads "Red 1 move 37".
pub fn read_order(game: &dyn Game, words: &[Word]) -> Result<Command, Refusal> {
    let (form, rest) = order_head(game, words)?;
    fill_from(game, form, &rest)
}

pub fn read_answer(game: &dyn Game, label: &str, words: &[Word]) -> Result<Command, Refusal> {
    fill_from(game, FormId::Answer(label.into()), words)
}

/// Fills `form` from the words that follow its name.
pub fn fill_from(game: &dyn Game, form: FormId, words: &[Word]) -> Result<Command, Refusal> {
    if let FormId::Chore(chore @ (Chore::Overrule | Chore::Admit | Chore::Withdraw)) = form {
        return super::umpire::read(game, chore, words);
    }
    // A text without quotes takes the rest of the line. If that leaves fields empty, each word may be one.
    let word_by_word = || game.fill(&form, &mut Reader { texts_are_words: true, ..Reader::new(words) });
    let values = game.fill(&form, &mut Reader::new(words)).or_else(|halt| word_by_word().map_err(|_| halt))?;
    Ok(Command::Enter { form, values })
}

/// The values that a roll's label stands for: the fields of its form before the dice.
pub fn roll_parts(game: &dyn Game, label: &str) -> Vec<Value> {
    let words: Vec<Word> = label.split('/').chain(["1"]).map(Word::whole).collect();
    let mut reader = Reader::new(&words);
    let _ = game.fill(&FormId::Roll, &mut reader);
    reader.read.pop();
    // A picker passes by itself over an optional part that has no option, and must not be given it.
    let mut parts = reader.read;
    let at_dice = |parts: &[Value]| {
        let mut picks = Picks::new(parts);
        game.fill(&FormId::Roll, &mut picks).is_err()
            && picks.next.is_some_and(|next| matches!(next.kind, PromptKind::Dice))
    };
    if parts.last() == Some(&Value::Skip) && !at_dice(&parts) {
        parts.pop();
    }
    parts
}

/// The form that `words` open with, and the words that fill it.
pub(super) fn read_head(game: &dyn Game, words: &[Word]) -> Result<(FormId, Vec<Word>), Refusal> {
    let Some((first, rest)) = words.split_first() else { return order_head(game, words) };
    let verb = fold(&first.text);
    let action = game.actions().iter().find(|action| action.spellings().any(|spelling| fold(spelling) == verb));
    let chore = Chore::ALL.iter().find(|chore| chore.term().spellings().any(|spelling| fold(spelling) == verb));
    let form = action.map(FormId::Action).or(chore.copied().map(FormId::Chore));
    let head = match (verb.as_str(), form) {
        ("order", _) => order_head(game, rest),
        ("answer", _) => match rest.split_first() {
            Some((label, rest)) => Ok((FormId::Answer(question_label(game, &label.text)), rest.to_vec())),
            None => Err(Refusal::Unreadable("the question is missing".into())),
        },
        ("result", _) => battle_head(game, rest).map(|(battle, rest)| (FormId::Result(battle), rest)),
        ("roll", _) => {
            let label = rest.iter().take(1).flat_map(|label| label.text.split('/').map(Word::whole));
            Ok((FormId::Roll, label.chain(rest.iter().skip(1).cloned()).collect()))
        }
        (_, Some(form)) => Ok((form, rest.to_vec())),
        _ => {
            let known = COMMAND_WORDS.into_iter().chain(game.actions().iter().chain(Chore::TERMS).map(|term| term.id));
            return order_head(game, words).map_err(|refusal| match nearest(&verb, known) {
                Some(word) if word == verb => Refusal::Unreadable(format!("`{word}` takes no more words here")),
                Some(word) => {
                    Refusal::Unreadable(format!("no command or faction {}; did you mean {word}?", quoted(&first.text)))
                }
                None => refusal,
            });
        }
    };
    // A faction may be called "Order of the Sun" or "Roll Call".
    head.or_else(|refusal| if first.whole { Err(refusal) } else { order_head(game, words).map_err(|_| refusal) })
}

fn order_head(game: &dyn Game, words: &[Word]) -> Result<(FormId, Vec<Word>), Refusal> {
    let mut reader = Reader::new(words);
    match reader.name(Domain::Subjects, &[], game.names())?.as_ref().and_then(Subject::from_value) {
        Some(subject) => Ok((FormId::Order(subject), reader.rest.to_vec())),
        None => Err(Refusal::Unreadable(reader.unknown("the order", Domain::Subjects, &[], game.names()))),
    }
}

/// The label of the open question that `typed` means, with its pieces written in any way.
fn question_label(game: &dyn Game, typed: &str) -> String {
    let names = game.names();
    let same = |(typed, known): (&str, &str)| {
        fold(typed) == fold(known)
            || matches!(names.piece_candidates(typed)[..], [piece] if names.piece_id(piece) == known)
    };
    let means = |label: &&String| {
        label.split('/').count() == typed.split('/').count() && typed.split('/').zip(label.split('/')).all(same)
    };
    let labels = || game.questions().iter().map(|question| &question.label);
    labels().find(|label| *label == typed).or_else(|| labels().find(means)).map_or(typed, String::as_str).into()
}

/// The battle with this id, or in the section of this name.
pub fn find_battle(game: &dyn Game, typed: &str) -> Result<BattleId, Refusal> {
    battle_head(game, &[Word::whole(typed)]).map(|(battle, _)| battle)
}

fn battle_head(game: &dyn Game, words: &[Word]) -> Result<(BattleId, Vec<Word>), Refusal> {
    let names = game.names();
    let views = game.view(Viewer::Public).panes.battles;
    let battles: Vec<BattleId> = views.iter().map(|battle| battle.id).collect();
    let ids: Vec<String> = battles.iter().map(|battle| battle.name(names)).collect();
    let Some((first, rest)) = words.split_first() else {
        return Err(Refusal::Unreadable(format!("the battle is missing{}", mend_among("", &ids))));
    };
    if let Some(index) = ids.iter().position(|id| id.eq_ignore_ascii_case(&first.text)) {
        return Ok((battles[index], rest.to_vec()));
    }
    let sites: Vec<_> = battles
        .iter()
        .filter_map(|battle| if let BattleId::At(at) = battle { Some(at.value()) } else { None })
        .collect();
    let listed = views.iter().zip(&ids).map(|(battle, id)| match (battle.id, battle.at) {
        (BattleId::Numbered(_), Some(at)) => format!("{id} (in {})", at.name(names)),
        _ => id.clone(),
    });
    let mut reader = Reader::new(words);
    match reader
        .name(Domain::Sections, &sites, names)?
        .filter(|site| sites.contains(site))
        .as_ref()
        .and_then(Pick::from_value)
    {
        Some(site) => Ok((BattleId::At(site), reader.rest.to_vec())),
        None if game.is_over() => Err(Refusal::Over),
        None if ids.is_empty() => Err(Refusal::NotNow("there is no battle now".into())),
        None => Err(Refusal::Unreadable(format!(
            "no battle {}; choose {}. To change a settled one, use `undo` or `correct`",
            quoted(&first.text),
            or_list(listed)
        ))),
    }
}
