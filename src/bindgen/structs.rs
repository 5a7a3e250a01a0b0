//! `#[repr(C)]` structs whose every byte is a field, so that they can derive `bytemuck::Pod`.

use heck::{ToShoutySnakeCase, ToSnakeCase};

use super::indented;
use super::names::{Names, type_name};
use super::sharing::Scope;
use crate::reflect::{Field, Reflection, Scalar, Type};
use crate::source::Span;

/// A type as Rust has it.
#[derive(Clone)]
pub struct Rust {
    pub name: String,
    /// The same in every module.
    path: String,
    pub size: u32,
    pub align: u32,
}

pub struct Member {
    pub name: String,
    /// Whole lines.
    pub comment: String,
    pub offset: u32,
    pub ty: Rust,
}

/// A struct that is yet to be written.
pub struct Outline<'o> {
    pub name: &'o str,
    pub comment: &'o str,
    pub members: &'o [Member],
    pub size: u32,
}

pub struct Structs<'r, 's> {
    reflection: &'r Reflection,
    pub scope: &'r mut Scope<'s>,
    pub names: Names,
    /// By index in the reflection: the name, and the rest once it is written.
    declared: Vec<(String, Option<Rust>)>,
    /// Elements with the padding that follows them in an array, by their type and stride.
    padded: Vec<(String, u32, Rust)>,
    text: String,
}

/// Rust has no stable `f16`, so a half or a smaller float is its bits.
pub fn scalar(scalar: Scalar) -> Rust {
    let name = match scalar {
        Scalar::F16 | Scalar::BFloat16 | Scalar::E4M3 | Scalar::E5M2 => format!("u{}", 8 * scalar.bytes()),
        _ => format!("{scalar:?}").to_lowercase(),
    };
    Rust { path: name.clone(), name, size: scalar.bytes(), align: scalar.bytes() }
}

pub fn array(element: &Rust, count: u32) -> Rust {
    Rust {
        name: format!("[{}; {count}]", element.name),
        path: format!("[{}; {count}]", element.path),
        size: element.size * count,
        align: element.align,
    }
}

impl<'r, 's> Structs<'r, 's> {
    pub fn new(reflection: &'r Reflection, scope: &'r mut Scope<'s>) -> Self {
        let mut names = Names::default();
        // The derived `Pod` declares a struct of this name.
        names.unique("TypeWithoutPadding".into());
        let declared = reflection.structs.iter().map(|it| (names.unique(type_name(&it.name)), None)).collect();
        Structs { reflection, scope, names, declared, padded: Vec::new(), text: String::new() }
    }

    /// Words for it, and its type as a module inside this one names it.
    pub fn of_buffer(&mut self, contents: &Type) -> (&'static str, String) {
        let (what, ty) = match contents {
            Type::Array { element, count: None, stride } => {
                ("One element of the buffer.", self.element(element, *stride))
            }
            _ => ("What the buffer holds.", self.ty(contents)),
        };
        let start = ty.name.find(char::is_alphabetic).filter(|&at| !ty.name[at..].starts_with(char::is_lowercase));
        let start = start.map(|at| ty.name[..at].trim_end_matches(|c| c != '[').len());
        (what, start.map_or(ty.name.clone(), |at| format!("{}super::{}", &ty.name[..at], &ty.name[at..])))
    }

    /// Also writes the structs that only pointers lead to.
    pub fn finish(&mut self) -> String {
        (0..self.declared.len()).for_each(|index| drop(self.record(index)));
        std::mem::take(&mut self.text)
    }

    fn ty(&mut self, ty: &Type) -> Rust {
        match *ty {
            Type::Scalar(element) => scalar(element),
            Type::Vector(element, count) => array(&scalar(element), count),
            Type::Matrix { scalar: element, rows, columns, row_major, stride } => {
                array(&array(&scalar(element), stride / element.bytes()), if row_major { rows } else { columns })
            }
            Type::Array { ref element, count, stride } => array(&self.element(element, stride), count.unwrap_or(0)),
            Type::Struct(index) => self.record(index),
            Type::Pointer(_) => scalar(Scalar::U64),
        }
    }

    fn element(&mut self, element: &Type, stride: u32) -> Rust {
        let ty = self.ty(element);
        if ty.size >= stride {
            return ty;
        }
        if let Some(known) = self.padded.iter().find(|it| (&it.0, it.1) == (&ty.name, stride)) {
            return known.2.clone();
        }
        let name = self.names.unique(format!("Padded{}", type_name(&ty.name.replace("; ", "x"))));
        let value =
            Member { name: "value".into(), comment: "/// The element itself.\n".into(), offset: 0, ty: ty.clone() };
        let comment = "/// An array's element, with the padding that follows it.\n";
        let conversion = format!(
            "impl ::core::convert::From<{0}> for {name} {{\n    fn from(value: {0}) -> Self {{\n        Self {{ value, ..::bytemuck::Zeroable::zeroed() }}\n    }}\n}}\n",
            ty.name
        );
        let outline = Outline { name: &name, comment, members: &[value], size: stride };
        let padded = self.declare(&outline, "", Span::default(), &conversion);
        self.padded.push((ty.name, stride, padded.clone()));
        padded
    }

    fn record(&mut self, index: usize) -> Rust {
        let name = self.declared[index].0.clone();
        let record = &self.reflection.structs[index];
        if let Some(known) = &self.declared[index].1 {
            return known.clone();
        }
        let mut fields: Vec<_> = record.fields.iter().collect();
        fields.sort_by_key(|field| field.offset);
        let mut names = Names::default();
        let mut members = Vec::new();
        let mut size = record.size;
        let mut tail = String::new();
        for (position, field) in fields.iter().enumerate() {
            if let Type::Array { element, count: None, stride } = &field.ty {
                let element = self.element(element, *stride).name;
                let constant = names.unique(field.name.to_shouty_snake_case());
                tail = format!(
                    "impl {name} {{\n    /// Where the `{element}`s start that fill the rest of the buffer.\n    pub const {constant}_OFFSET: usize = {};\n}}\n",
                    field.offset
                );
                size = field.offset;
            } else {
                let room = fields.get(position + 1).map_or(record.size, |next| next.offset) - field.offset;
                self.members(field, record.span, room, &mut names, &mut members);
            }
        }
        let comment = self.scope.comment(record.span, Span::default(), &format!("The shader's `{}`.", record.name));
        // A block of loose parameters is at home where they are.
        let span = record.span.or(record.fields.first().map_or(record.span, |first| first.span));
        let written = self.declare(
            &Outline { name: &name, comment: &comment, members: &members, size },
            &record.name,
            span,
            &tail,
        );
        self.declared[index].1.insert(written).clone()
    }

    /// Some layouts put the next field in an array's last padding, so there the last element is a member of its own.
    fn members(&mut self, field: &Field, holder: Span, room: u32, names: &mut Names, members: &mut Vec<Member>) {
        let (name, ty) = (field.name.to_snake_case(), self.ty(&field.ty));
        let comment = match field.ty {
            Type::Pointer(_) => format!("`{}`, as a device address.", field.type_name),
            Type::Matrix { row_major, .. } => {
                format!("`{}`, by {}.", field.type_name, if row_major { "rows" } else { "columns" })
            }
            _ if let Some(index) = field.enumeration => {
                format!("`{}`, holding `{}`.", field.type_name, self.reflection.enums[index].name)
            }
            _ => format!("`{}`.", field.type_name),
        };
        let comment = self.scope.comment(field.span, holder, &comment);
        let (element, count, stride) = match field.ty {
            _ if ty.size <= room => {
                return members.push(Member { name: names.unique(name), comment, offset: field.offset, ty });
            }
            Type::Array { ref element, count, stride } => ((**element).clone(), count.unwrap_or(1), stride),
            Type::Matrix { scalar, rows, columns, row_major: true, stride } => {
                (Type::Vector(scalar, columns), rows, stride)
            }
            Type::Matrix { scalar, rows, columns, stride, .. } => (Type::Vector(scalar, rows), columns, stride),
            _ => unreachable!("only arrays and matrices end in padding that others may use"),
        };
        let most = array(&self.element(&element, stride), count - 1);
        let taken = stride * (count - 1);
        members.push(Member {
            name: names.unique(name),
            comment: comment + "/// The last is the next field.\n",
            offset: field.offset,
            ty: most,
        });
        let last =
            Field { name: format!("{}_last", field.name), ty: element, offset: field.offset + taken, ..field.clone() };
        self.members(&last, holder, room - taken, names, members);
    }

    /// Writes the struct and `more`, unless an earlier module has the same one of the source's, laid out alike.
    fn declare(&mut self, outline: &Outline<'_>, source_name: &str, span: Span, more: &str) -> Rust {
        let members = outline.members.iter().map(|it| format!("{} {} {};", it.name, it.offset, it.ty.path));
        let shape = format!("{source_name} {} {}", outline.size, members.collect::<String>());
        let home = self.scope.settle(outline.name, span, &shape);
        let (text, align) = outline.write();
        self.text += &home.import.unwrap_or(text + more);
        Rust { name: outline.name.into(), path: home.path, size: outline.size, align }
    }
}

impl Outline<'_> {
    /// Its text and its alignment.
    pub fn write(&self) -> (String, u32) {
        let &Outline { name, comment, members, size } = self;
        let natural = members.iter().map(|it| it.ty.align).max().unwrap_or(1);
        // Scalar layout may put a field, or the end, where Rust's own alignment wouldn't.
        let fits = |align: &u32| {
            size.is_multiple_of(*align) && members.iter().all(|it| it.offset.is_multiple_of(it.ty.align.min(*align)))
        };
        let align = [8, 4, 2, 1].into_iter().filter(|&align| align <= natural).find(fits).unwrap_or(1);
        let packed = if align < natural { format!(", packed({align})") } else { String::new() };

        let padding = |from: u32, to: u32| {
            if from < to { format!("    pub _padding{from}: [u8; {}],\n", to - from) } else { String::new() }
        };
        let mut body = String::new();
        let mut checks = String::new();
        let mut end = 0;
        for Member { name: member, comment, offset, ty } in members {
            body += &format!("{}{}    pub {member}: {},\n", padding(end, *offset), indented(comment), ty.name);
            checks += &format!("    ::core::assert!(::core::mem::offset_of!({name}, {member}) == {offset});\n");
            end = offset + ty.size;
        }
        let text = format!(
            "
{comment}#[repr(C{packed})]
#[derive(Clone, Copy, Debug, PartialEq, ::bytemuck::Pod, ::bytemuck::Zeroable)]
pub struct {name} {{
{body}{}}}
const _: () = {{
{checks}    ::core::assert!(::core::mem::size_of::<{name}>() == {size});
}};
impl ::core::default::Default for {name} {{
    fn default() -> Self {{
        ::bytemuck::Zeroable::zeroed()
    }}
}}
",
            padding(end, size)
        );
        (text, align)
    }
}
