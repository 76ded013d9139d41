//! Small changes to TOML that keep its comments and spacing.

use toml_edit::{Array, DocumentMut, Item, RawString, Value};

fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().into()
}

/// The comments among some white space, a line each.
fn comments(decor: &str) -> String {
    decor.lines().map(str::trim).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// An id that is a whole number loses its quotes.
pub fn id(id: &str) -> Value {
    id.parse::<i64>().ok().filter(|number| number.to_string() == id).map_or_else(|| id.into(), Value::from)
}

pub fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

pub fn set(table: &mut Item, key: &str, new: Value) {
    if let Some(old) = table.as_table_like_mut().and_then(|table| table.get_mut(key)?.as_value_mut()) {
        return replace(old, new);
    }
    table[key] = Item::Value(new);
    tidy(table);
}

/// Its comments move to the top of the table.
pub fn remove(item: &mut Item, key: &str) {
    if let Some(table) = item.as_table_mut() {
        let Some((key, value)) = table.remove_entry(key) else { return };
        let after = text(value.as_value().and_then(|value| value.decor().suffix()));
        let kept = comments(&text(key.leaf_decor().prefix())) + &comments(&after);
        if let Some((mut first, _)) = table.iter_mut().next() {
            let above = kept + &text(first.leaf_decor().prefix());
            first.leaf_decor_mut().set_prefix(above);
        }
    } else if item.as_table_like_mut().and_then(|table| table.remove(key)).is_some() {
        tidy(item);
    }
}

/// Keeps the long `outline` last, and the spaces inside an inline table's braces.
fn tidy(item: &mut Item) {
    if let Some(table) = item.as_table_mut() {
        table.sort_values_by(|one, _, other, _| (one.get() == "outline").cmp(&(other.get() == "outline")));
    } else if let Some(table) = item.as_inline_table_mut() {
        for (_, value) in table.iter_mut().filter(|(_, value)| text(value.decor().suffix()) == " ") {
            *value.decor_mut() = toml_edit::Decor::default();
        }
    }
}

pub fn list<'a>(table: &'a mut Item, key: &str) -> Option<&'a mut Array> {
    table.as_table_like_mut()?.get_mut(key)?.as_array_mut()
}

/// Adds to a list, on a line of its own if the last item is.
pub fn push(table: &mut Item, key: &str, mut new: Value) {
    let Some(items) = list(table, key) else { return set(table, key, Array::from_iter([new]).into()) };
    let mut trailing = text(Some(items.trailing()));
    let mut before = String::new();
    if let Some(last) = items.iter_mut().last() {
        let prefix = text(last.decor().prefix());
        before = prefix.rfind('\n').map_or(" ", |line| &prefix[line..]).into();
        trailing.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    // A comment after the last item stays on its line.
    if let Some(end) = trailing.rfind('\n').filter(|_| trailing.contains('#')) {
        before = trailing.drain(..end).collect::<String>() + if before.starts_with('\n') { &before } else { "\n" };
    }
    new.decor_mut().set_prefix(before);
    items.push_formatted(new);
    items.set_trailing(trailing);
}

/// Takes the `unwanted` out of a list, and the list too if that leaves nothing of it.
pub fn pull(table: &mut Item, key: &str, unwanted: impl Fn(&Value) -> bool) {
    let Some(items) = list(table, key).filter(|items| items.iter().any(&unwanted)) else { return };
    loop {
        let Some(index) = items.iter().position(&unwanted) else { break };
        take(items, index);
    }
    if items.is_empty() && !text(Some(items.trailing())).contains('#') {
        remove(table, key);
    }
}

fn take(items: &mut Array, index: usize) {
    let gone = items.remove(index);
    let (before, after) = (text(gone.decor().prefix()), text(gone.decor().suffix()));
    let joined = |following: String| match following.contains('\n') {
        true if before.contains('#') => format!("{}\n{}", before.trim_end(), following.trim_start_matches('\n')),
        false if before.contains('#') => before.clone(),
        _ => following,
    };
    match items.get_mut(index) {
        Some(next) => {
            let own = text(next.decor().prefix());
            let prefix = if index == 0 && !own.contains('#') { before.clone() } else { joined(own) };
            next.decor_mut().set_prefix(if after.contains('#') { after + &prefix } else { prefix });
        }
        None => items.set_trailing(joined(after + &text(Some(items.trailing())))),
    }
}

/// Removes one of a list of tables. The comments above it may be a heading, so they stay.
pub fn remove_table(file: &mut DocumentMut, key: &str, index: usize) {
    if let Some(items) = list(file.as_item_mut(), key) {
        return take(items, index);
    }
    let Some(tables) = file[key].as_array_of_tables_mut() else { return };
    let above = text(tables.get(index).and_then(|table| table.decor().prefix()));
    tables.remove(index);
    if !above.contains('#') {
        return;
    }
    match tables.get_mut(index) {
        Some(next) => {
            let prefix = above + text(next.decor().prefix()).trim_start_matches('\n');
            next.decor_mut().set_prefix(prefix);
        }
        None => file.set_trailing(above + &text(Some(file.trailing()))),
    }
}
