// device lacks: shaderFloat16VectorAtomics
// once: OpAtomicFAddEXT
// has: AtomicFloat16VectorNV
uniform half2* pairs;

[shader("compute"), numthreads(1, 1, 1)]
void main() { InterlockedAddF16x2(pairs, half2(1, 2), pairs[1]); }
