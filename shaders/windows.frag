#version 330 core
// Buildings. Matt upright faces have storeys of windows; glossy paint and lamps stay plain.
#include "fragment.glsl"

const vec2 WINDOW = vec2(7.0, 5.0); // m from one to the next

void main() {
    vec2 position = uv / WINDOW;
    vec2 pixel = fwidth(position) + 1e-6;
    float chance = cell_hash(floor(position + 0.5));
    float lamp = mix(saturate(5.0 * (chance - 0.62)), 0.28, saturate(pixel.x - 0.3));
    float glass = stripe_cover(position.y, 0.2, pixel.y) * stripe_cover(position.x, 0.42, pixel.x);
    float glazed = step(abs(world_normal.y), 0.3) * step(finish.x + finish.y, 0.0);
    vec3 wall = shaded + sunlit * sunshine();
    vec3 window = mix(0.7 * wall, mix(accent, vec3(1.0), 0.35), lamp * (1.0 - 0.7 * fog));
    colour = vec4(mix(wall, window, glass * glazed), 1.0);
}
