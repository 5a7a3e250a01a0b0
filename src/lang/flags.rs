//! What keywords and attributes say of a declaration.

impl Flags {
    /// Both sets, but a matrix's order is the later one's.
    pub fn overridden_by(self, later: Flags) -> Flags {
        let replaced = if later.intersects(Flags::MATRIX_ORDER) { Flags::MATRIX_ORDER } else { Flags::empty() };
        (self - replaced) | later
    }
}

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
        const PER_PRIMITIVE = 1 << 50;
        const NON_UNIFORM = 1 << 51;
        /// `type_param`, which `-specialize` gives its type.
        const GLOBAL_GENERIC = 1 << 52;
        /// A resource that the fragments of one pixel use in turn.
        const RASTERIZER_ORDERED = 1 << 60;
        const NO_DIFF = 1 << 53;
        /// The struct of a lambda.
        const CLOSURE = 1 << 54;
        /// No one wrote it, so no rule is checked of it.
        const GENERATED = 1 << 55;
        /// An input or an output that a whole patch shares.
        const PATCH = 1 << 56;
        /// `mediump` or `min16float`: a device may compute it in 16 bits.
        const RELAXED = 1 << 57;
        /// `highp`, whatever the default precision is.
        const FULL_PRECISION = 1 << 58;
        /// HLSL's `half` where it has 32 bits. Only overloads tell it from `float`.
        const WIDE_HALF = 1 << 59;

        /// What parts HLSL's types that are stored alike.
        const PRECISION = Self::RELAXED.bits() | Self::WIDE_HALF.bits();

        const INTERPOLATION = Self::FLAT.bits() | Self::NOPERSPECTIVE.bits() | Self::CENTROID.bits() | Self::SAMPLE.bits()
            | Self::PERVERTEX.bits();
        const MATRIX_ORDER = Self::ROW_MAJOR.bits() | Self::COLUMN_MAJOR.bits();
        const MEMORY = Self::COHERENT.bits() | Self::VOLATILE.bits() | Self::READONLY.bits() | Self::WRITEONLY.bits()
            | Self::RASTERIZER_ORDERED.bits();
        /// What stays with a type when it is given a name, or is a generic argument.
        const OF_TYPES = Self::MATRIX_ORDER.bits() | Self::MEMORY.bits() | Self::INTERPOLATION.bits() | Self::UNORM.bits()
            | Self::SNORM.bits() | Self::PRECISE.bits() | Self::INVARIANT.bits() | Self::PER_PRIMITIVE.bits()
            | Self::PRECISION.bits();
        /// What meets its other half in another module, by name.
        const LINKED = Self::EXTERN.bits() | Self::EXPORT.bits();
        const VISIBILITY = Self::PUBLIC.bits() | Self::INTERNAL.bits() | Self::PRIVATE.bits();
        const MESH_OUTPUT = Self::VERTICES.bits() | Self::INDICES.bits() | Self::PRIMITIVES.bits();
        const PRIMITIVE = Self::POINT.bits() | Self::LINE.bits() | Self::TRIANGLE.bits() | Self::LINE_ADJACENCY.bits()
            | Self::TRIANGLE_ADJACENCY.bits();
    }
}
