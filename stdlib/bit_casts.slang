// The same bits as another type.

float asfloat(float x) { return x; }
[__builtin("bit_cast")] float asfloat(int x);
[__builtin("bit_cast")] float asfloat(uint x);
vector<float, N> asfloat<let N : int>(vector<float, N> x) { return x; }
[__builtin("bit_cast")] vector<float, N> asfloat<let N : int>(vector<int, N> x);
[__builtin("bit_cast")] vector<float, N> asfloat<let N : int>(vector<uint, N> x);
matrix<float, R, C> asfloat<let R : int, let C : int>(matrix<float, R, C> x) { return x; }
[__builtin("bit_cast")] matrix<float, R, C> asfloat<let R : int, let C : int>(matrix<int, R, C> x);
[__builtin("bit_cast")] matrix<float, R, C> asfloat<let R : int, let C : int>(matrix<uint, R, C> x);

[__builtin("bit_cast")] int asint(float x);
int asint(int x) { return x; }
[__builtin("bit_cast")] int asint(uint x);
[__builtin("bit_cast")] vector<int, N> asint<let N : int>(vector<float, N> x);
vector<int, N> asint<let N : int>(vector<int, N> x) { return x; }
[__builtin("bit_cast")] vector<int, N> asint<let N : int>(vector<uint, N> x);
[__builtin("bit_cast")] matrix<int, R, C> asint<let R : int, let C : int>(matrix<float, R, C> x);
matrix<int, R, C> asint<let R : int, let C : int>(matrix<int, R, C> x) { return x; }
[__builtin("bit_cast")] matrix<int, R, C> asint<let R : int, let C : int>(matrix<uint, R, C> x);

[__builtin("bit_cast")] uint asuint(float x);
[__builtin("bit_cast")] uint asuint(int x);
uint asuint(uint x) { return x; }
[__builtin("bit_cast")] vector<uint, N> asuint<let N : int>(vector<float, N> x);
[__builtin("bit_cast")] vector<uint, N> asuint<let N : int>(vector<int, N> x);
vector<uint, N> asuint<let N : int>(vector<uint, N> x) { return x; }
[__builtin("bit_cast")] matrix<uint, R, C> asuint<let R : int, let C : int>(matrix<float, R, C> x);
[__builtin("bit_cast")] matrix<uint, R, C> asuint<let R : int, let C : int>(matrix<int, R, C> x);
matrix<uint, R, C> asuint<let R : int, let C : int>(matrix<uint, R, C> x) { return x; }

half asfloat16(half x) { return x; }
[__builtin("bit_cast")] half asfloat16(int16_t x);
[__builtin("bit_cast")] half asfloat16(uint16_t x);
vector<half, N> asfloat16<let N : int>(vector<half, N> x) { return x; }
[__builtin("bit_cast")] vector<half, N> asfloat16<let N : int>(vector<int16_t, N> x);
[__builtin("bit_cast")] vector<half, N> asfloat16<let N : int>(vector<uint16_t, N> x);
matrix<half, R, C> asfloat16<let R : int, let C : int>(matrix<half, R, C> x) { return x; }
[__builtin("bit_cast")] matrix<half, R, C> asfloat16<let R : int, let C : int>(matrix<int16_t, R, C> x);
[__builtin("bit_cast")] matrix<half, R, C> asfloat16<let R : int, let C : int>(matrix<uint16_t, R, C> x);

[__builtin("bit_cast")] int16_t asint16(half x);
int16_t asint16(int16_t x) { return x; }
[__builtin("bit_cast")] int16_t asint16(uint16_t x);
[__builtin("bit_cast")] vector<int16_t, N> asint16<let N : int>(vector<half, N> x);
vector<int16_t, N> asint16<let N : int>(vector<int16_t, N> x) { return x; }
[__builtin("bit_cast")] vector<int16_t, N> asint16<let N : int>(vector<uint16_t, N> x);
[__builtin("bit_cast")] matrix<int16_t, R, C> asint16<let R : int, let C : int>(matrix<half, R, C> x);
matrix<int16_t, R, C> asint16<let R : int, let C : int>(matrix<int16_t, R, C> x) { return x; }
[__builtin("bit_cast")] matrix<int16_t, R, C> asint16<let R : int, let C : int>(matrix<uint16_t, R, C> x);

[__builtin("bit_cast")] uint16_t asuint16(half x);
[__builtin("bit_cast")] uint16_t asuint16(int16_t x);
uint16_t asuint16(uint16_t x) { return x; }
[__builtin("bit_cast")] vector<uint16_t, N> asuint16<let N : int>(vector<half, N> x);
[__builtin("bit_cast")] vector<uint16_t, N> asuint16<let N : int>(vector<int16_t, N> x);
vector<uint16_t, N> asuint16<let N : int>(vector<uint16_t, N> x) { return x; }
[__builtin("bit_cast")] matrix<uint16_t, R, C> asuint16<let R : int, let C : int>(matrix<half, R, C> x);
[__builtin("bit_cast")] matrix<uint16_t, R, C> asuint16<let R : int, let C : int>(matrix<int16_t, R, C> x);
matrix<uint16_t, R, C> asuint16<let R : int, let C : int>(matrix<uint16_t, R, C> x) { return x; }

double asdouble(uint low, uint high) { return bit_cast<double>(uint2(low, high)); }
double2 asdouble(uint2 low, uint2 high) { return double2(asdouble(low.x, high.x), asdouble(low.y, high.y)); }

void asuint(double x, out uint low, out uint high)
{
    let words = bit_cast<uint2>(x);
    low = words.x;
    high = words.y;
}
