#version 450
// twice: BuiltIn SampleMask
in int gl_SampleMaskIn[];
out int gl_SampleMask[];

void main() { gl_SampleMask[0] = gl_SampleMaskIn[0] & 5; }
