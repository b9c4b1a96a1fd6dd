//! Goes through a map's layers, lists them for the game, and drafts what will be made of them.

use super::budget::Budget;
use super::draft::Draft;
use super::names::{self, Claim};
use super::source::{Content, Layer, Map};
use super::traits::Traits;
use super::{MapDef, MapPlan, PartOrigin, Properties, Property, Role, Subject, TiledLayer, TiledLevel, TiledRoom};
use super::{property, within};
use crate::{Position, Result, game::check};

const MOST_NOTES: usize = 100;

pub fn plan(map: Map, def: &MapDef, budget: &Budget) -> Result<MapPlan> {
    check::position("origin", def.origin)?;
    let scale = def.metres_per_pixel.unwrap_or(1.0 / map.tile_width.clamp(1.0, 1e6));
    let scale = check::number("metres_per_pixel", scale, 1e-6..=1e3)?;
    let level = TiledLevel { class: map.class, metres_per_pixel: scale, notes: map.notes, ..TiledLevel::default() };
    let mut survey = Survey { def, budget, scale, level, drafts: Vec::new(), layer: None, object: None };
    let traits = survey.traits(&Traits::default(), &map.properties)?;
    survey.level.properties = map.properties;
    let place = Place { origin: def.origin, scale: scale.into(), traits, parallax: [1.0; 2] };
    map.layers.into_iter().try_for_each(|layer| survey.add_layer(layer, &place, &Properties::new()))?;
    if let Some(name) = def.room.as_ref().filter(|&name| survey.level.rooms.iter().all(|room| room.name != *name)) {
        let known: Vec<_> = survey.level.rooms.iter().take(20).map(|room| &room.name).collect();
        return Err(invalid!("it has no room {name:?}: its first rooms are {known:?}"));
    }
    survey.finish()
}

/// What a layer has from the groups round it, and from itself.
pub struct Place {
    origin: Position,
    /// Metres in a pixel.
    scale: f64,
    pub traits: Traits,
    parallax: [f64; 2],
}

impl Place {
    pub fn of(&self, [x, y]: [f64; 2]) -> Position {
        self.origin.translated(x * self.scale, -y * self.scale)
    }

    /// Whether it scrolls with the world, so that it is drawn where it would collide.
    fn is_in_play(&self) -> bool {
        self.parallax.iter().all(|factor| (factor - 1.0).abs() < 1e-4)
    }
}

pub struct Survey<'a> {
    def: &'a MapDef,
    pub budget: &'a Budget,
    /// Metres in a pixel.
    pub scale: f32,
    level: TiledLevel,
    pub drafts: Vec<Draft>,
    /// The name of the layer and the id of the object that are being looked at, for notes.
    layer: Option<String>,
    pub object: Option<u32>,
}

impl Survey<'_> {
    fn add_layer(&mut self, layer: Layer, outer: &Place, inherited: &Properties) -> Result<()> {
        let name = layer.name.clone();
        (self.layer, self.object) = (Some(name.chars().take(100).collect()), None);
        self.add_content(layer, outer, inherited).map_err(within(|| format!("layer {name:?}")))
    }

    fn add_content(&mut self, layer: Layer, outer: &Place, inherited: &Properties) -> Result<()> {
        let Layer { id, name, class, mut properties, offset, parallax, content } = layer;
        let traits = match content {
            Content::Room(..) => outer.traits.clone(),
            // A group called "walls" may hold their shadows too.
            Content::Group(_) if names::of_layer(&name) != Claim::IfTilesAreBare => {
                self.traits(&outer.traits, &properties)?.by_default(names::of_tile(&name))
            }
            _ => self.traits(&outer.traits, &properties)?,
        };
        let parallax = [0, 1].map(|axis| outer.parallax[axis] * parallax[axis]);
        let place = Place { origin: outer.of(offset), scale: outer.scale, traits, parallax };
        check::finite("offset", place.origin)?;
        property::inherit(&mut properties, inherited, self.budget)?;
        let mut listed = TiledLayer { id, name, class, properties, ..TiledLayer::default() };
        match content {
            Content::Tiles(tiles) => self.add_tiles(&mut listed, &tiles, &place)?,
            Content::Objects(grid, objects) => self.add_objects(&mut listed, grid, objects, &place)?,
            Content::Group(layers) => {
                return layers.into_iter().try_for_each(|inner| self.add_layer(inner, &place, &listed.properties));
            }
            Content::Room(size, layers) => {
                let first = self.level.layers.len();
                layers.into_iter().try_for_each(|inner| self.add_layer(inner, &place, inherited))?;
                let (TiledLayer { name, properties, .. }, layers) = (listed, first..self.level.layers.len());
                let room = TiledRoom { name, position: place.origin, size: size * self.scale, properties, layers };
                self.level.rooms.push(room);
                return Ok(());
            }
        }
        self.level.layers.push(listed);
        Ok(())
    }

    /// The index that the layer being looked at will have.
    pub fn layer_index(&self) -> usize {
        self.level.layers.len()
    }

    /// `outer`, changed by the properties that are ours.
    pub fn traits(&mut self, outer: &Traits, properties: &Properties) -> Result<Traits> {
        self.budget.property_bytes.spend(property::weight(properties))?;
        let mut traits = outer.clone();
        traits.read(properties, &mut |name: &str, value: &Property| {
            self.note(|| format!("the property `{name}` is left to the game, as physics has no use for {value:?}"));
        });
        Ok(traits)
    }

    /// What the game's rule says.
    pub fn ask(&self, subject: &Subject) -> Role {
        self.def.rule.as_ref().map_or(Role::Usual, |rule| rule(subject))
    }

    /// The checked traits of a figure, or `None` if it is left out. `role` is the rule's.
    pub fn settle(&mut self, traits: Traits, role: Role, is_bare: bool, place: &Place) -> Result<Option<Traits>> {
        let Some(traits) = traits.with_role(role).settled(is_bare) else { return Ok(None) };
        if role == Role::Usual && !place.is_in_play() {
            let object = self.object.take();
            self.note(|| "it does not collide, since parallax draws it somewhere else".into());
            self.object = object;
            return Ok(None);
        }
        traits.check()?;
        Ok(Some(traits))
    }

    fn note(&mut self, text: impl FnOnce() -> String) {
        if self.level.notes.len() >= MOST_NOTES {
            return;
        }
        let note = match (&self.layer, self.object) {
            (None, _) => format!("the map: {}", text()),
            (Some(layer), None) => format!("layer {layer:?}: {}", text()),
            (Some(layer), Some(id)) => format!("layer {layer:?}: object {id}: {}", text()),
        };
        if !self.level.notes.contains(&note) {
            self.level.notes.push(note);
        }
    }

    fn finish(mut self) -> Result<MapPlan> {
        let mut parts = Vec::new();
        for draft in std::mem::take(&mut self.drafts) {
            let layer = &self.level.layers[draft.part.layer];
            let object = match draft.part.origin {
                PartOrigin::Object(index) => Some(&layer.objects[index]),
                _ => None,
            };
            let place = || match object {
                Some(object) => format!("layer {:?}: object {} {:?}", layer.name, object.id, object.name),
                None => format!("layer {:?}", layer.name),
            };
            let (part, is_whole) = draft.finish(self.budget).map_err(within(place))?;
            if !is_whole {
                (self.layer, self.object) = (Some(layer.name.chars().take(100).collect()), object.map(|it| it.id));
                self.note(|| "a shape is left out, since it is too small or too thin to collide".into());
            }
            if !(part.shapes.is_empty() && part.waters.is_empty()) {
                parts.push(part);
            }
        }
        if parts.iter().all(|part| part.shapes.is_empty()) {
            let advice =
                "give tiles collision shapes, name a layer \"collision\", set the property `solid`, or give a rule";
            self.level.notes.push(format!("nothing in the map is solid: {advice}"));
        }
        Ok(MapPlan { level: self.level, parts })
    }
}
