//! A position while it is being overruled, and the engine's share of the tidying.

use super::{Overrule, Ruling};
use crate::{
    engine::{
        Panes, Position, Progress, Settings, Viewer,
        alliances::{self, FOR_GOOD, Relation},
        teams,
    },
    form::{Pick, Refusal, not_now},
    names::{FactionId, Names, Subject},
    sorting::Ordered,
    text::quoted,
};
use std::collections::BTreeMap;

pub struct Revision<'a, R: Overrule> {
    pub before: &'a Position<R>,
    pub state: R,
    pub settings: Settings,
    /// The club's rules from now on, if they change.
    pub house: Option<crate::house::ClubRules>,
    /// The factions from now on, if their teams, colours or tags change.
    pub names: Option<Names>,
    pub ruling: Ruling<'a, R>,
}

pub fn unsound(fault: String) -> Refusal {
    Refusal::NotNow(format!("that would leave an impossible position: {fault}"))
}

pub fn public_panes<R: Overrule>(position: &Position<R>) -> Panes {
    let (state, world) = position.seen_by(Viewer::Public);
    state.panes(world)
}

impl<'a, R: Overrule> Revision<'a, R> {
    /// `names` may have one more faction than the position.
    pub fn of(before: &'a Position<R>, names: &'a Names, viewer: Viewer) -> Self {
        let mut world = before.world();
        world.names = names;

        let ruling = Ruling::new(world, before.progress.stage.clone(), public_panes(before), viewer);
        Self {
            before,
            state: before.state.clone(),
            settings: before.progress.settings,
            house: None,
            names: None,
            ruling,
        }
    }

    /// The checked position, and all that was said of it.
    pub fn finish(self) -> Result<(Position<R>, String), Refusal> {
        let Self { before, mut state, mut settings, house, names, ruling } = self;
        // An army may have come into play. Sheets that are made already are tidied by the rules of their day.
        let in_force = before.resolve_house(before.progress.house.own.clone(), &state);
        // Bound anew, so that it may borrow from this function.
        let mut ruling: Ruling<R> = ruling;
        ruling.world.house = &in_force;
        ruling.world.names = names.as_ref().unwrap_or(ruling.world.names);
        state.tidy(&mut ruling, &before.state)?;
        keep_teams(before, &mut state, ruling.world.names)?;
        if state.last_turn() != before.state.last_turn() {
            settings.turns = state.last_turn();
        }
        let turn = before.progress.turn;
        if let Some(last) = settings.turns.filter(|&last| last < turn) {
            return not_now(format!("the campaign cannot end with turn {last}: this is turn {turn}"));
        }
        let mut progress = Progress { settings, stage: ruling.stage.clone(), ..before.progress.clone() };
        if ruling.go_has_changed || progress.stage != before.progress.stage {
            progress.answers.clear();
            progress.questions.clear();
            progress.awaited_rolls.clear();
        }
        let names = ruling.world.names.clone();
        let mut after = Position::new(names, before.board.clone(), before.secret.clone(), progress, state);
        after = after.with_house(house.unwrap_or_else(|| in_force.own.clone()));
        after.absent.clone_from(&before.absent);
        after = after.checked().map_err(unsound)?;
        near_misses(before, &after).into_iter().for_each(|warning| ruling.say(warning));
        forget_labels(before, &mut after);
        // A step that runs again may put back just what was taken away.
        after.run_steps();
        if after.saved() == before.saved() {
            return not_now("that is how it stands already, so there is nothing to overrule");
        }
        Ok((after, ruling.sentence()))
    }
}

/// No overruling parts team-mates or sets them against each other. One who joins becomes the ally of the rest.
fn keep_teams<R: Overrule>(before: &Position<R>, state: &mut R, names: &Names) -> Result<(), Refusal> {
    let bound = teams::pairs(&before.state, &before.names);
    let is_parted = |&pair: &[FactionId; 2]| {
        state.relation_of(pair) != Relation::Ally || state.have_battle(pair) && !before.state.have_battle(pair)
    };
    match teams::pairs(state, names).into_iter().filter(|pair| bound.contains(pair)).find(is_parted) {
        Some(pair) => Err(alliances::refusal(R::ALLIANCE_RULE, FOR_GOOD, pair, names)),
        None => teams::bind(state, names).map_err(Refusal::NotNow),
    }
}

/// A word on each army that the ruling names, where the name only just misses a special rule.
fn near_misses<R: Overrule>(before: &Position<R>, after: &Position<R>) -> Vec<String> {
    let [was, is] = [before, after].map(|position| public_panes(position).factions);
    let renamed = is.iter().filter(|new| was.get(new.id.index()).is_none_or(|old| old.army != new.army));
    let warning = |army: &str| {
        let meant = R::army_meant(after.world(), army)?;
        Some(format!("{} has no special rule (did you mean {meant}?)", quoted(army)))
    };
    renamed.filter_map(|faction| warning(&faction.army)).collect()
}

/// Drops the answers about a piece that has moved, and the dice too of a piece or a faction that has gone.
fn forget_labels<R: Overrule>(before: &Position<R>, after: &mut Position<R>) {
    let whereabouts = |position: &Position<R>| -> BTreeMap<String, _> {
        let living = public_panes(position).factions.into_iter().filter(|faction| !faction.out);
        let subjects = living.flat_map(|faction| {
            let pieces = faction.pieces.into_iter().map(|piece| (Subject::Piece(piece.id), piece.at));
            pieces.chain([(Subject::Faction(faction.id), None)])
        });
        subjects.map(|(subject, at)| (subject.value().id(&position.names), at)).collect_tree()
    };
    let (was, is) = (whereabouts(before), whereabouts(after));
    let moved = |label: &str| label.split('/').skip(1).any(|part| was.get(part) != is.get(part));
    let gone = |label: &str| label.split('/').skip(1).any(|part| was.contains_key(part) && !is.contains_key(part));
    after.progress.answers.retain(|label, _| !moved(label));
    after.progress.entered_dice.retain(|label, _| !gone(label));
    after.progress.used_dice.retain(|label, _| !gone(label));
}
