// Whom a pilot fights, and when it fires.
#include "game/arena/pilot/thought.h"
#include "game/items/aim.h"

static const float LONGEST_FLIGHT = 0.55F; // s; a target has time to dodge any longer shot.
static const float HIGHEST_TARGET = 6;     // m; a gun cannot be raised to a flier.
static const float AIM_DRIFT = 0.7F;     // rad of error for each second of a pilot's reaction time
static const float AIM_CHANGE = 0.12F;   // The chance in each thought that the error changes.
static const float MINE_RANGE = 30;      // m
static const float LOYALTY = 0.6F;       // Its present target seems this much nearer.
static const float BEHIND_PENALTY = 15;  // m that a target seems further off for being abeam
static const float UNSEEN_PENALTY = 200; // m, likewise, for being out of sight

static float seeming_distance(const PilotThought *thought, const AiContact *contact) {
    Vec3 offset = vec3_sub(contact->position, thought->position);
    float turn = 1 - vec3_dot(vec3_unit(offset), thought->craft->motion.forward);
    float distance =
        vec3_length(offset) + BEHIND_PENALTY * turn + (contact->in_sight ? 0 : UNSEEN_PENALTY);
    return contact->id == thought->pilot->target ? LOYALTY * distance : distance;
}

const AiContact *pilot_pick_target(const PilotThought *thought) {
    const AiMemory *memory = &thought->pilot->memory;
    const AiContact *best = NULL;
    for (int i = 0; i < memory->count; i++) {
        const AiContact *contact = &memory->contacts[i];
        if (contact->position.y < HIGHEST_TARGET &&
            (best == NULL ||
             seeming_distance(thought, contact) < seeming_distance(thought, best))) {
            best = contact;
        }
    }
    return best;
}

bool pilot_can_engage(const PilotThought *thought) {
    const AiContact *target = thought->target;
    const Arena *arena = thought->fight->arena;
    return target != NULL && target->known && target->in_sight &&
           arena_room_at(arena, target->position) == arena_room_at(arena, thought->position);
}

// A shot keeps its craft's velocity, so the lead is worked out in the craft's own frame. An error
// wider than the gun's swivel makes it miss.
static Vec3 lead(const PilotThought *thought) {
    Vec3 offset = vec3_sub(thought->target->position, thought->position);
    Vec3 velocity = vec3_sub(thought->target->velocity, thought->craft->motion.velocity);
    float shot_speed = thought->craft->item.speed;
    Vec3 aim;
    bool can_lead = shot_speed > 0 && ai_lead_shot(offset, velocity, shot_speed, &aim);
    return quat_rotate(quat_from_axis_angle(VEC3_UP, thought->pilot->aim_error),
                       can_lead ? aim : offset);
}

void pilot_waver(const PilotThought *thought) {
    Random *random = &thought->fight->engine->random;
    if (random_chance(random, AIM_CHANGE)) {
        thought->pilot->aim_error =
            AIM_DRIFT * thought->pilot->skill.reaction * random_between(random, -1, 1);
    }
}

Vec3 pilot_aim_point(const PilotThought *thought) {
    return vec3_add(thought->position, lead(thought));
}

static bool shot_would_hit(const PilotThought *thought) {
    const ItemSpec *item = &thought->craft->item;
    Vec3 aim = lead(thought);
    float range = vec3_length(aim);
    return range < item->speed * LONGEST_FLIGHT && range > item->blast_radius &&
           vec3_dot(aim, thought->craft->motion.forward) > range * trig_cos(AIM_SWIVEL);
}

bool pilot_wants_to_fire(const PilotThought *thought) {
    ItemKind item = thought->craft->item.kind;
    if (!item_is_shot(item) && item != ITEM_MINE) {
        return item != ITEM_NONE; // A shield, turbo or repair is used at once, to free the hand.
    }
    if (!pilot_can_engage(thought) ||
        !random_chance(&thought->fight->engine->random, thought->pilot->skill.aggression)) {
        return false;
    }
    return item == ITEM_MINE
               ? distance_in_plan(thought->target->position, thought->position) < MINE_RANGE
               : shot_would_hit(thought);
}
