//! The name of a roll or a question, unique in its turn: `terrain/red-1`, `dissolve/red/2`.

use super::{Choice, FactionId, Form, Halt, Names, Pick, PieceId, Refusal, Rules, Terms, Value, World};
use crate::{dice::Face, map::SectionId};
use itertools::Itertools;

/// Room for most labels' text, so that it need not grow.
const USUAL_LENGTH: usize = 32;

#[derive(Debug, Clone)]
pub struct Label {
    pub(super) kind: &'static super::Term,
    parts: Vec<Value>,
}

impl Label {
    pub fn new(kind: impl Terms, subject: impl Pick) -> Self {
        Self { kind: kind.term(), parts: vec![subject.value()] }
    }

    /// A question for the organizer, which is about no faction.
    pub fn general(kind: impl Terms) -> Self {
        Self { kind: kind.term(), parts: Vec::new() }
    }

    pub fn and(mut self, part: impl Pick) -> Self {
        self.parts.push(part.value());
        self
    }

    pub fn numbered(mut self, number: u32) -> Self {
        self.parts.push(Value::Amount(number.into()));
        self
    }

    /// The kind of roll or question, if it is one of `T`.
    pub fn kind<T: Terms>(&self) -> Option<T> {
        T::from_id(self.kind.id)
    }

    /// What follows the kind at `index`, if it is a `T`.
    pub fn part<T: Pick>(&self, index: usize) -> Option<T> {
        T::from_value(self.parts.get(index)?)
    }

    pub fn text(&self, names: &Names) -> String {
        let mut text = String::with_capacity(USUAL_LENGTH);
        text.push_str(self.kind.id);
        self.parts.iter().fold(text, |text, part| text + "/" + &part.id(names))
    }

    /// The faction that the label is about.
    pub(super) fn faction(&self) -> Option<FactionId> {
        self.parts.iter().find_map(super::Subject::from_value).map(super::Subject::faction)
    }
}

/// A [`Rules::roll_form`] over a list of all the rolls that the turn could bring, with their dice's sides.
pub fn choose_roll<Kind: Terms, R: Rules>(
    form: &mut Form,
    world: World<R>,
    mut rolls: Vec<(Label, Face)>,
) -> Result<(Label, Face), Halt> {
    let unrolled = |rolls: &[(Label, Face)]| -> Vec<Label> {
        rolls.iter().map(|(label, _)| label).filter(|label| !world.has_rolled(label)).cloned().collect()
    };
    let to_come = unrolled(&rolls);
    let kinds = Kind::ALL.iter().copied().filter(|kind| to_come.iter().any(|label| label.kind == kind.term()));
    let kind = form.choose(Choice::new("the roll", kinds).otherwise(&|_| Ok(())))?;
    rolls.retain(|(label, _)| label.kind == kind.term());
    for index in 0.. {
        let offered: Vec<Value> = unrolled(&rolls).iter().filter_map(|label| label.parts.get(index).cloned()).collect();
        let may_end = |label: &Label| label.parts.len() == index && (offered.is_empty() || !world.has_rolled(label));
        let ends = rolls.iter().any(|(label, _)| may_end(label));
        let part = match rolls.iter().find_map(|(label, _)| label.parts.get(index)) {
            Some(Value::Faction(_)) => choose_part::<FactionId>(form, &offered, ends)?,
            Some(Value::Piece(_)) => choose_part::<PieceId>(form, &offered, ends)?,
            Some(_) => choose_part::<SectionId>(form, &offered, ends)?,
            None => break,
        };
        rolls.retain(|(label, _)| label.parts.get(index) == part.as_ref());
    }
    rolls.pop().ok_or_else(|| Refusal::NotNow(format!("this turn can bring no such {} roll", kind.id())).into())
}

fn choose_part<T: Pick>(form: &mut Form, offered: &[Value], optional: bool) -> Result<Option<Value>, Halt> {
    let names = form.names;
    let options = offered.iter().unique_by(|part| part.id(names)).filter_map(T::from_value);
    let choice = Choice::new("what it is for", options).otherwise(&|_| Ok(()));
    Ok(if optional { form.maybe("nothing more", choice)? } else { Some(form.choose(choice)?) }.map(|part| part.value()))
}
