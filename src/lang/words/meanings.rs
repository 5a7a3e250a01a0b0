//! What attributes and layout qualifiers mean, whichever way they are spelled.

macro_rules! attributes {
    ($($variant:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Attr { $($variant),* }

        impl Attr {
            pub const ALL: &[Attr] = &[$(Attr::$variant),*];
        }
    };
}

attributes! {
    Shader, NumThreads, EarlyTests, MaxVertexCount, Instance, Domain, Partitioning, OutputTopology,
    OutputControlPoints, PatchConstantFunction, DerivativeGroupQuad, DerivativeGroupLinear, MaximallyReconverges,
    QuadDerivatives, RequireFullQuads, Shader64BitIndexing, WaveSize, LocalSizeX, LocalSizeY, LocalSizeZ,
    LocalSizeId, NoDiscard, OverloadRank, Require, Deprecated, RemovedSince, Allow, AttributeUsage, Flags,
    UnscopedEnum, AnyValueSize, Binding, Set, Location, Index, Component, Offset, Attachment, Specialization,
    PushConstant, ShaderRecord, Format, RowMajor, ColumnMajor, Std140, Std430, ScalarLayout, BufferReference,
    DepthGreater, DepthLess, Unroll, ForceUnroll, MaxIters, Flatten, Keep, Builtin, Math, Spirv, Glsl, SpirvInstruction,
    IntrinsicOperator, RayPayload,
    Differentiable, ForwardDifferentiable, MaybeDifferentiable, TreatAsDifferentiable, PreferRecompute,
    PreferCheckpoint, NoDiffThis, ForwardDerivative, BackwardDerivative, PrimalSubstitute, ForwardDerivativeOf,
    BackwardDerivativeOf, PrimalSubstituteOf, Partials, DerivativeMember,
    StageMode, FunctionMode, XfbBuffer, XfbStride, XfbOffset, Stream, ReferenceAlignment,
    SpirvCapability, SpirvExtension, SpirvMode, SpirvDecoration, SpirvStorageClass, BuiltinInput, BuiltinOutput,
    NamedBuiltin, CounterBinding, CombinedSampler,
    Template, Specializes, MemberOf,
}

/// What an attribute's arguments are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arguments {
    Integers,
    Texts,
    /// Names that aren't looked up.
    Words,
    /// An integer, and then a text.
    NumberedText,
}

impl Attr {
    /// Whether it ties a rule for derivatives to a function.
    pub fn is_rule(self) -> bool {
        use Attr::*;
        matches!(self, ForwardDerivative | BackwardDerivative | PrimalSubstitute | Partials)
            || matches!(self, ForwardDerivativeOf | BackwardDerivativeOf | PrimalSubstituteOf)
    }

    /// Whether a declaration may have it more than once.
    pub fn repeats(self) -> bool {
        use Attr::*;
        matches!(self, Shader | Allow | FunctionMode | SpirvCapability | SpirvExtension | SpirvMode)
    }

    /// `None` if it has none, or if they become annotations.
    pub fn arguments(self) -> Option<Arguments> {
        use Attr::*;
        Some(match self {
            NumThreads | Instance | MaxVertexCount | OutputControlPoints | WaveSize => Arguments::Integers,
            LocalSizeX | LocalSizeY | LocalSizeZ | StageMode | FunctionMode | ReferenceAlignment => Arguments::Integers,
            SpirvCapability | SpirvMode => Arguments::Integers,
            SpirvExtension => Arguments::Texts,
            Unroll | ForceUnroll | MaxIters | AnyValueSize | OverloadRank => Arguments::Integers,
            Shader | Domain | Partitioning | OutputTopology | PatchConstantFunction => Arguments::Texts,
            Deprecated | Allow | Builtin | Math | Spirv | Glsl => Arguments::Texts,
            Require | DerivativeMember | AttributeUsage | IntrinsicOperator => Arguments::Words,
            RemovedSince | SpirvInstruction => Arguments::NumberedText,
            _ => return None,
        })
    }
}

/// Which attributes a declaration has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub u128);

impl Marks {
    pub fn with(self, attribute: Attr) -> Marks {
        Marks(self.0 | 1 << attribute as u32)
    }

    pub fn contains(self, attribute: Attr) -> bool {
        self.0 >> attribute as u32 & 1 == 1
    }
}

impl FromIterator<Attr> for Marks {
    fn from_iter<I: IntoIterator<Item = Attr>>(attributes: I) -> Marks {
        const { assert!(Attr::ALL.len() <= u128::BITS as usize) };
        Marks(attributes.into_iter().fold(0, |bits, attribute| bits | 1 << attribute as u32))
    }
}
