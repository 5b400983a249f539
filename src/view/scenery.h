// A level as the view knows it: something that draws itself and tells cameras where they may be.
// A track is one kind and an arena another.
#pragma once

#include "view/art.h"

typedef struct Scenery Scenery;

// `craft` is an index into the frame's craft. Those marked optional may be NULL.
typedef struct SceneryClass {
    // Queues the level, and the frame's objects of the mode's own kinds, such as enemies.
    void (*draw)(Scenery *scenery, Renderer *renderer, const GameFrame *frame);

    // The point nearest to `eye` from which the craft can be seen without being inside a wall.
    Vec3 (*keep_clear)(Scenery *scenery, const GameFrame *frame, int craft, Vec3 eye);

    // Optional: the direction of the road this many metres ahead of the craft.
    Vec3 (*way_ahead)(Scenery *scenery, const GameFrame *frame, int craft, float distance);

    // Optional: where the fixed camera stands that has the best view of the craft.
    Vec3 (*camera_post)(Scenery *scenery, const GameFrame *frame, int craft);

    void (*destroy)(Scenery *scenery);

    // Optional: the way that is up this many metres ahead of the craft, if not always the world's.
    Vec3 (*vertical)(Scenery *scenery, const GameFrame *frame, int craft, float distance);
} SceneryClass;

// The first member of each kind of scenery.
struct Scenery {
    const SceneryClass *class;
    Environment environment;
};

// Accepts NULL.
static inline void scenery_destroy(Scenery *scenery) {
    if (scenery != NULL) {
        scenery->class->destroy(scenery);
    }
}
