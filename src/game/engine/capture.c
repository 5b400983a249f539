// From the engine's state to a GameFrame, for those who only look.
#include "game/engine.h"
#include "game/objects/objects.h"

enum { MOST_CONTACTS_READ = 8 };

// The fastest slide among the contacts that press on the hull.
static void capture_scrape(const GameEngine *engine, const Craft *craft, CraftFrame *frame) {
    PhysicsContact contacts[MOST_CONTACTS_READ];
    int count = physics_body_contacts(engine->world, craft->body, contacts, MOST_CONTACTS_READ);
    for (int i = 0; i < count; i++) {
        float slip = vec3_length(contacts[i].slip_velocity);
        if (contacts[i].normal_impulse > 0 && slip > frame->scrape) {
            frame->scrape = slip;
            frame->scrape_point = contacts[i].point;
        }
    }
}

static CraftFrame capture_craft(const GameEngine *engine, const Craft *craft) {
    bool surging = craft->obeyed.boost || craft->push_time > 0 || craft->turbo_time > 0;
    CraftFrame frame = {.variant = craft->variant,
                        .pose = craft->motion.pose,
                        .velocity = craft->motion.velocity,
                        .command = craft->obeyed,
                        .grounded = craft->footing.contact > 0,
                        .ground_point = craft->footing.point,
                        .ground_normal = craft->footing.normal,
                        .hull = craft_hull(engine, craft),
                        .boost_energy = craft->boost_energy,
                        .surge = surging ? 1 : 0,
                        .slipstream = craft->slipstream,
                        .shield = craft->shield_time,
                        .item = craft->item.kind,
                        .ammo = craft->item.uses,
                        .absent = craft->absent,
                        .place = craft->id + 1,
                        .tally = craft->tally};
    capture_scrape(engine, craft, &frame);
    return frame;
}

static ObjectFrame capture_object(const GameEngine *engine, const GameObject *object) {
    float longest_rest = object->kind == OBJECT_PICK_UP ? PICK_UP_ABSENCE : GLOW_TIME;
    return (ObjectFrame){
        .id = object->id,
        .kind = object->kind,
        .variant = object->variant,
        .pose = physics_body_pose(engine->world, object->body),
        .velocity = physics_body_velocity(engine->world, object->body),
        .size = object->size,
        .wear = object->full_health > 0 ? ramp(object->health, object->full_health, 0) : 0,
        .pulse = min_float(object->rest_time / longest_rest, 1)};
}

static bool is_listed(const GameObject *object) {
    return object->kind != OBJECT_CRAFT && object->kind != OBJECT_SCENERY &&
           object->kind != OBJECT_CHECKPOINT;
}

void engine_capture(const GameEngine *engine, GameFrame *frame) {
    for (int i = 0; i < engine->craft_count; i++) {
        ARRAY_PUSH(&frame->craft, capture_craft(engine, &engine->craft[i]));
    }
    FOR_EACH_OBJECT(object, engine) {
        if (is_listed(object)) {
            ARRAY_PUSH(&frame->objects, capture_object(engine, object));
        }
    }
    ARRAY_COPY(&frame->events, &engine->events);
}
