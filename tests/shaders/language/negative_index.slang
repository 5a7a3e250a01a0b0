// An index that is out of bounds only where it isn't reached still gives a valid module.
// expect 0: i32 0 5
RWStructuredBuffer<int> results;

void put(int at) { if (results[0] != at + 1) results[at] = 5; }

[shader("compute"), numthreads(1, 1, 1)]
void main() { put(-1); put(1); }
