//! Factions that join late, and factions that leave.

use super::{
    Overrule, army_name, conclude,
    revision::{Revision, public_panes},
};
use crate::{
    engine::{Panes, Position, Viewer},
    form::{Choice, Form, Halt, Refusal, Term, not_now, terms, unreadable},
    map::{Map, SectionId},
    names::{FactionId, MOST_FACTIONS, Named, Names, name_clash, say},
    sorting::OrderBy,
    text::{count, fold_alike},
};
use itertools::Itertools;
use std::cmp::Reverse;

terms! {
    enum Army {
        Army => Term::new("army", "name the army that it plays"),
    }
}

terms! {
    enum Side {
        Team => Term::new("team", "name the team that it joins"),
    }
}

terms! {
    enum Heir {
        To => Term::new("to", "another faction gets its land"),
    }
}

/// `admit NAME SECTION [army NAME] [team NAME] [because REASON]`. With `-` for the section, the start is drawn.
pub fn admit<R: Overrule>(position: &Position<R>, viewer: Viewer, form: &mut Form) -> Result<Position<R>, Halt> {
    let panes = public_panes(position);
    let (names, faction) = enrolled(&position.names, &panes, &form.text("the newcomer's name", None)?)?;
    let mut with_team = names.clone();
    let mut revision = Revision::of(position, &names, viewer);
    match (start(&revision, faction, form)?, R::DRAWN_START) {
        (Some(at), _) => {
            revision.ruling.say(say!(&names, "{} joins in ", faction) + &names.map.title(at));
            if let Some(owner) = panes.sections[at.index()].owner {
                revision.ruling.say(say!(&names, "{} gives it up", owner));
            }
            revision.state.admit(&mut revision.ruling, faction, at);
        }
        (None, enrol) => {
            revision.ruling.say(say!(&names, "{} joins, and the program picks its start", faction));
            enrol.ok_or(Halt::Paused)?(&mut revision.state, revision.ruling.world, faction)?;
        }
    }
    if form.maybe("no army is named", Choice::new("what else is known", [Army::Army]))?.is_some() {
        revision.state.set_army(revision.ruling.world, faction, army_name(form)?);
    }
    if let Some(team) = team(&names, faction, form)? {
        revision.ruling.say(format!("it plays in the team {team}"));
        with_team.set_team(faction, Some(team));
        revision.ruling.world.names = &with_team;
    }
    conclude(revision, form, Some("a late arrival"))
}

/// Asked only where there are teams. One who comes back to a team stays in it.
fn team(names: &Names, faction: FactionId, form: &mut Form) -> Result<Option<String>, Halt> {
    let teams: Vec<String> = names.factions.iter().filter_map(|other| other.team.clone()).unique().collect();
    if teams.is_empty() || names.faction(faction).team.is_some() {
        return Ok(None);
    }
    let joins = form.maybe("it plays alone", Choice::new("whether it joins a team", [Side::Team]))?;
    joins.map(|_| form.choose(Choice::new("the team", teams))).transpose()
}

/// The names with a faction called `name`: a new one, or one that was out and comes back.
fn enrolled(names: &Names, panes: &Panes, name: &str) -> Result<(Names, FactionId), Refusal> {
    let mut names = names.clone();
    if let Some(back) = panes.factions.iter().find(|known| known.out && fold_alike(&known.id.name(&names), name)) {
        return Ok((names, back.id));
    }
    if let Some(clash) = names.factions.iter().find_map(|other| name_clash(name, &other.name)) {
        return unreadable(clash);
    }
    if names.factions.iter().filter_map(|other| other.team.as_ref()).any(|team| fold_alike(team, name)) {
        return unreadable(format!("{name} is the name of a team; give the faction its own"));
    }
    names.admit(name);
    let newcomer = names.faction_ids().last().filter(|last| last.index() < MOST_FACTIONS);
    let full = || Refusal::NotNow(format!("a campaign has at most {MOST_FACTIONS} factions"));
    Ok((names, newcomer.ok_or_else(full)?))
}

/// Neutral sections are offered first, from the farthest from anyone's land.
fn start<R: Overrule>(revision: &Revision<R>, faction: FactionId, form: &mut Form) -> Result<Option<SectionId>, Halt> {
    let (world, map) = (revision.ruling.world, revision.ruling.world.map);
    let owner = |at: SectionId| revision.ruling.panes.sections[at.index()].owner;
    let steps = map.distances(map.ids().filter(|&at| owner(at).is_some()));
    let judge = |&at: &SectionId| {
        let refusal = |fault| Refusal::NotNow(format!("nobody can start in {}: {fault}", map.title(at)));
        revision.state.may_start(world, faction, at).map_err(refusal)
    };
    let mut starts: Vec<SectionId> = map.ids().filter(|at| judge(at).is_ok()).collect();
    if starts.is_empty() {
        return not_now("the map has no room for a start; make some with `overrule owner`");
    }
    starts.order_by_key(|&at| (owner(at).is_some(), Reverse(steps[at])));
    let hint = |&at: &SectionId| match (owner(at), steps[at]) {
        (Some(owner), _) => say!(world.names, "taken from {}", owner),
        (None, Some(steps)) => format!("{} from anyone's land", count(steps as usize, "step")),
        (None, None) => "neutral".into(),
    };
    let usual = starts.first().copied();
    let choice = Choice::new("the start", starts).default(usual).hint(&hint).otherwise(&judge);
    if R::DRAWN_START.is_some() { form.maybe("the dice draw it", choice) } else { form.choose(choice).map(Some) }
}

/// A newcomer's land: `start`, then the nearest free sections that are joined to it, up to `size` in all.
pub fn cluster(map: &Map, start: SectionId, size: usize, is_free: impl Fn(SectionId) -> bool) -> Vec<SectionId> {
    let (mut land, mut searched) = (vec![start], 0);
    while let Some(&from) = land.get(searched).filter(|_| land.len() < size) {
        let more: Vec<SectionId> = map.neighbours(from).filter(|at| is_free(*at) && !land.contains(at)).collect();
        land.extend(more.into_iter().take(size - land.len()));
        searched += 1;
    }
    land
}

/// `withdraw FACTION [to HEIR] [because REASON]`.
pub fn withdraw<R: Overrule>(position: &Position<R>, viewer: Viewer, form: &mut Form) -> Result<Position<R>, Halt> {
    let mut without_team = position.names.clone();
    let (mut revision, names) = (Revision::of(position, &position.names, viewer), &position.names);
    if revision.ruling.living().count() < 2 {
        return not_now("the last faction cannot withdraw; `end` ends the campaign");
    }
    let faction = revision.ruling.faction(form, "the faction that leaves")?;
    let bequeaths = form.maybe("its land turns neutral", Choice::new("what becomes of its land", [Heir::To]))?;
    let heir = bequeaths.map(|_| revision.ruling.faction_but(form, "the heir", Some(faction))).transpose()?;
    revision.ruling.say(match heir {
        Some(heir) => say!(names, "{} withdraws, and its land goes to {}", faction, heir),
        None => say!(names, "{} withdraws, and its land turns neutral", faction),
    });
    revision.state.withdraw(faction, heir);
    // One who walks away has no share in the team's win. A team that bears its name keeps it, though.
    if let Some(team) = names.faction(faction).team.as_ref().filter(|team| !fold_alike(team, &faction.name(names))) {
        revision.ruling.say(format!("it leaves the team {team}"));
        without_team.set_team(faction, None);
        revision.ruling.world.names = &without_team;
    }
    conclude(revision, form, Some("its player has left"))
}
