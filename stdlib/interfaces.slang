// The interfaces of numbers. The checker knows which built-in types conform; `operators.slang` has their members.

interface IComparable { bool equals(This other); bool lessThan(This other); bool lessThanOrEquals(This other); }
interface IDefaultInitializable { __init(); }
interface IRangedValue { static const This maxValue; static const This minValue; }

interface IArithmetic : IComparable
{
    This add(This other); This sub(This other); This mul(This other); This div(This other); This mod(This other); This neg();
    __init(int value);
}

interface ILogical : IComparable
{
    This shl(int count); This shr(int count); This bitAnd(This other); This bitOr(This other); This bitXor(This other);
    This bitNot(); This and(This other); This or(This other); This not();
    __init(int value);
}

interface IInteger : IArithmetic, ILogical { int toInt(); int64_t toInt64(); uint toUInt(); uint64_t toUInt64(); __init(int64_t value); }
/// Its members must be differentiable wherever a derivative passes through them.
interface IDifferentiableArithmetic : IArithmetic {}
interface IFloat : IDifferentiableArithmetic, IDifferentiable { float toFloat(); This scale<T : __BuiltinFloatingPointType>(T factor); __init(float value); }

interface __Values : IComparable {}
interface __Numbers : __Values, IArithmetic {}
interface __Bits : __Values, ILogical {}
interface __Integers : __Numbers, __Bits, IInteger {}
interface __Floats : __Numbers, IFloat {}

interface __BuiltinType : __Values {}
interface __BuiltinArithmeticType : __BuiltinType, __Numbers, IRangedValue {}
interface __BuiltinSignedArithmeticType : __BuiltinArithmeticType {}
interface __BuiltinLogicalType : __BuiltinType, __Bits {}
interface __BuiltinIntegerType : __BuiltinArithmeticType, __BuiltinLogicalType, __Integers {}
interface __BuiltinRealType : __BuiltinSignedArithmeticType {}
interface __BuiltinFloatingPointType : __BuiltinRealType, __Floats {}
interface __EnumType : ILogical {}

interface IAtomicable {}
interface IArithmeticAtomicable : IAtomicable, IArithmetic {}
interface IBitAtomicable : IArithmeticAtomicable, IInteger {}
interface ITexelElement { associatedtype Element : __BuiltinArithmeticType; static const int elementCount; }

interface IArray<T> { int getCount(); __subscript(int index) -> T { get; } }
interface IRWArray<T> : IArray<T> { __subscript(int index) -> T { get; set; } }
