#include "render/passes/shadows.h"

#include "base/matrix.h"

#define DEPTH_IN_RADII 3.0F // Tall things outside the view still cast shadows into it.

mat4s shadow_matrix(const Camera *camera, const Environment *environment) {
    float radius = 0.6F * max_float(environment->shadow_reach, 1);
    Vec3 ahead = transform_to_world(camera->pose, vec3_scale(VEC3_FORWARD, 0.7F * radius));
    Quat sun = quat_facing(vec3_negate(environment->toward_sun), VEC3_UP);

    // Moving the map by whole pixels keeps the edges of shadows from crawling.
    float pixel = 2 * radius / SHADOW_MAP_SIDE;
    Vec3 centre = quat_unrotate(sun, ahead);
    centre.x = pixel * roundf(centre.x / pixel);
    centre.y = pixel * roundf(centre.y / pixel);

    float depth = DEPTH_IN_RADII * radius;
    Transform world_from_sun = {vec3_negate(centre), quat_inverse(sun)};
    return glms_mat4_mul(glms_ortho(-radius, radius, -radius, radius, -depth, depth),
                         matrix_from_transform(world_from_sun, (Vec3){1, 1, 1}));
}
