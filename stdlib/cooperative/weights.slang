// Matrices and biases in memory, as ordinary code reads them and as SPIR-V's instructions name them.

/// How the numbers in memory, or those of an input, are to be taken. A packed input has four in each `uint`.
enum CoopVecComponentType
{
    FloatE4M3, FloatE5M2, Float16, Float32, Float64,
    SignedInt8, SignedInt16, SignedInt32, SignedInt64, SignedInt8Packed,
    UnsignedInt8, UnsignedInt16, UnsignedInt32, UnsignedInt64, UnsignedInt8Packed,
}

/// Only the driver knows the optimal layouts.
enum CoopVecMatrixLayout { RowMajor, ColumnMajor, InferencingOptimal, TrainingOptimal }

extension CoopVecComponentType
{
    bool __isFloat() { return this <= This.Float64; }
    bool __isSigned() { return (this >= This.SignedInt8) & (this <= This.SignedInt8Packed); }
    bool __isPacked() { return (this == This.SignedInt8Packed) | (this == This.UnsignedInt8Packed); }

    void __check() { static_assert(uint(this) <= uint(This.UnsignedInt8Packed), "this is no `CoopVecComponentType`"); }

    uint __bytes()
    {
        __check();
        const uint sizes[] = { 1, 1, 2, 4, 8, 1, 2, 4, 8, 1, 1, 2, 4, 8, 1 };
        return sizes[int(this)];
    }

    /// SPIR-V's number for it.
    uint __code()
    {
        __check();
        const uint codes[] = { 1000491002, 1000491003, 0, 1, 2, 3, 4, 5, 6, 1000491000, 7, 8, 9, 10, 1000491001 };
        return codes[int(this)];
    }

    /// The number in the low `bits`. `A` is `float` or `int`, here and below.
    A __decode<A : __BuiltinArithmeticType>(uint bits)
    {
        static_assert(__bytes() < 8, "emulating 64-bit weights and inputs is not supported yet");
        let spare = 32 - 8 * __bytes();
        if (this == This.Float32) return A(asfloat(bits));
        if (this == This.Float16) return A(f16tof32(bits));
        if (this == This.FloatE5M2) return A(f16tof32(bits << 8));
        if (this == This.FloatE4M3) return A(__decodeE4M3(bits));
        if (__isSigned()) return A(int(bits << spare) >> spare);
        return A(bits << spare >> spare);
    }

    /// The nearest number of this type, within its range.
    A __nearest<A : __BuiltinArithmeticType, U : __BuiltinArithmeticType>(U value)
    {
        static_assert(__bytes() < 8, "emulating 64-bit weights and inputs is not supported yet");
        if (this == This.Float32) return A(value);
        if (this == This.Float16)
        {
            if (U is half) return A(value);
            else return A(__roundFloat(float(value), 10, -14, 65504));
        }
        if (this == This.FloatE5M2) return A(__roundFloat(float(value), 2, -14, 57344));
        if (this == This.FloatE4M3) return A(__roundFloat(float(value), 3, -6, 448));
        let most = 0xffffffffu >> (32 - 8 * __bytes() + uint(__isSigned()));
        let least = select(__isSigned(), ~int(most), 0);
        if (U is __Floats) return __saturate<A>(rint(float(value)), least, most);
        else return __saturate<A>(value, least, most);
    }
}

A __saturate<A : __BuiltinArithmeticType, U : __BuiltinArithmeticType>(U value, int least, uint most)
{
    if (U is __Floats) return value <= U(least) ? A(least) : value >= U(most) ? A(most) : least < 0 ? A(int(value)) : A(uint(value));
    else if (sizeof(U) > 4) return value < U(0) ? A(int(max(value, U(least)))) : A(uint(min(value, U(most))));
    else return value < U(0) ? A(max(int(value), least)) : A(min(uint(value), most));
}

float __decodeE4M3(uint bits)
{
    let magnitude = bits & 0x7f;
    let finite = magnitude < 8 ? float(magnitude) / 512 : asfloat((magnitude + 120 * 8) << 20);
    return asfloat((magnitude == 0x7f ? 0x7fc00000 : asuint(finite)) | (bits & 0x80) << 24);
}

float __roundFloat(float value, int fractionBits, int leastExponent, float most)
{
    let bounded = value > most ? most : value < -most ? -most : value;
    let exponent = max(int(asuint(bounded) >> 23 & 0xff) - 127, leastExponent);
    let step = asfloat((exponent - fractionBits + 127) << 23);
    return rint(bounded / step) * step;
}

/// Numbers of one type, from an offset on.
struct __Stored<Memory : __IMemory>
{
    Memory memory;
    int offset;
    CoopVecComponentType type;

    /// It reads whole words, which every device can.
    A read<A : __BuiltinArithmeticType>(uint distance)
    {
        let at = uint(offset) + distance;
        return type.__decode<A>(memory.read<uint>(at & ~3u) >> (at & 3) * 8);
    }
}

struct __Arrangement
{
    CoopVecMatrixLayout order;
    bool transposes;
    uint stride;

    /// SPIR-V transposes only the optimal layouts. Each of the others is the transpose of its twin.
    __init(CoopVecMatrixLayout order, bool transposes, uint stride)
    {
        // Both must be constants, which this also makes sure of.
        static_assert((uint(order) | uint(transposes)) <= 3, "a matrix's layout must be a `CoopVecMatrixLayout`");
        let isPlain = order <= CoopVecMatrixLayout.ColumnMajor;
        this.order = CoopVecMatrixLayout(int(order) ^ int(transposes & isPlain));
        this.transposes = transposes & !isPlain;
        this.stride = stride;
    }

    /// In bytes from the start of the matrix.
    uint distance(uint row, uint column, uint bytes)
    {
        static_assert(order <= CoopVecMatrixLayout.ColumnMajor,
            "an emulated `CoopVec` needs a matrix that is `RowMajor` or `ColumnMajor`; only a driver knows the optimal layouts");
        return order == CoopVecMatrixLayout.RowMajor ? row * stride + column * bytes : column * stride + row * bytes;
    }
}
