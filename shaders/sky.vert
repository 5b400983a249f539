#version 330 core
#include "scene.glsl"

layout(location = 0) in vec3 direction;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_colour;

out vec2 uv;
flat out vec4 tint;

void main() {
    uv = vertex_uv;
    tint = vertex_colour;
    // With w = 0 the camera's position drops out. The depth is just short of the far plane.
    vec4 clip = world_to_clip * vec4(direction, 0.0);
    gl_Position = vec4(clip.xy, 0.9999995 * clip.w, clip.w);
}
