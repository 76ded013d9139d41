//! Fills a form from typed words.

use crate::{
    form::{Domain, Field, Fill, Filler, Halt, Kind, Pick, Refusal, Value, Word, unreadable},
    names::{Named, Names, split_number},
    text::{could_be, fold, fold_alike, quoted, suggest_among, whole_number},
};
use std::ops::RangeInclusive;

/// No name is longer than this many words.
const LONGEST_SPAN: usize = 12;
/// Each leaves an optional field empty.
const SKIPS: [&str; 4] = ["-", "none", "nobody", "done"];
/// Passed over before a section, as in "move to 37".
const PREPOSITIONS: [&str; 4] = ["to", "into", "in", "at"];

pub struct Reader<'a> {
    pub rest: &'a [Word],
    /// When set, running out of words pauses the form and leaves here what could come next.
    pub completions: Option<Vec<String>>,
    /// The values so far, even if the form is then refused.
    pub read: Vec<Value>,
    /// A text is one word, and those that are missing at the end take their defaults.
    pub texts_are_words: bool,
    /// The names that the last field offered, if it was left empty. What is left over may have meant one.
    pub passed: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a [Word]) -> Self {
        Self { rest: words, completions: None, read: Vec::new(), texts_are_words: false, passed: Vec::new() }
    }

    /// Takes the longest run of words that names something in `domain`.
    pub fn name(&mut self, domain: Domain, options: &[Value], names: &Names) -> Result<Option<Value>, Refusal> {
        for length in (1..=self.longest_span()).rev() {
            let typed = join(&self.rest[..length]);
            let typed = typed.trim_end_matches([',', '.']);
            let mut found = candidates(typed, domain, options, names);
            if found.len() > 1 && found.iter().any(|value| options.contains(value)) {
                found.retain(|value| options.contains(value));
            }
            if found.len() > 1 {
                return unreadable(could_be(typed, found.iter().map(|value| value.long_name(names))));
            }
            if let Some(value) = found.pop().filter(|value| !joins_numbers(&self.rest[..length], value)) {
                self.rest = &self.rest[length..];
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    fn longest_span(&self) -> usize {
        match self.rest.first() {
            Some(first) if first.whole => 1,
            _ => self.rest.iter().take(LONGEST_SPAN).take_while(|word| !word.whole && word.text != "-").count(),
        }
    }

    fn choice(&mut self, field: &Field, domain: Domain, options: &[Value], names: &Names) -> Result<Value, Refusal> {
        if let (Domain::Sections, [first, rest @ ..]) = (domain, self.rest)
            && !rest.is_empty()
            && PREPOSITIONS.contains(&first.text.to_lowercase().as_str())
        {
            let mut after = Reader::new(rest);
            // "To Wer" may be a name: the word is dropped only when what follows names a section.
            if let Some(value) = after.name(domain, options, names)? {
                self.rest = after.rest;
                return Ok(value);
            }
        }
        self.passed.clear();
        let with_barred = (!field.barred.is_empty()).then(|| [options, field.barred].concat());
        if let Some(value) = self.name(domain, with_barred.as_deref().unwrap_or(options), names)? {
            return Ok(value);
        }
        if let ([Value::Skip, Value::Text(_), ..], [first, rest @ ..]) = (options, self.rest) {
            // "grade crushing win": an optional name may follow the word for it.
            if field.prompt.strip_prefix("the ").is_some_and(|noun| noun.eq_ignore_ascii_case(&first.text)) {
                self.rest = rest;
                return self.choice(field, domain, &options[1..], names);
            }
            self.passed = options.iter().filter_map(String::from_value).collect();
        }
        if options.contains(&Value::Skip) {
            let skips = self.rest.first().is_some_and(|word| SKIPS.contains(&word.text.to_lowercase().as_str()));
            self.rest = &self.rest[usize::from(skips)..];
            return Ok(Value::Skip);
        }
        unreadable(self.unknown(field.prompt, domain, options, names))
    }

    /// Why the next words name nothing.
    pub fn unknown(&self, prompt: &str, domain: Domain, options: &[Value], names: &Names) -> String {
        let choices: Vec<String> = options.iter().map(|option| option.name(names)).collect();
        let Some(first) = self.rest.first().map(|word| word.text.as_str()) else {
            return format!("{prompt} is missing{}", suggest_among("", &choices));
        };
        match domain {
            Domain::Sections => {
                let skipped = usize::from(self.rest.len() > 1 && PREPOSITIONS.contains(&first));
                let likely: Vec<_> = options.iter().filter_map(Pick::from_value).collect();
                names.map.unknown(&join(&self.rest[skipped..]), &likely)
            }
            Domain::Factions => names.unknown_faction(first),
            Domain::Pieces | Domain::Subjects if options.is_empty() => {
                names.unknown_faction(split_number(first).map_or(first, |(faction, _)| faction.trim_end_matches('-')))
            }
            _ => format!("{} cannot be {prompt}{}", quoted(first), suggest_among(first, &choices)),
        }
    }

    /// "2 450" is one amount where the field can hold that much, and "1 000" always is.
    fn amount(&mut self, prompt: &str, range: &RangeInclusive<i64>) -> Result<i64, Refusal> {
        let mut typed = self.next(prompt)?.text.clone();
        while let Some((group, rest)) = self.rest.split_first() {
            let longer = format!("{typed} {}", group.text);
            if !whole_number(&longer).is_some_and(|amount| range.contains(&amount) || group.text.starts_with('0')) {
                break;
            }
            typed = longer;
            self.rest = rest;
        }
        whole_number(&typed)
            .ok_or_else(|| Refusal::Unreadable(format!("{prompt} must be a whole number, not {}", quoted(&typed))))
    }

    fn next(&mut self, prompt: &str) -> Result<&'a Word, Refusal> {
        self.rest.split_off_first().ok_or_else(|| Refusal::Unreadable(format!("{prompt} is missing")))
    }
}

impl Filler for Reader<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        if let (Some(completions), []) = (&mut self.completions, self.rest) {
            if let Kind::Choice { options, .. } = field.kind {
                completions
                    .extend(options.iter().filter(|option| **option != Value::Skip).map(|option| option.id(names)));
            }
            return Err(Halt::Paused);
        }
        let value = match field.kind {
            Kind::Choice { domain, options, .. } => self.choice(field, domain, options, names)?,
            Kind::Amount(ref range) => Value::Amount(self.amount(field.prompt, range)?),
            Kind::Text if self.texts_are_words && self.rest.is_empty() && !field.earlier.is_empty() => {
                field.fallback()?
            }
            Kind::Text | Kind::Dice => {
                let all = self.rest;
                let word = self.next(field.prompt)?;
                if !word.whole && !self.texts_are_words {
                    self.rest = &[];
                }
                Value::Text(join(&all[..all.len() - self.rest.len()]))
            }
        };
        self.read.push(value.clone());
        Ok(value)
    }

    fn finish(&mut self) -> Result<(), Halt> {
        match self.rest {
            [] => Ok(()),
            rest => unreadable(format!(
                "{} at the end is not an option here, or is one word too many{}",
                quoted(&join(rest)),
                if self.passed.is_empty() { String::new() } else { suggest_among(&join(rest), &self.passed) }
            )),
        }
    }
}

fn join(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// Spacing does not matter in a name, but "3 7" is never 37.
fn joins_numbers(span: &[Word], value: &Value) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    matches!(value, Value::Section(_))
        && span.windows(2).any(|pair| pair[0].text.ends_with(digit) && pair[1].text.starts_with(digit))
}

fn candidates(typed: &str, domain: Domain, options: &[Value], names: &Names) -> Vec<Value> {
    let factions = || names.faction_candidates(typed).into_iter().map(Value::Faction).collect::<Vec<_>>();
    let pieces = || names.piece_candidates(typed).into_iter().map(Value::Piece).collect::<Vec<_>>();
    match domain {
        Domain::Sections => {
            // "38 Oakford", as the program prints it.
            let id = typed.split_once(' ').and_then(|(id, _)| names.map.by_id(id));
            let titled =
                id.filter(|&section| names.map[section].name.is_some() && fold_alike(&names.map.title(section), typed));
            titled
                .map_or_else(|| names.map.candidates(typed), |section| vec![section])
                .into_iter()
                .map(Value::Section)
                .collect()
        }
        Domain::Factions => factions(),
        Domain::Pieces => pieces(),
        // "Team 1" is a faction, where there is one of that name, before it is a piece of "Team".
        Domain::Subjects => match (factions(), pieces()) {
            (factions, pieces) if pieces.is_empty() => factions,
            (factions, _) if factions.iter().any(|faction| fold_alike(&faction.name(names), typed)) => factions,
            (_, pieces) => pieces,
        },
        Domain::Terms(terms) => {
            let typed = typed.replace('&', "and");
            terms.iter().filter(|term| term.is_spelt(&typed)).map(Value::Term).collect()
        }
        Domain::Names => {
            let typed = fold(typed);
            let passing = |test: &dyn Fn(String) -> bool| -> Vec<Value> {
                options.iter().filter(|option| !typed.is_empty() && test(fold(&option.name(names)))).cloned().collect()
            };
            Some(passing(&|name| name == typed))
                .filter(|whole| !whole.is_empty())
                // A name with a digit is an id, and 3 is never 37.
                .unwrap_or_else(|| {
                    passing(&|name| name.starts_with(&typed) && !name.contains(|c: char| c.is_ascii_digit()))
                })
        }
    }
}

/// A text without quotes takes the rest of the line. If that leaves fields empty, each word may be one.
pub fn read_values(words: &[Word], fill: &Fill) -> Result<Vec<Value>, Halt> {
    let word_by_word = || fill(&mut Reader { texts_are_words: true, ..Reader::new(words) });
    fill(&mut Reader::new(words)).or_else(|halt| word_by_word().map_err(|_| halt))
}
