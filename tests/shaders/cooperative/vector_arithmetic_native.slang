// A whole vector goes to the instructions that take one.
// device lacks: cooperativeVector
// has: OpCapability CooperativeVectorNV
// once: OpCooperativeVectorLoadNV
// once: Fma
// once: FClamp
import imported.vector_arithmetic;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { computeWithVectors(); }
