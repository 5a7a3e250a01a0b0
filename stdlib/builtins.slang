// Functions that the compiler lowers by itself.

/// Reads the bytes of a value as another type of the same size.
[__builtin("bit_cast")] T bit_cast<T, U>(U value);
/// Like `bit_cast`, but the sizes may differ: missing bytes are zero.
[__builtin("reinterpret")] T reinterpret<T, U>(U value);
/// Converts as a cast would, once both types are known.
[__builtin("convert")] T __convert<T, U>(U value);
/// Whether it is a `double`, or a vector or a matrix of them. The result is a constant.
[__builtin("holds_doubles")] bool __holdsDoubles<T>(T value);
/// Stops the compile, at the user's call, unless the condition holds.
[__builtin("static_assert")] void static_assert(bool condition, string message = "this assertion fails");

/// Picks one of two values, both of which are evaluated.
[__builtin("select")] T select<T>(bool condition, T whenTrue, T whenFalse);
[__builtin("select")] vector<T, N> select<T, let N : int>(vector<bool, N> condition, vector<T, N> whenTrue, vector<T, N> whenFalse);
[__builtin("select")] matrix<T, R, C> select<T, let R : int, let C : int>(matrix<bool, R, C> condition, matrix<T, R, C> whenTrue, matrix<T, R, C> whenFalse);

/// Whether every component is non-zero.
[__builtin("all")] bool all<T : __Values>(T value);
/// Whether some component is non-zero.
[__builtin("any")] bool any<T : __Values>(T value);

[__builtin("dot")] T dot<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b);
[__builtin("transpose")] matrix<T, C, R> transpose<T, let R : int, let C : int>(matrix<T, R, C> m);

/// The product of linear algebra.
[__builtin("mul")] vector<T, R> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> m, vector<T, C> v);
[__builtin("mul")] vector<T, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(vector<T, R> v, matrix<T, R, C> m);
[__builtin("mul")] matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let N : int, let C : int>(matrix<T, R, N> a, matrix<T, N, C> b);
T mul<T : __BuiltinArithmeticType>(T a, T b) { return a * b; }
T mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b) { return dot(a, b); }
vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> v, T factor) { return v * factor; }
vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(T factor, vector<T, N> v) { return v * factor; }
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> m, T factor) { return m * factor; }
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(T factor, matrix<T, R, C> m) { return m * factor; }

/// Marks an index into an array of resources as differing between invocations.
[__builtin("non_uniform")] T NonUniformResourceIndex<T>(T index);
/// The value that a fragment input has at one vertex of the primitive.
[__builtin("attribute_at_vertex")] T GetAttributeAtVertex<T>(T input, uint vertex);
/// The entry point's `[numthreads]`.
[__builtin("workgroup_size")] int3 WorkgroupSize();
/// The length of an array in a buffer that has no size.
[__builtin("array_length")] uint __arrayLength<T>(T array);
/// A fresh ray query or hit object.
[__builtin("new_object")] T __newObject<T>();
/// The same object. What changes one assigns this to `this`, so that the use of an older copy can be refused.
[__builtin("changed")] T __changed<T>(T object);
