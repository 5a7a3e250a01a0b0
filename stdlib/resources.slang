// The types that the host binds, and the built-ins that reach into them.

interface IBufferDataLayout {}
struct DefaultDataLayout : IBufferDataLayout {}
struct DefaultPushConstantDataLayout : IBufferDataLayout {}
struct Std140DataLayout : IBufferDataLayout {}
struct Std430DataLayout : IBufferDataLayout {}
struct ScalarDataLayout : IBufferDataLayout {}
struct CDataLayout : IBufferDataLayout {}

[__builtin("constant_buffer")]
struct ConstantBuffer<T, L : IBufferDataLayout = DefaultDataLayout> { property T __target { [__readonly, __builtin("contents")] ref; } }

[__builtin("parameter_block")]
struct ParameterBlock<T> { property T __target { [__readonly, __builtin("contents")] ref; } }

[__builtin("storage_block")]
struct GLSLShaderStorageBuffer<T, L : IBufferDataLayout = DefaultDataLayout> { property T __target { [nonmutating, __builtin("contents")] ref; } }

/// What a `tbuffer` declares. It is bound as a storage buffer that is only read.
[__builtin("texture_buffer")]
struct TextureBuffer<T, L : IBufferDataLayout = DefaultDataLayout> { property T __target { [__readonly, __builtin("contents")] ref; } }

[__builtin("structured_buffer")]
struct StructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    property T[] __elements { [__readonly, __builtin("contents")] ref; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [__readonly, __builtin("element")] ref; }
    __subscript(uint index) -> T { [__readonly, __builtin("element")] ref; }
}

[__builtin("rw_structured_buffer")]
struct RWStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    property T[] __elements { [nonmutating, __builtin("contents")] ref; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [nonmutating, __builtin("element")] ref; }
    __subscript(uint index) -> T { [nonmutating, __builtin("element")] ref; }
}

[__builtin("byte_buffer")] struct ByteAddressBuffer { property uint[] __elements { [__readonly, __builtin("contents")] ref; } }

[__builtin("rw_byte_buffer")]
struct RWByteAddressBuffer
{
    property uint[] __elements { [nonmutating, __builtin("contents")] ref; }
    /// The scalar at a byte offset, for atomics: `buffer[offset, T()]`.
    __subscript<T>(uint offset, T like) -> T { [nonmutating, __builtin("scalar_at")] ref; }
}

/// A `RWStructuredBuffer` that the fragments of one pixel use in turn, in the order of their primitives.
[__builtin("rw_structured_buffer")]
struct RasterizerOrderedStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    property RWStructuredBuffer<T, L> __target { [__builtin("same")] get; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [nonmutating, __builtin("element")] ref; }
    __subscript(uint index) -> T { [nonmutating, __builtin("element")] ref; }
}

/// A `RWByteAddressBuffer` that the fragments of one pixel use in turn, in the order of their primitives.
[__builtin("rw_byte_buffer")]
struct RasterizerOrderedByteAddressBuffer { property RWByteAddressBuffer __target { [__builtin("same")] get; } }

/// The bytes from one element of a structured buffer to the next.
[__builtin("stride")] uint __stride<B>(B buffer);
/// Reads a value from a byte-address buffer. `alignment` is what the offset is known to be a multiple of, or zero.
[__builtin("load_bytes")] T __loadBytes<T, B>(B buffer, uint offset, uint alignment);
[__builtin("store_bytes")] void __storeBytes<T, B>(B buffer, uint offset, uint alignment, T value);

interface __ITextureShape { static const int dimensions; static const int planeDimensions; }
struct __Shape1D : __ITextureShape { static const int dimensions = 1; static const int planeDimensions = 1; }
struct __Shape2D : __ITextureShape { static const int dimensions = 2; static const int planeDimensions = 2; }
struct __Shape3D : __ITextureShape { static const int dimensions = 3; static const int planeDimensions = 3; }
struct __ShapeCube : __ITextureShape { static const int dimensions = 3; static const int planeDimensions = 2; }
struct __ShapeBuffer : __ITextureShape { static const int dimensions = 1; static const int planeDimensions = 1; }

/// Every texture, image, texel buffer and combined sampler. `access` is 0 to sample, 1 to read and write, 2 to write,
/// and 3 for rasterizer order. `format` is Slang's number for it; 0 infers it from `T`.
[__builtin("image")]
struct _Texture<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int,
                let access : int, let isShadow : int, let isCombined : int, let format : int> {}

[__builtin("subpass_input")] struct __SubpassInput<T : ITexelElement, let isMS : int> {}
[__builtin("sampler")] struct SamplerState {}
[__builtin("sampler")] struct SamplerComparisonState {}
[__builtin("acceleration_structure")] struct RaytracingAccelerationStructure {}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int,
          let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, Shape, isArray, isMS, sampleCount, access, isShadow, isCombined, format>
{
    /// This texture with a sampler.
    [__builtin("combine")] _Texture<T, Shape, isArray, isMS, sampleCount, access, isShadow, 1, format> __with<S>(S sampler);
}

/// Element `index` of the bindless array at `binding`, or of the descriptor heap with `spvDescriptorHeapEXT`.
[__builtin("heap_descriptor")] T __heapDescriptor<T>(uint2 handle, int binding);

enum __DynamicResourceKind { General, Sampler }
/// A binding whose descriptor type is chosen where it is used.
[__builtin("dynamic_resource")] struct __DynamicResource<let kind : __DynamicResourceKind = __DynamicResourceKind.General> {}
[__builtin("recast_resource")] T __recastResource<T, R>(R resource);

[__builtin("ray_query")] struct RayQuery<let flags : uint = 0> { __init() { this = __newObject<This>(); } }
[__builtin("hit_object")] struct HitObject { __init() { this = __newObject<This>(); } }

/// A `T` in memory that is only touched atomically.
[__builtin("transparent")] struct Atomic<T : IAtomicable> {}

enum Access : uint64_t { ReadWrite = 0, Read = 1, Immutable = 2 }
enum AddressSpace : uint64_t { Device = 0x100000001, UserPointer = 0x100000001, GroupShared = 2 }

[__builtin("pointer")]
struct Ptr<T, let access : Access = Access.ReadWrite, let space : AddressSpace = AddressSpace.Device, L : IBufferDataLayout = DefaultDataLayout>
{
    property T __target { [nonmutating, __builtin("pointee")] ref; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [nonmutating, __builtin("pointee")] ref; }
}

[__builtin("pointer_offset")]
Ptr<T, a, s, L> operator+ <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout, I : __BuiltinIntegerType>(Ptr<T, a, s, L> pointer, I count);

// The parameters of tessellation, geometry and mesh entry points.
[__builtin("array")] struct InputPatch<T, let N : int> { property T[N] __target { [__builtin("same")] get; } }
[__builtin("array")] struct OutputPatch<T, let N : int> { property T[N] __target { [__builtin("same")] get; } }
struct OutputVertices<T, let N : int> {}
struct OutputIndices<T, let N : int> {}
struct OutputPrimitives<T, let N : int> {}
struct PointStream<T> {}
struct LineStream<T> {}
struct TriangleStream<T> {}
/// Writes a geometry shader's outputs, ready for `OpEmitVertex`.
[__builtin("stream_vertex")] void __setStreamVertex<T>(T vertex);
