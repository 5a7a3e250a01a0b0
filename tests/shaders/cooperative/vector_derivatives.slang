// args: -emulate-cooperative-vectors
// expect 0: f32 0.5 19.5 60.5 17 97.5 39
import imported.vector_derivatives;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { differentiateVectors(); }
