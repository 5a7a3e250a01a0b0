#version 310 es
// The product of two `mediump` values is relaxed. The same product in `highp` is another matter.
// twice: OpDecorate %\d+ RelaxedPrecision
// once: tint RelaxedPrecision
// lacks: place RelaxedPrecision
precision mediump float;
layout(location = 0) in vec2 tint;
layout(location = 1) in highp vec2 place;
layout(location = 0) out highp vec4 colour;

void main()
{
    highp float exact = tint.y;
    colour = vec4(sqrt(tint.x * 2.0), place.x * tint.x, exact * exact, place.y * place.y);
}
