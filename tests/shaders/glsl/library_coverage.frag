// device lacks: Fragment
// has: BuiltIn FragSizeEXT
// has: BuiltIn FragInvocationCountEXT
// has: BuiltIn FullyCoveredEXT
#version 450
layout(location = 0) out vec4 color;

void main() { color = vec4(gl_FragSizeEXT, gl_FragInvocationCountEXT, gl_FragFullyCoveredNV); }
