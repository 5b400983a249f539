#version 330 core
// A floor ruled in metres. It may be one huge face, so its light and fog are found at each pixel.
#include "fragment.glsl"

float ruling(float spacing, float half_width) {
    vec2 position = world_position.xz / spacing;
    vec2 pixel = fwidth(position) + 1e-6;
    vec2 to_line = abs(fract(position + 0.5) - 0.5);
    float cover = max(line_cover(to_line.x, half_width / spacing, pixel.x),
                      line_cover(to_line.y, half_width / spacing, pixel.y));
    return cover * saturate(1.0 - 2.0 * max(pixel.x, pixel.y));
}

void main() {
    vec3 light = ambient_light(world_normal) + sun * sunshine() * max(dot(world_normal, toward_sun), 0.0);
    float lines = max(0.3 * ruling(1.0, 0.015), 0.7 * ruling(5.0, 0.035)) * abs(world_normal.y);
    colour = vec4(mix(mix(base_colour * light, accent, lines), fog_colour, fog_at(world_position)), 1.0);
}
