// once: OpMemberDecorate %\d+ 0 NonWritable
// once: OpMemberDecorate %\d+ 1 NonReadable
// once: OpMemberDecorate %\d+ 2 Coherent
// once: OpMemberDecorate %\d+ 2 Volatile
// lacks: OpMemberDecorate %\d+ 3 (Non|Coh|Vol)
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Ports { readonly uint given; writeonly uint result; volatile uint signal; uint plain; };
void main() { result = given + signal + plain; }
