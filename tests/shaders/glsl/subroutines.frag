#version 450
subroutine vec4 Shade(); //~ error Vulkan has no subroutines
void main() {}
