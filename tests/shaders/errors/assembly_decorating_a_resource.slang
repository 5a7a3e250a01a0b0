RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    spirv_asm { OpDecorate $results Binding 0 };
    spirv_asm { OpDecorate $results Binding 3 }; //~ error gets its decorations from its declaration
}
