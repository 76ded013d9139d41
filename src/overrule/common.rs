//! `overrule KIND ... because REASON`, and the kinds that every rule set has.

use super::{Either, Kind, Overrule, Ruling, army_name, conclude, edit, options, revision::Revision, yes_or_no};
use crate::{
    engine::{
        Event, Position, Viewer,
        alliances::{self, Relation},
        grades::Graded,
    },
    form::{Choice, Form, Halt, Refusal, Term, Terms, terms},
    names::{Colour, FactionId, Named, free_colour, free_tag, say},
};

terms! {
    /// The first value of an overruling.
    pub(crate) enum Common {
        Owner => Term::new("owner", "who holds a section, or nobody"),
        Allies => Term::new("allies", "whether two factions are allies").also(&["alliance", "ally"]),
        Relation => Term::new("relation", "whether two factions are allies, neutral or enemies"),
        Result => Term::new("result", "a battle's result, until it is carried out"),
        Cancel => Term::new("cancel", "a battle is off"),
        Army => Term::new("army", "the army that a faction plays").also(&["race"]),
        Colour => Term::new("colour", "a faction's colour, on screen and in pictures").also(&["color"]),
        Tag => Term::new("tag", "the one or two letters that stand for a faction"),
        Option => Term::new("option", "an option of the campaign").also(&["setting"]),
        Section => Term::new("section", "a section's worth, tags, rule or mission"),
        House => Term::new("house", "the club's own rules; `wartable house` takes them from a file"),
        Set => Term::new("set", "anything else, by its path in the save").secret(),
    }
}

terms! {
    enum Nobody {
        Nobody => Term::new("nobody", "it turns neutral").also(&["neutral", "none"]),
    }
}

impl Common {
    /// Those that change only how a faction looks.
    pub(crate) const LOOKS: [Self; 2] = [Self::Colour, Self::Tag];
}

fn words<R: Overrule>() -> impl Iterator<Item = &'static Term> {
    let unused = if R::HAS_ENEMIES { Common::Allies } else { Common::Relation };
    let rest = Common::ALL.iter().filter(move |kind| ![Common::Owner, unused].contains(kind));
    let own = R::kinds().into_iter().map(|(term, _)| term);
    [Common::Owner.term()].into_iter().chain(own).chain(rest.map(|kind| kind.term()))
}

pub(super) fn overrule<R: Overrule>(
    position: &Position<R>,
    viewer: Viewer,
    form: &mut Form,
) -> Result<Position<R>, Halt> {
    let mut revision = Revision::of(position, &position.names, viewer);
    let word = form.choose(Choice::new("what to overrule", words::<R>()))?;
    let Revision { state, ruling, .. } = &mut revision;
    let change = match Common::from_id(word.id) {
        Some(Common::Owner) => owner(state, ruling, form)?,
        Some(Common::Allies | Common::Relation) => relation(state, ruling, form)?,
        Some(Common::Result) => result(state, ruling, form)?,
        Some(Common::Cancel) => {
            let battle = ruling.battle(state, form)?;
            state.earned().forget(battle, form.names);
            state.cancel(ruling, battle, form)?
        }
        Some(Common::Army) => army(state, ruling, form)?,
        Some(Common::Colour) => colour(&mut revision, form)?,
        Some(Common::Tag) => tag(&mut revision, form)?,
        Some(Common::Option) => options::form(&mut revision, form)?,
        Some(Common::Section) => super::house::section(&mut revision, form)?,
        Some(Common::House) => super::house::form(&mut revision, form)?,
        Some(Common::Set) => edit::form(&mut revision, form)?,
        None => {
            let (_, own): &Kind<R> = R::kinds().into_iter().find(|(term, _)| term == word).ok_or(Halt::Paused)?;
            own(state, ruling, form)?
        }
    };
    revision.ruling.say_first(change);
    // How a faction looks changes nothing in play, so it needs no reason.
    conclude(revision, form, Common::LOOKS.map(Common::term).contains(&word).then_some("a new look"))
}

fn colour<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let faction = revision.ruling.faction(form, "the faction")?;
    let names = revision.names.insert(form.names.clone());
    let free = free_colour(&names.colours()).word();
    let typed = form.text("the colour (a name, or a code such as #8b0000)", Some(&free))?;
    let colour: Colour = typed.parse().map_err(Refusal::Unreadable)?;
    names.set_colour(faction, colour).map_err(Refusal::NotNow)?;
    Ok(format!("{} has the colour {}", faction.name(names), colour.word()))
}

fn tag<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let faction = revision.ruling.faction(form, "the faction")?;
    let names = revision.names.insert(form.names.clone());
    let is_taken = |tag: &str| names.factions.iter().any(|other| other.tag.eq_ignore_ascii_case(tag));
    let tag = form.text("the tag (one or two letters)", Some(&free_tag(&faction.name(names), is_taken)))?;
    names.set_tag(faction, tag.clone()).map_err(Refusal::NotNow)?;
    Ok(say!(names, "{} has the tag {tag}", faction))
}

fn owner<R: Overrule>(state: &mut R, ruling: &Ruling<R>, form: &mut Form) -> Result<String, Halt> {
    let at = ruling.section(form, "the section")?;
    let owners = ruling.living().map(Either::<FactionId, _>::First).chain([Either::Second(Nobody::Nobody)]);
    let owner = form.choose(Choice::new("the owner", owners))?.first();
    state.set_owner(at, owner);
    let place = ruling.world.map.title(at);
    Ok(owner.map_or(format!("{place} is neutral"), |owner| say!(form.names, "{place} belongs to {}", owner)))
}

fn relation<R: Overrule>(state: &mut R, ruling: &Ruling<R>, form: &mut Form) -> Result<String, Halt> {
    let pair = ruling.pair(form)?;
    let relation = if R::HAS_ENEMIES {
        form.choose(Choice::<Relation>::any("how they stand"))?
    } else {
        Relation::ally_if(yes_or_no(form, "whether they are allies", state.relation_of(pair) == Relation::Ally)?)
    };
    alliances::may_change(state, form.names, pair, relation)
        .map_err(|why| alliances::refusal(R::ALLIANCE_RULE, why, pair, form.names))?;
    Ok(state.set_relation(pair, relation).tell(form.names).1.trim_end_matches('.').into())
}

fn result<R: Overrule>(state: &mut R, ruling: &Ruling<R>, form: &mut Form) -> Result<String, Halt> {
    let world = ruling.as_in(R::result_phase(ruling)?);
    let battle = ruling.battle(state, form)?;
    let events = Graded::form(state, world, battle, form)?.enter(state, ruling.world);
    let told = events.iter().filter_map(|event| event.tell::<R>(form.names, Viewer::Organizer));
    Ok(told.map(|told| told.text).collect::<Vec<_>>().join(" ").trim_end_matches('.').into())
}

fn army<R: Overrule>(state: &mut R, ruling: &Ruling<R>, form: &mut Form) -> Result<String, Halt> {
    let faction = ruling.faction(form, "the faction")?;
    let army = army_name(form)?;
    state.set_army(ruling.world, faction, army.clone());
    Ok(say!(form.names, "{} plays {army}", faction))
}
