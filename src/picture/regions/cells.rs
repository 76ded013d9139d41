//! Regions around given centres: Voronoi cells, bent to the map's borders.
//!
//! The centres are triangulated with the borders as fixed edges, and points of open sea are set around them. Each
//! triangle is shared out among its corners. Along a border the shares meet; along any other edge they draw back and
//! leave water between them.

use super::Side;
use crate::{
    map::{
        Map, SectionId,
        geometry::{PointGrid, bounds, distance_to, unit},
        layout::{CLOSEST, GRAZING, LONGEST_BORDER},
    },
    sorting::Ordered,
};
use itertools::Itertools;
use kurbo::{Point, Vec2};
use spade::{
    ConstrainedDelaunayTriangulation, Point2, PositionInTriangulation, Triangulation,
    handles::{DirectedEdgeHandle, FixedVertexHandle},
};
use std::collections::BTreeSet;

/// The water between two regions that do not border.
const GAP: f64 = 0.2;
/// The least share of a triangle that each corner weighs in its middle, so that no shared side is too short to see.
const LEAST_WEIGHT: f64 = 0.16;
/// A shared side draws back from the water only until this much of it is left on either hand of its border.
const LEAST_HALF_SIDE: f64 = 0.07;
const SEA_POINTS_AROUND: u32 = 12;

type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;
type Edge<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), spade::CdtEdge<()>, ()>;

struct Cells {
    /// Its first vertices are the centres, in map order. Its fixed edges are the borders that will be shared sides.
    mesh: Mesh,
    ids: Vec<SectionId>,
    /// How far each section's neighbours are.
    spacing: Vec<f64>,
}

/// The `cleared` borders are shared sides whatever their length, and before any other.
pub fn outlines(map: &Map, centres: &[Point], cleared: &BTreeSet<[usize; 2]>) -> Vec<Vec<Side>> {
    let mut cells = Cells::with_borders(map, centres, cleared);
    cells.add_sea(centres, cleared);
    (0..centres.len()).map(|index| cells.outline(index)).collect()
}

/// Rounded, since the triangulation refuses numbers that are all but zero.
fn to_spade(at: Point) -> Point2<f64> {
    Point2::new((at.x * 1e6).round() / 1e6, (at.y * 1e6).round() / 1e6)
}

fn from_spade(point: Point2<f64>) -> Point {
    Point::new(point.x, point.y)
}

/// From `from` towards `to`, by `distance` but by no more than `most` of the way.
fn stepped(from: Point, to: Point, distance: f64, most: f64) -> Point {
    from.lerp(to, (distance / from.distance(to)).min(most))
}

impl Cells {
    fn with_borders(map: &Map, centres: &[Point], cleared: &BTreeSet<[usize; 2]>) -> Self {
        let frame = bounds(centres.iter().copied()).inflate(9.0, 9.0);
        let frame = itertools::iproduct!([frame.x0, frame.x1], [frame.y0, frame.y1]);
        let points = centres.iter().copied().chain(frame.map(|(x, y)| Point::new(x, y))).map(to_spade).collect();
        let mut mesh =
            Mesh::bulk_load_cdt(points, Vec::new()).expect("a layout is finite, and far from the limits of a float");

        let grid = PointGrid::new(LONGEST_BORDER / 2.0, centres);
        let length = |ends: &[usize; 2]| centres[ends[0]].distance(centres[ends[1]]);
        let grazes = |ends: &[usize; 2]| {
            let line = ends.map(|end| centres[end]);
            let mut others = grid.near(line[0].midpoint(line[1])).filter(|(other, _)| !ends.contains(other));
            others.any(|(_, centre)| distance_to(line, centre) < GRAZING)
        };
        let borders = map.ids().flat_map(|from| map.neighbours(from).map(move |to| [from.index(), to.index()]));
        let short =
            borders.filter(|ends| ends[0] < ends[1] && !cleared.contains(ends) && length(ends) <= LONGEST_BORDER);
        let mut lengths = vec![Vec::new(); centres.len()];
        for ends in cleared.iter().copied().chain(short.ordered_by(|a, b| length(a).total_cmp(&length(b)))) {
            let [from, to] = ends.map(FixedVertexHandle::from_index);
            if !grazes(&ends) && !mesh.try_add_constraint(from, to).is_empty() {
                ends.iter().for_each(|&end| lengths[end].push(length(&ends)));
            }
        }
        let spacing = |own: &Vec<f64>| ((own.iter().sum::<f64>() + 1.0) / (own.len() + 1) as f64).clamp(0.9, 1.6);
        Self { mesh, ids: map.ids().collect(), spacing: lengths.iter().map(spacing).collect() }
    }

    /// Sets points where further sections could have been, which rounds off the coast.
    fn add_sea(&mut self, centres: &[Point], cleared: &BTreeSet<[usize; 2]>) {
        let land = PointGrid::new(1.7, centres);
        let mut sea = PointGrid::new(CLOSEST, &[]);
        let around = itertools::iproduct!(0..centres.len(), 0..SEA_POINTS_AROUND).map(|(index, spoke)| {
            let angle = std::f64::consts::TAU * f64::from(spoke) / f64::from(SEA_POINTS_AROUND) + index as f64;
            centres[index] + Vec2::from_angle(angle) * (self.spacing[index] * 1.05)
        });
        // Without these, regions would reach each other along a long border by a thread.
        let beside = itertools::iproduct!(cleared, [-1.2, 1.2]).map(|(&[from, to], aside)| {
            centres[from].midpoint(centres[to]) + unit(centres[to] - centres[from]).turn_90() * aside
        });
        for at in around.chain(beside) {
            if land.near(at).all(|(other, centre)| centre.distance(at) > self.spacing[other] * 0.95)
                && sea.near(at).all(|(_, other)| other.distance(at) > CLOSEST)
                && self.is_open_water(at)
            {
                sea.push(at);
            }
        }
        for at in sea.into_points() {
            self.mesh.insert(to_spade(at)).expect("it is near a centre, which was accepted");
        }
    }

    fn is_open_water(&self, at: Point) -> bool {
        let PositionInTriangulation::OnFace(face) = self.mesh.locate(to_spade(at)) else { return false };
        let edges = self.mesh.face(face).adjacent_edges();
        let borders = edges.iter().filter(|edge| edge.is_constraint_edge()).collect_vec();
        borders.len() < edges.len()
            && borders.iter().all(|edge| distance_to(edge.positions().map(from_spade), at) > 0.4)
    }

    /// The circumcentre of the triangle beside `edge`, drawn inside it if need be.
    fn middle(edge: Edge) -> Point {
        let Some(face) = edge.face().as_inner() else { return from_spade(edge.as_undirected().center()) };
        let weights = face
            .barycentric_interpolation(face.circumcenter())
            .map(|part| if part > LEAST_WEIGHT { part.min(0.6) } else { LEAST_WEIGHT });
        let corners = face.positions().into_iter().zip(weights);
        let sum: Vec2 = corners.map(|(corner, weight)| from_spade(corner).to_vec2() * weight).sum();
        (sum / weights.iter().sum::<f64>()).to_point()
    }

    /// Where the shared side crosses a border's edge: in line with its ends, as far as that is fair to both.
    fn crossing(edge: Edge) -> Point {
        let edge = edge.as_undirected().as_directed();
        let ([from, to], start) = (edge.positions().map(from_spade), Self::middle(edge));
        let side = Self::middle(edge.rev()) - start;
        let share = (start - from).cross(side) / (to - from).cross(side);
        from.lerp(to, if share.is_finite() { share.clamp(0.4, 0.6) } else { 0.5 })
    }

    /// Where a border's shared side ends, in the triangle beside `edge`.
    fn end(&self, edge: Edge) -> Point {
        let (middle, crossing) = (Self::middle(edge), Self::crossing(edge));
        if edge.next().is_constraint_edge() && edge.prev().is_constraint_edge() {
            return middle;
        }
        let third_is_land = edge.next().to().index() < self.ids.len();
        let line = edge.positions().map(from_spade);
        let width = distance_to(line, middle);
        let most_back = (1.0 - LEAST_HALF_SIDE / width).clamp(0.25, 0.6);
        let end = if third_is_land { stepped(middle, crossing, GAP * 0.7, most_back) } else { middle };
        // Beside a long border the side may run at a slant, and must be longer to be as wide.
        stepped(crossing, end, 0.45 * (line[0].distance(line[1]) / 2.5).max(1.0), 1.0)
    }

    fn outline(&self, index: usize) -> Vec<Side> {
        let vertex = self.mesh.vertex(FixedVertexHandle::from_index(index));
        let (centre, reach) = (from_spade(vertex.position()), self.spacing[index] * 0.58);
        let shore = |towards: Point, others: &[Edge]| {
            let by_land = others.iter().any(|edge| edge.to().index() < self.ids.len());
            let gap = if by_land { GAP * 0.35 * (others.len() as f64 + 0.5) } else { 0.0 };
            stepped(centre, stepped(towards, centre, gap, 0.4), reach, 1.0)
        };
        let mut edges = vertex.out_edges().collect_vec();
        let first_border = edges.iter().position(|edge| edge.is_constraint_edge());
        edges.rotate_left(first_border.unwrap_or(0));

        let mut sides: Vec<Side> = Vec::new();
        let mut coast: Vec<Point> = Vec::new();
        for (&edge, &next) in edges.iter().circular_tuple_windows() {
            if edge.is_constraint_edge() {
                let line = vec![self.end(edge.rev()), Self::crossing(edge), self.end(edge)];
                coast = vec![line[2]];
                sides.push(Side { across: self.ids.get(edge.to().index()).copied(), line });
            } else {
                coast.push(shore(from_spade(edge.as_undirected().center()), &[edge]));
            }
            if next.is_constraint_edge() {
                coast.push(self.end(next.rev()));
                if coast.len() > 2 || coast[0] != coast[1] {
                    sides.push(Side { across: None, line: std::mem::take(&mut coast) });
                }
            } else if !edge.is_constraint_edge() {
                coast.push(shore(Self::middle(edge), &[edge, next]));
            }
        }
        if first_border.is_none() {
            coast.push(coast[0]);
            sides.push(Side { across: None, line: coast });
        }
        sides
    }
}
