// Differentiable types. The rules of the library's functions stand beside them, as `[__derivative(…)]`.

/// A struct that writes no `Differential` gets one, with a field for each of its own that is differentiable.
interface IDifferentiable
{
    associatedtype Differential : IDifferentiable;
    [Differentiable] static Differential dzero() { return __zeroDifferential<Differential>(); }
    [Differentiable] static Differential dadd(Differential a, Differential b) { return __addDifferentials(a, b); }
    static Differential dmul<S : __BuiltinRealType>(S factor, Differential d) { return __scaleDifferential(d, factor); }
}

/// A place whose differential is another place, which both sweeps are given.
interface IDifferentiablePtrType { associatedtype Differential : IDifferentiablePtrType; }

[__builtin("zero_differential")] T __zeroDifferential<T>();
[__builtin("add_differentials")] T __addDifferentials<T>(T a, T b);
[__builtin("scale_differential")] T __scaleDifferential<T, S>(T d, S factor);

/// A differential for a type that must have one, but has nothing to put in it.
struct NullDifferential : IDifferentiable { no_diff float dummy; typealias Differential = NullDifferential; }

/// For `[PreferRecompute]`. A function with effects is never run again, so neither draws a warning.
enum SideEffectBehavior { Warn, Allow }

/// The value without its derivative.
[__builtin("same")] no_diff T detach<T>(no_diff T value);

extension<T : __Floats> T : IDifferentiable
{
    typealias Differential = T;

    static T dzero() { return T(0); }
    static T dadd(T a, T b) { return a + b; }
    static T dmul<S : __BuiltinRealType>(S factor, T d) { return __scaleDifferential(d, factor); }
}

extension<T : IDifferentiablePtrType, let N : int> T[N] : IDifferentiablePtrType { typealias Differential = T.Differential[N]; }
extension<T : IDifferentiable, let N : int> T[N] : IDifferentiable { typealias Differential = T.Differential[N]; }

/// `none` is its zero.
extension<T : IDifferentiable> Optional<T> : IDifferentiable
{
    typealias Differential = Optional<T.Differential>;

    static Optional<T.Differential> dadd(Optional<T.Differential> a, Optional<T.Differential> b)
    {
        if (!a.hasValue) return b;
        if (!b.hasValue) return a;
        return T.dadd(a.value, b.value);
    }
}

typealias __DifferentialOf<T : IDifferentiable> = T.Differential;

extension<each T : IDifferentiable> Tuple<T> : IDifferentiable
{
    typealias Differential = Tuple<expand __DifferentialOf<each T>>;
}

struct DifferentialPair<T : IDifferentiable> : IDifferentiable
{
    typealias Differential = DifferentialPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;

    T p;
    T.Differential d;

    __init(T primal, T.Differential differential) { p = primal; d = differential; }
    __init() {}

    property T v { get { return p; } }
    T getPrimal() { return p; }
    T.Differential getDifferential() { return d; }
}

struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType
{
    typealias Differential = DifferentialPtrPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;

    T p;
    T.Differential d;

    __init(T primal, T.Differential differential) { p = primal; d = differential; }

    property T v { get { return p; } }
}

DifferentialPair<T> diffPair<T : IDifferentiable>(T primal, T.Differential differential) { return { primal, differential }; }
DifferentialPair<T> diffPair<T : IDifferentiable>(T primal) { return { primal, T.dzero() }; }

void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal) { pair.p = primal; }
void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential differential) { pair.d = differential; }

void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal, T.Differential differential)
{
    pair = { primal, differential };
}

interface IDifferentiableMutatingFunc<TR : IDifferentiable, each TP : IDifferentiable> : IMutatingFunc<TR, TP>
{
    [Differentiable] [mutating] TR operator()(expand each TP parameters);
}

interface IDifferentiableFunc<TR : IDifferentiable, each TP : IDifferentiable> : IFunc<TR, TP>, IDifferentiableMutatingFunc<TR, TP>
{
    [Differentiable] TR operator()(expand each TP parameters);
}
