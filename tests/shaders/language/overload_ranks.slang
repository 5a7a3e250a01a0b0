// buffer 0: i32 0
// expect 0: i32 2 2 1 2 1 2 8 2

RWStructuredBuffer<int> seen;

int bySign(uint16_t) { return 1; }
int bySign(int64_t) { return 2; }
int byShape(half3) { return 1; }
int byShape(uint) { return 2; }
int ofTruth(uint64_t) { return 1; }
int ofTruth(int16_t) { return 2; }
int ofWide(int) { return 1; }
int ofWide(Optional<int64_t>) { return 2; }
int ofUnsigned(uint8_t) { return 1; }
int ofUnsigned(int) { return 2; }
int ofShort(float2) { return 1; }
int ofShort(bool3) { return 2; }
int widthOf<T : __BuiltinSignedArithmeticType>(T value) { return sizeof(T); }

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    int zero = seen[8];
    seen[0] = bySign(5);
    seen[1] = byShape(float(zero)); //~ warning may lose information
    seen[2] = ofTruth(zero == 0);
    seen[3] = ofWide(int64_t(zero));
    seen[4] = ofUnsigned(5u);
    seen[5] = ofShort(float3(zero));
    seen[6] = widthOf(uint(zero));
    seen[7] = widthOf(uint8_t(zero));
}
