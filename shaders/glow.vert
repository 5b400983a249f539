#version 330 core
#include "scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_corner;
layout(location = 2) in vec4 vertex_colour;
layout(location = 3) in vec3 form; // opacity, hardness, hollow

out vec2 corner;
out vec4 full_colour;
flat out vec3 profile; // Where it is brightest, 1 / the distance to its edge, and its steepness.

void main() {
    float strength = vertex_colour.a * (1.0 - 0.6 * fog_at(position));
    float peak = form.z;
    corner = vertex_corner;
    full_colour = vec4(vertex_colour.rgb, form.x) * strength;
    profile = vec3(peak, 1.0 / max(1.0 - peak, 0.01), 1.0 / max(1.0 - form.y, 0.01));
    gl_Position = world_to_clip * vec4(position, 1.0);
}
