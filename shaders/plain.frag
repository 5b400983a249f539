#version 330 core
#include "fragment.glsl"

void main() {
    colour = vec4(in_light(shaded, sunlit), 1.0);
}
