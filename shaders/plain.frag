#version 330 core
#include "fragment.glsl"

void main() {
    colour = vec4(shaded + sunlit * sunshine(), 1.0);
}
