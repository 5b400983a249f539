// The stages of physics_step that find, predict and report contacts.
#pragma once

#include "collide/manifold.h"
#include "physics/body.h"
#include "physics/contact.h"
#include "physics/world.h"

// ---- Pairing
// Keeps the lists of pairs in step with the broadphase.

// Moves pairs between the active and dormant lists, after bodies have woken or slept.
void pairing_regroup(PhysicsWorld *world);

// Fills world->next with the pairs whose reaches overlap, each with room for its patches, and
// with those of the last step that have parted and owe an event.
void pairing_list_next(PhysicsWorld *world);

// What two bodies are to each other, by their types, layers and joints.
PairKind pairing_kind(const PhysicsWorld *world, int a, int b);

static inline bool pair_kind_collides(PairKind kind) {
    return kind != PAIR_TRIGGER && kind != PAIR_UNCONCERNED;
}

// How many manifolds a step keeps room for between two bodies that are near each other.
static inline int pairing_max_manifolds(const PhysicsWorld *world, int a, int b) {
    return world->convex.items[a] && world->convex.items[b] ? 1 : PAIR_MAX_MANIFOLDS;
}

// ---- Ghosts
// Smooth ground: drops the contacts with faces that lie buried between static bodies.

// Works on the active pairs. collide/internal_edges.h says what makes a contact a ghost.
void ghosts_remove(PhysicsWorld *world);

// ---- Narrowphase
// Finds the patches where each pair touches, or is about to in this step.

// Fills in the patches of world->next, and gives each point the force that it had a step ago.
void narrowphase_run(PhysicsWorld *world);

// ---- Report
// Contacts as users see them.

// Where a point of one of the pair's patches lies in the world, after the step.
Vec3 contact_position(const PhysicsWorld *world, const Pair *pair, PatchPoint point);

// ---- Events
// Events: what began and what ended in a step.

// Replaces the world's events with those of the step that has just moved the bodies.
void events_collect(PhysicsWorld *world);

// Ends a body's pairs at once, and leaves their end events for the next step to report.
void events_end_pairs_of(PhysicsWorld *world, int index);

// ---- Sides
// Keeps a body on its own side of a thin wall.

// ---- Encounter
// Where two bodies will meet in the coming step, if they keep to their forecasts.

// Writes their patches, with no forces yet, and returns how many. There must be room for
// PAIR_MAX_MANIFOLDS, or for one if both are convex.
int encounter_find_patches(const PhysicsWorldDef *settings, const Body *a, const Body *b,
                           Patch *patches);

// Whether they overlap where they stand.
bool encounter_overlaps(const PhysicsWorldDef *settings, const Body *a, const Body *b);

// How far, in m, two bodies may move past each other before a look at the start of the step is no
// guide to its end.
float encounter_safe_travel(const Body *a, const Body *b);

// ---- Tunnelling
// Looks back along the way that the bodies really went in a step.

// The narrowphase swept each body along its forecast, but a blow sends it another way. This draws
// any such body back out of what it has since run into; the next step finds the contact.
void tunnelling_prevent(PhysicsWorld *world);

// Whether two bodies that overlap at neither end of the last step passed through each other in it.
bool bodies_crossed(const Body *a, const Body *b);
