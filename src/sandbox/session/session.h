// One scene as it is open in the sandbox: its timeline, its clock and its selection. Nothing in
// this folder draws or reads a key, so all of it runs in tests.
#pragma once

#include "game/clock.h"
#include "sandbox/time/timeline.h"

enum { MOST_IMPACTS = 64 };

#define IMPACT_SECONDS 0.8F // Real seconds for which an impact stays in view.

typedef struct Impact {
    Vec3 point;   // m
    Vec3 impulse; // N s on a body that moves
    float age;    // s
} Impact;

typedef struct Session {
    Timeline timeline;
    TickClock clock;
    bool is_paused;
    float pace;   // Simulated seconds in a real one.
    int selected; // A body, or NO_BODY.

    Impact impacts[MOST_IMPACTS]; // A ring.
    int impact_count;             // Ever.
    float tick_cost;              // s of processor time, smoothed
} Session;

// Takes the world as its own.
Session session_start(SceneWorld *world);
void session_free(Session *session);

static inline SceneWorld *session_world(const Session *session) {
    return session->timeline.world;
}

// How many ticks a frame of this length owes.
int session_ticks_due(Session *session, float frame_seconds);

// One tick. It pauses on reaching the lesson's duration.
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
