//! Modifier keywords, and access to attributes.

use super::Checker;
use super::decls::DeclId;
use crate::source::Interner;
use crate::syntax::ast::{ExprKind, Exprs, Ident, Modifier, Modifiers};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u64 {
        const IN = 1;
        const OUT = 1 << 1;
        const CONST = 1 << 2;
        const STATIC = 1 << 3;
        const UNIFORM = 1 << 4;
        const PUBLIC = 1 << 5;
        const INTERNAL = 1 << 6;
        const PRIVATE = 1 << 7;
        const EXTERN = 1 << 8;
        const EXPORT = 1 << 9;
        const GROUPSHARED = 1 << 10;
        const FLAT = 1 << 11;
        const NOPERSPECTIVE = 1 << 12;
        const CENTROID = 1 << 13;
        const SAMPLE = 1 << 14;
        const PERVERTEX = 1 << 15;
        const ROW_MAJOR = 1 << 16;
        const COLUMN_MAJOR = 1 << 17;
        const PRECISE = 1 << 18;
        const VOLATILE = 1 << 19;
        const COHERENT = 1 << 20;
        const UNORM = 1 << 21;
        const SNORM = 1 << 22;
        const REF = 1 << 23;
        const CONSTREF = 1 << 24;
        const OVERRIDE = 1 << 25;
        const POSTFIX = 1 << 26;
        const UNSIGNED = 1 << 27;
        const CONSTEXPR = 1 << 28;
        const POINT = 1 << 29;
        const LINE = 1 << 30;
        const TRIANGLE = 1 << 31;
        const LINE_ADJACENCY = 1 << 32;
        const TRIANGLE_ADJACENCY = 1 << 33;
        const VERTICES = 1 << 34;
        const INDICES = 1 << 35;
        const PRIMITIVES = 1 << 36;
        const PAYLOAD = 1 << 37;
        const READONLY = 1 << 38;
        const WRITEONLY = 1 << 39;
        const BUFFER = 1 << 40;
        const INVARIANT = 1 << 41;
        const MUTATING = 1 << 42;
        const NONMUTATING = 1 << 43;
        const IMPLICIT = 1 << 44;
        /// A function that stands for an instruction, or a type that the compiler knows.
        const INTRINSIC = 1 << 45;
        const INLINE = 1 << 46;
        const NOINLINE = 1 << 47;
        const DEPRECATED = 1 << 48;
        const DYN = 1 << 49;

        const INTERPOLATION = Self::FLAT.bits() | Self::NOPERSPECTIVE.bits() | Self::CENTROID.bits() | Self::SAMPLE.bits()
            | Self::PERVERTEX.bits();
        const MATRIX_ORDER = Self::ROW_MAJOR.bits() | Self::COLUMN_MAJOR.bits();
        const VISIBILITY = Self::PUBLIC.bits() | Self::INTERNAL.bits() | Self::PRIVATE.bits();
        const MESH_OUTPUT = Self::VERTICES.bits() | Self::INDICES.bits() | Self::PRIMITIVES.bits();
        const PRIMITIVE = Self::POINT.bits() | Self::LINE.bits() | Self::TRIANGLE.bits() | Self::LINE_ADJACENCY.bits()
            | Self::TRIANGLE_ADJACENCY.bits();
    }
}

impl Flags {
    #[rustfmt::skip]
    pub fn of_keyword(word: &str) -> Flags {
        match word {
            "in" | "attribute" => Self::IN, "out" => Self::OUT, "inout" => Self::IN | Self::OUT, "const" => Self::CONST,
            "static" => Self::STATIC, "uniform" => Self::UNIFORM, "public" => Self::PUBLIC, "internal" => Self::INTERNAL,
            "private" => Self::PRIVATE, "extern" => Self::EXTERN, "export" => Self::EXPORT,
            "groupshared" | "shared" => Self::GROUPSHARED, "nointerpolation" | "flat" => Self::FLAT,
            "noperspective" => Self::NOPERSPECTIVE, "centroid" => Self::CENTROID, "sample" => Self::SAMPLE,
            "pervertex" | "pervertexEXT" => Self::PERVERTEX, "row_major" => Self::ROW_MAJOR, "column_major" => Self::COLUMN_MAJOR,
            "precise" => Self::PRECISE, "volatile" => Self::VOLATILE, "globallycoherent" | "coherent" => Self::COHERENT,
            "unorm" => Self::UNORM, "snorm" => Self::SNORM, "__ref" => Self::REF, "__constref" => Self::CONSTREF,
            "override" => Self::OVERRIDE, "__postfix" => Self::POSTFIX, "unsigned" => Self::UNSIGNED,
            "constexpr" => Self::CONSTEXPR, "point" => Self::POINT, "line" => Self::LINE, "triangle" => Self::TRIANGLE,
            "lineadj" => Self::LINE_ADJACENCY, "triangleadj" => Self::TRIANGLE_ADJACENCY, "vertices" => Self::VERTICES,
            "indices" => Self::INDICES, "primitives" => Self::PRIMITIVES, "payload" => Self::PAYLOAD,
            "readonly" => Self::READONLY, "writeonly" => Self::WRITEONLY, "buffer" => Self::BUFFER,
            "invariant" => Self::INVARIANT, "dyn" => Self::DYN,
            _ => Self::empty(),
        }
    }

    fn of_attribute(name: &str) -> Flags {
        match name {
            "mutating" => Self::MUTATING,
            "nonmutating" => Self::NONMUTATING,
            "__readonly" => Self::READONLY | Self::NONMUTATING,
            "__ref" => Self::REF,
            "constref" => Self::CONSTREF,
            "__implicit_conversion" => Self::IMPLICIT,
            "__builtin" | "__spirv" | "__glsl" | "vk_spirv_instruction" | "__intrinsic_op" => Self::INTRINSIC,
            "ForceInline" | "__unsafeForceInlineEarly" => Self::INLINE,
            "noinline" => Self::NOINLINE,
            "deprecated" | "RemovedSince" => Self::DEPRECATED,
            _ => Self::empty(),
        }
    }

    pub fn of(modifiers: Modifiers<'_>, names: &Interner) -> Flags {
        let flags = |modifier: &Modifier<'_>| match modifier {
            Modifier::Keyword(word) if &names[word.name] == "__implicit_conversion" => Flags::IMPLICIT,
            Modifier::Keyword(word) => Flags::of_keyword(&names[word.name]),
            Modifier::Attribute(name, _) | Modifier::Called(name, _) => Flags::of_attribute(&names[name.name]),
            Modifier::Generic(_) => Flags::empty(),
        };
        modifiers.iter().map(flags).collect()
    }
}

impl<'a> Checker<'a> {
    /// Letter case doesn't count in an attribute's name.
    pub fn find_attribute(&self, modifiers: Modifiers<'a>, wanted: &str) -> Option<(Ident, Exprs<'a>)> {
        modifiers.iter().find_map(|modifier| match *modifier {
            Modifier::Attribute(name, arguments) | Modifier::Called(name, arguments) => {
                self.text(name.name).eq_ignore_ascii_case(wanted).then_some((name, arguments))
            }
            _ => None,
        })
    }

    pub fn has_attribute(&self, decl: DeclId, name: &str) -> bool {
        self.find_attribute(self[decl].modifiers, name).is_some()
    }

    /// For each attribute of that name, the arguments that are plain names.
    pub fn attribute_words(&self, decl: DeclId, name: &str) -> impl Iterator<Item = Vec<&str>> {
        let word = |argument: &crate::syntax::ast::ExprRef<'a>| {
            if let ExprKind::Name(word) = argument.kind { Some(self.text(word)) } else { None }
        };
        let attributes = self[decl].modifiers.chunks(1).filter_map(move |one| self.find_attribute(one, name));
        attributes.map(move |(_, arguments)| arguments.iter().filter_map(word).collect())
    }

    /// The attribute's first argument, if that is a string.
    pub fn attribute_text(&self, decl: DeclId, name: &str) -> Option<&'a str> {
        match self.find_attribute(self[decl].modifiers, name)?.1.first()?.kind {
            ExprKind::String(text) => Some(text),
            _ => None,
        }
    }

    /// The entries of all `layout(…)` qualifiers, each with its value if it has one.
    pub fn layout_qualifiers(&self, modifiers: Modifiers<'a>) -> Vec<(Ident, Option<crate::syntax::ast::ExprRef<'a>>)> {
        let entries = modifiers.iter().flat_map(|modifier| match *modifier {
            Modifier::Called(name, entries) if self.text(name.name) == "layout" => entries,
            _ => &[],
        });
        let split = entries.filter_map(|&entry| {
            let (key, value) =
                if let ExprKind::Assign(None, key, value) = entry.kind { (key, Some(value)) } else { (entry, None) };
            if let ExprKind::Name(name) = key.kind { Some((Ident { name, span: key.span }, value)) } else { None }
        });
        split.collect()
    }
}
