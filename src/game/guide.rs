//! The guided set-up is a form like any other. It writes a setup file, which is then read as usual.

use super::house_guide::{self, Trial};
use crate::{
    document::{Source, Table},
    engine::{DICE, Draft, OptionKind, OptionSpec, Scale, TURNS, Thrower},
    form::{Choice, Filler, Form, Halt, Refusal, Term, Terms, Value, not_now, terms, unreadable},
    map::{Fairness, SectionId, Survey},
    map_rules::{Choosing, MapKit, Surveyor},
    names::{Colour, Faction, Names, faction_error, free_tag},
    sorting::Ordered,
    text::{count, fold, name_error},
};
use itertools::Itertools;
use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

const USUAL_FACTIONS: u8 = 4;
/// How many sets of starts are offered.
const OFFERED: usize = 3;
const ONE_BY_ONE: &str = "choose each on the map";

terms! {
    enum OtherOptions {
        Usual => Term::new("usual", ""),
        Choose => Term::new("choose", ""),
    }
}

terms! {
    /// What is asked of each faction, with its heading in the review.
    pub enum Detail {
        Name => Term::new("name", "Faction"),
        Players => Term::new("players", "Players"),
        Army => Term::new("army", "Army"),
        Start => Term::new("start", "Start"),
        Colour => Term::new("colour", "Colour"),
        Tag => Term::new("tag", "Tag"),
    }
}

impl Detail {
    /// It has its default unless that is changed in the review.
    pub fn is_unasked(self) -> bool {
        matches!(self, Self::Colour | Self::Tag)
    }

    /// Its options are only suggestions.
    pub fn takes_any_text(self) -> bool {
        matches!(self, Self::Army | Self::Colour)
    }
}

/// The guided set-up for one rule set on one map.
pub struct Guide {
    names: Names,
    maps: MapKit,
    surveyor: Box<Surveyor>,
    /// Each army that has a special rule, with that rule.
    armies: Vec<(String, String)>,
    /// The starts found so far, by the number of factions and of sets. The form runs again for every answer.
    offered: RefCell<BTreeMap<(usize, usize), Vec<Fairness>>>,
}

impl Guide {
    pub(crate) fn on_map(table: &Table, maps: MapKit, armies: Vec<(String, String)>) -> Option<Self> {
        let read = (maps.read)(table)?;
        Some(Self {
            names: Names::of_map(read.map),
            maps,
            surveyor: read.surveyor,
            armies,
            offered: RefCell::default(),
        })
    }

    /// Asks for the options, the factions and the house rules. Returns the setup file.
    pub fn fill(&self, mut draft: Draft, trial: Trial, filler: &mut dyn Filler) -> Result<Source, Halt> {
        Form::run(&self.names, filler, |form| {
            let factions = self.ask_options(form, &mut draft)?;
            let starts = self.ask_factions(form, &mut draft, factions, trial)?;
            ask_looks(form, &mut draft)?;
            ask_dice(form, &mut draft)?;
            house_guide::ask(form, &mut draft, &self.maps, &starts, trial)
        })?;
        Ok(draft.source())
    }

    /// Returns the number of factions, which comes before the options whose defaults depend on it.
    fn ask_options(&self, form: &mut Form, draft: &mut Draft) -> Result<usize, Halt> {
        let (info, survey) = (self.maps.rules, (self.surveyor)(&self.names.map, 2));
        if let Some(error) = self.maps.lack_of_room(&survey, 2) {
            return not_now(error);
        }
        let (main, mut others): (Vec<_>, Vec<_>) =
            info.options.iter().flat_map(|table| table.options).partition(|option| option.is_main);
        others.retain(|option| !option.is_house_rule);
        let (scaled, plain): (Vec<_>, Vec<_>) =
            main.into_iter().partition(|option| matches!(option.kind, OptionKind::Scaled { .. }));
        let styles = Choice::new("the style", info.styles.iter().map(|style| &style.term));
        let style = (!info.styles.is_empty()).then(|| form.choose(styles)).transpose()?.map(|term| term.id);
        draft.file["style"] = style.into();
        let usual = info.style_options(style);
        let mut scale = Scale::of(&self.names, usual.clone());
        for option in plain {
            ask_each(form, &[option], &mut scale)?;
            let (each, sections) = (self.start_size(&scale), scale.sections);
            if self.maps.start.size_option == Some(option.key) && sections < 2 * each {
                let most = sections / 2;
                let error = format!("the map has {sections} sections, so even two factions can have only {most} each");
                return unreadable(error);
            }
        }
        match info.turns {
            _ if info.options.iter().any(|table| table.sets_length) => {}
            Some(usual) => ask_each(form, &[&TURNS.by_default(usual)], &mut scale)?,
            None => ask_each(form, &[&TURNS], &mut scale)?,
        }

        scale.factions = self.ask_number_of_factions(form, &survey, &scale)?;
        ask_each(form, &scaled, &mut scale)?;
        let hint = |choice: &OtherOptions| match choice {
            OtherOptions::Usual => "keep the defaults".into(),
            OtherOptions::Choose => format!("set {}", others.iter().map(|option| option.key).join(", ")),
        };
        if !others.is_empty() && form.choose(Choice::any("the other options").hint(&hint))? == OtherOptions::Choose {
            ask_each(form, &others, &mut scale)?;
        }
        draft.options = scale.values;
        draft.options.retain(|key, value| usual.get(key) != Some(value));
        Ok(scale.factions)
    }

    /// Where the map sets the limit, a refusal says how.
    fn ask_number_of_factions(&self, form: &mut Form, survey: &Survey, scale: &Scale) -> Result<usize, Halt> {
        let (start, sections) = (self.maps.start, scale.sections);
        let each = start.elbow_room.max(start.size).max(self.start_size(scale));
        let most = self.maps.room(survey).min(sections / each).max(2);
        let why = if most == sections / each {
            format!(": the map has {sections} sections, and each faction needs {each}")
        } else if most == survey.legal_starts().count() {
            format!(": the map has {most} legal {}s", start.name)
        } else {
            String::new()
        };
        match form.amount("the number of factions", 2..=most as u8, USUAL_FACTIONS.min(most as u8)) {
            Err(Halt::Refused(refusal)) => unreadable(format!("{refusal}{why}")),
            asked => asked.map(usize::from),
        }
    }

    fn start_size(&self, scale: &Scale) -> usize {
        self.maps.start.size_option.map_or(0, |key| scale.number(key))
    }

    /// Returns their starts, or none if those are left to turn 0.
    fn ask_factions(
        &self,
        form: &mut Form,
        draft: &mut Draft,
        factions: usize,
        trial: Trial,
    ) -> Result<Vec<SectionId>, Halt> {
        let survey = (self.surveyor)(&self.names.map, factions);
        let with_each = self.maps.start.choosing == Choosing::InSetup;
        let (mut players, mut starts) = (Vec::new(), Vec::new());
        for index in 0..factions {
            let name = draft.faction(form.about(Detail::Name, index))?;
            draft.faction_key("players", ask_players(form.about(Detail::Players, index), &name, &mut players)?);
            if !self.armies.is_empty()
                && let Some(army) = self.ask_army(form.about(Detail::Army, index), &name)?
            {
                draft.faction_key("army", army);
            }
            if with_each {
                starts.push(self.ask_start(form, &name, &survey, factions, &starts)?);
            }
        }
        if with_each {
            return Ok(starts);
        }
        if let Some(set) = self.ask_set(form, &survey, factions)? {
            return Ok(set);
        }
        for name in draft.faction_names() {
            starts.push(self.ask_start(form, name, &survey, factions, &starts)?);
        }
        house_guide::try_starts(draft, &self.maps, &self.names.map, &starts, trial)?;
        Ok(starts)
    }

    /// The starts that `value` stands for, if it is one of the sets that were offered.
    pub fn set_named(&self, value: &Value) -> Option<Vec<SectionId>> {
        let offered = self.offered.borrow();
        let is_named = |set: &&Fairness| matches!(value, Value::Text(text) if *text == self.label(set));
        offered.values().flatten().find(is_named).map(Fairness::sections)
    }

    fn label(&self, set: &Fairness) -> String {
        set.starts.iter().map(|start| &self.names.map[start.at].id).join(", ")
    }

    /// Sets of starts to offer: the map's own first, then the best that a search finds.
    fn offered_starts(&self, survey: &Survey, factions: usize, most: usize) -> Vec<Fairness> {
        let search = || {
            let found = std::iter::once_with(|| survey.fair_starts(factions, most)).flatten();
            let sets = survey.listed(factions).into_iter().chain(found);
            sets.unique_by(|set| set.sections().into_iter().sorted().collect_vec()).take(most).collect()
        };
        self.offered.borrow_mut().entry((factions, most)).or_insert_with(search).clone()
    }

    fn ask_army(&self, form: &mut Form, faction: &str) -> Result<Option<String>, Halt> {
        let known = |army: &String| self.armies.iter().find(|(name, _)| name == army);
        let rule = |army: &String| known(army).map(|(_, rule)| rule.clone()).unwrap_or_default();
        let any_name = |army: &String| name_error(army).map_or(Ok(()), unreadable);
        let prompt = format!("the army of {faction}");
        let armies = self.armies.iter().map(|(name, _)| name.clone());
        form.maybe("not named", Choice::new(&prompt, armies).hint(&rule).otherwise(&any_name))
    }

    /// One of a few fair sets, or an empty one to leave the starts to set-up play. `None` to choose them one by one.
    fn ask_set(&self, form: &mut Form, survey: &Survey, factions: usize) -> Result<Option<Vec<SectionId>>, Halt> {
        let (sets, start) = (self.offered_starts(survey, factions, OFFERED), self.maps.start);
        let labelled = |typed: &String| sets.iter().find(|set| self.label(set) == *typed);
        let hint = |typed: &String| labelled(typed).map(Fairness::verdict).unwrap_or_default();
        let prompt = format!("the {}s, in the factions' order", start.name);
        let usual = sets.first().filter(|_| start.choosing == Choosing::Played).map(|set| self.label(set));
        let options = sets.iter().map(|set| self.label(set)).chain([ONE_BY_ONE.into()]);
        let later = match start.choosing {
            Choosing::Drawn => "draw them from a hat in",
            Choosing::Drafted => "draft them in",
            Choosing::InSetup | Choosing::Played => "leave them to",
        };
        let choice = Choice::new(&prompt, options).default(usual).hint(&hint);
        let picked = form.maybe(&format!("{later} turn 0 ({})", start.rule), choice)?;
        Ok(picked.map_or(Some(Vec::new()), |picked| labelled(&picked).map(Fairness::sections)))
    }

    /// The next faction's start. The fair ones are offered first, then those farthest from the `taken` ones.
    fn ask_start(
        &self,
        form: &mut Form,
        faction: &str,
        survey: &Survey,
        factions: usize,
        taken: &[SectionId],
    ) -> Result<SectionId, Halt> {
        let fair = self.offered_starts(survey, factions, 1).pop().map(|set| set.sections()).unwrap_or_default();
        let steps = survey.map.distances(taken.iter().copied());
        let rank =
            |at: &SectionId| (!fair.contains(at), survey.sites[*at].drawback.is_some(), std::cmp::Reverse(steps[*at]));
        let free = survey.legal_starts().filter(|at| !taken.contains(at)).ordered_by_key(rank);
        let hint = |at: &SectionId| {
            let words = [
                fair.contains(at).then(|| "a fair start".into()),
                survey.sites[*at].drawback.map(|drawback| format!("legal, but {drawback}")),
                Some(survey.map[*at].terrain.id().into()),
                steps[*at].map(|steps| format!("{} from a rival", count(steps as usize, "step"))),
            ];
            words.into_iter().flatten().join(", ")
        };
        let prompt = format!("the {} of {faction}", self.maps.start.name);
        form.about(Detail::Start, taken.len()).choose(Choice::new(&prompt, free).hint(&hint))
    }
}

/// An organizer who plays gets the seal, and dice that the save does not foretell.
fn ask_dice(form: &mut Form, draft: &mut Draft) -> Result<(), Halt> {
    let hint = |_: &String| "the others' orders are sealed, and the dice witnessed".into();
    let factions = Choice::new("the faction that you play", draft.faction_names().map(String::from)).hint(&hint);
    let own = form.maybe("none: I only organize", factions)?;
    let throwers = if own.is_some() { &[Thrower::Witnessed, Thrower::Table] } else { Thrower::ALL };
    let thrower = form.choose(Choice::new(DICE.term.help, throwers.iter().copied()))?;
    draft.options.insert(DICE.key.into(), thrower.id().into());
    draft.options.extend(own.map(|own| ("organizer_plays".into(), own.into())));
    Ok(())
}

fn ask_each(form: &mut Form, options: &[&OptionSpec], scale: &mut Scale) -> Result<(), Halt> {
    for option in options {
        let value = option.ask(form, scale, 1)?;
        scale.values.insert(option.key.into(), value);
    }
    Ok(())
}

/// Adds them to those who are `named` already.
fn ask_players(form: &mut Form, faction: &str, named: &mut Vec<String>) -> Result<Vec<String>, Halt> {
    let players = form.list(&format!("who plays {faction}, with commas for several"))?;
    for player in &players {
        if named.contains(&fold(player)) {
            return unreadable(format!("{player} is named already; a player has one faction"));
        }
        named.push(fold(player));
    }
    Ok(players)
}

/// Each faction's colour and tag. The defaults are those that a setup file without them would give.
fn ask_looks(form: &mut Form, draft: &mut Draft) -> Result<(), Halt> {
    let mut factions = draft.faction_names().map(|name| Faction::new(name.into(), String::new())).collect_vec();
    for (index, keys) in draft.factions.iter_mut().enumerate() {
        let usual = Names { map: form.names.map.clone(), factions: Arc::new(factions.clone()) }.colours()[index];
        let (earlier, rest) = factions.split_at_mut(index);
        let faction = &mut rest[0];
        let colour = ask_colour(form.about(Detail::Colour, index), &faction.name, usual, earlier)?;
        faction.colour = Some(colour);
        let tag = free_tag(&faction.name, |tag| earlier.iter().any(|other| other.tag.eq_ignore_ascii_case(tag)));
        let prompt = format!("the tag of {}, one or two letters", faction.name);
        faction.tag = form.about(Detail::Tag, index).text(&prompt, Some(&tag))?;
        if let Some(error) = faction_error(faction, earlier) {
            return unreadable(error);
        }
        keys["colour"] = colour.word().into();
        keys["tag"] = faction.tag.clone().into();
    }
    Ok(())
}

fn ask_colour(form: &mut Form, faction: &str, usual: Colour, earlier: &[Faction]) -> Result<Colour, Halt> {
    let owner = |colour: Colour| earlier.iter().find(|other| other.colour == Some(colour));
    let free =
        Colour::NAMED.into_iter().filter(|&(_, colour)| owner(colour).is_none()).map(|(name, _)| name.to_owned());
    let prompt = format!("the colour of {faction}, or type a code such as #8b0000");
    let typed = form.choose(Choice::new(&prompt, free).default(Some(usual.word())).otherwise(&|_| Ok(())))?;
    let colour: Colour = typed.parse().map_err(Refusal::Unreadable)?;
    match owner(colour) {
        Some(other) => unreadable(format!("{} has the colour {} already", other.name, colour.word())),
        None => Ok(colour),
    }
}
