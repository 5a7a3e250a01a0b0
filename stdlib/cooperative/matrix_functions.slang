// What NVIDIA's second extension does to whole cooperative matrices: transposing, reducing and mapping.

namespace linalg
{

[__spirv("OpCooperativeMatrixTransposeNV")] To __matrixTranspose<To, From>(From values);
/// `along` has 1 for rows, 2 for columns, and 4 for squares.
[__spirv("OpCooperativeMatrixReduceNV")] To __matrixReduce<To, From>(From values, int along, uint combine);
/// `TP` is a tuple of the function's parameters.
[__builtin("map_elements")] First __mapElements<TR, F, TP, First, each Rest>(F function, First first, expand each Rest rest);

extension<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse> CoopMat<T, S, M, N, R>
{
    typealias __Sums<let rows : int, let columns : int> = CoopMat<T, S, rows, columns, CoopMatMatrixUse.MatrixAccumulator>;

    CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB> Transpose()
    {
        static_assert(R == CoopMatMatrixUse.MatrixAccumulator, "only an accumulator can be transposed");
        return __matrixTranspose<CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB>>(this);
    }

    __Sums<rows, columns> __reduce<let rows : int, let columns : int, let along : int, F>(F combine)
    {
        static_assert(R == CoopMatMatrixUse.MatrixAccumulator, "only an accumulator can be reduced");
        return __matrixReduce<__Sums<rows, columns>>(this, along, __callback<T, F, T, T>(combine));
    }

    /// Each element of a row of the result combines that whole row.
    __Sums<M, columns> ReduceRow<let columns : int, F : IFunc<T, T, T>>(F combine) { return __reduce<M, columns, 1>(combine); }
    /// Each element of a column of the result combines that whole column.
    __Sums<rows, N> ReduceColumn<let rows : int, F : IFunc<T, T, T>>(F combine) { return __reduce<rows, N, 2>(combine); }

    /// Each element of the result combines the whole matrix.
    __Sums<rows, columns> ReduceRowAndColumn<let rows : int, let columns : int, F : IFunc<T, T, T>>(F combine)
    {
        return __reduce<rows, columns, 3>(combine);
    }

    /// Each element of the result combines a square of four.
    __Sums<M / 2, N / 2> Reduce2x2<F : IFunc<T, T, T>>(F combine)
    {
        static_assert(M % 2 == 0 && N % 2 == 0, "only a matrix with even sizes can be reduced by squares");
        return __reduce<M / 2, N / 2, 4>(combine);
    }

    /// The function gets each element's row, column and value.
    This MapElement<F : IFunc<T, uint, uint, T>>(F function) { return __mapElements<T, F, Tuple<uint, uint, T>>(function, this); }
}

typealias __ElementOf<Matrix : __IMatrix> = Matrix.__Element;

}

extension<First : linalg.__IMatrix, each Rest : linalg.__IMatrix> Tuple<First, expand each Rest>
{
    /// The function gets each row and column, and the element that each matrix has there.
    First MapElement<F>(F function) where F : IFunc<First.__Element, uint, uint, First.__Element, expand linalg.__ElementOf<each Rest>>
    {
        return linalg.__mapElements<First.__Element, F, Tuple<uint, uint, First.__Element, expand linalg.__ElementOf<each Rest>>, First, Rest>(
            function, __first(__elements), __trimFirst(__elements));
    }
}
