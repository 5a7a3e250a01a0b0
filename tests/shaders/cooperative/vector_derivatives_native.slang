// device lacks: cooperativeVector
// has: OpCapability CooperativeVectorNV
import imported.vector_derivatives;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { differentiateVectors(); }
