//! N5: the orders, and which of them a banner may be given.

use super::{Entry, Nordland, Phase, Step, World, house::Ability, state::Place, view};
use crate::{house::Rule, rules::prelude::*, text::or_list};
use serde::{Deserialize, Serialize};

terms! {
    pub enum Verb {
        Move => Term::new("move", "march into an adjacent section").key('m').also(MOVING),
        Hold => Term::new("hold", "stay in place").key('h').also(STAYING),
        Fortify => Term::new("fortify", "a bonus and obstacles until it leaves").key('f')
            .also(&["dig in", "entrench", "fort", "fort up", "build fortifications", "build defences", "stay fortified", "remain fortified"]),
        RazeAndHold => Term::new("raze and hold", "lay the section waste and stay").key('r').short("raze")
            .also(&["raze", "raze hold", "burn", "torch", "pillage", "sack", "plunder", "lay waste", "lay waste to"]),
        RazeAndMove => Term::new("raze and move", "lay it waste, then roll to move on").key('x').short("raze+move").also(&["raze move"]),
        Recover => Term::new("recover", "roll to restore a razed section").key('c')
            .also(&["rebuild", "restore", "repair"]),
        Underground => Term::new("underground", "leave the map; come up in a later turn")
            .key('g').short("tunnel")
            .also(&["move underground", "go underground", "tunnel", "burrow"]),
    }
}

terms! {
    pub enum Claim {
        Claim => Term::new("claim", "take the section, and betray the ally").key('c').also(&["and claim", "betray"]),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct March {
    pub to: SectionId,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub claim: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Hold,
    Move(March),
    Fortify,
    Recover,
    RazeAndHold,
    RazeAndMove(March),
    Underground,
}

impl Order {
    pub fn march(self) -> Option<March> {
        if let Self::Move(march) | Self::RazeAndMove(march) = self { Some(march) } else { None }
    }

    pub fn razes(self) -> bool {
        matches!(self, Self::RazeAndHold | Self::RazeAndMove(_))
    }

    /// Canonical words: `raze and move 6 claim`.
    pub fn words(self, names: &Names) -> String {
        let verb = match self {
            Self::Hold => Verb::Hold,
            Self::Move(_) => Verb::Move,
            Self::Fortify => Verb::Fortify,
            Self::Recover => Verb::Recover,
            Self::RazeAndHold => Verb::RazeAndHold,
            Self::RazeAndMove(_) => Verb::RazeAndMove,
            Self::Underground => Verb::Underground,
        };
        let verb = verb.id();
        match self.march() {
            Some(March { to, claim: true }) => say!(names, "{verb} {} claim", to),
            Some(March { to, claim: false }) => say!(names, "{verb} {}", to),
            None => verb.into(),
        }
    }
}

/// Why a banner may not be given an order.
enum Illegal {
    NoSuchBanner,
    OffTheMap(Place),
    InBattle(SectionId),
    NotAdjacent { from: SectionId, to: SectionId },
    NoWayOut(SectionId),
    NotRazed(SectionId),
    NoTunnels,
    Dishonourable(FactionId),
}

impl Illegal {
    fn refusal(self, state: &Nordland, world: World, banner: PieceId) -> Refusal {
        let names = world.names;
        let rule = if let Self::Dishonourable(_) = self { "N6" } else { "N5" };
        let reason = match self {
            Self::NoSuchBanner => {
                format!("{}; {}", say!(names, "there is no banner {}", banner), roster(state, names, banner.faction))
            }
            Self::OffTheMap(place) => say!(names, "{} is not on the map: it is ", banner) + place.status(),
            Self::InBattle(at) => say!(names, "{} must hold: its battle in {} is still to be fought", banner, at),
            Self::NotAdjacent { from, to } => {
                let borders = or_list(world.map.neighbours(from).map(|next| &world.map[next].id));
                say!(names, "{} stands in {}, which does not border {}; it can move to {borders}", banner, from, to)
            }
            Self::NoWayOut(at) => say!(names, "{} stands in {}, which borders nothing", banner, at),
            Self::NotRazed(at) => say!(names, "{} has nothing to recover: {} is not razed", banner, at),
            Self::NoTunnels => {
                let lends = |rule: &&Rule| rule.ability.iter().any(|lent| lent == Ability::Underground.id());
                match or_list(world.house.rules().filter(lends).map(|rule| &rule.name)) {
                    rules if rules.is_empty() => {
                        say!(names, "{} cannot move underground: no rule in force allows it", banner)
                    }
                    rules => say!(names, "{} cannot move underground: that takes the rule {rules}", banner),
                }
            }
            Self::Dishonourable(ally) if names.are_team_mates([banner.faction, ally]) => {
                say!(names, "{} cannot betray its team-mate {}", banner, ally)
            }
            Self::Dishonourable(ally) => {
                say!(names, "{} is bound by honour and will not betray its ally {}", banner, ally)
            }
        };
        Refusal::Illegal { rule, reason }
    }
}

fn roster(state: &Nordland, names: &Names, faction: FactionId) -> String {
    match state.banners_of(faction).map(|(banner, _)| banner).collect_vec() {
        banners if banners.is_empty() => say!(names, "{} has none", faction),
        banners => say!(names, "{} has {}", faction, banners),
    }
}

pub fn form(state: &Nordland, world: World, subject: Subject, form: &mut Form) -> Result<Entry, Halt> {
    if world.phase != Phase::Orders {
        let phase = world.phase.id();
        return not_now(format!(
            "orders are closed: this is the {phase} phase; only the organizer's undo reopens them"
        ));
    }
    let Subject::Piece(banner) = subject else {
        let roster = roster(state, world.names, subject.faction());
        return Err(
            Refusal::Unreadable(say!(world.names, "which banner? Write \"{} 1 hold\"; {roster}", subject)).into()
        );
    };
    let refuse = |illegal: Illegal| illegal.refusal(state, world, banner);
    let at = match state.banners.get(&banner).map(|banner| banner.place) {
        Some(Place::Field(at)) => at,
        place => return Err(refuse(place.map_or(Illegal::NoSuchBanner, Illegal::OffTheMap)).into()),
    };

    let judge = |verb: Verb| judge_verb(state, world, banner, at, verb);
    let verbs = Verb::ALL.iter().copied().filter(|&verb| judge(verb).is_ok());
    let verb = form.choose(Choice::new("the order", verbs).otherwise(&|&verb| judge(verb).map_err(refuse)))?;
    let mut march = || -> Result<March, Halt> {
        let to = form.choose(
            Choice::new("the target", world.map.neighbours(at))
                .hint(&|&to| view::target_hint(state, world, banner, [at, to], verb == Verb::RazeAndMove))
                .otherwise(&|&to| Err(refuse(Illegal::NotAdjacent { from: at, to }))),
        )?;
        // A claim is offered only where it would mean something, but may be typed on any move.
        let honour = || judge_honour(state, world, banner, to);
        let offered = (state.allied_owner(banner.faction, to).is_some() && honour().is_ok()).then_some(Claim::Claim);
        let claim = form.maybe(
            "pass through",
            Choice::new("whether to claim it", offered).otherwise(&|_| honour().map_err(refuse)),
        )?;
        Ok(March { to, claim: claim.is_some() })
    };
    let order = match verb {
        Verb::Move => Order::Move(march()?),
        Verb::RazeAndMove => Order::RazeAndMove(march()?),
        Verb::Hold => Order::Hold,
        Verb::Fortify => Order::Fortify,
        Verb::RazeAndHold => Order::RazeAndHold,
        Verb::Recover => Order::Recover,
        Verb::Underground => Order::Underground,
    };
    Ok(Entry::Order(banner, order))
}

fn judge_verb(state: &Nordland, world: World, banner: PieceId, at: SectionId, verb: Verb) -> Result<(), Illegal> {
    match verb {
        Verb::Hold => Ok(()),
        _ if state.battles.contains_key(&at) => Err(Illegal::InBattle(at)),
        Verb::Move | Verb::RazeAndMove if world.map[at].borders.is_empty() => Err(Illegal::NoWayOut(at)),
        Verb::Recover if !state.sections[at].razed => Err(Illegal::NotRazed(at)),
        Verb::Underground if !state.has(world, banner, Ability::Underground) => Err(Illegal::NoTunnels),
        Verb::RazeAndHold | Verb::RazeAndMove => judge_honour(state, world, banner, at),
        _ => Ok(()),
    }
}

/// N6: a banner with honour neither razes nor claims an ally's section, nor does anyone a team-mate's.
fn judge_honour(state: &Nordland, world: World, banner: PieceId, section: SectionId) -> Result<(), Illegal> {
    match state.allied_owner(banner.faction, section) {
        Some(ally) if state.keeps_faith(world, banner, ally) => Err(Illegal::Dishonourable(ally)),
        _ => Ok(()),
    }
}

/// A turn's orders stay on show until the next one begins.
pub fn clear(state: &mut Nordland, _: &mut Step) -> Result<Flow, Wait> {
    state.banners.iter_mut().for_each(|(_, banner)| banner.order = None);
    Ok(Flow::Done)
}
