//! B4 and T4: plotted marches, and the home guard.

use super::{Badlands, Event, Game, Own, Phase, Race, is};
use crate::{
    dice::Chance,
    engine::{
        Audience, Choice, FactionId, Form, Halt, Named, Names, OrderView, PieceId, Refusal, Subject, Term, Terms,
        Viewer, ensure, say, terms,
        words::{MOVING, STAYING},
    },
    map::{Map, PerSection, SectionId},
    rules::tiles::{World, view::tile_hint},
};
use itertools::Itertools;

pub const LONGEST: usize = 3;

terms! {
    pub enum Verb {
        March => Term::new("march", "plot up to three steps; a D3 says how far it gets").key('m').also(MOVING),
        Hold => Term::new("hold", "stay in place").key('h').also(STAYING),
        Start => Term::new("start", "a march that names the tile it starts from"),
        Plan => Term::new("plan", "the same as a march"),
    }
}

/// The armies on the map and the Ogres' capitals.
pub fn subjects(game: &Game) -> impl Iterator<Item = Subject> {
    game.empires.living().flat_map(|faction| {
        let capital = start(game, Subject::Faction(faction)).map(|_| Subject::Faction(faction));
        capital.into_iter().chain(game.empires.fielded_of(faction).map(|(army, _)| Subject::Piece(army)))
    })
}

fn start(game: &Game, subject: Subject) -> Option<SectionId> {
    match subject {
        Subject::Piece(army) => game.empires.at(army),
        Subject::Faction(faction) => {
            game.empires.realms[&faction].capital.filter(|_| is(&game.empires, faction, Race::Ogres))
        }
    }
}

fn plan(game: &Game, subject: Subject) -> Option<&[SectionId]> {
    match subject {
        Subject::Piece(army) => game.own.plans.get(&army),
        Subject::Faction(faction) => game.own.capital_plans.get(&faction),
    }
    .map(Vec::as_slice)
}

/// T4 for one player: one army stays inside the empire or, if losses have left none there, makes for it.
pub struct Guard {
    pub steps_home: PerSection<Option<u32>>,
    any_at_home: bool,
}

impl Guard {
    pub fn of(game: &Game, map: &Map, faction: FactionId) -> Self {
        let any_at_home = game.empires.fielded_of(faction).any(|(_, at)| game.empires.owns(faction, at));
        Self { steps_home: game.empires.steps_home(map, faction), any_at_home }
    }

    fn may_end(&self, start: SectionId, end: SectionId) -> bool {
        self.steps_home[end] == Some(0) || !self.any_at_home && self.steps_home[end] < self.steps_home[start]
    }

    /// Whether an army with its present plan is the guard, on every roll.
    pub fn is_kept_by(&self, game: &Game, (army, start): (PieceId, SectionId)) -> bool {
        match plan(game, Subject::Piece(army)) {
            Some(path @ [_, ..]) => path.iter().all(|&end| self.may_end(start, end)),
            _ => self.may_end(start, start),
        }
    }

    /// Whether it falls to this army: no other does it, nor still could, and this one can.
    fn falls_to(&self, game: &Game, map: &Map, army: PieceId, start: SectionId) -> bool {
        let mut others = game.empires.fielded_of(army.faction).filter(|(other, _)| *other != army);
        let could = |at: SectionId| self.may_end(at, at) || map.neighbours(at).any(|next| self.may_end(at, next));
        let still_free =
            |(other, at): (PieceId, SectionId)| !self.any_at_home && !game.own.plans.contains_key(&other) && could(at);
        could(start) && !others.any(|other| self.is_kept_by(game, other) || still_free(other))
    }
}

pub fn form(game: &Game, world: World<Badlands>, subject: Subject, form: &mut Form) -> Result<Own, Halt> {
    let (names, map, faction) = (world.names, world.map, subject.faction());
    let illegal = |rule, reason| Refusal::Illegal { rule, reason };
    if world.phase != Phase::Plans {
        return Err(Refusal::NotNow(format!(
            "marches are plotted in the plans phase, and this is the {} phase",
            world.phase.id()
        ))
        .into());
    }
    let from = start(game, subject).ok_or_else(|| match subject {
        Subject::Piece(army) => illegal("B4", say!(names, "{} is not on the map", army)),
        Subject::Faction(_) => {
            illegal("B8", say!(names, "only an Ogre capital marches; for an army, write \"{} 1 hold\"", faction))
        }
    })?;
    let guard = Guard::of(game, map, faction);
    let guards = matches!(subject, Subject::Piece(army) if guard.falls_to(game, map, army, from));
    let may_end = |end: SectionId| match subject {
        Subject::Faction(_) if !game.empires.owns(faction, end) => {
            Err(illegal("B8", say!(names, "the capital cannot leave its empire for {}", end)))
        }
        _ if guards && !guard.may_end(from, end) => {
            let duty = if guard.any_at_home { "stay in" } else { "make for" };
            Err(illegal(
                "T4",
                say!(names, "{} cannot end in {}: one army must {duty} the empire, and no other does", subject, end),
            ))
        }
        _ => Ok(()),
    };
    let onward = |at: SectionId| map.neighbours(at).filter(|&next| may_end(next).is_ok());
    let verbs = [(Verb::March, onward(from).next().is_some()), (Verb::Hold, may_end(from).is_ok())];
    // What is not offered is refused below, where the tile gives the reason.
    let verb = form.choose(
        Choice::new("the plan", verbs.into_iter().filter(|(_, legal)| *legal).map(|(verb, _)| verb))
            .otherwise(&|_| Ok(())),
    )?;
    if verb == Verb::Start {
        form.choose(
            Choice::new("the start", [from])
                .otherwise(&|&typed| Err(illegal("B4", say!(names, "{} stands in {}, not {}", subject, from, typed)))),
        )?;
    }
    let mut path: Vec<SectionId> = Vec::new();
    while verb != Verb::Hold && path.len() < LONGEST {
        let at = path.last().copied().unwrap_or(from);
        let hint = |&next: &SectionId| {
            format!("{:>3}% {}", Chance::d6_at_least(1 + 2 * path.len() as i32).percent(), tile_hint(game, world, next))
        };
        let judge = |&next: &SectionId| {
            map.border(at, next)
                .map_or_else(|| Err(illegal("B4", say!(names, "{} does not border {}", at, next))), |_| may_end(next))
        };
        let choice = Choice::new("the next step", onward(at)).hint(&hint).otherwise(&judge);
        match if verb != Verb::Start && path.is_empty() {
            Some(form.choose(choice)?)
        } else {
            form.maybe("stop here", choice)?
        } {
            Some(next) => path.push(next),
            None => break,
        }
    }
    if path.is_empty() {
        may_end(from)?;
    }
    Ok(Own::Plan(subject, path))
}

pub fn enter(game: &mut Game, subject: Subject, path: Vec<SectionId>) -> Event {
    match subject {
        Subject::Piece(army) => game.own.plans.insert(army, path.clone()),
        Subject::Faction(faction) => game.own.capital_plans.insert(faction, path.clone()),
    };
    let army = if let Subject::Piece(army) = subject { Some(army.number) } else { None };
    Event::Planned { faction: subject.faction(), army, path }
}

/// Canonical words: `march 41 31 27`.
pub fn words(path: &[SectionId], names: &Names) -> String {
    std::iter::once((if path.is_empty() { Verb::Hold } else { Verb::March }).id().into())
        .chain(path.iter().map(|at| at.name(names)))
        .join(" ")
}

/// Plans are secret until the armies have moved.
pub fn known<'a>(game: &'a Game, world: World<Badlands>, viewer: Viewer, subject: Subject) -> Option<&'a [SectionId]> {
    plan(game, subject).filter(|_| world.phase > Phase::Moves || viewer.sees(Audience::Only(subject.faction())))
}

pub fn view(game: &Game, world: World<Badlands>, viewer: Viewer) -> Vec<OrderView> {
    let line = |subject: Subject| {
        let order = known(game, world, viewer, subject)
            .map(|path| words(path, world.names))
            .or(plan(game, subject).map(|_| "(secret)".into()));
        let note = if let Subject::Faction(_) = subject { "the capital" } else { "" };
        OrderView { subject, order: order.or((world.phase > Phase::Moves).then(|| "hold".into())), note: note.into() }
    };
    subjects(game).filter(|_| world.phase >= Phase::Plans).map(line).collect()
}

pub fn check(game: &Game, world: World<Badlands>) -> Result<(), String> {
    subjects(game).filter(|_| world.phase == Phase::Plans).try_for_each(|subject| {
        let path = plan(game, subject).unwrap_or_default();
        let joined = start(game, subject)
            .iter()
            .chain(path)
            .tuple_windows()
            .all(|(&from, &to)| world.map.border(from, to).is_some());
        ensure(joined && path.len() <= LONGEST, || say!(world.names, "the plan of {} is not a path", subject))
    })
}
