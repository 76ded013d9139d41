//! B4: plotting marches, in secret.

use super::{Ability, Badlands, Event, Game, OwnEntry, Phase, guard::Guard};
use crate::rules::tiles::{movement::Movement, prelude::*, view::tile_hint};

terms! {
    pub enum Verb {
        March => Term::new("march", "plot its steps; a roll says how far it gets").key('m').also(MOVING),
        Hold => Term::new("hold", "stay in place").key('h').also(STAYING),
        Start => Term::new("start", "a march that names the tile it starts from"),
        Plan => Term::new("plan", "the same as a march"),
    }
}

/// The armies on the map and the capitals that march.
pub fn subjects<'a>(game: &'a Game, world: World<'a, Badlands>) -> impl Iterator<Item = Subject> {
    game.empires.living().flat_map(move |faction| {
        let capital = start(game, world, Subject::Faction(faction)).map(|_| Subject::Faction(faction));
        capital.into_iter().chain(game.empires.fielded_of(faction).map(|(army, _)| Subject::Piece(army)))
    })
}

pub fn has_marching_capital(game: &Game, world: World<Badlands>, faction: FactionId) -> bool {
    game.has(world, faction, game.empires.capital(faction), Ability::MarchingCapital)
}

/// Where its march would start, if it can march.
pub fn start(game: &Game, world: World<Badlands>, subject: Subject) -> Option<SectionId> {
    match subject {
        Subject::Piece(army) => game.empires.at(army),
        Subject::Faction(faction) => {
            game.empires.capital(faction).filter(|_| has_marching_capital(game, world, faction))
        }
    }
}

pub fn plan(game: &Game, subject: Subject) -> Option<&[SectionId]> {
    match subject {
        Subject::Piece(army) => game.own.plans.get(&army),
        Subject::Faction(faction) => game.own.capital_plans.get(&faction),
    }
    .map(Vec::as_slice)
}

/// Its start and its steps, if it plans to march.
pub fn route<'g>(game: &'g Game, world: World<Badlands>, subject: Subject) -> Option<(SectionId, &'g [SectionId])> {
    start(game, world, subject).zip(plan(game, subject).filter(|path| !path.is_empty()))
}

pub fn form(game: &Game, world: World<Badlands>, subject: Subject, form: &mut Form) -> Result<OwnEntry, Halt> {
    let plotter = Plotter::new(game, world, subject)?;
    let mut path: Vec<SectionId> = Vec::new();
    match plotter.choose_verb(form)? {
        Verb::March | Verb::Plan => path.push(plotter.choose_step(form, &[], Form::choose)?),
        Verb::Start => plotter.confirm_start(form)?,
        Verb::Hold => return plotter.finish(path),
    }
    while path.len() < game.own.options.longest_plan.into() {
        match plotter.choose_step(form, &path, |form, choice| form.maybe("stop here", choice))? {
            Some(next) => path.push(next),
            None => break,
        }
    }
    plotter.finish(path)
}

/// An army or a capital whose march is being plotted.
struct Plotter<'a> {
    game: &'a Game,
    names: &'a Names,
    subject: Subject,
    from: SectionId,
    movement: Movement,
    /// The home guard, if it falls to this army.
    guard: Option<Guard<'a>>,
}

impl<'a> Plotter<'a> {
    fn new(game: &'a Game, world: World<'a, Badlands>, subject: Subject) -> Result<Self, Refusal> {
        let names = world.names;
        if world.phase != Phase::Plans {
            let phase = world.phase.id();
            return not_now(format!("marches are plotted in the plans phase, and this is the {phase} phase"));
        }
        let from = match (start(game, world, subject), subject) {
            (Some(from), _) => from,
            (None, Subject::Piece(army)) => return illegal("B4", say!(names, "{} is not on the map", army)),
            (None, Subject::Faction(faction)) => {
                let reason = say!(names, "this capital does not march; for an army, write \"{} 1 hold\"", faction);
                return illegal("B8", reason);
            }
        };
        let guard = match subject {
            Subject::Piece(army) => {
                Some(Guard::of(game, world, army.faction)).filter(|guard| guard.falls_to(army, from))
            }
            Subject::Faction(_) => None,
        };
        Ok(Self { game, names, subject, from, movement: game.movement(world, subject), guard })
    }

    /// The die may stop a march on any of its tiles, so this holds for each.
    fn may_end(&self, end: SectionId) -> Result<(), Refusal> {
        match (self.subject, &self.guard) {
            (Subject::Faction(faction), _) if !self.game.empires.owns(faction, end) => {
                illegal("B8", say!(self.names, "the capital cannot leave its empire for {}", end))
            }
            (army, Some(guard)) if !guard.may_end(self.from, end) => {
                let why = format!("one army must {} the empire, and no other does", guard.duty());
                illegal("T4", say!(self.names, "{} cannot end in {}: {why}", army, end))
            }
            _ => Ok(()),
        }
    }

    fn onward(&self, at: SectionId) -> impl Iterator<Item = SectionId> {
        self.names.map.neighbours(at).filter(|&next| self.may_end(next).is_ok())
    }

    fn choose_verb(&self, form: &mut Form) -> Result<Verb, Halt> {
        let march = self.onward(self.from).next().map(|_| Verb::March);
        let hold = self.may_end(self.from).is_ok().then_some(Verb::Hold);
        // What is not offered is refused later, where the tile gives the reason.
        form.choose(Choice::new("the plan", march.into_iter().chain(hold)).otherwise(&|_| Ok(())))
    }

    fn confirm_start(&self, form: &mut Form) -> Result<(), Halt> {
        let elsewhere = |typed: &SectionId| {
            illegal("B4", say!(self.names, "{} stands in {}, not {}", self.subject, self.from, typed))
        };
        form.choose(Choice::new("the start", [self.from]).otherwise(&elsewhere)).map(drop)
    }

    /// The step after `path`. `ask` says whether it may be left out.
    fn choose_step<'f, T>(
        &self,
        form: &mut Form<'f>,
        path: &[SectionId],
        ask: impl FnOnce(&mut Form<'f>, Choice<SectionId>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let at = path.last().copied().unwrap_or(self.from);
        let gets_there = self.movement.chance(|steps| steps > path.len() as i32);
        let gets_there = (gets_there * 100.0).round();
        let hint = |&next: &SectionId| format!("{gets_there:>3}% {}", tile_hint(self.game, self.names, next));
        let judge = |&next: &SectionId| match self.names.map.border(at, next) {
            Some(_) => self.may_end(next),
            None => illegal("B4", say!(self.names, "{} does not border {}", at, next)),
        };
        let prompt = if self.guard.is_some() { "the home guard's next step" } else { "the next step" };
        ask(form, Choice::new(prompt, self.onward(at)).hint(&hint).otherwise(&judge))
    }

    fn finish(&self, path: Vec<SectionId>) -> Result<OwnEntry, Halt> {
        if path.is_empty() {
            self.may_end(self.from)?;
        }
        Ok(OwnEntry::Plan(self.subject, path))
    }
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

pub fn check(game: &Game, world: World<Badlands>) -> Result<(), String> {
    subjects(game, world).filter(|_| world.phase == Phase::Plans).try_for_each(|subject| {
        let path = plan(game, subject).unwrap_or_default();
        let joined = start(game, world, subject)
            .iter()
            .chain(path)
            .tuple_windows()
            .all(|(&from, &to)| world.map.border(from, to).is_some());
        ensure(joined && path.len() <= game.own.options.longest_plan.into(), || {
            say!(world.names, "the plan of {} is not a path", subject)
        })
    })
}
