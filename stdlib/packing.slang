// Several small numbers in one `uint`. The first component is in the lowest bits.

typealias uint8_t4_packed = uint;
typealias int8_t4_packed = uint;

[__math("PackHalf2x16")] uint packHalf2x16(float2 v);
uint packHalf2x16(half2 v) { return bit_cast<uint>(v); }
[__math("UnpackHalf2x16")] float2 unpackHalf2x16ToFloat(uint packed);
half2 unpackHalf2x16ToHalf(uint packed) { return bit_cast<half2>(packed); }

/// The value of the `half` in the low 16 bits. This needs no 16-bit types on the device.
float f16tof32(uint bits) { return unpackHalf2x16ToFloat(bits).x; }
vector<float, N> f16tof32<let N : int>(vector<uint, N> bits)
{
    vector<float, N> values = 0;
    [ForceUnroll] for (int i = 0; i < N; i++) values[i] = f16tof32(bits[i]);
    return values;
}
float f16tof32(half value) { return value; }
vector<float, N> f16tof32<let N : int>(vector<half, N> values) { return values; }

/// The bits of the value as a `half`. This needs no 16-bit types on the device.
uint f32tof16(float value) { return packHalf2x16(float2(value, 0)); }
vector<uint, N> f32tof16<let N : int>(vector<float, N> values)
{
    vector<uint, N> bits = 0;
    [ForceUnroll] for (int i = 0; i < N; i++) bits[i] = f32tof16(values[i]);
    return bits;
}
/// Converts to `half`.
half f32tof16_(float value) { return half(value); }
vector<half, N> f32tof16_<let N : int>(vector<float, N> values) { return vector<half, N>(values); }

// `Unorm` holds 0 to 1, and `Snorm` -1 to 1. Packing clamps to that range.
[__math("PackUnorm4x8")] uint packUnorm4x8(float4 v);
[__math("UnpackUnorm4x8")] float4 unpackUnorm4x8ToFloat(uint packed);
half4 unpackUnorm4x8ToHalf(uint packed) { return half4(unpackUnorm4x8ToFloat(packed)); }

[__math("PackSnorm4x8")] uint packSnorm4x8(float4 v);
[__math("UnpackSnorm4x8")] float4 unpackSnorm4x8ToFloat(uint packed);
half4 unpackSnorm4x8ToHalf(uint packed) { return half4(unpackSnorm4x8ToFloat(packed)); }

[__math("PackUnorm2x16")] uint packUnorm2x16(float2 v);
[__math("UnpackUnorm2x16")] float2 unpackUnorm2x16ToFloat(uint packed);
half2 unpackUnorm2x16ToHalf(uint packed) { return half2(unpackUnorm2x16ToFloat(packed)); }

[__math("PackSnorm2x16")] uint packSnorm2x16(float2 v);
[__math("UnpackSnorm2x16")] float2 unpackSnorm2x16ToFloat(uint packed);
half2 unpackSnorm2x16ToHalf(uint packed) { return half2(unpackSnorm2x16ToFloat(packed)); }

/// Keeps the low 8 bits of each component.
uint packUint4x8(uint4 v)
{
    let bytes = (v & 0xffu) << uint4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}
/// Keeps the low 8 bits of each component.
uint packInt4x8(int4 v) { return packUint4x8(uint4(v)); }
uint packUint4x8Clamp(int4 v) { return packInt4x8(clamp(v, 0, 255)); }
uint packInt4x8Clamp(int4 v) { return packInt4x8(clamp(v, -128, 127)); }

uint4 unpackUint4x8ToUint32(uint packed) { return (uint4(packed) >> uint4(0, 8, 16, 24)) & 0xffu; }
int4 unpackInt4x8ToInt32(uint packed) { return (int4(packed) << int4(24, 16, 8, 0)) >> 24; }
uint16_t4 unpackUint4x8ToUint16(uint packed) { return uint16_t4(unpackUint4x8ToUint32(packed)); }
int16_t4 unpackInt4x8ToInt16(uint packed) { return int16_t4(unpackInt4x8ToInt32(packed)); }

// HLSL's names for the same.
uint pack_u8(uint4 v) { return packUint4x8(v); }
uint pack_s8(int4 v) { return packInt4x8(v); }
uint pack_clamp_u8(int4 v) { return packUint4x8Clamp(v); }
uint pack_clamp_s8(int4 v) { return packInt4x8Clamp(v); }
uint4 unpack_u8u32(uint packed) { return unpackUint4x8ToUint32(packed); }
int4 unpack_s8s32(uint packed) { return unpackInt4x8ToInt32(packed); }
uint16_t4 unpack_u8u16(uint packed) { return unpackUint4x8ToUint16(packed); }
int16_t4 unpack_s8s16(uint packed) { return unpackInt4x8ToInt16(packed); }

/// Swaps red and blue, and scales 1 to 255.
int4 D3DCOLORtoUBYTE4(float4 color) { return int4(color.zyxw * 255.001999); }

[__spirv("OpUDot $0 $1 PackedVectorFormat4x8Bit needs:DotProduct needs:DotProductInput4x8BitPacked")]
uint __dotUnsignedBytes(uint a, uint b);
[__spirv("OpSDot $0 $1 PackedVectorFormat4x8Bit needs:DotProduct needs:DotProductInput4x8BitPacked")]
int __dotSignedBytes(uint a, uint b);

/// Adds the dot product of two sets of four unsigned bytes to `sum`.
uint dot4add_u8packed(uint a, uint b, uint sum) { return __dotUnsignedBytes(a, b) + sum; }
/// Adds the dot product of two sets of four signed bytes to `sum`.
int dot4add_i8packed(uint a, uint b, int sum) { return __dotSignedBytes(a, b) + sum; }
/// Adds the dot product to `sum`.
float dot2add(half2 a, half2 b, float sum) { return float(dot(a, b)) + sum; }

/// Compares the bytes of `reference` that aren't zero with `source` at four byte offsets, and adds each total distance to `sums`.
uint4 msad4(uint reference, uint2 source, uint4 sums)
{
    let wanted = unpackUint4x8ToUint32(reference);
    let windows = uint4(source.x, (uint3(source.x) >> uint3(8, 16, 24)) | (uint3(source.y) << uint3(24, 16, 8)));
    [ForceUnroll] for (int i = 0; i < 4; i++)
    {
        let distances = abs(int4(wanted - unpackUint4x8ToUint32(windows[i])));
        sums[i] += dot(uint4(distances), min(wanted, 1u));
    }
    return sums;
}
