//! Overrulings, newcomers and withdrawals.

mod banners;
mod battles;
mod forecast;
mod marches;
mod realms;
mod tidy;

use super::{
    Nordland, World,
    army::Army,
    setup::MOST_POINTS,
    state::{Options, Overflow, Place, Realm},
};
use crate::{
    engine::Stage,
    forecast::Forecast,
    map::MOST_SECTIONS,
    overrule::{Overrule, yes_or_no},
    rules::prelude::*,
};
use std::{collections::BTreeSet, num::NonZeroU32, sync::Arc};

type Ruling<'a> = crate::overrule::Ruling<'a, Nordland>;

terms! {
    pub enum OverruleKind {
        Owner => Term::new("owner", "who holds a section, or nobody"),
        Razed => Term::new("razed", "whether a section is razed").also(&["raze"]),
        Place => Term::new("place", "where a banner stands").also(&["move", "put"]),
        Add => Term::new("add", "a new banner, in a section").also(&["raise"]),
        Remove => Term::new("remove", "a banner is dissolved").also(&["dissolve"]),
        Scatter => Term::new("scatter", "a banner leaves the map until it can be placed"),
        Fortified => Term::new("fortified", "whether a banner is fortified").also(&["fortify"]),
        Order => Term::new("order", "a banner's order, until Execute is resolved").before(Sequel::Secret),
        Allies => Term::new("allies", "whether two factions are allies").also(&["alliance", "ally"]),
        Betrayed => Term::new("betrayed", "whether the first faction has betrayed the second"),
        Hq => Term::new("hq", "which section is a faction's HQ"),
        Siege => Term::new("siege", "the ends of turn for which an HQ has been lost"),
        Result => Term::new("result", "a battle's result, until the retreats begin").before(Sequel::Battle),
        Cancel => Term::new("cancel", "a battle is off: which banner leaves, and where to").before(Sequel::Battle),
        Points => Term::new("points", "a banner's points on its battle's sheet"),
        Defender => Term::new("defender", "the banner that defends in its battle"),
        Sheet => Term::new("sheet", "a battle's sheet is made afresh").before(Sequel::Battle),
    }
}

terms! {
    pub enum Setting {
        Points => Term::new("points", "the base points, from this turn on"),
        SectionsPerBanner => Term::new("sections-per-banner", "the score that each further banner takes"),
        Elimination => Term::new("elimination", "whether a lost HQ puts a faction out"),
        Overflow => Term::new("overflow", "what a new banner does when the HQ is full"),
    }
}

impl Overrule for Nordland {
    type OverruleKind = OverruleKind;
    type Setting = Setting;

    const SECRET_KEYS: &'static [&'static str] = &["order"];
    const FIXED_KEYS: &'static [&'static str] = &[];

    fn overrule(&mut self, ruling: &mut Ruling, matter: OverruleKind, form: &mut Form) -> Result<(), Halt> {
        let overrule = match matter {
            OverruleKind::Owner => realms::owner,
            OverruleKind::Razed => realms::razed,
            OverruleKind::Place => banners::place,
            OverruleKind::Add => banners::add,
            OverruleKind::Remove => banners::remove,
            OverruleKind::Scatter => banners::scatter,
            OverruleKind::Fortified => banners::fortified,
            OverruleKind::Order => banners::order,
            OverruleKind::Allies => realms::allies,
            OverruleKind::Betrayed => realms::betrayed,
            OverruleKind::Hq => realms::hq,
            OverruleKind::Siege => realms::siege,
            OverruleKind::Result => battles::result,
            OverruleKind::Cancel => battles::cancel,
            OverruleKind::Points => battles::points,
            OverruleKind::Defender => battles::defender,
            OverruleKind::Sheet => battles::sheet,
        };
        overrule(self, ruling, form)
    }

    fn adjust(&mut self, world: World, setting: Setting, form: &mut Form) -> Result<String, Halt> {
        let mut options = Options { points: self.options.points.clone(), ..*self.options };
        let value = match setting {
            Setting::Points => {
                let (now, schedule) = (options.base_points(world.turn), &mut options.points);
                let points = form.amount("the base points", 1..=MOST_POINTS, now)?;
                if points != now {
                    schedule.retain(|(from, _)| *from != world.turn);
                    schedule.push((world.turn, points));
                    schedule.sort_unstable();
                }
                points.to_string()
            }
            Setting::SectionsPerBanner => {
                let now = options.sections_per_banner.get();
                let score = form.amount("the score for each banner", 1..=MOST_SECTIONS as u32, now)?;
                options.sections_per_banner = NonZeroU32::new(score).unwrap_or(NonZeroU32::MIN);
                score.to_string()
            }
            Setting::Elimination => {
                options.elimination = yes_or_no(form, "whether factions can fall", options.elimination)?;
                options.elimination.to_string()
            }
            Setting::Overflow => {
                options.overflow = form.choose(Choice::<Overflow>::any("the rule"))?;
                options.overflow.id().into()
            }
        };
        self.options = Arc::new(options);
        Ok(value)
    }

    fn set_army(&mut self, _: World, faction: FactionId, name: String) {
        self.realm_mut(faction).army = Some(Army::from(Arc::<str>::from(name)));
    }

    fn army_meant(_: World, name: &str) -> Option<String> {
        Army::from(Arc::<str>::from(name)).near_miss().map(|race| race.id().into())
    }

    fn may_start(&self, world: World, faction: FactionId, at: SectionId) -> Result<(), String> {
        realms::may_be_hq(self, world, faction, at)?;
        let standing = self.fielded().find(|(_, there)| *there == at);
        standing.map_or(Ok(()), |(banner, _)| Err(say!(world.names, "{} stands there", banner)))
    }

    /// N1: the HQ alone, with one banner in it.
    fn admit(&mut self, _: &mut Ruling, faction: FactionId, hq: SectionId) {
        let (army, last_banner) = self.realms.remove(&faction).map_or((None, 0), |old| (old.army, old.last_banner));
        let (allies, betrayed_by) = (BTreeSet::new(), BTreeSet::new());
        self.realms.insert(faction, Realm { army, hq, last_banner, hq_lost_for: 0, allies, betrayed_by, out: false });
        (self.sections[hq].owner, self.sections[hq].razed) = (Some(faction), false);
        self.raise(faction, Place::Field(hq));
    }

    /// As in N22.
    fn withdraw(&mut self, _: &mut Ruling, faction: FactionId, heir: Option<FactionId>) {
        self.put_out(faction, heir);
        self.banners.retain(|banner, _| banner.faction != faction);
    }

    fn tidy(&mut self, ruling: &mut Ruling, before: &Self) -> Result<(), Refusal> {
        tidy::all(self, ruling, before);
        Ok(())
    }

    fn forecast(&self, world: World, stage: &Stage, viewer: Viewer) -> Forecast {
        forecast::forecast(self, world, stage, viewer)
    }
}
