#version 450
// has: DepthGreater
// has: BuiltIn Layer
// has: BuiltIn ClipDistance
layout(depth_greater) out float gl_FragDepth;
layout(origin_upper_left) in vec4 gl_FragCoord;

void main() { gl_FragDepth = gl_FragCoord.z + gl_ClipDistance[1] * gl_Layer; }
