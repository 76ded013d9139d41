//! Which pieces or which faction a clause is for.

use super::{Desk, fitter::section, wording::long_name};
use crate::{
    engine::{FactionId, Named, PieceId, Refusal, Subject, words::MOVING},
    message::grammar::{Arg, Clause, Mark, Numbered, Style, Which, Words},
    text::or_list,
};
use itertools::Itertools;

/// Those whom a clause orders.
#[derive(Default)]
pub struct Whom<'a> {
    pub subjects: Vec<Subject>,
    /// The arguments that named them by where they stand.
    pub by_place: Vec<&'a Arg>,
    pub notes: Vec<String>,
}

impl Whom<'_> {
    pub fn of(subjects: impl IntoIterator<Item = Subject>) -> Self {
        Self { subjects: subjects.into_iter().collect(), ..Self::default() }
    }
}

/// What a rule set calls its pieces.
fn noun(words: &Words) -> &'static str {
    if words.scene.view.info.pieces_title == "Armies" { "army" } else { "banner" }
}

fn whose(words: &Words) -> Refusal {
    let names = &words.known.names;
    let factions = or_list(names.faction_ids().take(8).map(|faction| faction.name(names)));
    Refusal::Unreadable(format!("whose order is this? Write {factions} before it or on a line above"))
}

impl Desk<'_> {
    /// `faction` is the one that the message has been speaking for.
    pub fn whom<'c>(&self, words: &Words, clause: &'c Clause, faction: Option<FactionId>) -> Result<Whom<'c>, Refusal> {
        let (scene, names) = (words.scene, &words.known.names);
        let owner = clause.who.faction.or(faction);
        let own = || owner.ok_or_else(|| whose(words));
        let fielded = |owner: FactionId| {
            let pieces = scene.pieces.iter().filter(move |(piece, at)| piece.faction == owner && at.is_some());
            pieces.map(|(piece, _)| Subject::Piece(*piece))
        };
        let mut whom = match &clause.who.which {
            Which::Pieces(pieces) => {
                let piece = |numbered| self.numbered(words, numbered, owner, faction).map(Subject::Piece);
                Whom::of(pieces.iter().map(piece).collect::<Result<Vec<_>, _>>()?)
            }
            _ if !scene.has_pieces() => Whom::of([Subject::Faction(own()?)]),
            Which::Capital => Whom::of([Subject::Faction(own()?)]),
            Which::Both if fielded(own()?).count() != 2 => {
                return Err(Refusal::Unreadable("\"both\" does not say which; give their numbers".into()));
            }
            Which::All | Which::Both => Whom::of(fielded(own()?)),
            Which::Rest => {
                let is_first_word = !self.named.iter().any(|subject| Some(subject.faction()) == owner);
                let is_left = |subject: &Subject| match is_first_word {
                    true => scene.view.unordered().any(|unordered| unordered == *subject),
                    false => !self.named.contains(subject),
                };
                Whom::of(fielded(own()?).filter(is_left))
            }
            Which::Unsaid if clause.repeats && clause.verb().is_none() && clause.args().next().is_none() => {
                Whom::of(fielded(own()?))
            }
            Which::Unsaid | Which::Unnumbered => self.unnumbered(words, clause, owner)?,
        };
        if let Some((typed, faction)) = clause.who.guessed.clone().zip(clause.who.faction) {
            whom.notes.push(format!("read {} as {}", words.quoted(typed), faction.name(names)));
        }
        Ok(whom)
    }

    fn numbered(
        &self,
        words: &Words,
        numbered: &Numbered,
        owner: Option<FactionId>,
        heading: Option<FactionId>,
    ) -> Result<PieceId, Refusal> {
        let (names, number) = (&words.known.names, numbered.number);
        match (numbered.faction, heading) {
            (Some(tagged), Some(heading))
                if numbered.style == Style::Initial && tagged != heading && self.sender.is_none() =>
            {
                let [theirs, ours] =
                    [tagged, heading].map(|faction| long_name(Subject::Piece(faction.piece(number)), names));
                Err(Refusal::Unreadable(format!(
                    "{} could be {theirs} or {ours}; write it out",
                    tagged.piece(number).name(names)
                )))
            }
            _ => Ok(numbered.faction.or(owner).ok_or_else(|| whose(words))?.piece(number)),
        }
    }

    /// "The banner in 38 holds", "38 to 39", "fortify Oakford"; or else the faction itself.
    fn unnumbered<'c>(&self, words: &Words, clause: &'c Clause, owner: Option<FactionId>) -> Result<Whom<'c>, Refusal> {
        let (scene, names) = (words.scene, &words.known.names);
        let is_faction = |faction: &FactionId| {
            let is_asked = self.open_questions(words).any(|question| question.faction == Some(*faction));
            let is_named = clause.who.faction.is_some() && scene.takes_orders(Subject::Faction(*faction));
            clause.who.which == Which::Unsaid && (is_named || is_asked && !clause.args().any(Arg::is_start))
        };
        if let Some(faction) = owner.filter(is_faction) {
            return Ok(Whom::of([Subject::Faction(faction)]));
        }
        let places: Vec<&Arg> = clause.args().filter(|arg| arg.place.is_some()).collect();
        let stays =
            clause.verb().is_some_and(|verb| !verb.is_among(MOVING)) && places.iter().all(|arg| arg.mark != Mark::To);
        let mut whom = Whom { by_place: clause.args().filter(|arg| arg.is_start()).collect(), ..Whom::default() };
        match places[..] {
            _ if !whom.by_place.is_empty() => {}
            [first, second, ..] if first.mark != Mark::To && second.mark == Mark::To => whom.by_place = vec![first],
            // A low number here is a piece that does not exist, sooner than a section.
            _ if stays
                && places.iter().all(|arg| arg.mark != Mark::None || arg.number.is_none_or(|number| number > 9)) =>
            {
                whom.by_place = places;
            }
            _ => {}
        }
        for arg in whom.by_place.clone() {
            let theirs = || scene.pieces.iter().filter(|(piece, _)| owner.is_none_or(|owner| piece.faction == owner));
            let at = section(words, arg, &theirs().filter_map(|(_, at)| *at).collect::<Vec<_>>(), &mut whom.notes)?;
            let there: Vec<Subject> =
                theirs().filter(|(_, stands)| *stands == Some(at)).map(|(piece, _)| Subject::Piece(*piece)).collect();
            let (title, of) =
                (names.map.title(at), owner.map_or_else(String::new, |owner| format!(" of {}", owner.name(names))));
            match there[..] {
                [only] if !whom.subjects.contains(&only) => whom.subjects.push(only),
                [_] => {}
                [] => return Err(Refusal::Unreadable(format!("no {}{of} stands in {title}", noun(words)))),
                _ => {
                    let there = or_list(there.iter().map(|&subject| long_name(subject, names)));
                    return Err(Refusal::Unreadable(format!("the {} in {title} could be {there}", noun(words))));
                }
            }
        }
        // A second line without a number is more likely a remark than a change of mind.
        let lone =
            scene.pieces.iter().filter(|(piece, at)| Some(piece.faction) == owner && at.is_some()).exactly_one().ok();
        let lone = lone.map(|(piece, _)| Subject::Piece(*piece)).filter(|lone| {
            let is_only = scene.takes_orders(*lone) && !scene.takes_orders(Subject::Faction(lone.faction()));
            words.known.is_lenient && is_only && clause.acts() && !self.named.contains(lone)
        });
        match owner {
            _ if !whom.subjects.is_empty() => Ok(whom),
            Some(_) if lone.is_some() => Ok(Whom::of(lone)),
            None => Err(whose(words)),
            // The form says what is wrong, or that no order can be given now.
            Some(owner) if !scene.takes_orders(Subject::Faction(owner)) && clause.who.faction.is_some() => {
                Ok(Whom::of([Subject::Faction(owner)]))
            }
            Some(owner) => Err(Refusal::Unreadable(format!(
                "which {}? Write its number before the order, as in \"{} 1 hold\"",
                noun(words),
                owner.name(names)
            ))),
        }
    }
}
