#version 310 es
// `tint`, its double and that one's root are relaxed. No product with a `highp` operand is.
// has: OpDecorate %8 RelaxedPrecision
// has: %8 = OpVariable .* Input
// twice: OpDecorate %\d\d RelaxedPrecision
precision mediump float;
layout(location = 0) in vec2 tint;
layout(location = 1) in highp vec2 place;
layout(location = 0) out highp vec4 colour;

void main()
{
    highp float exact = tint.y;
    colour = vec4(sqrt(tint.x * 2.0), place.x * tint.x, exact * exact, place.y * place.y);
}
