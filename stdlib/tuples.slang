// Tuples. The compiler gives them their members `_0`, `_1`, … and swizzles of those.

struct Tuple<each T>
{
    T __elements;

    __init(expand each T elements) { __elements = elements; }
}

Tuple<T> makeTuple<each T>(T elements) { return Tuple<T>(elements); }

/// The elements of one tuple and then those of another.
Tuple<T, U> concat<each T, each U>(Tuple<T> first, Tuple<U> second)
{
    return Tuple<T, U>(expand each first, expand each second);
}

/// Tuples are ordered by the first element in which they differ.
extension<each T : IComparable> Tuple<T> : IComparable
{
    bool equals(This other)
    {
        bool same = true;
        expand same = same && each this == each other;
        return same;
    }

    bool lessThan(This other)
    {
        int order = 0;
        expand order = order != 0 || each this == each other ? order : each this < each other ? -1 : 1;
        return order < 0;
    }

    bool lessThanOrEquals(This other) { return lessThan(other) || equals(other); }
}
