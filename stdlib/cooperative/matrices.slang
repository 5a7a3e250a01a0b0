// Cooperative matrices, and their arithmetic. The compiler knows how they are indexed.

namespace linalg
{

/// Which operand of `coopMatMulAdd` a matrix is laid out for.
enum CoopMatMatrixUse { MatrixA, MatrixB, MatrixAccumulator }

interface __IMatrix { associatedtype __Element; }

/// A matrix whose elements are spread over the invocations in `S`. An index picks one of this invocation's own.
[__builtin("cooperative_matrix")]
struct CoopMat<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse> : IRWArray<T>, IArithmetic, __IMatrix
{
    typealias __Element = T;

    __init() { this = __convert<This>(0); }
    __init(T value) { this = __convert<This>(value); }
    __init(int value) { this = __convert<This>(value); }
    __init<U : ICoopElement, let from : CoopMatMatrixUse>(CoopMat<U, S, M, N, from> other) { this = __convert<This>(other); }

    /// How many elements each invocation has.
    static uint GetLength() { return spirv_asm { result : $$uint = OpCooperativeMatrixLengthKHR $$This }; }
    static int GetRowCount() { return M; }
    static int GetColumnCount() { return N; }
    int getCount() { return int(GetLength()); }

    [mutating] void fill(T value) { this = __convert<This>(value); }
    [mutating] void clear() { this = __convert<This>(0); }
    [mutating] void copyFrom<U : ICoopElement, let from : CoopMatMatrixUse>(CoopMat<U, S, M, N, from> other) { this = This(other); }

    CoopMat<T, S, M, N, to> convertUse<let to : CoopMatMatrixUse>()
    {
        static_assert(R == CoopMatMatrixUse.MatrixAccumulator, "only an accumulator can be converted to another use");
        return __convert<CoopMat<T, S, M, N, to>>(this);
    }

    __intrinsic_op(add) This __add(This other);
    __intrinsic_op(sub) This __sub(This other);
    __intrinsic_op(mul) This __mul(This other);
    __intrinsic_op(div) This __div(This other);
    __intrinsic_op(neg) This __neg();
    [__spirv("OpMatrixTimesScalar")] This __scale(T factor);

    /// For what SPIR-V can't do to whole matrices. It computes in the type `C`.
    This __byElement<C, F : IFunc<C, C, C>>(This other, F operation)
    {
        var result = this;
        for (int i = 0; i < getCount(); i++) result[i] = __convert<T>(operation(__convert<C>(this[i]), __convert<C>(other[i])));
        return result;
    }

    This __inFloats<F : IFunc<float, float, float>>(This other, F operation) { return __byElement<float, F>(other, operation); }

    This add(This other)
    {
        if (T is __Numbers) return __add(other);
        else return __inFloats(other, (float a, float b) => a + b);
    }

    This sub(This other)
    {
        if (T is __Numbers) return __sub(other);
        else return __inFloats(other, (float a, float b) => a - b);
    }

    This mul(This other)
    {
        if (T is __Numbers) return __mul(other);
        else return __inFloats(other, (float a, float b) => a * b);
    }

    This div(This other)
    {
        if (T is __Numbers) return __div(other);
        else return __inFloats(other, (float a, float b) => a / b);
    }

    This mod(This other)
    {
        if (T is __Numbers) return __byElement<T>(other, (T a, T b) => __remainder(a, b));
        else return __inFloats(other, (float a, float b) => a % b);
    }

    This neg()
    {
        if (T is __Numbers) return __neg();
        else return __inFloats(this, (float a, float b) => -a);
    }

    This __times(T factor)
    {
        if (T is __Numbers) return __scale(factor);
        else return mul(__convert<This>(factor));
    }

    // These compare only this invocation's elements. The first that differ decide the order.

    bool equals(This other)
    {
        bool same = true;
        for (int i = 0; i < getCount(); i++) same = same & __isEqual(this[i], other[i]);
        return same;
    }

    bool __comesFirst(This other, bool ifEqual)
    {
        bool isFirst = ifEqual;
        for (int i = getCount() - 1; i >= 0; i--) isFirst = __isLess(this[i], other[i]) | (isFirst & !__isLess(other[i], this[i]));
        return isFirst;
    }

    bool lessThan(This other) { return __comesFirst(other, false); }
    bool lessThanOrEquals(This other) { return __comesFirst(other, true); }
}

__intrinsic_op(irem) T __plainRemainder<T>(T a, T b);
__intrinsic_op(cmpEQ) bool __isSameNumber<T>(T a, T b);
__intrinsic_op(cmpLT) bool __isLessNumber<T>(T a, T b);

/// Vulkan defines a remainder only of integers that aren't negative.
T __remainder<T>(T a, T b)
{
    if (T is __Integers && T is __BuiltinSignedArithmeticType && sizeof(T) <= 4)
    {
        let rest = int(uint(abs(__convert<int>(a))) % uint(abs(__convert<int>(b))));
        return __convert<T>(select(__convert<int>(a) < 0, -rest, rest));
    }
    else return __plainRemainder(a, b);
}

bool __isEqual<T>(T a, T b)
{
    if (T is __Numbers) return __isSameNumber(a, b);
    else return __convert<float>(a) == __convert<float>(b);
}

bool __isLess<T>(T a, T b)
{
    if (T is __Numbers) return __isLessNumber(a, b);
    else return __convert<float>(a) < __convert<float>(b);
}

[__spirv("OpCooperativeMatrixMulAddKHR")] T __matrixMulAdd<T, A, B, C>(A a, B b, C c, int flags);

/// The product of linear algebra, plus `c`. A sum of integers that `saturates` stays within its type's range.
CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator> coopMatMulAdd<T : ICoopElement, let saturates : bool,
    U : ICoopElement, V : ICoopElement, W : ICoopElement, let S : MemoryScope, let M : int, let K : int, let N : int>(
    CoopMat<U, S, M, K, CoopMatMatrixUse.MatrixA> a, CoopMat<V, S, K, N, CoopMatMatrixUse.MatrixB> b,
    CoopMat<W, S, M, N, CoopMatMatrixUse.MatrixAccumulator> c)
{
    static_assert(!saturates || T is __Integers, "only a sum of integers can saturate");
    const int flags = (U is __Integers && U is __BuiltinSignedArithmeticType ? 1 : 0)
        | (V is __Integers && V is __BuiltinSignedArithmeticType ? 2 : 0) | (W is __Integers && W is __BuiltinSignedArithmeticType ? 4 : 0)
        | (T is __Integers && T is __BuiltinSignedArithmeticType ? 8 : 0) | (saturates ? 16 : 0);
    return __matrixMulAdd<CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator>>(a, b, c, flags);
}

}

linalg.CoopMat<T, S, M, N, R> operator* <T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse>(
    linalg.CoopMat<T, S, M, N, R> values, T factor)
{
    return values.__times(factor);
}

linalg.CoopMat<T, S, M, N, R> operator* <T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse>(
    T factor, linalg.CoopMat<T, S, M, N, R> values)
{
    return values.__times(factor);
}
