// What two surfaces are to each other where they touch: their materials, and how a conveyor moves.
#include "physics/forces.h"
#include "physics/step.h"

// ---- A material for each part

static bool materials_equal(const PhysicsMaterial *a, const PhysicsMaterial *b) {
    return a->friction == b->friction && a->static_friction == b->static_friction &&
           a->restitution == b->restitution && a->rolling_resistance == b->rolling_resistance;
}

// The material's number, which is new if it has none yet. 0 if there are no more.
static int number_material(PartMaterials *parts, const PhysicsMaterial *material) {
    for (int i = 0; i < parts->palette.count; i++) {
        if (materials_equal(&parts->palette.items[i], material)) {
            return i + 1;
        }
    }
    if (parts->palette.count == UINT8_MAX) {
        return 0;
    }
    ARRAY_PUSH(&parts->palette, *material);
    return parts->palette.count;
}

PhysicsStatus physics_collider_set_material(Collider *collider, int first_part, int part_count,
                                            PhysicsMaterial material) {
    if (collider == NULL) {
        return PHYSICS_NO_COLLIDER;
    }
    if (first_part < 0 || part_count < 1 || part_count > collider->part_count - first_part) {
        return PHYSICS_BAD_PART;
    }
    PhysicsStatus status = validate_material(&material);
    if (status != PHYSICS_OK) {
        return status;
    }
    if (collider->materials == NULL) {
        collider->materials = NEW(PartMaterials, 1);
        collider->materials->numbers = NEW(uint8_t, collider->part_count);
    }
    int number = number_material(collider->materials, &material);
    if (number == 0) {
        return PHYSICS_BAD_PART;
    }
    memset(collider->materials->numbers + first_part, number, (size_t)part_count);
    return PHYSICS_OK;
}

static const PhysicsMaterial *material_of_part(const Body *body, int part) {
    const Collider *collider = body->def.collider;
    int number = collider_material_number(collider, part);
    return number > 0 ? &collider->materials->palette.items[number - 1] : &body->def.material;
}

PhysicsMaterial surfaces_material(const Body *a, int part_a, const Body *b, int part_b) {
    return material_of_pair(material_of_part(a, part_a), material_of_part(b, part_b));
}

// ---- Conveyors

// A belt runs along the surface and never out of it, so only that much of its velocity counts.
Vec3 surfaces_belt_velocity(const Body *a, const Body *b, Vec3 normal) {
    Vec3 of_a = quat_rotate(a->pose.rotation, a->def.surface_velocity);
    Vec3 of_b = quat_rotate(b->pose.rotation, b->def.surface_velocity);
    return vec3_on_plane(vec3_sub(of_b, of_a), normal);
}
