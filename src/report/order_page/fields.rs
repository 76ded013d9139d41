//! Forms as data: each field with its options, and the field that each option leads to.
//!
//! Equal fields and options are listed once, so a path of several steps takes room for its places, not for its routes.

use crate::{
    club::{ClubGame, View},
    engine::Question,
    form::{self, Filler, FormId, Halt, Picks, Prompt, PromptKind, Value, Word},
    map::SectionId,
    names::{Names, Subject},
    report::Wording,
    sorting::Ordered,
};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// A form is followed along so many options, which a page's questions share. What lies beyond them is typed.
const MOST_BRANCHES: usize = 6000;
/// After so many fields of a path or a list, two that offer the same are taken to go on the same.
const EXACT_FIELDS: usize = 3;

/// All the forms of a page. The script's types say what each key means.
#[derive(Default, Serialize)]
pub struct Fields {
    fields: Listing<Field>,
    options: Listing<Choice>,
    prompts: Listing<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Field {
    prompt: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lead: Vec<String>,
    #[serde(flatten)]
    kind: Kind,
    /// One for each option, or one in all. `None` ends the form.
    next: Vec<Option<usize>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Kind {
    Choice {
        options: Vec<usize>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        origin: bool,
    },
    Amount {
        least: i64,
        most: i64,
        usual: i64,
    },
    Text {
        usual: String,
    },
    Rest,
}

/// Its word, its label, its hint and its section.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Choice(String, String, String, Option<usize>);

/// A form among the [`Fields`].
pub struct Start {
    /// `None` if there is nothing to fill in.
    pub field: Option<usize>,
    pub has_amounts: bool,
    /// Each way to fill it in that was followed to its end.
    pub ways: Vec<Vec<Value>>,
}

/// One way to begin a form, by where it leads.
enum Branch {
    Refused,
    Complete(Vec<Value>),
    /// It goes on as this other branch does.
    Like(usize),
    /// Its `next` holds branches.
    Asks(Field),
}

/// What forms are walked on, and worded by.
pub struct Source<'a> {
    /// Redacted for the page's reader.
    pub game: &'a ClubGame,
    pub view: &'a View,
    pub wording: &'a Wording,
    /// Those that the page shows.
    pub questions: &'a [Question],
}

impl Fields {
    /// `None` if the form cannot be filled in.
    pub fn add(&mut self, source: &Source, form: &FormId) -> Option<Start> {
        self.add_rest(source, form, &[])
    }

    /// As [`Self::add`], for what follows `opening`.
    pub fn add_rest(&mut self, source: &Source, form: &FormId, opening: &[Value]) -> Option<Start> {
        let branches = self.walk(source, form, opening, true).or_else(|| self.walk(source, form, opening, false))?;
        let has_amounts = branches.iter().any(|it| matches!(it, Branch::Asks(Field { kind: Kind::Amount { .. }, .. })));
        // A field's branches come after it, so going backwards finds them listed. One that is refused is left out.
        let mut listed: BTreeMap<usize, Option<usize>> = BTreeMap::new();
        let own = |index: usize| if let Branch::Like(other) = branches[index] { other } else { index };
        for (index, branch) in branches.iter().enumerate().rev() {
            match branch {
                Branch::Refused | Branch::Like(_) => {}
                Branch::Complete(_) => _ = listed.insert(index, None),
                Branch::Asks(field) => {
                    let leads: Vec<_> = field.next.iter().flatten().map(|&next| listed.get(&own(next))).collect();
                    let mut field =
                        Field { next: leads.iter().flatten().map(|next| **next).collect(), ..field.clone() };
                    if let Kind::Choice { options, .. } = &mut field.kind {
                        *options = options.iter().zip(&leads).filter_map(|(&it, next)| next.map(|_| it)).collect();
                    }
                    if !field.next.is_empty() || field.kind == Kind::Rest {
                        listed.insert(index, Some(self.fields.number(field)));
                    }
                }
            }
        }
        let ways = branches.into_iter().filter_map(|it| if let Branch::Complete(way) = it { Some(way) } else { None });
        listed.get(&0).map(|&field| Start { field, has_amounts, ways: ways.collect() })
    }

    /// Breadth first, so that a form which is too large loses only its last fields. With `joins`, it gives up at a late
    /// amount or text, which may be about any of the choices before it.
    fn walk(&mut self, source: &Source, form: &FormId, opening: &[Value], joins: bool) -> Option<Vec<Branch>> {
        let budget = MOST_BRANCHES / if form.subject().is_some() { 1 } else { source.questions.len().max(1) };
        let mut begun: Vec<Vec<Value>> = vec![opening.to_vec()];
        let mut branches = Vec::new();
        let mut seen: BTreeMap<(usize, Field), usize> = BTreeMap::new();
        while let Some(picked) = begun.get(branches.len()).cloned() {
            let mut probe = Probe { picks: Picks::new(&picked), left: picked.len(), lead: Vec::new(), origin: false };
            let outcome = source.game.fill(form, &mut probe);
            let Some(prompt) = probe.picks.next else {
                branches.push(outcome.map_or(Branch::Refused, Branch::Complete));
                continue;
            };
            let count = if let PromptKind::Choice(offers) = &prompt.kind { offers.len() } else { 1 };
            let lead = probe.lead.iter().map(|value| word(value, source.game.names())).collect();
            let mut field = Field {
                prompt: self.prompts.number(source.wording.of(&prompt.prompt)),
                lead,
                kind: Kind::Rest,
                next: Vec::new(),
            };
            let mut values = Vec::new();
            if picked.is_empty() || begun.len() + count <= budget {
                (field.kind, values) = self.kind(source, prompt, probe.origin);
            }
            if joins && picked.len() >= EXACT_FIELDS {
                if matches!(field.kind, Kind::Amount { .. } | Kind::Text { .. }) {
                    return None;
                }
                let first = *seen.entry((picked.len(), field.clone())).or_insert(branches.len());
                if first < branches.len() {
                    branches.push(Branch::Like(first));
                    continue;
                }
            }
            field.next = (begun.len()..).take(values.len()).map(Some).collect();
            begun.extend(values.into_iter().map(|value| [&picked[..], &[value]].concat()));
            branches.push(Branch::Asks(field));
        }
        Some(branches)
    }

    /// Also gives the values to go on with. An amount or a text is followed with its usual value only.
    fn kind(&mut self, source: &Source, Prompt { kind, default, .. }: Prompt, origin: bool) -> (Kind, Vec<Value>) {
        match (kind, default) {
            (PromptKind::Choice(offers), _) => {
                let options = offers.iter().map(|offer| self.options.number(Choice::of(offer, source))).collect();
                (Kind::Choice { options, origin }, offers.into_iter().map(|offer| offer.value).collect())
            }
            (PromptKind::Amount(range), default) => {
                let (least, most) = range.into_inner();
                let usual = if let Some(Value::Amount(usual)) = default { usual.min(most).max(least) } else { least };
                (Kind::Amount { least, most, usual }, vec![Value::Amount(usual)])
            }
            (PromptKind::Text, Some(Value::Text(usual))) => {
                (Kind::Text { usual: usual.clone() }, vec![Value::Text(usual)])
            }
            (PromptKind::Text | PromptKind::Dice, _) => (Kind::Rest, Vec::new()),
        }
    }
}

impl Choice {
    fn of(form::Offer { value, label, hint }: &form::Offer, Source { view, wording, .. }: &Source) -> Self {
        let at = match *value {
            Value::Section(at) => Some(at),
            Value::Piece(piece) => view.piece(Subject::Piece(piece)).and_then(|piece| piece.at),
            _ => None,
        };
        Self(word(value, &view.names), label.clone(), wording.of(hint.trim()), at.map(SectionId::index))
    }
}

fn word(value: &Value, names: &Names) -> String {
    if let Value::Text(text) = value { Word::quote(text) } else { value.id(names) }
}

/// Fills a form as a picker does, and notes what that does not show.
struct Probe<'a> {
    picks: Picks<'a>,
    /// How many picked values are still to come.
    left: usize,
    /// The fields since the last pick that a picker passes over, but that a written order has.
    lead: Vec<Value>,
    origin: bool,
}

impl Filler for Probe<'_> {
    fn fill(&mut self, field: &form::Field, names: &Names) -> Result<Value, Halt> {
        self.origin = field.is_origin;
        let value = self.picks.fill(field, names)?;
        match field.foregone() {
            Some(_) if self.left == 0 => self.lead.push(value.clone()),
            Some(_) => {}
            None => self.left -= 1,
        }
        Ok(value)
    }
}

/// A list that has each thing once.
struct Listing<T>(BTreeMap<T, usize>);

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Ord> Listing<T> {
    fn number(&mut self, thing: T) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Listing<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().ordered_by_key(|(_, number)| **number).map(|(thing, _)| thing))
    }
}
