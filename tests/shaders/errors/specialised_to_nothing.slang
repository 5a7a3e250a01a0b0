[vk::constant_id(0)] const int width = 4;

[shader("compute"), numthreads(1, 1, 1)]
void main() { float none[width - 4]; } //~ error can't have 0 elements
