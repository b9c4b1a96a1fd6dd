//! LDtk's projects. Each level is a room, a value of an integer grid is a tile, and an entity is an object.

use super::files::{Files, beside};
use super::{schema::Raw, values};
use crate::game::level::map::budget::Budget;
use crate::game::level::map::cells::Cells;
use crate::game::level::map::grid::{Grid, Layout};
use crate::game::level::map::source::{self, Content, Flips, Form, Map, Object, Placed, Tile, Tiles};
use crate::game::level::map::{MapDef, Properties, Property, Role, names, within};
use crate::{Result, Vec2};
use schema::{Definitions, Entity, Field, Layer, LayerDefinition, Level, Project, Tileset, World};
use std::{collections::BTreeMap, path::Path, rc::Rc};

mod schema;

pub fn read(project: Project, path: &Path, def: &MapDef, files: &mut Files) -> Result<Map> {
    let mut reader = Reader::new(project.defs, files.budget)?;
    let single = World { world_layout: project.world_layout, levels: project.levels };
    let worlds = [single].into_iter().chain(project.worlds).filter(|world| !world.levels.is_empty());
    let mut rooms = Vec::new();
    for (index, World { world_layout, levels }) in worlds.enumerate() {
        let (depth, mut end) =
            (levels.iter().map(|level| level.world_depth).min_by_key(|it| it.unsigned_abs()), [0.0; 2]);
        for level in levels {
            // A linear layout stores no places: the levels follow each other.
            let offset = match world_layout.as_deref() {
                Some("LinearHorizontal") => [end[0], 0.0],
                Some("LinearVertical") => [0.0, end[1]],
                _ => [level.world_x, level.world_y],
            };
            end = [offset[0] + f64::from(level.px_wid), offset[1] + f64::from(level.px_hei)];
            // Other worlds and depths would lie on top of these.
            let is_wanted =
                def.room.as_ref().map_or(index == 0 && Some(level.world_depth) == depth, |it| *it == level.identifier);
            let name = level.identifier.clone();
            let room = reader.room(level, is_wanted, path, files).map_err(within(|| format!("level {name:?}")))?;
            rooms.push(source::Layer { offset, ..room });
        }
    }
    let tile_width = reader.grid_size.or(project.default_grid_size).unwrap_or(16.0);
    Ok(Map { tile_width, layers: rooms, ..Map::default() })
}

struct Reader<'a> {
    budget: &'a Budget,
    /// The values of each integer grid as a tileset, and the layer's parallax.
    layers: BTreeMap<i64, (Rc<source::Tileset>, [f64; 2])>,
    tilesets: BTreeMap<i64, Rc<source::Tileset>>,
    /// That of the first integer grid.
    grid_size: Option<f32>,
    entities: u32,
}

impl<'a> Reader<'a> {
    fn new(defs: Definitions, budget: &'a Budget) -> Result<Self> {
        let grid_size = defs.layers.iter().find(|it| !it.int_grid_values.is_empty()).map(|it| it.grid_size);
        let parallax = |it: &LayerDefinition| [1.0 - it.parallax_factor_x, 1.0 - it.parallax_factor_y];
        let layers = defs.layers.iter().map(|it| (it.uid, (Rc::new(values_of(it)), parallax(it)))).collect();
        let tilesets = defs.tilesets.into_iter().map(|it| Ok((it.uid, Rc::new(tileset_of(it, budget)?))));
        Ok(Self { budget, layers, tilesets: tilesets.collect::<Result<_>>()?, grid_size, entities: 0 })
    }

    fn room(&mut self, mut level: Level, is_wanted: bool, project: &Path, files: &mut Files) -> Result<source::Layer> {
        let (name, size) = (level.identifier.clone(), Vec2::new(level.px_wid, level.px_hei));
        if let (None, Some(file), true) = (&level.layer_instances, &level.external_rel_path, is_wanted) {
            level = files.parse(&beside(project, file))?;
            level.layer_instances.as_ref().ok_or_else(|| invalid!("its file has no layers"))?;
        }
        let listed = level.layer_instances.filter(|_| is_wanted).unwrap_or_default();
        self.budget.objects.spend(1 + listed.len())?;
        let mut layers = Vec::new();
        for layer in listed.into_iter().rev() {
            let name = layer.identifier.clone();
            layers.push(self.layer(layer).map_err(within(|| format!("layer {name:?}")))?);
        }
        let properties = self.fields(level.field_instances)?;
        Ok(source::Layer { properties, ..source::Layer::new(name, Content::Room(size, layers)) })
    }

    fn layer(&mut self, mut layer: Layer) -> Result<source::Layer> {
        let grid = Grid::new(Vec2::new(layer.grid_size, layer.grid_size), Layout::Orthogonal)?;
        let (values, parallax) =
            self.layers.get(&layer.layer_def_uid).cloned().ok_or_else(|| invalid!("the project does not define it"))?;
        let content = if layer.kind == "Entities" {
            self.budget.objects.spend(layer.entity_instances.len())?;
            Content::Objects(grid, layer.entity_instances.drain(..).map(|it| self.entity(it)).collect::<Result<_>>()?)
        } else {
            Content::Tiles(self.tiles(&layer, grid, &values)?)
        };
        let (id, offset) = (layer.layer_def_uid as u32, [layer.offset_x, layer.offset_y]);
        Ok(source::Layer { id, offset, parallax, ..source::Layer::new(layer.identifier, content) })
    }

    fn tiles(&self, layer: &Layer, grid: Grid, values: &Rc<source::Tileset>) -> Result<Tiles> {
        let (mut cells, is_grid) = (Cells::new(grid), layer.kind == "IntGrid");
        let (count, width) = (layer.width.saturating_mul(layer.height), layer.width.max(1));
        let listed = layer.int_grid_csv.iter().flatten().copied().enumerate();
        // Before version 0.8, only the cells with a value were listed, and the first value was 0.
        let older = layer.int_grid.iter().filter(|_| layer.int_grid_csv.is_none());
        if let Some(found) = layer.int_grid_csv.as_ref().map(Vec::len).filter(|&found| is_grid && found != count) {
            return Err(invalid!("its grid has {found} values, but its size calls for {count}"));
        }
        self.budget.tiles.spend(layer.int_grid_csv.as_ref().map_or(0, Vec::len))?;
        for (index, id) in listed.chain(older.map(|it| (it.coord_id, it.v.saturating_add(1)))).filter(|it| it.1 != 0) {
            let placed = || Ok(Placed { tileset: values.clone(), id, flips: Flips::default(), nudge: Vec2::ZERO });
            cells.add((index % width) as i32, (index / width) as i32, (None, id), self.budget, placed)?;
        }

        let Some(tileset) = layer.tileset.and_then(|uid| self.tilesets.get(&uid)) else { return Ok(cells.finish()) };
        // An integer grid's own tiles only show its values, unless they are tagged.
        let tiles = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles);
        for tile in tiles.filter(|tile| !is_grid || tileset.tiles.contains_key(&tile.t)) {
            let size = (grid.cell.x as i32).max(1);
            let ([x, y], off) = (tile.px.map(|it| it.div_euclid(size)), tile.px.map(|it| it.rem_euclid(size)));
            let flips = Flips { across: tile.f & 1 != 0, down: tile.f & 2 != 0, ..Flips::default() };
            // A tile hangs from its upper left corner.
            let nudge = Vec2::new(off[0] as f32, off[1] as f32 + tileset.tile_size.y - grid.cell.y);
            let placed = || Ok(Placed { tileset: tileset.clone(), id: tile.t, flips, nudge });
            cells.add(x, y, (Some((flips, off)), tile.t), self.budget, placed)?;
        }
        Ok(cells.finish())
    }

    fn entity(&mut self, entity: Entity) -> Result<Object> {
        let tags = values::parse(&entity.tags, self.budget)?;
        let tags = tags.as_array().into_iter().flatten().filter_map(|tag| tag.as_str());
        let mut properties: Properties = tags.map(|tag| (tag.into(), Property::Bool(true))).collect();
        properties.extend(entity.iid.map(|iid| ("iid".into(), Property::Text(iid))));
        properties.extend(self.fields(entity.field_instances)?);
        self.entities += 1;
        Ok(Object {
            id: self.entities,
            name: entity.identifier.clone(),
            class: entity.identifier,
            properties,
            position: entity.px,
            size: Vec2::new(entity.width, entity.height),
            degrees: 0.0,
            form: Form::Rectangle(entity.pivot.into()),
        })
    }

    fn fields(&self, fields: Vec<Field>) -> Result<Properties> {
        let value_of = |raw: &Raw| values::parse(raw, self.budget).map(values::untyped);
        let mut properties = Properties::new();
        for Field { identifier, kind, value } in fields {
            properties.extend(match value_of(&value)? {
                Some(Property::Int(number)) if kind == "Float" => Some((identifier, Property::Float(number as f64))),
                value => value.map(|value| (identifier, value)),
            });
        }
        Ok(properties)
    }
}

/// A value is what its name says, or else that of its group, or else that of its layer.
fn values_of(layer: &LayerDefinition) -> source::Tileset {
    let is_collision =
        names::of_layer(&layer.identifier) != names::Claim::None || names::plain(&layer.identifier) == "int_grid";
    let role_of = |name: &Option<String>| Some(names::of_value(name.as_ref()?)).filter(|&role| role != Role::Usual);
    let groups: BTreeMap<_, _> =
        layer.int_grid_values_groups.iter().map(|it| (it.uid, role_of(&it.identifier))).collect();
    let tiles = layer.int_grid_values.iter().zip(1..).map(|(value, place)| {
        let role = role_of(&value.identifier).or(groups.get(&value.group_uid).copied().flatten());
        let role = role.unwrap_or(if is_collision { Role::Solid } else { Role::Usual });
        let id = value.value.unwrap_or(place);
        let properties = Properties::from([("value".into(), Property::Int(id.into()))]);
        (id, Tile { class: value.identifier.clone().unwrap_or_default(), properties, role, ..Tile::default() })
    });
    let tile_size = Vec2::new(layer.grid_size, layer.grid_size);
    source::Tileset { name: layer.identifier.clone(), tile_size, tiles: tiles.collect(), ..source::Tileset::default() }
}

/// Each tag of a tile is a property that is true, and its custom data is the text `data`.
fn tileset_of(set: Tileset, budget: &Budget) -> Result<source::Tileset> {
    let mut tiles: BTreeMap<u32, Tile> = BTreeMap::new();
    for tag in set.enum_tags {
        let role = names::of_value(&tag.enum_value_id);
        for id in tag.tile_ids {
            budget.objects.spend(1)?;
            let tile = tiles.entry(id).or_default();
            tile.properties.insert(budget.text(&tag.enum_value_id)?, Property::Bool(true));
            tile.role = if role == Role::Usual { tile.role } else { role };
        }
    }
    for custom in set.custom_data {
        budget.objects.spend(1)?;
        tiles.entry(custom.tile_id).or_default().properties.insert("data".into(), Property::Text(custom.data));
    }
    let tile_size = Vec2::new(set.tile_grid_size, set.tile_grid_size);
    Ok(source::Tileset { name: set.identifier, tile_size, tiles, ..source::Tileset::default() })
}
