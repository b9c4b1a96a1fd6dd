//! Objects: each becomes a body, water, or only a place.

use super::draft::Draft;
use super::figure::{self, Affine, Figure};
use super::source::{Form, Object, Placed};
use super::survey::{Place, Survey};
use super::{PartOrigin, Property, Role, Subject, TiledLayer, TiledObject, grid::Grid, traits::Traits};
use super::{names, property, stamp, within};
use crate::{Result, Vec2, WorldTransform, game::check};

/// The figures of an object, in pixels from its position.
struct Sketch {
    outline: Option<Figure>,
    /// Each with its traits, and whether it only stands in for the shapes that a tile lacks.
    shapes: Vec<(Traits, Figure, bool)>,
    /// Those of its body.
    traits: Traits,
}

impl Survey<'_> {
    pub fn add_objects(
        &mut self,
        layer: &mut TiledLayer,
        grid: Grid,
        objects: Vec<Object>,
        place: &Place,
    ) -> Result<()> {
        let [of_name, of_class] = [&layer.name, &layer.class].map(|name| names::of_object_layer(name));
        let traits = place.traits.clone().by_default(of_name).by_default(of_class);
        for object in objects {
            self.object = Some(object.id);
            let listed = self.add_object(layer, grid, &object, traits.clone(), place);
            layer.objects.push(listed.map_err(within(|| format!("object {} {:?}", object.id, object.name)))?);
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        layer: &TiledLayer,
        grid: Grid,
        object: &Object,
        mut traits: Traits,
        place: &Place,
    ) -> Result<TiledObject> {
        let (position, rotation) = (place.of(grid.project(object.position)), figure::turn_of(-object.degrees)?);
        check::finite("position", position)?;
        let (mut class, mut properties, mut tile) = (&object.class, object.properties.clone(), None);
        if let Form::Tile(placed) = &object.form {
            class = if class.is_empty() { &placed.tile().class } else { class };
            property::inherit(&mut properties, &placed.tile().properties, self.budget)?;
            tile = Some((placed.tileset.name.as_str(), placed.id));
        }
        let (id, name, class) = (object.id, self.budget.text(&object.name)?, self.budget.text(class)?);
        let subject =
            Subject { layer: &layer.name, object: Some(id), name: &name, class: &class, tile, properties: &properties };
        let role = self.ask(&subject);

        traits.tag = traits.tag.or(Some(id.into()));
        let sketch = self.sketch(object, grid, traits.by_default(convention(&subject)))?;
        let to_metres = Affine::scale(self.scale, -self.scale);
        let origin = PartOrigin::Object(layer.objects.len());
        let mut draft = Draft::new(self.layer_index(), origin, WorldTransform::new(position, rotation));
        let body = sketch.traits.with_role(role);
        for (traits, figure, is_bare) in sketch.shapes {
            let Some(traits) = self.settle(traits, role, is_bare, place)? else { continue };
            if traits.kind()? != body.kind()? {
                return Err(invalid!(
                    "set `dynamic` or `kinematic` on the tile or the object, not on a collision shape"
                ));
            }
            draft.add_figure(traits, &figure.mapped(to_metres), self.scale, self.budget)?;
        }
        let outline = sketch.outline.map_or(Vec::new(), |figure| figure.mapped(to_metres).points(self.scale));
        if draft.is_empty() {
            self.budget.corners.spend(outline.len())?;
        }
        self.drafts.extend(draft.with_body(&body)?);
        Ok(TiledObject { id, name, class, properties, position, rotation, outline, body: None, waters: Vec::new() })
    }

    fn sketch(&mut self, object: &Object, grid: Grid, outer: Traits) -> Result<Sketch> {
        if let Form::Tile(placed) = &object.form {
            return self.sketch_tile(object, placed, grid, &outer);
        }
        let outline = Figure::of(object).map(|figure| figure.mapped(grid.slant()));
        let outer = if matches!(outline, Some(Figure::Line(_))) { outer.dry_by_default() } else { outer };
        let traits = self.traits(&outer, &object.properties)?;
        let shapes = outline.iter().map(|figure| (traits.clone(), figure.clone(), false)).collect();
        Ok(Sketch { outline, shapes, traits })
    }

    /// A tile stands upright whatever the map's orientation.
    fn sketch_tile(&mut self, object: &Object, placed: &Placed, grid: Grid, outer: &Traits) -> Result<Sketch> {
        let size = if object.size.x == 0.0 || object.size.y == 0.0 { placed.size() } else { object.size };
        let anchor = placed.tileset.anchor.unwrap_or(grid.anchor());
        let foot = Vec2::new(-anchor.x * size.x, (1.0 - anchor.y) * size.y);
        let drawn = stamp::drawn(placed, size, false)?.shifted(foot);
        let of_tile = self.traits_of_tile(placed, outer)?;
        let (outline, traits) =
            (Figure::rectangle(placed.size()).mapped(drawn), self.traits(&of_tile, &object.properties)?);
        let mut shapes = Vec::new();
        for (of_shape, figure) in self.shapes_of_tile(placed, &of_tile)? {
            shapes.push((self.traits(&of_shape, &object.properties)?, figure.mapped(drawn), false));
        }
        if shapes.is_empty() {
            shapes.push((traits.clone(), outline.clone(), true));
        }
        Ok(Sketch { outline: Some(outline), shapes, traits })
    }
}

/// What an object's class says of it, or else the classes of its properties, or else its name. Only a class makes it
/// solid, since a sprite called "wall torch" or "floor" need not be.
fn convention(object: &Subject) -> Role {
    let is_place = |name: &str| names::of_object(name) == Role::Nothing;
    let is_place_class = |value: &Property| matches!(value, Property::Class { name, .. } if is_place(name));
    match names::of_class(object.class) {
        Role::Usual if is_place(object.name) || object.properties.values().any(is_place_class) => Role::Nothing,
        role => role,
    }
}
