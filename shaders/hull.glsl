// Glossy paint, lit at each pixel, that wears away.
uniform sampler2D grunge;

const float GRUNGE_PER_METRE = 0.36;
const float MOST_WORN = 0.8; // Of a wreck's paint.
const vec3 BARE_METAL = vec3(0.42, 0.42, 0.45);
const vec3 SOOT = vec3(0.07, 0.06, 0.06);
const vec3 EMBER = vec3(1.0, 0.36, 0.06);

// How far wear has passed this spot: negative where the paint is whole. The mask is laid on at a
// slant, so that it marks tops, sides and ends alike.
float wear_depth(float wear) {
    vec2 on_mask = local_position.xz + local_position.y * vec2(0.8, 0.9);
    return wear * MOST_WORN - texture(grunge, on_mask * GRUNGE_PER_METRE).r - 0.02;
}

// A cheap stand-in for the surroundings: sky above, dark below, and a bright horizon.
vec3 surroundings(vec3 direction) {
    float horizon = saturate(1.0 - 3.0 * abs(direction.y - 0.1));
    return light_from_above * saturate(0.3 + 1.5 * direction.y) + (fog_colour + 0.25) * horizon * horizon;
}

vec3 shade_hull(vec3 paint) {
    float depth = wear_depth(finish.z);
    float chipped = saturate(40.0 * depth);
    paint = mix(paint, mix(BARE_METAL, SOOT, saturate(7.0 * depth)), chipped);
    float glow = finish.x * (1.0 - 0.6 * chipped);
    float gloss = finish.y * (1.0 - 0.8 * chipped);

    vec3 normal = normalize(world_normal);
    vec3 sight = normalize(world_position - eye);
    vec3 mirrored = reflect(sight, normal);
    float facing = abs(dot(sight, normal));
    float grazing = (1.0 - facing) * (1.0 - facing);
    // Schlick's quick form of cos^n: c / (n - n c + c).
    float toward = max(dot(mirrored, toward_sun), 0.0);
    float highlight = toward * toward / (24.0 - 23.0 * toward);

    vec3 direct = sun * sunshine();
    vec3 light = ambient_light(normal) + 0.3 * facing + direct * max(dot(normal, toward_sun), 0.0);
    vec3 shine = surroundings(mirrored) * (0.1 + 0.5 * grazing * grazing) + direct * highlight * 1.5;
    vec3 lit = mix(paint * light + gloss * shine, paint * max(glow, 1.0), min(glow, 1.0));
    return mix(lit + EMBER * saturate(8.0 * (depth - 0.6)), fog_colour, fog);
}
