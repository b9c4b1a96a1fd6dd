use crate::game::check;
use crate::limits::{MAX_LOCAL, MAX_OUTLINE_POINTS, MAX_POLYGON_VERTICES};
use crate::{Error, Polygon, Result, Vec2};
use spade::handles::FixedDirectedEdgeHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use std::collections::BTreeMap;
use xxhash_rust::xxh64::xxh64;

type Point = Point2<f64>;
type Mesh = ConstrainedDelaunayTriangulation<Point>;

/// A point this near another, or the line between its neighbours, in metres, adds nothing to an outline.
const NEGLIGIBLE: f64 = 1e-4;
/// Up to this many are quick in any order. The order can change the pieces, and with them a game's results.
const FEW_CORNERS: usize = 1000;

/// Cuts an outline, which may be concave, into convex polygons that fill it. Needs the feature `decompose`.
///
/// The points are in metres. The outline may wind either way, repeat points, have collinear points and touch itself.
/// Slivers too thin to be a [`Polygon`], all under 2 mm, are left out.
///
/// # Errors
/// If the outline has more than [`MAX_OUTLINE_POINTS`], has a coordinate that is NaN or beyond ±[`MAX_LOCAL`], or
/// encloses no area. Also if it crosses itself, or if a piece that is not a sliver is no valid [`Polygon`]; the message
/// then says where.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let corner = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]].map(Vec2::from);
/// let body = world.create_body(&BodyDef::dynamic())?;
/// world.create_shapes(body, &ShapeDef::new(), level::decompose(&corner)?)?;
/// assert!((world.body(body)?.mass() - 5.0).abs() < 1e-5);
/// # Ok::<(), Error>(())
/// ```
pub fn decompose(outline: &[Vec2]) -> Result<Vec<Polygon>> {
    check::count("points in an outline", outline.len(), MAX_OUTLINE_POINTS)?;
    let polygons = convex_pieces(&[corners(outline)?])?;
    if polygons.is_empty() {
        return Err(invalid!("`outline` encloses no area: it needs three corners that are not in line"));
    }
    Ok(polygons)
}

/// Cuts an outline, which may be concave, into triangles for drawing. Needs the feature `decompose`.
///
/// Each triangle is three indices into `outline`, counter-clockwise. Every point is a corner, even one that is in line.
///
/// # Errors
/// If the outline has more than [`MAX_OUTLINE_POINTS`], has a coordinate that is NaN or beyond ±[`MAX_LOCAL`], or
/// crosses itself.
pub fn triangulate(outline: &[Vec2]) -> Result<Vec<[u32; 3]>> {
    check::count("points in an outline", outline.len(), MAX_OUTLINE_POINTS)?;
    let points = outline.iter().map(|&point| checked(point)).collect::<Result<Vec<_>>>()?;
    let key = |point: Point| [point.x, point.y].map(|part| (part + 0.0).to_bits());
    let indices: BTreeMap<_, _> = points.iter().copied().map(key).zip(0..).collect();
    let (mesh, runs) = mesh_of(&[points])?;
    let inside = inside_faces(&mesh, &runs)?;
    let faces = mesh.inner_faces().filter(|face| inside[face.index()]);
    Ok(faces.map(|face| face.positions().map(|corner| indices[&key(corner)])).collect())
}

fn checked(point: Vec2) -> Result<Point> {
    let Vec2 { x, y } = check::vector("outline", point, -MAX_LOCAL..=MAX_LOCAL)?;
    Ok(spade::mitigate_underflow(Point::new(x.into(), y.into())))
}

pub(super) fn convex_pieces(outlines: &[Vec<Point>]) -> Result<Vec<Polygon>> {
    let (mesh, runs) = mesh_of(outlines)?;
    let inside = inside_faces(&mesh, &runs)?;
    let mut polygons = Vec::new();
    for piece in merge(&mesh, &inside) {
        match Polygon::new(&piece.iter().map(|p| Vec2::new(p.x as f32, p.y as f32)).collect::<Vec<_>>()) {
            Ok(polygon) => polygons.push(polygon),
            Err(_) if is_sliver(&piece) => {}
            Err(error) => return Err(invalid!("`outline` near {}: {error}", place(piece[0]))),
        }
    }
    Ok(polygons)
}

/// The outline without repeats and points in line, which would make slivers.
fn corners(outline: &[Vec2]) -> Result<Vec<Point>> {
    let adds_nothing = |a, b, c| {
        let is_between = distance(a, b).max(distance(b, c)) <= distance(a, c);
        distance(a, b) <= NEGLIGIBLE || (is_between && turn(a, b, c).abs() <= NEGLIGIBLE * distance(a, c))
    };
    let mut kept: Vec<Point> = Vec::new();
    for &point in outline {
        let point = checked(point)?;
        while matches!(kept[..], [.., a, b] if adds_nothing(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    let mut kept = &kept[..];
    loop {
        kept = match *kept {
            [first, .., a, b] if adds_nothing(a, b, first) => &kept[..kept.len() - 1],
            [b, c, .., last] if adds_nothing(last, b, c) => &kept[1..],
            _ => return Ok(kept.to_vec()),
        };
    }
}

/// Taken in order, the corners of a comb each redo most of the triangles. Shuffled, they take about n log n.
fn working_order(count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    if count > FEW_CORNERS {
        order.sort_by_cached_key(|&index| xxh64(&(index as u64).to_le_bytes(), 0));
    }
    order
}

/// Triangles that have the outline among their edges, and how often the outline runs along each directed edge.
fn mesh_of(outlines: &[Vec<Point>]) -> Result<(Mesh, Vec<i32>)> {
    let (mut mesh, corners, mut next) = (Mesh::new(), outlines.concat(), Vec::new());
    for outline in outlines {
        let first = next.len();
        next.extend((1..=outline.len()).map(|index| first + index % outline.len()));
    }
    let order = working_order(corners.len());
    let mut placed = BTreeMap::new();
    for &index in &order {
        let vertex = match placed.range(..index).next_back() {
            Some((_, &near)) => mesh.insert_with_hint(corners[index], near),
            None => mesh.insert(corners[index]),
        };
        placed.insert(index, vertex.map_err(|error| invalid!("`outline`: {error}"))?);
    }
    let vertices: Vec<_> = placed.into_values().collect();
    let sides = order.iter().map(|&index| (vertices[index], vertices[next[index]]));
    let mut runs = vec![0; mesh.num_directed_edges()];
    for (from, to) in sides.filter(|(from, to)| from != to) {
        let (a, b) = (mesh.vertex(from).position(), mesh.vertex(to).position());
        if let Some(edge) = mesh.get_conflicting_edges_between_vertices(from, to).next() {
            let [c, d] = edge.positions();
            let t = turn(c, d, a) / (turn(c, d, a) - turn(c, d, b));
            return Err(crossing(Point::new(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))));
        }
        for edge in mesh.try_add_constraint(from, to) {
            runs[edge.index()] += 1;
        }
    }
    Ok((mesh, runs))
}

/// Which faces the outline winds around. This also finds it crossing itself right at a corner.
fn inside_faces(mesh: &Mesh, runs: &[i32]) -> Result<Vec<bool>> {
    let mut windings = vec![None; mesh.num_all_faces()];
    windings[mesh.outer_face().index()] = Some(0);
    let mut frontier: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), 0)).collect();
    while let Some((edge, behind)) = frontier.pop() {
        if windings[edge.face().index()].is_none() {
            let winding = behind + runs[edge.index()] - runs[edge.rev().index()];
            windings[edge.face().index()] = Some(winding);
            frontier.extend([edge.next(), edge.prev()].map(|side| (side.rev(), winding)));
        }
    }
    let windings: Vec<i32> = windings.into_iter().map(Option::unwrap_or_default).collect();
    let spread = |of: &mut dyn Iterator<Item = i32>| {
        let (least, most) = of.fold((i32::MAX, i32::MIN), |(least, most), it| (least.min(it), most.max(it)));
        most.saturating_sub(least)
    };
    if spread(&mut windings.iter().copied()) > 1 {
        let around = mesh.vertices().map(|vertex| {
            let mut windings = vertex.out_edges().map(|edge| windings[edge.face().index()]);
            (spread(&mut windings), vertex.out_edges().filter(|edge| edge.is_constraint_edge()).count(), vertex)
        });
        if let Some((.., vertex)) = around.max_by_key(|&(spread, edges, _)| (spread, edges)) {
            return Err(crossing(vertex.position()));
        }
    }
    Ok(windings.into_iter().map(|winding| winding != 0).collect())
}

/// Joins triangles across their longest edges first, for as long as the pieces stay convex and small enough.
fn merge(mesh: &Mesh, inside: &[bool]) -> Vec<Vec<Point>> {
    // Each piece is a counter-clockwise loop of edges, kept under the index of one of its faces.
    let mut pieces: Vec<Vec<FixedDirectedEdgeHandle>> = vec![Vec::new(); inside.len()];
    for face in mesh.inner_faces().filter(|face| inside[face.index()]) {
        pieces[face.index()] = face.adjacent_edges().map(|edge| edge.fix()).to_vec();
    }
    let mut owners: Vec<usize> = mesh.directed_edges().map(|edge| edge.face().index()).collect();
    let start = |edge: &FixedDirectedEdgeHandle| mesh.directed_edge(*edge).from().position();

    let mut diagonals: Vec<_> = mesh.undirected_edges().map(|edge| edge.as_directed()).collect();
    diagonals.retain(|edge| inside[edge.face().index()] && inside[edge.rev().face().index()]);
    diagonals.sort_by(|a, b| b.length_2().total_cmp(&a.length_2()));
    for diagonal in diagonals {
        let sides = [diagonal.fix(), diagonal.rev().fix()];
        let [keeper, other] = sides.map(|side| owners[side.index()]);
        let the_rest = |side: FixedDirectedEdgeHandle| {
            let piece = &pieces[owners[side.index()]];
            piece.iter().cycle().skip_while(move |&&edge| edge != side).skip(1).take(piece.len() - 1)
        };
        let joined: Vec<_> = sides.into_iter().flat_map(the_rest).copied().collect();
        let corner = |i: usize| start(&joined[i % joined.len()]);
        // Pieces that share two edges in line would double back along the second.
        let bends_inward = |[a, b, c]: [Point; 3]| turn(a, b, c) >= 0.0 && a != c;
        let is_convex = (0..joined.len()).all(|i| bends_inward([i, i + 1, i + 2].map(corner)));
        if keeper != other && is_convex && joined.len() <= MAX_POLYGON_VERTICES {
            joined.iter().for_each(|edge| owners[edge.index()] = keeper);
            (pieces[keeper], pieces[other]) = (joined, Vec::new());
        }
    }
    pieces.iter().filter(|piece| !piece.is_empty()).map(|piece| piece.iter().map(start).collect()).collect()
}

fn is_sliver(piece: &[Point]) -> bool {
    let twice_area: f64 = piece.windows(2).map(|pair| turn(piece[0], pair[0], pair[1])).sum();
    let length = piece.iter().flat_map(|&a| piece.iter().map(move |&b| distance(a, b))).fold(0.0, f64::max);
    twice_area < 2e-3 * length
}

/// Twice the triangle's area, positive if it runs counter-clockwise.
fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

fn distance(a: Point, b: Point) -> f64 {
    let (x, y) = (b.x - a.x, b.y - a.y);
    (x * x + y * y).sqrt()
}

fn crossing(at: Point) -> Error {
    invalid!("`outline` crosses itself at {}", place(at))
}

fn place(point: Point) -> String {
    format!("{:?}", (point.x as f32, point.y as f32))
}
