//! The section that a field takes from a clause.

use super::fitter::Fitter;
use crate::{
    engine::{Field, Pick, Refusal, Value, words::ORIGIN},
    map::SectionId,
    message::{
        grammar::{Arg, Mark, Match, Words},
        unreadable,
    },
    text::{could_be, quoted},
};
use itertools::Itertools;

/// The one section that an argument means. Of several, `likely` may leave one.
pub fn section(words: &Words, arg: &Arg, likely: &[SectionId], notes: &mut Vec<String>) -> Result<SectionId, Refusal> {
    let (map, typed) = (&words.known.names.map, words.source(arg.tokens.clone()));
    let Some(found) = &arg.place else { return unreadable(map.unknown(typed, likely)) };
    let mut meanings = found.meanings.clone();
    if found.by != Match::Misspelt && meanings.iter().any(|meaning| likely.contains(meaning)) {
        meanings.retain(|meaning| likely.contains(meaning));
    }
    let [section] = meanings[..] else {
        return unreadable(could_be(typed, meanings.iter().map(|&meaning| map.title(meaning))));
    };
    if !matches!(found.by, Match::Id | Match::Name) || found.meanings.len() > 1 {
        notes.push(format!("read {} as {}", quoted(typed), map.title(section)));
    }
    Ok(section)
}

impl<'a> Fitter<'a> {
    pub(super) fn place(&mut self, field: &Field, options: &[Value]) -> Result<Value, Refusal> {
        let likely: Vec<SectionId> = options.iter().filter_map(Pick::from_value).collect();
        let arg = if field.prompt == ORIGIN { self.start()? } else { self.goal() };
        let Some(mut arg) = arg.cloned() else { return self.unsaid(field, options, likely) };
        // A name that is not known is refused whole.
        while let Some(next) =
            self.take(|next| !arg.is_understood() && !next.is_understood() && next.tokens.start == arg.tokens.end)
        {
            arg.tokens.end = next.tokens.end;
        }
        if let Some(seats) = arg.place.as_mut().filter(|place| place.by == Match::Seat) {
            let own = self.words.scene.seats().find(|(_, faction)| Some(*faction) == self.faction);
            let Some((own, _)) = own else { return self.lacking(field, options) };
            seats.meanings = vec![own];
        }
        section(self.words, &arg, &likely, &mut self.notes).map(Value::Section)
    }

    fn unsaid(&mut self, field: &Field, options: &[Value], likely: Vec<SectionId>) -> Result<Value, Refusal> {
        let is_all_said = self.question.is_some() && !field.earlier.is_empty() && self.args.is_empty();
        let only = match options {
            _ if field.prompt == ORIGIN => {
                self.origins = likely;
                self.origin
            }
            // "Green fortifies", with one pin.
            [Value::Section(only)] if is_all_said => Some(*only),
            _ => None,
        };
        let Some(only) = only.filter(|_| self.words.known.is_lenient) else { return self.lacking(field, options) };
        let title = self.words.known.names.map.title(only);
        self.notes.push(format!("took {title}, since nothing else fits"));
        Ok(Value::Section(only))
    }

    /// The argument that says where troops set out from.
    fn start(&mut self) -> Result<Option<&'a Arg>, Refusal> {
        if let Some(marked) = self.take(Arg::is_start) {
            return Ok(Some(marked));
        }
        let Some(goal) = self.args.iter().position(|arg| arg.mark == Mark::To) else {
            let is_route = self.args.iter().filter(|arg| arg.mark != Mark::Amount).count() > 1;
            return Ok(self.take(|arg| is_route && arg.mark != Mark::Amount));
        };
        let is_bare = |arg: &&Arg| matches!(arg.mark, Mark::None | Mark::At) && arg.place.is_some();
        match self.args[..goal].iter().positions(is_bare).collect_vec()[..] {
            [] => Ok(None),
            [index] => Ok(Some(self.args.remove(index))),
            _ => unreadable("which number is the section, and which the amount? Write \"from\" before the section"),
        }
    }

    /// The argument for any other section.
    fn goal(&mut self) -> Option<&'a Arg> {
        let may_be = |arg: &Arg| {
            arg.mark != Mark::Amount && (arg.place.is_some() || arg.number.is_some() || !arg.is_understood())
        };
        // Where amounts are moved, what is marked or named as a place goes before a bare number.
        let moves_amounts = !self.words.scene.has_pieces();
        self.take(|arg| moves_amounts && may_be(arg) && matches!(arg.mark, Mark::To | Mark::At | Mark::Standing))
            .or_else(|| {
                self.take(|arg| moves_amounts && arg.place.is_some() && arg.number.is_none() && !arg.is_start())
            })
            .or_else(|| self.take(|arg| may_be(arg) && !arg.is_start()))
    }
}
