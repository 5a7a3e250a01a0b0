// A string's hash is known wherever the string is.
// buffer 0: i32 0
// expect 0: i32 97 6363201

RWStructuredBuffer<int> results;
extension String { int hash() { return getStringHash(this); } }
[noinline] void note(int slot, String text) { results[slot] = text.hash(); }

[shader("compute")] [numthreads(1, 1, 1)]
void main() { note(0, "a"); note(1, "ab"); }
