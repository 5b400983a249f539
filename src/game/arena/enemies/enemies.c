// The manager: who is there, and what they share.
#include "game/arena/enemies/enemies.h"

#include "ai/ways/roaming.h"
#include "base/digest.h"

enum {
    SEARCHES_A_TICK = 1,
    SURROUND_TICKS = 60,
    HUNTERS_ON_ONE_PREY = 2,
    NODES_IN_A_CHAIN = 3,
};

static const float DAMAGE_BY_DIFFICULTY[DIFFICULTIES] = {0.5F, 1, 1.4F, 1.9F};

static const float NEAR_SENSE = 6;      // m beyond its own body within which it feels a craft
static const float RING_SHARE = 0.65F;  // Of its attack range: where a chaser takes its post.
static const float RING_SPACING = 1.3F; // Widths between neighbours on a ring.
static const float PREY_VALUE = 4;      // Of a whole craft; a damaged one is worth up to double.

static const FlightNode ROUND_A_LANDMARK = {.radius = 24, .low = 18, .high = 28};

static AiSenses senses_of(const EnemySpec *spec) {
    AiSenses senses = ai_default_senses();
    senses.notices = BODY_CRAFT;
    senses.ray_mask = LAYER_WALL;
    senses.sight_range = spec->sight_range;
    senses.cone_cosine = trig_cos(spec->cone / 2);
    senses.near_range = spec->radius + NEAR_SENSE;
    senses.hearing = spec->hearing;
    senses.build_time = spec->notice_time;
    senses.fade_time = spec->forget_time;
    return senses;
}

static void add_flight_nodes(Enemies *enemies, const Spots *landmarks) {
    for (int i = 0; i < landmarks->count; i++) {
        FlightNode node = ROUND_A_LANDMARK;
        node.centre = landmarks->items[i].position;
        bool ends_chain = (i + 1) % NODES_IN_A_CHAIN == 0 || i + 1 == landmarks->count;
        node.next = ends_chain ? i - i % NODES_IN_A_CHAIN : i + 1;
        ARRAY_PUSH(&enemies->nodes, node);
    }
}

void enemies_begin(Enemies *enemies, Fight *fight) {
    *enemies = (Enemies){.fight = fight,
                         .prey.most_hunters = HUNTERS_ON_ONE_PREY,
                         .stash = stash_create(fight->arena->half_span),
                         .random = random_seeded(random_bits(&fight->engine->random))};
    for (int kind = 0; kind < ENEMY_KINDS; kind++) {
        EnemySpec *spec = &enemies->specs[kind];
        *spec = fight->engine->tuning.enemies[kind];
        spec->damage *= DAMAGE_BY_DIFFICULTY[fight->match.setup.difficulty];
        enemies->senses[kind] = senses_of(spec);
        enemies->shapes[kind] = collider_create_sphere(spec->radius, NULL);
        enemies->debris[kind] = debris_shapes_create(spec->radius);
        enemies->spawner.kinds[kind] =
            (SpawnKind){.cap = spec->cap, .leader_every = spec->leader_every};
    }
    add_flight_nodes(enemies, &fight->arena->spots[SPOT_LANDMARK]);
    fight->enemies = enemies;
    fight->engine->classes[OBJECT_ENEMY] = &ENEMY_CLASS;
}

void enemies_free(Enemies *enemies) {
    for (int kind = 0; kind < ENEMY_KINDS; kind++) {
        collider_destroy(enemies->shapes[kind]);
        debris_shapes_free(&enemies->debris[kind]);
    }
    pool_free(&enemies->pool);
    stash_free(&enemies->stash);
    ARRAY_FREE(&enemies->nodes);
    ARRAY_FREE(&enemies->all);
    ARRAY_FREE(&enemies->packs);
    ARRAY_FREE(&enemies->chasers);
    ARRAY_FREE(&enemies->returning);
}

static Enemy new_enemy(const Enemies *enemies, EnemyKind kind, Vec3 floor) {
    Enemy enemy = {.kind = kind,
                   .position = vec3_add_scaled(floor, VEC3_UP, ENEMY_HOVER_HEIGHT),
                   .facing = VEC3_FORWARD,
                   .wanted_facing = VEC3_FORWARD,
                   .quarry = NO_CRAFT,
                   .waypoint = NO_WAYPOINT,
                   .struck = NO_CRAFT,
                   .prey = NO_PREY};
    if (kind == ENEMY_HUNTER) {
        enemy.machine.state = ENEMY_CLIMB;
        enemy.swoop.exit = vec3_add_scaled(floor, VEC3_UP, ROUND_A_LANDMARK.low);
        enemy.soarer.node = max_int(arena_room_at(enemies->fight->arena, floor), 0);
    }
    return enemy;
}

int enemies_add(Enemies *enemies, EnemyKind kind, Vec3 floor, bool leader) {
    Handle slot = pool_take(&enemies->pool);
    ARRAY_RESIZE(&enemies->all, pool_slot_count(&enemies->pool));
    ARRAY_RESIZE(&enemies->packs, pool_slot_count(&enemies->pool));
    enemies->all.items[slot.index] = new_enemy(enemies, kind, floor);
    enemies->packs.items[slot.index] = (PackMember){.role = PACK_OUTSIDER, .position = floor};
    if (enemy_embody(enemies, slot.index) == NULL) {
        pool_release(&enemies->pool, slot);
        return -1;
    }
    if (enemies->specs[kind].leader_every > 0) {
        enemies->packs.items[slot.index].role = leader ? PACK_LEADER : PACK_LONER;
        pack_join(&enemies->packs, slot.index, INFINITY);
    }
    return slot.index;
}

static bool is_chasing(const Enemies *enemies, int number, const Craft *craft, EnemyKind kind) {
    const Enemy *enemy = &enemies->all.items[number];
    return enemy_is_present(enemies, number) && enemy->kind == kind && enemy->quarry == craft->id &&
           (enemy->machine.state == ENEMY_CHASE || enemy->machine.state == ENEMY_WIND_UP);
}

// Each kind forms a ring of its own. Where one has no room for all, they stand several deep.
static void surround(Enemies *enemies, const Craft *craft, EnemyKind kind) {
    enemies->chasers.count = 0;
    for (int i = 0; i < enemies->all.count; i++) {
        if (is_chasing(enemies, i, craft, kind)) {
            float bearing =
                horde_bearing(enemies->all.items[i].position, craft->motion.pose.position);
            ARRAY_PUSH(&enemies->chasers, (Chaser){.id = i, .bearing = bearing});
        }
    }
    horde_surround(enemies->chasers.items, enemies->chasers.count);
    const EnemySpec *spec = &enemies->specs[kind];
    float ring = RING_SHARE * spec->attack_range;
    float pitch = RING_SPACING * 2 * spec->radius;
    int ranks = 1 + (int)((float)enemies->chasers.count * pitch / (2 * PI * ring));
    for (int i = 0; i < enemies->chasers.count; i++) {
        Enemy *enemy = &enemies->all.items[enemies->chasers.items[i].id];
        enemy->post = enemies->chasers.items[i].post;
        enemy->ring = ring + pitch * (float)(i % ranks);
    }
}

static void watch_craft(Enemies *enemies, const Craft *craft) {
    const Fight *fight = enemies->fight;
    Prey *prey = &enemies->prey.prey[craft->id];
    prey->value =
        craft_is_fighting(craft) ? PREY_VALUE * (2 - craft_hull(fight->engine, craft)) : 0;
    prey->hidden = arena_is_sheltered(fight->arena, craft->motion.pose.position);
    if ((fight->match.tick + craft->id) % SURROUND_TICKS == 0) {
        for (EnemyKind kind = 0; kind < ENEMY_KINDS; kind++) {
            surround(enemies, craft, kind);
        }
    }
}

void enemies_prepare(Enemies *enemies) {
    Fight *fight = enemies->fight;
    horde_begin_tick(&enemies->horde, SEARCHES_A_TICK, TICK_SECONDS);
    for (int i = 0; i < enemies->all.count; i++) {
        if (enemy_is_present(enemies, i)) {
            Enemy *enemy = &enemies->all.items[i];
            AiBody body = {.id = MOST_CRAFT + i,
                           .kind = BODY_ENEMY,
                           .position = enemy->position,
                           .velocity = enemy->velocity,
                           .facing = enemy->facing,
                           .senses = &enemies->senses[enemy->kind],
                           .memory = &enemy->memory};
            fight_list_body(fight, body, enemies->specs[enemy->kind].radius);
            enemies->packs.items[i].position = on_floor(enemy->position);
        }
    }
    for (int i = 0; i < fight->engine->craft_count; i++) {
        watch_craft(enemies, &fight->engine->craft[i]);
    }
}

// Hunters are never stashed: they can be seen over every wall.
static void stash_if_distant(Enemies *enemies, Enemy *enemy) {
    GameEngine *engine = enemies->fight->engine;
    if (enemy->kind != ENEMY_HUNTER &&
        fight_distance_to_craft(enemies->fight, enemy->position) > STASH_RANGE) {
        stash_object(&enemies->stash, engine, engine_find(engine, enemy->object));
        enemy->object = NO_HANDLE;
    }
}

// It takes its turn halfway between the crates', so that no one tick does both.
void enemies_review(Enemies *enemies) {
    if (enemies->fight->match.tick % STASH_TICKS != STASH_TICKS / 2) {
        return;
    }
    for (int i = 0; i < enemies->all.count; i++) {
        if (enemy_is_present(enemies, i)) {
            stash_if_distant(enemies, &enemies->all.items[i]);
        }
    }
    stash_take_near_craft(&enemies->stash, enemies->fight->engine, &enemies->returning);
    for (int i = 0; i < enemies->returning.count; i++) {
        const Stashed *thing = &enemies->returning.items[i];
        enemies->all.items[thing->number].position = thing->pose.position;
        enemies->all.items[thing->number].velocity = thing->velocity;
        GameObject *object = enemy_embody(enemies, thing->number);
        if (object != NULL) {
            object->health = thing->health;
        } else {
            stash_put(&enemies->stash, *thing);
        }
    }
}

uint64_t enemies_state_hash(const Enemies *enemies, uint64_t digest) {
    for (int i = 0; i < enemies->all.count; i++) {
        digest = digest_int(digest, enemies->all.items[i].machine.state);
        digest = digest_vec3(digest, enemies->all.items[i].facing);
    }
    return digest_int(digest, (int64_t)enemies->random.state);
}
