//! Concrete types.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Buffer, Cooperative, EnumId, Handle, Image, Value};
use crate::lang::{Annotations, Scalar, UserAttribute};
use crate::source::{Span, index_type};

index_type!(Ty);
index_type!(StructId);

/// How values are laid out in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Std140,
    Std430,
    Scalar,
    C,
    /// The packing of Direct3D's constant buffers.
    Direct3D,
}

/// How what a device pointer points to is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointeeLayout {
    pub rule: Rule,
    /// If that is a matrix, or an array of them.
    pub row_major: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u32),
    /// An expression of specialisation constants, and its default value.
    Specialized(Value, u32),
    Unsized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar(Scalar),
    Void,
    Text,
    Vector(Scalar, u32),
    /// Rows and columns. A row is what SPIR-V calls a column.
    Matrix(Scalar, u32, u32),
    Array(Ty, Length),
    Struct(StructId),
    /// Into device memory, or else into shared memory.
    Pointer(Ty, Option<PointeeLayout>),
    /// A place. Addresses are never stored, so their storage class follows from where they start.
    Address(Ty),
    Handle(Handle),
    Object(Object),
    Cooperative(Cooperative),
}

/// What lives in a variable of its own, and can't be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    RayQuery,
    Hit,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub span: Span,
    pub ty: Ty,
    pub notes: Annotations,
    /// What its integers were declared as.
    pub enumeration: Option<EnumId>,
}

#[derive(Clone, Debug, Default)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
    /// An interface's value. `passes/existentials.rs` gives it all but its first field.
    pub is_dynamic: bool,
    /// Of its name, if the source declares it.
    pub span: Span,
    pub user_attributes: Vec<UserAttribute>,
}

bitflags::bitflags! {
    /// What a type has anywhere inside it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Holds: u8 {
        const DATA = 1;
        const HANDLE = 2;
        const OBJECT = 4;
        const DYNAMIC = 8;
        const POINTER = 16;
        const BOOL = 32;
        const UNSIZED = 64;
        const COOPERATIVE = 128;
        /// What only works once its origin is known.
        const OPAQUE = Self::HANDLE.bits() | Self::OBJECT.bits() | Self::DYNAMIC.bits() | Self::UNSIZED.bits();
    }
}

pub struct Types {
    shapes: IndexMap<Shape, Holds, FxBuildHasher>,
    structs: Vec<Rc<Struct>>,
}

impl Ty {
    pub const BOOL: Ty = Ty::scalar(Scalar::Bool);
    pub const INT: Ty = Ty::scalar(Scalar::I32);
    pub const UINT: Ty = Ty::scalar(Scalar::U32);
    pub const VOID: Ty = Ty(15);

    pub const fn scalar(scalar: Scalar) -> Ty {
        Ty(scalar as u32)
    }
}

impl Field {
    /// A block goes by its own name, not its instance's.
    pub fn opengl_name(&self) -> &str {
        self.notes.block.as_ref().map_or(&self.name, |block| &block.0)
    }

    pub fn plain(name: impl Into<String>, ty: Ty) -> Field {
        Field { name: name.into(), span: Span::default(), ty, notes: Annotations::default(), enumeration: None }
    }
}

impl Length {
    pub fn count(self) -> Option<u32> {
        match self {
            Length::Fixed(count) | Length::Specialized(_, count) => Some(count),
            Length::Unsized => None,
        }
    }
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Types { shapes: IndexMap::default(), structs: Vec::new() };
        for shape in Scalar::ALL.into_iter().chain(Scalar::SMALL_FLOATS).map(Shape::Scalar).chain([Shape::Void]) {
            types.intern(shape);
        }
        types
    }
}

impl Types {
    pub fn intern(&mut self, shape: Shape) -> Ty {
        if let Some(known) = self.shapes.get_index_of(&shape) {
            return Ty(known as u32);
        }
        // So that `part` needn't add a type.
        if let Shape::Matrix(scalar, _, columns) = shape {
            self.vector(scalar, columns);
        }
        Ty(self.shapes.insert_full(shape, self.contents(shape)).0 as u32)
    }

    fn contents(&self, shape: Shape) -> Holds {
        match shape {
            Shape::Scalar(Scalar::Bool) | Shape::Vector(Scalar::Bool, _) | Shape::Matrix(Scalar::Bool, ..) => {
                Holds::DATA | Holds::BOOL
            }
            Shape::Scalar(_) | Shape::Vector(..) | Shape::Matrix(..) => Holds::DATA,
            Shape::Void | Shape::Address(_) | Shape::Array(_, Length::Fixed(0)) => Holds::empty(),
            Shape::Array(element, Length::Unsized) => self.holds(element) | Holds::UNSIZED,
            Shape::Array(element, _) => self.holds(element),
            Shape::Struct(id) => {
                let record = &self.structs[id.index()];
                let inside: Holds = record.fields.iter().map(|field| self.holds(field.ty)).collect();
                if record.is_dynamic { inside | Holds::DYNAMIC } else { inside }
            }
            Shape::Pointer(_, Some(_)) => Holds::DATA | Holds::POINTER,
            Shape::Handle(_) => Holds::HANDLE,
            Shape::Cooperative(_) => Holds::DATA | Holds::COOPERATIVE,
            Shape::Object(_) | Shape::Text | Shape::Pointer(_, None) => Holds::OBJECT,
        }
    }

    pub fn get(&self, ty: Ty) -> Shape {
        *self.shapes.get_index(ty.index()).expect("a type comes from this table").0
    }

    pub fn all(&self) -> impl Iterator<Item = Shape> {
        self.shapes.keys().copied()
    }

    pub fn holds(&self, ty: Ty) -> Holds {
        self.shapes[ty.index()]
    }

    /// A struct starts empty, so that its fields can point to it.
    pub fn declare_struct(&mut self) -> Ty {
        self.structs.push(Rc::default());
        self.intern(Shape::Struct(StructId(self.structs.len() as u32 - 1)))
    }

    pub fn define_struct(&mut self, ty: Ty, record: Struct) -> Ty {
        let shape @ Shape::Struct(id) = self.get(ty) else { unreachable!("it came from `declare_struct`") };
        self.structs[id.index()] = Rc::new(record);
        self.shapes[ty.index()] = self.contents(shape);
        // An array of it may have been named through a pointer while it was still empty.
        for index in ty.index() + 1..self.shapes.len() {
            self.shapes[index] = self.contents(self.get(Ty(index as u32)));
        }
        ty
    }

    /// Gives its index. What types hold is out of date until [`Types::refresh`].
    pub fn add_field(&mut self, ty: Ty, field: Field) -> u32 {
        let Shape::Struct(id) = self.get(ty) else { unreachable!("only a struct has fields") };
        let fields = &mut Rc::make_mut(&mut self.structs[id.index()]).fields;
        fields.push(field);
        fields.len() as u32 - 1
    }

    pub fn refresh(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in 0..self.shapes.len() {
                let holds = self.contents(self.get(Ty(index as u32)));
                has_changed |= std::mem::replace(&mut self.shapes[index], holds) != holds;
            }
        }
    }

    pub fn add_struct(&mut self, name: &str, fields: Vec<Field>) -> Ty {
        let ty = self.declare_struct();
        self.define_struct(ty, Struct { name: name.into(), fields, ..Struct::default() })
    }

    pub fn record(&self, ty: Ty) -> Option<Rc<Struct>> {
        if let Shape::Struct(id) = self.get(ty) { Some(self.structs[id.index()].clone()) } else { None }
    }

    /// None, unless it is a struct.
    pub fn fields(&self, ty: Ty) -> &[Field] {
        if let Shape::Struct(id) = self.get(ty) { &self.structs[id.index()].fields } else { &[] }
    }

    pub fn is_dynamic(&self, ty: Ty) -> bool {
        matches!(self.get(ty), Shape::Struct(id) if self.structs[id.index()].is_dynamic)
    }

    pub fn is_struct(&self, ty: Ty) -> bool {
        matches!(self.get(ty), Shape::Struct(_))
    }

    pub fn has_data(&self, ty: Ty) -> bool {
        self.holds(ty).contains(Holds::DATA)
    }

    /// A vector of one is a scalar.
    pub fn vector(&mut self, scalar: Scalar, count: u32) -> Ty {
        self.intern(if count == 1 { Shape::Scalar(scalar) } else { Shape::Vector(scalar, count) })
    }

    pub fn array(&mut self, element: Ty, count: u32) -> Ty {
        self.intern(Shape::Array(element, Length::Fixed(count)))
    }

    pub fn address(&mut self, pointee: Ty) -> Ty {
        self.intern(Shape::Address(pointee))
    }

    pub fn pointee(&self, ty: Ty) -> Ty {
        match self.get(ty) {
            Shape::Address(pointee) | Shape::Pointer(pointee, _) => pointee,
            other => unreachable!("{other:?} is not an address"),
        }
    }

    pub fn scalar_of(&self, ty: Ty) -> Option<Scalar> {
        match self.get(ty) {
            Shape::Scalar(scalar) | Shape::Vector(scalar, _) | Shape::Matrix(scalar, ..) => Some(scalar),
            Shape::Cooperative(cooperative) => cooperative.element(),
            _ => None,
        }
    }

    pub fn cooperative(&self, ty: Ty) -> Option<Cooperative> {
        if let Shape::Cooperative(cooperative) = self.get(ty) { Some(cooperative) } else { None }
    }

    /// The scalar and the size of a vector or a scalar.
    pub fn lanes(&self, ty: Ty) -> Option<(Scalar, u32)> {
        match self.get(ty) {
            Shape::Scalar(scalar) => Some((scalar, 1)),
            Shape::Vector(scalar, count) => Some((scalar, count)),
            _ => None,
        }
    }

    pub fn with_scalar(&mut self, ty: Ty, scalar: Scalar) -> Ty {
        self.intern(match self.get(ty) {
            Shape::Vector(_, count) => Shape::Vector(scalar, count),
            Shape::Matrix(_, rows, columns) => Shape::Matrix(scalar, rows, columns),
            _ => Shape::Scalar(scalar),
        })
    }

    /// How many components, rows, elements or fields it has, if that is fixed.
    pub fn part_count(&self, ty: Ty) -> Option<u32> {
        match self.get(ty) {
            Shape::Vector(_, count) | Shape::Matrix(_, count, _) | Shape::Array(_, Length::Fixed(count)) => Some(count),
            Shape::Cooperative(Cooperative::Vector(_, count)) => Some(count),
            Shape::Struct(id) => Some(self.structs[id.index()].fields.len() as u32),
            _ => None,
        }
    }

    /// How many scalars, vectors and matrices it is made of.
    pub fn piece_count(&self, ty: Ty) -> u32 {
        match self.get(ty) {
            Shape::Array(element, Length::Fixed(count)) => self.piece_count(element).max(1).saturating_mul(count),
            Shape::Array(..) => u32::MAX,
            Shape::Struct(_) => {
                self.fields(ty).iter().map(|field| self.piece_count(field.ty)).fold(0, u32::saturating_add)
            }
            _ => 1,
        }
    }

    pub fn part(&self, ty: Ty, index: u32) -> Ty {
        match self.get(ty) {
            Shape::Vector(scalar, _) => Ty::scalar(scalar),
            Shape::Matrix(scalar, _, 1) => Ty::scalar(scalar),
            Shape::Matrix(scalar, _, columns) => {
                let row = self.shapes.get_index_of(&Shape::Vector(scalar, columns));
                Ty(row.expect("a matrix is interned with its row") as u32)
            }
            Shape::Array(element, _) => element,
            Shape::Struct(id) => self.structs[id.index()].fields[index as usize].ty,
            Shape::Cooperative(cooperative) if let Some(element) = cooperative.element() => Ty::scalar(element),
            other => unreachable!("{other:?} has no parts"),
        }
    }

    /// SPIR-V's matrices are of floats, and at least 2 by 2. The others are arrays of rows.
    pub fn is_native_matrix(&self, ty: Ty) -> bool {
        matches!(self.get(ty), Shape::Matrix(scalar, rows, columns) if scalar.is_float() && rows > 1 && columns > 1)
    }

    pub fn buffer(&self, ty: Ty) -> Option<Buffer> {
        if let Shape::Handle(Handle::Buffer(buffer)) = self.get(ty) { Some(buffer) } else { None }
    }

    /// What is inside all its arrays.
    pub fn innermost(&self, ty: Ty) -> Ty {
        if let Shape::Array(element, _) = self.get(ty) { self.innermost(element) } else { ty }
    }

    /// Whether it is a native matrix, or arrays of them.
    pub fn has_native_matrix(&self, ty: Ty) -> bool {
        self.is_native_matrix(self.innermost(ty))
    }

    pub fn handle(&self, ty: Ty) -> Option<Handle> {
        if let Shape::Handle(handle) = self.get(ty) { Some(handle) } else { None }
    }

    pub fn image(&self, ty: Ty) -> Option<Image> {
        if let Shape::Handle(Handle::Image(image) | Handle::Combined(image)) = self.get(ty) {
            Some(image)
        } else {
            None
        }
    }

    pub fn show(&self, ty: Ty) -> String {
        match self.get(ty) {
            Shape::Scalar(scalar) => scalar.name().into(),
            Shape::Void => "void".into(),
            Shape::Text => "string".into(),
            Shape::Vector(scalar, count) => format!("{}{count}", scalar.name()),
            Shape::Matrix(scalar, rows, columns) => format!("{}{rows}x{columns}", scalar.name()),
            Shape::Array(element, length) => {
                format!("{}[{}]", self.show(element), length.count().map(|it| it.to_string()).unwrap_or_default())
            }
            Shape::Struct(id) => self.structs[id.index()].name.clone(),
            Shape::Pointer(pointee, _) => format!("{}*", self.show(pointee)),
            Shape::Address(pointee) => format!("&{}", self.show(pointee)),
            Shape::Handle(Handle::Image(_) | Handle::Combined(_)) => "texture".into(),
            Shape::Handle(Handle::Sampler) => "sampler".into(),
            Shape::Handle(Handle::Buffer(_)) => "buffer".into(),
            Shape::Handle(_) => "resource".into(),
            Shape::Object(_) => "ray query or hit object".into(),
            Shape::Cooperative(cooperative) => cooperative.name().into(),
        }
    }
}
