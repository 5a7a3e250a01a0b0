// `GL_KHR_cooperative_matrix`. `element` and `stride` count the array's elements.

typealias coopmat<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse> = linalg.CoopMat<T, S, M, N, R>;

static const int gl_MatrixUseA = 0;
static const int gl_MatrixUseB = 1;
static const int gl_MatrixUseAccumulator = 2;
static const int gl_MatrixOperandsSaturatingAccumulation = 16;
static const int gl_CooperativeMatrixLayoutRowMajor = 0;
static const int gl_CooperativeMatrixLayoutColumnMajor = 1;

extension<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse> linalg.CoopMat<T, S, M, N, R>
{
    int length() { return getCount(); }
}

[ForceInline]
void coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse, E>(
    out coopmat<T, S, M, N, R> values, const __ref E[] data, uint element, uint stride, constexpr int order)
{
    values = linalg.__matrixLoad<coopmat<T, S, M, N, R>>(data[element], order, stride);
}

[ForceInline]
void coopMatStore<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse, E>(
    coopmat<T, S, M, N, R> values, __ref E[] data, uint element, uint stride, constexpr int order)
{
    linalg.__matrixStore(values, data[element], order, stride);
}

[ForceInline]
coopmat<T, S, M, N, linalg.CoopMatMatrixUse.MatrixAccumulator> coopMatMulAdd<T : ICoopElement, U : ICoopElement, V : ICoopElement,
    let S : MemoryScope, let M : int, let K : int, let N : int>(coopmat<U, S, M, K, linalg.CoopMatMatrixUse.MatrixA> a,
    coopmat<V, S, K, N, linalg.CoopMatMatrixUse.MatrixB> b, coopmat<T, S, M, N, linalg.CoopMatMatrixUse.MatrixAccumulator> c,
    constexpr int operands = 0)
{
    if (T is __Integers)
        if ((operands & gl_MatrixOperandsSaturatingAccumulation) != 0) return linalg.coopMatMulAdd<T, true>(a, b, c);
    return linalg.coopMatMulAdd<T, false>(a, b, c);
}
