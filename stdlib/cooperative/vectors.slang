// Cooperative vectors, and their arithmetic. The compiler knows how they are indexed.

/// A vector of any length, for the layers of a small neural network.
[__builtin("cooperative_vector")]
struct CoopVec<T : __BuiltinArithmeticType, let N : int> : IRWArray<T>, IArithmetic
{
    __init() { this = __convert<This>(0); }
    __init(T value) { this = __convert<This>(value); }
    __init(int value) { this = __convert<This>(value); }
    __init<U : __BuiltinArithmeticType>(CoopVec<U, N> other) { this = __convert<This>(other); }

    __init<U : __BuiltinArithmeticType, V : __BuiltinArithmeticType, each W : __BuiltinArithmeticType>(U first, V second, expand each W rest)
    {
        static_assert(countof(W) + 2 == N, "a `CoopVec` is made from one number, or from one for each component");
        this = __compose<This>(first, second, rest);
    }

    int getCount() { return N; }
    static This replicate(T value) { return __convert<This>(value); }
    [mutating] void fill(T value) { this = replicate(value); }
    [mutating] void copyFrom<U : __BuiltinArithmeticType>(CoopVec<U, N> other) { this = __convert<This>(other); }

    __intrinsic_op(add) This add(This other);
    __intrinsic_op(sub) This sub(This other);
    __intrinsic_op(mul) This mul(This other);
    __intrinsic_op(div) This div(This other);
    __intrinsic_op(irem) This mod(This other);
    __intrinsic_op(neg) This neg();

    bool equals(This other) { return __areEqual<T>(this, other); }
    bool lessThan(This other) { return __comesFirst<T>(this, other, false); }
    bool lessThanOrEquals(This other) { return __comesFirst<T>(this, other, true); }
}

[__builtin("compose")] T __compose<T, each U>(expand each U components);

bool __areEqual<T : __BuiltinArithmeticType, A : IArray<T>>(A a, A b)
{
    bool same = true;
    for (int i = 0; i < a.getCount(); i++) same = same & (a[i] == b[i]);
    return same;
}

/// The first elements that differ decide.
bool __comesFirst<T : __BuiltinArithmeticType, A : IArray<T>>(A a, A b, bool ifEqual)
{
    bool isFirst = ifEqual;
    for (int i = a.getCount() - 1; i >= 0; i--) isFirst = (a[i] < b[i]) | (isFirst & !(a[i] > b[i]));
    return isFirst;
}

extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiable
{
    typealias Differential = CoopVec<T, N>;
}

CoopVec<T, N> operator* <T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> values, T factor) { return values.mul(CoopVec<T, N>.replicate(factor)); }
CoopVec<T, N> operator* <T : __BuiltinArithmeticType, let N : int>(T factor, CoopVec<T, N> values) { return values.mul(CoopVec<T, N>.replicate(factor)); }

[__math("Min")] [__derivative(__shareOfLess(a, b, d), __shareOfLess(b, a, d))]
CoopVec<T, N> min<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> a, CoopVec<T, N> b);
[__math("Max")] [__derivative(__shareOfLess(b, a, d), __shareOfLess(a, b, d))]
CoopVec<T, N> max<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> a, CoopVec<T, N> b);
[__math("Clamp")] [__derivative(__ifLess(x, low, CoopVec<T, N>(), __ifLess(high, x, CoopVec<T, N>(), d)),
                                __ifLess(x, low, d, CoopVec<T, N>()), __ifLess(high, x, d, CoopVec<T, N>()))]
CoopVec<T, N> clamp<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> low, CoopVec<T, N> high);
[__math("Step")] [TreatAsDifferentiable]
CoopVec<T, N> step<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> edge, CoopVec<T, N> x);
[__math("Fma")] [__derivative(b * d, a * d, d)]
CoopVec<T, N> fma<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> a, CoopVec<T, N> b, CoopVec<T, N> c);

[__math("Exp")] [__derivative(result * d)]
CoopVec<T, N> exp<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
[__math("Exp2")] [__derivative(T(0.693147180559945309417l) * result * d)]
CoopVec<T, N> exp2<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
[__math("Log")] [__derivative(d / x)]
CoopVec<T, N> log<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
[__math("Log2")] [__derivative(T(1.44269504088896340736l) * d / x)]
CoopVec<T, N> log2<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
[__math("Sin")] [__derivative(cos(x) * d)]
CoopVec<T, N> sin<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
[__math("Cos")] [__derivative(-sin(x) * d)]
CoopVec<T, N> cos<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
[__math("Tanh")] [__derivative((CoopVec<T, N>(1) - result * result) * d)]
CoopVec<T, N> tanh<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
[__math("Atan")] [__derivative(d / (CoopVec<T, N>(1) + x * x))]
CoopVec<T, N> atan<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x);
