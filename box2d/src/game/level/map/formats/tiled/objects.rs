//! Objects, and the templates that they are made from.

use super::super::files::beside;
use super::super::schema::{self, Listed};
use super::super::values;
use super::{Reader, Scope};
use crate::game::level::map::source::{Form, Object};
use crate::game::level::map::{Property, property, within};
use crate::{Result, Vec2};
use std::{path::PathBuf, rc::Rc};

impl Reader<'_, '_> {
    pub(super) fn objects(&mut self, objects: Vec<schema::Object>, scope: &Scope) -> Result<Vec<Object>> {
        self.budget.objects.spend(objects.len())?;
        let mut read = Vec::with_capacity(objects.len());
        for object in objects {
            let id = object.id;
            let object = self.object(object, scope).and_then(|object| self.with_class(object));
            read.push(object.map_err(within(|| format!("object {id}")))?);
        }
        Ok(read)
    }

    /// With what it has from its template, but not from its class.
    fn object(&mut self, object: schema::Object, scope: &Scope) -> Result<Object> {
        let template = match object.template.as_str() {
            "" => Rc::new(Object { form: Form::Rectangle(Vec2::ZERO), ..Object::default() }),
            name => self.template(beside(scope.path, name))?,
        };
        let mut properties = values::properties(values::parse(&object.properties, self.budget)?);
        let form = match (object.polygon, object.polyline, object.text) {
            _ if object.gid << 4 != 0 => Form::Tile(scope.placed(object.gid)?),
            (Some(points), ..) => Form::Polygon(points_of(points)?),
            (_, Some(points), _) => Form::Polyline(points_of(points)?),
            (.., Some(text)) => {
                properties.entry("text".into()).or_insert(Property::Text(text.text));
                Form::Point
            }
            _ if object.point => Form::Point,
            _ if object.ellipse => Form::Ellipse,
            _ if object.capsule => Form::Capsule,
            _ => template.form.clone(),
        };
        property::inherit(&mut properties, &template.properties, self.budget)?;
        let own_or = |own: String, other: &str| if own.is_empty() { self.budget.text(other) } else { Ok(own) };
        let size = Vec2::new(object.width, object.height);
        Ok(Object {
            id: object.id,
            name: own_or(object.name, &template.name)?,
            class: own_or(own_or(object.kind, &object.class)?, &template.class)?,
            properties,
            position: [object.x, object.y],
            size: if size == Vec2::ZERO { template.size } else { size },
            degrees: object.rotation.unwrap_or(template.degrees),
            form,
        })
    }

    /// What its tile sets wins over the defaults of its class.
    fn with_class(&self, mut object: Object) -> Result<Object> {
        if let (Form::Tile(placed), false) = (&object.form, object.class.is_empty()) {
            property::inherit(&mut object.properties, &placed.tile().properties, self.budget)?;
        }
        self.fill(&object.class, &mut object.properties)?;
        Ok(object)
    }

    fn template(&mut self, path: PathBuf) -> Result<Rc<Object>> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let object = self.read_file(&path, |reader, template: schema::Template| {
            let scope = reader.scope(template.tileset.into_iter().collect(), &path)?;
            reader.object(template.object, &scope).map(Rc::new)
        })?;
        self.templates.insert(path, object.clone());
        Ok(object)
    }
}

fn points_of(points: Listed<schema::Point>) -> Result<Rc<[Vec2]>> {
    let point = |pair: &str| {
        let parsed = pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
        parsed.filter(|it| it.x.is_finite() && it.y.is_finite()).ok_or_else(|| invalid!("\"{pair:.50}\" is no point"))
    };
    match points {
        Listed::Items(points) => Ok(points.iter().map(|it| Vec2::new(it.x, it.y)).collect()),
        Listed::Text(text) => text.split_ascii_whitespace().map(point).collect(),
        Listed::ById(_) => Err(invalid!("its points are no list")),
    }
}
