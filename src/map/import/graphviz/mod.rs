//! A Graphviz graph: each node is a section, and each edge a border.

mod syntax;
mod tokens;

use super::{
    Coordinates, Entry, Line, Link, Listing, Reader,
    words::{self, Crossing, is_id_like},
};
use crate::{
    map::{build::id_fault, lookup::id_key},
    sorting::OrderBy,
    text::{fold, name_error, quoted},
};
use itertools::Itertools;
use std::ops::Range;
use syntax::{Attributes, Edge, Graph, Node, Parser};

const ENTITIES: [(&str, &str); 7] =
    [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&#39;", "'"), ("&nbsp;", " "), ("&amp;", "&")];

/// `None` if the file is no such graph.
pub fn read(reader: &Reader) -> Option<Listing> {
    let mut parser = Parser::open(reader.text, reader.features.iter().map(|feature| feature.key))?;
    Some(match parser.graph() {
        Ok(graph) => listing(reader, &graph),
        Err(fault) => {
            reader.diagnostics.error(Some(parser.tokens.span), fault);
            Listing::default()
        }
    })
}

fn listing(reader: &Reader, Graph { name, attributes, nodes, edges }: &Graph) -> Listing {
    // A name such as G says nothing.
    let name = name.as_ref().filter(|name| !is_id_like(name)).map(|name| name.replace('_', " "));
    let title = label_lines(attributes, "").into_iter().next().or(name).filter(|title| name_error(title).is_none());
    let mut listing = Listing { title, one_sided: true, ..Listing::default() };
    let starts = reader.lines().map(|(line, _)| line.span.start).collect_vec();
    let line_at =
        |span: &Range<usize>| Line { number: starts.partition_point(|&start| start <= span.start), span: span.clone() };

    // The nodes' own names serve as ids where they look like ids, or labels give the names.
    let has_label = |node: &Node| label_lines(&node.attributes, &node.name).iter().any(|line| *line != node.name);
    let keeps_ids =
        nodes.iter().all(|node| id_fault(&node.name).is_none() && (is_id_like(&node.name) || has_label(node)))
            && nodes.iter().map(|node| id_key(&node.name)).all_unique();
    let id = |index: usize| if keeps_ids { nodes[index].name.clone() } else { (index + 1).to_string() };
    for (index, node) in nodes.iter().enumerate().take_while(|_| !reader.diagnostics.is_full()) {
        let mut entry = Entry { id: Some(id(index)), ..Entry::on(&line_at(&node.span)) };
        describe(reader, &mut entry, node, keeps_ids);
        listing.add(entry);
    }
    // In the order of their numbers, and not of the edges that happen to name them first.
    listing.entries.order_by_key(|entry| entry.id.as_ref().and_then(|id| id.parse::<u64>().ok()));
    for twin in listing
        .entries
        .iter()
        .filter(|entry| entry.name.is_some())
        .duplicates_by(|entry| entry.name.as_deref().map(fold))
    {
        reader.warn(&twin.line, "another section has this name too; if they are one, spell both the same");
    }
    for Edge { ends, span, attributes } in edges {
        let line = line_at(span);
        if ends[0] == ends[1] || attributes.get("style").is_some_and(|style| style.contains("invis")) {
            reader.warn(&line, "an edge that is invisible, or joins a node to itself, is no border, so it is left out");
        } else {
            listing.link(Link { ends: ends.map(id), crossing: crossing(attributes), line });
        }
    }
    listing
}

/// The lines of a label as Graphviz shows them. `\N` stands for `name`.
fn label_lines(attributes: &Attributes, name: &str) -> Vec<String> {
    let labels = ["label", "xlabel"].iter().filter_map(|key| attributes.get(key)).join("\n");
    let broken = ["\\n", "\\l", "\\r"].iter().fold(labels, |text, escape| text.replace(escape, "\n"));
    let named = broken.replacen("\\N", name, 2);
    let shown = ENTITIES.iter().fold(named, |text, (entity, sign)| text.replace(entity, sign));
    shown.lines().map(|line| line.split_whitespace().join(" ")).filter(|line| !line.is_empty()).collect()
}

fn describe(reader: &Reader, entry: &mut Entry, Node { name: own, attributes, .. }: &Node, is_id: bool) {
    let own_label = || label_lines(&Attributes::from([("label", own.replace('_', " ").into())]), "");
    let lines = Some(label_lines(attributes, own)).filter(|lines| !lines.is_empty() && *lines != [own.as_str()]);
    let lines = lines.unwrap_or_else(|| if is_id { Vec::new() } else { own_label() });
    // After the first, a line such as "forest" is no part of the name.
    let is_name = |(index, line): &(usize, &String)| {
        *index == 0 || line.starts_with(char::is_uppercase) || !entry.describe(reader, line.trim_matches(['(', ')']))
    };
    let name = lines.iter().enumerate().filter(is_name).map(|(_, line)| line).join(" ");
    let after_id =
        name.strip_prefix(own.as_str()).filter(|rest| is_id && is_id_like(own) && rest.starts_with([' ', '.', ':']));
    let name = after_id.map_or(name.as_str(), |rest| rest.trim_start_matches([' ', '.', ':']));
    entry.name = (!name.is_empty()).then(|| name.into());

    for (&key, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
        match (key, reader.features.iter().find(|feature| feature.key == key)) {
            (_, Some(feature)) => entry.feature(reader, feature, value),
            ("terrain", _) => entry.insist(reader, value),
            ("edge", _) => match words::flag(value) {
                Some(edge) => entry.edge = edge,
                None => reader.error(&entry.line, format!("{} is neither yes nor no", quoted(value))),
            },
            ("pos", _) => {
                entry.place(reader, Coordinates::Point, &value.trim_end_matches('!').split(',').take(2).collect_vec());
                // Graphviz counts y upwards.
                entry.at = entry.at.map(|[x, y]| [x, 0.0 - y]);
            }
            _ => {}
        }
    }
}

/// From `label=river`, or `bridge=true`.
fn crossing(attributes: &Attributes) -> Crossing {
    let named = |(&key, value): (&&str, &std::rc::Rc<str>)| match key {
        "label" | "xlabel" | "terrain" => words::crossing(value),
        _ => words::crossing(key).filter(|_| words::flag(value) == Some(true)),
    };
    attributes.iter().filter_map(named).max().unwrap_or(Crossing::Plain)
}
