// A starter has no optimal search: every path is found by your A* and your funnel.
#include "nav/path.h"

static void begin(NavQuery *query) {
    FUNNEL_METHOD.begin(query);
}

static NavStatus step(NavQuery *query) {
    return FUNNEL_METHOD.step(query);
}

const Method TANGENT_METHOD = {begin, step};
const Method ATLAS_METHOD = {begin, step};

// Nothing is prepared, so no mesh ever has an atlas.
void nav_mesh_prepare(NavMesh *mesh) {
    (void)mesh;
}

size_t atlas_bytes(const Atlas *atlas) {
    (void)atlas;
    return 0;
}

void atlas_destroy(Atlas *atlas) {
    (void)atlas;
}
