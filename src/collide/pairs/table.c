#include "collide/pairs/pairs.h"

static PairFunction *const PAIR_TABLE[PAIR_KINDS][PAIR_KINDS] = {
    [COLLIDER_SPHERE][COLLIDER_SPHERE] = collide_spheres,
    [COLLIDER_SPHERE][COLLIDER_BOX] = collide_sphere_box,
    [COLLIDER_SPHERE][COLLIDER_CAPSULE] = collide_sphere_capsule,
    [COLLIDER_SPHERE][COLLIDER_HULL] = collide_round_polytope,
    [COLLIDER_SPHERE][COLLIDER_MESH] = collide_triangle,

    [COLLIDER_BOX][COLLIDER_BOX] = collide_boxes,
    [COLLIDER_BOX][COLLIDER_CAPSULE] = collide_round_polytope,
    [COLLIDER_BOX][COLLIDER_HULL] = collide_polytopes,
    [COLLIDER_BOX][COLLIDER_MESH] = collide_triangle,

    [COLLIDER_CAPSULE][COLLIDER_CAPSULE] = collide_capsules,
    [COLLIDER_CAPSULE][COLLIDER_HULL] = collide_round_polytope,
    [COLLIDER_CAPSULE][COLLIDER_MESH] = collide_triangle,

    [COLLIDER_HULL][COLLIDER_HULL] = collide_polytopes,
    [COLLIDER_HULL][COLLIDER_MESH] = collide_triangle,
};

PairFunction *pair_function(ColliderKind first, ColliderKind second) {
    return PAIR_TABLE[first][second];
}
