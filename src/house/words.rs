//! Rules in words, written from their data.

use super::{
    House, Per, Rule, Season, Vocabulary,
    grade::Grade,
    rule::Conditions,
    spoils::{Building, Spoil},
};
use crate::{
    form::Terms,
    names::{Named, Names},
    text::{and_list, count, fold_alike, or_list, quoted},
};
use itertools::Itertools;

impl Rule {
    /// "+5% points, for Wood Elves, in forest".
    pub fn words(&self, vocabulary: &Vocabulary, names: &Names) -> String {
        let price = self.price.map(|price| format!("for {}: ", count(price as usize, "credit"))).unwrap_or_default();
        std::iter::once(price + &self.effects(vocabulary)).chain(self.conditions(names)).join(", ")
    }

    /// Each of its `when`, then its `unless`.
    pub fn conditions(&self, names: &Names) -> Vec<String> {
        let unless = (!self.unless.is_empty()).then(|| format!("but not {}", and_list(self.unless.words(names))));
        self.when.words(names).into_iter().chain(unless).collect()
    }

    /// As [`Self::words`], for a reader who knows which army it is about.
    pub fn words_for_army(&self, vocabulary: &Vocabulary, names: &Names) -> String {
        Self { when: Conditions { army: Vec::new(), ..self.when.clone() }, ..self.clone() }.words(vocabulary, names)
    }

    fn effects(&self, vocabulary: &Vocabulary) -> String {
        let tile = if vocabulary.has_spoils { "section" } else { "tile" };
        let per = match &self.per {
            None => String::new(),
            Some(Per::Supporter) => " for each supporter".into(),
            Some(Per::Dot) => " for each dot".into(),
            Some(Per::Behind) => " for each point of score behind the opponent".into(),
            Some(Per::BorderingTile) => format!(" for each bordering {tile} owned"),
            Some(Per::TileFewer) => format!(" for each {tile} fewer than the opponent has"),
            Some(Per::EarlierTry) => " for each earlier try in the turn".into(),
            Some(Per::Owns(tags)) => format!(" for each {} place owned", or_list(tags.iter().map(|tag| quoted(tag)))),
        };
        let roll = self.roll.as_deref().unwrap_or_default();
        let effects = [
            self.buys.and_then(|spoil| match (spoil, self.gold) {
                (Spoil::Raid, Some(gold)) => Some(format!("raid {gold} of a rival's gold")),
                (Spoil::Buy, gold) => gold.map(|gold| format!("{gold} gold")),
                _ if self.building.is_empty() => Some(spoil.term().help.into()),
                _ => Some(format!("build {}", or_list(&self.building))),
            }),
            self.points.map(|points| format!("{points} points{per}")),
            self.need.map(|need| format!("the {roll} roll needs {need}+")),
            self.add.map(|add| format!("{add:+} to the {roll} roll{per}")),
            self.reroll.then(|| match vocabulary.narrow_rolls.iter().any(|(narrow, _)| *narrow == roll) {
                true => format!("the {roll} roll may be rolled again"),
                false => format!("a failed {roll} roll is rolled again"),
            }),
            self.skip.then(|| format!("no {roll} roll")),
            self.allowance.map(|pieces| format!("{pieces:+} to the allowance{per}")),
            self.note.as_ref().map(|note| format!("\"{note}\"")),
        ];
        let abilities = vocabulary.abilities.iter().filter(|term| self.ability.iter().any(|lent| lent == term.id));
        and_list(effects.into_iter().flatten().chain(abilities.map(|term| term.help.into())))
    }
}

impl Conditions {
    fn words(&self, names: &Names) -> Vec<String> {
        let any = |lead: &str, items: &[String]| (!items.is_empty()).then(|| format!("{lead} {}", or_list(items)));
        let season = |season: &Season| match season {
            Season::Number(number) => format!("season {number}"),
            Season::Name(name) => name.clone(),
        };
        let words = [
            any("for", &self.army),
            any("for", &self.faction.iter().map(|faction| faction.name(names)).collect_vec()),
            any("for the team", &self.team),
            any("in", &self.within),
            any("when owning", &self.owns),
            any("on or next to its own", &self.near),
            self.bordering.map(|is| if is { "next to its own land" } else { "away from its land" }.into()),
            self.beaten
                .map(|has| format!("against a rival whom it has {}beaten this turn", if has { "" } else { "not " })),
            self.crossing.map(|crossing| format!("when {}", crossing.term().help)),
            self.role.map(|role| format!("when {}", role.term().help)),
            self.fortified.map(|is| if is { "when fortified" } else { "when not fortified" }.into()),
            self.won_last_turn.map(|has| if has { "after a win last turn" } else { "without a win last turn" }.into()),
            self.turns.map(|[first, last]| {
                if first == last { format!("in turn {first}") } else { format!("in turns {first} to {last}") }
            }),
            any("in", &self.season.iter().map(season).collect_vec()),
            self.rank.map(|rank| format!("when {}", rank.term().help)),
        ];
        words.into_iter().flatten().collect()
    }
}

impl House {
    /// What differs from `before`, as clauses. Of a great many, only the first are spelled out.
    pub fn changes_from(&self, before: &Self, vocabulary: &Vocabulary, names: &Names) -> Vec<String> {
        const MOST_TOLD: usize = 20;
        let rules = [before, self].map(|house| house.rules().collect_vec());
        let mut changes = differences(
            "rule",
            "gone",
            [&rules[0], &rules[1]],
            |rule| &rule.name,
            |rule| rule.words(vocabulary, names),
        );
        let map = &*names.map;
        let places = map.ids().filter(|&at| self.place(map, at) != before.place(map, at)).map(|at| {
            let facts = self.place(map, at).facts().map(|(label, value)| format!("{} {value}", label.to_lowercase()));
            match facts.collect_vec().join(", ") {
                facts if facts.is_empty() => format!("{} is an ordinary place again", map.title(at)),
                facts => format!("{} now has {facts}", map.title(at)),
            }
        });
        changes.extend(places);
        let gone = "no longer used";
        changes.extend(differences("grade", gone, [&before.grades, &self.grades], |it| &it.name, Grade::words));
        changes.extend(differences(
            "building",
            gone,
            [&before.buildings, &self.buildings],
            |it| &it.name,
            Building::words,
        ));
        if changes.len() > MOST_TOLD {
            let others = changes.split_off(MOST_TOLD).len();
            changes.push(count(others, "other change"));
        }
        changes
    }
}

fn differences<T: PartialEq>(
    kind: &str,
    gone: &str,
    [before, after]: [&[T]; 2],
    name: fn(&T) -> &str,
    words: impl Fn(&T) -> String,
) -> Vec<String> {
    let has = |list: &[T], thing: &T| list.iter().any(|other| fold_alike(name(other), name(thing)));
    let new = after.iter().filter(|thing| !before.contains(thing)).map(|thing| {
        let state = if has(before, thing) { "changes" } else { "is new" };
        format!("the {kind} {} {state} ({})", name(thing), words(thing))
    });
    let dropped = before.iter().filter(|thing| !has(after, thing));
    new.chain(dropped.map(|thing| format!("the {kind} {} is {gone}", name(thing)))).collect()
}
