// One scene as it is open in the sandbox: its history, its clock, its selection, and adding to it.
// Nothing here draws or reads a key, so all of it runs in tests.
#pragma once

#include "game/clock.h"
#include "game/scene/scene_world.h"
#include "nav/nav_debug.h"
#include "workbench/sandbox/history.h"

#include <stdio.h>

// ---- Path search
// A search for the scene's route, laid out to be stepped through.

enum { SEARCH_METHODS = NAV_DIJKSTRA + 1 };

extern const char *const SEARCH_METHOD_NAMES[SEARCH_METHODS];

// Zeroed, it is the optimal search and shows nothing.
typedef struct SearchPlayback {
    NavMethod method;
    NavTrace trace;
    float shown; // How many of the trace's events; a fraction while it plays.
    bool is_playing;
    float length; // m of the path that this method finds

    // What the trace is of.
    NavMethod traced_method;
    SceneRoute traced_route;
    uint64_t traced_revision;
} SearchPlayback;

// Searches again if the mesh, the route or the method has changed, and plays on.
void search_playback_update(SearchPlayback *show, const SceneWorld *world, float frame_seconds);

// Stops playing. It wraps round at both ends.
void search_playback_step(SearchPlayback *show, int events);

// ---- Free-body diagram
// The forces that acted on one body in the last tick, by their cause.

typedef enum Cause {
    CAUSE_WEIGHT,
    CAUSE_NORMAL,
    CAUSE_FRICTION,
    CAUSE_JOINTS,
    CAUSE_PUSH,
    CAUSE_DRAG,
    CAUSE_GRAB,
    CAUSE_HOVER, // A craft's springs, or a particle's field.
    CAUSE_COUNT,
} Cause;

typedef struct FreeBody {
    Vec3 centre;              // m
    float mass;               // kg; 0 unless forces move it
    Vec3 forces[CAUSE_COUNT]; // N
    Vec3 net;                 // N: m dv/dt, as it was measured
} FreeBody;

FreeBody free_body_of(const SceneWorld *world, int body);

const char *cause_name(Cause cause, SceneRole role);

// ---- The session

enum { MAX_IMPACTS = 64 };

#define IMPACT_SECONDS 0.8F // Real seconds for which an impact stays in view.

typedef struct ImpactMark {
    Vec3 point;   // m
    Vec3 impulse; // N s on a body that moves
    float age;    // s
} ImpactMark;

typedef struct Session {
    History history;
    TickClock clock;
    bool is_paused;
    float pace;      // Simulated seconds in a real one.
    int selected;    // A body, or NO_BODY.
    bool is_refused; // The last tick needed more contacts than the limit,
    Error refusal;   // as this says.

    Figure plotted_up, plotted_across; // Of the selected body, in the plot that the user chooses.
    bool hides_theory;

    ImpactMark impacts[MAX_IMPACTS]; // A ring.
    int impact_count;                // Ever.
    float tick_cost;                 // s, smoothed
} Session;

// Takes the world as its own.
Session session_start(SceneWorld *world);
void session_free(Session *session);

static inline SceneWorld *session_world(const Session *session) {
    return session->history.world;
}

// How many ticks a frame of this length owes.
int session_ticks_due(Session *session, float frame_seconds);

// One tick. It pauses on reaching the lesson's duration, and where the tick is refused.
void session_step(Session *session);

// Pauses there.
void session_seek(Session *session, int tick);

// How far to draw bodies from their previous poses toward their present ones, from 0 to 1.
float session_blend(const Session *session);

// An edit that is a gesture by itself.
void session_edit(Session *session, SceneEdit edit, Effort effort);

// The selected body if it is present, or else NO_BODY.
int session_selection(const Session *session);

// The next present body in the scene's order, or with -1 the one before.
void session_select_next(Session *session, int direction);

// ---- Building
// Adding to a running scene. Each of these is one gesture, and selects what it adds.

typedef enum Prefab {
    PREFAB_BALL,
    PREFAB_BOX,
    PREFAB_CAPSULE,
    PREFAB_ROCK,   // A convex hull.
    PREFAB_HAMMER, // A compound.
    PREFAB_BOWL,   // A static mesh.
    PREFAB_CRAFT,
    PREFAB_WALL, // A static box.
    PREFAB_COUNT,
} Prefab;

extern const char *const PREFAB_NAMES[PREFAB_COUNT];

typedef struct SpawnDef {
    Prefab prefab;
    float size;    // m across, roughly
    float mass;    // kg
    Vec3 ground;   // m: the point that it is to stand on.
    float heading; // rad about y
} SpawnDef;

bool building_add(Session *session, SpawnDef order, Error *error);

// The copy stands on top of the original.
bool building_copy(Session *session, int body, Error *error);

// A ball that lasts a while, and is not selected.
bool building_shoot(Session *session, Vec3 from, Vec3 direction, Error *error);

// Makes a body static, or frees it again.
bool building_toggle_frozen(Session *session, int body, Error *error);

// Names the joint and makes it. Its ends and its axis are given in the world's frame.
bool building_join(Session *session, SceneJoint joint, Error *error);

// The scene must have a floor.
bool building_send_crowd(Session *session, Vec3 start, Vec3 goal, Error *error);

// ---- Export
// A run's measurements as a table for a spreadsheet.

// A row for each moment: the time; each curve, with its theory and error unless they are hidden;
// then the position, speed, energy, momentum and plotted figures of the selected body, or else of
// all together.
void export_write_table(FILE *file, const Session *session);
