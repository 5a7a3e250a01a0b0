//! The rules on which Slang, HLSL and GLSL differ.

use super::{EntryRules, Flags};

/// The language of the input files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Slang, which includes most of HLSL.
    Slang,
    /// GLSL.
    Glsl,
    /// HLSL 2021, and the rest of Slang.
    Hlsl,
}

/// The defaults of DXC and glslang for HLSL, where they aren't slangc's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DxcRules {
    /// `-HV`, as `__HLSL_VERSION` tells it.
    pub version: u32,
    /// `-enable-16bit-types`: `half` and `min16float` have 16 bits. Otherwise both have 32.
    pub narrow_types: bool,
    /// Otherwise `SV_VertexID` is Vulkan's index, which includes the draw's first vertex.
    pub subtracts_base_vertex: bool,
    /// The same for `SV_InstanceID`.
    pub subtracts_base_instance: bool,
    /// `-fvk-auto-shift-bindings`: a shift also moves the resources that have no register.
    pub shifts_all_bindings: bool,
    /// `-fspv-enable-maximal-reconvergence`.
    pub reconverges: bool,
    /// `-fspv-use-legacy-buffer-matrix-order`: byte-address buffers hold their matrices by rows.
    pub row_major_bytes: bool,
    /// The binding and the set of `ResourceDescriptorHeap`. By default it has the first binding of set 0 that is free.
    pub resource_heap: Option<(u32, u32)>,
    /// The same for `SamplerDescriptorHeap`.
    pub sampler_heap: Option<(u32, u32)>,
}

impl Default for DxcRules {
    fn default() -> Self {
        DxcRules {
            version: 2021,
            narrow_types: false,
            subtracts_base_vertex: false,
            subtracts_base_instance: false,
            shifts_all_bindings: false,
            reconverges: false,
            row_major_bytes: false,
            resource_heap: None,
            sampler_heap: None,
        }
    }
}

pub struct Dialect {
    /// It decides which qualifiers and attributes there are.
    pub language: Language,
    /// Arithmetic on `mediump` or `min16float` values may be done in 16 bits.
    pub has_precisions: bool,
    /// A precision is part of a type: overloads may differ in it, and a cast sets it.
    pub precisions_are_types: bool,
    /// It has C++'s templates, and members that are defined outside their struct.
    pub has_templates: bool,
    /// A variable hides a struct of its name from its declaration on, and `using` may name one declaration.
    pub has_cpp_names: bool,
    /// `[unroll]` is carried out where a texel offset needs that to be constant.
    pub unrolls_for_offsets: bool,
    /// A method changes its object if its body does, without saying so.
    pub infers_mutation: bool,
    /// A plain enum's cases are seen around it, and two enums mix as integers.
    pub unscoped_enums: bool,
    /// A vector or a matrix loses its last components wherever fewer are wanted.
    pub truncates: bool,
    /// A `static` may hold a resource, and a `static const` may be computed from uniforms. Any other global is a uniform.
    pub loose_statics: bool,
    /// `*` on a matrix is the product, `==` gives one `bool`, and a scalar fills a matrix's diagonal.
    pub linear_algebra: bool,
    /// A shader's function hides the library's of that name, unless the language has that one too.
    pub hides_library: bool,
    /// The files of a program are its stages. They share prototypes, uniforms, structs and varyings by name.
    pub links_by_name: bool,
    /// A prototype is met only by an `export`, or in a module that imports or is imported by its own.
    pub strict_modules: bool,
    /// `abs` of an unsigned value is that value. Otherwise its bits are read as signed.
    pub unsigned_abs: bool,
    /// `main` is the entry point, and the file's `in` and `out` variables and blocks are its interface.
    pub file_is_stage: bool,
    pub swizzles: &'static [&'static str],
    /// A literal of 32 bits without a suffix is an `int`, even if that makes it negative.
    pub wraps_literals: bool,
    /// One `l` makes an integer literal 64 bits wide.
    pub long_is_wide: bool,
    /// An `out` or `inout` argument is always copied, so the function can't see it change under another name.
    pub copies_outputs: bool,
    /// A vector's or a matrix's constructor may be given more than it needs, and never less.
    pub surplus_components: bool,
    /// An initialiser list is taken apart into scalars, which are dealt out in order. So is a struct or an array in a cast.
    pub flat_lists: bool,
    /// A global is a variable unless it is `uniform`, and `const` needs no `static`.
    pub plain_globals: bool,
    /// An `out` argument converts between any numeric types.
    pub converts_outputs: bool,
    /// Only conversions that keep the value are the language's own. The others are a last resort.
    pub only_widens: bool,
    /// A call sees only the overloads that are declared before it.
    pub overloads_in_order: bool,
    /// `a % b` has the sign of `b`.
    pub floors_remainders: bool,
    /// `if (a = b)` is meant as it is written.
    pub assigns_in_conditions: bool,
    /// A modifier in the wrong place is an error wherever it is one in slangc.
    pub strict_places: bool,
    /// What is written through a buffer's subscript needs an index that is an integer already.
    pub strict_indices: bool,
    /// What C's kin let pass is an error, as in slangc: `1f`, `++` on a `bool`, `typedef const`, `{}` for a resource.
    pub strict_forms: bool,
    /// The order of matrices that name none. GLSL's columns are our rows.
    pub matrix_order: Flags,
    pub entry_rules: EntryRules,
}

const SLANG: Dialect = Dialect {
    language: Language::Slang,
    precisions_are_types: false,
    has_templates: false,
    has_cpp_names: false,
    unrolls_for_offsets: false,
    infers_mutation: false,
    unscoped_enums: false,
    truncates: false,
    loose_statics: false,
    has_precisions: false,
    linear_algebra: false,
    hides_library: false,
    links_by_name: false,
    file_is_stage: false,
    unsigned_abs: false,
    strict_modules: true,
    swizzles: &["xyzw", "rgba"],
    wraps_literals: false,
    long_is_wide: false,
    copies_outputs: false,
    surplus_components: false,
    flat_lists: false,
    plain_globals: false,
    converts_outputs: false,
    only_widens: false,
    overloads_in_order: false,
    floors_remainders: false,
    assigns_in_conditions: false,
    strict_places: true,
    strict_indices: true,
    strict_forms: true,
    matrix_order: Flags::empty(),
    entry_rules: EntryRules::SLANG,
};

const HLSL: Dialect = Dialect {
    language: Language::Hlsl,
    precisions_are_types: true,
    has_templates: true,
    has_cpp_names: true,
    unrolls_for_offsets: true,
    infers_mutation: true,
    unscoped_enums: true,
    truncates: true,
    loose_statics: true,
    converts_outputs: true,
    has_precisions: true,
    long_is_wide: true,
    flat_lists: true,
    assigns_in_conditions: true,
    strict_places: false,
    strict_indices: false,
    strict_forms: false,
    strict_modules: false,
    unsigned_abs: true,
    entry_rules: EntryRules::HLSL,
    ..SLANG
};

const GLSL: Dialect = Dialect {
    language: Language::Glsl,
    precisions_are_types: false,
    has_templates: false,
    has_cpp_names: false,
    unrolls_for_offsets: false,
    infers_mutation: false,
    unscoped_enums: false,
    truncates: false,
    loose_statics: false,
    has_precisions: true,
    linear_algebra: true,
    hides_library: true,
    links_by_name: true,
    file_is_stage: true,
    unsigned_abs: false,
    strict_modules: false,
    swizzles: &["xyzw", "rgba", "stpq"],
    wraps_literals: true,
    long_is_wide: true,
    copies_outputs: true,
    surplus_components: true,
    flat_lists: false,
    plain_globals: true,
    converts_outputs: true,
    only_widens: true,
    overloads_in_order: true,
    floors_remainders: true,
    assigns_in_conditions: true,
    strict_places: false,
    strict_indices: false,
    strict_forms: false,
    matrix_order: Flags::ROW_MAJOR,
    entry_rules: EntryRules::GLSL,
};

impl Language {
    pub(crate) fn dialect(self) -> &'static Dialect {
        match self {
            Language::Slang => &SLANG,
            Language::Hlsl => &HLSL,
            Language::Glsl => &GLSL,
        }
    }
}
