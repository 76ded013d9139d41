//! A game's result as people write it: "Red beat Blue", "Blue lost at C3", "Red v Blue draw".
//!
//! Every word must be known, and all must fit one outcome of one battle. Anything else is refused, with no guess.

mod parts;

use super::{unreadable, words::Scene};
use crate::{
    club::ClubGame,
    engine::{BattleView, Manner, Outcome, Rival},
    form::{BattleId, Command, Field, Filler, FormId, Halt, Kind, Pick, Refusal, Terms, Value},
    names::{FactionId, Named, Names},
    text::{and_list, or_list, quoted},
};
use itertools::Itertools;
use parts::{Part, Side, Vocabulary, has_outcome};

/// No longer line is taken for a result.
const MOST_BYTES: usize = 400;
const WHO_WON: &str = "who won? Write it as \"Red beat Blue\" or \"Red v Blue draw\"";

/// A line that speaks of how a game ended.
pub struct Told {
    parts: Vec<Part>,
    grades: Vec<String>,
}

/// What it says, of which battle.
pub struct GameResult {
    pub battle: BattleId,
    outcome: Outcome,
    grade: Option<String>,
    notes: Vec<String>,
}

impl Told {
    /// `None` unless `text` has a word for an outcome, and names a side or a battle.
    pub fn read(text: &str, scene: &Scene, game: &ClubGame, writer: Option<FactionId>) -> Option<Self> {
        if text.len() > MOST_BYTES || !has_outcome(text) {
            return None;
        }
        let grades = grades(scene, game);
        let parts = Vocabulary { scene, grades: &grades, writer }.parts(text);
        let tells = parts.iter().any(|part| part.is_outcome() || matches!(part, Part::Manner(_) | Part::Grade(_)));
        let names = parts.iter().any(|part| matches!(part, Part::Side(_) | Part::Battle(..)));
        (tells && names).then_some(Self { parts, grades })
    }

    pub fn has_unknown_word(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Unknown(_)))
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> {
        self.parts.iter().filter_map(|part| if let Part::Side(side) = part { Some(*side) } else { None })
    }

    pub fn resolve(&self, scene: &Scene) -> Result<GameResult, Refusal> {
        self.refuse_doubts()?;
        let battle = self.battle(scene)?;
        let manners = self.parts.iter().filter_map(|part| if let Part::Manner(by) = part { Some(*by) } else { None });
        let grades = self.parts.iter().filter_map(|part| if let Part::Grade(name) = part { Some(name) } else { None });
        let (Ok(by), Ok(grade)) = (manners.dedup().at_most_one(), grades.dedup().at_most_one()) else {
            return unreadable("this names two kinds of win; keep one");
        };
        let claims = claims(&self.parts)?;
        let says_more = !claims.is_empty() || by.is_some() || grade.is_some();
        let outcome = match (self.parts.contains(&Part::Draw), self.parts.contains(&Part::Postponed)) {
            (false, false) => Outcome::Won { winner: winner(battle, &claims)?, by },
            (true, false) if !says_more => Outcome::Drawn,
            (false, true) if !says_more => Outcome::Postponed,
            _ => return unreadable("this tells of two outcomes; write one result on a line"),
        };
        let mut notes = Vec::new();
        let degree = self.parts.iter().find_map(|part| if let Part::Degree(word) = part { Some(word) } else { None });
        if let (Some(word), Outcome::Won { by: None, .. }, None) = (degree, outcome, grade) {
            if !self.grades.is_empty() {
                let grades = or_list(self.grades.iter().map(|grade| quoted(grade)));
                return unreadable(format!(
                    "{} is no grade of the club's; write {grades}, or leave it out",
                    quoted(word)
                ));
            }
            notes.push(format!("a plain win, as {} is no grade of the club's", quoted(word)));
        }
        if !scene.view.unplayed.contains(&battle.id) && !scene.view.panes.to_play.contains(&battle.id) {
            notes.push("in place of the result that it had".into());
        }
        Ok(GameResult { battle: battle.id, outcome, grade: grade.cloned(), notes })
    }

    fn refuse_doubts(&self) -> Result<(), Refusal> {
        let hedge = self.parts.iter().find_map(|part| if let Part::Hedge(word) = part { Some(word) } else { None });
        let unknown = self.parts.iter().find_map(|part| if let Part::Unknown(word) = part { Some(word) } else { None });
        match (hedge, unknown) {
            (Some(word), _) => {
                unreadable(format!("{} puts this result in doubt; write only what happened", quoted(word)))
            }
            (_, Some(word)) => unreadable(format!(
                "{} is no side, battle or word of a result; leave it out, or enter this with `result`",
                quoted(word)
            )),
            _ => Ok(()),
        }
    }

    /// The only open battle that has all the sides and places that are named.
    fn battle<'s>(&self, scene: &'s Scene) -> Result<&'s BattleView, Refusal> {
        let names = scene.names();
        let is_open = |battle: &&BattleView| scene.view.forms.contains(&FormId::Result(battle.id));
        let open = scene.view.panes.battles.iter().filter(is_open).collect_vec();
        let fits = |battle: &&BattleView| {
            self.parts.iter().all(|part| match part {
                Part::Side(side) => battle.rivals.iter().any(|rival| is_on(*side, rival)),
                Part::Battle(battles, _) => battles.contains(&battle.id),
                _ => true,
            })
        };
        let list = |battles: &[&BattleView]| {
            or_list(battles.iter().map(|battle| format!("{} ({})", battle.id.name(names), battle.sides)))
        };
        match open.iter().copied().filter(fits).collect_vec()[..] {
            [only] => Ok(only),
            [] => {
                let named = self.parts.iter().filter_map(|part| match part {
                    Part::Side(side) => Some(side_name(*side, names)),
                    Part::Battle(_, words) => Some(words.clone()),
                    _ => None,
                });
                let named = and_list(named.unique());
                unreadable(format!("no one battle has {named}; write one result on a line, for {}", list(&open)))
            }
            ref several => unreadable(format!("which battle: {}? Add its id", list(several))),
        }
    }
}

fn side_name(side: Side, names: &Names) -> String {
    match side {
        Side::Faction(faction) => faction.name(names),
        Side::Piece(piece) => piece.name(names),
        Side::Garrison => "a garrison".into(),
    }
}

fn is_on(side: Side, rival: &Rival) -> bool {
    match side {
        Side::Faction(faction) => rival.factions.contains(&faction),
        Side::Piece(piece) => rival.piece == Some(piece),
        Side::Garrison => rival.factions.is_empty(),
    }
}

/// What a line says of one side.
struct Claim {
    side: Side,
    won: bool,
}

fn claims(parts: &[Part]) -> Result<Vec<Claim>, Refusal> {
    use Part::{At, Battle, Be, Beaten, Beats, By, Degree, Grade, Lost, Versus, Win, WinFor, Won};
    let is_aside = |part: &&Part| matches!(part, At | Battle(..) | Degree(_) | Grade(_) | Part::Manner(_));
    let parts = parts.iter().filter(|part| !is_aside(part)).cloned().collect_vec();
    let mut claims = Vec::new();
    // "Red win" says who won, but not after "Red beat Blue".
    let mut by_nouns = Vec::new();
    for (index, verb) in parts.iter().enumerate() {
        let (before, after) = (&parts[..index], &parts[index + 1..]);
        let is_passive = before.last() == Some(&Be) || after.first() == Some(&By);
        let before = before.strip_suffix(&[Be]).unwrap_or(before);
        let subjects = match before {
            // "Red v Blue won" names the battle, and no winner.
            [.., Part::Side(_), Versus, Part::Side(_)] => Vec::new(),
            _ => joined(before.iter().rev()),
        };
        let objects = joined(after.iter().skip_while(|part| matches!(part, By | Be | Versus)));
        let (winners, losers) = match verb {
            Beaten => (objects, subjects),
            Beats if is_passive => (objects, subjects),
            // "Red defeated" may go either way.
            Beats if objects.is_empty() || subjects.is_empty() => return unreadable(WHO_WON),
            Beats => (subjects, objects),
            Won if subjects.is_empty() && is_passive => (objects, Vec::new()),
            Won if after.first() == Some(&Versus) => (subjects, objects),
            Won => (subjects, Vec::new()),
            Lost if matches!(after.first(), Some(By | Versus)) && !subjects.is_empty() => (objects, subjects),
            Lost => (Vec::new(), subjects),
            Win if after.first() == Some(&By) && !objects.is_empty() => (objects, Vec::new()),
            WinFor if !objects.is_empty() && after.first() != Some(&Versus) => {
                ([subjects, objects].concat(), Vec::new())
            }
            Win | WinFor => {
                by_nouns.extend(subjects.into_iter().map(|side| Claim { side, won: true }));
                continue;
            }
            _ => continue,
        };
        claims.extend(winners.into_iter().map(|side| Claim { side, won: true }));
        claims.extend(losers.into_iter().map(|side| Claim { side, won: false }));
    }
    Ok(if claims.is_empty() { by_nouns } else { claims })
}

/// The side that `parts` begin with, and those that "and" joins to it.
fn joined<'p>(parts: impl Iterator<Item = &'p Part>) -> Vec<Side> {
    let mut sides = Vec::new();
    for (index, part) in parts.enumerate() {
        match (index % 2, part) {
            (0, Part::Side(side)) => sides.push(*side),
            (1, Part::And) => {}
            _ => break,
        }
    }
    sides
}

/// The faction of the only rival that all `claims` leave as the winner. `None` is the garrison.
fn winner(battle: &BattleView, claims: &[Claim]) -> Result<Option<FactionId>, Refusal> {
    let fits = |rival: &&Rival| claims.iter().all(|claim| is_on(claim.side, rival) == claim.won);
    match battle.rivals.iter().filter(fits).collect_vec()[..] {
        [only] if !claims.is_empty() => Ok(only.factions.first().copied()),
        [] => unreadable("this fits no winner of that battle; write one result on a line"),
        _ => unreadable(WHO_WON),
    }
}

impl GameResult {
    /// The command, with what was assumed for it.
    pub fn command(self, game: &ClubGame) -> Result<(Command, Vec<String>), Refusal> {
        let Self { battle, outcome, grade, mut notes } = self;
        let form = FormId::Result(battle);
        let values = game.fill(&form, &mut Grading { outcome, grade: grade.as_deref(), offered: Vec::new() })?;
        if let Some(grade) = grade.filter(|grade| !values.contains(&grade.value())) {
            return unreadable(format!("this result cannot be a {}", quoted(&grade)));
        }
        if let Outcome::Won { by: Some(by), .. } = outcome
            && !values.iter().any(|value| Manner::from_value(value) == Some(by))
        {
            notes.push(format!("a plain win, as these rules know no {}", by.id()));
        }
        Ok((Command::Enter { form, values }, notes))
    }
}

/// Fills a result's form, and notes the grades that it offers.
struct Grading<'a> {
    outcome: Outcome,
    grade: Option<&'a str>,
    offered: Vec<String>,
}

impl Filler for Grading<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        if let Kind::Choice { options, .. } = field.kind {
            self.offered.extend(options.iter().filter_map(String::from_value));
        }
        let grade = self.grade.and_then(|grade| field.accept(grade.to_owned().value()));
        grade.map_or_else(|| self.outcome.fill(field, names), Ok)
    }
}

/// The club's grades of a win, as the form of an open battle offers them.
fn grades(scene: &Scene, game: &ClubGame) -> Vec<String> {
    let offered = |battle: &BattleView| {
        let outcome = Outcome::Won { winner: battle.factions.first().copied(), by: None };
        let mut grading = Grading { outcome, grade: None, offered: Vec::new() };
        game.fill(&FormId::Result(battle.id), &mut grading).ok().map(|_| grading.offered)
    };
    scene.view.panes.battles.iter().find_map(offered).unwrap_or_default()
}
