// Counting, finding and moving bits. Vulkan has these instructions only for 32-bit integers.

/// Component-wise `&&` that evaluates both sides.
bool and(bool a, bool b) { return a & b; }
vector<bool, N> and<let N : int>(vector<bool, N> a, vector<bool, N> b) { return a & b; }
matrix<bool, R, C> and<let R : int, let C : int>(matrix<bool, R, C> a, matrix<bool, R, C> b) { return a & b; }
/// Component-wise `||` that evaluates both sides.
bool or(bool a, bool b) { return a | b; }
vector<bool, N> or<let N : int>(vector<bool, N> a, vector<bool, N> b) { return a | b; }
matrix<bool, R, C> or<let R : int, let C : int>(matrix<bool, R, C> a, matrix<bool, R, C> b) { return a | b; }

[__math("BitCount")] T __bitCount<T>(T x);
[__math("BitReverse")] T __bitReverse<T>(T x);
[__math("LowestBit")] T __lowestBit<T>(T x);
[__math("HighestBit")] vector<uint, N> __highestBit<T, let N : int>(vector<T, N> x);
[__math("ExtractBits")] T __extractBits<T>(T x, uint offset, uint count);
[__math("InsertBits")] T __insertBits<T>(T base, T insert, uint offset, uint count);

/// How many bits are set.
uint countbits<T : __BuiltinIntegerType>(T x) { return countbits(vector<T, 1>(x)).x; }
vector<uint, N> countbits<T : __BuiltinIntegerType, let N : int>(vector<T, N> x)
{
    // Widening copies the sign into bits that a narrow type doesn't have.
    let low = __bitCount(vector<uint, N>(x) & (~0u >> uint(32 - 8 * min(sizeof(T), 4))));
    if (sizeof(T) == 8) return low + __bitCount(vector<uint, N>(x >> 32));
    else return low;
}

/// The position of the lowest bit that is set, or `~0u` if none is.
uint firstbitlow<T : __BuiltinIntegerType>(T x) { return firstbitlow(vector<T, 1>(x)).x; }
vector<uint, N> firstbitlow<T : __BuiltinIntegerType, let N : int>(vector<T, N> x)
{
    let low = __lowestBit(vector<uint, N>(x));
    if (sizeof(T) == 8) return min(low, __lowestBit(vector<uint, N>(x >> 32)) | 32u);
    else return low;
}

/// The position of the highest bit that is set, or that is clear in a negative number. `~0u` if there is none.
uint firstbithigh<T : __BuiltinIntegerType>(T x) { return firstbithigh(vector<T, 1>(x)).x; }
vector<uint, N> firstbithigh<T : __BuiltinIntegerType, let N : int>(vector<T, N> x)
{
    if (sizeof(T) == 4) return __highestBit(x);
    else if (sizeof(T) < 4) return __highestBit(vector<int, N>(x));
    else
    {
        let bits = select(x < T(0), ~x, x);
        let high = vector<uint, N>(bits >> 32);
        return select(high == 0u, __highestBit(vector<uint, N>(bits)), __highestBit(high) + 32u);
    }
}

T reversebits<T : __BuiltinIntegerType>(T x) { return reversebits(vector<T, 1>(x)).x; }
vector<T, N> reversebits<T : __BuiltinIntegerType, let N : int>(vector<T, N> x)
{
    if (sizeof(T) == 4) return __bitReverse(x);
    else if (sizeof(T) < 4) return vector<T, N>(__bitReverse(vector<uint, N>(x)) >> (32 - 8 * sizeof(T)));
    else return (vector<T, N>(__bitReverse(vector<uint, N>(x))) << 32) | vector<T, N>(__bitReverse(vector<uint, N>(x >> 32)));
}

/// `count` bits from `offset` upward. For a signed type, the highest of them is the sign.
T bitfieldExtract<T : __BuiltinIntegerType>(T x, uint offset, uint count) { return bitfieldExtract(vector<T, 1>(x), offset, count).x; }
vector<T, N> bitfieldExtract<T : __BuiltinIntegerType, let N : int>(vector<T, N> x, uint offset, uint count)
{
    let spare = uint(8 * sizeof(T)) - count;
    if (sizeof(T) == 4) return __extractBits(x, offset, count);
    else return select(count == 0u, vector<T, N>(0), (x << (spare - offset)) >> spare);
}

/// `base`, with `count` bits from `offset` upward replaced by the lowest of `insert`.
T bitfieldInsert<T : __BuiltinIntegerType>(T base, T insert, uint offset, uint count)
{
    return bitfieldInsert(vector<T, 1>(base), vector<T, 1>(insert), offset, count).x;
}
vector<T, N> bitfieldInsert<T : __BuiltinIntegerType, let N : int>(vector<T, N> base, vector<T, N> insert, uint offset, uint count)
{
    if (sizeof(T) == 4) return __insertBits(base, insert, offset, count);
    else
    {
        let mask = ~(~T(1) << (count - 1u)) << offset;
        return select(count == 0u, base, (base & ~mask) | ((insert << offset) & mask));
    }
}
