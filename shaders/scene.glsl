// What every shader knows of the scene. SceneBlock in src/render/passes.c must match.
layout(std140) uniform Scene {
    mat4 world_to_clip;
    mat4 world_to_shadow;
    vec3 eye;
    float time; // s
    vec3 toward_sun;
    float fog_thickness; // 1 / D^2, where fog is half of a colour at the distance D.
    vec3 sun;
    vec3 light_from_above;
    vec3 light_from_below;
    vec3 fog_colour;
    float fog_gain; // At least 1: makes fog complete at a finite distance.
};

// The fraction of a colour that fog replaces: g d^2 / (d^2 + D^2), with g the gain.
float fog_at(vec3 position) {
    vec3 sight = position - eye;
    float depth = dot(sight, sight) * fog_thickness;
    return min(fog_gain * depth / (depth + 1.0), 1.0);
}

// The light of the sky and the ground, on a surface with this normal.
vec3 ambient_light(vec3 normal) {
    return mix(light_from_below, light_from_above, 0.5 + 0.5 * normal.y);
}

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

// The sun's reflection, from the cosine c between it and the mirrored line of sight. Schlick's
// c / (n - n c + c) is a quick stand-in for Phong's c^n.
float highlight(float cosine) {
    const float SHARPNESS = 22.0;
    float c = saturate(cosine);
    return c * c / (SHARPNESS - (SHARPNESS - 1.0) * c);
}
