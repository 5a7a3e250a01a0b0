// args: -denorm-mode-fp32 ftz -denorm-mode-fp64 preserve -denorm-mode-fp16 any
// once: DenormFlushToZero 32
// once: DenormPreserve 64
// lacks: Denorm\w+ 16
// device lacks: Denorm
RWStructuredBuffer<float> results;

[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] *= results[1]; }
