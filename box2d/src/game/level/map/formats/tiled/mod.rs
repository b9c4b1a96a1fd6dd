//! Tiled's maps and worlds.

mod data;
mod objects;
mod tilesets;

use super::classes::Classes;
use super::files::{Files, beside};
use super::schema::{self, Listed, Raw};
use super::values;
use crate::game::level::map::budget::{Budget, MAX_DEPTH};
use crate::game::level::map::cells::Cells;
use crate::game::level::map::grid::{Grid, Layout, Stagger};
use crate::game::level::map::source::{Content, Layer, Map, Object, Tiles};
use crate::game::level::map::{MapDef, Properties, Property, property, within};
use crate::{Result, Vec2};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tilesets::{Scope, Shared};

pub struct Reader<'a, 'f> {
    files: &'a mut Files<'f>,
    budget: &'f Budget,
    projects: Vec<PathBuf>,
    /// Tiled opens a map whose files are partly missing, so a fault in these counts only once they are needed.
    classes: Result<Classes>,
    tilesets: BTreeMap<PathBuf, Shared>,
    templates: BTreeMap<PathBuf, Rc<Object>>,
    /// The templates and tilesets that are being read.
    open: Vec<PathBuf>,
    /// Old maps have no ids, so their layers and objects get these.
    next_layer: u32,
    next_object: u32,
}

impl<'a, 'f> Reader<'a, 'f> {
    pub fn new(files: &'a mut Files<'f>) -> Self {
        let (projects, tilesets, templates, open) = Default::default();
        let (budget, classes) = (files.budget, Ok(Classes::default()));
        Self { files, budget, projects, classes, tilesets, templates, open, next_layer: 1, next_object: 1 }
    }

    pub fn world(mut self, world: schema::World, path: &Path, def: &MapDef) -> Result<Map> {
        let mut all = Map::default();
        if !world.patterns.is_empty() {
            let advice = "the world finds maps by a pattern, which is not followed: list them, or load each by itself";
            if world.maps.is_empty() {
                return Err(invalid!("{advice}"));
            }
            all.notes.push(advice.into());
        }
        for entry in world.maps {
            self.budget.objects.spend(1)?;
            let (mut layers, mut properties) = (Vec::new(), Properties::new());
            let mut size = Vec2::new(entry.width, entry.height);
            let is_wanted = def.room.as_ref().is_none_or(|name| *name == entry.file_name);
            // The first map sets the scale, so that rooms fit together whichever are loaded.
            if is_wanted || all.tile_width == 0.0 {
                let path = beside(path, &entry.file_name);
                let map: schema::Map = self.files.parse(&path)?;
                if size == Vec2::ZERO {
                    size = Vec2::new(map.width as f32 * map.tilewidth, map.height as f32 * map.tileheight);
                }
                let map = self.map(map, &path).map_err(within(|| path.display()))?;
                all.tile_width = if all.tile_width == 0.0 { map.tile_width } else { all.tile_width };
                property::inherit(&mut properties, &map.properties, self.budget)?;
                let whole = Layer::new(entry.file_name.clone(), Content::Group(map.layers));
                layers.extend(is_wanted.then_some(Layer { properties: map.properties, ..whole }));
            }
            let room = Layer::new(entry.file_name, Content::Room(size, layers));
            all.layers.push(Layer { offset: [entry.x, entry.y], properties, ..room });
        }
        Ok(all)
    }

    pub fn map(&mut self, map: schema::Map, path: &Path) -> Result<Map> {
        let (grid, projects) = (grid_of(&map)?, (self.files.projects_of)(path));
        if projects != self.projects {
            (self.classes, self.projects) = (Classes::read(&projects, self.files), projects);
        }
        (self.next_layer, self.next_object) = (map.nextlayerid.max(1), map.nextobjectid.max(1));
        let scope = self.scope(map.tilesets, path)?;
        let layers = self.layers(map.layers, &scope, grid, [map.width, map.height])?;
        let properties = self.properties(&map.properties, &map.class)?;
        Ok(Map { class: map.class, properties, tile_width: grid.cell.x, layers, notes: Vec::new() })
    }

    fn properties(&self, raw: &Raw, class: &str) -> Result<Properties> {
        let mut properties = values::properties(values::parse(raw, self.budget)?);
        self.fill(class, &mut properties)?;
        Ok(properties)
    }

    fn fill(&self, class: &str, properties: &mut Properties) -> Result<()> {
        let has_classes = || properties.values().any(|it| matches!(it, Property::Class { .. } | Property::List(_)));
        if class.is_empty() && !has_classes() {
            return Ok(());
        }
        self.classes.as_ref().map_err(Clone::clone)?.fill(class, properties, self.budget)
    }

    /// `size` is the map's, in cells.
    fn layers(&mut self, layers: Vec<schema::Layer>, scope: &Scope, grid: Grid, size: [u32; 2]) -> Result<Vec<Layer>> {
        self.budget.objects.spend(layers.len())?;
        let mut read = Vec::new();
        for mut layer in layers {
            let id = own_or_next(layer.id, &mut self.next_layer);
            let content = self.content(&mut layer, scope, grid, size);
            let Some(content) = content.map_err(within(|| format!("layer {:?}", layer.name)))? else { continue };
            let schema::Layer { name, class, properties, offsetx, offsety, parallaxx, parallaxy, .. } = layer;
            let (properties, parallax) =
                (self.properties(&properties, &class)?, [parallaxx, parallaxy].map(|it| it.unwrap_or(1.0)));
            read.push(Layer { id, name, class, properties, offset: [offsetx, offsety], parallax, content });
        }
        Ok(read)
    }

    fn content(
        &mut self,
        layer: &mut schema::Layer,
        scope: &Scope,
        grid: Grid,
        size: [u32; 2],
    ) -> Result<Option<Content>> {
        Ok(Some(match layer.kind.as_str() {
            "tilelayer" => Content::Tiles(self.tiles(layer, scope, grid, size)?),
            "objectgroup" => {
                let mut objects = self.objects(std::mem::take(&mut layer.objects), scope)?;
                objects.iter_mut().for_each(|object| object.id = own_or_next(object.id, &mut self.next_object));
                Content::Objects(grid, objects)
            }
            "group" => Content::Group(self.layers(std::mem::take(&mut layer.layers), scope, grid, size)?),
            "imagelayer" => return Ok(None),
            other => return Err(invalid!("it is of the unknown type \"{other:.50}\"")),
        }))
    }

    fn tiles(&self, layer: &mut schema::Layer, scope: &Scope, grid: Grid, size: [u32; 2]) -> Result<Tiles> {
        let [width, height] =
            [(layer.width, size[0]), (layer.height, size[1])].map(|(own, map)| own.map_or(map, |it| it as u32));
        let whole = schema::Chunk { x: layer.x as i32, y: layer.y as i32, width, height, data: layer.data.take() };
        let mut cells = Cells::new(grid);
        for chunk in layer.chunks.take().unwrap_or(vec![whole]) {
            let Some(data) = chunk.data.filter(|it| !matches!(it, Listed::Text(text) if text.trim().is_empty())) else {
                continue;
            };
            let count = (chunk.width as usize).saturating_mul(chunk.height as usize);
            // A chunk costs a decoder, however small it is.
            self.budget.tiles.spend(count.max(256))?;
            let gids = data::decode(data, &layer.encoding, &layer.compression, count)?;
            if chunk.x.checked_add_unsigned(chunk.width).and(chunk.y.checked_add_unsigned(chunk.height)).is_none() {
                return Err(invalid!("its tiles at ({}, {}) are too far out", chunk.x, chunk.y));
            }
            for (row, y) in gids.chunks(chunk.width.max(1) as usize).zip(chunk.y..) {
                for (&gid, x) in row.iter().zip(chunk.x..) {
                    if gid << 4 != 0 {
                        cells.add(x, y, gid, self.budget, || scope.placed(gid))?;
                    }
                }
            }
        }
        Ok(cells.finish())
    }

    fn read_file<T: serde::de::DeserializeOwned, R>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, T) -> Result<R>,
    ) -> Result<R> {
        if self.open.iter().any(|open| open == path) || self.open.len() >= MAX_DEPTH / 4 {
            return Err(invalid!("{} is part of a cycle of files that name each other", path.display()));
        }
        let parsed = self.files.parse(path)?;
        self.open.push(path.into());
        let result = read(self, parsed).map_err(within(|| path.display()));
        self.open.pop();
        result
    }
}

fn own_or_next(id: u32, next: &mut u32) -> u32 {
    let id = if id == 0 { *next } else { id };
    *next = id.saturating_add(1).max(*next);
    id
}

fn grid_of(map: &schema::Map) -> Result<Grid> {
    let stagger = |hexagon_side| {
        let (shifts_columns, shifts_even) = (map.staggeraxis == "x", map.staggerindex == "even");
        Layout::Staggered(Stagger { shifts_columns, shifts_even, hexagon_side })
    };
    let layout = match map.orientation.as_str() {
        "orthogonal" | "" => Layout::Orthogonal,
        "oblique" => Layout::Oblique(Vec2::new(map.skewx, map.skewy)),
        "isometric" => Layout::Isometric(map.height),
        "staggered" => stagger(None),
        "hexagonal" => stagger(Some(map.hexsidelength)),
        other => return Err(invalid!("the map has the unknown orientation \"{other:.50}\"")),
    };
    Grid::new(Vec2::new(map.tilewidth, map.tileheight), layout)
}
