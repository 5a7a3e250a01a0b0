// The message is the format in words, and then the values under ScalarDataLayout.
// once: OpCapability AbortKHR
// twice: OpAbortKHR
// has: OpMemberDecorate %\d+ 2 Offset 12
// device lacks: VK_KHR_shader_abort

RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    if (results[0] > 1) abort("%f %d", results[1], results[2] > 0);
    if (results[0] < 0) abort();
    results[1] = 2;
}
