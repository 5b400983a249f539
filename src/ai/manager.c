// Does the agents' shared work once a tick, and takes them in turn.
#include "ai/perception.h"
#include "nav/crowd/point_grid.h"

#include <assert.h>

// An agent looks at no more than this many of the bodies round it, so a crowd costs it no more.
enum { MOST_CANDIDATES = 2 * AI_MOST_CONTACTS };

// It suits the search for neighbours, which is where a dense crowd costs most.
static const float CELL_SIZE = 12; // m

struct AiManager {
    PointGrid grid;
};

AiManager *ai_manager_create(void) {
    return NEW(AiManager, 1);
}

void ai_manager_destroy(AiManager *manager) {
    if (manager != NULL) {
        point_grid_free(&manager->grid);
        free(manager);
    }
}

static void file_bodies(AiManager *manager, const AiScene *scene) {
    for (int i = 0; i < scene->body_count; i++) {
        const AiBody *body = &scene->bodies[i];
        if (body->kind != 0) {
            point_grid_add_tagged(&manager->grid,
                                  (GridPoint){vec3_to_plan(body->position), i, body->kind});
        }
    }
    point_grid_build(&manager->grid, CELL_SIZE);
}

static void take_turn(const AiManager *manager, const AiHost *host, const AiScene *scene,
                      int index) {
    const AiBody *agent = &scene->bodies[index];
    float elapsed = scene->tick_time * (float)scene->think_interval;
    Nearest nearest;
    point_grid_nearest_tagged(&manager->grid, vec3_to_plan(agent->position),
                              agent->senses->sight_range, agent->senses->notices, MOST_CANDIDATES,
                              &nearest);
    perception_look(host, agent, (Candidates){scene->bodies, nearest.ids, nearest.count}, elapsed);
    if (host->think != NULL) {
        host->think(host->context, index, elapsed);
    }
}

void ai_manager_update(AiManager *manager, const AiHost *host, const AiScene *scene) {
    assert(scene->think_interval > 0 && scene->tick_time > 0);
    file_bodies(manager, scene);
    int turn = wrap_int((int)(scene->tick % scene->think_interval), scene->think_interval);
    for (int i = 0; i < scene->body_count; i++) {
        const AiBody *body = &scene->bodies[i];
        if (body->senses == NULL) {
            continue;
        }
        for (int sound = 0; sound < scene->sound_count; sound++) {
            perception_listen(body, &scene->sounds[sound]);
        }
        if (body->id % scene->think_interval == turn) {
            take_turn(manager, host, scene, i);
        }
    }
}

int ai_manager_nearby(const AiManager *manager, Vec3 place, float range, int *indices, int most) {
    Nearest nearest;
    point_grid_nearest(&manager->grid, vec3_to_plan(place), range, most, &nearest);
    COPY_ITEMS(indices, nearest.ids, nearest.count);
    return nearest.count;
}
