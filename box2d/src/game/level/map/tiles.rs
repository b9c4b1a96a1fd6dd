//! Tile layers: the solid tiles become one terrain, and the others shapes of a second body.

use super::super::lattice::{self, ONE, Point, Ring};
use super::super::{Region, tiling::Tiling};
use super::draft::{Draft, Sheet};
use super::figure::{Affine, Figure};
use super::grid::{Grid, Layout};
use super::names::{self, Claim};
use super::source::{Placed, Run, Tiles};
use super::survey::{Place, Survey};
use super::{PartOrigin, Properties, Role, Subject, TiledLayer, TiledTile, traits::Traits};
use super::{property, sides, stamp, within};
use crate::{Result, Rotation, Vec2, WorldTransform};
use std::collections::BTreeMap;

/// What one tile, flipped one way, is made of, from the foot of its cell.
#[derive(Default)]
struct Pattern {
    /// On the layer's lattice, each with the index of its sheet.
    areas: Vec<(usize, Region)>,
    /// In metres.
    lines: Vec<(Traits, Vec<Vec2>)>,
    /// Whether its sides may cross those of its neighbours.
    is_sprawling: bool,
}

/// The areas of a layer's tiles, gathered by their traits.
struct Gathered {
    grid: Grid,
    /// Steps of the lattice in a pixel. It is a power of two, so that neighbours meet exactly.
    fineness: f64,
    tilings: Vec<(Traits, Tiling)>,
    /// The index of each among the tilings, by the text of its traits.
    known: BTreeMap<String, usize>,
}

impl Survey<'_> {
    pub fn add_tiles(&mut self, layer: &mut TiledLayer, tiles: &Tiles, place: &Place) -> Result<()> {
        let steps_in_a_pixel = f64::from(self.scale) * f64::from(ONE);
        let fineness = f64::from_bits(steps_in_a_pixel.to_bits() & f64::INFINITY.to_bits());
        let mut all = Gathered { grid: tiles.grid, fineness, tilings: Vec::new(), known: BTreeMap::new() };
        let traits = place.traits.clone().by_default(self.convention(layer, &tiles.palette)?);
        let mut patterns = Vec::new();
        for placed in &tiles.palette {
            let pattern = self.pattern_of(placed, &layer.name, &traits, place, &mut all);
            patterns.push(pattern.map_err(within(|| format!("tile {} of {:?}", placed.id, placed.tileset.name)))?);
        }

        let pose = WorldTransform::new(place.of([0.0; 2]), Rotation::IDENTITY);
        let [mut ground, mut rest] =
            [PartOrigin::Terrain, PartOrigin::Tiles].map(|it| Draft::new(self.layer_index(), it, pose));
        for run in &tiles.runs {
            let laid = self.lay(run, &patterns[run.tile as usize], &mut all, &mut rest);
            laid.map_err(within(|| format!("the tile at ({}, {})", run.x, run.y)))?;
        }
        let is_stacked =
            tiles.runs.windows(2).any(|pair| pair[0].y == pair[1].y && pair[0].end() > i64::from(pair[1].x));
        let may_cross = is_stacked || patterns.iter().any(|pattern| pattern.is_sprawling);
        for (traits, tiling) in all.tilings {
            let draft = if traits.is_ground() { &mut ground } else { &mut rest };
            draft.add_sheet(Sheet { traits, rings: tiling.into_rings(), zoom: steps_in_a_pixel / fineness, may_cross });
        }

        let body = place.traits.clone().with_role(rest.role()?);
        self.drafts.extend(ground.with_body(&place.traits.clone().with_role(Role::Solid))?);
        self.drafts.extend(rest.with_body(&body)?);
        self.list_tiles(layer, tiles, place)
    }

    /// What the layer's name makes of tiles that have no collision shapes.
    fn convention(&mut self, layer: &TiledLayer, palette: &[Placed]) -> Result<Role> {
        let claim = names::of_layer(&layer.name).max(names::of_layer(&layer.class));
        if claim == Claim::IfTilesAreBare {
            for placed in palette {
                let traits = self.traits_of_tile(placed, &Traits::default())?.settled(true);
                if !placed.tile().shapes.is_empty() || traits.is_some_and(|traits| traits.is_ground()) {
                    return Ok(Role::Usual);
                }
            }
        }
        Ok(if claim == Claim::None { names::of_tile(&layer.name) } else { Role::Solid })
    }

    fn pattern_of(
        &mut self,
        placed: &Placed,
        layer: &str,
        outer: &Traits,
        place: &Place,
        all: &mut Gathered,
    ) -> Result<Pattern> {
        let (tile, name) = (placed.tile(), (placed.tileset.name.as_str(), placed.id));
        let role = self.ask(&Subject {
            layer,
            object: None,
            name: "",
            class: &tile.class,
            tile: Some(name),
            properties: &tile.properties,
        });
        let (mut pattern, mut areas) = (Pattern::default(), BTreeMap::<usize, Vec<Region>>::new());
        let on_lattice = (all.fineness / f64::from(ONE)) as f32;
        for (traits, figure, is_bare) in self.figures_of(placed, all.grid, outer)? {
            let Some(traits) = self.settle(traits, role, is_bare, place)? else { continue };
            if role == Role::Usual && traits.kind()? != place.traits.kind()? {
                return Err(invalid!("a tile cannot move apart from its layer: place it as an object"));
            }
            if let Figure::Line(_) = figure {
                pattern.lines.push((traits, figure.mapped(Affine::scale(self.scale, -self.scale)).points(self.scale)));
                continue;
            }
            let (points, cell) = (figure.points(1.0), all.grid.cell);
            let is_inside = |it: &Vec2| (0.0..=cell.x).contains(&it.x) && (-cell.y..=0.0).contains(&it.y);
            pattern.is_sprawling |= !is_bare && all.grid.layout != Layout::Orthogonal || !points.iter().all(is_inside);
            let ring = points
                .iter()
                .map(|it| lattice::point(Vec2::new(it.x, -it.y) * on_lattice))
                .collect::<Result<Ring>>()?;
            areas.entry(all.sheet_of(traits)).or_default().push(Region { rings: vec![ring] });
        }
        pattern.is_sprawling |= areas.len() > 1;
        for (sheet, outlines) in areas {
            sides::pay_for_crossings(outlines.iter().flat_map(|it| &it.rings), self.budget)?;
            let regions: Vec<_> = outlines.iter().map(|it| Region::union([it])).collect();
            pattern.areas.push((sheet, Region::union(&regions)));
        }
        Ok(pattern)
    }

    /// In pixels from the foot of the cell, each with its traits and whether it stands in for shapes that the tile lacks.
    fn figures_of(&mut self, placed: &Placed, grid: Grid, outer: &Traits) -> Result<Vec<(Traits, Figure, bool)>> {
        let traits = self.traits_of_tile(placed, outer)?;
        let shapes = self.shapes_of_tile(placed, &traits)?;
        let size = if placed.tileset.fits_cell { grid.cell } else { placed.size() };
        if shapes.is_empty() && (grid.layout != Layout::Orthogonal || size == Vec2::ZERO) {
            return Ok(vec![(traits, Figure::Area(grid.outline()), true)]);
        }
        let drawn = stamp::drawn(placed, size, grid.is_hexagonal())?;
        if shapes.is_empty() {
            return Ok(vec![(traits, Figure::rectangle(placed.size()).mapped(drawn), true)]);
        }
        Ok(shapes.into_iter().map(|(traits, figure)| (traits, figure.mapped(drawn), false)).collect())
    }

    fn lay(&self, run: &Run, pattern: &Pattern, all: &mut Gathered, rest: &mut Draft) -> Result<()> {
        let (grid, fineness, columns) = (all.grid, all.fineness, i64::from(run.x)..run.end());
        let foot = |column| {
            let [x, y] = grid.foot(column, run.y);
            lattice::nearest(x * fineness, -y * fineness)
        };
        for (sheet, region) in &pattern.areas {
            let (traits, tiling) = &mut all.tilings[*sheet];
            let width = f64::from(grid.cell.x) * fineness;
            let is_band = |[lower, upper]: &[Point; 2]| {
                grid.layout == Layout::Orthogonal && f64::from(upper.x - lower.x) == width
            };
            let pay = |corners: usize| {
                self.budget.water_corners.spend(if traits.water { corners } else { 0 })?;
                self.budget.corners.spend(corners)
            };
            if let Some([lower, upper]) = region.as_rectangle().filter(is_band) {
                let before = tiling.corners();
                let first = foot(columns.start)?;
                let last = if run.length == 1 { first } else { foot(columns.end - 1)? };
                tiling.add_rectangle(lattice::sum(first, lower)?, lattice::sum(last, upper)?);
                pay((tiling.corners() - before).max(pattern.areas.len().min(2) - 1))?;
            } else {
                pay(region.corners().saturating_mul(run.length as usize))?;
                columns.clone().try_for_each(|column| tiling.add(foot(column)?, region))?;
            }
        }
        for (traits, points) in &pattern.lines {
            self.budget.corners.spend(points.len().max(1).saturating_mul(2 * run.length as usize))?;
            for column in columns.clone() {
                let [x, y] = grid.foot(column, run.y).map(|pixels| (pixels * f64::from(self.scale)) as f32);
                rest.add_line(traits.clone(), points.iter().map(|&point| point + Vec2::new(x, -y)), self.budget)?;
            }
        }
        Ok(())
    }

    /// Tells the game where the tiles with a class or properties are.
    fn list_tiles(&self, layer: &mut TiledLayer, tiles: &Tiles, place: &Place) -> Result<()> {
        let (mut kinds, mut kind_of) = (BTreeMap::new(), Vec::new());
        for placed in &tiles.palette {
            let tile = placed.tile();
            let key = (std::rc::Rc::as_ptr(&placed.tileset), placed.id);
            if !(kinds.contains_key(&key) || tile.class.is_empty() && tile.properties.is_empty()) {
                kinds.insert(key, layer.tiles.len());
                let (tileset, class) = (self.budget.text(&placed.tileset.name)?, self.budget.text(&tile.class)?);
                let mut properties = Properties::new();
                property::inherit(&mut properties, &tile.properties, self.budget)?;
                layer.tiles.push(TiledTile { tileset, id: placed.id, class, properties, positions: Vec::new() });
            }
            kind_of.push(kinds.get(&key).copied());
        }
        let middle = tiles.grid.middle();
        for run in &tiles.runs {
            let Some(kind) = kind_of[run.tile as usize] else { continue };
            layer.tiles[kind].positions.extend((i64::from(run.x)..run.end()).map(|column| {
                let [x, y] = tiles.grid.foot(column, run.y);
                place.of([x + f64::from(middle.x), y + f64::from(middle.y)])
            }));
        }
        Ok(())
    }
}

impl Gathered {
    fn sheet_of(&mut self, traits: Traits) -> usize {
        *self.known.entry(format!("{traits:?}")).or_insert_with(|| {
            self.tilings.push((traits, Tiling::default()));
            self.tilings.len() - 1
        })
    }
}
