// The rest of DXC's namespace `vk`. `pointers.slang` has `BufferPointer`.

namespace vk
{

static const uint CrossDeviceScope = 0;
static const uint DeviceScope = 1;
static const uint WorkgroupScope = 2;
static const uint SubgroupScope = 3;
static const uint InvocationScope = 4;
static const uint QueueFamilyScope = 5;

[__spirv("OpReadClockKHR")] uint64_t __readClock(uint scope);

[ForceInline]
uint64_t ReadClock(constexpr uint scope)
{
    static_assert(scope == DeviceScope || scope == SubgroupScope, "only the device and the subgroup have a clock");
    return __readClock(scope);
}

// An address is a multiple of its scalars' size whatever is promised, since Vulkan needs that.

[ForceInline]
T RawBufferLoad<T = uint>(uint64_t address, constexpr uint alignment = 4)
{
    if (alignment >= 16) return __markedLoad<T>(Ptr<T>(address), 16, -1);
    if (alignment >= 8) return __markedLoad<T>(Ptr<T>(address), 8, -1);
    return *Ptr<T>(address);
}

[ForceInline]
void RawBufferStore<T = uint>(uint64_t address, T value, constexpr uint alignment = 4)
{
    if (alignment >= 16) __markedStore(Ptr<T>(address), 16, -1, value);
    else if (alignment >= 8) __markedStore(Ptr<T>(address), 8, -1, value);
    else *Ptr<T>(address) = value;
}

typealias SampledTexture1D<T : ITexelElement = float4> = Sampler1D<T>;
typealias SampledTexture1DArray<T : ITexelElement = float4> = Sampler1DArray<T>;
typealias SampledTexture2D<T : ITexelElement = float4> = Sampler2D<T>;
typealias SampledTexture2DArray<T : ITexelElement = float4> = Sampler2DArray<T>;
typealias SampledTexture2DMS<T : ITexelElement = float4> = Sampler2DMS<T>;
typealias SampledTexture2DMSArray<T : ITexelElement = float4> = Sampler2DMSArray<T>;
typealias SampledTexture3D<T : ITexelElement = float4> = Sampler3D<T>;
typealias SampledTextureCUBE<T : ITexelElement = float4> = SamplerCube<T>;
typealias SampledTextureCUBEArray<T : ITexelElement = float4> = SamplerCubeArray<T>;

}
