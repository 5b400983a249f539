#version 330 core
#include "fragment.glsl"
#include "hull.glsl"

uniform sampler2D picture;

void main() {
    colour = vec4(shade_hull(texture(picture, uv).rgb), 1.0);
}
