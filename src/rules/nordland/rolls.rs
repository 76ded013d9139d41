//! Which rolls can be thrown by hand.

use super::{Nordland, World, army::Race, state::Place, view, vocabulary::Roll};
use crate::{
    dice::Face,
    engine::{Choice, Form, Halt, Label, PieceId, Refusal, Terms, say},
};

pub fn form(state: &Nordland, world: World, form: &mut Form) -> Result<(Label, Face), Halt> {
    let roll = form.choose(Choice::new("the roll", Roll::ALL.iter().copied()))?;
    // Only a deployment can come after a banner is raised.
    let to_be_raised =
        |banner: PieceId| roll == Roll::Deploy && banner.number > state.realms[&banner.faction].last_banner;
    let next_banners =
        state.living().map(|faction| faction.piece(state.realms[&faction].last_banner.saturating_add(1)));
    let mut likely: Vec<PieceId> = state
        .banners
        .keys()
        .copied()
        .chain(next_banners.filter(|&next| to_be_raised(next)))
        .filter(|&banner| may_roll(state, roll, banner))
        .collect();
    likely.sort();
    let banner = form.choose(
        Choice::new("the banner", likely).hint(&|&banner| view::banner_hint(state, world, banner)).otherwise(
            &|&banner| match state.banners.contains_key(&banner) || to_be_raised(banner) {
                true => Ok(()),
                false => Err(Refusal::Unreadable(say!(world.names, "there is no banner {}", banner))),
            },
        ),
    )?;
    let sides = match roll {
        Roll::Rerolls => 3,
        Roll::Deploy => world.map[state.realms[&banner.faction].hq].borders.len().max(1) as Face,
        _ => 6,
    };
    Ok((Label::new(roll, banner), sides))
}

/// Narrows the picker. Dice for any other banner are taken too, and lapse.
fn may_roll(state: &Nordland, roll: Roll, banner: PieceId) -> bool {
    let place = state.banners.get(&banner).map(|banner| banner.place);
    match roll {
        Roll::Deploy => state.is(banner, Race::Daemons),
        Roll::Underground => matches!(place, Some(Place::Underground { .. })),
        Roll::Rerolls => state.is(banner, Race::DarkElves),
        Roll::Chase | Roll::ChaseTerrain => state.is(banner, Race::WarriorsOfChaos),
        _ => matches!(place, Some(Place::Field(_) | Place::Underground { .. })),
    }
}
