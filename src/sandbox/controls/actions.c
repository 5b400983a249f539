#include "sandbox/controls/actions.h"

#include "sandbox/controls/hand.h"
#include "sandbox/controls/piloting.h"

#define SLOWEST_PACE (1.0F / 1024)
#define FASTEST_PACE 16.0F
#define THROW_SPEED 10.0F // m/s

void action_pause(Sandbox *sandbox, int which) {
    (void)which;
    sandbox->session.is_paused = !sandbox->session.is_paused;
}

void action_step(Sandbox *sandbox, int which) {
    Session *session = &sandbox->session;
    if (which > 0) {
        session->impact_count = 0;
        session_step(session);
        session->is_paused = true;
    } else {
        session_seek(session, sandbox_world(sandbox)->state.tick - 1);
    }
}

void action_jump(Sandbox *sandbox, int which) {
    SceneState now = sandbox_world(sandbox)->state;
    session_seek(&sandbox->session, now.tick + which * (int)now.settings.rate);
}

// The paces are the powers of two.
void action_pace(Sandbox *sandbox, int which) {
    float pace = exp2f(roundf(log2f(sandbox->session.pace)) + (float)which);
    sandbox->session.pace = clamp_float(pace, SLOWEST_PACE, FASTEST_PACE);
}

void action_rewind(Sandbox *sandbox, int which) {
    session_seek(&sandbox->session, which < 0 ? 0 : sandbox->session.timeline.end_tick);
}

void action_restart(Sandbox *sandbox, int which) {
    (void)which;
    timeline_restart(&sandbox->session.timeline);
    sandbox->session.impact_count = 0;
    sandbox->session.is_paused = false;
}

static void finish_undoing(Sandbox *sandbox, bool is_done, const char *otherwise) {
    sandbox->session.is_paused |= is_done;
    if (!is_done) {
        ui_toast(sandbox->stage->ui, "%s", otherwise);
    }
}

void action_undo(Sandbox *sandbox, int which) {
    (void)which;
    hand_let_go(sandbox);
    finish_undoing(sandbox, timeline_undo(&sandbox->session.timeline),
                   "Nothing to undo within the timeline");
}

void action_redo(Sandbox *sandbox, int which) {
    (void)which;
    finish_undoing(sandbox, timeline_redo(&sandbox->session.timeline), "Nothing to redo");
}

void action_add(Sandbox *sandbox, int which) {
    Order order = sandbox->order;
    order.stock = (Stock)which;
    order.ground = hand_aim(sandbox).point;
    order.heading = which == STOCK_CRAFT || which == STOCK_WALL ? sandbox->viewpoint.yaw : 0;
    Error error;
    sandbox_report(sandbox, building_add(&sandbox->session, order, &error), &error);
}

void action_select(Sandbox *sandbox, int which) {
    session_select_next(&sandbox->session, sandbox->stage->input.shift ? -which : which);
}

static bool has_selection(Sandbox *sandbox) {
    bool has_one = session_selection(&sandbox->session) != NO_BODY;
    if (!has_one) {
        ui_toast(sandbox->stage->ui, "Select a body first: click it, or press N");
    }
    return has_one;
}

void action_carry(Sandbox *sandbox, int which) {
    (void)which;
    const SceneWorld *world = sandbox_world(sandbox);
    if (has_selection(sandbox)) {
        PhysicsBody handle = scene_world_handle(world, sandbox->session.selected);
        hand_take(sandbox, sandbox->session.selected,
                  physics_body_centre_of_mass(world->engine->world, handle), true);
    }
}

// Up and away from the camera, at 45 degrees.
void action_throw(Sandbox *sandbox, int which) {
    (void)which;
    if (has_selection(sandbox)) {
        Quat heading = quat_from_axis_angle(VEC3_UP, sandbox->viewpoint.yaw);
        Vec3 way = vec3_unit(vec3_add(quat_rotate(heading, VEC3_FORWARD), VEC3_UP));
        SceneEdit launch = {EDIT_LAUNCH, sandbox->session.selected,
                            .launch = {vec3_scale(way, THROW_SPEED)}};
        session_edit(&sandbox->session, launch, EFFORT_PLAY);
    }
}

static void build_on_selection(Sandbox *sandbox, bool (*build)(Session *, int, Error *)) {
    Error error;
    if (has_selection(sandbox)) {
        sandbox_report(sandbox, build(&sandbox->session, sandbox->session.selected, &error),
                       &error);
    }
}

void action_freeze(Sandbox *sandbox, int which) {
    (void)which;
    build_on_selection(sandbox, building_toggle_frozen);
}

void action_copy(Sandbox *sandbox, int which) {
    (void)which;
    build_on_selection(sandbox, building_copy);
}

void action_delete(Sandbox *sandbox, int which) {
    (void)which;
    if (has_selection(sandbox)) {
        session_edit(&sandbox->session, (SceneEdit){EDIT_REMOVE, sandbox->session.selected},
                     EFFORT_WORK);
    }
}

void action_shoot(Sandbox *sandbox, int which) {
    (void)which;
    CameraRay ray = hand_aim(sandbox).ray;
    Error error;
    Vec3 muzzle = vec3_add(ray.origin, ray.direction);
    sandbox_report(sandbox, building_shoot(&sandbox->session, muzzle, ray.direction, &error),
                   &error);
}

void action_drive(Sandbox *sandbox, int which) {
    (void)which;
    piloting_begin(sandbox);
}

void action_switch_broadphase(Sandbox *sandbox, int which) {
    (void)which;
    SceneSettings settings = sandbox_world(sandbox)->state.settings;
    settings.broadphase = settings.broadphase == SCENE_HASH ? SCENE_BRUTE_FORCE : SCENE_HASH;
    session_edit(&sandbox->session, (SceneEdit){EDIT_SETTINGS, .settings = settings}, EFFORT_PLAY);
    sandbox->session.tick_cost = 0;
}

static bool has_floor(Sandbox *sandbox) {
    sandbox->tab = sandbox_world(sandbox)->navigation != NULL ? sandbox->tab : TAB_NAV;
    return sandbox_world(sandbox)->navigation != NULL;
}

// A scene with no route of its own gets one from side to side.
static SceneRoute present_route(const SceneWorld *world) {
    SceneFloor floor = world->scene.floor;
    float middle = (floor.min.y + floor.max.y) / 2;
    SceneRoute across = {true,
                         {lerp(floor.min.x, floor.max.x, 0.15F), middle},
                         {lerp(floor.min.x, floor.max.x, 0.85F), middle}};
    return world->state.route.exists ? world->state.route : across;
}

void action_route_end(Sandbox *sandbox, int which) {
    if (has_floor(sandbox)) {
        SceneRoute route = present_route(sandbox_world(sandbox));
        *(which < 0 ? &route.start : &route.goal) = vec3_to_plan(hand_aim(sandbox).point);
        session_edit(&sandbox->session, (SceneEdit){EDIT_ROUTE, .route = route}, EFFORT_PLAY);
    }
}

void action_send_crowd(Sandbox *sandbox, int which) {
    (void)which;
    if (has_floor(sandbox)) {
        SceneRoute route = present_route(sandbox_world(sandbox));
        Error error;
        sandbox_report(sandbox,
                       building_send_crowd(&sandbox->session, route.start, route.goal, &error),
                       &error);
    }
}

void action_search_step(Sandbox *sandbox, int which) {
    search_show_step(&sandbox->search, sandbox->stage->input.shift ? -which : which);
}

void action_search_play(Sandbox *sandbox, int which) {
    (void)which;
    SearchShow *search = &sandbox->search;
    search->is_playing = !search->is_playing;
    search->shown = (int)search->shown < search->trace.count ? search->shown : 0;
}

void action_search_method(Sandbox *sandbox, int which) {
    SearchShow *search = &sandbox->search;
    search->method = (NavMethod)wrap_int((int)search->method + which, SEARCH_METHODS);
    search->is_playing = true;
}
