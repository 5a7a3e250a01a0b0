#version 460
// once: OpMemberDecorate .* 0 Coherent
// once: OpMemberDecorate .* 1 Volatile
// twice: OpLoad
layout(binding = 0) buffer Signals { coherent float change; volatile float level; };

void main() { change = level - level; }
