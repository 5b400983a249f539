#version 330 core
// Adds the blurred lights to the scene. "Screen" blending, a + b - a b, never burns out to white.

uniform sampler2D picture;
uniform sampler2D bloom;

in vec2 uv;
out vec4 colour;

const float STRENGTH = 0.8;

void main() {
    vec4 scene = min(texture(picture, uv), 1.0);
    vec3 spread = STRENGTH * texture(bloom, uv).rgb;
    colour = vec4(scene.rgb + spread - scene.rgb * spread, scene.a);
}
