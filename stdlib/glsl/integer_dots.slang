// Dot products of integers. `AccSat` adds one to a sum, and clamps where that would overflow.

[__spirv("OpSDot $0 $1 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")] int dotPacked4x8EXT(int a, int b);
[__spirv("OpUDot $0 $1 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")] uint dotPacked4x8EXT(uint a, uint b);
[__spirv("OpSUDot $0 $1 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")] int dotPacked4x8EXT(int a, uint b);
[__spirv("OpSUDot $1 $0 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")] int dotPacked4x8EXT(uint a, int b);
[__spirv("OpSDotAccSat $0 $1 $2 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")]
int dotPacked4x8AccSatEXT(int a, int b, int sum);
[__spirv("OpUDotAccSat $0 $1 $2 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")]
uint dotPacked4x8AccSatEXT(uint a, uint b, uint sum);
[__spirv("OpSUDotAccSat $0 $1 $2 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")]
int dotPacked4x8AccSatEXT(int a, uint b, int sum);
[__spirv("OpSUDotAccSat $1 $0 $2 PackedVectorFormat4x8Bit needs:DotProductInput4x8BitPacked")]
int dotPacked4x8AccSatEXT(uint a, int b, int sum);

[__spirv("OpSDot $0 $1 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<int, N> a, vector<int, N> b);
[__spirv("OpUDot $0 $1 needs:DotProductInputAll")] uint dotEXT<let N : int>(vector<uint, N> a, vector<uint, N> b);
[__spirv("OpSUDot $0 $1 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<int, N> a, vector<uint, N> b);
[__spirv("OpSUDot $1 $0 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<uint, N> a, vector<int, N> b);
[__spirv("OpSDotAccSat $0 $1 $2 needs:DotProductInputAll")] int dotAccSatEXT<let N : int>(vector<int, N> a, vector<int, N> b, int sum);
[__spirv("OpUDotAccSat $0 $1 $2 needs:DotProductInputAll")] uint dotAccSatEXT<let N : int>(vector<uint, N> a, vector<uint, N> b, uint sum);
[__spirv("OpSUDotAccSat $0 $1 $2 needs:DotProductInputAll")] int dotAccSatEXT<let N : int>(vector<int, N> a, vector<uint, N> b, int sum);
[__spirv("OpSUDotAccSat $1 $0 $2 needs:DotProductInputAll")] int dotAccSatEXT<let N : int>(vector<uint, N> a, vector<int, N> b, int sum);

[__spirv("OpSDot $0 $1 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<int8_t, N> a, vector<int8_t, N> b);
[__spirv("OpUDot $0 $1 needs:DotProductInputAll")] uint dotEXT<let N : int>(vector<uint8_t, N> a, vector<uint8_t, N> b);
[__spirv("OpSUDot $0 $1 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<int8_t, N> a, vector<uint8_t, N> b);
[__spirv("OpSUDot $1 $0 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<uint8_t, N> a, vector<int8_t, N> b);
[__spirv("OpSDotAccSat $0 $1 $2 needs:DotProductInputAll")]
int dotAccSatEXT<let N : int>(vector<int8_t, N> a, vector<int8_t, N> b, int sum);
[__spirv("OpUDotAccSat $0 $1 $2 needs:DotProductInputAll")]
uint dotAccSatEXT<let N : int>(vector<uint8_t, N> a, vector<uint8_t, N> b, uint sum);
[__spirv("OpSUDotAccSat $0 $1 $2 needs:DotProductInputAll")]
int dotAccSatEXT<let N : int>(vector<int8_t, N> a, vector<uint8_t, N> b, int sum);
[__spirv("OpSUDotAccSat $1 $0 $2 needs:DotProductInputAll")]
int dotAccSatEXT<let N : int>(vector<uint8_t, N> a, vector<int8_t, N> b, int sum);

[__spirv("OpSDot $0 $1 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<int16_t, N> a, vector<int16_t, N> b);
[__spirv("OpUDot $0 $1 needs:DotProductInputAll")] uint dotEXT<let N : int>(vector<uint16_t, N> a, vector<uint16_t, N> b);
[__spirv("OpSUDot $0 $1 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<int16_t, N> a, vector<uint16_t, N> b);
[__spirv("OpSUDot $1 $0 needs:DotProductInputAll")] int dotEXT<let N : int>(vector<uint16_t, N> a, vector<int16_t, N> b);
[__spirv("OpSDotAccSat $0 $1 $2 needs:DotProductInputAll")]
int dotAccSatEXT<let N : int>(vector<int16_t, N> a, vector<int16_t, N> b, int sum);
[__spirv("OpUDotAccSat $0 $1 $2 needs:DotProductInputAll")]
uint dotAccSatEXT<let N : int>(vector<uint16_t, N> a, vector<uint16_t, N> b, uint sum);
[__spirv("OpSUDotAccSat $0 $1 $2 needs:DotProductInputAll")]
int dotAccSatEXT<let N : int>(vector<int16_t, N> a, vector<uint16_t, N> b, int sum);
[__spirv("OpSUDotAccSat $1 $0 $2 needs:DotProductInputAll")]
int dotAccSatEXT<let N : int>(vector<uint16_t, N> a, vector<int16_t, N> b, int sum);

[__spirv("OpSDot $0 $1 needs:DotProductInputAll")] int64_t dotEXT<let N : int>(vector<int64_t, N> a, vector<int64_t, N> b);
[__spirv("OpUDot $0 $1 needs:DotProductInputAll")] uint64_t dotEXT<let N : int>(vector<uint64_t, N> a, vector<uint64_t, N> b);
[__spirv("OpSUDot $0 $1 needs:DotProductInputAll")] int64_t dotEXT<let N : int>(vector<int64_t, N> a, vector<uint64_t, N> b);
[__spirv("OpSUDot $1 $0 needs:DotProductInputAll")] int64_t dotEXT<let N : int>(vector<uint64_t, N> a, vector<int64_t, N> b);
[__spirv("OpSDotAccSat $0 $1 $2 needs:DotProductInputAll")]
int64_t dotAccSatEXT<let N : int>(vector<int64_t, N> a, vector<int64_t, N> b, int64_t sum);
[__spirv("OpUDotAccSat $0 $1 $2 needs:DotProductInputAll")]
uint64_t dotAccSatEXT<let N : int>(vector<uint64_t, N> a, vector<uint64_t, N> b, uint64_t sum);
[__spirv("OpSUDotAccSat $0 $1 $2 needs:DotProductInputAll")]
int64_t dotAccSatEXT<let N : int>(vector<int64_t, N> a, vector<uint64_t, N> b, int64_t sum);
[__spirv("OpSUDotAccSat $1 $0 $2 needs:DotProductInputAll")]
int64_t dotAccSatEXT<let N : int>(vector<uint64_t, N> a, vector<int64_t, N> b, int64_t sum);
