// A `tbuffer` is a storage buffer that is only read.
// twice: NonWritable
// buffer 0: f32 0
// buffer 1: f32 1 2 3
// buffer 2: f32 10 20
// expect 0: f32 24

struct Bias { float low, high; }
RWStructuredBuffer<float> results;
tbuffer Weights { float first; float rest[2]; }
TextureBuffer<Bias> bias;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = first + rest[1] + bias.high; }
