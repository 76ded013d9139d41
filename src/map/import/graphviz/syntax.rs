//! The nodes and edges of a graph in the DOT language, with their attributes.

use super::tokens::{Token, Tokens};
use crate::{
    map::{MOST_SECTIONS, import::MOST_BORDERS},
    sorting::Ordered,
};
use itertools::Itertools;
use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    rc::Rc,
};

const DEEPEST: usize = 80;
/// The others only say how to draw the graph.
const KNOWN_KEYS: [&str; 8] = ["label", "xlabel", "pos", "terrain", "edge", "style", "river", "bridge"];

pub type Attributes = BTreeMap<&'static str, Rc<str>>;

pub struct Node {
    pub name: String,
    /// Where it is first named, or last given attributes.
    pub span: Range<usize>,
    pub attributes: Attributes,
}

pub struct Edge {
    pub ends: [usize; 2],
    pub span: Range<usize>,
    pub attributes: Rc<Attributes>,
}

#[derive(Default)]
pub struct Graph {
    pub name: Option<String>,
    pub attributes: Attributes,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

/// What `node [...]` and `edge [...]` have set, for what follows within the same braces.
#[derive(Clone, Default)]
struct Scope {
    depth: usize,
    node: Attributes,
    edge: Attributes,
}

pub struct Parser<'t> {
    pub tokens: Tokens<'t>,
    keys: Vec<&'static str>,
    graph: Graph,
    by_name: HashMap<String, usize>,
}

impl<'t> Parser<'t> {
    /// `None` unless the text opens as a graph does. `features` are more attributes to keep.
    pub fn open(text: &'t str, features: impl Iterator<Item = &'static str>) -> Option<Self> {
        let mut tokens = Tokens::new(text);
        tokens.skip(&Token::Keyword("strict"));
        matches!(tokens.advance(), Token::Keyword("graph" | "digraph")).then_some(())?;
        let graph = Graph { name: tokens.word(), ..Graph::default() };
        let keys = features.chain(KNOWN_KEYS).collect();
        tokens.skip(&Token::Sign('{')).then(|| Self { tokens, keys, graph, by_name: HashMap::new() })
    }

    /// After a fault, the tokens stand at its place.
    pub fn graph(&mut self) -> Result<Graph, String> {
        self.statements(Scope::default())?;
        self.tokens.skip(&Token::Sign(';'));
        match self.tokens.ahead {
            Token::End => Ok(std::mem::take(&mut self.graph)),
            _ => Err("the graph has ended before this; a file holds one map".into()),
        }
    }

    fn lacks(&self, wanted: &str) -> String {
        match self.tokens.ahead {
            Token::End => "the file ends before the graph does; a } or a ] is missing".into(),
            Token::Sign('"' | '<') => "a quote opens here and never closes".into(),
            Token::Sign('“' | '”' | '„') => "use straight quotes (\"), not curly ones".into(),
            _ => format!("Graphviz wants {wanted} here; put quotes around a name that has signs in it"),
        }
    }

    fn word(&mut self) -> Result<String, String> {
        self.tokens.word().ok_or_else(|| self.lacks("a name"))
    }

    /// Up to the closing brace. Returns the nodes that they name.
    fn statements(&mut self, mut scope: Scope) -> Result<Vec<usize>, String> {
        if scope.depth > DEEPEST {
            return Err(format!("braces may be nested at most {DEEPEST} deep"));
        }
        let mut named = Vec::new();
        while !self.tokens.skip(&Token::Sign('}')) {
            if self.tokens.skip(&Token::Keyword("node")) {
                scope.node.extend(self.attributes()?);
            } else if self.tokens.skip(&Token::Keyword("edge")) {
                scope.edge.extend(self.attributes()?);
            } else if self.tokens.skip(&Token::Keyword("graph")) {
                let attributes = self.attributes()?;
                self.graph.attributes.extend(attributes.into_iter().filter(|_| scope.depth == 0));
            } else if !self.tokens.skip(&Token::Sign(';')) {
                named.extend(self.statement(&scope)?);
            }
        }
        Ok(named.into_iter().unique().collect())
    }

    /// Nodes, a chain of edges, or `key = value`.
    fn statement(&mut self, scope: &Scope) -> Result<Vec<usize>, String> {
        let (span, first) = (self.tokens.span.clone(), self.tokens.word());
        if let Some(key) = first.as_ref().filter(|_| self.tokens.skip(&Token::Sign('='))) {
            let attribute = self.value_of(key)?;
            self.graph.attributes.extend(attribute.filter(|_| scope.depth == 0));
            return Ok(Vec::new());
        }
        let mut chain = vec![self.nodes(scope, first, span.clone())?];
        while self.tokens.skip(&Token::Edge) {
            let (span, first) = (self.tokens.span.clone(), self.tokens.word());
            chain.push(self.nodes(scope, first, span)?);
        }
        let own = self.attributes()?;
        for &node in chain[0].iter().filter(|_| chain.len() == 1 && !own.is_empty()) {
            self.graph.nodes[node].attributes.extend(own.clone());
            self.graph.nodes[node].span = span.clone();
        }
        let attributes: Rc<Attributes> = Rc::new(scope.edge.clone().into_iter().chain(own).collect_tree());
        for (&from, &to) in chain.windows(2).flat_map(|pair| pair[0].iter().cartesian_product(&pair[1])) {
            if self.graph.edges.len() == MOST_BORDERS {
                return Err(format!("a list has at most {MOST_BORDERS} borders"));
            }
            self.graph.edges.push(Edge { ends: [from, to], span: span.clone(), attributes: attributes.clone() });
        }
        Ok(chain.concat())
    }

    /// One end of an edge: `first` and any names after commas, or else a subgraph.
    fn nodes(&mut self, scope: &Scope, first: Option<String>, span: Range<usize>) -> Result<Vec<usize>, String> {
        let Some(first) = first else {
            if self.tokens.skip(&Token::Keyword("subgraph")) {
                self.tokens.word();
            }
            return match self.tokens.skip(&Token::Sign('{')) {
                true => self.statements(Scope { depth: scope.depth + 1, ..scope.clone() }),
                false => Err(self.lacks("a name")),
            };
        };
        let mut nodes = vec![self.node(scope, first, span)?];
        while self.tokens.skip(&Token::Sign(',')) {
            let (span, name) = (self.tokens.span.clone(), self.word()?);
            nodes.push(self.node(scope, name, span)?);
        }
        Ok(nodes)
    }

    fn node(&mut self, scope: &Scope, name: String, span: Range<usize>) -> Result<usize, String> {
        // A port only says where an edge meets the node.
        while self.tokens.skip(&Token::Sign(':')) {
            self.word()?;
        }
        let nodes = &mut self.graph.nodes;
        let index = *self.by_name.entry(name).or_insert_with_key(|name| {
            nodes.push(Node { name: name.clone(), span, attributes: scope.node.clone() });
            nodes.len() - 1
        });
        if index < MOST_SECTIONS { Ok(index) } else { Err(format!("a map has at most {MOST_SECTIONS} sections")) }
    }

    fn attributes(&mut self) -> Result<Attributes, String> {
        let mut attributes = Attributes::new();
        while self.tokens.skip(&Token::Sign('[')) {
            while !self.tokens.skip(&Token::Sign(']')) {
                let key = if self.tokens.skip(&Token::Keyword("edge")) { "edge".into() } else { self.word()? };
                if !self.tokens.skip(&Token::Sign('=')) {
                    return Err(self.lacks("="));
                }
                attributes.extend(self.value_of(&key)?);
                while self.tokens.skip(&Token::Sign(',')) || self.tokens.skip(&Token::Sign(';')) {}
            }
        }
        Ok(attributes)
    }

    /// `None` for an attribute that means nothing to a map.
    fn value_of(&mut self, key: &str) -> Result<Option<(&'static str, Rc<str>)>, String> {
        let value = self.word()?;
        let known = self.keys.iter().find(|known| known.eq_ignore_ascii_case(key));
        if known.is_some() && value.len() > crate::map::import::Reader::LONGEST_TEXT {
            return Err(format!("the {key} before this is too long"));
        }
        Ok(known.map(|&key| (key, value.into())))
    }
}
