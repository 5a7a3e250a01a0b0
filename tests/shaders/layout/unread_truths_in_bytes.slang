// A `bool` in a byte needs 8-bit storage of its buffer's kind, even if nothing reads it.
// has: OpCapability UniformAndStorageBuffer8BitAccess
// buffer 0: u32 7 1
// buffer 1: u32 0
// expect 1: u32 7
struct Lamp { uint level; bool isLit; }
ConstantBuffer<Lamp, CDataLayout> lamp;
RWStructuredBuffer<uint8_t> levels;

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    levels[0] = uint8_t(lamp.level);
}
