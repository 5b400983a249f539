// A snapshot as bytes: the settings, a hash of the colliders, the bodies, the joints, the pairs
// with their manifolds, and the events that are owed.
//
// Whatever follows from the rest, such as an inverse inertia or a body's list of joints, is left
// out and worked out again. Nothing that is loaded is trusted until it has been checked.
#include "base/archive.h"
#include "physics/world.h"

#define MAGIC "HOVERPHY"

enum { SNAPSHOT_VERSION = 1 };

#define MAX_DISTANCE 1e12F // m: at the top speed, months of flight
#define MAX_FIGURE 1e30F   // Of anything else.

// ---- Fields, each of which is loaded or saved in place

static void check(Archive *archive, bool condition) {
    require(archive, archive->in == NULL || condition);
}

// As they are: a validator sees to the fields of a definition.
static void transfer_raw(Archive *archive, void *field, size_t size) {
    for (size_t at = 0; at < size; at += WORD_SIZE) {
        uint32_t word = 0;
        memcpy(&word, (char *)field + at, WORD_SIZE);
        word = transfer_word(archive, word);
        memcpy((char *)field + at, &word, WORD_SIZE);
    }
}

static void transfer_bounded(Archive *archive, void *field, size_t size, float limit) {
    transfer_raw(archive, field, size);
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value = 0;
        memcpy(&value, (char *)field + at, sizeof value);
        check(archive, within(value, limit));
    }
}

// Each takes a number, or a struct or array that holds only numbers of four bytes.
#define RAW(field) transfer_raw(archive, &(field), sizeof(field))
#define BOUNDED(field, limit) transfer_bounded(archive, &(field), sizeof(field), limit)
#define FINITE(field) BOUNDED(field, MAX_FIGURE)
#define LENGTH(field) BOUNDED(field, MAX_DISTANCE)

#define FLAG(field) ((field) = transfer_int(archive, field, 0, 1) == 1)
#define WHOLE(field, low, high)                                                                    \
    ((field) = (__typeof__(field))transfer_int(archive, (int)(field), low, high))
#define USER(field) ((field) = (int64_t)transfer_long(archive, (uint64_t)(field)))

static bool is_unit(float length_squared) {
    const float tolerance = 0.01F;
    return fabsf(length_squared - 1) < tolerance;
}

static void transfer_pose(Archive *archive, Transform *pose) {
    LENGTH(*pose);
    check(archive, is_unit(quat_dot(pose->rotation, pose->rotation)));
}

static void transfer_direction(Archive *archive, Vec3 *direction) {
    FINITE(*direction);
    check(archive, is_unit(vec3_length_squared(*direction)));
}

// The order of the vacant slots decides which handles are given out next.
static void transfer_pool(Archive *archive, Pool *pool) {
    int slots = transfer_count(archive, pool_slot_count(pool));
    int vacancies = transfer_count(archive, pool->vacant.count);
    if (archive->in != NULL) {
        pool->generations.items = NEW(uint32_t, slots);
        pool->generations.count = pool->generations.capacity = slots;
        ARRAY_RESIZE(&pool->vacant, vacancies);
    }
    for (int i = 0; i < slots; i++) {
        uint32_t generation = transfer_word(archive, pool->generations.items[i]);
        if (archive->in != NULL) {
            pool->generations.items[i] = generation;
        }
    }
    bool *is_listed = NEW(bool, slots);
    for (int i = 0; i < vacancies && !archive->failed; i++) {
        int slot = transfer_int(archive, archive->in ? 0 : pool->vacant.items[i], 0, slots - 1);
        if (!archive->failed && archive->in != NULL) {
            require(archive, !pool_slot_in_use(pool, slot) && !is_listed[slot]);
            is_listed[slot] = true;
            pool->vacant.items[i] = slot;
        }
    }
    for (int i = 0; i < slots; i++) {
        check(archive, pool_slot_in_use(pool, i) || is_listed[i]);
    }
    free(is_listed);
}

// ---- Bodies

// All but its collider.
static void transfer_body_def(Archive *archive, PhysicsBodyDef *def) {
    WHOLE(def->type, PHYSICS_STATIC, PHYSICS_DYNAMIC);
    RAW(def->mass);
    RAW(def->material);
    RAW(def->drag);
    RAW(def->linear_damping);
    RAW(def->angular_damping);
    RAW(def->gravity_scale);
    RAW(def->layer);
    RAW(def->mask);
    FLAG(def->trigger);
    FLAG(def->never_sleep);
    USER(def->user);
    RAW(def->surface_velocity);
    RAW(def->group);
    FLAG(def->has_centre_of_mass);
    RAW(def->centre_of_mass);
    RAW(def->inertia);
    RAW(def->locks);
}

static void transfer_target(Archive *archive, KinematicTarget *target) {
    if (FLAG(target->is_set)) {
        transfer_pose(archive, &target->pose);
        FINITE(target->time_left);
        FLAG(target->is_reached);
    }
}

static void transfer_body_state(Archive *archive, Body *body, int slots) {
    transfer_pose(archive, &body->pose);
    transfer_pose(archive, &body->last_pose);
    LENGTH(body->centre);
    LENGTH(body->centre_offset);
    LENGTH(body->centre_remainder);
    LENGTH(body->last_swing);
    FINITE(body->swept_aabb);
    BOUNDED(body->velocity, 2 * MAX_SPEED);
    FINITE(body->predicted);
    FINITE(body->force);
    FINITE(body->torque);
    FINITE(body->stopped_toward);
    transfer_target(archive, &body->target);
    FLAG(body->awake);
    FLAG(body->out_of_bounds);
    WHOLE(body->bouncing_steps, 0, RATTLING_STEPS);
    FINITE(body->still_time);
    FINITE(body->still_drift);
    FINITE(body->still_velocity);
    WHOLE(body->island, NO_INDEX, slots - 1);
    WHOLE(body->next_sleeper, NO_INDEX, slots - 1);
}

// Enough to tell a list with other shapes, or another order.
static uint64_t hash_collider(const Collider *collider) {
    Aabb bounds = collider_bounds(collider, TRANSFORM_IDENTITY);
    ColliderMass mass = collider_mass(collider);
    uint64_t hash = hash_int(hash_int(HASH_START, collider->kind), collider->part_count);
    return hash_words(hash_words(hash, &bounds, sizeof bounds), &mass, sizeof mass);
}

static uint64_t hash_colliders(PhysicsColliders colliders) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < colliders.count; i++) {
        const Collider *collider = colliders.items[i];
        hash = hash_int(hash, collider != NULL ? (int64_t)hash_collider(collider) : 0);
    }
    return hash;
}

// Bodies mostly come in the order of their colliders, so the search starts at the last one found.
static int find_collider(PhysicsColliders colliders, const Collider *wanted, int start) {
    for (int i = 0; i < colliders.count; i++) {
        int place = i < colliders.count - start ? start + i : i - (colliders.count - start);
        if (colliders.items[place] == wanted) {
            return place;
        }
    }
    return NO_INDEX;
}

static void save_bodies(Archive *archive, const WorldState *state, PhysicsColliders colliders) {
    int collider = 0;
    for (Handle handle = NO_HANDLE; !archive->failed && pool_next(&state->body_pool, &handle);) {
        Body body = state->bodies.items[handle.index];
        collider = find_collider(colliders, body.def.collider, collider);
        transfer_int(archive, collider, 0, INT32_MAX);
        transfer_body_def(archive, &body.def);
        transfer_body_state(archive, &body, state->bodies.count);
    }
}

static void load_body(Archive *archive, Body *body, int slots, PhysicsColliders colliders) {
    PhysicsBodyDef def = {.pose = TRANSFORM_IDENTITY};
    int collider = transfer_int(archive, 0, 0, colliders.count - 1);
    def.collider = archive->failed ? NULL : colliders.items[collider];
    transfer_body_def(archive, &def);
    require(archive, validate_body(&def) == PHYSICS_OK);
    if (archive->failed) {
        return;
    }
    body_define(body, &def);
    transfer_body_state(archive, body, slots);
    body->bounds = collider_bounds(def.collider, body->pose);
    require(archive, aabb_contains(body->swept_aabb, body->swept_aabb.min));
    require(archive, !body->awake || def.type != PHYSICS_STATIC);
    require(archive, !body->target.is_set || def.type == PHYSICS_KINEMATIC);
}

static void load_bodies(Archive *archive, WorldState *state, PhysicsColliders colliders) {
    int slots = pool_slot_count(&state->body_pool);
    for (int i = 0; i < slots && !archive->failed; i++) {
        ARRAY_PUSH(&state->bodies, (Body){.first_joint = NO_INDEX, .next_sleeper = NO_INDEX});
        if (pool_slot_in_use(&state->body_pool, i)) {
            load_body(archive, &state->bodies.items[i], slots, colliders);
        }
    }
}

// ---- Joints

static void transfer_joint_def(Archive *archive, PhysicsJointDef *def) {
    WHOLE(def->type, PHYSICS_SPRING, PHYSICS_PULLEY);
    RAW(def->body_a);
    RAW(def->body_b);
    RAW(def->axis);
    RAW(def->length);
    RAW(def->stiffness);
    RAW(def->damping);
    FLAG(def->bodies_collide);
    RAW(def->position);
    FLAG(def->limited);
    RAW(def->lower);
    RAW(def->upper);
    RAW(def->motor_speed);
    RAW(def->motor_limit);
    RAW(def->axis_b);
    RAW(def->cone_angle);
    RAW(def->wheel_a);
    RAW(def->wheel_b);
    RAW(def->ratio);
    RAW(def->break_force);
    RAW(def->break_torque);
}

static void transfer_joint_end(Archive *archive, JointEnd *end) {
    LENGTH(end->anchor);
    transfer_direction(archive, &end->axes.axis);
    transfer_direction(archive, &end->axes.across);
}

static void transfer_joint(Archive *archive, Joint *joint) {
    transfer_joint_def(archive, &joint->def);
    transfer_joint_end(archive, &joint->a);
    transfer_joint_end(archive, &joint->b);
    FINITE(joint->held_force);
    FINITE(joint->held_torque);
    FINITE(joint->bound_forces);
    FINITE(joint->load);
    FINITE(joint->upset_time);
    FINITE(joint->peak_tension);
    FINITE(joint->peak_stretch);
}

static void save_joints(Archive *archive, const WorldState *state) {
    for (Handle handle = NO_HANDLE; pool_next(&state->joint_pool, &handle);) {
        Joint joint = state->joints.items[handle.index];
        transfer_joint(archive, &joint);
    }
}

// Joints are loaded in rising order, so each goes to the head of its body's list.
static void attach_end(Archive *archive, WorldState *state, int joint, JointEnd *end, Handle body) {
    end->body = end->next_joint = NO_INDEX;
    if (pool_holds(&state->body_pool, body)) {
        end->body = body.index;
        end->next_joint = state->bodies.items[body.index].first_joint;
        state->bodies.items[body.index].first_joint = joint;
    } else {
        require(archive, handle_equal(body, NO_HANDLE));
    }
}

static void load_joints(Archive *archive, WorldState *state) {
    for (int i = 0; i < pool_slot_count(&state->joint_pool) && !archive->failed; i++) {
        ARRAY_PUSH(&state->joints, (Joint){0});
        Joint *joint = &state->joints.items[i];
        if (pool_slot_in_use(&state->joint_pool, i)) {
            transfer_joint(archive, joint);
            require(archive, validate_joint(&joint->def) == PHYSICS_OK);
            attach_end(archive, state, i, &joint->a, joint->def.body_a);
            attach_end(archive, state, i, &joint->b, joint->def.body_b);
        }
    }
}

// ---- Pairs

static void transfer_point(Archive *archive, ContactPoint *point) {
    LENGTH(point->arm_a);
    LENGTH(point->arm_b);
    LENGTH(point->separation);
    RAW(point->feature);
    FINITE(point->force);
}

// What only a pair that is kept for persistence.c has.
static void transfer_anchors(Archive *archive, ContactManifold *manifold) {
    transfer_direction(archive, &manifold->own_normal);
    for (int i = 0; i < manifold->point_count; i++) {
        LENGTH(manifold->points[i].anchor);
        LENGTH(manifold->points[i].level);
    }
}

// A manifold that is not kept may be left from a collider that its body no longer has.
static int last_part(const WorldState *state, const Pair *pair, int body) {
    int parts = state->bodies.items[body].def.collider->part_count;
    return pair->memory.is_kept ? max_int(parts - 1, 0) : INT32_MAX;
}

static void transfer_manifold(Archive *archive, const WorldState *state, const Pair *pair,
                              ContactManifold *manifold) {
    transfer_direction(archive, &manifold->normal);
    RAW(manifold->material);
    check(archive, validate_material(&manifold->material) == PHYSICS_OK);
    WHOLE(manifold->part_a, 0, last_part(state, pair, pair->a));
    WHOLE(manifold->part_b, 0, last_part(state, pair, pair->b));
    WHOLE(manifold->layer.number, 0, PAIR_MAX_MANIFOLDS - 1);
    WHOLE(manifold->layer.others, 0, PAIR_MAX_MANIFOLDS - 1);
    FINITE(manifold->seen_separation);
    FINITE(manifold->belt_velocity);
    FINITE(manifold->slip.speed);
    WHOLE(manifold->slip.rising_steps, 0, INT32_MAX / 2);
    FINITE(manifold->spread);
    WHOLE(manifold->spread_points, 0, MANIFOLD_MAX_POINTS);
    FINITE(manifold->friction_force);
    FINITE(manifold->twist_torque);
    FINITE(manifold->twist_force);
    FINITE(manifold->rolling_torque);
    FINITE(manifold->normal_impulse);
    FINITE(manifold->friction_impulse);
    FINITE(manifold->approach_speed);
    WHOLE(manifold->point_count, 1, MANIFOLD_MAX_POINTS);
    for (int i = 0; i < manifold->point_count; i++) {
        transfer_point(archive, &manifold->points[i]);
    }
    if (pair->memory.is_kept) {
        transfer_anchors(archive, manifold);
    }
}

static void transfer_pair(Archive *archive, Pair *pair, int slots) {
    WHOLE(pair->a, 0, slots - 1);
    WHOLE(pair->b, 0, slots - 1);
    WHOLE(pair->manifold_count, 0, PAIR_MAX_MANIFOLDS);
    WHOLE(pair->kind, PAIR_DYNAMIC, PAIR_FILTERED);
    FLAG(pair->touching);
    FLAG(pair->was_trigger);
    BOUNDED(pair->memory.clear_axis, 2);
    if (FLAG(pair->memory.is_kept)) {
        transfer_pose(archive, &pair->memory.pose);
        LENGTH(pair->memory.staleness);
    }
}

static void save_pairs(Archive *archive, const WorldState *state, const PairList *list) {
    transfer_count(archive, list->pairs.count);
    for (int i = 0; i < list->pairs.count; i++) {
        Pair pair = list->pairs.items[i];
        transfer_pair(archive, &pair, state->bodies.count);
        for (int k = 0; k < pair.manifold_count; k++) {
            ContactManifold manifold = pair_manifolds(list, &pair)[k];
            transfer_manifold(archive, state, &pair, &manifold);
        }
    }
}

// A pair may outlast one of its bodies, but then it is empty.
static bool pair_fits_bodies(const WorldState *state, const Pair *pair) {
    if (!pool_slot_in_use(&state->body_pool, pair->a) ||
        !pool_slot_in_use(&state->body_pool, pair->b)) {
        return pair->manifold_count == 0 && !pair->touching;
    }
    bool has_room_for_one = body_has_one_manifold(&state->bodies.items[pair->a]) &&
                            body_has_one_manifold(&state->bodies.items[pair->b]);
    return !has_room_for_one || !pair->memory.is_kept || pair->manifold_count <= 1;
}

static void load_pairs(Archive *archive, const WorldState *state, PairList *list) {
    int64_t last_key = -1;
    for (int left = transfer_count(archive, 0); left > 0 && !archive->failed; left--) {
        Pair pair = {.first_manifold = list->manifolds.count, .before = NO_INDEX};
        transfer_pair(archive, &pair, state->bodies.count);
        require(archive, !archive->failed && pair.a < pair.b &&
                             pair_key(pair.a, pair.b) > last_key && pair_fits_bodies(state, &pair));
        last_key = archive->failed ? last_key : pair_key(pair.a, pair.b);
        for (int k = 0; k < pair.manifold_count && !archive->failed; k++) {
            ARRAY_PUSH(&list->manifolds, (ContactManifold){0});
            transfer_manifold(archive, state, &pair, &ARRAY_LAST(&list->manifolds));
            pair.first_point_count = (uint8_t)pair_manifolds(list, &pair)->point_count;
        }
        ARRAY_PUSH(&list->pairs, pair);
    }
}

// ---- The whole

// Between steps, the only events that are owed are the ends that removals have caused.
static void transfer_event(Archive *archive, PhysicsEvent *event) {
    WHOLE(event->type, PHYSICS_CONTACT_BEGIN, PHYSICS_TRIGGER_END);
    RAW(event->body_a);
    RAW(event->body_b);
    check(archive, event->body_a.index >= 0 && event->body_b.index >= 0);
    USER(event->user_a);
    USER(event->user_b);
}

// A world keeps its own broadphase, path and threads.
static void transfer_head(Archive *archive, WorldState *state) {
    RAW(state->settings.gravity);
    RAW(state->settings.time_step);
    RAW(state->settings.bounds);
    FLAG(state->settings.sleep);
    check(archive, validate_world(&state->settings) == PHYSICS_OK);
    WHOLE(state->landing_budget, INT32_MIN / 2, INT32_MAX / 2);
    FLAG(state->has_stepped);
    transfer_pool(archive, &state->body_pool);
    transfer_pool(archive, &state->joint_pool);
}

static void save_state(Archive *archive, const WorldState *state, PhysicsColliders colliders) {
    transfer_word(archive, SNAPSHOT_VERSION);
    transfer_long(archive, hash_colliders(colliders));
    WorldState head = *state;
    transfer_head(archive, &head);
    save_bodies(archive, state, colliders);
    save_joints(archive, state);
    save_pairs(archive, state, &state->active);
    save_pairs(archive, state, &state->sleeping);
    transfer_count(archive, state->pending_events.count);
    for (int i = 0; i < state->pending_events.count; i++) {
        PhysicsEvent event = state->pending_events.items[i];
        transfer_event(archive, &event);
    }
}

size_t physics_snapshot_write(const PhysicsSnapshot *snapshot, PhysicsColliders colliders,
                              void *bytes, size_t capacity) {
    Archive measure = {.at = MAGIC_SIZE};
    save_state(&measure, &snapshot->state, colliders);
    size_t size = measure.failed ? 0 : measure.at + HASH_SIZE;
    if (bytes != NULL && size > 0 && size <= capacity) {
        Archive archive = {bytes, .size = size, .at = MAGIC_SIZE};
        save_state(&archive, &snapshot->state, colliders);
        archive_seal(&archive, MAGIC);
    }
    return size;
}

static void load_state(Archive *archive, WorldState *state, PhysicsColliders colliders) {
    transfer_head(archive, state);
    load_bodies(archive, state, colliders);
    load_joints(archive, state);
    load_pairs(archive, state, &state->active);
    load_pairs(archive, state, &state->sleeping);
    for (int left = transfer_count(archive, 0); left > 0 && !archive->failed; left--) {
        ARRAY_PUSH(&state->pending_events, (PhysicsEvent){0});
        transfer_event(archive, &ARRAY_LAST(&state->pending_events));
    }
    require(archive, archive->at == archive->size);
}

PhysicsStatus physics_snapshot_read(PhysicsSnapshot *snapshot, PhysicsColliders colliders,
                                    const void *bytes, size_t size) {
    Archive archive = archive_open(bytes, size, MAGIC);
    if (archive.failed || transfer_word(&archive, 0) != SNAPSHOT_VERSION) {
        return PHYSICS_BAD_BYTES;
    }
    if (transfer_long(&archive, 0) != hash_colliders(colliders)) {
        return PHYSICS_WRONG_COLLIDERS;
    }
    WorldState state = {.settings = physics_world_defaults()};
    load_state(&archive, &state, colliders);
    if (archive.failed) {
        world_state_free(&state);
        return PHYSICS_BAD_BYTES;
    }
    world_state_free(&snapshot->state);
    snapshot->state = state;
    return PHYSICS_OK;
}
