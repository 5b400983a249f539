#include "game/scene/crowding.h"

#include "base/digest.h"

enum { MOST_OVERLAPS = 500000 }; // Pairs: a thousand bodies in one place.

typedef struct Occupant {
    uint64_t cell;
    int line;
} Occupant;

// Space is cut into cubes no larger than the body is thick, so two in one cube overlap.
static uint64_t cell_of(const Collider *collider, ScenePlace place) {
    Vec3 size = aabb_size(collider_bounds(collider, scene_place_pose(place)));
    int power = ilogbf(max_float(min_float(size.x, min_float(size.y, size.z)), 1e-3F));
    Vec3 at = vec3_scale(place.position, ldexpf(1, -power));
    return digest_vec3(digest_int(DIGEST_START, power),
                       (Vec3){floorf(at.x), floorf(at.y), floorf(at.z)});
}

static int compare_cells(const void *a, const void *b) {
    uint64_t first = ((const Occupant *)a)->cell;
    uint64_t second = ((const Occupant *)b)->cell;
    return (first > second) - (first < second);
}

bool scene_check_crowding(const SceneWorld *world, Error *error) {
    Occupant *occupants = NEW(Occupant, world->bodies.count);
    int count = 0;
    for (int i = 0; i < world->bodies.count; i++) {
        const SceneBody *body = &world->scene.bodies.items[i];
        if (body->role == SCENE_SOLID && !body->properties.is_static) {
            occupants[count++] =
                (Occupant){cell_of(world->colliders.items[i], body->place), body->label.line};
        }
    }
    qsort(occupants, (size_t)count, sizeof *occupants, compare_cells);
    int overlaps = 0;
    int line = 0;
    for (int i = 0, first = 0; i < count && overlaps <= MOST_OVERLAPS; i++) {
        first = occupants[i].cell == occupants[first].cell ? first : i;
        overlaps += i - first;
        line = occupants[i].line;
    }
    free(occupants);
    return overlaps <= MOST_OVERLAPS ||
           error_at(error, world->scene.file, line,
                    "more pairs of bodies start inside each other than the limit of %d; is the "
                    "spacing too small?",
                    MOST_OVERLAPS);
}
