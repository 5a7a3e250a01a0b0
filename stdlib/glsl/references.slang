// `GL_EXT_buffer_reference2`. Slang's pointers have the rest of its arithmetic.

/// How many blocks apart two references are.
int64_t operator- <T, L : IBufferDataLayout>(LayoutPtr<T, L> last, LayoutPtr<T, L> first)
{
    return (int64_t(last) - int64_t(first)) / (int64_t(first + 1) - int64_t(first));
}

LayoutPtr<T, L> operator+ <T, L : IBufferDataLayout, I : __BuiltinIntegerType>(I count, LayoutPtr<T, L> first) { return first + count; }
