//! The factions' rolls as a turn begins, and what their rows do.

use super::{HasEvents, gift};
use crate::{
    engine::{RandomEvent as Event, Step},
    house::{
        Points, Rule,
        spoils::Building,
        tables::{Chart, Die, Do, On, Row, Spec, row_for},
    },
    rules::prelude::*,
};

terms! {
    pub enum Query {
        Effect => Term::new("effect", "how a random event applies"),
    }
}

/// From the second turn, lowest score first. Each faction's roll stands before the next is made.
pub fn roll_all<R: HasEvents>(state: &mut R, step: &mut Step<R>) -> Result<Flow, Wait> {
    let world = step.world;
    let table = world.house.own.tables.get(super::TABLE.0).filter(|_| world.turn > 1);
    // With no table, what was rolled earlier must still lapse.
    if table.is_none() && state.events().is_unused() {
        return Ok(Flow::Done);
    }
    let in_play = state.in_play();
    if state.events().turn != world.turn {
        let (scores, open) = (state.scores(world), state.battles_to_play());
        let order = in_play.into_iter().ordered_by_key(|faction| scores[faction.index()]).collect();
        state.events().begin_turn(world.turn, order, &open);
        return Ok(Flow::Again);
    }
    let waiting = &mut state.events().to_roll;
    waiting.retain(|faction| table.is_some() && in_play.contains(faction));
    let Some(table) = table.filter(|_| !waiting.is_empty()) else { return Ok(Flow::Done) };
    let faction = waiting.remove(0);
    Rolling::new(state, step, faction, Label::new(R::EVENT_ROLL, faction)).begin(table)?;
    Ok(Flow::Again)
}

/// Rolls the tables that results have earned by their grades, one at a time.
pub fn roll_earned<R: HasEvents>(state: &mut R, step: &mut Step<R>) -> Result<Flow, Wait> {
    if step.world.house.grades.is_empty() {
        return Ok(Flow::Done);
    }
    let in_play = state.in_play();
    let Some((due, table, label)) = state.earned().next(step.world, R::RESULT_ROLL, &in_play) else {
        return Ok(Flow::Done);
    };
    Rolling { opponent: due.opponent, ..Rolling::new(state, step, due.faction, label) }.begin(table)?;
    Ok(Flow::Again)
}

/// One faction's roll in progress. All its dice are successive D6s of one label.
struct Rolling<'r, 'a, R: HasEvents> {
    state: &'r mut R,
    step: &'r mut Step<'a, R>,
    faction: FactionId,
    label: Label,
    /// The other side of the battle that it is rolled for.
    opponent: Option<FactionId>,
    /// The row so far in words, which heads its questions.
    story: String,
    /// What its effects are called on a sheet.
    cause: String,
    rolled: Vec<u16>,
    /// The rival that the row has reached.
    rival: Option<FactionId>,
    dice: usize,
    questions: u32,
}

impl<'r, 'a, R: HasEvents> Rolling<'r, 'a, R> {
    fn new(state: &'r mut R, step: &'r mut Step<'a, R>, faction: FactionId, label: Label) -> Self {
        let (story, cause, rolled) = Default::default();
        Self { state, step, faction, label, opponent: None, story, cause, rolled, rival: None, dice: 0, questions: 0 }
    }

    fn begin(&mut self, table: &Chart) -> Result<(), Wait> {
        let rolled = self.roll(table.die)?;
        let Some(row) = row_for(&table.rows, rolled) else { return Ok(()) };
        self.cause.clone_from(row.name.as_ref().unwrap_or(&table.name));
        self.play(row, Event::Rolled { faction: self.faction, table: table.name.clone(), rolled, text: row.words() })
    }

    fn play(&mut self, row: &Row, told: Event) -> Result<(), Wait> {
        self.story += &(told.sentence(self.step.world.names) + " ");
        self.step.emit_random(told);
        let mut last_applied = false;
        for spec in &row.effects {
            last_applied = !(spec.otherwise && last_applied) && self.apply(spec)?;
        }
        let Some(die) = row.die else { return Ok(()) };
        let rolled = self.roll(die)?;
        row_for(&row.rows, rolled).map_or(Ok(()), |row| self.play(row, Event::SubRolled { rolled, text: row.words() }))
    }

    fn roll(&mut self, die: Die) -> Result<u16, Wait> {
        self.dice += die.count();
        let rolled = die.read_last(&self.step.dice(&self.label, self.dice, 6)?);
        self.rolled.push(rolled);
        Ok(rolled)
    }

    /// `None` if there is nothing to choose.
    fn choose<T: Pick + Clone>(&mut self, what: &str, options: &[T]) -> Result<Option<T>, Wait> {
        if options.is_empty() {
            return Ok(None);
        }
        self.questions += 1;
        let label = Label::new(Query::Effect, self.faction).numbered(self.questions, format!("{:?}", self.rolled));
        let owner = |option: &T| match option.value() {
            Value::Section(at) => self.state.owner_of(at),
            _ => None,
        };
        let names = self.step.world.names;
        let hint = |option: &T| owner(option).map(|owner| owner.name(names)).unwrap_or_default();
        let ask = Ask { label, rule: R::INFO.events_rule, text: &|| format!("{}Which {what}?", self.story) };
        self.step.pick(ask, &format!("the {what}"), options, &hint)
    }

    /// The opponent, if the effect is for that one. Else any faction that is no ally, until the row has reached one.
    fn is_rival(&self, spec: &Spec, other: FactionId) -> bool {
        if spec.on() == On::Opponent || spec.against.is_some() {
            return self.opponent == Some(other);
        }
        let is_hostile = other != self.faction && self.state.relation_of([self.faction, other]) != Relation::Ally;
        is_hostile && self.rival.is_none_or(|reached| reached == other)
    }

    /// Whether the effect is for what `owner` has.
    fn is_meant(&self, spec: &Spec, owner: FactionId) -> bool {
        if spec.on() == On::Rival { self.is_rival(spec, owner) } else { owner == self.faction }
    }

    /// Returns whether there was anything that it could apply to.
    fn apply(&mut self, spec: &Spec) -> Result<bool, Wait> {
        let done = match spec.action {
            Do::GainTile | Do::TakeTile | Do::LoseTile => self.change_land(spec)?,
            Do::Move => self.move_piece(spec)?,
            Do::Build => self.build(spec)?,
            Do::Demolish => self.demolish(spec)?,
            _ => self.grant(spec)?,
        };
        let applied = done.is_some();
        self.step.emit_random(done.unwrap_or(Event::NoEffect { effect: spec.action }));
        Ok(applied)
    }

    fn grant(&mut self, spec: &Spec) -> Result<Option<Event>, Wait> {
        let mut rule = Rule { name: self.cause.clone(), ..Rule::default() };
        if spec.action == Do::Points {
            let times = spec.times.map_or(Ok(1), |die| self.roll(die))?;
            rule.points = Some(Points::Flat(i64::from(spec.amount.unwrap_or(0)) * i64::from(times)));
        } else {
            rule.note = self.choose("one", &spec.names)?;
        }
        if spec.on() != On::Player {
            let rivals = self.state.in_play().into_iter().filter(|&other| self.is_rival(spec, other)).collect_vec();
            self.rival = self.choose("rival", &rivals)?;
        }
        let Some(faction) = (if spec.on() != On::Player { self.rival } else { Some(self.faction) }) else {
            return Ok(None);
        };
        let (what, until) = (gift(&rule), spec.until());
        self.state.events().grant(faction, &rule, until);
        Ok(Some(Event::Gained { faction, what, until }))
    }

    fn move_piece(&mut self, spec: &Spec) -> Result<Option<Event>, Wait> {
        let times = spec.times.map_or(Ok(1), |die| self.roll(die))?;
        let most = spec.amount.unwrap_or(0).saturating_mul(times.into());
        let is_meant = |owner| self.is_meant(spec, owner);
        let can_go = |&at: &SectionId| self.state.movable(at).is_some_and(is_meant) && !self.reach(at, 1).is_empty();
        let places = self.step.world.map.ids().filter(can_go).collect_vec();
        let Some(from) = self.choose("place to move from", &places)? else { return Ok(None) };
        let to = self.choose("place to move to", &self.reach(from, most))?;
        let Some((faction, to)) = self.state.movable(from).zip(to) else { return Ok(None) };
        self.rival = Some(faction).filter(|_| spec.on() == On::Rival).or(self.rival);
        self.state.shift(self.step, from, to);
        Ok(Some(Event::Moved { faction, from, to }))
    }

    /// Where the piece in `from` could be after at most `steps` borders, in map order.
    fn reach(&self, from: SectionId, steps: i32) -> Vec<SectionId> {
        let (mut reached, mut edge) = (std::collections::BTreeSet::new(), vec![from]);
        for _ in 0..steps {
            let next = edge.iter().flat_map(|&at| self.step.world.map.neighbours(at));
            edge = next.filter(|&to| to != from && self.state.may_shift(from, to) && reached.insert(to)).collect();
        }
        reached.into_iter().collect()
    }

    fn building(&mut self, at: SectionId) -> Option<&'a Building> {
        self.step.world.house.building(self.state.site(at)?.as_ref()?)
    }

    fn build(&mut self, spec: &Spec) -> Result<Option<Event>, Wait> {
        let (world, faction) = (self.step.world, self.faction);
        let is_bare = |&at: &SectionId| self.state.owner_of(at) == Some(faction) && self.building(at).is_none();
        let places = world.map.ids().filter(is_bare).collect_vec();
        let kinds = world.house.buildings.iter().filter(|kind| is_named(spec, kind) && !places.is_empty());
        let kinds = kinds.map(|kind| kind.name.to_string()).collect_vec();
        let Some(building) = self.choose("building", &kinds)? else { return Ok(None) };
        let Some(at) = self.choose("place", &places)? else { return Ok(None) };
        let Some(site) = self.state.site(at) else { return Ok(None) };
        *site = Some(building.as_str().into());
        Ok(Some(Event::Built { faction, at, building }))
    }

    fn demolish(&mut self, spec: &Spec) -> Result<Option<Event>, Wait> {
        let map = self.step.world.map;
        let mut places = map.ids().filter(|&at| self.building(at).is_some_and(|it| is_named(spec, it))).collect_vec();
        places.retain(|&at| self.state.owner_of(at).is_some_and(|owner| self.is_meant(spec, owner)));
        let Some(at) = self.choose("place", &places)? else { return Ok(None) };
        let lost = self.state.owner_of(at).zip(self.state.site(at).and_then(Option::take));
        let Some((faction, building)) = lost else { return Ok(None) };
        self.rival = Some(faction).filter(|_| spec.on() == On::Rival).or(self.rival);
        Ok(Some(Event::Demolished { faction, at, building: building.to_string() }))
    }

    fn change_land(&mut self, spec: &Spec) -> Result<Option<Event>, Wait> {
        let (map, own) = (self.step.world.map, Some(self.faction));
        let fits = |&at: &SectionId| match (spec.action, self.state.owner_of(at)) {
            (_, owner) if spec.on() == On::Rival => owner.is_some_and(|owner| self.is_rival(spec, owner)),
            (Do::LoseTile, owner) => owner == own,
            (Do::GainTile, None) => map.neighbours(at).any(|next| self.state.owner_of(next) == own),
            (_, owner) => owner.is_none(),
        };
        let sections = map.ids().filter(fits).filter(|&at| self.state.may_pass(at)).collect_vec();
        let Some(at) = self.choose("place", &sections)? else { return Ok(None) };
        let (from, to) = (self.state.owner_of(at), own.filter(|_| spec.action != Do::LoseTile));
        self.rival = from.filter(|_| spec.on() == On::Rival).or(self.rival);
        self.state.pass(self.step, at, to);
        Ok(Some(Event::Passed { at, from, to }))
    }
}

/// An effect that names no building is for any.
fn is_named(spec: &Spec, building: &Building) -> bool {
    spec.names.is_empty() || spec.names.iter().any(|name| building.is_called(name))
}
