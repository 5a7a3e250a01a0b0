// expect 0: i32 9 25 7 16 1 2 3 32 16 8 120 6 3 5 10 4 2 1 42 11 3 -4 7 12
RWStructuredBuffer<int> results : register(u0);

template<typename T> T squared(T value) { return value * value; }
template<class V> int second(V value) { return value.y; }

template<typename T> int kind(T value) { return 1; }
template<> int kind<float>(float value) { return 2; }
template<typename T, int N> int kind(vector<T, N> value) { return N; }

template<typename T> struct Traits { static const int cost = 32; };
template<> struct Traits<bool> { static const int cost = 16; };
template<typename T, int N> struct Traits<vector<T, N> > { static const int cost = 4 * N; };

template<int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template<> struct Factorial<0> { static const int value = 1; };

template<typename T, uint N = 2>
struct Row
{
    using Element = T;
    T items[N];

    T total();
    void fill(T value) { for (uint i = 0; i < N; i++) items[i] = value; }
    // It makes no sense for an `int`, and isn't called with one.
    int depth() { return items[0].depth; }
    template<uint I> T at() { return items[I]; }
    static Row ones() { Row made; made.fill(1); return made; }
    Row operator+(Row other) { Row sum; for (uint i = 0; i < N; i++) sum.items[i] = items[i] + other.items[i]; return sum; }
};

template<typename U, uint M>
U Row<U, M>::total() { U sum = 0; for (uint i = 0; i < M; i++) sum += items[i]; return sum; }

template<typename R> typename R::Element last(R row) { return row.template at<2>(); }
template<typename T, uint N> int lengthOf(Row<T, N> row) { return N; }
template<typename T, int N> int lengthOf(T items[N]) { return N; }
template<typename T> using Pair = vector<T, 2>;

template<bool B, typename T = void> struct EnableIf {};
template<typename T> struct EnableIf<true, T> { typedef T Type; };
template<typename T> typename EnableIf<(sizeof(T) > 4), int>::Type width(T value) { return 2; }
template<typename T> typename EnableIf<sizeof(T) <= 4, int>::Type width(T value) { return 1; }

template<typename T> T first(RWStructuredBuffer<T> buffer) { return buffer[100]; }
template<typename T> struct Wrapper : Row<T> { int extra; };
template<typename T> void swap(inout T a, inout T b) { T held = a; a = b; b = held; }
template<int N> int constant() { return N; }

namespace maths
{
    template<typename T> T larger(T a, T b);
    template<typename T> T larger(T a, T b) { return a > b ? a : b; }
}

[numthreads(1, 1, 1)]
void main()
{
    results[0] = squared(3);
    results[1] = int(squared(float2(1, 2.5)).y * 4);
    results[2] = second(int3(6, 7, 8));
    results[3] = squared<int>(int(4.9));
    results[4] = kind(5u);
    results[5] = kind(5.0f);
    results[6] = kind(float3(1, 2, 3));
    results[7] = Traits<uint>::cost;
    results[8] = Traits<bool>::cost;
    results[9] = Traits<Pair<float> >::cost;
    results[10] = Factorial<5>::value;

    Row<int, 3> row = { 1, 2, 3 };
    results[11] = row.total();
    results[12] = last(row);
    Row<float, 5> ones = Row<float, 5>::ones();
    results[13] = lengthOf(ones);
    results[14] = int((ones + ones).total());
    float taps[4] = { 1, 2, 3, 4 };
    results[15] = lengthOf(taps);
    results[16] = width(float2(1, 2));
    results[17] = width(1.0);
    results[18] = first(results) + 42;

    Wrapper<int> wrapper = { 1, 2, 3 };
    wrapper.fill(4);
    results[19] = wrapper.total() + wrapper.extra;
    int a = 1, b = 3;
    swap(a, b);
    results[20] = a;
    results[21] = constant<-4>();
    uint seven = 7;
    results[22] = maths::larger(seven, 2);
    results[23] = row.at<1>() * 6;
}
