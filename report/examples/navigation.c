// A guard walks through a doorway to a post. On the way a crate falls in its path, and it finds a
// new one. This uses the navigation and AI library alone: no physics, no window, no hovercraft.
#include <hover/ai.h>
#include <hover/nav.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RADIUS 0.5F    // m
#define SPEED 4.0F     // m/s
#define TIME_STEP 0.1F // s

enum { CRATE_FALLS_AT = 20, MAX_TICKS = 500 };

static void add(NavMesh *mesh, NavShape shape, NavRole role) {
    shape.role = role;
    NavError error = nav_mesh_add(mesh, &shape, NULL);
    if (error != NAV_OK) {
        fprintf(stderr, "a shape was refused: %s\n", nav_error_text(error));
        exit(EXIT_FAILURE);
    }
}

// A yard 40 m square, cut in two by a wall with a doorway 2 m wide.
static NavMesh *build_yard(void) {
    NavSettings settings = nav_default_settings();
    NavMesh *mesh = nav_mesh_create(&settings);
    add(mesh, nav_rectangle((HoverVec3){0, 0, 0}, (HoverVec2){40, 40}, 0), NAV_SHEET);
    add(mesh, nav_rectangle((HoverVec3){0, 0, -6}, (HoverVec2){1, 28}, 0), NAV_OBSTACLE);
    add(mesh, nav_rectangle((HoverVec3){0, 0, 15}, (HoverVec2){1, 10}, 0), NAV_OBSTACLE);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}

// Takes one step toward a point, and says whether it got there.
static bool walk(NavQuery *query, HoverVec3 *guard, HoverVec3 target) {
    bool arrives = hypotf(target.x - guard->x, target.z - guard->z) <= SPEED * TIME_STEP;
    HoverVec3 velocity = ai_seek(*guard, target, SPEED);
    HoverVec3 ahead = {guard->x + velocity.x * TIME_STEP, 0, guard->z + velocity.z * TIME_STEP};
    *guard = nav_move(query, *guard, arrives ? target : ahead);
    return arrives;
}

int main(void) {
    NavMesh *mesh = build_yard();
    NavQuery *query = nav_query_create(mesh);
    NavRequest trip = {.start = {-15, 0, -10}, .goal = {15, 0, -10}, .radius = RADIUS};
    NavPath path = nav_find_path(query, &trip);
    printf("the way is %.2f m\n", (double)path.length);

    int next = 1;
    for (int tick = 0; next < path.count && tick < MAX_TICKS; tick++) {
        if (tick == CRATE_FALLS_AT) {
            add(mesh, nav_circle((HoverVec3){8, 0, -1}, 2), NAV_OBSTACLE);
            nav_mesh_update(mesh, NAV_NO_LIMIT);
        }
        if (!nav_path_is_current(mesh, &path, RADIUS)) {
            path = nav_find_path(query, &trip);
            next = 1;
            printf("a crate fell; now it is %.2f m from here\n", (double)path.length);
        } else if (walk(query, &trip.start, path.points[next])) {
            next++;
        }
    }
    printf("the guard stands at (%.1f, %.1f)\n", (double)trip.start.x, (double)trip.start.z);

    bool arrived = path.status == NAV_FOUND && next == path.count;
    nav_query_destroy(query);
    nav_mesh_destroy(mesh);
    return arrived ? EXIT_SUCCESS : EXIT_FAILURE;
}
