//! T7 and T8: a battle's agreed size, and its result.

use super::{Entry, TileGame, Variant, World, battle::Battle, empires::Empires};
use crate::{overrule::numbered, rules::prelude::*};
use serde::{Deserialize, Serialize};

pub const MOST_POINTS: u32 = 100_000;

terms! {
    pub enum Verdict {
        Winner => Term::new("winner", "one side won").key('w').also(&["win", "won"]),
        Garrison => Term::new("garrison", "the garrison won").key('g').also(&["winner garrison"]),
        Draw => Term::new("draw", "nobody won").key('d'),
        Unplayed => Term::new("postpone", "the game was not played this turn").key('p').also(&["unplayed", "not played"]),
    }
}

terms! {
    enum Detail {
        Fell => Term::new("fell", "a commander was removed as a casualty").key('c').also(&["fallen"]),
        Forfeit => Term::new("forfeit", "the loser did not play").key('f'),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub verdict: Verdict,
    pub winner: Option<PieceId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forfeit: bool,
    /// The armies whose commanders fell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallen: Vec<PieceId>,
}

impl Report {
    pub fn words(&self, names: &Names) -> String {
        let forfeit = if self.forfeit { " by forfeit" } else { "" };
        match (self.winner, self.verdict) {
            (Some(winner), _) => say!(names, "{} won{forfeit}", winner),
            (_, Verdict::Garrison) => format!("the garrison won{forfeit}"),
            (_, Verdict::Draw) => "drawn".into(),
            _ => "not played".into(),
        }
    }
}

pub fn in_battles_phase<V: Variant>(world: World<V>) -> Result<(), Refusal> {
    let reason = || format!("that is for the battles phase, and this is the {} phase", world.phase.id());
    if world.phase == V::BATTLES { Ok(()) } else { Err(Refusal::Illegal { rule: "T8", reason: reason() }) }
}

/// `winner red fell red-1 fell blue-2`, `winner red forfeit`, `draw`, `postpone`.
pub fn form<V: Variant>(
    game: &TileGame<V>,
    world: World<V>,
    number: u32,
    form: &mut Form,
) -> Result<Entry<V::Entry>, Halt> {
    in_battles_phase(world)?;
    let battle = &game.empires.battles[&number];
    let verdicts =
        Verdict::ALL.iter().copied().filter(|&verdict| verdict != Verdict::Garrison || battle.is_against_garrison());
    let verdict = form.choose(Choice::new("the result", verdicts))?;
    let mut report = Report { verdict, winner: None, forfeit: false, fallen: Vec::new() };
    if verdict == Verdict::Winner {
        report.winner = Some(choose_side(form, "the winner", number, battle, &battle.sides)?);
    }

    let led = battle.sides.iter().zip(battle.columns()).filter(|(_, side)| side.commander.is_some());
    let mut standing: Vec<PieceId> = led.map(|(&army, _)| army).collect();
    while verdict != Verdict::Unplayed && !report.forfeit {
        let details = Detail::ALL.iter().copied().filter(|detail| match detail {
            Detail::Fell => !standing.is_empty(),
            Detail::Forfeit => verdict != Verdict::Draw && report.fallen.is_empty(),
        });
        match form.maybe("that is all", Choice::new("what else happened", details))? {
            Some(Detail::Fell) => {
                let army = choose_side(form, "the army whose commander fell", number, battle, &standing)?;
                if !standing.contains(&army) {
                    let reason = say!(form.names, "{} has no commander who could fall in battle {number}", army);
                    return Err(Refusal::Illegal { rule: "T8", reason }.into());
                }
                standing.retain(|&other| other != army);
                report.fallen.push(army);
            }
            Some(Detail::Forfeit) => report.forfeit = true,
            None => break,
        }
    }
    Ok(Entry::Result { battle: number, report })
}

/// One of a battle's armies, by its own name or its player's.
fn choose_side(
    form: &mut Form,
    prompt: &str,
    number: u32,
    battle: &Battle,
    offered: &[PieceId],
) -> Result<PieceId, Halt> {
    let names = form.names;
    let hint = |side: &Subject| side.faction().name(names);
    let choice = Choice::new(prompt, offered.iter().copied().map(Subject::Piece)).hint(&hint).otherwise(&|_| Ok(()));
    let side = form.choose(choice)?;
    let is_meant = |army: &PieceId| [Subject::Piece(*army), Subject::Faction(army.faction)].contains(&side);
    let reason = || say!(names, "{} does not fight in battle {number}", side);
    battle.sides.iter().copied().find(is_meant).ok_or_else(|| Refusal::Illegal { rule: "T8", reason: reason() }.into())
}

/// One of this turn's battles, among `numbers`.
pub fn choose_battle(empires: &Empires, numbers: impl Iterator<Item = u32>, form: &mut Form) -> Result<u32, Halt> {
    let names = form.names;
    numbered(form, "the battle", numbers, &|number| empires.battles[&number].sides.name(names))
}

pub fn size_form<V: Variant>(empires: &Empires, world: World<V>, form: &mut Form) -> Result<Entry<V::Entry>, Halt> {
    in_battles_phase(world)?;
    let battle = choose_battle(empires, empires.battles.keys().copied(), form)?;
    let points = form.amount("the agreed points", 1..=MOST_POINTS, empires.battles[&battle].size)?;
    Ok(Entry::Size { battle, points })
}
