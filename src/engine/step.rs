//! What a step can do besides change the state: roll, ask and tell.

use super::{AwaitedRoll, LoggedEvent, Position, Progress, Question, RandomEvent, Rules, Thrower, World, is_default};
use crate::{
    dice::{Face, Secret, Stream, TurnKey},
    form::{Choice, Defaults, Filler, Form, Given, Halt, Label, Pick, Reader, Value, Word, print_answer},
    names::FactionId,
    sorting::OrderBy,
};
use serde::{Deserialize, Serialize};

/// Room for most steps' events, so that their list need not grow.
const USUAL_EVENTS: usize = 32;

/// The step cannot go on until an answer or a die comes in. Only [`Step`] makes one.
#[derive(Debug, Clone, Copy)]
pub struct Wait(());

/// A question, but for its form.
pub struct Ask<'a> {
    /// It is put to the faction that its label names first, or else to the organizer.
    pub label: Label,
    pub rule: &'static str,
    /// The question in full, with any roll that led to it. Called only if it must be put.
    pub text: &'a dyn Fn() -> String,
}

/// The dice that one label has used.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Roll {
    pub label: String,
    #[serde(default = "six", skip_serializing_if = "is_six")]
    pub sides: Face,
    pub faces: Vec<Face>,
    /// How many of them, from the first, were thrown by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_hand: usize,
    /// A secret draw, which no report may show while the campaign runs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// It follows from the word of its own turn's witness.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub after_word: bool,
}

fn six() -> Face {
    6
}

fn is_six(sides: &Face) -> bool {
    *sides == six()
}

/// Fills one question's form as its step comes to it.
pub(crate) struct Probe<'a> {
    pub label: &'a str,
    pub filler: &'a mut dyn Filler,
    /// The step stops at the question, and nothing else is wanted of it.
    pub is_dry: bool,
}

/// What one run of a step did, and what it lacked.
pub(crate) struct Run<E> {
    /// What the probe filled in, once the step has come to its question.
    pub probed: Option<Result<Vec<Value>, Halt>>,
    pub events: Vec<LoggedEvent<E>>,
    pub rolls: Vec<Roll>,
    /// How many of `rolls` came before a question, and so count as used though the step waits.
    pub shown_rolls: usize,
    pub questions: Vec<Question>,
    pub awaited_rolls: Vec<AwaitedRoll>,
    pub read_answers: Vec<String>,
    pub dropped_answers: Vec<(Option<FactionId>, String)>,
}

pub struct Step<'a, R: Rules> {
    pub world: World<'a, R>,
    progress: &'a Progress<R::Phase>,
    secret: &'a Secret,
    absent: &'a [FactionId],
    key: Option<TurnKey>,
    pub(crate) probe: Option<Probe<'a>>,
    pub(crate) run: Run<R::Event>,
}

impl<'a, R: Rules> Step<'a, R> {
    pub(crate) fn new(position: &'a Position<R>) -> Self {
        let run = Run {
            probed: None,
            events: Vec::new(),
            rolls: Vec::new(),
            shown_rolls: 0,
            questions: Vec::new(),
            awaited_rolls: Vec::new(),
            read_answers: Vec::new(),
            dropped_answers: Vec::new(),
        };
        let Position { progress, secret, absent, .. } = position;
        Self { world: position.world(), progress, secret, absent, key: None, probe: None, run }
    }

    pub fn emit(&mut self, event: R::Event) {
        if self.run.events.capacity() == 0 {
            self.run.events.reserve(USUAL_EVENTS);
        }
        self.run.events.push(LoggedEvent::Rules(event));
    }

    pub fn emit_all(&mut self, events: impl IntoIterator<Item = R::Event>) {
        self.run.events.extend(events.into_iter().map(LoggedEvent::Rules));
    }

    pub fn emit_random(&mut self, event: RandomEvent) {
        self.run.events.push(LoggedEvent::Random(event));
    }

    /// Whether the club has marked a faction absent.
    pub fn is_absent(&self, faction: FactionId) -> bool {
        self.absent.contains(&faction)
    }

    /// Does `work` for every item, even after one waits, so that all that is missing is asked for together.
    pub fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut work: impl FnMut(&mut Self, I) -> Result<T, Wait>,
    ) -> Result<Vec<T>, Wait> {
        let items = items.into_iter();
        let mut results = Ok(Vec::with_capacity(items.size_hint().0));
        for item in items {
            match (work(self, item), &mut results) {
                (Ok(done), Ok(all)) => all.push(done),
                (Ok(_), Err(_)) => {}
                (Err(wait), _) if self.has_probed() => return Err(wait),
                (Err(wait), _) => results = Err(wait),
            }
        }
        results
    }

    fn is_dry(&self) -> bool {
        self.probe.as_ref().is_some_and(|probe| probe.is_dry)
    }

    /// Whether the probe has met its question, and nothing more is wanted of this run.
    fn has_probed(&self) -> bool {
        self.run.probed.as_ref().is_some_and(|probed| probed.is_err() || self.is_dry())
    }

    /// The first die of `label`, as a D6.
    pub fn d6(&mut self, label: &Label) -> Result<Face, Wait> {
        self.die(label, 0, 6)
    }

    /// The die at `index` of `label`. Asking again gives the same face.
    pub fn die(&mut self, label: &Label, index: usize, sides: Face) -> Result<Face, Wait> {
        Ok(self.dice(label, index + 1, sides)?[index])
    }

    /// The first `count` dice of `label`.
    pub fn dice(&mut self, label: &Label, count: usize, sides: Face) -> Result<Vec<Face>, Wait> {
        let text = label.text(self.world.names);
        let entered = self.progress.entered_dice.get(&text).map_or(&[][..], Vec::as_slice);
        let fitting = entered.iter().take(count).take_while(|&&face| face <= sides).count();
        let mut faces = entered[..fitting].to_vec();
        if fitting < count && self.progress.settings.dice == Thrower::Table {
            self.run.awaited_rolls.retain(|awaited| awaited.label != text);
            let (faction, purpose) = (label.faction(), label.kind.help.into());
            self.run.awaited_rolls.push(AwaitedRoll {
                label: text,
                faction,
                purpose,
                sides,
                dice: count,
                entered: faces,
            });
            return Err(Wait(()));
        }
        if let Some(&face) = entered.get(fitting).filter(|_| fitting < count) {
            self.run.events.push(LoggedEvent::DieTooHigh { label: text.clone(), face, sides });
        }
        let key = self.key.get_or_insert_with(|| self.secret.key(Stream::Public, self.world.turn));
        let mixed = self.progress.witnessing.mixed(key, &text);
        let key = mixed.as_ref().unwrap_or(key);
        faces.extend((fitting..count).map(|index| key.face(&text, index, sides)));
        let after_word = self.progress.witnessing.is_after_word(&text);
        let roll = Roll { label: text, sides, faces: faces.clone(), by_hand: fitting, hidden: false, after_word };
        match self.run.rolls.iter_mut().rev().find(|earlier| earlier.label == roll.label) {
            Some(earlier) if earlier.faces.len() < count => *earlier = roll,
            Some(_) => {}
            None => self.run.rolls.push(roll),
        }
        Ok(faces)
    }

    /// A secret draw. It has its own key, and is never thrown by hand.
    pub fn hidden_die(&mut self, label: &Label, sides: Face) -> Face {
        let label = label.text(self.world.names);
        let witnessing = &self.progress.witnessing;
        let face = witnessing.key(self.secret, Stream::Hidden, self.world.turn, &label).face(&label, 0, sides);
        let after_word = witnessing.is_after_word(&label);
        self.run.rolls.push(Roll { label, sides, faces: vec![face], by_hand: 0, hidden: true, after_word });
        face
    }

    /// Ranks `rivals` by a D6 each, highest first; those who tie roll again. Returns each with its dice.
    pub fn roll_off<T: Copy>(&mut self, rivals: &[T], label: impl Fn(T) -> Label) -> Result<Vec<(T, Vec<Face>)>, Wait> {
        let mut ranking: Vec<(T, Vec<Face>)> = rivals.iter().map(|&rival| (rival, Vec::new())).collect();
        loop {
            let same = |a: usize, b: usize| ranking.get(b).is_some_and(|other| other.1 == ranking[a].1);
            let tied: Vec<usize> =
                (0..ranking.len()).filter(|&at| same(at, at + 1) || same(at, at.wrapping_sub(1))).collect();
            if tied.is_empty() {
                return Ok(ranking);
            }
            self.each(tied, |step, at| {
                let (rival, faces) = &mut ranking[at];
                step.die(&label(*rival), faces.len(), 6).map(|face| faces.push(face))
            })?;
            ranking.order_by(|(_, first), (_, second)| second.cmp(first));
        }
    }

    /// Asks for one of `options`, the first by default. `None` if there are none.
    pub fn pick<T: Pick + Clone>(
        &mut self,
        ask: Ask,
        prompt: &str,
        options: &[T],
        hint: &dyn Fn(&T) -> String,
    ) -> Result<Option<T>, Wait> {
        (!options.is_empty()).then(|| self.choose(ask, || Choice::new(prompt, options.to_vec()).hint(hint))).transpose()
    }

    /// Asks a question that is one choice.
    pub fn choose<'c, T: Pick + 'c>(&mut self, ask: Ask, choice: impl Fn() -> Choice<'c, T>) -> Result<T, Wait> {
        self.ask(ask, |form| form.choose(choice()))
    }

    /// The answer to a question. One that leaves nothing to decide is answered without being put.
    ///
    /// The defaults of `form` must make a legal answer.
    pub fn ask<T>(&mut self, ask: Ask, form: impl Fn(&mut Form) -> Result<T, Halt>) -> Result<T, Wait> {
        let mut made = None;
        self.answer(ask, &mut |filling| form(filling).map(|answer| made = Some(answer)))?;
        made.ok_or(Wait(()))
    }

    /// The body of [`Self::ask`], compiled once for a rule set. Unless it waits, its last run of `form` is the answer.
    fn answer(&mut self, ask: Ask, form: &mut dyn FnMut(&mut Form) -> Result<(), Halt>) -> Result<(), Wait> {
        if self.has_probed() {
            return Err(Wait(()));
        }
        let names = self.world.names;
        let label = ask.label.text(names);
        let mut fill = |filler: &mut dyn Filler| Form::run(names, filler, &mut *form).map(|((), values)| values);
        if let Some(probe) = self.probe.as_mut().filter(|probe| probe.label == label) {
            probe.filler.hear(&ask.label);
            // A step may ask the same question twice.
            self.run.probed = Some(match self.run.probed.take() {
                Some(Ok(values)) => fill(&mut Given(values.iter())),
                _ => fill(probe.filler),
            });
            self.run.read_answers.push(label);
            return if self.has_probed() { Err(Wait(())) } else { Ok(()) };
        }
        if let Some(answer) = self.progress.answers.get(&label) {
            if fill(&mut Reader::new(&Word::split(answer))).is_ok() {
                self.run.read_answers.push(label);
                return Ok(());
            }
            self.run.dropped_answers.push((ask.label.faction(), label.clone()));
        }
        let mut defaults = Defaults::default();
        let default = match fill(&mut defaults) {
            Ok(_) if !defaults.any_alternative => return Ok(()),
            // A dry run has no use for the wording of the other questions.
            _ if self.is_dry() => return Err(Wait(())),
            filled => filled.map(|values| print_answer(&values, names)).unwrap_or_default(),
        };
        self.put(ask, label, &defaults.options, default);
        Err(Wait(()))
    }

    fn put(&mut self, ask: Ask, label: String, options: &[Value], default: String) {
        self.run.questions.push(Question {
            label,
            faction: ask.label.faction(),
            text: (ask.text)(),
            rule: ask.rule.into(),
            options: options.iter().map(|option| option.id(self.world.names)).collect(),
            default,
            secret: ask.label.kind.is_secret(),
        });
        self.run.shown_rolls = self.run.rolls.len();
    }
}
