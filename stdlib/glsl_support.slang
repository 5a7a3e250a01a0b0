// What the checker calls for GLSL's operators and constructors. A GLSL column is a Slang row.

/// GLSL's `a * b`, where one side is a matrix and the other isn't a scalar.
vector<T, C> __glslProduct<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> m, vector<T, R> v) { return mul(v, m); }
vector<T, R> __glslProduct<T : __BuiltinArithmeticType, let R : int, let C : int>(vector<T, C> v, matrix<T, R, C> m) { return mul(m, v); }
matrix<T, R, C> __glslProduct<T : __BuiltinArithmeticType, let R : int, let N : int, let C : int>(matrix<T, N, C> a, matrix<T, R, N> b)
{
    return mul(b, a);
}

/// GLSL's `a % b`, which has the sign of `b`.
[__builtin("floored_remainder")] T __glslRemainder<T : __Integers>(T a, T b);

/// A matrix with `x` along its diagonal.
matrix<T, R, C> __glslMatrix<T : __BuiltinArithmeticType, let R : int, let C : int, U : __BuiltinType>(U x)
{
    var result = matrix<T, R, C>(T(0));
    [ForceUnroll] for (int i = 0; i < min(R, C); i++) result[i][i] = __convert<T>(x);
    return result;
}

/// As much of `m` as fits, and the identity elsewhere.
matrix<T, R, C> __glslMatrix<T : __BuiltinArithmeticType, let R : int, let C : int, U : __BuiltinType, let M : int, let N : int>(matrix<U,
    M, N> m)
{
    var result = __glslMatrix<T, R, C>(1);
    [ForceUnroll] for (int row = 0; row < min(R, M); row++)
    {
        if (C <= N) result[row] = __convert<vector<T, C>>(m[row]);
        else [ForceUnroll] for (int column = 0; column < N; column++) result[row][column] = __convert<T>(m[row][column]);
    }
    return result;
}

/// The value of an operation whose operands are all `mediump`, or all `min16float`.
[__builtin("relaxed")] T __relaxed<T>(T value);
