#include "sandbox/session/session.h"

#include <time.h>

// A frame spends no longer than this on ticks: a heavy scene runs slow, but still answers.
#define MOST_SECONDS_OF_TICKS 0.04F
#define GENTLEST_IMPACT 0.3F // m/s

Session session_start(SceneWorld *world) {
    return (Session){.timeline = timeline_start(world),
                     .pace = world->scene.lesson.pace,
                     .selected = world->scene.lesson.selected.index};
}

void session_free(Session *session) {
    timeline_free(&session->timeline);
}

int session_ticks_due(Session *session, float frame_seconds) {
    if (session->is_paused) {
        return 0;
    }
    for (int i = 0; i < MOST_IMPACTS; i++) {
        session->impacts[i].age += frame_seconds;
    }
    float ticks_per_second = session_world(session)->state.settings.rate * session->pace;
    session->clock.tick_seconds = 1 / (double)ticks_per_second;
    session->clock.owed_seconds = fmin(session->clock.owed_seconds, session->clock.tick_seconds);
    float affordable = MOST_SECONDS_OF_TICKS / max_float(session->tick_cost, 1e-6F);
    return min_int(clock_advance(&session->clock, (double)frame_seconds), 1 + (int)affordable);
}

static void note_impacts(Session *session) {
    const PhysicsWorld *physics = session_world(session)->engine->world;
    int count = 0;
    const PhysicsEvent *events = physics_events(physics, &count);
    for (const PhysicsEvent *event = events; count > 0; event++, count--) {
        if (event->type != PHYSICS_CONTACT_BEGIN || event->approach_speed < GENTLEST_IMPACT) {
            continue;
        }
        PhysicsBodyState b;
        bool b_moves = physics_body_state(physics, event->body_b, &b) == PHYSICS_OK && b.mass > 0;
        Vec3 impulse = vec3_scale(event->normal, b_moves ? event->impulse : -event->impulse);
        session->impacts[session->impact_count++ % MOST_IMPACTS] = (Impact){event->point, impulse};
    }
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void session_step(Session *session) {
    const float smoothing = 0.05F;
    const SceneWorld *world = session_world(session);
    double duration = (double)world->scene.lesson.duration;
    bool was_over = scene_world_has_reached(world, duration);
    double started = thread_seconds();
    timeline_step(&session->timeline);
    float cost = (float)(thread_seconds() - started);
    session->tick_cost = session->tick_cost > 0 ? lerp(session->tick_cost, cost, smoothing) : cost;
    note_impacts(session);
    session->is_paused |= !was_over && scene_world_has_reached(world, duration);
}

void session_seek(Session *session, int tick) {
    timeline_seek(&session->timeline, tick);
    session->is_paused = true;
    session->impact_count = 0;
    note_impacts(session);
}

float session_blend(const Session *session) {
    bool is_running = !session->is_paused && session->clock.tick_seconds > 0;
    return is_running ? min_float(clock_blend(&session->clock), 1) : 1;
}

void session_edit(Session *session, SceneEdit edit, Effort effort) {
    timeline_begin_gesture(&session->timeline);
    timeline_edit(&session->timeline, edit, effort);
}

int session_selection(const Session *session) {
    return scene_world_has(session_world(session), session->selected) ? session->selected : NO_BODY;
}

void session_select_next(Session *session, int direction) {
    const SceneWorld *world = session_world(session);
    int body = session->selected == NO_BODY && direction < 0 ? 0 : session->selected;
    for (int tried = 0; tried < world->bodies.count; tried++) {
        body = wrap_int(body + direction, world->bodies.count);
        if (scene_world_has(world, body)) {
            session->selected = body;
            return;
        }
    }
}
