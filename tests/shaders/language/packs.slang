// expect 0: i32 3 123 0 14 2 31 7 9 20 10 21 36 5 40 1 0 345 543 315 3 6 11 2
RWStructuredBuffer<int> results;
static int next = 0;
void put(int value) { results[next++] = value; }

interface IDigit { int digit(); }
extension int : IDigit { int digit() { return this; } }
extension float : IDigit { int digit() { return int(this); } }
struct Twice<T : IDigit> : IDigit { T held; int digit() { return 2 * held.digit(); } }

int count<each T>(T values) { return countof(T); }
int number<each T : IDigit>(expand each T values)
{
    int all = 0;
    expand all = all * 10 + (each values).digit();
    return all;
}
int sum<each T>(expand each T values) where T == int
{
    int all = 0;
    expand all += each values;
    return all;
}
int squares<each T>(expand each T values) where T == int { return sum(expand (each values) * (each values)); }
int held<each T : IDigit>(expand Twice<each T> values) { return number(expand (each values).held); }
int ends<each T : IDigit>(T values) where nonempty(T) { return number(__last(values), __first(values)); }
int rest<each T : IDigit>(T values) { return number(__trimFirst(values)); }
void swapAll<each T>(inout Tuple<T> a, inout expand each T b)
{
    let kept = a;
    a = makeTuple(b);
    expand each b = each kept;
}
int dot<each A, each B>(expand each A a, expand each B b) where A == int where B == int { return sum(expand each a * each b); }

struct Shape<let each D : int>
{
    static const int rank = countof(D);
    static int digits() { return number(expand each D); }
    static int swapped() { return Shape<__shapeSwap(D, 0, 2)>.digits(); }
    static int reduced() { return Shape<__shapeReduce(D, 1)>.digits(); }
}

interface ILayer { static int total(); }
struct End : ILayer { static int total() { return 0; } }
struct Layers<let Head : int, let each Tail : int> : ILayer
{
    typealias Rest = __packBranch(Tail, End, Layers<__first(Tail), __trimFirst(Tail)>);
    static int total() { return Head + Rest.total(); }
}

int at<let N : int, each I>(I indices) where I == int where countof(I) == N
{
    int all[N] = { indices };
    return all[N - 1] + vector<int, N>(expand each indices)[0];
}

// These are names like any other where they can't be keywords.
int expand(int each) { return each + 1; }

[numthreads(1, 1, 1)]
void main()
{
    put(count(1, 2.0, "three"));
    put(number(1, 2.5, 3));
    put(number());
    put(squares(1, 2u, 3));
    put(held(Twice<float>(2)));
    put(ends(1, 2, 3.0));
    put(rest(4, 7));

    var pair = makeTuple(20, 10.0);
    int x = 9;
    float y = 1;
    swapAll(pair, x, y);
    put(pair._0);
    put(x);
    put(int(y));
    put(number(expand each concat(makeTuple(2), makeTuple(pair._1))));
    put(dot(2, 3, 6, 8));
    var three = makeTuple(1, 40, 5);
    three._2_0 = three._0_2;
    put(three._0);
    put(three._1);
    put(int(makeTuple(1, 2.0) < makeTuple(1, 3.0)));
    put(int(makeTuple(2, 2.0) <= makeTuple(1, 3.0)));

    put(Shape<3, 4, 5>.digits());
    put(Shape<3, 4, 5>.swapped());
    put(Shape<3, 4, 5>.reduced());
    put(Shape<3, 4, 5>.rank);
    put(Layers<1, 2, 3>.total());
    put(at<3>(4, 5, 7));
    put(expand(1));
}
