//! Talk that says whose orders follow: "Evil:", "Orders for Evil" and "Dave (Evil)" do, and "Good luck, Evil" does not.

use super::{
    lexicon::Role,
    line::{Parsed, Part, Talk},
    names::Match,
    tokens::Kind,
    words::Words,
};
use crate::engine::FactionId;
use std::ops::Range;

impl Parsed {
    /// The faction that the line leaves as the heading for those below.
    pub fn heading(&self, words: &Words) -> Option<FactionId> {
        let trailing = self.trailing(words).map(|talk| &talk.tokens);
        self.talk().filter(|talk| Some(&talk.tokens) != trailing).filter_map(|talk| talk.heads).next_back()
    }

    /// A faction's name that comes after the orders, as a signature does.
    pub fn trailing(&self, words: &Words) -> Option<&Talk> {
        let end = self.orders().last()?.tokens.end;
        self.talk()
            .rfind(|talk| talk.heads.is_some() && talk.tokens.start >= end && !words.has(talk.tokens.end, Kind::Colon))
    }

    pub(super) fn find_headings(&mut self, words: &Words) {
        for index in 0..self.parts.len() {
            let is_addressed = self.is_addressed(words, index);
            if let Part::Talk(talk) = &mut self.parts[index] {
                talk.heads = heads(words, talk, is_addressed);
            }
        }
    }

    /// Whether a comma joins the part to small talk, as it does the name of someone who is spoken to.
    fn is_addressed(&self, words: &Words, index: usize) -> bool {
        let is_chatter = |index: usize| match self.parts.get(index) {
            Some(Part::Talk(Talk { signs, .. })) => !signs.heading_word || signs.polite || signs.unknown > 0,
            _ => false,
        };
        let tokens = self.parts[index].tokens();
        words.has(tokens.start.wrapping_sub(1), Kind::Comma) && is_chatter(index.wrapping_sub(1))
            || words.has(tokens.end, Kind::Comma) && is_chatter(index + 1)
    }
}

fn heads(words: &Words, Talk { tokens, signs, .. }: &Talk, is_addressed: bool) -> Option<FactionId> {
    let faction = signs.faction.or_else(|| words.misnamed_faction(tokens.clone()))?;
    let is_foe =
        tokens.clone().any(|at| matches!(words.key(at), "to" | "vs" | "v" | "versus" | "against" | "you" | "your"));
    let is_hedged = words.hedge(tokens.clone(), &[], |_| true).is_some();
    let is_plain = signs.words == 1 || signs.faction.is_none() || !is_foe && !is_hedged && !signs.suggest_order();
    // The words of a misspelt name are not known either.
    let unknown = if signs.faction.is_some() { signs.unknown } else { 0 };
    let is_heading = match (words.has(tokens.end, Kind::Colon), signs.heading_word) {
        (true, _) => unknown <= 3,
        (_, true) => unknown <= 1 && (!signs.polite || words.is(tokens.start, &[Role::Greeting])),
        _ => unknown == 0 && !is_addressed && !signs.polite && !signs.verb,
    };
    (is_plain && is_heading && !signs.several_factions).then_some(faction)
}

impl Words<'_> {
    /// The faction that a heading names by one of its words, or misspells.
    pub fn misnamed_faction(&self, tokens: Range<usize>) -> Option<FactionId> {
        let small = [Role::Heading, Role::Article, Role::To, Role::From];
        let start = self.skip(tokens.start, &small);
        let ends = |end: usize| self.skip(end, &small) >= tokens.end;
        let found = self.guess_faction(start, ends).filter(|_| start < tokens.end && self.role(start).is_none())?;
        // One short word that is cut or misspelt is more likely someone's name.
        let is_sure = found.by == Match::Name
            || found.end > start + 1
            || found.by == Match::Misspelt && self.key(start).len() > 4;
        if let [faction] = found.meanings[..] { is_sure.then_some(faction) } else { None }
    }
}
