//! A battle's sheet as a page: the sum of each side's points, then all that is due.

use crate::rules::tiles::{prelude::*, sheet::Side};

pub fn page(empires: &Empires, names: &Names, number: u32, battle: &Battle) -> Page {
    let mut page = Page::new(format!("Battle {number}, for {}", names.map.title(battle.at)));
    let Some(sheet) = &battle.sheet else {
        page.text(say!(names, "Declared for {}. Its sheet is made as the battles phase begins.", battle.sides));
        return page;
    };
    let armies = battle.sides.iter().map(|army| say!(names, "{} {}", army, army.faction));
    let header = row("", armies.pad_using(2, |_| "Garrison".into()));
    page.table(&header.iter().map(String::as_str).collect_vec(), sum(empires, battle));

    let mut facts = sheet.facts.clone();
    for (army, side) in battle.sides.iter().zip(&sheet.sides) {
        facts.push((say!(names, "{} fields", army), side.compulsory.join("; ")));
        facts.push((say!(names, "{} rules", army), side.rules.join("; ")));
    }
    facts.push(("Result".into(), battle.status(names)));
    page.facts(facts.iter().map(|(label, text)| (label.as_str(), text.clone())));
    page
}

fn row(label: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
    std::iter::once(label.into()).chain(cells).collect()
}

/// From the agreed points to the total, with a row for each cause of a bonus.
fn sum(empires: &Empires, battle: &Battle) -> Vec<Vec<String>> {
    let sides = || battle.columns().iter();
    let races = battle.sides.iter().map(|army| empires.realms[&army.faction].race.clone().unwrap_or_default());
    let mut rows = vec![row("Army", races), row("Agreed points", sides().map(|_| battle.size.to_string()))];
    for cause in sides().flat_map(|side| &side.bonuses).map(|(cause, _)| cause).unique() {
        rows.push(row(&format!("  {cause}"), sides().map(|side| bonus(side, cause))));
    }
    rows.push(row("POINTS", sides().map(|side| side.points.to_string())));
    rows
}

fn bonus(side: &Side, cause: &str) -> String {
    let amounts = side.bonuses.iter().filter(|(other, _)| other == cause).map(|(_, points)| *points);
    amounts.reduce(i64::saturating_add).map_or("-".into(), |points| format!("{points:+}"))
}
