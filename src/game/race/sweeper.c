// The moving hazard of a track. Its place is a function of the tick alone, so it needs no state,
// and a driver can work out where it will be.
#include "game/race/sweeper.h"

#include "game/items.h"
#include "game/objects.h"

#define RAIL_PIECE 2.0F     // m at most; short pieces follow the curve of a half-pipe.
#define RAIL_BREADTH 3.0F   // m along the road
#define RAIL_THICKNESS 0.1F // m

Swing swing_from(const Track *track, TrackPlace place) {
    TrackSection section = track_section_at(track, place);
    float middle = section_middle(&section);
    return (Swing){middle, place.offset - middle};
}

// rad/s. Every wide swing has the same top speed: w = v / A.
static float swing_rate(Swing swing) {
    return SWEEPER_SPEED / max_float(fabsf(swing.amplitude), 2 * SWEEPER_RADIUS);
}

// Simple harmonic motion: x = x0 + A cos(w t).
float swing_offset(Swing swing, float time) {
    return swing.middle + swing.amplitude * trig_cos(swing_rate(swing) * time);
}

// v = -A w sin(w t).
static float swing_speed(Swing swing, float time) {
    float rate = swing_rate(swing);
    return -swing.amplitude * rate * trig_sin(rate * time);
}

static void sweeper_touch(GameEngine *engine, GameObject *sweeper, const Touch *touch) {
    if (engine_craft_of(engine, touch->other) != NULL) {
        Damage damage = damage_by_nobody(SWEEPER_DAMAGE, touch->point);
        damage.warhead.slowing = SWEEPER_SLOWING;
        damage_deal(engine, touch->other, &damage);
        sweeper->rest_time = GLOW_TIME;
    }
}

const ObjectClass SWEEPER_CLASS = {.touch = sweeper_touch};

// Its straight part is the column's whole height, so it is as wide at a hull as it looks.
Collider *sweeper_shape_create(void) {
    return collider_create_capsule(SWEEPER_RADIUS, SWEEPER_HEIGHT, NULL);
}

static Transform pose_at_offset(const Track *track, TrackPlace place, float offset, float height) {
    place.offset = offset;
    return pose_above(track_pose_at(track, place), height);
}

// The rail shows how far the column swings. It is only seen: it feels nothing.
static void add_rail(GameEngine *engine, const Collider *shape, const Track *track,
                     TrackPlace place) {
    Swing swing = swing_from(track, place);
    float length = 2 * (fabsf(swing.amplitude) + SWEEPER_RADIUS);
    int pieces = (int)ceilf(length / RAIL_PIECE);
    GameObject piece = {.kind = OBJECT_SWEEPER_RAIL,
                        .size = {length / (float)pieces, RAIL_THICKNESS, RAIL_BREADTH}};
    for (int i = 0; i < pieces; i++) {
        float offset = swing.middle - length / 2 + ((float)i + 0.5F) * piece.size.x;
        PhysicsBodyDef body =
            trigger_body(shape, pose_at_offset(track, place, offset, RAIL_THICKNESS / 2));
        body.mask = 0;
        piece.variant = i % 2;
        engine_add(engine, piece, body);
    }
}

GameObject *sweeper_add(GameEngine *engine, const Collider *shape, const Track *track,
                        TrackPlace place) {
    add_rail(engine, shape, track, place);
    PhysicsBodyDef body =
        trigger_body(shape, pose_at_offset(track, place, place.offset, SWEEPER_HEIGHT / 2));
    body.type = PHYSICS_KINEMATIC;
    GameObject column = {.kind = OBJECT_SWEEPER,
                         .size = {2 * SWEEPER_RADIUS, SWEEPER_HEIGHT, 2 * SWEEPER_RADIUS}};
    return engine_add(engine, column, body);
}

void sweeper_move(GameEngine *engine, const GameObject *sweeper, const Track *track,
                  TrackPlace place, Swing swing) {
    float time = (float)engine_seconds(engine);
    Transform pose = pose_at_offset(track, place, swing_offset(swing, time), SWEEPER_HEIGHT / 2);
    Vec3 right = quat_rotate(pose.rotation, VEC3_RIGHT);
    physics_body_set_pose(engine->world, sweeper->body, pose);
    physics_body_set_velocity(engine->world, sweeper->body,
                              vec3_scale(right, swing_speed(swing, time)));
}
