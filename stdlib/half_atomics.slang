// Atomic sums of halves that are packed in pairs.

[__spirv("OpAtomicFAddEXT $0 Device None $1 needs:AtomicFloat16VectorNV")] half2 __atomicAddPair(__ref half2 dest, half2 value);

void InterlockedAddF16x2(Ptr<half2> dest, half2 value, out half2 original) { original = __atomicAddPair(*dest, value); }

/// Adds to a `half` with only 32-bit integer atomics, so the other half of its word must be in the same buffer.
void InterlockedAddF16Emulated(Ptr<half> dest, half value, out half original)
{
    let word = Ptr<uint>(uint64_t(dest) & ~3ull);
    original = __atomicAddToHalfOf(*word, uint(uint64_t(dest)), value);
}

/// `offset` is the half's, in bytes.
half __atomicAddToHalfOf(__ref uint word, uint offset, half value)
{
    let shift = (offset & 2) * 8;
    var seen = __atomicLoad<uint>(word, 0);
    for (;;)
    {
        let expected = seen;
        let original = bit_cast<half>(uint16_t(expected >> shift));
        let sum = uint(bit_cast<uint16_t>(original + value));
        seen = __atomic_compare_exchange(word, expected, (expected & ~(0xffffu << shift)) | (sum << shift));
        if (seen == expected) return original;
    }
}

extension RWByteAddressBuffer
{
    /// Adds to a `half` with only 32-bit integer atomics.
    void InterlockedAddF16Emulated(uint offset, half value, out half original)
    {
        original = __atomicAddToHalfOf(this[offset & ~3u, 0u], offset, value);
    }
}

extension RWByteAddressBuffer
{
    /// Adds the two halves in `pair` to those at `offset`, and gives what was there.
    uint _NvInterlockedAddFp16x2(uint offset, uint pair)
    {
        return bit_cast<uint>(__atomicAddPair(this[offset, half2(0)], bit_cast<half2>(pair)));
    }
}
