//! The keywords that qualify a declaration.

use super::*;

const FORBIDS: &str = "it only forbids some uses";
const VISIBILITY: &str = "it only says who may name this";
const LINKAGE: &str = "it matters only when another module has the same name";
const PRECISION: &str = "only GLSL's arithmetic on floats is marked, and a device may always compute at full precision";
const OTHER_TARGETS: &str = "it speaks to slangc's other targets";

const VISIBLE: Word = word("", DECLARATIONS).tolerated(DECLARED_INSIDE).traceless(VISIBILITY);
const LINKED: Word = word("", DECLARATIONS).tolerated(DECLARED_INSIDE).traceless(LINKAGE);
const DIRECTION: Word = word("", places!(Places::PARAMETER, Places::VARYING));
const INTERPOLATED: Word = word("", places!(INTERFACE_PARTS, CODE, Places::TYPE_USE))
    .tolerated(GLOBALS)
    .refused_in_slang(CODE)
    .traceless_in(CODE, "a result is an output, and only a fragment's inputs are interpolated");
const PLAINLY_INTERPOLATED: Word = INTERPOLATED.weak().traceless("it is the default");
const ORDER: Word = word("", places!(VALUES, CODE, Places::TYPE_USE))
    .tolerated(Places::BLOCK)
    .refused_in_slang(CODE)
    .of(Subject::Matrices)
    .traceless_in(
        places!(Places::LOCAL, Places::STATIC, Places::VARYING, CODE),
        "only a matrix in a buffer has an order",
    );
const MEMORY: Word = word("", places!(RESOURCES, Places::STATIC, Places::LOCAL, Places::TYPE_USE))
    .tolerated(Places::VARYING)
    .of(Subject::Memory)
    .traceless_in(
        places!(Places::STATIC, Places::LOCAL, Places::TYPE_USE),
        "shared memory is coherent already, and only a resource has accesses to qualify",
    );
const NORMALIZED: Word = word("", places!(VARIABLES, CODE, Places::TYPE_USE))
    .traceless_in(places!(VARIABLES, CODE), "only a texel has a format");
const PRECISION_HINT: Word = word("", places!(VARIABLES, CODE, Places::TYPE_USE)).everywhere().traceless(PRECISION);
const STAGE_PART: Word = word("", Places::PARAMETER).weak().tolerated(places!(DECLARATIONS, Places::LOCAL));
const STAGE_DATA: Word = word("", Places::STATIC).weak().exclusive_to(Dialects::Glsl);
const GLSL_HINT: Word = word("", places!(VARIABLES, CODE))
    .weak()
    .exclusive_to(Dialects::Glsl)
    .traceless("it is a hint that no driver needs");
const BY_REFERENCE: Word = word("", Places::PARAMETER).tolerated(GLOBALS);
const EXISTENTIAL: Word =
    word("", places!(VARIABLES, CODE, Places::INTERFACE, Places::TYPE_USE)).weak().traceless(FORBIDS);
const FOREIGN: Word = word("", places!(DECLARATIONS, Places::PARAMETER)).called().traceless(OTHER_TARGETS);

#[rustfmt::skip]
pub const ROWS: &[Word] = &[
    word("in", places!(DIRECTION.places, Places::DEFAULTS)).sets(Flags::IN).everywhere()
        .traceless_in(places!(Places::PARAMETER, Places::DEFAULTS), "it is the default, or says what `layout` is about"),
    word("out", places!(DIRECTION.places, Places::DEFAULTS)).sets(Flags::OUT).everywhere()
        .traceless_in(Places::DEFAULTS, "it says what `layout` is about"),
    DIRECTION.spelled("inout").sets(Flags::IN.union(Flags::OUT)).everywhere(),
    word("attribute", Places::VARYING).sets(Flags::IN).weak().everywhere(),
    word("varying", places!(Places::VARYING, Places::DEFAULTS)).weak().only(Dialects::Glsl)
        .traceless_in(Places::DEFAULTS, "it says what `layout` is about"),
    word("const", places!(VARIABLES, CODE, Places::PROPERTY, TYPES, Places::TYPE_USE)).sets(Flags::CONST).everywhere().traceless(FORBIDS),
    word("constexpr", places!(VARIABLES, CODE, Places::PROPERTY)).sets(Flags::CONSTEXPR).traceless(FORBIDS),
    word("static", places!(DECLARATIONS, Places::LOCAL)).sets(Flags::STATIC).tolerated(Places::PARAMETER)
        .traceless_in(places!(CODE, Places::PROPERTY, TYPES, Places::BLOCK), "it only forbids the use of `this`, or hides a name"),
    word("uniform", places!(Places::UNIFORM, Places::BLOCK, Places::PARAMETER, Places::FIELD, Places::DEFAULTS)).sets(Flags::UNIFORM).everywhere()
        .traceless_in(places!(Places::UNIFORM, Places::BLOCK, Places::FIELD, Places::DEFAULTS), "it is the default there"),
    word("buffer", places!(Places::BLOCK, Places::DEFAULTS)).sets(Flags::BUFFER).weak().everywhere()
        .traceless_in(Places::DEFAULTS, "it says what `layout` is about"),
    word("groupshared", Places::STATIC).sets(Flags::GROUPSHARED).tolerated(Places::PARAMETER),
    word("shared", Places::STATIC).sets(Flags::GROUPSHARED).weak().everywhere().tolerated(places!(Places::PARAMETER, Places::FIELD)),
    word("__global", places!(Places::UNIFORM, Places::STATIC)).tolerated(VARIABLES).traceless(OTHER_TARGETS),

    VISIBLE.spelled("public").sets(Flags::PUBLIC),
    VISIBLE.spelled("internal").sets(Flags::INTERNAL),
    VISIBLE.spelled("private").sets(Flags::PRIVATE),
    LINKED.spelled("extern").sets(Flags::EXTERN),
    LINKED.spelled("export").sets(Flags::EXPORT),
    word("__exported", NOWHERE),
    word("__extern_cpp", places!(DECLARATIONS, Places::PARAMETER)).traceless(OTHER_TARGETS),
    word("inline", CODE).traceless("it is a hint, and the compiler inlines what pays"),
    word("override", places!(Places::METHOD, Places::PROPERTY, TYPES)).sets(Flags::OVERRIDE).traceless(FORBIDS),
    word("__prefix", CODE).traceless("it is the default"),
    word("__postfix", CODE).sets(Flags::POSTFIX).traceless("it only chooses among operators"),
    EXISTENTIAL.spelled("dyn").sets(Flags::DYN),
    EXISTENTIAL.spelled("some"),
    BY_REFERENCE.spelled("__ref").sets(Flags::REF),
    BY_REFERENCE.spelled("__constref").sets(Flags::CONSTREF).traceless(FORBIDS),
    word("no_diff", places!(VARIABLES, CODE, Places::PROPERTY, Places::TYPE_USE, Places::OTHER_STATEMENT)).sets(Flags::NO_DIFF).tolerated(TYPES).traceless("it matters only to derivatives"),
    word("dynamic_uniform", VARIABLES).traceless("it is a promise that no driver needs"),
    word("nonuniformEXT", places!(Places::LOCAL, Places::PARAMETER, Places::VARYING, Places::STATIC, Places::FUNCTION))
        .sets(Flags::NON_UNIFORM).weak().only(Dialects::Glsl),

    INTERPOLATED.spelled("nointerpolation").sets(Flags::FLAT),
    INTERPOLATED.spelled("flat").sets(Flags::FLAT).weak().everywhere(),
    INTERPOLATED.spelled("noperspective").sets(Flags::NOPERSPECTIVE).everywhere(),
    INTERPOLATED.spelled("centroid").sets(Flags::CENTROID).weak().everywhere(),
    INTERPOLATED.spelled("sample").sets(Flags::SAMPLE).weak().everywhere(),
    INTERPOLATED.spelled("pervertex").sets(Flags::PERVERTEX).weak(),
    INTERPOLATED.spelled("pervertexEXT").sets(Flags::PERVERTEX).weak().everywhere(),
    INTERPOLATED.spelled("perprimitive").sets(Flags::PER_PRIMITIVE).weak(),
    INTERPOLATED.spelled("perprimitiveEXT").sets(Flags::PER_PRIMITIVE).weak().everywhere(),
    PLAINLY_INTERPOLATED.spelled("linear"),
    PLAINLY_INTERPOLATED.spelled("smooth").everywhere(),
    word("invariant", places!(INTERFACE_PARTS, Places::FUNCTION, Places::TYPE_USE)).sets(Flags::INVARIANT).everywhere().tolerated(DECLARATIONS),
    word("precise", places!(VARIABLES, CODE, Places::TYPE_USE)).sets(Flags::PRECISE).everywhere(),

    ORDER.spelled("row_major").sets(Flags::ROW_MAJOR),
    ORDER.spelled("column_major").sets(Flags::COLUMN_MAJOR),
    word("unsigned", places!(VALUES, CODE, Places::PROPERTY, Places::TYPE_USE)).sets(Flags::UNSIGNED).of(Subject::Integers),
    NORMALIZED.spelled("unorm").sets(Flags::UNORM),
    NORMALIZED.spelled("snorm").sets(Flags::SNORM),
    PRECISION_HINT.spelled("highp").sets(Flags::FULL_PRECISION),
    PRECISION_HINT.spelled("mediump").sets(Flags::RELAXED),
    PRECISION_HINT.spelled("lowp").sets(Flags::RELAXED),

    MEMORY.spelled("globallycoherent").sets(Flags::COHERENT).not_on(Places::BLOCK),
    MEMORY.spelled("coherent").sets(Flags::COHERENT).weak().everywhere(),
    MEMORY.spelled("devicecoherent").sets(Flags::COHERENT).weak().exclusive_to(Dialects::Glsl),
    MEMORY.spelled("queuefamilycoherent").sets(Flags::COHERENT).weak().exclusive_to(Dialects::Glsl),
    MEMORY.spelled("workgroupcoherent").sets(Flags::COHERENT).weak().exclusive_to(Dialects::Glsl),
    MEMORY.spelled("subgroupcoherent").sets(Flags::COHERENT).weak().exclusive_to(Dialects::Glsl),
    MEMORY.spelled("shadercallcoherent").sets(Flags::COHERENT).weak().exclusive_to(Dialects::Glsl),
    MEMORY.spelled("nonprivate").sets(Flags::COHERENT).weak().exclusive_to(Dialects::Glsl),
    MEMORY.spelled("volatile").sets(Flags::VOLATILE).everywhere(),
    MEMORY.spelled("readonly").sets(Flags::READONLY).weak().everywhere(),
    MEMORY.spelled("writeonly").sets(Flags::WRITEONLY).weak().everywhere(),
    MEMORY.spelled("restrict").weak().everywhere().traceless("Vulkan takes it that bindings don't alias"),

    STAGE_PART.spelled("point").sets(Flags::POINT),
    STAGE_PART.spelled("line").sets(Flags::LINE),
    STAGE_PART.spelled("triangle").sets(Flags::TRIANGLE),
    STAGE_PART.spelled("lineadj").sets(Flags::LINE_ADJACENCY),
    STAGE_PART.spelled("triangleadj").sets(Flags::TRIANGLE_ADJACENCY),
    STAGE_PART.spelled("vertices").sets(Flags::VERTICES),
    STAGE_PART.spelled("indices").sets(Flags::INDICES),
    STAGE_PART.spelled("primitives").sets(Flags::PRIMITIVES),
    STAGE_PART.spelled("payload").sets(Flags::PAYLOAD),
    word("patch", Places::VARYING).sets(Flags::PATCH).weak().exclusive_to(Dialects::Glsl),
    STAGE_DATA.spelled("rayPayloadEXT"),
    STAGE_DATA.spelled("rayPayloadInEXT"),
    STAGE_DATA.spelled("hitAttributeEXT"),
    STAGE_DATA.spelled("callableDataEXT"),
    STAGE_DATA.spelled("callableDataInEXT"),
    STAGE_DATA.spelled("taskPayloadSharedEXT"),
    STAGE_DATA.spelled("hitObjectAttributeEXT"),
    GLSL_HINT.spelled("subgroupuniformEXT"),
    GLSL_HINT.spelled("nontemporal"),

    word("__intrinsic_op", CODE).means(Attr::IntrinsicOperator).called().takes(1..=1).sets(Flags::INTRINSIC),
    word("__implicit_conversion", Places::METHOD).called().sets(Flags::IMPLICIT).traceless("it only lets a constructor convert"),
    FOREIGN.spelled("__target_intrinsic"),
    FOREIGN.spelled("__specialized_for_target"),
    FOREIGN.spelled("__glsl_extension"),
    FOREIGN.spelled("__glsl_version"),
    FOREIGN.spelled("__spirv_version"),
    FOREIGN.spelled("__cuda_sm_version"),
];
