//! What nearly every file of a rule set uses.

pub(super) use crate::{
    dice::Face,
    engine::{
        Ask, Audience, BattleView, Draft, FactionView, Flow, Focus, Info, Look, MOST_TURNS, MapStyle, Marks, Next,
        Opening, OrderView, Page, Panes, PieceView, Rival, Route, Rules, Scenery, Secrets, SectionView, Setup, StepFn,
        Steps, Symbol, Viewer, Wait, Weight, choose_roll, ensure,
    },
    form::{
        ATTACKING, BattleId, Choice, Command, Field, Form, FormId, Halt, Kind, Label, Listed, MOVING, Pick, Refusal,
        STAYING, Sequel, Term, Terms, Value, terms,
    },
    map::{Map, PerSection, SectionId},
    names::{FactionId, MOST_FACTIONS, Named, Names, PieceId, Subject, say},
};
pub(super) use itertools::Itertools;
