// args: -capability vk_mem_model
using namespace linalg;
typealias Tile = CoopMat<uint, MemoryScope.Workgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;
RWStructuredBuffer<uint> results;

[shader("vertex")]
void main()
{
    results[0] = Tile.GetLength(); //~ error a cooperative matrix for the group
}
