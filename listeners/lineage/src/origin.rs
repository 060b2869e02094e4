//! Where a value comes from.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::dataset::{DatasetName, Field};
use crate::syntax::{is_word_character, schema};

/// Why an origin is unknown.
pub(crate) const CUT: &str = "Spark cut the plan's text; raise spark.sql.debug.maxToStringFields";
pub(crate) const UNREADABLE: &str = "the plan's text is ambiguous here";

/// How a source bears on a value or on a whole result. Of the direct roles, the later one prevails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Role {
    Identity,
    Transformation,
    Aggregation,
    Conditional,
    Window,
    Join,
    Filter,
    GroupBy,
    Sort,
}

impl Role {
    pub(crate) fn is_direct(self) -> bool {
        self <= Self::Aggregation
    }

    /// The role of a source of a value, once that value is used in the role `outer`.
    fn within(self, outer: Self) -> Self {
        let is_for_whole_result = outer >= Self::Join;
        if self.is_direct() || is_for_whole_result {
            self.max(outer)
        } else {
            self
        }
    }
}

/// A column of a dataset, or a field within one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) dataset: Rc<DatasetName>,
    pub(crate) field: Rc<str>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) sources: BTreeSet<(Source, Role)>,
    /// Why there may be more sources than these.
    pub(crate) unknown: Option<Rc<str>>,
    #[serde(skip)]
    shape: Shape,
}

/// What is known of a value's members, so that taking one gives only that one's sources.
#[derive(Clone, Debug, Default)]
enum Shape {
    #[default]
    Plain,
    /// It is stored, with this type, in its direct sources.
    Stored(Rc<str>),
    /// The query made it, or an array of them, from these members.
    Struct(Vec<(String, Rc<Origin>)>),
    /// It has a bit for each of these keys, the last key's lowest.
    GroupingId(Vec<Rc<Origin>>),
}

impl Origin {
    pub(crate) fn unknown(reason: &str) -> Self {
        Self {
            unknown: Some(reason.into()),
            ..Self::default()
        }
    }

    /// A column that one scan reads from each of `datasets`.
    pub(crate) fn stored(
        datasets: &[Rc<DatasetName>],
        field: &str,
        data_type: Option<&str>,
    ) -> Self {
        let source = |dataset: &Rc<DatasetName>| Source {
            dataset: Rc::clone(dataset),
            field: field.into(),
        };
        Self {
            sources: (datasets.iter().map(|it| (source(it), Role::Identity))).collect(),
            unknown: None,
            shape: data_type.map_or(Shape::Plain, |it| Shape::Stored(it.into())),
        }
    }

    pub(crate) fn of_struct(members: Vec<(String, Rc<Self>)>) -> Self {
        let mut whole = Self::default();
        for (_, member) in &members {
            whole.add(member, Role::Transformation);
        }
        whole.shape = Shape::Struct(members);
        whole
    }

    pub(crate) fn of_grouping_id(keys: Vec<Rc<Self>>) -> Self {
        Self {
            shape: Shape::GroupingId(keys.clone()),
            ..Self::any_of(&keys).used_as(Role::GroupBy)
        }
    }

    /// One bit of a grouping id, which is how Spark computes `grouping(key)`.
    pub(crate) fn grouping_bit(&self, bit: usize) -> Option<Self> {
        let Shape::GroupingId(keys) = &self.shape else {
            return None;
        };
        Some(keys.iter().rev().nth(bit)?.used_as(Role::GroupBy))
    }

    /// A value that is any one of `origins`.
    pub(crate) fn any_of(origins: &[Rc<Self>]) -> Self {
        let mut any = Self::default();
        for origin in origins {
            any.add(origin, Role::Identity);
        }
        any.shape = common_shape(origins).unwrap_or_default();
        any
    }

    /// Makes `other` count towards this value, in `role`.
    pub(crate) fn add(&mut self, other: &Self, role: Role) {
        let sources = other.sources.iter();
        let sources = sources.map(|(source, inner)| (source.clone(), inner.within(role)));
        self.sources.extend(sources);
        self.unknown = self.unknown.take().or_else(|| other.unknown.clone());
        self.shape = Shape::Plain;
    }

    pub(crate) fn used_as(&self, role: Role) -> Self {
        let mut used = Self::default();
        used.add(self, role);
        used
    }

    /// The origin of an array's element, or of an array of such values.
    pub(crate) fn repacked(&self) -> Self {
        let shape = match &self.shape {
            Shape::Stored(array) => schema::element(array).map(|it| Shape::Stored(it.into())),
            Shape::Struct(members) => {
                let repacked =
                    |(name, it): &(String, Rc<Self>)| (name.clone(), it.repacked().into());
                Some(Shape::Struct(members.iter().map(repacked).collect()))
            }
            Shape::Plain | Shape::GroupingId(_) => None,
        };
        Self {
            shape: shape.unwrap_or_default(),
            ..self.used_as(Role::Transformation)
        }
    }

    /// The same, with its type if it is passed on unchanged.
    pub(crate) fn typed(&self, data_type: Option<&str>) -> Self {
        let is_stored = self.sources.iter().all(|it| it.1 == Role::Identity);
        let shape = data_type
            .filter(|_| is_stored)
            .map(|it| Shape::Stored(it.into()));
        Self {
            shape: shape.unwrap_or_default(),
            ..self.clone()
        }
    }

    /// Its sources in one dataset.
    pub(crate) fn fields_of(&self, dataset: &DatasetName) -> impl Iterator<Item = Field> {
        let sources = self
            .sources
            .iter()
            .filter(move |it| *it.0.dataset == *dataset);
        sources.map(|(it, _)| (it.field.to_string(), self.data_type().map(str::to_owned)))
    }

    pub(crate) fn data_type(&self) -> Option<&str> {
        match &self.shape {
            Shape::Stored(data_type) => Some(data_type),
            _ => None,
        }
    }

    /// The member whose name `text` starts with, and the length of that name.
    pub(crate) fn member(&self, text: &str) -> Option<(Rc<Self>, usize)> {
        let leads = |name: &str| {
            let split = text.split_at_checked(name.len());
            split.is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(name) && !rest.starts_with(is_word_character)
            })
        };
        match &self.shape {
            Shape::Plain | Shape::GroupingId(_) => None,
            Shape::Struct(members) => {
                let candidates = members.iter().filter(|(name, _)| leads(name));
                let (name, member) = candidates.max_by_key(|(name, _)| name.len())?;
                Some((Rc::clone(member), name.len()))
            }
            Shape::Stored(data_type) => {
                let element = schema::element(data_type);
                let fields = schema::fields(element.unwrap_or(data_type)).into_iter();
                let candidates = fields.filter(|(name, _)| leads(name));
                let (name, field_type) = candidates.max_by_key(|(name, _)| name.len())?;
                let field_type = match element {
                    Some(_) => format!("array<{field_type}>"),
                    None => field_type.to_owned(),
                };
                Some((self.stored_field(name, &field_type).into(), name.len()))
            }
        }
    }

    pub(crate) fn member_at(&self, position: usize) -> Option<Rc<Self>> {
        match &self.shape {
            Shape::Plain | Shape::GroupingId(_) => None,
            Shape::Struct(members) => Some(Rc::clone(&members.get(position)?.1)),
            Shape::Stored(data_type) => {
                let (name, data_type) = *schema::fields(data_type).get(position)?;
                Some(self.stored_field(name, data_type).into())
            }
        }
    }

    fn stored_field(&self, name: &str, data_type: &str) -> Self {
        let within = |(source, role): &(Source, Role)| {
            let source = Source {
                dataset: Rc::clone(&source.dataset),
                field: format!("{}.{name}", source.field).into(),
            };
            (source, *role)
        };
        Self {
            sources: self.sources.iter().map(within).collect(),
            unknown: self.unknown.clone(),
            shape: Shape::Stored(data_type.into()),
        }
    }
}

fn common_shape(origins: &[Rc<Origin>]) -> Option<Shape> {
    match &origins.first()?.shape {
        Shape::Plain | Shape::GroupingId(_) => None,
        Shape::Stored(data_type) => {
            let is_common = origins.iter().all(|it| it.data_type() == Some(data_type));
            is_common.then(|| Shape::Stored(Rc::clone(data_type)))
        }
        Shape::Struct(members) => {
            let merged = members.iter().enumerate().map(|(position, (name, _))| {
                let alternatives = origins.iter().map(|origin| match &origin.shape {
                    Shape::Struct(members) => Some(Rc::clone(&members.get(position)?.1)),
                    _ => None,
                });
                let alternatives: Vec<_> = alternatives.collect::<Option<_>>()?;
                Some((name.clone(), Origin::any_of(&alternatives).into()))
            });
            merged.collect::<Option<_>>().map(Shape::Struct)
        }
    }
}
