//! Overrulings in words: reading them, and showing what can be typed.

use super::Because;
use crate::{
    engine::{
        Chore, Command, Domain, Field, Filler, FormId, Game, Halt, Kind, Names, Page, Pick, Picks, Prompt, PromptKind,
        Refusal, Terms, Value, Word, print_command, words::Reader,
    },
    map::SectionId,
    text::fold,
};

/// How many fillings are tried in the search for one matter's example.
const TRIES: usize = 60;

/// Reads what follows `overrule`, `admit` or `withdraw`. All after a bare `because` is the reason.
pub fn read(game: &dyn Game, chore: Chore, words: &[Word]) -> Result<Command, Refusal> {
    let because = words.iter().position(|word| !word.whole && word.text.eq_ignore_ascii_case(Because::Because.id()));
    let reason = because.map(|at| words[at + 1..].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "));
    let (form, fields) = (FormId::Chore(chore), &words[..because.unwrap_or(words.len())]);
    let attempt = |texts_are_words| {
        let mut filler = Reasoned { reader: Reader::new(fields), reason: reason.as_deref(), filled: 0 };
        filler.reader.texts_are_words = texts_are_words;
        game.fill(&form, &mut filler).map_err(|halt| (filler.filled, halt))
    };
    // A text without quotes is the rest of the fields, or else one word. The reading that got further is the one meant.
    let values = attempt(false)
        .or_else(|first| attempt(true).map_err(|second| if second.0 >= first.0 { second.1 } else { first.1 }))?;
    Ok(Command::Enter { form, values })
}

/// Keeps the reason out of the reach of the fields before it.
struct Reasoned<'a> {
    reader: Reader<'a>,
    reason: Option<&'a str>,
    filled: usize,
}

impl Reasoned<'_> {
    /// A mixed list is read by its options' names. This takes a term's synonym, or a faction's tag.
    fn alias(&mut self, options: &[Value], names: &Names) -> Option<Value> {
        let typed = fold(&self.reader.rest.split_off_first()?.text);
        let is_meant = |option: &&Value| match option {
            Value::Term(term) => term.spellings().any(|spelling| fold(spelling) == typed),
            Value::Faction(faction) => fold(&names.faction(*faction).tag) == typed,
            _ => false,
        };
        options.iter().find(is_meant).cloned()
    }
}

impl Filler for Reasoned<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        let because = Because::Because.value();
        let missing = |what: &str| Halt::from(Refusal::Unreadable(format!("{what} is missing")));
        let value = match field.kind {
            Kind::Choice { options, .. } if options.contains(&because) => {
                self.reader.finish()?;
                let skip = options.contains(&Value::Skip).then_some(Value::Skip);
                self.filled += 1;
                self.reason.map(|_| because).or(skip).ok_or_else(|| missing("the reason, after `because`,"))?
            }
            Kind::Text if field.earlier.last() == Some(&because) => Value::Text(self.reason.unwrap_or_default().into()),
            Kind::Text if self.reader.rest.is_empty() => return Err(missing(field.prompt)),
            Kind::Choice { domain: Domain::Names, options, .. } => {
                self.reader.fill(field, names).or_else(|halt| self.alias(options, names).ok_or(halt))?
            }
            _ => self.reader.fill(field, names)?,
        };
        self.filled += 1;
        Ok(value)
    }
}

/// What `chore` asks for after `picked`.
fn next_prompt(game: &dyn Game, chore: Chore, picked: &[Value]) -> Result<Option<Prompt>, Refusal> {
    let mut picks = Picks::new(picked);
    match game.fill(&FormId::Chore(chore), &mut picks) {
        Err(Halt::Refused(refusal)) => Err(refusal),
        _ => Ok(picks.next),
    }
}

/// The start that is offered first to a newcomer called `name`.
pub fn usual_start(game: &dyn Game, name: &str) -> Result<Option<SectionId>, Refusal> {
    let prompt = next_prompt(game, Chore::Admit, &[Value::Text(name.into())])?;
    Ok(prompt.and_then(|prompt| SectionId::from_value(&prompt.default?)))
}

/// Every matter, with an example where this position has one, and the options.
pub fn matters(game: &dyn Game) -> Result<Page, Refusal> {
    let offers = |picked: &[Value]| match next_prompt(game, Chore::Overrule, picked)? {
        Some(Prompt { kind: PromptKind::Choice(offers), .. }) => Ok::<_, Refusal>(offers),
        _ => Ok(Vec::new()),
    };
    let rows = offers(&[])?.into_iter().map(|offer| {
        let words = example(game, vec![offer.value], &mut { TRIES }).map(|values| {
            let command = Command::Enter { form: FormId::Chore(Chore::Overrule), values };
            print_command(&command, game.names()).split_once(' ').unwrap_or_default().1.into()
        });
        vec![words.unwrap_or(offer.label + " ..."), offer.hint]
    });
    let mut page = Page::new("What can be overruled");
    page.table(&["For example", "Changes"], rows);
    let options = offers(&[super::Common::Option.value()])?;
    page.table(&["Option", ""], options.into_iter().map(|offer| vec![offer.label, offer.hint]));
    page.text("`set PATH VALUE` takes a dotted path below [position.state] in the save, and a TOML value or `none`.");
    Ok(page)
}

/// The first way to go on from `picked` that would be accepted, up to its reason.
fn example(game: &dyn Game, picked: Vec<Value>, tries: &mut usize) -> Option<Vec<Value>> {
    *tries = tries.checked_sub(1)?;
    let Prompt { kind, default, .. } = next_prompt(game, Chore::Overrule, &picked).ok()??;
    let values: Vec<Value> = match (kind, default) {
        (_, Some(because)) if because == Because::Because.value() => return Some(picked),
        (PromptKind::Choice(offers), _) => offers.into_iter().map(|offer| offer.value).collect(),
        (PromptKind::Amount(range), Some(Value::Amount(now))) => {
            let stride = if *range.end() > 1000 && now % 50 == 0 { 100 } else { 1 };
            [now + stride, now - stride, now]
                .into_iter()
                .filter(|near| range.contains(near))
                .map(Value::Amount)
                .collect()
        }
        (_, default) => default.into_iter().collect(),
    };
    values.into_iter().find_map(|value| example(game, [&picked[..], &[value]].concat(), tries))
}
