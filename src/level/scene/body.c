#include "level/scene/body.h"

#define UNTURNED ((ScenePlace){.rotation = {VEC3_UP, 0}})

const char *const SCENE_SHAPE_NAMES[] = {"sphere",   "box",  "capsule", "hull",
                                         "compound", "mesh", NULL};

SceneBody scene_body_defaults(SceneRole role) {
    const float particle_radius = 0.2F; // m, only to be seen by
    return (SceneBody){
        .role = role,
        .shape = {.geometry = NO_GEOMETRY, .radius = role == SCENE_PARTICLE ? particle_radius : 0},
        .place = UNTURNED,
        .properties = {.mass = 1, .friction = 0.5F, .static_friction = 0.5F, .gravity_scale = 1},
        .particle = {.integrator = SCENE_SEMI_IMPLICIT_EULER},
    };
}

ScenePart scene_part_defaults(void) {
    return (ScenePart){.shape = {.geometry = NO_GEOMETRY}, .place = UNTURNED, .density = 1};
}

Transform scene_place_pose(ScenePlace place) {
    Vec3 axis = vec3_unit_or(place.rotation.axis, VEC3_UP);
    float degrees = fmodf(place.rotation.degrees, 360);
    return (Transform){place.position, quat_from_axis_angle(axis, to_radians(degrees))};
}

// q = (axis sin(angle / 2), cos(angle / 2))
ScenePlace scene_place_of(Transform pose) {
    Vec3 along_axis = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    float angle = 2 * trig_atan2(vec3_length(along_axis), pose.rotation.w);
    return (ScenePlace){pose.position, {vec3_unit_or(along_axis, VEC3_UP), to_degrees(angle)}};
}

bool scene_shapes_equal(const SceneShape *a, const SceneShape *b) {
    return a->kind == b->kind && vec3_distance(a->size, b->size) == 0 && a->radius == b->radius &&
           a->length == b->length && a->geometry == b->geometry && a->first_part == b->first_part &&
           a->part_count == b->part_count;
}
