//! The attributes in square brackets.

use super::*;

const HINT: &str = "it is a hint that SPIR-V has no word for";
const FORBIDS: &str = "it only forbids some uses, or warns of them";
const OF_ENTRY_POINTS: &str = "it counts only on an entry point";
const DERIVATIVES: &str = "it matters only to derivatives";

const ENTRY: Word = word("", Places::FUNCTION).tolerated(Places::METHOD);
const OF_FUNCTION: Word = word("", places!(CODE, Places::PROPERTY));
const PURITY: Word = OF_FUNCTION.traceless("the compiler sees the body, and needs no promise about it");
const DIFFERENTIATION: Word = OF_FUNCTION.traceless(DERIVATIVES);
const ON_THIS: Word = word("", places!(Places::METHOD, Places::PROPERTY)).tolerated(Places::FUNCTION);
const INLINED: Word =
    OF_FUNCTION.sets(Flags::INLINE).traceless("a function that is called once, or is small, is inlined in any case");
const BINDING: Word = word("", BOUND_RESOURCES).takes(1..=2).tolerated(places!(DECLARATIONS, Places::LOCAL));
const LOCATED: Word =
    word("", places!(INTERFACE_PARTS, Places::FUNCTION)).takes(1..=1).tolerated(places!(VARIABLES, CODE));
const SPECIALIZED: Word =
    word("", places!(Places::UNIFORM, Places::STATIC)).tolerated(places!(GLOBALS, Places::PARAMETER));
const UNBOUND: Word = word("", places!(Places::UNIFORM, Places::BLOCK, Places::PARAMETER, Places::FIELD))
    .of(Subject::Blocks)
    .tolerated(VARIABLES);
const OF_TEXTURE: Word = word("", TEXTURES).takes(1..=1).of(Subject::Textures).tolerated(VARIABLES);
const DEPRECATION: Word = word("", places!(DECLARATIONS, Places::PARAMETER))
    .tolerated(Places::LOCAL)
    .sets(Flags::DEPRECATED)
    .traceless(FORBIDS);
const OF_LOOP: Word =
    word("", Places::LOOP).tolerated(STATEMENTS).refused_in_slang(STATEMENTS.difference(Places::LOOP));
const OF_BRANCH: Word = word("", places!(Places::IF, Places::SWITCH)).tolerated(STATEMENTS);
const LIBRARY: Word =
    word("", DECLARATIONS).takes(1..=1).sets(Flags::INTRINSIC).unsupported("the library's own attributes");
const INLINE_SPIRV: Word = word("", NOWHERE).exclusive_to(Dialects::NotSlang);
const SPIRV_NEED: Word = INLINE_SPIRV
    .at(places!(CODE, GLOBALS, Places::DEFAULTS))
    .takes(1..=1)
    .traceless_in(places!(CODE, GLOBALS), "it counts only if this is used");
const OF_DXC: Word = word("", NOWHERE).exclusive_to(Dialects::Hlsl);
const DXC_MODE: Word = OF_DXC.at(Places::FUNCTION).means(Attr::FunctionMode).traceless(OF_ENTRY_POINTS);
const GLSL_MODE: Word = DXC_MODE.exclusive_to(Dialects::Glsl);
const GLSL_LOOP_HINT: Word =
    OF_LOOP.takes(1..=1).exclusive_to(Dialects::Glsl).traceless("it is a hint that no driver needs");
/// What HLSL's own syntax is rewritten to.
const OF_TEMPLATE: Word = OF_DXC.at(DECLARATIONS).traceless("it only says how to declare this");

#[rustfmt::skip]
pub const ROWS: &[Word] = &[
    ENTRY.spelled("shader").means(Attr::Shader).takes(1..=2),
    ENTRY.spelled("numthreads").means(Attr::NumThreads).takes(1..=3),
    ENTRY.spelled("earlydepthstencil").means(Attr::EarlyTests),
    ENTRY.spelled("maxvertexcount").means(Attr::MaxVertexCount).takes(1..=1),
    ENTRY.spelled("instance").means(Attr::Instance).takes(1..=1),
    ENTRY.spelled("domain").means(Attr::Domain).takes(1..=1),
    ENTRY.spelled("partitioning").means(Attr::Partitioning).takes(1..=1),
    ENTRY.spelled("outputtopology").means(Attr::OutputTopology).takes(1..=1),
    ENTRY.spelled("outputcontrolpoints").means(Attr::OutputControlPoints).takes(1..=1),
    ENTRY.spelled("patchconstantfunc").means(Attr::PatchConstantFunction).takes(1..=1),
    ENTRY.spelled("DerivativeGroupQuad").means(Attr::DerivativeGroupQuad),
    ENTRY.spelled("DerivativeGroupLinear").means(Attr::DerivativeGroupLinear),
    ENTRY.spelled("MaximallyReconverges").means(Attr::MaximallyReconverges),
    ENTRY.spelled("QuadDerivatives").means(Attr::QuadDerivatives),
    ENTRY.spelled("RequireFullQuads").means(Attr::RequireFullQuads),
    ENTRY.spelled("Shader64BitIndexing").means(Attr::Shader64BitIndexing),
    ENTRY.spelled("maxtessfactor").takes(1..=1).traceless(HINT),
    ENTRY.spelled("WaveSize").means(Attr::WaveSize).takes(1..=3).traceless("in Vulkan the host asks for a size, when it makes the pipeline"),
    ENTRY.spelled("RootSignature").takes(1..=1).traceless("it describes a layout for Direct3D"),

    ON_THIS.spelled("mutating").sets(Flags::MUTATING).traceless("it only allows writes to `this`"),
    ON_THIS.spelled("nonmutating").sets(Flags::NONMUTATING).traceless("it only forbids writes to `this`"),
    ON_THIS.spelled("constref").sets(Flags::CONSTREF).traceless("it only forbids a copy of `this`"),
    ON_THIS.spelled("__ref").sets(Flags::REF).traceless("it only forbids a copy of `this`"),
    ON_THIS.spelled("__readonly").sets(Flags::READONLY.union(Flags::NONMUTATING)).traceless(FORBIDS),
    INLINED.spelled("ForceInline").everywhere(),
    INLINED.spelled("__unsafeForceInlineEarly"),
    word("noinline", CODE).sets(Flags::NOINLINE).everywhere().tolerated(Places::PROPERTY),
    PURITY.spelled("__readNone"),
    PURITY.spelled("__NoSideEffect"),
    word("NoDiscard", places!(CODE, TYPES)).means(Attr::NoDiscard).traceless(FORBIDS),
    OF_FUNCTION.spelled("OverloadRank").means(Attr::OverloadRank).takes(1..=1).traceless("it only chooses among overloads"),
    word("vk_spirv_instruction", CODE).means(Attr::SpirvInstruction).takes(1..=2).sets(Flags::INTRINSIC),
    word("Specialize", places!(CODE, TYPES)).traceless("every generic is specialised"),
    word("KnownBuiltin", DECLARATIONS).takes(1..=1).traceless("it speaks to slangc's own library"),
    word("require", DECLARATIONS).means(Attr::Require).tolerated(DECLARED_INSIDE).takes(1..=99).traceless(FORBIDS),
    DEPRECATION.spelled("deprecated").means(Attr::Deprecated).takes(1..=1),
    DEPRECATION.spelled("RemovedSince").means(Attr::RemovedSince).takes(2..=2),
    word("allow", places!(DECLARATIONS, VARIABLES, STATEMENTS)).means(Attr::Allow).takes(1..=1).traceless("it only silences a warning"),

    DIFFERENTIATION.spelled("Differentiable").means(Attr::Differentiable).takes(0..=1),
    DIFFERENTIATION.spelled("BackwardDifferentiable").means(Attr::Differentiable).takes(0..=1),
    DIFFERENTIATION.spelled("ForwardDifferentiable").means(Attr::ForwardDifferentiable),
    DIFFERENTIATION.spelled("MaybeDifferentiable").means(Attr::MaybeDifferentiable),
    DIFFERENTIATION.spelled("TreatAsDifferentiable").means(Attr::TreatAsDifferentiable).tolerated(Places::INTERFACE),
    DIFFERENTIATION.spelled("HasTrivialForwardDerivative").means(Attr::TreatAsDifferentiable),
    DIFFERENTIATION.spelled("PreferRecompute").means(Attr::PreferRecompute).takes(0..=1),
    DIFFERENTIATION.spelled("PreferCheckpoint").means(Attr::PreferCheckpoint),
    DIFFERENTIATION.spelled("NoDiffThis").means(Attr::NoDiffThis),
    DIFFERENTIATION.spelled("ForwardDerivative").means(Attr::ForwardDerivative).takes(1..=1),
    DIFFERENTIATION.spelled("BackwardDerivative").means(Attr::BackwardDerivative).takes(1..=1),
    DIFFERENTIATION.spelled("PrimalSubstitute").means(Attr::PrimalSubstitute).takes(1..=1),
    DIFFERENTIATION.spelled("ForwardDerivativeOf").means(Attr::ForwardDerivativeOf).takes(1..=1),
    DIFFERENTIATION.spelled("BackwardDerivativeOf").means(Attr::BackwardDerivativeOf).takes(1..=1),
    DIFFERENTIATION.spelled("PrimalSubstituteOf").means(Attr::PrimalSubstituteOf).takes(1..=1),
    word("DerivativeMember", Places::FIELD).means(Attr::DerivativeMember).takes(1..=1).traceless(DERIVATIVES),

    BINDING.spelled("vk_binding").means(Attr::Binding),
    BINDING.spelled("gl_binding").means(Attr::Binding),
    LOCATED.spelled("vk_location").means(Attr::Location),
    LOCATED.spelled("vk_index").means(Attr::Index),
    word("vk_offset", Places::FIELD).means(Attr::Offset).takes(1..=1).tolerated(GLOBALS),
    OF_TEXTURE.spelled("vk_input_attachment_index").means(Attr::Attachment),
    SPECIALIZED.spelled("vk_constant_id").means(Attr::Specialization).takes(1..=1),
    SPECIALIZED.spelled("vk_specialization_constant").means(Attr::Specialization),
    SPECIALIZED.spelled("SpecializationConstant").means(Attr::Specialization),
    UNBOUND.spelled("vk_push_constant").means(Attr::PushConstant).not_on(Places::PARAMETER),
    UNBOUND.spelled("push_constant").means(Attr::PushConstant).not_on(Places::PARAMETER),
    UNBOUND.spelled("vk_shader_record").means(Attr::ShaderRecord),
    UNBOUND.spelled("shader_record").means(Attr::ShaderRecord),
    OF_TEXTURE.spelled("format").means(Attr::Format),
    OF_TEXTURE.spelled("vk_image_format").means(Attr::Format),

    UNBOUND.spelled("vk_shader_record_ext").means(Attr::ShaderRecord).exclusive_to(Dialects::Hlsl),
    UNBOUND.spelled("vk_shader_record_nv").means(Attr::ShaderRecord).exclusive_to(Dialects::Hlsl),
    OF_DXC.spelled("vk_builtin").at(places!(Places::PARAMETER, Places::FIELD, Places::FUNCTION)).means(Attr::NamedBuiltin).takes(1..=1)
        .traceless("it counts only for an entry point's inputs and outputs"),
    OF_DXC.spelled("vk_combinedImageSampler").at(Places::UNIFORM).means(Attr::CombinedSampler).traceless("it only lets two share a binding"),
    OF_DXC.spelled("vk_counter_binding").at(Places::UNIFORM).means(Attr::CounterBinding).takes(1..=1).traceless("it counts only if the counter is used"),
    DXC_MODE.spelled("WaveOpsIncludeHelperLanes"),
    DXC_MODE.spelled("vk_post_depth_coverage"),
    DXC_MODE.spelled("vk_early_and_late_tests"),
    DXC_MODE.spelled("vk_depth_unchanged"),
    DXC_MODE.spelled("vk_stencil_ref_unchanged_front"),
    DXC_MODE.spelled("vk_stencil_ref_greater_equal_front"),
    DXC_MODE.spelled("vk_stencil_ref_less_equal_front"),
    DXC_MODE.spelled("vk_stencil_ref_unchanged_back"),
    DXC_MODE.spelled("vk_stencil_ref_greater_equal_back"),
    DXC_MODE.spelled("vk_stencil_ref_less_equal_back"),
    GLSL_MODE.spelled("maximally_reconverges"),
    GLSL_MODE.spelled("subgroup_uniform_control_flow"),
    INLINE_SPIRV.spelled("vk_ext_instruction").at(CODE).means(Attr::SpirvInstruction).takes(1..=2).sets(Flags::INTRINSIC),
    INLINE_SPIRV.spelled("vk_ext_reference").at(Places::PARAMETER).sets(Flags::REF).traceless("it counts only for an instruction"),
    INLINE_SPIRV.spelled("vk_ext_literal").at(Places::PARAMETER).sets(Flags::CONSTEXPR).traceless("it counts only for an instruction"),
    INLINE_SPIRV.spelled("vk_spvexecutionmode").at(places!(Places::FUNCTION, Places::DEFAULTS)).means(Attr::SpirvMode).takes(1..=2)
        .traceless_in(Places::FUNCTION, OF_ENTRY_POINTS),
    INLINE_SPIRV.spelled("vk_ext_decorate").at(places!(INTERFACE_PARTS, Places::STATIC)).means(Attr::SpirvDecoration).takes(1..=2)
        .traceless("it counts only where this becomes a variable of the module"),
    INLINE_SPIRV.spelled("vk_ext_storage_class").at(Places::STATIC).means(Attr::SpirvStorageClass).takes(1..=1),
    INLINE_SPIRV.spelled("vk_ext_builtin_input").at(Places::STATIC).means(Attr::BuiltinInput).takes(1..=1),
    INLINE_SPIRV.spelled("vk_ext_builtin_output").at(Places::STATIC).means(Attr::BuiltinOutput).takes(1..=1),
    SPIRV_NEED.spelled("vk_ext_capability").means(Attr::SpirvCapability),
    SPIRV_NEED.spelled("vk_ext_extension").means(Attr::SpirvExtension),
    INLINE_SPIRV.spelled("vk_ext_decorate_id").takes(0..=99).unsupported("this part of inline SPIR-V"),
    INLINE_SPIRV.spelled("vk_ext_decorate_string").takes(0..=99).unsupported("this part of inline SPIR-V"),
    INLINE_SPIRV.spelled("vk_ext_type_def").takes(0..=99).unsupported("this part of inline SPIR-V"),
    OF_TEMPLATE.spelled("__template").means(Attr::Template),
    OF_TEMPLATE.spelled("__specializes").means(Attr::Specializes).takes(1..=1),
    OF_TEMPLATE.spelled("__member_of").means(Attr::MemberOf).takes(1..=1),
    word("__aligned", Places::STRUCT).means(Attr::ReferenceAlignment).takes(1..=1).exclusive_to(Dialects::Glsl).traceless("it counts only behind a reference"),

    word("Flags", Places::ENUM).means(Attr::Flags),
    word("UnscopedEnum", Places::ENUM).means(Attr::UnscopedEnum).traceless("it only puts names in scope"),
    word("raypayload", TYPES).means(Attr::RayPayload).traceless("Vulkan has no access rules for a payload's fields"),
    word("anyValueSize", TYPES).means(Attr::AnyValueSize).takes(1..=1).traceless("it counts only where an interface's value is stored, or given too large a type"),
    word("open", TYPES).traceless("it is the default"),
    word("sealed", TYPES).traceless(FORBIDS),
    word("__AttributeUsage", TYPES).means(Attr::AttributeUsage).takes(1..=1).traceless("it declares an attribute"),

    OF_LOOP.spelled("unroll").means(Attr::Unroll).takes(0..=1).everywhere(),
    OF_LOOP.spelled("ForceUnroll").means(Attr::ForceUnroll).takes(0..=1),
    OF_LOOP.spelled("loop").means(Attr::Keep).everywhere(),
    OF_LOOP.spelled("dont_unroll").means(Attr::Keep).only(Dialects::Glsl),
    OF_LOOP.spelled("dependency_infinite").only(Dialects::Glsl).traceless(HINT),
    OF_LOOP.spelled("dependency_length").takes(1..=1).only(Dialects::Glsl).traceless(HINT),
    GLSL_LOOP_HINT.spelled("min_iterations"),
    GLSL_LOOP_HINT.spelled("max_iterations"),
    GLSL_LOOP_HINT.spelled("iteration_multiple"),
    GLSL_LOOP_HINT.spelled("peel_count"),
    GLSL_LOOP_HINT.spelled("partial_count"),
    OF_LOOP.spelled("fastopt").traceless(HINT),
    OF_LOOP.spelled("allow_uav_condition").traceless(HINT),
    OF_LOOP.spelled("MaxIters").means(Attr::MaxIters).takes(1..=1).traceless(DERIVATIVES),
    OF_BRANCH.spelled("branch").means(Attr::Keep).everywhere(),
    OF_BRANCH.spelled("flatten").means(Attr::Flatten).everywhere(),
    OF_BRANCH.spelled("dont_flatten").means(Attr::Keep).only(Dialects::Glsl),
    OF_BRANCH.spelled("forcecase").traceless(HINT),
    OF_BRANCH.spelled("call").traceless(HINT),

    LIBRARY.spelled("__builtin").means(Attr::Builtin),
    LIBRARY.spelled("__spirv").means(Attr::Spirv),
    LIBRARY.spelled("__glsl").means(Attr::Glsl),
    DIFFERENTIATION.spelled("__derivative").means(Attr::Partials).takes(1..=4).unsupported("the library's own attributes"),
    LIBRARY.spelled("__math").means(Attr::Math),
];
