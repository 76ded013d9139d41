//! Which pieces or which faction a clause is for.

use super::{Desk, add, fitter::MOST_CHOICES, places::section, wording::long_name};
use crate::{
    engine::{FactionId, Named, PieceId, Refusal, Subject, words::MOVING},
    message::{
        grammar::{Arg, Clause, HIGHEST_USUAL, Mark, Numbered, Style, Which, Words},
        unreadable,
    },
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

/// What the rule set calls its pieces.
fn noun(words: &Words) -> String {
    words.scene.view.panes.look.piece.to_lowercase()
}

/// The refusal of an order that does not say which of a faction's pieces it is for.
pub fn which_piece(words: &Words, owner: FactionId) -> Refusal {
    let (noun, owner) = (noun(words), owner.name(&words.known.names));
    Refusal::Unreadable(format!("which {noun}? Write its number before the order, as in \"{owner} 1 hold\""))
}

fn whose(words: &Words) -> Refusal {
    let names = &words.known.names;
    let factions = or_list(names.faction_ids().take(MOST_CHOICES).map(|faction| faction.name(names)));
    Refusal::Unreadable(format!("whose order is this? Write {factions} before it or on a line above"))
}

impl Desk<'_> {
    /// `faction` is the one that the message has been speaking for.
    pub fn whom<'c>(&self, words: &Words, clause: &'c Clause, faction: Option<FactionId>) -> Result<Whom<'c>, Refusal> {
        let (scene, names) = (words.scene, &words.known.names);
        let owner = clause.who.faction.or(faction);
        let own = || owner.ok_or_else(|| whose(words));
        let fielded = |owner| scene.fielded(owner).map(Subject::Piece);
        let mut whom = match &clause.who.which {
            Which::Pieces(pieces) => {
                let piece = |numbered| self.numbered(words, numbered, owner, faction).map(Subject::Piece);
                Whom::of(pieces.iter().map(piece).collect::<Result<Vec<_>, _>>()?)
            }
            _ if !scene.has_pieces() => Whom::of([Subject::Faction(own()?)]),
            Which::Capital => Whom::of([Subject::Faction(own()?)]),
            Which::Both if fielded(own()?).count() != 2 => {
                return unreadable("\"both\" does not say which; give their numbers");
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
            Which::Unsaid if clause.repeats && clause.verb().is_none() && !clause.has_args() => {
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
                unreadable(format!("{} could be {theirs} or {ours}; write it out", tagged.piece(number).name(names)))
            }
            _ => Ok(numbered.faction.or(owner).ok_or_else(|| whose(words))?.piece(number)),
        }
    }

    /// "The banner in 38 holds", "38 to 39", "fortify Oakford"; or else the faction itself.
    fn unnumbered<'c>(&self, words: &Words, clause: &'c Clause, owner: Option<FactionId>) -> Result<Whom<'c>, Refusal> {
        let scene = words.scene;
        let is_faction = |faction: &FactionId| {
            let is_asked = self.open_questions(words).any(|question| question.faction == Some(*faction));
            let is_named = clause.who.faction.is_some() && scene.takes_orders(Subject::Faction(*faction));
            clause.who.which == Which::Unsaid && (is_named || is_asked && !clause.args().any(Arg::is_start))
        };
        if let Some(faction) = owner.filter(is_faction) {
            return Ok(Whom::of([Subject::Faction(faction)]));
        }
        let whom = by_place(words, clause, owner)?;
        if !whom.subjects.is_empty() {
            return Ok(whom);
        }
        let owner = owner.ok_or_else(|| whose(words))?;
        let is_ordered_itself = scene.takes_orders(Subject::Faction(owner));
        // A second line without a number is more likely a remark than a change of mind.
        let lone = scene.fielded(owner).map(Subject::Piece).exactly_one().ok().filter(|lone| {
            let is_only = scene.takes_orders(*lone) && !is_ordered_itself;
            words.known.is_lenient && is_only && clause.acts() && !self.named.contains(lone)
        });
        match lone {
            Some(lone) => Ok(Whom::of([lone])),
            // The form says what is wrong, or that no order can be given now.
            None if !is_ordered_itself && clause.who.faction.is_some() => Ok(Whom::of([Subject::Faction(owner)])),
            None => Err(which_piece(words, owner)),
        }
    }
}

/// The arguments that say where the subjects stand.
fn standing(clause: &Clause) -> Vec<&Arg> {
    let starts = clause.args().filter(|arg| arg.is_start()).collect_vec();
    let places = clause.args().filter(|arg| arg.place.is_some()).collect_vec();
    let stays = clause.verb().is_some_and(|verb| !verb.is_among(MOVING)) && !clause.args().any(Arg::is_goal);
    // A low number here is a piece that does not exist, sooner than a section.
    let is_low = |arg: &&Arg| arg.mark == Mark::None && arg.number.is_some_and(|number| number <= HIGHEST_USUAL.into());
    match places[..] {
        _ if !starts.is_empty() => starts,
        [first, second, ..] if first.mark != Mark::To && second.mark == Mark::To => vec![first],
        _ if stays && !places.iter().any(is_low) => places,
        _ => Vec::new(),
    }
}

fn by_place<'c>(words: &Words, clause: &'c Clause, owner: Option<FactionId>) -> Result<Whom<'c>, Refusal> {
    let names = &words.known.names;
    let theirs = || words.scene.pieces.iter().filter(|(piece, _)| owner.is_none_or(|owner| piece.faction == owner));
    let mut whom = Whom { by_place: standing(clause), ..Whom::default() };
    for arg in &whom.by_place {
        let at = section(words, arg, &theirs().filter_map(|(_, at)| *at).collect_vec(), &mut whom.notes)?;
        let there = theirs().filter(|(_, stands)| *stands == Some(at)).map(|(piece, _)| Subject::Piece(*piece));
        match there.collect_vec()[..] {
            [only] => add(&mut whom.subjects, only),
            [] => {
                let of = owner.map_or_else(String::new, |owner| format!(" of {}", owner.name(names)));
                return unreadable(format!("no {}{of} stands in {}", noun(words), names.map.title(at)));
            }
            ref several => {
                let several = or_list(several.iter().map(|&subject| long_name(subject, names)));
                return unreadable(format!("the {} in {} could be {several}", noun(words), names.map.title(at)));
            }
        }
    }
    Ok(whom)
}
