#include "support/test.h"
#include "view/arena/arena_view.h"

static bool is_in_a_wall(const Arena *arena, Vec3 place, float margin) {
    for (int i = 0; i < arena->bars.count; i++) {
        if (aabb_contains(aabb_grow(arena->bars.items[i], margin), place)) {
            return true;
        }
    }
    return false;
}

TEST(no_wall_comes_between_a_craft_and_its_camera) {
    Error error;
    Arena *arena = arena_generate((ArenaSize){0}, 1, &error);
    Random random = random_seeded(1);
    int moved = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Vec3 craft = vec3_from_plan(vec3_to_plan(random_in_ball(&random, arena->half_span)), 1);
        Vec3 wanted =
            vec3_from_plan(vec3_to_plan(vec3_add(craft, random_in_ball(&random, 9))), 3.5F);
        Vec3 eye = arena_camera_clear(arena, craft, wanted);
        moved += vec3_distance(eye, wanted) > 0.01F;
        for (int step = 0; step <= 10 && !is_in_a_wall(arena, craft, 1); step++) {
            ASSERT_THAT(!is_in_a_wall(arena, vec3_lerp(craft, eye, (float)step / 10), 0.3F),
                        "a wall is in the way");
        }
    }
    ck_assert(moved > 0 && moved < 1000);
    arena_destroy(arena);
}
