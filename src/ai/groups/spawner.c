#include "ai/groups/spawner.h"

enum { NOTHING = -1 };

static int first_kind_due(const Spawner *spawner) {
    for (int i = 0; i < SPAWNER_MOST_KINDS; i++) {
        if (spawner->kinds[i].owed > 0 && spawner->kinds[i].alive < spawner->kinds[i].cap) {
            return i;
        }
    }
    return NOTHING;
}

static int next_free_point(const Spawner *spawner, SpawnPoints points) {
    for (int i = 0; i < points.count; i++) {
        int point = (spawner->next_point + i) % points.count;
        if (points.is_free(points.context, point)) {
            return point;
        }
    }
    return NOTHING;
}

bool spawner_update(Spawner *spawner, SpawnPoints points, float time_step, SpawnOrder *order) {
    spawner->wait = max_float(spawner->wait - time_step, 0);
    order->kind = first_kind_due(spawner);
    if (spawner->wait > 0 || order->kind == NOTHING) {
        return false;
    }
    spawner->wait = spawner->interval;
    order->point = next_free_point(spawner, points);
    if (order->point == NOTHING) {
        return false;
    }
    SpawnKind *kind = &spawner->kinds[order->kind];
    order->leader = kind->leader_every > 0 && kind->made % kind->leader_every == 0;
    kind->owed--;
    kind->alive++;
    kind->made++;
    spawner->next_point = (order->point + 1) % points.count;
    return true;
}

void spawner_debug_point(const Spawner *spawner, SpawnPoints points, int point, Vec3 place,
                         DebugLines *lines) {
    const float radius = 3; // m
    Colour colour = points.is_free(points.context, point) ? (Colour){0.2F, 1, 0.3F, 1}
                                                          : (Colour){1, 0.2F, 0.2F, 1};
    debug_circle(lines, place, VEC3_UP, radius, colour);
    if (point == spawner->next_point) {
        debug_circle(lines, place, VEC3_UP, 2 * radius, colour);
    }
}
