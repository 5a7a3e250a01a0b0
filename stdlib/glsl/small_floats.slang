// `GL_EXT_bfloat16`, `GL_EXT_float_e4m3` and `GL_EXT_float_e5m2`.

typealias bfloat16_t = BFloat16;
typealias bf16vec2 = vector<BFloat16, 2>; typealias bf16vec3 = vector<BFloat16, 3>; typealias bf16vec4 = vector<BFloat16, 4>;

[__spirv("OpBitcast")] int16_t bfloat16BitsToIntEXT(BFloat16 value);
[__spirv("OpBitcast")] vector<int16_t, N> bfloat16BitsToIntEXT<let N : int>(vector<BFloat16, N> value);
[__spirv("OpBitcast")] BFloat16 intBitsToBFloat16EXT(int16_t value);
[__spirv("OpBitcast")] vector<BFloat16, N> intBitsToBFloat16EXT<let N : int>(vector<int16_t, N> value);
[__spirv("OpBitcast")] uint16_t bfloat16BitsToUintEXT(BFloat16 value);
[__spirv("OpBitcast")] vector<uint16_t, N> bfloat16BitsToUintEXT<let N : int>(vector<BFloat16, N> value);
[__spirv("OpBitcast")] BFloat16 uintBitsToBFloat16EXT(uint16_t value);
[__spirv("OpBitcast")] vector<BFloat16, N> uintBitsToBFloat16EXT<let N : int>(vector<uint16_t, N> value);

typealias floate4m3_t = FloatE4M3;
typealias fe4m3vec2 = vector<FloatE4M3, 2>; typealias fe4m3vec3 = vector<FloatE4M3, 3>; typealias fe4m3vec4 = vector<FloatE4M3, 4>;

[__spirv("OpBitcast")] int8_t floate4m3BitsToIntEXT(FloatE4M3 value);
[__spirv("OpBitcast")] vector<int8_t, N> floate4m3BitsToIntEXT<let N : int>(vector<FloatE4M3, N> value);
[__spirv("OpBitcast")] FloatE4M3 intBitsToFloate4m3EXT(int8_t value);
[__spirv("OpBitcast")] vector<FloatE4M3, N> intBitsToFloate4m3EXT<let N : int>(vector<int8_t, N> value);
[__spirv("OpBitcast")] uint8_t floate4m3BitsToUintEXT(FloatE4M3 value);
[__spirv("OpBitcast")] vector<uint8_t, N> floate4m3BitsToUintEXT<let N : int>(vector<FloatE4M3, N> value);
[__spirv("OpBitcast")] FloatE4M3 uintBitsToFloate4m3EXT(uint8_t value);
[__spirv("OpBitcast")] vector<FloatE4M3, N> uintBitsToFloate4m3EXT<let N : int>(vector<uint8_t, N> value);

typealias floate5m2_t = FloatE5M2;
typealias fe5m2vec2 = vector<FloatE5M2, 2>; typealias fe5m2vec3 = vector<FloatE5M2, 3>; typealias fe5m2vec4 = vector<FloatE5M2, 4>;

[__spirv("OpBitcast")] int8_t floate5m2BitsToIntEXT(FloatE5M2 value);
[__spirv("OpBitcast")] vector<int8_t, N> floate5m2BitsToIntEXT<let N : int>(vector<FloatE5M2, N> value);
[__spirv("OpBitcast")] FloatE5M2 intBitsToFloate5m2EXT(int8_t value);
[__spirv("OpBitcast")] vector<FloatE5M2, N> intBitsToFloate5m2EXT<let N : int>(vector<int8_t, N> value);
[__spirv("OpBitcast")] uint8_t floate5m2BitsToUintEXT(FloatE5M2 value);
[__spirv("OpBitcast")] vector<uint8_t, N> floate5m2BitsToUintEXT<let N : int>(vector<FloatE5M2, N> value);
[__spirv("OpBitcast")] FloatE5M2 uintBitsToFloate5m2EXT(uint8_t value);
[__spirv("OpBitcast")] vector<FloatE5M2, N> uintBitsToFloate5m2EXT<let N : int>(vector<uint8_t, N> value);

/// Unlike `clamp`, it keeps a NaN.
vector<float, N> __saturated<let N : int>(vector<float, N> x, float greatest)
{
    return select(x > greatest, vector<float, N>(greatest), select(x < -greatest, vector<float, N>(-greatest), x));
}

void saturatedConvertEXT(out FloatE4M3 result, float value) { result = FloatE4M3(__saturated(float2(value), 448).x); }
void saturatedConvertEXT<let N : int>(out vector<FloatE4M3, N> result, vector<float, N> value)
{
    result = vector<FloatE4M3, N>(__saturated(value, 448));
}

void saturatedConvertEXT(out FloatE5M2 result, float value) { result = FloatE5M2(__saturated(float2(value), 57344).x); }
void saturatedConvertEXT<let N : int>(out vector<FloatE5M2, N> result, vector<float, N> value)
{
    result = vector<FloatE5M2, N>(__saturated(value, 57344));
}
