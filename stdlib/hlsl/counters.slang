// Structured buffers with a counter as DXC has it: a buffer of its own, bound only if it is used.

[__builtin("counter")] RWStructuredBuffer<int> __counter<B>(B buffer);

extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L>
{
    /// Gives the count before.
    uint IncrementCounter() { return uint(__atomic_increment(__counter(this)[0])); }
    /// Gives the count after.
    uint DecrementCounter() { return uint(__atomic_decrement(__counter(this)[0]) - 1); }
}

// They stand for `AppendStructuredBuffer` and `ConsumeStructuredBuffer`, whose counters slangc binds in another way.

[__builtin("rw_structured_buffer")]
struct __AppendStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    property RWStructuredBuffer<T, L> __buffer { [__builtin("same")] get; }

    void GetDimensions(out uint count, out uint stride) { __buffer.GetDimensions(count, stride); }
    void Append(T value) { __buffer[__buffer.IncrementCounter()] = value; }
}

[__builtin("rw_structured_buffer")]
struct __ConsumeStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    property RWStructuredBuffer<T, L> __buffer { [__builtin("same")] get; }

    void GetDimensions(out uint count, out uint stride) { __buffer.GetDimensions(count, stride); }
    T Consume() { return __buffer[__buffer.DecrementCounter()]; }
}
