// Operators on whatever conforms to the interfaces of numbers, and the members through which built-in types conform.

bool operator== <T : IComparable>(T a, T b) { return a.equals(b); }
bool operator!= <T : IComparable>(T a, T b) { return !a.equals(b); }
bool operator< <T : IComparable>(T a, T b) { return a.lessThan(b); }
bool operator> <T : IComparable>(T a, T b) { return b.lessThan(a); }
bool operator<= <T : IComparable>(T a, T b) { return a.lessThanOrEquals(b); }
bool operator>= <T : IComparable>(T a, T b) { return b.lessThanOrEquals(a); }

T operator+ <T : IArithmetic>(T a, T b) { return a.add(b); }
T operator- <T : IArithmetic>(T a, T b) { return a.sub(b); }
T operator* <T : IArithmetic>(T a, T b) { return a.mul(b); }
T operator/ <T : IArithmetic>(T a, T b) { return a.div(b); }
T operator% <T : IArithmetic>(T a, T b) { return a.mod(b); }
T operator+ <T : IArithmetic>(T a) { return a; }
T operator- <T : IArithmetic>(T a) { return a.neg(); }

T operator& <T : ILogical>(T a, T b) { return a.bitAnd(b); }
T operator| <T : ILogical>(T a, T b) { return a.bitOr(b); }
T operator^ <T : ILogical>(T a, T b) { return a.bitXor(b); }
T operator&& <T : ILogical>(T a, T b) { return a.and(b); }
T operator|| <T : ILogical>(T a, T b) { return a.or(b); }
T operator<< <T : ILogical>(T a, int count) { return a.shl(count); }
T operator>> <T : ILogical>(T a, int count) { return a.shr(count); }
T operator~ <T : ILogical>(T a) { return a.bitNot(); }
T operator! <T : ILogical>(T a) { return a.not(); }

extension<T : __Values> T : IDefaultInitializable {}

extension<T : __Numbers> T : IArithmetic
{
    T add(T other) { return this + other; }
    T sub(T other) { return this - other; }
    T mul(T other) { return this * other; }
    T div(T other) { return this / other; }
    T mod(T other) { return this % other; }
    T neg() { return -this; }
}

extension<T : __Bits> T
{
    T shl(int count) { return T(this << count); }
    T shr(int count) { return T(this >> count); }
    T bitAnd(T other) { return this & other; }
    T bitOr(T other) { return this | other; }
    T bitXor(T other) { return this ^ other; }
    T bitNot() { return ~this; }
}

// A vector or a matrix gives its first component.
extension<T : __Integers> T : IInteger
{
    int toInt() { return __convert<int>(this); }
    uint toUInt() { return __convert<uint>(this); }
    int64_t toInt64() { return __convert<int64_t>(this); }
    uint64_t toUInt64() { return __convert<uint64_t>(this); }
}

extension<T : __Floats> T : IFloat
{
    float toFloat() { return __convert<float>(this); }
    T scale<F : __BuiltinFloatingPointType>(F factor) { return this * T(factor); }
}

extension<T : __BuiltinLogicalType> T : ILogical {}
extension<T : __BuiltinLogicalType, let N : int> vector<T, N> : ILogical {}
extension<T : __BuiltinLogicalType, let R : int, let C : int> matrix<T, R, C> : ILogical {}

extension<T : __BuiltinType> T : IComparable
{
    bool equals(T other) { return this == other; }
    bool lessThan(T other) { return this < other; }
    bool lessThanOrEquals(T other) { return this <= other; }
    T and(T other) { return T(bool(this) & bool(other)); }
    T or(T other) { return T(bool(this) | bool(other)); }
    T not() { return T(!bool(this)); }
}

extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : ITexelElement {}

extension<T : __BuiltinArithmeticType> T : ITexelElement
{
    typealias Element = T;
    static const int elementCount = 1;
}

// Vectors and matrices are ordered by their first component alone.

extension<T, let N : int> vector<T, N>
{
    typealias Element = T;
    static const int elementCount = N;
}

extension<T : __BuiltinType, let N : int> vector<T, N> : IComparable
{
    bool equals(This other) { return all(this == other); }
    bool lessThan(This other) { return this[0] < other[0]; }
    bool lessThanOrEquals(This other) { return this[0] <= other[0]; }
    This and(This other) { return This(this && other); }
    This or(This other) { return This(this || other); }
    This not() { return This(!this); }
}

extension<T : __BuiltinType, let R : int, let C : int> matrix<T, R, C> : IComparable
{
    bool equals(This other) { return all(this == other); }
    bool lessThan(This other) { return this[0][0] < other[0][0]; }
    bool lessThanOrEquals(This other) { return this[0][0] <= other[0][0]; }
    This and(This other) { return This(this && other); }
    This or(This other) { return This(this || other); }
    This not() { return This(!this); }
}

// Generic code can't name an enum's integer type, so these name the instructions.
extension<T : __EnumType> T : IComparable, ILogical
{
    __init(int value) { this = __convert<T>(value); }
    [__spirv("OpIEqual")] bool equals(T other);
    [__spirv("OpSLessThan|OpSLessThan|OpULessThan")] bool lessThan(T other);
    [__spirv("OpSLessThanEqual|OpSLessThanEqual|OpULessThanEqual")] bool lessThanOrEquals(T other);
    [__spirv("OpShiftLeftLogical")] T shl(int count);
    [__spirv("OpShiftRightArithmetic|OpShiftRightArithmetic|OpShiftRightLogical")] T shr(int count);
    [__spirv("OpBitwiseAnd")] T bitAnd(T other);
    [__spirv("OpBitwiseOr")] T bitOr(T other);
    [__spirv("OpBitwiseXor")] T bitXor(T other);
    [__spirv("OpNot")] T bitNot();
    T and(T other) { return __convert<T>(__convert<bool>(this) & __convert<bool>(other)); }
    T or(T other) { return __convert<T>(__convert<bool>(this) | __convert<bool>(other)); }
    T not() { return __convert<T>(!__convert<bool>(this)); }
}
