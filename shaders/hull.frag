#version 330 core
#include "fragment.glsl"
#include "hull.glsl"

void main() {
    colour = vec4(shade_hull(base_colour), 1.0);
}
