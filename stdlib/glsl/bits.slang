// Bit counts, wide arithmetic, bit casts and packing.

int bitCount<T : __BuiltinIntegerType>(T x) { return int(countbits(x)); }
vector<int, N> bitCount<T : __BuiltinIntegerType, let N : int>(vector<T, N> x) { return vector<int, N>(countbits(x)); }
int findLSB<T : __BuiltinIntegerType>(T x) { return int(firstbitlow(x)); }
vector<int, N> findLSB<T : __BuiltinIntegerType, let N : int>(vector<T, N> x) { return vector<int, N>(firstbitlow(x)); }
int findMSB<T : __BuiltinIntegerType>(T x) { return int(firstbithigh(x)); }
vector<int, N> findMSB<T : __BuiltinIntegerType, let N : int>(vector<T, N> x) { return vector<int, N>(firstbithigh(x)); }
T bitfieldReverse<T : __BuiltinIntegerType>(T x) { return reversebits(x); }
vector<T, N> bitfieldReverse<T : __BuiltinIntegerType, let N : int>(vector<T, N> x) { return reversebits(x); }

struct __Wide<T> { T low; T high; }
[__spirv("OpIAddCarry")] __Wide<T> __wideSum<T>(T a, T b);
[__spirv("OpISubBorrow")] __Wide<T> __wideDifference<T>(T a, T b);
[__spirv("OpSMulExtended|OpSMulExtended|OpUMulExtended")] __Wide<T> __wideProduct<T>(T a, T b);

T __splitWide<T>(__Wide<T> value, out T high)
{
    high = value.high;
    return value.low;
}

uint uaddCarry(uint a, uint b, out uint carry) { return __splitWide(__wideSum(a, b), carry); }
uint usubBorrow(uint a, uint b, out uint borrow) { return __splitWide(__wideDifference(a, b), borrow); }
void umulExtended(uint a, uint b, out uint high, out uint low) { low = __splitWide(__wideProduct(a, b), high); }
void imulExtended(int a, int b, out int high, out int low) { low = __splitWide(__wideProduct(a, b), high); }

vector<uint, N> uaddCarry<let N : int>(vector<uint, N> a, vector<uint, N> b, out vector<uint, N> carry)
{
    return __splitWide(__wideSum(a, b), carry);
}
vector<uint, N> usubBorrow<let N : int>(vector<uint, N> a, vector<uint, N> b, out vector<uint, N> borrow)
{
    return __splitWide(__wideDifference(a, b), borrow);
}
void umulExtended<let N : int>(vector<uint, N> a, vector<uint, N> b, out vector<uint, N> high, out vector<uint, N> low)
{
    low = __splitWide(__wideProduct(a, b), high);
}
void imulExtended<let N : int>(vector<int, N> a, vector<int, N> b, out vector<int, N> high, out vector<int, N> low)
{
    low = __splitWide(__wideProduct(a, b), high);
}

[__builtin("bit_cast")] int floatBitsToInt(float x);
[__builtin("bit_cast")] vector<int, N> floatBitsToInt<let N : int>(vector<float, N> x);
[__builtin("bit_cast")] float intBitsToFloat(int x);
[__builtin("bit_cast")] vector<float, N> intBitsToFloat<let N : int>(vector<int, N> x);
[__builtin("bit_cast")] uint floatBitsToUint(float x);
[__builtin("bit_cast")] vector<uint, N> floatBitsToUint<let N : int>(vector<float, N> x);
[__builtin("bit_cast")] float uintBitsToFloat(uint x);
[__builtin("bit_cast")] vector<float, N> uintBitsToFloat<let N : int>(vector<uint, N> x);

[__builtin("bit_cast")] int64_t doubleBitsToInt64(double x);
[__builtin("bit_cast")] vector<int64_t, N> doubleBitsToInt64<let N : int>(vector<double, N> x);
[__builtin("bit_cast")] double int64BitsToDouble(int64_t x);
[__builtin("bit_cast")] vector<double, N> int64BitsToDouble<let N : int>(vector<int64_t, N> x);
[__builtin("bit_cast")] uint64_t doubleBitsToUint64(double x);
[__builtin("bit_cast")] vector<uint64_t, N> doubleBitsToUint64<let N : int>(vector<double, N> x);
[__builtin("bit_cast")] double uint64BitsToDouble(uint64_t x);
[__builtin("bit_cast")] vector<double, N> uint64BitsToDouble<let N : int>(vector<uint64_t, N> x);

[__builtin("bit_cast")] int16_t float16BitsToInt16(half x);
[__builtin("bit_cast")] vector<int16_t, N> float16BitsToInt16<let N : int>(vector<half, N> x);
[__builtin("bit_cast")] half int16BitsToFloat16(int16_t x);
[__builtin("bit_cast")] vector<half, N> int16BitsToFloat16<let N : int>(vector<int16_t, N> x);
[__builtin("bit_cast")] uint16_t float16BitsToUint16(half x);
[__builtin("bit_cast")] vector<uint16_t, N> float16BitsToUint16<let N : int>(vector<half, N> x);
[__builtin("bit_cast")] half uint16BitsToFloat16(uint16_t x);
[__builtin("bit_cast")] vector<half, N> uint16BitsToFloat16<let N : int>(vector<uint16_t, N> x);

[__builtin("bit_cast")] int16_t halfBitsToInt16(half x);
[__builtin("bit_cast")] vector<int16_t, N> halfBitsToInt16<let N : int>(vector<half, N> x);
[__builtin("bit_cast")] half int16BitsToHalf(int16_t x);
[__builtin("bit_cast")] vector<half, N> int16BitsToHalf<let N : int>(vector<int16_t, N> x);
[__builtin("bit_cast")] uint16_t halfBitsToUint16(half x);
[__builtin("bit_cast")] vector<uint16_t, N> halfBitsToUint16<let N : int>(vector<half, N> x);
[__builtin("bit_cast")] half uint16BitsToHalf(uint16_t x);
[__builtin("bit_cast")] vector<half, N> uint16BitsToHalf<let N : int>(vector<uint16_t, N> x);

[__math("UnpackHalf2x16")] float2 unpackHalf2x16(uint bits);
[__math("UnpackUnorm2x16")] float2 unpackUnorm2x16(uint bits);
[__math("UnpackSnorm2x16")] float2 unpackSnorm2x16(uint bits);
[__math("UnpackUnorm4x8")] float4 unpackUnorm4x8(uint bits);
[__math("UnpackSnorm4x8")] float4 unpackSnorm4x8(uint bits);

[__builtin("bit_cast")] double packDouble2x32(uint2 parts);
[__builtin("bit_cast")] uint2 unpackDouble2x32(double bits);
[__builtin("bit_cast")] uint packFloat2x16(half2 parts);
[__builtin("bit_cast")] half2 unpackFloat2x16(uint bits);
[__builtin("bit_cast")] int64_t packInt2x32(int2 parts);
[__builtin("bit_cast")] int2 unpackInt2x32(int64_t bits);
[__builtin("bit_cast")] uint64_t packUint2x32(uint2 parts);
[__builtin("bit_cast")] uint2 unpackUint2x32(uint64_t bits);
[__builtin("bit_cast")] int packInt2x16(int16_t2 parts);
[__builtin("bit_cast")] int16_t2 unpackInt2x16(int bits);
[__builtin("bit_cast")] uint packUint2x16(uint16_t2 parts);
[__builtin("bit_cast")] uint16_t2 unpackUint2x16(uint bits);
[__builtin("bit_cast")] int64_t packInt4x16(int16_t4 parts);
[__builtin("bit_cast")] int16_t4 unpackInt4x16(int64_t bits);
[__builtin("bit_cast")] uint64_t packUint4x16(uint16_t4 parts);
[__builtin("bit_cast")] uint16_t4 unpackUint4x16(uint64_t bits);

[__builtin("bit_cast")] int16_t pack16(int8_t2 parts);
[__builtin("bit_cast")] int8_t2 unpack8(int16_t bits);
[__builtin("bit_cast")] uint16_t pack16(uint8_t2 parts);
[__builtin("bit_cast")] uint8_t2 unpack8(uint16_t bits);
[__builtin("bit_cast")] int pack32(int8_t4 parts);
[__builtin("bit_cast")] int8_t4 unpack8(int bits);
[__builtin("bit_cast")] uint pack32(uint8_t4 parts);
[__builtin("bit_cast")] uint8_t4 unpack8(uint bits);
[__builtin("bit_cast")] int pack32(int16_t2 parts);
[__builtin("bit_cast")] int16_t2 unpack16(int bits);
[__builtin("bit_cast")] uint pack32(uint16_t2 parts);
[__builtin("bit_cast")] uint16_t2 unpack16(uint bits);
[__builtin("bit_cast")] int64_t pack64(int16_t4 parts);
[__builtin("bit_cast")] int16_t4 unpack16(int64_t bits);
[__builtin("bit_cast")] uint64_t pack64(uint16_t4 parts);
[__builtin("bit_cast")] uint16_t4 unpack16(uint64_t bits);
[__builtin("bit_cast")] int64_t pack64(int2 parts);
[__builtin("bit_cast")] int2 unpack32(int64_t bits);
[__builtin("bit_cast")] uint64_t pack64(uint2 parts);
[__builtin("bit_cast")] uint2 unpack32(uint64_t bits);

// GLSL counts bits with `int`s. That matters where a shader adds overloads with `uint`s.
T bitfieldExtract<T : __BuiltinIntegerType>(T x, int offset, int count) { return bitfieldExtract(x, uint(offset), uint(count)); }

vector<T, N> bitfieldExtract<T : __BuiltinIntegerType, let N : int>(vector<T, N> x, int offset, int count)
{
    return bitfieldExtract(x, uint(offset), uint(count));
}

T bitfieldInsert<T : __BuiltinIntegerType>(T base, T insert, int offset, int count)
{
    return bitfieldInsert(base, insert, uint(offset), uint(count));
}

vector<T, N> bitfieldInsert<T : __BuiltinIntegerType, let N : int>(vector<T, N> base, vector<T, N> insert, int offset, int count)
{
    return bitfieldInsert(base, insert, uint(offset), uint(count));
}
