//! What nearly every file of a rule set uses.

pub(super) use crate::{
    dice::Face,
    engine::{
        Ask, Audience, BattleView, Draft, FORFEIT, FactionView, Flow, Focus, Info, Look, MOST_TURNS, Manner, MapStyle,
        Marks, Next, Opening, OrderView, Outcome, Page, Panes, PieceView, ResultForm, Rival, Route, Rules, Scenery,
        Secrets, SectionView, Setup, Stage, StepFn, Steps, Symbol, Verdict, Viewer, Wait, Weight,
        alliances::{self, ALLY, Alliances, Relation, UNALLY, both_ways, set_listed},
        choose_roll, ensure,
    },
    forecast::{Forecast, Forecasts, percent},
    form::{
        ATTACKING, BattleId, Choice, Command, Field, Form, FormId, Halt, Kind, Label, Listed, MOVING, Pick, Refusal,
        STAYING, Sequel, Term, Terms, Value, illegal, not_now, terms,
    },
    map::{Map, PerSection, SectionId},
    names::{FactionId, MOST_FACTIONS, Named, Names, PieceId, Subject, say},
    overrule::{Overrule, YesNo, among, yes_or_no},
};
pub(super) use itertools::Itertools;
