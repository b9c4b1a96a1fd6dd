use crate::game::check;
use crate::limits::{MAX_CHAIN_POINTS, MAX_LOCAL, MAX_SHAPES, MAX_TILES};
use crate::{ChainDef, Result, Vec2};

/// Traces a grid of tiles into closed chains: one around each solid region and each hole, with one edge for each
/// straight run.
///
/// The grid is `width` by `height` tiles. Tile (x, y) reaches from (x, y) to (x + 1, y + 1) times `tile_size` metres,
/// with x to the right and y up. `solid` is called once for each tile, and everything outside the grid is empty. The
/// time taken is proportional to the number of tiles.
///
/// # Errors
/// If `tile_size` is not from 0.01 to [`MAX_LOCAL`], or if the grid is more than `MAX_LOCAL` metres across or has more
/// than [`MAX_TILES`] tiles. Also if one chain would exceed [`MAX_CHAIN_POINTS`], or all the edges together
/// [`MAX_SHAPES`].
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let rows = ["####", "#..#", "####"];
/// let ground = world.create_body(&BodyDef::fixed())?;
/// for chain in level::tile_chains(4, 3, 1.0, |x, y| rows[2 - y].as_bytes()[x] == b'#')? {
///     world.create_chain(ground, &chain.friction(0.9))?;
/// }
/// assert_eq!((world.chains().count(), world.shapes().count()), (2, 8));
/// # Ok::<(), Error>(())
/// ```
pub fn tile_chains(
    width: usize,
    height: usize,
    tile_size: f32,
    solid: impl Fn(usize, usize) -> bool,
) -> Result<Vec<ChainDef>> {
    check::number("tile_size", tile_size, 0.01..=MAX_LOCAL)?;
    check::count("tiles", width.saturating_mul(height), MAX_TILES)?;
    let extent = width.max(height) as f32 * tile_size;
    if extent > MAX_LOCAL {
        return Err(invalid!("the grid is {extent:?} m across, but one body's shapes reach only {MAX_LOCAL:?} m"));
    }
    let mut grid = Grid::new(width, height, solid);
    let (mut chains, mut edges) = (Vec::new(), 0);
    // Every loop has the underside of some tile in it.
    for tile in 0..grid.solid.len() {
        if grid.solid[tile] && !grid.solid[tile - grid.stride] && !grid.traced[tile] {
            let corners = grid.trace(tile, tile_size);
            edges += corners.len();
            check::count("points in a chain", corners.len(), MAX_CHAIN_POINTS)?;
            check::count("edges around the tiles", edges, MAX_SHAPES)?;
            chains.push(ChainDef::closed(&corners));
        }
    }
    Ok(chains)
}

/// The tiles row by row, inside a border of empty ones.
struct Grid {
    stride: usize,
    solid: Vec<bool>,
    /// Whether each tile's underside is in a loop yet.
    traced: Vec<bool>,
}

impl Grid {
    fn new(width: usize, height: usize, is_solid: impl Fn(usize, usize) -> bool) -> Self {
        let stride = width + 2;
        let mut solid = vec![false; stride * (height + 2)];
        for y in 0..height {
            for x in 0..width {
                solid[(y + 1) * stride + x + 1] = is_solid(x, y);
            }
        }
        Self { stride, traced: vec![false; solid.len()], solid }
    }

    /// Follows the edge from the underside of `start`, with the solid on its left, and lists its corners.
    fn trace(&mut self, start: usize, tile_size: f32) -> Vec<Vec2> {
        // For heading east, north, west and south: the way to the next tile, and the corner where this one's side ends.
        let ahead = [1, self.stride as isize, -1, -(self.stride as isize)];
        const END: [(usize, usize); 4] = [(1, 0), (1, 1), (0, 1), (0, 0)];

        let (mut tile, mut heading, mut corners) = (start, 0, Vec::new());
        loop {
            self.traced[tile] |= heading == 0;
            let (left, right) = ((heading + 1) % 4, (heading + 3) % 4);
            let next = tile.wrapping_add_signed(ahead[heading]);
            let diagonal = next.wrapping_add_signed(ahead[right]);
            // Turning left first keeps apart tiles that meet only at a corner.
            let onward = match (self.solid[next], self.solid[diagonal]) {
                (false, _) => (tile, left),
                (true, false) => (next, heading),
                (true, true) => (diagonal, right),
            };
            if onward.1 != heading {
                let (x, y) = (tile % self.stride - 1 + END[heading].0, tile / self.stride - 1 + END[heading].1);
                corners.push(Vec2::new(x as f32, y as f32) * tile_size);
            }
            (tile, heading) = onward;
            if onward == (start, 0) {
                return corners;
            }
        }
    }
}
