//! Overrulings, newcomers and withdrawals.

use super::{
    GOES, Phase, Vogen, World, battles,
    board::{MOST_POINTS, Size},
    state::{MOST_SCORE, Scoring},
};
use crate::{overrule, rules::prelude::*, text::count};

type Ruling<'a> = crate::overrule::Ruling<'a, Vogen>;

const KINDS: &[overrule::Kind<Vogen>] = &[
    (Term::new("add", "a player's pin, in a square").also(&["place", "pin"]), add),
    (Term::new("remove", "a player's pin leaves a square").also(&["unpin"]), remove),
    (Term::new("dots", "a square's dots, printed ones included"), dots),
    (Term::new("score", "the Victory Points that a player has banked"), score),
    (Term::new("queue", "a player's place in the order of play"), queue),
    (Term::new("again", "a player has this turn's go again"), again),
    (Term::new("points", "a battle's size").also(&["size"]), points),
];

impl Overrule for Vogen {
    const FIXED_KEYS: &'static [&'static str] = &["last_battle"];
    const DRAWN_START: Option<fn(&mut Self, World, FactionId) -> Result<(), Refusal>> = Some(await_start);

    fn kinds() -> Vec<&'static overrule::Kind<Self>> {
        KINDS.iter().collect()
    }

    fn set_owner(&mut self, at: SectionId, owner: Option<FactionId>) {
        self.squares[at].pins = owner.into_iter().collect();
    }

    fn cancel(&mut self, _: &mut Ruling, battle: BattleId, form: &mut Form) -> Result<String, Halt> {
        let squares = self.battles[&battle.number().ok_or(Halt::Paused)?].squares.clone();
        squares.iter().for_each(|&at| self.squares[at].pins.truncate(1));
        Ok(say!(form.names, "the attack on {} is taken back", squares))
    }

    fn set_army(&mut self, _: World, player: FactionId, name: String) {
        self.player_mut(player).army = Some(name);
    }

    /// V2: on the edge, for as long as it has a free square.
    fn may_start(&self, world: World, _: FactionId, at: SectionId) -> Result<(), String> {
        match &self.squares[at].pins[..] {
            [] if world.map[at].edge || self.free_edges(world.map).is_empty() => Ok(()),
            [] => Err("it is not on the city's edge (V2)".into()),
            [_] if self.squares.iter().all(|(_, square)| !square.pins.is_empty()) => Ok(()),
            pins => Err(say!(world.names, "it has a pin of {}", pins)),
        }
    }

    fn admit(&mut self, _: &mut Ruling, player: FactionId, at: SectionId) {
        self.enrol(player);
        self.squares[at].pins = vec![player];
    }

    /// What it contested is left to the other side.
    fn withdraw(&mut self, player: FactionId, heir: Option<FactionId>) {
        for square in self.squares.values_mut().filter(|square| square.pins.contains(&player)) {
            square.pins.retain(|&pin| pin != player);
            square.pins.extend(heir.filter(|_| square.pins.is_empty()));
        }
        self.put_out(player, &mut drop);
    }

    fn keep_sheets(&mut self, world: World) {
        self.keep_briefs(world);
    }

    fn tidy(&mut self, ruling: &mut Ruling, before: &Self) -> Result<(), Refusal> {
        let world = ruling.world;
        let changed: Vec<SectionId> =
            world.map.ids().filter(|&at| self.squares[at].pins != before.squares[at].pins).collect();
        self.battles.retain(|number, battle| {
            battle.squares.retain(|at| !changed.contains(at));
            if battle.squares.is_empty() {
                ruling.say(format!("battle {number} is off"));
            }
            !battle.squares.is_empty()
        });
        changed.into_iter().for_each(|at| repin(self, ruling, before, at));
        let pinless = |&player: &FactionId| self.pins_of(player).next().is_none();
        if let Some(player) = self.living().filter(pinless).find(|&player| before.pins_of(player).next().is_some()) {
            return Err(Refusal::NotNow(say!(world.names, "{} would have no pin left; `withdraw` it instead", player)));
        }
        // A newcomer whose square is still to be drawn waits for the next `step`.
        let has_go =
            self.order.iter().any(|player| self.players[player].arrived && self.players[player].went.is_none());
        let to_play = has_go || self.battles.values().any(|battle| battle.size.is_none());
        if world.phase == Phase::Place && to_play && matches!(ruling.stage, Stage::Open | Stage::Resolved) {
            ruling.stage = Stage::Entering(GOES.into());
        }
        Ok(())
    }
}

/// What follows from a square's new pins, as it would after a go.
fn repin(state: &mut Vogen, ruling: &mut Ruling, before: &Vogen, at: SectionId) {
    let (world, pins) = (ruling.world, state.squares[at].pins.clone());
    if pins.first() != before.squares[at].pins.first() {
        state.squares[at].dots = 0;
    }
    pins.iter().for_each(|&player| state.player_mut(player).arrived = true);
    if state.claim(at, world.vp(at)).is_some() {
        ruling.say(say!(world.names, "{} scores for {}", pins, at));
    }
    if let [defender, attacker] = pins[..] {
        if state.allied([defender, attacker]) {
            state.set_relation([defender, attacker], Relation::Neutral);
            ruling.say(say!(world.names, "{} are no longer allies", pins));
        }
        battles::contest(state, world.turn, at);
        ruling.say(say!(world.names, "{} fight for it", pins));
    }
}

/// V2: the square is drawn when the newcomer's go comes.
fn await_start(state: &mut Vogen, world: World, player: FactionId) -> Result<(), Refusal> {
    let expected = state.living().filter(|player| !state.players[player].arrived).count();
    if state.free_edges(world.map).len() <= expected {
        return illegal("V2", "no edge square is free for a newcomer");
    }
    state.enrol(player);
    Ok(())
}

fn add(state: &mut Vogen, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let player = ruling.faction(form, "the player")?;
    let at = ruling.section(form, "the square")?;
    let pins = &mut state.squares[at].pins;
    if pins.len() > 1 || pins.contains(&player) {
        return illegal("V3", say!(form.names, "{} has a pin of {}", at, pins));
    }
    pins.push(player);
    Ok(say!(form.names, "{} has a pin in ", player) + &ruling.world.map.title(at))
}

fn remove(state: &mut Vogen, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let player = ruling.faction(form, "the player")?;
    let at = ruling.section_among(form, "the square of its pin", state.pins_of(player))?;
    state.squares[at].pins.retain(|&pin| pin != player);
    Ok(say!(form.names, "{} has no pin in ", player) + &ruling.world.map.title(at))
}

fn dots(state: &mut Vogen, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let World { map, board, .. } = ruling.world;
    let at = ruling.section_among(
        form,
        "the square with a pin",
        map.ids().filter(|&at| !state.squares[at].pins.is_empty()),
    )?;
    let printed = board.locations[at].dots;
    let now = state.dots(board, at);
    let dots = form.amount("the dots", printed..=state.figures.most_dots.max(now), now)?;
    state.squares[at].dots = dots - printed;
    Ok(format!("{} has {}", map.title(at), count(dots.into(), "dot")))
}

fn score(state: &mut Vogen, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    if state.scoring == Scoring::Held {
        return illegal("V11", "with scoring \"held\" only the squares count; overrule an owner");
    }
    let player = ruling.faction(form, "the player")?;
    let score = form.amount("the Victory Points", 0..=MOST_SCORE, state.players[&player].banked)?;
    state.player_mut(player).banked = score;
    Ok(say!(form.names, "{} has {score} Victory Points", player))
}

fn queue(state: &mut Vogen, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let player = ruling.faction(form, "the player")?;
    let place = form.amount("its place", 1..=state.order.len() as u8, 1)?;
    state.order.retain(|&other| other != player);
    state.order.insert(usize::from(place) - 1, player);
    Ok(say!(form.names, "the order of play is {}", state.order))
}

fn again(state: &mut Vogen, _: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let gone = state.living().filter(|player| state.players[player].went.is_some());
    let went = |player: &_| state.players[player].went.clone().unwrap_or_default();
    let player = among(form, "the player who has gone", gone, &went)?;
    state.player_mut(player).went = None;
    Ok(say!(form.names, "{} has its go again", player))
}

fn points(state: &mut Vogen, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let number = ruling.battle_number(state, form)?;
    let now = state.battles[&number].size.unwrap_or(Size { points: 1000, apocalypse: false });
    let points = form.amount("the points", 1..=MOST_POINTS, now.points)?;
    state.battles.entry(number).and_modify(|battle| battle.size = Some(Size { points, ..now }));
    Ok(format!("battle {number} is fought at {points} points"))
}
