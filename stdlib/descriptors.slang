// Bindless descriptors: handles, the heaps they index, and bindings whose type is chosen at each use.

enum DescriptorKind
{
    Unknown, Texture, CombinedTextureSampler, ConstantBuffer, StorageBuffer, Buffer = 4, Sampler, AccelerationStructure,
    UniformTexelBuffer, StorageTexelBuffer,
}

enum DescriptorAccess { Unknown = -1, Read, ReadWrite, Write, RasterizerOrdered, Feedback }
/// `VkMutable` puts every image and buffer in binding 2. `None` gives each type of descriptor a binding.
enum BindlessDescriptorOptions { None, VkMutable }

/// The binding that each type of descriptor has under `BindlessDescriptorOptions.None`.
enum DefaultVkBindlessBindings : uint
{
    Sampler, CombinedTextureSampler, SampledImage, StorageImage, UniformTexelBuffer, StorageTexelBuffer, ConstantBuffer_Read,
    StorageBuffer_Read, StorageBuffer_ReadWrite = 7, Unknown,
}

/// The same under `BindlessDescriptorOptions.VkMutable`.
enum VkMutableBindlessBindings : uint
{
    Sampler, CombinedTextureSampler, SampledImage, StorageImage = 2, UniformTexelBuffer = 2, StorageTexelBuffer = 2,
    ConstantBuffer_Read = 2, StorageBuffer_Read = 2, StorageBuffer_ReadWrite = 2, Unknown,
}

interface IOpaqueDescriptor { static const DescriptorKind kind; static const DescriptorAccess descriptorAccess; }
extension<T : IOpaqueDescriptor> T { typealias Handle = DescriptorHandle<T>; }

/// Plain data that stands for a descriptor, and can be used wherever a `T` can.
[__builtin("words")]
struct DescriptorHandle<T : IOpaqueDescriptor>
{
    property uint2 __words { [__builtin("same")] get; [__builtin("same")] ref; }
    __init(uint2 words) { __words = words; }
    __init(uint64_t value) { __words = uint2(uint(value), uint(value >> 32)); }
    property T __target { get { return getDescriptorFromHandle(this); } }
}

extension<T : IOpaqueDescriptor> DescriptorHandle<T> : IComparable
{
    bool equals(This other) { return all(__words == other.__words); }
    bool lessThan(This other) { return __words.x < other.__words.x || (__words.x == other.__words.x && __words.y < other.__words.y); }
    bool lessThanOrEquals(This other) { return !other.lessThan(this); }
}

extension vector<uint, 2> { __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = handle.__words; } }

extension uint64_t
{
    __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = uint64_t(handle.__words.y) << 32 | uint64_t(handle.__words.x); }
}

/// Marks a handle as differing between invocations.
DescriptorHandle<T> nonuniform<T : IOpaqueDescriptor>(DescriptorHandle<T> handle)
{
    return DescriptorHandle<T>(uint2(NonUniformResourceIndex(handle.__words.x), NonUniformResourceIndex(handle.__words.y)));
}

/// Called at each use of a handle. A shader can `export` its own.
extern T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { return __descriptor<T, true>(handle.__words); }

T defaultGetDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { return __descriptor<T, true>(handle.__words); }

T defaultGetDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle, BindlessDescriptorOptions options)
{
    if (options == BindlessDescriptorOptions.VkMutable) return __descriptor<T, true>(handle.__words);
    else return __descriptor<T, false>(handle.__words);
}

T __descriptor<T : IOpaqueDescriptor, let oneBinding : bool>(uint2 words)
{
    if (T.kind == DescriptorKind.AccelerationStructure)
    {
        __target_switch
        {
        case spvDescriptorHeapEXT: return __heapDescriptor<T>(words, 2);
        default: return __accelerationStructureAt<T>(words);
        }
    }
    else if (T.kind == DescriptorKind.Sampler) return __heapDescriptor<T>(words, 0);
    else if (T.kind == DescriptorKind.CombinedTextureSampler) return __heapDescriptor<T>(words, 1);
    else if (oneBinding || (T.kind == DescriptorKind.Texture && T.descriptorAccess == DescriptorAccess.Read))
        return __heapDescriptor<T>(words, 2);
    else if (T.kind == DescriptorKind.Texture) return __heapDescriptor<T>(words, 3);
    else if (T.kind == DescriptorKind.UniformTexelBuffer) return __heapDescriptor<T>(words, 4);
    else if (T.kind == DescriptorKind.StorageTexelBuffer) return __heapDescriptor<T>(words, 5);
    else if (T.kind == DescriptorKind.ConstantBuffer) return __heapDescriptor<T>(words, 6);
    else return __heapDescriptor<T>(words, 7);
}

[__spirv("OpConvertUToAccelerationStructureKHR")] T __accelerationStructureAt<T>(uint2 address);

/// An element of a heap, which converts to any resource or to its handle.
struct UntypedResourceHandle { uint __index; __init(uint index) { __index = index; } }
struct UntypedSamplerHandle { uint __index; __init(uint index) { __index = index; } }
struct __ResourceHeap { __subscript(uint index) -> UntypedResourceHandle { get { return UntypedResourceHandle(index); } } }
struct __SamplerHeap { __subscript(uint index) -> UntypedSamplerHandle { get { return UntypedSamplerHandle(index); } } }
static const __ResourceHeap ResourceDescriptorHeap = {};
static const __SamplerHeap SamplerDescriptorHeap = {};

interface __IResourceDescriptor : IOpaqueDescriptor {}
interface __ISamplerDescriptor : IOpaqueDescriptor {}

extension<T : __IResourceDescriptor> DescriptorHandle<T>
{
    __implicit_conversion __init(UntypedResourceHandle handle) { __words = uint2(handle.__index, 0); }
}

extension<T : __ISamplerDescriptor> DescriptorHandle<T>
{
    __implicit_conversion __init(UntypedSamplerHandle handle) { __words = uint2(handle.__index, 0); }
}

extension<let kind : __DynamicResourceKind> __DynamicResource<kind>
{
    T asOpaqueDescriptor<T : IOpaqueDescriptor>() { return __recastResource<T>(this); }
}

extension __DynamicResource<__DynamicResourceKind.General> { T as<T : __IResourceDescriptor>() { return __recastResource<T>(this); } }
extension __DynamicResource<__DynamicResourceKind.Sampler> { T as<T : __ISamplerDescriptor>() { return __recastResource<T>(this); } }

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int, let access : int,
    let isShadow : int, let isCombined : int, let format : int>
_Texture<T, Shape, isArray, isMS, sampleCount, access, isShadow, isCombined, format> : __IResourceDescriptor
{
    static const DescriptorKind kind = isCombined != 0 && access == 0 ? DescriptorKind.CombinedTextureSampler
        : !(Shape is __ShapeBuffer) ? DescriptorKind.Texture
        : access == 0 ? DescriptorKind.UniformTexelBuffer : DescriptorKind.StorageTexelBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess(access);
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension<T, L : IBufferDataLayout> ConstantBuffer<T, L> : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.ConstantBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension<T, L : IBufferDataLayout> StructuredBuffer<T, L> : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L> : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ReadWrite;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension<T, L : IBufferDataLayout> GLSLShaderStorageBuffer<T, L> : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ReadWrite;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension ByteAddressBuffer : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension RWByteAddressBuffer : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ReadWrite;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension<T, L : IBufferDataLayout> TextureBuffer<T, L> : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension<T, L : IBufferDataLayout> RasterizerOrderedStructuredBuffer<T, L> : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.RasterizerOrdered;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension RasterizerOrderedByteAddressBuffer : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.RasterizerOrdered;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
}

extension SamplerState : __ISamplerDescriptor
{
    static const DescriptorKind kind = DescriptorKind.Sampler;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
    __implicit_conversion __init(UntypedSamplerHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.Sampler> resource) { this = __recastResource<This>(resource); }
}

extension SamplerComparisonState : __ISamplerDescriptor
{
    static const DescriptorKind kind = DescriptorKind.Sampler;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
    __implicit_conversion __init(UntypedSamplerHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.Sampler> resource) { this = __recastResource<This>(resource); }
}

extension RaytracingAccelerationStructure : __IResourceDescriptor
{
    static const DescriptorKind kind = DescriptorKind.AccelerationStructure;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
    __implicit_conversion __init(UntypedResourceHandle handle) { this = DescriptorHandle<This>(handle).__target; }
    __implicit_conversion __init(__DynamicResource<__DynamicResourceKind.General> resource) { this = __recastResource<This>(resource); }
    /// The structure at a device address.
    __init(uint64_t address) { this = __accelerationStructureAt<This>(uint2(uint(address), uint(address >> 32))); }
}
