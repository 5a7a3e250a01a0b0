// once: Invariant
#version 450
layout(location = 0) out Passed { vec2 kept; vec2 loose; };
invariant kept;

void main()
{
    kept = vec2(1);
    loose = vec2(2);
}
