struct Metres { float length; operator float() { return length; } }; //~ error a conversion operator is not supported yet

[numthreads(1, 1, 1)]
void main() {}
