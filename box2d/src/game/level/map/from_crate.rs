//! A map that the crate `tiled` has read.

use super::budget::{Budget, MAX_DEPTH};
use super::cells::Cells;
use super::grid::{Grid, Layout, Stagger};
use super::source::{Content, Flips, Form, Layer, Map, Object, Placed, Tile, Tiles, Tileset, anchor_of};
use super::{MapDef, Properties, Property, TiledLevel, property, survey};
use crate::{Error, Position, Result, Vec2, World};
use std::{collections::BTreeMap, rc::Rc};
use tiled::{ChunkData, LayerTileData, LayerType, ObjectShape, Orientation, PropertyValue, TileLayer};

/// Puts a map into a world that the game has read with the crate `tiled`, as to draw it. Needs the feature `tiled`.
///
/// The map's upper left corner goes to `origin`, and a pixel is `metres_per_pixel` wide. The manual's page on levels says
/// what is solid.
///
/// # Errors
/// If `origin` is out of range, `metres_per_pixel` is not from 1e-6 to 1,000, the map is past a limit, or a tile or an
/// object cannot be made as its properties say. The world is then unchanged.
pub fn add_tiled_map(
    world: &mut World,
    map: &tiled::Map,
    origin: Position,
    metres_per_pixel: f32,
) -> Result<TiledLevel> {
    let (def, budget) = (MapDef::new().origin(origin).metres_per_pixel(metres_per_pixel), Budget::new());
    survey::plan(convert(map, &budget)?, &def, &budget)?.add_to(world)
}

fn convert(map: &tiled::Map, budget: &Budget) -> Result<Map> {
    let stagger = |hexagon_side| {
        let shifts_columns = map.stagger_axis == tiled::StaggerAxis::X;
        Layout::Staggered(Stagger {
            shifts_columns,
            shifts_even: map.stagger_index == tiled::StaggerIndex::Even,
            hexagon_side,
        })
    };
    let layout = match map.orientation {
        Orientation::Orthogonal => Layout::Orthogonal,
        Orientation::Oblique => Layout::Oblique(Vec2::new(map.skew_x as f32, map.skew_y as f32)),
        Orientation::Isometric => Layout::Isometric(map.height),
        Orientation::Staggered => stagger(None),
        Orientation::Hexagonal => stagger(Some(map.hex_side_length.unwrap_or(0) as f32)),
    };
    let grid = Grid::new(Vec2::new(map.tile_width as f32, map.tile_height as f32), layout)?;
    let mut converter = Converter { map, grid, budget, tilesets: BTreeMap::new() };
    let layers = converter.layers(map.layers(), 0)?;
    Ok(Map {
        class: map.user_type.clone(),
        properties: properties(&map.properties),
        tile_width: grid.cell.x,
        layers,
        notes: Vec::new(),
    })
}

struct Converter<'a> {
    map: &'a tiled::Map,
    grid: Grid,
    budget: &'a Budget,
    tilesets: BTreeMap<*const tiled::Tileset, Rc<Tileset>>,
}

impl<'a> Converter<'a> {
    fn layers(&mut self, layers: impl Iterator<Item = tiled::Layer<'a>>, depth: usize) -> Result<Vec<Layer>> {
        if depth > MAX_DEPTH {
            return Err(Error::too_many("levels of nesting in a map", MAX_DEPTH));
        }
        let mut converted = Vec::new();
        for layer in layers {
            let content = match layer.layer_type() {
                LayerType::Image(_) => continue,
                LayerType::Group(group) => Content::Group(self.layers(group.layers(), depth + 1)?),
                LayerType::Tiles(tiles) => Content::Tiles(self.tiles(&tiles)?),
                LayerType::Objects(objects) => {
                    Content::Objects(self.grid, objects.objects().map(|it| self.object(&it)).collect::<Result<_>>()?)
                }
            };
            converted.push(Layer {
                id: layer.id(),
                name: layer.name.clone(),
                class: layer.user_type.clone(),
                properties: properties(&layer.properties),
                offset: [layer.offset_x, layer.offset_y].map(f64::from),
                parallax: [layer.parallax_x, layer.parallax_y].map(f64::from),
                content,
            });
        }
        Ok(converted)
    }

    fn tiles(&mut self, layer: &TileLayer) -> Result<Tiles> {
        let (mut cells, map, budget) = (Cells::new(self.grid), self.map, self.budget);
        let mut add = |x, y, tile: Option<&LayerTileData>| {
            let Some(tile) = tile else { return Ok(()) };
            let (set, flips) = (tile.tileset_index(), [tile.flip_h, tile.flip_v, tile.flip_d]);
            cells.add(x, y, (set, tile.id(), flips), budget, || Ok(self.placed(&map.tilesets()[set], tile.id(), flips)))
        };
        let each =
            |width: u32, height: u32| (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)));
        match layer {
            TileLayer::Finite(layer) => {
                budget.tiles.spend((layer.width() as usize).saturating_mul(layer.height() as usize))?;
                each(layer.width(), layer.height()).try_for_each(|(x, y)| add(x, y, layer.get_tile_data(x, y)))?;
            }
            TileLayer::Infinite(layer) => {
                // The crate gives its chunks in an order that differs from run to run.
                for ((column, row), chunk) in layer.chunk_data().collect::<BTreeMap<_, _>>() {
                    let (left, top) = (column * ChunkData::WIDTH as i32, row * ChunkData::HEIGHT as i32);
                    each(ChunkData::WIDTH, ChunkData::HEIGHT)
                        .try_for_each(|(x, y)| add(left + x, top + y, chunk.get_tile_data(x, y)))?;
                }
            }
        }
        Ok(cells.finish())
    }

    fn object(&mut self, object: &tiled::Object) -> Result<Object> {
        let mut converted = plain_object(object);
        self.budget.objects.spend(1)?;
        self.budget.property_bytes.spend(property::weight(&converted.properties))?;
        if let Some(tile) = object.get_tile() {
            converted.form =
                Form::Tile(self.placed(tile.get_tileset(), tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d]));
        }
        Ok(converted)
    }

    fn placed(&mut self, set: &tiled::Tileset, id: u32, [across, down, diagonal]: [bool; 3]) -> Placed {
        let tileset = self.tilesets.entry(set).or_insert_with(|| Rc::new(tileset(set))).clone();
        Placed { tileset, id, flips: Flips { across, down, diagonal, third: false }, nudge: Vec2::ZERO }
    }
}

fn tileset(set: &tiled::Tileset) -> Tileset {
    Tileset {
        name: set.name.clone(),
        properties: properties(&set.properties),
        tile_size: Vec2::new(set.tile_width as f32, set.tile_height as f32),
        offset: Vec2::new(set.offset_x as f32, set.offset_y as f32),
        fits_cell: set.tile_render_size == tiled::TileRenderSize::Grid,
        keeps_aspect: set.fill_mode == tiled::FillMode::PreserveAspectFit,
        anchor: anchor_of(&format!("{:?}", set.object_alignment).to_lowercase()),
        tiles: set.tiles().map(|(id, it)| (id, tile(&it))).collect(),
        ..Tileset::default()
    }
}

fn tile(tile: &tiled::Tile) -> Tile {
    let size = tile.image.as_ref().map(|image| match tile.image_rect {
        Some(part) => Vec2::new(part.width as f32, part.height as f32),
        None => Vec2::new(image.width as f32, image.height as f32),
    });
    let shapes = tile.collision.iter().flat_map(|group| group.object_data()).map(plain_object).collect();
    Tile { class: tile.user_type.clone(), properties: properties(&tile.properties), size, shapes, ..Tile::default() }
}

fn plain_object(object: &tiled::ObjectData) -> Object {
    let through = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| Vec2::new(x, y)).collect();
    let mut properties = properties(&object.properties);
    let (form, size) = match &object.shape {
        &ObjectShape::Rect { width, height } => (Form::Rectangle(Vec2::ZERO), Vec2::new(width, height)),
        &ObjectShape::Ellipse { width, height } => (Form::Ellipse, Vec2::new(width, height)),
        &ObjectShape::Capsule { width, height } => (Form::Capsule, Vec2::new(width, height)),
        ObjectShape::Polygon { points } => (Form::Polygon(through(points)), Vec2::ZERO),
        ObjectShape::Polyline { points } => (Form::Polyline(through(points)), Vec2::ZERO),
        ObjectShape::Point(..) => (Form::Point, Vec2::ZERO),
        ObjectShape::Text { text, .. } => {
            properties.entry("text".into()).or_insert(Property::Text(text.clone()));
            (Form::Point, Vec2::ZERO)
        }
    };
    let (name, class, position) = (object.name.clone(), object.user_type.clone(), [object.x, object.y].map(f64::from));
    Object { id: object.id(), name, class, properties, position, size, degrees: object.rotation, form }
}

fn properties(properties: &tiled::Properties) -> Properties {
    properties.iter().map(|(name, it)| (name.clone(), value(it))).collect()
}

fn value(from: &PropertyValue) -> Property {
    match from {
        PropertyValue::BoolValue(flag) => Property::Bool(*flag),
        PropertyValue::FloatValue(number) => Property::Float((*number).into()),
        PropertyValue::IntValue(number) => Property::Int((*number).into()),
        PropertyValue::ColorValue(it) => {
            Property::Text(format!("#{:08x}", u32::from_be_bytes([it.alpha, it.red, it.green, it.blue])))
        }
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Property::Text(text.clone()),
        PropertyValue::ObjectValue(id) => Property::Object(*id),
        PropertyValue::ListValue(items) => Property::List(items.iter().map(value).collect()),
        PropertyValue::ClassValue { property_type, properties: members } => {
            Property::Class { name: property_type.clone(), members: properties(members) }
        }
    }
}
