// An inlined function keeps its name, its parameters and the place of its call; a struct keeps its members.
// args: -g
// has: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// once: ^%\d+ = OpExtInst .* DebugCompilationUnit\b
// once: ^%\d+ = OpExtInst .* DebugEntryPoint\b
// has: ^%\d+ = OpExtInst .* DebugInlinedAt\b
// has: ^%\d+ = OpExtInst .* DebugLexicalBlock\b
// has: ^%\d+ = OpExtInst .* DebugTypeComposite\b
// has: ^%\d+ = OpExtInst .* DebugLocalVariable\b
// has: ^%\d+ = OpExtInst .* DebugValue\b
// has: OpString "weighted"
// has: OpString "factor"
// has: OpString "heavy"
// expect 0: f32 14
RWStructuredBuffer<float> results;

struct Load { float light; float heavy; }

[ForceInline]
float weighted(Load load, float factor)
{
    float sum = load.light;
    for (int step = 0; step < 2; step++) { sum += load.heavy * factor; }
    return sum;
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Load load = { results[0] + 2, 3 };
    results[0] = weighted(load, 2);
}
