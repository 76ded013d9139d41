//! What can be overruled in a position, found by trying its forms.

use super::ASKING_WHY;
use crate::{
    engine::{
        Chore, Command, FormId, Game, Halt, Page, Pick, Picks, Prompt, PromptKind, Refusal, Value, print_command,
    },
    map::SectionId,
};

/// How many fillings are tried in the search for one matter's example.
const TRIES: usize = 60;

/// What `chore` asks for after `picked`.
fn next_prompt(game: &dyn Game, chore: Chore, picked: &[Value]) -> Result<Option<Prompt>, Refusal> {
    let mut picks = Picks::new(picked);
    match game.fill(&FormId::Chore(chore), &mut picks) {
        Err(Halt::Refused(refusal)) => Err(refusal),
        _ => Ok(picks.next),
    }
}

/// The start that is offered first to a newcomer called `name`.
pub fn usual_start(game: &dyn Game, name: &str) -> Result<Option<SectionId>, Refusal> {
    let prompt = next_prompt(game, Chore::Admit, &[Value::Text(name.into())])?;
    Ok(prompt.and_then(|prompt| SectionId::from_value(&prompt.default?)))
}

/// Every matter, with an example where this position has one, and the options.
pub fn matters(game: &dyn Game) -> Result<Page, Refusal> {
    let offers = |picked: &[Value]| match next_prompt(game, Chore::Overrule, picked)? {
        Some(Prompt { kind: PromptKind::Choice(offers), .. }) => Ok::<_, Refusal>(offers),
        _ => Ok(Vec::new()),
    };
    let rows = offers(&[])?.into_iter().map(|offer| {
        let words = example(game, vec![offer.value], &mut { TRIES }).map(|values| {
            let command = Command::Enter { form: FormId::Chore(Chore::Overrule), values };
            print_command(&command, game.names()).split_once(' ').unwrap_or_default().1.into()
        });
        vec![words.unwrap_or(offer.label + " ..."), offer.hint]
    });
    let mut page = Page::new("What can be overruled");
    page.table(&["For example", "Changes"], rows);
    let options = offers(&[super::Common::Option.value()])?;
    page.table(&["Option", ""], options.into_iter().map(|offer| vec![offer.label, offer.hint]));
    page.text("`set PATH VALUE` takes a dotted path below [position.state] in the save, and a TOML value or `none`.");
    Ok(page)
}

/// The first way to go on from `picked` that would be accepted, up to its reason.
fn example(game: &dyn Game, picked: Vec<Value>, tries: &mut usize) -> Option<Vec<Value>> {
    *tries = tries.checked_sub(1)?;
    let Prompt { prompt, kind, default } = next_prompt(game, Chore::Overrule, &picked).ok()??;
    let values: Vec<Value> = match (kind, default) {
        _ if prompt.starts_with(ASKING_WHY) => return Some(picked),
        (PromptKind::Choice(offers), _) => offers.into_iter().map(|offer| offer.value).collect(),
        (PromptKind::Amount(range), Some(Value::Amount(now))) => {
            let stride = if *range.end() > 1000 && now % 50 == 0 { 100 } else { 1 };
            [now + stride, now - stride, now]
                .into_iter()
                .filter(|near| range.contains(near))
                .map(Value::Amount)
                .collect()
        }
        (_, default) => default.into_iter().collect(),
    };
    values.into_iter().find_map(|value| example(game, [&picked[..], &[value]].concat(), tries))
}
