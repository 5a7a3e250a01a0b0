// `Tuple<A, B>` is `__Tuple2<A, B>`, and so on for each size.

struct __Tuple0 {}
struct __Tuple1<A> { A _0; }
struct __Tuple2<A, B> { A _0; B _1; }
struct __Tuple3<A, B, C> { A _0; B _1; C _2; }
struct __Tuple4<A, B, C, D> { A _0; B _1; C _2; D _3; }
struct __Tuple5<A, B, C, D, E> { A _0; B _1; C _2; D _3; E _4; }
struct __Tuple6<A, B, C, D, E, F> { A _0; B _1; C _2; D _3; E _4; F _5; }
struct __Tuple7<A, B, C, D, E, F, G> { A _0; B _1; C _2; D _3; E _4; F _5; G _6; }
struct __Tuple8<A, B, C, D, E, F, G, H> { A _0; B _1; C _2; D _3; E _4; F _5; G _6; H _7; }

__Tuple0 makeTuple() { return {}; }
__Tuple1<A> makeTuple<A>(A a) { return { a }; }
__Tuple2<A, B> makeTuple<A, B>(A a, B b) { return { a, b }; }
__Tuple3<A, B, C> makeTuple<A, B, C>(A a, B b, C c) { return { a, b, c }; }
__Tuple4<A, B, C, D> makeTuple<A, B, C, D>(A a, B b, C c, D d) { return { a, b, c, d }; }
__Tuple5<A, B, C, D, E> makeTuple<A, B, C, D, E>(A a, B b, C c, D d, E e) { return { a, b, c, d, e }; }
__Tuple6<A, B, C, D, E, F> makeTuple<A, B, C, D, E, F>(A a, B b, C c, D d, E e, F f) { return { a, b, c, d, e, f }; }
__Tuple7<A, B, C, D, E, F, G> makeTuple<A, B, C, D, E, F, G>(A a, B b, C c, D d, E e, F f, G g) { return { a, b, c, d, e, f, g }; }
__Tuple8<A, B, C, D, E, F, G, H> makeTuple<A, B, C, D, E, F, G, H>(A a, B b, C c, D d, E e, F f, G g, H h)
{
    return { a, b, c, d, e, f, g, h };
}

/// The elements of one tuple and then those of another.
__Tuple2<A, B> concat<A, B>(__Tuple1<A> a, __Tuple1<B> b) { return { a._0, b._0 }; }
__Tuple3<A, B, C> concat<A, B, C>(__Tuple1<A> a, __Tuple2<B, C> b) { return { a._0, b._0, b._1 }; }
__Tuple4<A, B, C, D> concat<A, B, C, D>(__Tuple1<A> a, __Tuple3<B, C, D> b) { return { a._0, b._0, b._1, b._2 }; }
__Tuple5<A, B, C, D, E> concat<A, B, C, D, E>(__Tuple1<A> a, __Tuple4<B, C, D, E> b) { return { a._0, b._0, b._1, b._2, b._3 }; }
__Tuple3<A, B, C> concat<A, B, C>(__Tuple2<A, B> a, __Tuple1<C> b) { return { a._0, a._1, b._0 }; }
__Tuple4<A, B, C, D> concat<A, B, C, D>(__Tuple2<A, B> a, __Tuple2<C, D> b) { return { a._0, a._1, b._0, b._1 }; }
__Tuple5<A, B, C, D, E> concat<A, B, C, D, E>(__Tuple2<A, B> a, __Tuple3<C, D, E> b) { return { a._0, a._1, b._0, b._1, b._2 }; }
__Tuple6<A, B, C, D, E, F> concat<A, B, C, D, E, F>(__Tuple2<A, B> a, __Tuple4<C, D, E, F> b)
{
    return { a._0, a._1, b._0, b._1, b._2, b._3 };
}
__Tuple4<A, B, C, D> concat<A, B, C, D>(__Tuple3<A, B, C> a, __Tuple1<D> b) { return { a._0, a._1, a._2, b._0 }; }
__Tuple5<A, B, C, D, E> concat<A, B, C, D, E>(__Tuple3<A, B, C> a, __Tuple2<D, E> b) { return { a._0, a._1, a._2, b._0, b._1 }; }
__Tuple6<A, B, C, D, E, F> concat<A, B, C, D, E, F>(__Tuple3<A, B, C> a, __Tuple3<D, E, F> b)
{
    return { a._0, a._1, a._2, b._0, b._1, b._2 };
}
__Tuple7<A, B, C, D, E, F, G> concat<A, B, C, D, E, F, G>(__Tuple3<A, B, C> a, __Tuple4<D, E, F, G> b)
{
    return { a._0, a._1, a._2, b._0, b._1, b._2, b._3 };
}
__Tuple5<A, B, C, D, E> concat<A, B, C, D, E>(__Tuple4<A, B, C, D> a, __Tuple1<E> b) { return { a._0, a._1, a._2, a._3, b._0 }; }
__Tuple6<A, B, C, D, E, F> concat<A, B, C, D, E, F>(__Tuple4<A, B, C, D> a, __Tuple2<E, F> b)
{
    return { a._0, a._1, a._2, a._3, b._0, b._1 };
}
__Tuple7<A, B, C, D, E, F, G> concat<A, B, C, D, E, F, G>(__Tuple4<A, B, C, D> a, __Tuple3<E, F, G> b)
{
    return { a._0, a._1, a._2, a._3, b._0, b._1, b._2 };
}
__Tuple8<A, B, C, D, E, F, G, H> concat<A, B, C, D, E, F, G, H>(__Tuple4<A, B, C, D> a, __Tuple4<E, F, G, H> b)
{
    return { a._0, a._1, a._2, a._3, b._0, b._1, b._2, b._3 };
}

// Tuples are ordered by the first element in which they differ.

extension<A : IComparable> __Tuple1<A> : IComparable
{
    bool equals(This other) { return _0 == other._0; }
    bool lessThan(This other) { return _0 < other._0; }
    bool lessThanOrEquals(This other) { return lessThan(other) || equals(other); }
}

extension<A : IComparable, B : IComparable> __Tuple2<A, B> : IComparable
{
    bool equals(This other) { return _0 == other._0 && _1 == other._1; }
    bool lessThan(This other)
    {
        if (_0 != other._0) return _0 < other._0;
        return _1 < other._1;
    }
    bool lessThanOrEquals(This other) { return lessThan(other) || equals(other); }
}

extension<A : IComparable, B : IComparable, C : IComparable> __Tuple3<A, B, C> : IComparable
{
    bool equals(This other) { return _0 == other._0 && _1 == other._1 && _2 == other._2; }
    bool lessThan(This other)
    {
        if (_0 != other._0) return _0 < other._0;
        if (_1 != other._1) return _1 < other._1;
        return _2 < other._2;
    }
    bool lessThanOrEquals(This other) { return lessThan(other) || equals(other); }
}

extension<A : IComparable, B : IComparable, C : IComparable, D : IComparable> __Tuple4<A, B, C, D> : IComparable
{
    bool equals(This other) { return _0 == other._0 && _1 == other._1 && _2 == other._2 && _3 == other._3; }
    bool lessThan(This other)
    {
        if (_0 != other._0) return _0 < other._0;
        if (_1 != other._1) return _1 < other._1;
        if (_2 != other._2) return _2 < other._2;
        return _3 < other._3;
    }
    bool lessThanOrEquals(This other) { return lessThan(other) || equals(other); }
}
