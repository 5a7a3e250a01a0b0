[shader("compute"), numthreads(65536, 65536, 1)]
void main() {} //~ error too many threads
