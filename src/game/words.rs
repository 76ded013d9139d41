//! Reads a game's orders, answers, results and throws from typed words.

use super::Game;
use crate::{
    engine::{Outcome, Viewer},
    form::{
        BattleId, Command, Domain, FormId, Pick, Picks, Prompt, PromptKind, Reader, Refusal, Value, Word, not_now,
        read_values, unreadable,
    },
    names::{Named, Subject},
    text::{fold_alike, or_list, quoted, suggest_among},
};

impl dyn Game + '_ {
    /// Reads "Red 1 move 37".
    pub fn read_order(&self, words: &[Word]) -> Result<Command, Refusal> {
        let (form, rest) = self.order_head(words)?;
        self.fill_from(form, &rest)
    }

    pub fn read_answer(&self, label: &str, words: &[Word]) -> Result<Command, Refusal> {
        self.fill_from(FormId::Answer(label.into()), words)
    }

    /// Fills `form` from the words that follow its name.
    pub fn fill_from(&self, form: FormId, words: &[Word]) -> Result<Command, Refusal> {
        Ok(Command::Enter { values: read_values(words, &|filler| self.fill(&form, filler))?, form })
    }

    /// The values that a roll's label stands for: the fields of its form before the dice.
    pub fn roll_parts(&self, label: &str) -> Vec<Value> {
        let words: Vec<Word> = label.split('/').chain(["1"]).map(Word::whole).collect();
        let mut reader = Reader::new(&words);
        let _ = self.fill(&FormId::Roll, &mut reader);
        reader.read.pop();
        // A picker passes by itself over an optional part that has no option, and must not be given it.
        let mut parts = reader.read;
        let at_dice = |parts: &[Value]| {
            let picks = Picks::run(parts, |picks| self.fill(&FormId::Roll, picks));
            matches!(picks, Ok(Picks { next: Some(Prompt { kind: PromptKind::Dice, .. }), .. }))
        };
        if parts.last() == Some(&Value::Skip) && !at_dice(&parts) {
            parts.pop();
        }
        parts
    }

    pub(crate) fn order_head(&self, words: &[Word]) -> Result<(FormId, Vec<Word>), Refusal> {
        let mut reader = Reader::new(words);
        match reader.name(Domain::Subjects, &[], self.names())?.as_ref().and_then(Subject::from_value) {
            Some(subject) => Ok((FormId::Order(subject), reader.rest.to_vec())),
            None => unreadable(reader.unknown("the order", Domain::Subjects, &[], self.names())),
        }
    }

    /// The label of the open question that `typed` means, with its pieces written in any way.
    pub(crate) fn question_label(&self, typed: &str) -> String {
        let names = self.names();
        let same = |(typed, known): (&str, &str)| {
            fold_alike(typed, known)
                || matches!(names.piece_candidates(typed)[..], [piece] if names.piece_id(piece) == known)
        };
        let means = |label: &&String| {
            label.split('/').count() == typed.split('/').count() && typed.split('/').zip(label.split('/')).all(same)
        };
        let labels = || self.questions().iter().map(|question| &question.label);
        labels().find(|label| *label == typed).or_else(|| labels().find(means)).map_or(typed, String::as_str).into()
    }

    /// The battle with this id, or in the section of this name.
    pub fn find_battle(&self, typed: &str) -> Result<BattleId, Refusal> {
        self.battle_head(&[Word::whole(typed)]).map(|(battle, _)| battle)
    }

    pub(crate) fn battle_head(&self, words: &[Word]) -> Result<(BattleId, Vec<Word>), Refusal> {
        let names = self.names();
        let views = self.view(Viewer::Public).panes.battles;
        let battles: Vec<BattleId> = views.iter().map(|battle| battle.id).collect();
        let ids: Vec<String> = battles.iter().map(|battle| battle.name(names)).collect();
        let Some((first, rest)) = words.split_first() else {
            return unreadable(format!("the battle is missing{}", suggest_among("", &ids)));
        };
        if let Some(index) = ids.iter().position(|id| id.eq_ignore_ascii_case(&first.text)) {
            return Ok((battles[index], rest.to_vec()));
        }
        let sites: Vec<_> = battles.iter().filter_map(|battle| battle.section()).map(Value::Section).collect();
        let listed = views.iter().zip(&ids).map(|(battle, id)| match (battle.id, battle.at) {
            (BattleId::Numbered(_), Some(at)) => format!("{id} (in {})", at.name(names)),
            _ => id.clone(),
        });
        let mut reader = Reader::new(words);
        let named = reader.name(Domain::Sections, &sites, names)?.filter(|site| sites.contains(site));
        match named.as_ref().and_then(Pick::from_value) {
            Some(site) => Ok((BattleId::At(site), reader.rest.to_vec())),
            None if self.is_over() => Err(Refusal::Over),
            None if ids.is_empty() => {
                not_now("there is no battle now; to change a settled one, use `undo` or `correct`")
            }
            None => unreadable(format!(
                "no battle {}; choose {}. To change a settled one, use `undo` or `correct`",
                quoted(&first.text),
                or_list(listed)
            )),
        }
    }

    /// The command that records `outcome`, with nothing more to tell.
    pub fn result_command(&self, battle: BattleId, mut outcome: Outcome) -> Result<Command, Refusal> {
        let form = FormId::Result(battle);
        Ok(Command::Enter { values: self.fill(&form, &mut outcome)?, form })
    }
}
