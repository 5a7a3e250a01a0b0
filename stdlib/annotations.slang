// Declarations that say something about code and compute nothing.

/// What `[__AttributeUsage]` lets an attribute be put on.
enum _AttributeTargets { Struct = 1, Var = 2, Function = 4, Param = 8 }

/// Marks a variable as unused on purpose.
void unused<T>(inout T variable) {}
/// Marks an `out` parameter as left unwritten on purpose.
void unmodified<T>(inout T variable) {}
