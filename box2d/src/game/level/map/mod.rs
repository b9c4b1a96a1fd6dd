//! Maps from the Tiled editor.

mod figure;
mod objects;
mod plan;
mod properties;
mod tiles;

use super::terrain::{self, Terrain};
use crate::game::check;
use crate::limits::{MAX_BODIES, MAX_SHAPES, MAX_WATERS};
use crate::{BodyId, Position, Result, Rotation, WaterId, World};
use plan::Part;
use properties::Traits;
use tiled::{Layer, LayerType, Map, Orientation};

/// What [`add_tiled_map`] made of a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledLevel {
    /// The tile layers and the object layers, from the lowest, also those within groups.
    pub layers: Vec<TiledLayer>,
}

/// What was made of a layer of a map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TiledLayer {
    /// The layer's id in the map.
    pub id: u32,
    /// The layer's name.
    pub name: String,
    /// The solid tiles, if there are any.
    pub terrain: Option<Terrain>,
    /// The body of the other tiles: sensors, one-way ledges and polylines, or all those of a layer that moves.
    pub body: Option<BodyId>,
    /// The water that its tiles hold.
    pub waters: Vec<WaterId>,
    /// The layer's objects, in the map's order.
    pub objects: Vec<TiledObject>,
}

/// What was made of an object of a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledObject {
    /// The object's id in the map. Unless a property sets a `tag`, this is also the tag of its body and shapes.
    pub id: u32,
    /// The object's name, which may be empty.
    pub name: String,
    /// The object's class, or else its tile's. It may be empty.
    pub class: String,
    /// The world position of the object's x and y in Tiled, which is where its body's origin starts.
    pub position: Position,
    /// How the object is turned in the world.
    pub rotation: Rotation,
    /// Its body. A point, a text, water and an object that is not solid have none.
    pub body: Option<BodyId>,
    /// Its water, in convex pieces.
    pub waters: Vec<WaterId>,
}

impl TiledLevel {
    /// The first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&TiledLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// Iterates over the objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &TiledObject> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The object with this id in the map.
    pub fn object(&self, id: u32) -> Option<&TiledObject> {
        self.objects().find(|object| object.id == id)
    }

    /// The first object with this name.
    pub fn object_named(&self, name: &str) -> Option<&TiledObject> {
        self.objects().find(|object| object.name == name)
    }
}

/// Puts a map from the Tiled editor into a world. Needs the feature `tiled`.
///
/// The map's upper left corner goes to `origin`, so the level lies to the right of it and below. A pixel is
/// `metres_per_pixel` wide. Each layer's tiles are joined into a [`Terrain`] by their collision shapes, and each object
/// becomes a body. Custom properties such as `solid`, `sensor`, `one_way`, `dynamic` and `friction` change that: the
/// manual's page on levels lists them.
///
/// # Errors
/// If `origin` is out of range, `metres_per_pixel` is not from 1e-6 to 1,000, the map is not orthogonal, or the world
/// has no room for it. Also if a tile or an object cannot be made as its properties say: the message then names the
/// layer and the object. The world is unchanged after any error.
///
/// # Examples
/// ```no_run
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let map = level::tiled::Loader::new().load_tmx_map("assets/cave.tmx")?;
/// let cave = level::add_tiled_map(&mut world, &map, Position::ORIGIN, 1.0 / 16.0)?;
/// let start = cave.object_named("start").map(|object| object.position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn add_tiled_map(world: &mut World, map: &Map, origin: Position, metres_per_pixel: f32) -> Result<TiledLevel> {
    check::position("origin", origin)?;
    let scale = check::number("metres_per_pixel", metres_per_pixel, 1e-6..=1e3)?.into();
    if map.orientation != Orientation::Orthogonal {
        return Err(invalid!("the map is {}, but must be orthogonal", map.orientation));
    }
    let traits = Traits::default().with(&map.properties).map_err(|error| invalid!("the map: {error}"))?;
    let mut planner = Planner { map, plans: Vec::new() };
    let place = Place { origin, scale, traits, has_parallax: false };
    map.layers().try_for_each(|layer| planner.plan(layer, &place))?;

    let parts = || planner.plans.iter().flat_map(|plan| plan.tiles.iter().flatten().chain(&plan.objects));
    let shapes: usize = parts().flat_map(|part| &part.shapes).map(|(_, geometries)| geometries.len()).sum();
    check::count("shapes", world.counters().shapes + shapes, MAX_SHAPES)?;
    check::count(
        "bodies",
        world.counters().bodies + parts().filter(|part| !part.shapes.is_empty()).count(),
        MAX_BODIES,
    )?;
    check::count("waters", world.waters().count() + parts().map(|part| part.waters.len()).sum::<usize>(), MAX_WATERS)?;
    Ok(TiledLevel { layers: planner.plans.into_iter().map(|plan| plan.build(world)).collect::<Result<_>>()? })
}

/// What a layer has from the groups round it, and from itself.
struct Place {
    origin: Position,
    /// Metres in a pixel.
    scale: f64,
    traits: Traits,
    has_parallax: bool,
}

impl Place {
    fn of(&self, x: f32, y: f32) -> Position {
        self.origin.translated(f64::from(x) * self.scale, -f64::from(y) * self.scale)
    }
}

struct LayerPlan {
    layer: TiledLayer,
    /// The ground, and all other tiles.
    tiles: Option<[Part; 2]>,
    /// One for each of the layer's objects.
    objects: Vec<Part>,
}

impl LayerPlan {
    fn build(mut self, world: &mut World) -> Result<TiledLayer> {
        if let Some([ground, rest]) = &self.tiles {
            self.layer.terrain = ground.build(world)?.0.map(|body| Terrain { body, def: ground.shapes[0].0.clone() });
            (self.layer.body, self.layer.waters) = rest.build(world)?;
        }
        for (object, part) in self.layer.objects.iter_mut().zip(&self.objects) {
            (object.body, object.waters) = part.build(world)?;
        }
        Ok(self.layer)
    }
}

struct Planner<'a> {
    map: &'a Map,
    plans: Vec<LayerPlan>,
}

impl Planner<'_> {
    fn plan(&mut self, layer: Layer, outer: &Place) -> Result<()> {
        self.plan_inside(layer, outer).map_err(|error| invalid!("layer {:?}: {error}", layer.name))
    }

    fn plan_inside(&mut self, layer: Layer, outer: &Place) -> Result<()> {
        let place = Place {
            origin: outer.of(layer.offset_x, layer.offset_y),
            scale: outer.scale,
            traits: outer.traits.with(&layer.properties)?,
            has_parallax: outer.has_parallax || layer.parallax_x != 1.0 || layer.parallax_y != 1.0,
        };
        let made = TiledLayer { id: layer.id(), name: layer.name.clone(), ..TiledLayer::default() };
        let mut plan = LayerPlan { layer: made, tiles: None, objects: Vec::new() };
        match layer.layer_type() {
            LayerType::Image(_) => return Ok(()),
            LayerType::Group(group) => return group.layers().try_for_each(|inner| self.plan(inner, &place)),
            LayerType::Tiles(tiles) => {
                let parts = plan.tiles.insert(tiles::plan(self.map, &tiles, &place)?);
                parts.iter().try_for_each(|part| self.check(part, &place))?;
                parts[0].shapes.iter().try_for_each(|(def, _)| terrain::check_def(def))?;
            }
            LayerType::Objects(objects) => {
                for object in objects.objects() {
                    let (id, name, class) = (object.id(), object.name.clone(), objects::class_of(&object));
                    let planned = objects::plan(&object, &place).and_then(|it| self.check(&it.1, &place).map(|()| it));
                    let (pose, part) = planned.map_err(|error| invalid!("object {id} {name:?}: {error}"))?;
                    let (position, rotation) = (pose.position, pose.rotation);
                    plan.layer.objects.push(TiledObject {
                        id,
                        name,
                        class,
                        position,
                        rotation,
                        body: None,
                        waters: Vec::new(),
                    });
                    plan.objects.push(part);
                }
            }
        }
        self.plans.push(plan);
        Ok(())
    }

    fn check(&self, part: &Part, place: &Place) -> Result<()> {
        match part.is_empty() {
            true => Ok(()),
            false if place.has_parallax => {
                Err(invalid!("it would collide where it is not drawn: remove the parallax, or set `solid` to false"))
            }
            false => part.check(),
        }
    }
}
