// What can be called, and references.

interface IMutatingFunc<TR, each TP> { [mutating] TR operator()(expand each TP parameters); }
interface IFunc<TR, each TP> : IMutatingFunc<TR, TP> { TR operator()(expand each TP parameters); }

/// As a function's result, a place that the caller can read and write. As a parameter, the same as `__ref`.
struct Ref<T, Access access = Access.ReadWrite, AddressSpace space = AddressSpace.Device> {}

TR __call<TR, F, each TP>(F function, expand each TP parameters) where F : IFunc<TR, TP> { return function(parameters); }
/// The operand for an instruction that calls `function`, with the generic arguments of `__call`.
[__builtin("callback")] uint __callback<TR, F, each TP>(F function);
