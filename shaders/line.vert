#version 330 core
#include "scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_colour;

flat out vec4 line_colour;

const float PULL = 0.004; // Of the way to the eye, so that a line on a surface shows.

void main() {
    line_colour = vec4(vertex_colour.rgb, 1.0) * vertex_colour.a;
    gl_Position = world_to_clip * vec4(mix(position, eye, PULL), 1.0);
}
