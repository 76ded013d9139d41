//! Which pieces or which faction a clause is for.

use super::{Resolver, search::MOST_CHOICES};
use crate::{
    form::Refusal,
    game::long_name,
    message::{
        clauses::Clause,
        unreadable,
        words::{Role::*, Scene, Word, has},
    },
    names::{FactionId, Named, Subject},
    text::or_list,
};
use itertools::Itertools;

/// What the lines above allow a clause that names no piece.
#[derive(Clone, Copy, Default)]
pub struct Carryover<'a> {
    /// Those whom the line above named for it.
    pub pending: &'a [Subject],
    /// It may order the faction's only piece a second time.
    pub may_replace: bool,
    /// Its number in a list, which is no proof of the piece but may speak against one.
    pub item: Option<u16>,
}

/// What the rule set calls its pieces.
fn noun(scene: &Scene) -> String {
    scene.view.panes.look.piece.to_lowercase()
}

fn which_piece(scene: &Scene, owner: FactionId) -> Refusal {
    Refusal::WhichPiece { noun: noun(scene), faction: owner.name(scene.names()) }
}

fn whose(scene: &Scene) -> Refusal {
    let names = scene.names();
    let factions = or_list(names.faction_ids().take(MOST_CHOICES).map(|faction| faction.name(names)));
    Refusal::Unreadable(format!("whose order is this? Write {factions} before it or on a line above"))
}

fn fielded(scene: &Scene, owner: FactionId) -> Vec<Subject> {
    scene.fielded(Some(owner)).map(|(piece, _)| Subject::Piece(piece)).collect()
}

impl Resolver<'_> {
    pub fn whom(&self, scene: &Scene, clause: &Clause, carryover: Carryover) -> Result<Vec<Subject>, Refusal> {
        let own = || clause.faction.ok_or_else(|| whose(scene));
        let Some(who) = clause.who.first().filter(|_| scene.has_pieces()) else {
            return match carryover.pending {
                [] if scene.has_pieces() => self.unnumbered(scene, clause, carryover),
                [] => Ok(vec![Subject::Faction(own()?)]),
                pending => Ok(pending.to_vec()),
            };
        };
        if who.role == Piece {
            return clause.who.iter().map(|piece| self.numbered(scene, piece, clause)).collect();
        }
        let owner = own()?;
        let all = fielded(scene, own()?);
        let is_first_word = !self.named.iter().any(|subject| subject.faction() == owner);
        let rest = all.iter().copied().filter(|subject| match is_first_word {
            true => scene.view.unordered().any(|unordered| unordered == *subject),
            false => !self.named.contains(subject),
        });
        // In "all the rest" and "both the others" the last word decides.
        match clause.who[clause.who.len() - 1].role {
            Capital => Ok(vec![Subject::Faction(owner)]),
            _ if all.is_empty() => Err(which_piece(scene, owner)),
            Rest => Ok(rest.collect()),
            Other => rest.exactly_one().map(|other| vec![other]).map_err(|_| which_piece(scene, owner)),
            Both if all.len() != 2 => unreadable("\"both\" does not say which; give their numbers"),
            _ => Ok(all),
        }
    }

    fn numbered(&self, scene: &Scene, piece: &Word, clause: &Clause) -> Result<Subject, Refusal> {
        let owner = piece.faction.or(clause.faction).ok_or_else(|| whose(scene))?;
        let number = piece.number.and_then(|number| number.try_into().ok());
        number.map_or_else(
            || unreadable(format!("no {} {}", noun(scene), piece.quoted())),
            |number| Ok(Subject::Piece(owner.piece(number))),
        )
    }

    /// By where it stands, as the only one, as the only one that can do it, or else the faction itself.
    fn unnumbered(&self, scene: &Scene, clause: &Clause, carryover: Carryover) -> Result<Vec<Subject>, Refusal> {
        let is_lenient = scene.known.is_lenient;
        let is_asked = self.is_asked(scene, clause.faction);
        let standing = standing(scene, clause);
        if let Some(faction) =
            clause.faction.filter(|_| is_asked && !clause.values().any(|value| value.mark == Some(From)))
        {
            return Ok(vec![Subject::Faction(faction)]);
        }
        if !standing.is_empty() {
            return standing.into_iter().map(|place| standing_in(scene, place, clause.faction)).collect();
        }
        let owner = clause.faction.ok_or_else(|| whose(scene))?;
        let all = fielded(scene, owner);
        let itself = Subject::Faction(owner);
        if has(&clause.predicate, &[Same]) && clause.predicate.len() == 1 {
            return Ok(all);
        }
        // A second line without a number is more likely a remark than a change of mind.
        let is_free = |piece: &Subject| carryover.may_replace || clause.amends || !self.named.contains(piece);
        let is_able = |piece: &&Subject| self.allow(owner).is_ok() && self.piece_order(scene, clause, **piece).is_ok();
        let own = self.own_pieces.iter().map(|&piece| Subject::Piece(piece)).filter(|piece| all.contains(piece));
        let own = own.filter(|_| !clause.names_faction && !clause.is_nicknamed).collect_vec();
        let meant = match all[..] {
            // "My banner" is never that of another player of the faction.
            _ if !own.is_empty() && (clause.travels() || !scene.takes_orders(itself)) => {
                own.into_iter().exactly_one().ok()
            }
            _ if scene.takes_orders(itself) => None,
            [lone] if scene.takes_orders(lone) && (is_lenient || !clause.names_faction) => Some(lone),
            _ if is_lenient && clause.travels() && !clause.is_nicknamed => {
                all.iter().filter(is_able).exactly_one().ok().copied()
            }
            _ => None,
        };
        let is_listed = |subject: &Subject| {
            all.len() == 1 || carryover.item.is_none_or(|item| *subject == Subject::Piece(owner.piece(item)))
        };
        match meant.filter(is_free).filter(is_listed) {
            Some(piece) => Ok(vec![piece]),
            // The form says what is wrong, or that no order can be given now.
            None if clause.names_faction && !is_lenient || !all.iter().any(|&piece| scene.takes_orders(piece)) => {
                Ok(vec![itself])
            }
            None => Err(which_piece(scene, owner)),
        }
    }
}

/// The places that say where a clause's subjects stand: "from 38", "38 to 39", "fortify Oakford".
pub fn standing<'c>(scene: &Scene, clause: &'c Clause) -> Vec<&'c Word> {
    let is_manned = |place: &&Word| scene.fielded(clause.faction).any(|(_, at)| place.places.contains(&at));
    match clause.values().collect_vec()[..] {
        ref places if clause.has_verb() && !clause.travels() => places.to_vec(),
        ref places if places.iter().any(|place| place.mark == Some(From)) => {
            places.iter().copied().filter(|place| place.mark == Some(From)).collect()
        }
        [first, _, ..] if first.mark != Some(To) && is_manned(&first) => vec![first],
        _ => Vec::new(),
    }
}

fn standing_in(scene: &Scene, place: &Word, owner: Option<FactionId>) -> Result<Subject, Refusal> {
    let names = scene.names();
    let noun = noun(scene);
    let Some(&first) = place.places.first() else { return unreadable(names.map.unknown(&place.text, &[])) };
    let there =
        scene.fielded(owner).filter(|(_, at)| place.places.contains(at)).map(|(piece, _)| Subject::Piece(piece));
    match there.collect_vec()[..] {
        [only] => Ok(only),
        [] => {
            let of = owner.map_or_else(String::new, |owner| format!(" of {}", owner.name(names)));
            unreadable(format!("no {noun}{of} stands in {}", names.map.title(first)))
        }
        ref several => {
            let several = or_list(several.iter().map(|&subject| long_name(subject, names)));
            unreadable(format!("the {noun} in {} could be {several}", names.map.title(first)))
        }
    }
}
