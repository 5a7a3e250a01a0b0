// Each type that is read from a byte-address buffer has a variable, and they overlap. Read-only ones need no mark.
// twice: OpDecorate %\d+ Aliased$
// expect 0: u32 0x40000000 0x40000000
[vk::binding(0)] RWByteAddressBuffer bytes;
// buffer 1: f32 2 0
[vk::binding(1)] ByteAddressBuffer given;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    bytes.Store<float>(0, given.Load<float>(0));
    bytes.Store(4, bytes.Load(0) + given.Load(4));
}
