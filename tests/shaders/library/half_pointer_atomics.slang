// once: OpAtomicCompareExchange
// lacks: AtomicFloat16
uniform half* values;

[shader("compute"), numthreads(1, 1, 1)]
void main() { InterlockedAddF16Emulated(values + 1, 2.5h, values[2]); }
