//! The library's declarations that the compiler has a part in.

use super::{DeclId, Key, Program, Scope, TypeId};
use crate::lang::{Math, Scalar};
use crate::source::{spelled_enum, sym};

spelled_enum! {
    /// What the compiler names itself.
    Known {
        Ptr "Ptr", Ref "Ref", Tuple "Tuple", IFunc "IFunc", Optional "Optional", Conditional "Conditional", Atomic "Atomic",
        ConstantBuffer "ConstantBuffer", ParameterBlock "ParameterBlock", StorageBlock "GLSLShaderStorageBuffer",
        DescriptorHandle "DescriptorHandle", Texture "_Texture", OutputVertices "OutputVertices",
        OutputIndices "OutputIndices", OutputPrimitives "OutputPrimitives", PointStream "PointStream",
        LineStream "LineStream", TriangleStream "TriangleStream", InputPatch "InputPatch",
        OutputPatch "OutputPatch", TextureBuffer "TextureBuffer", OrderedBuffer "RasterizerOrderedStructuredBuffer",
        OrderedBytes "RasterizerOrderedByteAddressBuffer",

        DataLayout "IBufferDataLayout", DefaultLayout "DefaultDataLayout",
        PushConstantLayout "DefaultPushConstantDataLayout", Std140 "Std140DataLayout", Std430 "Std430DataLayout",
        ScalarLayout "ScalarDataLayout", CLayout "CDataLayout",

        Shape1D "__Shape1D", Shape2D "__Shape2D", Shape3D "__Shape3D", ShapeCube "__ShapeCube",
        ShapeBuffer "__ShapeBuffer",

        BuiltinType "__BuiltinType", BuiltinArithmetic "__BuiltinArithmeticType",
        BuiltinSigned "__BuiltinSignedArithmeticType", BuiltinInteger "__BuiltinIntegerType",
        BuiltinLogical "__BuiltinLogicalType", BuiltinFloat "__BuiltinFloatingPointType",
        BuiltinReal "__BuiltinRealType", EnumType "__EnumType", Values "__Values", Numbers "__Numbers",
        Integers "__Integers", Bits "__Bits", Floats "__Floats",

        IAtomicable "IAtomicable", IArithmeticAtomicable "IArithmeticAtomicable",
        IBitAtomicable "IBitAtomicable", IRangedValue "IRangedValue", ITexelElement "ITexelElement",
        IComparable "IComparable", IDefaultInitializable "IDefaultInitializable", IArithmetic "IArithmetic",
        IInteger "IInteger", ILogical "ILogical", IFloat "IFloat", IDifferentiable "IDifferentiable",
        IDifferentiablePtr "IDifferentiablePtrType", DifferentialPair "DifferentialPair",
        DifferentialPtrPair "DifferentialPtrPair", IDifferentiableFunc "IDifferentiableFunc",
        IDifferentiableArithmetic "IDifferentiableArithmetic",

        All "all", Any "any", BitCast "bit_cast", GlslProduct "__glslProduct", GlslMatrix "__glslMatrix",
        GlslRemainder "__glslRemainder", Call "__call",
        Relaxed "__relaxed",
    }
}

spelled_enum! {
    /// What a struct marked `[__builtin("…")]` is.
    BuiltinType {
        ConstantBuffer "constant_buffer", ParameterBlock "parameter_block", StorageBlock "storage_block",
        StructuredBuffer "structured_buffer", RwStructuredBuffer "rw_structured_buffer", ByteBuffer "byte_buffer",
        RwByteBuffer "rw_byte_buffer", Image "image", SubpassInput "subpass_input", Sampler "sampler",
        AccelerationStructure "acceleration_structure", DynamicResource "dynamic_resource", RayQuery "ray_query",
        HitObject "hit_object", Words "words", Transparent "transparent", Array "array",
        Pointer "pointer", Conditional "conditional", TextureBuffer "texture_buffer",
        CoopVec "cooperative_vector", CoopMat "cooperative_matrix", TensorLayout "tensor_layout", TensorView "tensor_view",
        BFloat16 "bfloat16", E4M3 "float_e4m3", E5M2 "float_e5m2",
    }
}

spelled_enum! {
    /// What a function marked `[__builtin("…")]` does.
    Builtin {
        Abort "abort", Abs "abs", All "all", Any "any", ArrayLength "array_length", AttributeAtVertex "attribute_at_vertex",
        BitCast "bit_cast", Changed "changed", Combine "combine", Contents "contents", Convert "convert",
        Dot "dot", DynamicObject "dynamic_object", Element "element", FlooredRemainder "floored_remainder", HeapDescriptor "heap_descriptor",
        HoldsDoubles "holds_doubles", LoadBytes "load_bytes", MarkedAccess "marked_access", Mul "mul",
        NewObject "new_object", NonUniform "non_uniform", Pointee "pointee", PointerOffset "pointer_offset",
        RecastResource "recast_resource", Reinterpret "reinterpret", Same "same", ScalarAt "scalar_at",
        Select "select", StaticAssert "static_assert", StoreBytes "store_bytes", StreamVertex "stream_vertex",
        Stride "stride", StringHash "string_hash", Texel "texel", Transpose "transpose",
        WorkgroupSize "workgroup_size", ZeroDifferential "zero_differential", AddDifferentials "add_differentials",
        ScaleDifferential "scale_differential", IfLess "if_less",
        AddressOf "address_of", Callback "callback", Compose "compose", EmulatesVectors "emulates_vectors",
        MapElements "map_elements", View "view",
        Relaxed "relaxed", Counter "counter",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Type(BuiltinType),
    Function(Builtin),
    /// From `[__math("…")]`.
    Math(Math),
}

impl BuiltinType {
    /// Whether the host binds one.
    pub fn is_descriptor(self) -> bool {
        use BuiltinType::*;
        matches!(self, ConstantBuffer | StructuredBuffer | RwStructuredBuffer | ByteBuffer | RwByteBuffer)
            || matches!(self, TextureBuffer | Image | SubpassInput | Sampler)
    }
}

impl<'a> Program<'a> {
    /// What the library declares under that name at its top level.
    pub fn library_decls(&self, name: &str) -> impl Iterator<Item = DeclId> + use<> {
        self.find(Key { scope: Scope::Namespace(sym::LIBRARY), name: self.names.intern(name) }).into_iter()
    }

    pub fn as_known(&self, ty: TypeId) -> Option<Known> {
        self.types.as_named(ty).filter(|it| it.decl.in_library()).and_then(|it| self[it.decl].known)
    }

    /// The generic arguments, if `ty` is that type of the library's.
    pub fn library_args(&self, ty: TypeId, known: Known) -> Option<&'a [TypeId]> {
        self.types
            .as_named(ty)
            .filter(|it| it.decl.in_library() && self[it.decl].known == Some(known))
            .map(|it| it.args)
    }

    pub fn builtin_type_of(&self, decl: DeclId) -> Option<BuiltinType> {
        if let Intrinsic::Type(builtin) = self[decl].intrinsic? { Some(builtin) } else { None }
    }

    /// The scalar that it is in the IR, if it is one of the library's small floats.
    pub fn small_float(&self, ty: TypeId) -> Option<Scalar> {
        match self.builtin_type_of(self.types.as_named(ty)?.decl)? {
            BuiltinType::BFloat16 => Some(Scalar::BFloat16),
            BuiltinType::E4M3 => Some(Scalar::E4M3),
            BuiltinType::E5M2 => Some(Scalar::E5M2),
            _ => None,
        }
    }

    /// The element of a cooperative vector or matrix, and a vector's length.
    pub fn cooperative_parts(&self, ty: TypeId) -> Option<(TypeId, Option<TypeId>)> {
        let instance = self.types.as_named(ty)?;
        match self.builtin_type_of(instance.decl)? {
            BuiltinType::CoopVec => Some((instance.args[0], Some(instance.args[1]))),
            BuiltinType::CoopMat => Some((instance.args[0], None)),
            _ => None,
        }
    }

    pub fn builtin_of(&self, decl: DeclId) -> Option<Builtin> {
        if let Intrinsic::Function(builtin) = self[decl].intrinsic? { Some(builtin) } else { None }
    }
}
