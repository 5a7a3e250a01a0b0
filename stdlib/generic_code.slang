// What generic code asks about its type arguments, and conversions between them.

T __realCast<T : __BuiltinRealType, U : __BuiltinRealType>(U value) { return __convert<T>(value); }
T __intCast<T : __BuiltinType, U : __BuiltinType>(U value) { return __convert<T>(value); }
T __slang_noop_cast<T, U>(U value) { return __convert<T>(value); }

/// What `{}` gives.
T __default<T>() { return {}; }

bool __isFloat<T>() { return T is __Floats; }
bool __isHalf<T>() { return T is half; }
bool __isBool<T>() { return T is bool; }
bool __isInt<T>() { return T is __Integers; }
bool __isSignedInt<T>() { return T is __Integers && T is __BuiltinSignedArithmeticType; }
bool __isUnsignedInt<T>() { return T is __BuiltinIntegerType && !(T is __BuiltinSignedArithmeticType); }

/// The same number for the same text in every compile, so that a host can look the text up.
[__builtin("string_hash")] int getStringHash(String text);

/// A value of the interface `T` that holds the type with this id, made from the bytes of `value`. `-conformance` gives ids.
[__builtin("dynamic_object")] T createDynamicObject<T, U>(uint typeId, U value);
/// The same, for types without fields.
T createDynamicObject<T>(uint typeId) { return createDynamicObject<T, uint>(typeId, 0); }
