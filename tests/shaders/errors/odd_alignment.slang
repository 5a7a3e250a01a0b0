RWByteAddressBuffer bytes;

[shader("compute"), numthreads(1, 1, 1)]
void main() { bytes.Store(0, bytes.LoadAligned<uint3>(0, 12).x); } //~ error power of two
