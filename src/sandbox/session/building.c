#include "sandbox/session/building.h"

#include "game/scene/bodies.h"
#include "game/scene/walkers/swarm.h"
#include "hover/collide.h"

#include <stdio.h>

#define SHOT_SPEED 40.0F    // m/s
#define SHOT_MASS 12.0F     // kg
#define SHOT_RADIUS 0.3F    // m
#define SHOT_LIFETIME 20.0F // s
#define DROP_GAP 0.02F      // m

enum { ROCK_POINTS = 14, BOWL_RINGS = 5, BOWL_SIDES = 20 };

const char *const STOCK_NAMES[STOCK_COUNT] = {"ball",   "box",  "capsule", "rock",
                                              "hammer", "bowl", "craft",   "wall"};

static SceneShape simple_shape(SceneShapeKind kind, Vec3 size, float radius, float length) {
    return (SceneShape){kind, size, radius, length, NO_GEOMETRY};
}

static SceneShape listed_shape(Scene *scene, SceneShapeKind kind, TriangleList list) {
    ARRAY_PUSH(&scene->geometries, (SceneGeometry){.scale = 1, .triangles = list});
    return (SceneShape){.kind = kind, .geometry = scene->geometries.count - 1};
}

static SceneShape make_rock(Scene *scene, float size) {
    Random random = random_seeded((uint64_t)scene->bodies.count);
    TriangleList list = {0};
    for (int i = 0; i < ROCK_POINTS; i++) {
        ARRAY_PUSH(&list.points, vec3_scale(vec3_unit(random_in_ball(&random, 1)), 0.65F * size));
    }
    return listed_shape(scene, SCENE_HULL, list);
}

// A paraboloid, six sizes across.
static SceneShape make_bowl(Scene *scene, float size) {
    TriangleList list = {0};
    for (int i = 0; i < (BOWL_RINGS + 1) * BOWL_SIDES; i++) {
        int ring = i / BOWL_SIDES;
        float out = (float)ring / BOWL_RINGS;
        float angle = 2 * PI * (float)(i % BOWL_SIDES) / BOWL_SIDES;
        Vec3 point = {3 * out * trig_cos(angle), 1.5F * square(out), 3 * out * trig_sin(angle)};
        ARRAY_PUSH(&list.points, vec3_scale(point, size));
        int beside = ring * BOWL_SIDES + (i + 1) % BOWL_SIDES;
        const int quad[] = {i, beside + BOWL_SIDES, i + BOWL_SIDES, i, beside, beside + BOWL_SIDES};
        for (int j = 0; ring < BOWL_RINGS && j < COUNT_OF(quad); j++) {
            ARRAY_PUSH(&list.corners, quad[j]);
        }
    }
    return listed_shape(scene, SCENE_MESH, list);
}

static SceneShape make_hammer(Scene *scene, float size) {
    const float steel_over_wood = 10;
    ScenePart handle = scene_part_defaults();
    handle.shape = simple_shape(SCENE_CAPSULE, VEC3_ZERO, 0.09F * size, 1.5F * size);
    ScenePart head = scene_part_defaults();
    head.shape = simple_shape(SCENE_BOX, vec3_scale((Vec3){0.8F, 0.35F, 0.35F}, size), 0, 0);
    head.place.position.y = 0.8F * size;
    head.density = steel_over_wood;
    ARRAY_PUSH(&scene->parts, handle);
    ARRAY_PUSH(&scene->parts, head);
    return (SceneShape){.kind = SCENE_COMPOUND,
                        .geometry = NO_GEOMETRY,
                        .first_part = scene->parts.count - 2,
                        .part_count = 2};
}

static SceneShape make_shape(Scene *scene, Stock stock, float size) {
    switch (stock) {
    case STOCK_BALL:
        return simple_shape(SCENE_SPHERE, VEC3_ZERO, size / 2, 0);
    case STOCK_BOX:
        return simple_shape(SCENE_BOX, (Vec3){size, size, size}, 0, 0);
    case STOCK_CAPSULE:
        return simple_shape(SCENE_CAPSULE, VEC3_ZERO, size / 3, size);
    case STOCK_ROCK:
        return make_rock(scene, size);
    case STOCK_HAMMER:
        return make_hammer(scene, size);
    case STOCK_BOWL:
        return make_bowl(scene, size);
    case STOCK_WALL:
        return simple_shape(SCENE_BOX, (Vec3){5 * size, 2 * size, size}, 0, 0);
    default:
        return scene_body_defaults(SCENE_CRAFT).shape;
    }
}

static void name_afresh(const Scene *scene, SceneBody *body, const char *stem) {
    int number = scene->bodies.count;
    do {
        snprintf(body->label.name, NAME_SIZE, "%s %d", stem, number++);
    } while (scene_find_body(scene, body->label.name) != NO_BODY);
    body->label.line = 0;
}

static Aabb bounds_of(const SceneWorld *world, int body, Transform pose) {
    const Collider *collider = world->colliders.items[body];
    return collider_bounds(collider != NULL ? collider : world->engine->shapes[SHAPE_CRAFT], pose);
}

static bool enter(Session *session, int body, Effort effort, Error *error) {
    if (body == NO_BODY) {
        return false;
    }
    session_edit(session, (SceneEdit){EDIT_ENTER, body}, effort);
    session->selected = effort == EFFORT_WORK ? body : session->selected;
    return scene_world_has(session_world(session), body) ||
           error_set(error, "There is no room for another: the limit is %d craft", MOST_CRAFT);
}

bool building_add(Session *session, Order order, Error *error) {
    SceneWorld *world = session_world(session);
    SceneBody plan = scene_body_defaults(order.stock == STOCK_CRAFT ? SCENE_CRAFT : SCENE_SOLID);
    name_afresh(&world->scene, &plan, STOCK_NAMES[order.stock]);
    plan.shape = make_shape(&world->scene, order.stock, order.size);
    plan.place = (ScenePlace){order.ground, {VEC3_UP, roundf(to_degrees(order.heading))}};
    plan.properties.mass = order.mass;
    plan.properties.is_static = order.stock == STOCK_BOWL || order.stock == STOCK_WALL;
    int body = scene_body_describe(world, &plan, error);
    if (body != NO_BODY) {
        // Only its collider knows how far down it reaches, and it has not entered yet.
        float lift = order.ground.y - bounds_of(world, body, scene_place_pose(plan.place)).min.y;
        float gap = order.stock == STOCK_CRAFT ? 1 : plan.properties.is_static ? 0 : DROP_GAP;
        world->scene.bodies.items[body].place.position.y += lift + gap;
    }
    return enter(session, body, EFFORT_WORK, error);
}

bool building_copy(Session *session, int body, Error *error) {
    SceneWorld *world = session_world(session);
    SceneBody plan = scene_body_capture(world, body, &world->scene);
    name_afresh(&world->scene, &plan, "copy");
    plan.place.position.y +=
        aabb_size(bounds_of(world, body, scene_place_pose(plan.place))).y + DROP_GAP;
    return enter(session, scene_body_describe(world, &plan, error), EFFORT_WORK, error);
}

bool building_shoot(Session *session, Vec3 from, Vec3 direction, Error *error) {
    SceneWorld *world = session_world(session);
    SceneBody plan = scene_body_defaults(SCENE_SOLID);
    name_afresh(&world->scene, &plan, "shot");
    plan.shape.radius = SHOT_RADIUS;
    plan.properties.mass = SHOT_MASS;
    plan.properties.restitution = 0.2F;
    plan.place.position = from;
    plan.velocity = vec3_scale(direction, SHOT_SPEED);
    plan.lifetime = SHOT_LIFETIME;
    plan.colour = colour_from_hex(0xffffff);
    return enter(session, scene_body_describe(world, &plan, error), EFFORT_PLAY, error);
}

bool building_toggle_frozen(Session *session, int body, Error *error) {
    const SceneWorld *world = session_world(session);
    BodyProperties properties = world->bodies.items[body].properties;
    if (scene_body_craft(world, body) != NULL) {
        return error_set(error, "A craft cannot be frozen");
    }
    if (world->scene.bodies.items[body].shape.kind == SCENE_MESH && !properties.is_kinematic) {
        return error_set(error, "A mesh has no volume, so it cannot move freely");
    }
    properties.is_static = !properties.is_static;
    properties.mass = properties.mass > 0 ? properties.mass : 1;
    session_edit(session, (SceneEdit){EDIT_PROPERTIES, body, .properties = properties},
                 EFFORT_WORK);
    return true;
}

bool building_send_crowd(Session *session, Vec2 start, Vec2 goal, Error *error) {
    static const unsigned colours[] = {0x38d9f0, 0xff9433, 0x4fd675, 0xff7ab8, 0xffd640};
    SceneWorld *world = session_world(session);
    SceneCrowd crowd = scene_crowd_defaults();
    if (world->swarm->walkers.count + crowd.count > SCENE_AGENT_LIMIT) {
        return error_set(error, "There is no room for more: the limit is %d agents",
                         SCENE_AGENT_LIMIT);
    }
    int index = world->scene.crowds.count;
    crowd.start = start;
    crowd.goal = goal;
    crowd.colour = colour_from_hex(colours[index % COUNT_OF(colours)]);
    ARRAY_PUSH(&world->scene.crowds, crowd);
    session_edit(session, (SceneEdit){EDIT_SEND_CROWD, index}, EFFORT_WORK);
    return true;
}
