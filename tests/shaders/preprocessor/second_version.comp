// expect 0: i32 460
#version 450
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { int version; };

void main() { version = __VERSION__; }
