//! Every bound on input. Past one, the compile stops with a message that names it.

pub const FILE_BYTES: usize = 32 << 20;
pub const INCLUDE_DEPTH: usize = 64;
pub const IMPORT_DEPTH: usize = 200;
/// Macro calls inside the arguments of macro calls.
pub const MACRO_DEPTH: usize = 100;
/// In one file, with those that macros and includes add.
pub const TOKENS: usize = 2_000_000;
/// Expressions, statements, types and declarations that wait on one another.
pub const NESTING: usize = 200;
/// How deep generic arguments may nest, which also stops a generic that expands without end.
pub const GENERIC_DEPTH: u32 = 48;
/// How many instances of HLSL's templates may lead to one another, and how many a file may have.
pub const TEMPLATE_DEPTH: usize = 256;
pub const TEMPLATE_INSTANCES: usize = 20_000;
pub const ARRAY_LENGTH: i64 = 1 << 28;
/// Elements of one value that is built or copied piece by piece.
pub const EXPANDED_ELEMENTS: u32 = 65_000;
/// The same, for all the copies between layouts in a module.
pub const COPIED_PARTS: usize = 500_000;
/// Fields of one struct, with those of the structs in it.
pub const NESTED_FIELDS: usize = 100_000;
/// A longer `[ForceUnroll]` loop stays a loop.
pub const UNROLLED_ITERATIONS: usize = 1024;
/// The backward sweep stores something for at most this many turns of a loop, with those of the loops around it.
pub const STORED_TURNS: u32 = 1 << 20;
/// A longer loop that is differentiated backward needs `[MaxIters]`.
pub const COUNTED_TURNS: u32 = 1 << 16;
/// Derivatives that wait for one another: of a function that is recomputed, of its callee, and so on.
pub const NESTED_DERIVATIVES: usize = 64;
pub const INLINE_DEPTH: usize = 128;
/// Instructions in a whole compile, with each copy that unrolling, default arguments, `defer` and inlining make.
pub const INSTRUCTIONS: usize = 4_000_000;
/// Instructions that inlining may add to an entry point in search of a constant that would make it legal.
pub const TRIAL_INSTRUCTIONS: usize = 200_000;
/// Calls that a message lists on the way to its cause.
pub const SHOWN_CALLS: usize = 8;
/// A device allows far fewer, which `validate` checks.
pub const GROUP_THREADS: i64 = 1 << 30;
/// A set, binding, register, shift, location or offset, so that sums of them fit in 32 bits.
pub const ANNOTATION: u32 = 1 << 30;
pub const ERRORS: usize = 100;
/// Names in the reflection of a GLSL program; later ones are left out.
pub const OPENGL_NAMES: usize = 65_536;
/// Outputs of one `slangish build`.
pub const PERMUTATIONS: usize = 200_000;
/// One buffer of `slangish run`.
pub const RUN_BUFFER_BYTES: u64 = 128 << 20;
/// SPIR-V's universal limits.
pub const STRUCT_MEMBERS: usize = 16_383;
pub const FUNCTION_PARAMETERS: usize = 255;
pub const SWITCH_CASES: usize = 16_383;
pub const INSTRUCTION_WORDS: usize = 65_535;
pub const IDS: u32 = 4_194_303;
pub const LOCATIONS: u32 = 4096;
/// How much a session keeps of checked modules before it forgets the least used.
pub const KEPT_BYTES: usize = 256 << 20;
/// How many forms of one module it keeps, each for other macros.
pub const KEPT_VARIANTS: usize = 32;
/// All that one type inherits from and conforms to.
pub const SUPERTYPES: usize = 1024;
/// A constant whose calls run more statements than this is computed on the device instead.
pub const EVALUATED_STATEMENTS: usize = 100_000;
/// What an interface's value in memory can hold, as in slangc.
pub const INTERFACE_BYTES: u32 = 32_767;
/// The components of a cooperative vector, and the rows or columns of a cooperative matrix.
pub const COOPERATIVE_SIZE: u16 = 4096;
/// The elements of an array of resources on a platform that binds each alone.
pub const SPLIT_RESOURCES: u32 = 64;
/// Branches and loops inside one another, on a platform that takes text. WGSL allows 127 braces, and a region may take two.
pub const TRANSLATED_NESTING: usize = 60;
