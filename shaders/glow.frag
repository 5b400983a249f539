#version 330 core

in vec2 corner;
in vec4 full_colour;
flat in vec3 profile;
out vec4 colour;

void main() {
    float inside = 1.0 - abs(length(corner) - profile.x) * profile.y;
    float strength = clamp(inside * profile.z, 0.0, 1.0);
    colour = full_colour * strength * strength;
}
