//! What can be overruled in a position, found by trying its forms.

use super::reading::HOW_TO_SAY_WHY;
use crate::{
    engine::Page,
    form::{Fill, Pick, Picks, Prompt, PromptKind, Refusal, Value, print},
    map::SectionId,
    names::Names,
};

/// How many fillings are tried in the search for one kind's example.
const TRIES: usize = 60;

/// The form as far as `picked` fills it.
fn try_picks<'a>(fill: &Fill, picked: &'a [Value]) -> Result<Picks<'a>, Refusal> {
    Picks::run(picked, |picks| fill(picks))
}

/// The start that is offered first to a newcomer called `name`.
pub fn usual_start(name: &str, admit: &Fill) -> Result<Option<SectionId>, Refusal> {
    let prompt = try_picks(admit, &[Value::Text(name.into())])?.next;
    Ok(prompt.and_then(|prompt| SectionId::from_value(&prompt.default?)))
}

/// Every kind, with an example where this position has one, and the options.
pub fn help_page(names: &Names, fill: &Fill) -> Result<Page, Refusal> {
    let offers = |picked: &[Value]| try_picks(fill, picked).map(Picks::offers);
    let rows = offers(&[])?.into_iter().map(|offer| {
        let words = example(fill, vec![offer.value], &mut { TRIES }).map(|values| print(&values, names));
        vec![words.unwrap_or(offer.label + " ..."), offer.hint]
    });
    let mut page = Page::new("What can be overruled");
    page.table(&["For example", "Changes"], rows);
    page.text(format!("Everyone is told why, so {HOW_TO_SAY_WHY}."));
    let options = offers(&[super::Common::Option.value()])?;
    page.table(&["Option", ""], options.into_iter().map(|offer| vec![offer.label, offer.hint]));
    page.text("`set PATH VALUE` takes a dotted path below [position.state] in the save, and a TOML value or `none`.");
    Ok(page)
}

/// The first way to go on from `picked` that would be accepted, up to its reason.
fn example(fill: &Fill, picked: Vec<Value>, tries: &mut usize) -> Option<Vec<Value>> {
    *tries = tries.checked_sub(1)?;
    let Picks { next, passed_connective, .. } = try_picks(fill, &picked).ok()?;
    let Prompt { kind, default, .. } = next?;
    let values: Vec<Value> = match (kind, default) {
        _ if passed_connective => return Some(picked),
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
    values.into_iter().find_map(|value| example(fill, [&picked[..], &[value]].concat(), tries))
}
