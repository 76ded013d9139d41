//! What became of the land in a turn, told from the positions at its two ends.

use super::standings::Standing;
use crate::{
    engine::{EventText, SectionView, Weight},
    names::{FactionId, Named},
    text::and_list,
};
use itertools::Itertools;

/// A longer list of sections has their ids alone.
const MOST_NAMED: usize = 5;

/// What a faction did with a section, in the order of telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum LandChange {
    TookFrom(FactionId),
    Gained,
    /// It had a pin there already, beside a rival's.
    Secured,
    /// A rival's pin has joined its own.
    Contests,
    Lost,
}

/// A loss to a rival is told by the rival alone.
fn change(then: &SectionView, now: &SectionView) -> Option<(FactionId, LandChange)> {
    match (then.owner, now.owner) {
        (Some(rival), Some(owner)) if rival != owner => Some((owner, LandChange::TookFrom(rival))),
        (None, Some(owner)) if then.marks.pins.contains(&owner) => Some((owner, LandChange::Secured)),
        (None, Some(owner)) => Some((owner, LandChange::Gained)),
        (Some(owner), None) if now.marks.pins.contains(&owner) => Some((owner, LandChange::Contests)),
        (Some(owner), None) => Some((owner, LandChange::Lost)),
        _ => None,
    }
}

/// A sentence for each faction whose land changed, the leader first. To take a rival's is a headline. What
/// the events in `told` say of it already is left out.
pub fn changes(before: &Standing, after: &Standing, told: &[EventText]) -> Vec<EventText> {
    let names = &after.view.names;
    let sections = before.view.panes.sections.iter().zip(&after.view.panes.sections);
    let is_told = |now: &SectionView| {
        told.iter().flat_map(|told| &told.gains).any(|&(owner, at)| (Some(owner), at) == (now.owner, now.id))
    };
    let untold = sections.filter(|(_, now)| !is_told(now));
    let changed = untold.filter_map(|(then, now)| Some((change(then, now)?, now.id))).into_group_map();
    let sentence = |&(faction, _): &(FactionId, usize)| {
        let own = changed.iter().filter(|((whose, _), _)| *whose == faction).sorted().collect_vec();
        let ((_, first), _) = own.first()?;
        let weight = if matches!(first, LandChange::TookFrom(_)) { Weight::Headline } else { Weight::Notable };
        let mut clauses = own.iter().enumerate().map(|(index, ((_, change), ids))| {
            let land = and_list(
                ids.iter().map(|&id| if ids.len() > MOST_NAMED { id.name(names) } else { names.map.title(id) }),
            );
            match change {
                LandChange::TookFrom(rival) if index == 0 => format!("took {land} from {}", rival.name(names)),
                LandChange::TookFrom(rival) => format!("{land} from {}", rival.name(names)),
                LandChange::Gained => format!("gained {land}"),
                LandChange::Secured => format!("secured {land}"),
                LandChange::Contests => format!("must fight for {land}"),
                LandChange::Lost => format!("no longer holds {land}"),
            }
        });
        Some(EventText {
            text: format!("{} {}.", faction.name(names), clauses.join(", and ")),
            weight,
            ..EventText::default()
        })
    };
    after.places.iter().filter_map(sentence).collect()
}
