// An enemy's body: a ball that floats, is pushed toward the velocity that its mind wants, and can
// be shot to pieces.
#include "game/arena/enemies/enemies.h"
#include "game/items/damage.h"

static const float RESPONSE_TIME = 0.12F; // s in which it would reach the velocity that it wants
static const float HOVER_RATE = 4;        // m/s of climb for each metre below its height
static const float TURN_RATE = 6;         // 1/s at which its facing closes on the one wanted
static const float EXPLOSION_SIZE = 1.6F; // Radii.

static const float SWOOP_DAMAGE = 3; // Times that of a hunter's shot.

static Enemies *enemies_of(const GameEngine *engine) {
    const Fight *fight = engine->mode;
    return fight->enemies;
}

static void strike(GameEngine *engine, Enemy *enemy, const EnemySpec *spec) {
    const Craft *craft = &engine->craft[enemy->struck];
    Blow blow = blow_of_nobody(SWOOP_DAMAGE * spec->damage, craft->motion.pose.position);
    damage_deal(engine, engine_find(engine, craft->object), &blow);
    enemy->struck = NO_CRAFT;
}

// Blending would never leave a facing that is exactly opposite, so then it turns sideways first.
static void turn(Enemy *enemy, float time_step) {
    const float nearly_opposite = -0.9F;
    bool behind = vec3_dot(enemy->facing, enemy->wanted_facing) < nearly_opposite;
    Vec3 toward = behind ? vec3_cross(enemy->facing, VEC3_UP) : enemy->wanted_facing;
    enemy->facing = vec3_unit(vec3_lerp(enemy->facing, toward, TURN_RATE * time_step));
}

// a = (v_wanted - v) / T, within its acceleration.
static void enemy_update(GameEngine *engine, GameObject *object, float time_step) {
    Enemies *enemies = enemies_of(engine);
    Enemy *enemy = &enemies->all.items[object->number];
    const EnemySpec *spec = &enemies->specs[enemy->kind];
    enemy->position = physics_body_centre_of_mass(engine->world, object->body);
    enemy->velocity = physics_body_velocity(engine->world, object->body);
    Vec3 wanted = enemy->wanted_velocity;
    if (!enemy_is_airborne(enemy)) {
        wanted.y = HOVER_RATE * (ENEMY_HOVER_HEIGHT - enemy->position.y);
    }
    Vec3 acceleration = vec3_scale(vec3_sub(wanted, enemy->velocity), 1 / RESPONSE_TIME);
    physics_apply_force(engine->world, object->body,
                        vec3_scale(vec3_limit(acceleration, spec->acceleration), spec->mass));

    turn(enemy, time_step);
    if (enemy->struck != NO_CRAFT) {
        strike(engine, enemy, spec);
    }
}

static void forget(Enemies *enemies, int number) {
    Enemy *enemy = &enemies->all.items[number];
    enemies->spawner.kinds[enemy->kind].alive--;
    prey_claim(&enemies->prey, &enemy->prey, NO_PREY);
    pack_remove(&enemies->packs, number);
    pool_release(&enemies->pool, pool_handle_at(&enemies->pool, number));
}

static void enemy_lost(GameEngine *engine, GameObject *object) {
    if (!object->doomed) {
        forget(enemies_of(engine), object->number);
        engine_remove(object);
    }
}

static void destroy(GameEngine *engine, GameObject *object, int attacker) {
    Enemies *enemies = enemies_of(engine);
    const Enemy *enemy = &enemies->all.items[object->number];
    const EnemySpec *spec = &enemies->specs[enemy->kind];
    engine->craft[attacker].tally.kills++;
    engine_announce(engine, EVENT_ENEMY_DESTROYED, attacker, enemy->position, (float)spec->score);
    engine_announce(engine, EVENT_EXPLOSION, attacker, enemy->position,
                    EXPLOSION_SIZE * spec->radius);
    Transform pose = {enemy->position,
                      quat_facing(vec3_unit_or(on_floor(enemy->facing), VEC3_FORWARD), VEC3_UP)};
    debris_scatter(engine, &enemies->debris[enemy->kind], enemy->kind, pose, enemy->velocity);
    enemy_lost(engine, object);
}

// Enemies do not hurt each other. One that is hit knows where the shot came from.
static void enemy_hurt(GameEngine *engine, GameObject *object, const Blow *blow) {
    int attacker = blow->warhead.attacker;
    if (attacker == NO_CRAFT) {
        return;
    }
    Enemies *enemies = enemies_of(engine);
    ai_memory_alert(&enemies->all.items[object->number].memory, attacker, BODY_CRAFT,
                    blow->warhead.origin);
    pack_leave(&enemies->packs, object->number);
    if (damage_take(engine, object, blow)) {
        destroy(engine, object, attacker);
    }
}

const ObjectClass ENEMY_CLASS = {.update = enemy_update, .hurt = enemy_hurt, .lost = enemy_lost};

GameObject *enemy_embody(Enemies *enemies, int number) {
    Enemy *enemy = &enemies->all.items[number];
    const EnemySpec *spec = &enemies->specs[enemy->kind];
    PhysicsBodyDef body = physics_body_defaults();
    body.collider = enemies->shapes[enemy->kind];
    body.pose.position = enemy->position;
    body.velocity = enemy->velocity;
    body.mass = spec->mass;
    body.material = (PhysicsMaterial){0};
    body.gravity_scale = 0;
    body.never_sleep = true;
    body.layer = LAYER_ENEMY;
    body.mask = LAYER_WALL | LAYER_CRAFT | LAYER_PROP | LAYER_SHOT | LAYER_ENEMY;
    float width = 2 * spec->radius;
    GameObject object = {.kind = OBJECT_ENEMY,
                         .variant = (int)enemy->kind,
                         .number = number,
                         .size = {width, width, width},
                         .health = spec->hull,
                         .full_health = spec->hull};
    GameObject *added = engine_add(enemies->fight->engine, object, body);
    enemy->object = added != NULL ? added->id : NO_HANDLE;
    return added;
}
