// Emulated vectors compute component by component.
// args: -emulate-cooperative-vectors
// lacks: Cooperative|VectorId|VulkanMemoryModel
// buffer 0: f32 1 -2 3 4 5
// expect 1: f32 4 4 18 28 40  1 0 3 4 4  0 -2 2 2 2  1 0 0 1 2  1 1 0 1  2 4 8 1 0  7 9 0
import imported.vector_arithmetic;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { computeWithVectors(); }
