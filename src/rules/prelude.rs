//! What nearly every file of a rule set uses.

pub(super) use super::{
    PLAIN_INFO,
    random_events::{self, HasEvents, RandomEvents},
};
pub(super) use crate::{
    dice::Face,
    engine::{
        Ask, Audience, BattleView, ClosingTime, FORFEIT, FactionView, Flow, Focus, Info, Look, MOST_TURNS, Manner,
        MapStyle, Marks, Next, Opening, OptionKind, OptionSpec, OptionTable, OrderView, Outcome, Page, Panes,
        PieceView, ResultForm, Rival, Route, Rules, Scenery, SectionView, Setup, Stage, StepFn, Steps, Symbol, Verdict,
        Wait, Weight,
        alliances::{self, ALLY, Alliances, Relation, UNALLY, both_ways, set_listed},
        choose_roll, ensure,
        grades::{self, Earned},
        keyed,
        teams::{self, Merit},
    },
    forecast::{Forecast, Forecasts, percent, totals_of},
    form::{
        ATTACKING, BattleId, Choice, Command, Field, Form, FormId, Halt, Kind, Label, Listed, MOVING, Pick, Refusal,
        STAYING, Term, Terms, Value, illegal, not_now, terms,
    },
    map::{Feature, Holds, Map, PerSection, SectionId},
    map_rules::{Choosing, MapRules, StartRule, word_feature},
    names::{FactionId, Id, Named, Names, PieceId, Subject, say},
    overrule::{Overrule, YesNo, among, yes_or_no},
    sorting::{OrderBy, Ordered},
};
pub(super) use itertools::Itertools;
