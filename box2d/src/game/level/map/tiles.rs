//! Tile layers: the solid tiles become one terrain, and the others shapes of a second body.

use super::super::edges;
use super::super::lattice::{self, ONE, Point};
use super::super::region::{Region, Tiling};
use super::figure::{self, Affine};
use super::{Place, plan::Part, properties::Traits};
use crate::{BodyKind, Geometry, Result, Rotation, Vec2, WorldTransform};
use std::collections::BTreeMap;
use tiled::{ChunkData, FillMode, LayerTileData, Map, TileLayer, TileRenderSize};

/// What one tile, flipped one way, is made of: in tiles from its lower left corner, each with the index of its traits.
#[derive(Default)]
struct Pattern {
    areas: Vec<(usize, Region)>,
    lines: Vec<(usize, Vec<Vec2>)>,
}

type PatternKey = (usize, u32, [bool; 3]);

fn key_of(tile: &LayerTileData) -> PatternKey {
    (tile.tileset_index(), tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d])
}

/// A layer's tiles, gathered by their traits.
struct Gathered<'a> {
    map: &'a Map,
    place: &'a Place,
    patterns: BTreeMap<PatternKey, Pattern>,
    traits: Vec<Traits>,
    tilings: Vec<Tiling>,
    rest: Part,
}

/// The layer's ground, and all else.
pub fn plan(map: &Map, layer: &TileLayer, place: &Place) -> Result<[Part; 2]> {
    let pose = WorldTransform::new(place.of(0.0, 0.0), Rotation::IDENTITY);
    let (mut ground, rest) = (Part::new(pose, &place.traits)?, Part::new(pose, &place.traits)?);
    let mut all = Gathered { map, place, patterns: BTreeMap::new(), traits: Vec::new(), tilings: Vec::new(), rest };
    each_tile(layer, |x, y, tile| all.add(x, y, tile).map_err(|error| invalid!("the tile at ({x}, {y}): {error}")))?;

    let is_fixed = place.traits.kind()? == BodyKind::Fixed;
    let is_ground = |traits: &Traits| is_fixed && !(traits.sensor || traits.one_way || traits.water);
    let (mut rings, mut solid) = (Vec::new(), Vec::new());
    for (index, region) in std::mem::take(&mut all.tilings).into_iter().map(Tiling::finish).enumerate() {
        match region.is_empty() {
            true => {}
            false if is_ground(&all.traits[index]) => {
                rings.extend(region.rings);
                solid.push(index);
            }
            false => all.rest.add_region(&all.traits[index], &region.scaled(all.tile_size())?)?,
        }
    }

    // One outline goes round tiles of all materials. It keeps a corner wherever the material changes.
    let rings = if solid.len() > 1 { lattice::unite(&rings, true) } else { rings };
    let mut edges: BTreeMap<usize, (f64, Vec<Geometry>)> = BTreeMap::new();
    let [width, height] = all.tile_size();
    let in_metres = |it: &Point| lattice::nearest(width * f64::from(it.x), height * f64::from(it.y));
    let rings = rings.iter().map(|ring| ring.iter().map(in_metres).collect()).collect::<Result<Vec<_>>>()?;
    for round in edges::edges_round(&rings) {
        for edge in round? {
            let (a, b) = (edge.segment().a(), edge.segment().b());
            let under = || all.traits_at(layer, a.lerp(b, 0.5) + (b - a).normalize_or_zero().perp() * 0.005, &solid);
            let (length, edges) = edges.entry((solid.len() > 1).then(under).flatten().unwrap_or(solid[0])).or_default();
            *length += f64::from((b - a).length());
            edges.push(edge.into());
        }
    }
    // The material with the most surface comes first, and is the one for edges that are carved later.
    let mut edges: Vec<_> = edges.into_iter().collect();
    edges.sort_by(|(_, (a, _)), (_, (b, _))| b.total_cmp(a));
    edges.into_iter().try_for_each(|(index, (_, edges))| ground.add_shapes(&all.traits[index], edges))?;
    Ok([ground, all.rest])
}

/// Row by row, so that neighbours can be joined.
fn each_tile(layer: &TileLayer, mut visit: impl FnMut(i32, i32, &LayerTileData) -> Result<()>) -> Result<()> {
    let cells = |width: u32, height: u32| (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)));
    match layer {
        TileLayer::Finite(layer) => cells(layer.width(), layer.height())
            .try_for_each(|(x, y)| layer.get_tile_data(x, y).map_or(Ok(()), |tile| visit(x, y, tile))),
        TileLayer::Infinite(layer) => {
            let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
            let mut rows: Vec<_> =
                layer.chunk_data().flat_map(|((x, y), chunk)| (0..height).map(move |row| (y, row, x, chunk))).collect();
            rows.sort_unstable_by_key(|&(y, row, x, _)| (y, row, x));
            rows.into_iter().try_for_each(|(y, row, x, chunk)| {
                let mut tiles = (0..width).filter_map(|column| Some((column, chunk.get_tile_data(column, row)?)));
                tiles.try_for_each(|(column, tile)| visit(x * width + column, y * height + row, tile))
            })
        }
    }
}

impl Gathered<'_> {
    /// In metres.
    fn tile_size(&self) -> [f64; 2] {
        [self.map.tile_width, self.map.tile_height].map(|pixels| f64::from(pixels) * self.place.scale)
    }

    fn add(&mut self, x: i32, row: i32, tile: &LayerTileData) -> Result<()> {
        let (key, y, [width, height]) = (key_of(tile), -1 - row, self.tile_size());
        let pattern = match self.patterns.get(&key) {
            Some(pattern) => pattern,
            None => {
                let pattern = self.pattern_of(tile)?;
                self.patterns.entry(key).or_insert(pattern)
            }
        };
        for (index, region) in &pattern.areas {
            self.tilings[*index].add(x, y, region)?;
        }
        for (index, points) in &pattern.lines {
            let metres = |tiles: f32, whole: i32, size: f64| ((f64::from(tiles) + f64::from(whole)) * size) as f32;
            let points: Vec<_> =
                points.iter().map(|it| Vec2::new(metres(it.x, x, width), metres(it.y, y, height))).collect();
            self.rest.add_line(&self.traits[*index], &points)?;
        }
        Ok(())
    }

    fn pattern_of(&mut self, placed: &LayerTileData) -> Result<Pattern> {
        let tileset = &self.map.tilesets()[placed.tileset_index()];
        let tile = tileset.get_tile(placed.id());
        let tile = tile.ok_or_else(|| invalid!("tileset {:?} has no tile {}", tileset.name, placed.id()))?;
        let traits = self.place.traits.with(&tileset.properties)?.with(&tile.properties)?;

        // A tile stands on the lower left corner of its cell, and may be larger than the cell.
        let cell = Vec2::new(self.map.tile_width as f32, self.map.tile_height as f32);
        let natural = figure::size_of_tile(&tile);
        let natural = if placed.flip_d { Vec2::new(natural.y, natural.x) } else { natural };
        let fitted = natural * (cell.x / natural.x).min(cell.y / natural.y);
        let (size, gap) = match (tileset.tile_render_size, tileset.fill_mode) {
            (TileRenderSize::Tile, _) => (natural, Vec2::ZERO),
            (TileRenderSize::Grid, FillMode::Stretch) => (cell, Vec2::ZERO),
            (TileRenderSize::Grid, FillMode::PreserveAspectFit) => (fitted, (cell - fitted) / 2.0),
        };
        let offset = Vec2::new(tileset.offset_x as f32 / natural.x, tileset.offset_y as f32 / natural.y);
        let standing = Affine::scale(1.0, 1.0).shifted(offset - Vec2::Y).then(Affine::scale(size.x, -size.y));
        let placing = standing.shifted(gap).then(Affine::scale(1.0 / cell.x, 1.0 / cell.y));

        let mut pattern = Pattern::default();
        for (traits, figure) in figure::figures_of_tile(&tile, key_of(placed).2, placing, &traits, Ok)? {
            if traits.kind()? != self.place.traits.kind()? {
                return Err(invalid!("a tile cannot move apart from its layer: place it as an object"));
            }
            let index = self.traits.iter().position(|known| *known == traits).unwrap_or_else(|| {
                self.traits.push(traits);
                self.tilings.push(Tiling::default());
                self.traits.len() - 1
            });
            match figure.is_line {
                true => pattern.lines.push((index, figure.points)),
                false => pattern.areas.push((index, Region::new(&figure.points)?)),
            }
        }
        Ok(pattern)
    }

    /// The traits, of those in `among`, of the tile at a point in metres.
    fn traits_at(&self, layer: &TileLayer, point: Vec2, among: &[usize]) -> Option<usize> {
        let [width, height] = self.tile_size();
        let [x, y] = [f64::from(point.x) / width, f64::from(point.y) / height];
        let tile = layer.get_tile(x.floor() as i32, -1 - y.floor() as i32)?;
        let [x, y] = [x, y].map(|tiles| (tiles.rem_euclid(1.0) * f64::from(ONE)) as i32);
        let holds = |region: &Region| {
            lattice::winding(region.rings.iter().flat_map(|it| lattice::sides(it)), Point::new(x, y)) != 0
        };
        let areas = self.patterns.get(&key_of(&tile))?.areas.iter().filter(|(index, _)| among.contains(index));
        areas.max_by_key(|(_, region)| holds(region)).map(|(index, _)| *index)
    }
}
