#include "workbench/sandbox/session.h"

#include "game/craft_dynamics.h"
#include "game/scene/scene_navmesh.h"
#include "game/scene/scene_world.h"
#include "game/scene/walkers.h"
#include "io/text.h"
#include "platform/platform.h"

#include <stdio.h>

// ---- Path search

#define PLAYING_TIME 8.0F  // s for a whole search, unless that would be under
#define MIN_PLAY_RATE 5.0F // events a second

const char *const SEARCH_METHOD_NAMES[SEARCH_METHODS] = {"Optimal", "A* and funnel", "Dijkstra"};

static void trace_search(SearchPlayback *show, const SceneWorld *world) {
    NavQuery *query = nav_query_create(world->navigation->mesh);
    NavRequest request = navigation_request(world->state.route);
    request.method = show->method;
    nav_query_trace(query, &show->trace);
    NavPath path = nav_find_path(query, &request);
    show->length = path.status == NAV_FOUND ? path.length : NAN;
    nav_query_destroy(query);
}

void search_playback_update(SearchPlayback *show, const SceneWorld *world, float frame_seconds) {
    if (world->navigation == NULL || !world->state.route.exists) {
        show->trace.count = 0;
        show->shown = 0;
        show->traced_route.exists = false;
        return;
    }
    uint64_t revision = nav_statistics(world->navigation->mesh).revision;
    if (revision != show->traced_revision || show->method != show->traced_method ||
        !scene_routes_equal(show->traced_route, world->state.route)) {
        show->traced_revision = revision;
        show->traced_method = show->method;
        show->traced_route = world->state.route;
        show->shown = 0;
        trace_search(show, world);
    }
    if (show->is_playing) {
        float count = (float)show->trace.count;
        float rate = max_float(count / PLAYING_TIME, MIN_PLAY_RATE);
        show->shown = min_float(show->shown + rate * frame_seconds, count);
        show->is_playing = show->shown < count;
    }
}

void search_playback_step(SearchPlayback *show, int events) {
    show->is_playing = false;
    show->shown = (float)wrap_int((int)show->shown + events, show->trace.count + 1);
}

// ---- Free-body diagram

enum { MAX_CONTACTS = 32 };

const char *cause_name(Cause cause, SceneRole role) {
    static const char *const names[CAUSE_COUNT] = {"weight", "normal", "friction", "joints",
                                                   "push",   "drag",   "hand",     "hover"};
    if (role == SCENE_PARTICLE && cause == CAUSE_HOVER) {
        return "field";
    }
    return role == SCENE_CRAFT && cause == CAUSE_PUSH ? "thrust" : names[cause];
}

static void add(FreeBody *diagram, Cause cause, Vec3 force, float factor) {
    diagram->forces[cause] = vec3_add_scaled(diagram->forces[cause], force, factor);
}

// F = J / dt
static void add_contacts(FreeBody *diagram, const SceneWorld *world, int body) {
    PhysicsContact contacts[MAX_CONTACTS];
    int count = physics_body_contacts(world->engine->world, scene_world_handle(world, body),
                                      contacts, MAX_CONTACTS);
    float rate = world->state.settings.rate;
    for (int i = 0; i < count; i++) {
        add(diagram, CAUSE_NORMAL, contacts[i].normal, contacts[i].normal_impulse * rate);
        add(diagram, CAUSE_FRICTION, contacts[i].friction_impulse, rate);
    }
}

static void add_joints_and_pushes(FreeBody *diagram, const SceneWorld *world, int body) {
    const PhysicsWorld *physics = world->engine->world;
    PhysicsBody handle = scene_world_handle(world, body);
    for (PhysicsJoint joint = NO_HANDLE; physics_joint_next(physics, &joint);) {
        PhysicsJointState state;
        physics_joint_state(physics, joint, &state);
        if (handle_equal(state.def.body_b, handle)) {
            add(diagram, CAUSE_JOINTS, state.force, 1);
        } else if (handle_equal(state.def.body_a, handle)) {
            add(diagram, CAUSE_JOINTS, state.reaction, 1);
        }
    }
    for (int i = 0; i < world->scene.forces.count; i++) {
        const SceneForce *force = &world->scene.forces.items[i];
        if (force->body.index == body) {
            add(diagram, CAUSE_PUSH, scene_applied_force(world, force).force, 1);
        }
    }
    if (world->state.grab.body == body) {
        add(diagram, CAUSE_GRAB, scene_grab_force(world).force, 1);
    }
}

static Vec3 unexplained_force(const FreeBody *diagram) {
    Vec3 rest = diagram->net;
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        rest = vec3_sub(rest, diagram->forces[cause]);
    }
    return rest;
}

// What thrust and drag leave unexplained is the springs' across the ground, and the skirt's and
// the keel's friction along it.
static void add_craft(FreeBody *diagram, const Craft *craft) {
    float thrust = craft->spec.thrust * craft->obeyed.thrust +
                   (craft->obeyed.boost ? craft->spec.boost_thrust : 0);
    add(diagram, CAUSE_PUSH, thrust_force(craft->motion.pose.rotation, thrust), 1);
    add(diagram, CAUSE_DRAG, craft->motion.velocity, -craft->spec.drag * craft->motion.speed);
    Vec3 rest = unexplained_force(diagram);
    Vec3 along_ground = vec3_on_plane(rest, craft->ground.normal);
    add(diagram, CAUSE_FRICTION, along_ground, 1);
    add(diagram, CAUSE_HOVER, vec3_sub(rest, along_ground), 1);
}

FreeBody free_body_of(const SceneWorld *world, int body) {
    PhysicsBodyState state;
    if (!scene_world_moves(world, body) ||
        physics_body_state(world->engine->world, scene_world_handle(world, body), &state) !=
            PHYSICS_OK) {
        return (FreeBody){0};
    }
    const LiveBody *live = scene_body_live(world, body);
    SceneRole role = world->scene.bodies.items[body].role;
    FreeBody diagram = {state.centre_of_mass,
                        role == SCENE_PARTICLE ? live->properties.mass : state.mass};
    diagram.net = vec3_scale(vec3_sub(state.velocity, live->previous_velocity),
                             diagram.mass * world->state.settings.rate);
    add(&diagram, CAUSE_WEIGHT, world->state.settings.gravity,
        diagram.mass * live->properties.gravity_scale);
    add_contacts(&diagram, world, body);
    add_joints_and_pushes(&diagram, world, body);
    if (role == SCENE_SOLID) {
        float drag = live->properties.drag + world->state.settings.drag;
        add(&diagram, CAUSE_DRAG, state.velocity,
            -(drag * vec3_length(state.velocity) + live->properties.damping * diagram.mass));
    } else if (world->engine->tick > 0 && role == SCENE_CRAFT) {
        add_craft(&diagram, scene_body_craft(world, body));
    } else if (world->engine->tick > 0) {
        add(&diagram, CAUSE_HOVER, unexplained_force(&diagram), 1);
    }
    if (world->engine->tick == 0) { // No tick has been measured yet.
        diagram.net = vec3_sub(diagram.net, unexplained_force(&diagram));
    }
    return diagram;
}

// ---- The session

// A frame spends no longer than this on ticks: a heavy scene runs slow, but still answers.
#define MAX_SECONDS_OF_TICKS 0.04F
#define MIN_IMPACT_SPEED 0.3F // m/s

Session session_start(SceneWorld *world) {
    return (Session){.history = history_start(world),
                     .pace = world->scene.lesson.pace,
                     .selected = world->scene.lesson.selected.index,
                     .plotted_up = FIGURE_SPEED,
                     .hides_theory = world->scene.lesson.hides_theory};
}

void session_free(Session *session) {
    history_free(&session->history);
}

int session_ticks_due(Session *session, float frame_seconds) {
    if (session->is_paused) {
        return 0;
    }
    for (int i = 0; i < MAX_IMPACTS; i++) {
        session->impacts[i].age += frame_seconds;
    }
    float ticks_per_second = session_world(session)->state.settings.rate * session->pace;
    session->clock.tick_seconds = 1 / (double)ticks_per_second;
    session->clock.owed_seconds = fmin(session->clock.owed_seconds, session->clock.tick_seconds);
    float affordable = MAX_SECONDS_OF_TICKS / max_float(session->tick_cost, 1e-6F);
    return min_int(clock_advance(&session->clock, (double)frame_seconds), 1 + (int)affordable);
}

static void note_impacts(Session *session) {
    const PhysicsWorld *physics = session_world(session)->engine->world;
    int count = 0;
    const PhysicsEvent *events = physics_events(physics, &count);
    for (const PhysicsEvent *event = events; count > 0; event++, count--) {
        if (event->type != PHYSICS_CONTACT_BEGIN || event->approach_speed < MIN_IMPACT_SPEED) {
            continue;
        }
        PhysicsBodyState b;
        bool b_moves = physics_body_state(physics, event->body_b, &b) == PHYSICS_OK && b.mass > 0;
        Vec3 impulse = vec3_scale(event->normal, b_moves ? event->impulse : -event->impulse);
        session->impacts[session->impact_count++ % MAX_IMPACTS] =
            (ImpactMark){event->point, impulse};
    }
}

void session_step(Session *session) {
    const float smoothing = 0.05F;
    const SceneWorld *world = session_world(session);
    double duration = (double)world->scene.lesson.duration;
    bool was_over = scene_world_has_reached(world, duration);
    double started = platform_now();
    session->is_refused = !history_step(&session->history, &session->refusal);
    float cost = (float)(platform_now() - started);
    session->tick_cost = session->tick_cost > 0 ? lerp(session->tick_cost, cost, smoothing) : cost;
    note_impacts(session);
    session->is_paused |=
        session->is_refused || (!was_over && scene_world_has_reached(world, duration));
}

void session_seek(Session *session, int tick) {
    timeline_seek(&session->history.timeline, tick);
    session->is_paused = true;
    session->is_refused = false;
    session->impact_count = 0;
    note_impacts(session);
}

float session_blend(const Session *session) {
    bool is_running = !session->is_paused && session->clock.tick_seconds > 0;
    return is_running ? min_float(clock_blend(&session->clock), 1) : 1;
}

void session_edit(Session *session, SceneEdit edit, Effort effort) {
    history_begin_gesture(&session->history);
    history_edit(&session->history, edit, effort);
}

int session_selection(const Session *session) {
    return scene_world_has(session_world(session), session->selected) ? session->selected : NO_BODY;
}

void session_select_next(Session *session, int direction) {
    const SceneWorld *world = session_world(session);
    int body = session->selected == NO_BODY && direction < 0 ? 0 : session->selected;
    for (int tried = 0; tried < world->scene.bodies.count; tried++) {
        body = wrap_int(body + direction, world->scene.bodies.count);
        if (scene_world_has(world, body)) {
            session->selected = body;
            return;
        }
    }
}

// ---- Building

#define SHOT_SPEED 40.0F    // m/s
#define SHOT_MASS 12.0F     // kg
#define SHOT_RADIUS 0.3F    // m
#define SHOT_LIFETIME 20.0F // s
#define DROP_GAP 0.02F      // m

enum { ROCK_POINTS = 14, BOWL_RINGS = 5, BOWL_SIDES = 20 };

const char *const PREFAB_NAMES[PREFAB_COUNT] = {"ball",   "box",  "capsule", "rock",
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

static SceneShape make_shape(Scene *scene, Prefab prefab, float size) {
    switch (prefab) {
    case PREFAB_BALL:
        return simple_shape(SCENE_SPHERE, VEC3_ZERO, size / 2, 0);
    case PREFAB_BOX:
        return simple_shape(SCENE_BOX, (Vec3){size, size, size}, 0, 0);
    case PREFAB_CAPSULE:
        return simple_shape(SCENE_CAPSULE, VEC3_ZERO, size / 3, size);
    case PREFAB_ROCK:
        return make_rock(scene, size);
    case PREFAB_HAMMER:
        return make_hammer(scene, size);
    case PREFAB_BOWL:
        return make_bowl(scene, size);
    case PREFAB_WALL:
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
    const Collider *collider = scene_body_collider(world, body);
    return collider_bounds(collider != NULL ? collider : world->engine->shapes[SHAPE_CRAFT], pose);
}

static bool enter(Session *session, int body, Effort effort, Error *error) {
    if (body == NO_BODY) {
        return false;
    }
    session_edit(session, (SceneEdit){EDIT_ENTER, body}, effort);
    session->selected = effort == EFFORT_WORK ? body : session->selected;
    return scene_world_has(session_world(session), body) ||
           error_set(error, "There is no room for another: the limit is %d craft", MAX_CRAFT);
}

bool building_add(Session *session, SpawnDef order, Error *error) {
    SceneWorld *world = session_world(session);
    SceneBody plan = scene_body_defaults(order.prefab == PREFAB_CRAFT ? SCENE_CRAFT : SCENE_SOLID);
    name_afresh(&world->scene, &plan, PREFAB_NAMES[order.prefab]);
    plan.shape = make_shape(&world->scene, order.prefab, order.size);
    plan.place = (ScenePlace){order.ground, {VEC3_UP, roundf(to_degrees(order.heading))}};
    plan.properties.mass = order.mass;
    plan.properties.is_static = order.prefab == PREFAB_BOWL || order.prefab == PREFAB_WALL;
    int body = scene_body_describe(world, &plan, error);
    if (body != NO_BODY) {
        // Only its collider knows how far down it reaches, and it has not entered yet.
        float lift = order.ground.y - bounds_of(world, body, scene_place_pose(plan.place)).min.y;
        float gap = order.prefab == PREFAB_CRAFT ? 1 : plan.properties.is_static ? 0 : DROP_GAP;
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
    BodyProperties properties = scene_body_live(world, body)->properties;
    if (scene_body_craft(world, body) != NULL) {
        return error_set(error, "A craft cannot be frozen");
    }
    if (scene_shape_is_surface(&world->scene.bodies.items[body].shape) &&
        !properties.is_kinematic) {
        return error_set(error, "A mesh has no volume, so it cannot move freely");
    }
    properties.is_static = !properties.is_static;
    properties.mass = properties.mass > 0 ? properties.mass : 1;
    session_edit(session, (SceneEdit){EDIT_PROPERTIES, body, .properties = properties},
                 EFFORT_WORK);
    return true;
}

static bool has_joint_called(const Scene *scene, const char *name) {
    for (int i = 0; i < scene->joints.count; i++) {
        if (compare_ignoring_case(scene->joints.items[i].label.name, name) == 0) {
            return true;
        }
    }
    return false;
}

// Names the link's body, and returns the motion from the world's frame into that body's.
static Transform link_end(const SceneWorld *world, BodyLink *link) {
    if (link->index != NO_BODY) {
        text_copy(link->name, NAME_SIZE, world->scene.bodies.items[link->index].label.name);
    }
    PhysicsBody handle = scene_world_handle(world, link->index);
    return transform_relative(physics_body_pose(world->engine->world, handle), TRANSFORM_IDENTITY);
}

bool building_join(Session *session, SceneJoint joint, Error *error) {
    SceneWorld *world = session_world(session);
    if (!scene_world_has(world, joint.b.index) || joint.a.index == joint.b.index) {
        return error_set(error, "A joint ties a body to another, or to the world");
    }
    int number = world->scene.joints.count;
    do {
        snprintf(joint.label.name, NAME_SIZE, "%s %d", SCENE_JOINT_NAMES[joint.type], ++number);
    } while (has_joint_called(&world->scene, joint.label.name));
    Transform into_a = link_end(world, &joint.a);
    Transform into_b = link_end(world, &joint.b);
    joint = scene_joint_carried(joint, into_a, into_b);
    int index = scene_joint_describe(world, &joint);
    session_edit(session, (SceneEdit){EDIT_JOIN, index}, EFFORT_WORK);
    session->selected = joint.b.index;
    PhysicsJointState state;
    if (!scene_joint_state(world, index, &state)) {
        history_take_back(&session->history);
        return error_set(error, "That joint cannot be made there");
    }
    return true;
}

bool building_send_crowd(Session *session, Vec3 start, Vec3 goal, Error *error) {
    static const unsigned colours[] = {0x38d9f0, 0xff9433, 0x4fd675, 0xff7ab8, 0xffd640};
    SceneWorld *world = session_world(session);
    SceneCrowd crowd = scene_crowd_defaults();
    if (world->swarm->walkers.count + crowd.count > MAX_SCENE_AGENTS) {
        return error_set(error, "There is no room for more: the limit is %d agents",
                         MAX_SCENE_AGENTS);
    }
    int index = world->scene.crowds.count;
    crowd.start = start;
    crowd.goal = goal;
    crowd.colour = colour_from_hex(colours[index % COUNT_OF(colours)]);
    ARRAY_PUSH(&world->scene.crowds, crowd);
    session_edit(session, (SceneEdit){EDIT_SEND_CROWD, index}, EFFORT_WORK);
    return true;
}
