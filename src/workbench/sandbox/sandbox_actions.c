// Each thing that a key or a button does, and the keys for them.
#include "game/scene/scene_navmesh.h"
#include "workbench/sandbox/sandbox_state.h"

#include <ctype.h>

// ---- Actions

#define MIN_PACE (1.0F / 1024)
#define MAX_PACE 16.0F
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
        session_seek(session, sandbox_world(sandbox)->engine->tick - 1);
    }
}

void action_jump(Sandbox *sandbox, int which) {
    SceneState now = sandbox_world(sandbox)->state;
    session_seek(&sandbox->session,
                 sandbox_world(sandbox)->engine->tick + which * (int)now.settings.rate);
}

// The paces are the powers of two.
void action_pace(Sandbox *sandbox, int which) {
    float pace = exp2f(roundf(log2f(sandbox->session.pace)) + (float)which);
    sandbox->session.pace = clamp_float(pace, MIN_PACE, MAX_PACE);
}

void action_rewind(Sandbox *sandbox, int which) {
    session_seek(&sandbox->session, which < 0 ? 0 : sandbox->session.history.timeline.end_tick);
}

void action_restart(Sandbox *sandbox, int which) {
    (void)which;
    history_restart(&sandbox->session.history);
    sandbox->session.impact_count = 0;
    sandbox->session.is_paused = false;
}

static void finish_undoing(Sandbox *sandbox, bool is_done, const char *otherwise) {
    sandbox->session.is_paused |= is_done;
    if (!is_done) {
        ui_toast(sandbox->screens->ui, "%s", otherwise);
    }
}

void action_undo(Sandbox *sandbox, int which) {
    (void)which;
    drag_end(sandbox);
    finish_undoing(sandbox, history_undo(&sandbox->session.history),
                   "Nothing to undo within the timeline");
}

void action_redo(Sandbox *sandbox, int which) {
    (void)which;
    finish_undoing(sandbox, history_redo(&sandbox->session.history), "Nothing to redo");
}

void action_add(Sandbox *sandbox, int which) {
    SpawnDef order = sandbox->order;
    order.prefab = (Prefab)which;
    order.ground = pick(sandbox).point;
    order.heading = which == PREFAB_CRAFT || which == PREFAB_WALL ? sandbox->viewpoint.yaw : 0;
    Error error;
    sandbox_report(sandbox, building_add(&sandbox->session, order, &error), &error);
}

void action_select(Sandbox *sandbox, int which) {
    session_select_next(&sandbox->session, sandbox->screens->input.shift ? -which : which);
}

static bool has_selection(Sandbox *sandbox) {
    bool has_one = session_selection(&sandbox->session) != NO_BODY;
    if (!has_one) {
        ui_toast(sandbox->screens->ui, "Select a body first: click it, or press N");
    }
    return has_one;
}

void action_carry(Sandbox *sandbox, int which) {
    (void)which;
    const SceneWorld *world = sandbox_world(sandbox);
    if (has_selection(sandbox)) {
        PhysicsBody handle = scene_world_handle(world, sandbox->session.selected);
        drag_begin(sandbox, sandbox->session.selected,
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
    CameraRay ray = pick(sandbox).ray;
    Error error;
    Vec3 muzzle = vec3_add(ray.origin, ray.direction);
    sandbox_report(sandbox, building_shoot(&sandbox->session, muzzle, ray.direction, &error),
                   &error);
}

void action_drive(Sandbox *sandbox, int which) {
    (void)which;
    controls_drive_craft(sandbox);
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
                         {lerp(floor.min.x, floor.max.x, 0.15F), 0, middle},
                         {lerp(floor.min.x, floor.max.x, 0.85F), 0, middle}};
    return world->state.route.exists ? world->state.route : across;
}

void action_route_end(Sandbox *sandbox, int which) {
    if (has_floor(sandbox)) {
        SceneRoute route = present_route(sandbox_world(sandbox));
        *(which < 0 ? &route.start : &route.goal) =
            navigation_place_at(sandbox_world(sandbox), pick(sandbox).point);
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
    search_playback_step(&sandbox->search, sandbox->screens->input.shift ? -which : which);
}

void action_search_play(Sandbox *sandbox, int which) {
    (void)which;
    SearchPlayback *search = &sandbox->search;
    search->is_playing = !search->is_playing;
    search->shown = (int)search->shown < search->trace.count ? search->shown : 0;
}

void action_search_method(Sandbox *sandbox, int which) {
    SearchPlayback *search = &sandbox->search;
    search->method = (NavMethod)wrap_int((int)search->method + which, SEARCH_METHODS);
    search->is_playing = true;
}

// ---- Bindings
// Which key does what. The help on the screen is drawn from the same table.

static void toggle_flying(Sandbox *sandbox, int which) {
    (void)which;
    sandbox->viewpoint.flies = !sandbox->viewpoint.flies;
    ui_toast(sandbox->screens->ui, "The camera %s", sandbox->viewpoint.flies ? "flies" : "orbits");
}

static void toggle_following(Sandbox *sandbox, int which) {
    (void)which;
    int selected = session_selection(&sandbox->session);
    sandbox->viewpoint.follows = selected != NO_BODY && !sandbox->viewpoint.follows;
    if (sandbox->viewpoint.follows) {
        sandbox->viewpoint.target = picture_pose(sandbox, selected).position;
    }
}

static void cycle_plots(Sandbox *sandbox, int which) {
    (void)which;
    bool has_curves = sandbox_world(sandbox)->scene.curves.count > 0;
    sandbox->plots = (sandbox->plots + 1) % PLOT_SETS;
    sandbox->plots =
        sandbox->plots == PLOTS_OF_LESSON && !has_curves ? PLOTS_OF_BODY : sandbox->plots;
}

static void toggle_theory(Sandbox *sandbox, int which) {
    (void)which;
    sandbox->session.hides_theory = !sandbox->session.hides_theory;
}

static void toggle_overlay(Sandbox *sandbox, int which) {
    sandbox->overlays ^= 1U << which;
}

static void toggle_tab(Sandbox *sandbox, int which) {
    sandbox->tab = (int)sandbox->tab == which ? TAB_NONE : (Tab)which;
}

static void toggle_keys(Sandbox *sandbox, int which) {
    (void)which;
    sandbox->shows_keys = !sandbox->shows_keys;
}

static void toggle_lesson(Sandbox *sandbox, int which) {
    (void)which;
    sandbox->shows_lesson = !sandbox->shows_lesson;
}

static void save(Sandbox *sandbox, int which) {
    (void)which;
    (sandbox->screens->input.shift ? workbench_save_as : workbench_save)(&sandbox->workbench);
}

static void save_moment(Sandbox *sandbox, int which) {
    (void)which;
    files_ask_moment_name(sandbox);
}

static void ask_to_open(Sandbox *sandbox, int which) {
    (void)which;
    sandbox->typed[0] = '\0';
    sandbox->prompt = PROMPT_OPEN;
}

static void export_table(Sandbox *sandbox, int which) {
    (void)which;
    files_export_table(sandbox);
}

static void export_picture(Sandbox *sandbox, int which) {
    (void)which;
    sandbox->wants_picture = true;
}

static void back_out(Sandbox *sandbox, int which) {
    (void)which;
    if (sandbox->shows_keys) {
        sandbox->shows_keys = false;
    } else if (sandbox->toolkit.tool != MOUSE_CARRIES) {
        sandbox->toolkit.tool = MOUSE_CARRIES;
    } else if (sandbox->tab != TAB_NONE) {
        sandbox->tab = TAB_NONE;
    } else {
        files_leave(sandbox);
    }
}

#define CTRL .needs_ctrl = true
#define ALT .needs_alt = true
#define REPEATS .repeats = true

const Binding BINDINGS[] = {
    {NULL, "Time"},
    {"Space", "Pause, or run", KEY_SPACE, action_pause},
    {", .", "One tick back, on", ',', action_step, -1, REPEATS},
    {NULL, NULL, '.', action_step, 1, REPEATS},
    {"← →", "One second back, on", KEY_LEFT, action_jump, -1, REPEATS},
    {NULL, NULL, KEY_RIGHT, action_jump, 1, REPEATS},
    {"[ ]", "Slower, faster", '[', action_pace, -1},
    {NULL, NULL, ']', action_pace, 1},
    {"Home End", "The timeline's ends", KEY_HOME, action_rewind, -1},
    {NULL, NULL, KEY_END, action_rewind, 1},
    {"R", "Restart with your changes", 'r', action_restart},
    {"Ctrl+Z", "Undo", 'z', action_undo, CTRL},
    {"Ctrl+Y", "Redo", 'y', action_redo, CTRL},

    {NULL, "Files"},
    {"PgUp PgDn", "Previous, next scene", KEY_PAGE_UP, files_open_next, -1},
    {NULL, NULL, KEY_PAGE_DOWN, files_open_next, 1},
    {"Ctrl+O", "Open", 'o', ask_to_open, CTRL},
    {"Ctrl+S", "Save; with Shift, save as", 's', save, CTRL},
    {"Ctrl+N", "New scene from this moment", 'n', save_moment, CTRL},
    {"Ctrl+E", "Export the plots as CSV", 'e', export_table, CTRL},
    {"Ctrl+P", "Export the picture as PNG", 'p', export_picture, CTRL},
    {"Esc", "Close a panel, or leave", KEY_ESCAPE, back_out},

    {NULL, "Bodies"},
    {"1 to 8", "Add a shape at the mouse", '1', action_add, PREFAB_BALL},
    {NULL, NULL, '2', action_add, PREFAB_BOX},
    {NULL, NULL, '3', action_add, PREFAB_CAPSULE},
    {NULL, NULL, '4', action_add, PREFAB_ROCK},
    {NULL, NULL, '5', action_add, PREFAB_HAMMER},
    {NULL, NULL, '6', action_add, PREFAB_BOWL},
    {NULL, NULL, '7', action_add, PREFAB_CRAFT},
    {NULL, NULL, '8', action_add, PREFAB_WALL},
    {"N", "Select the next, or click one", 'n', action_select, 1, REPEATS},
    {"G", "Carry it, or drag it", 'g', action_carry},
    {"T", "Throw it", 't', action_throw},
    {"F", "Freeze it, or free it", 'f', action_freeze},
    {"C", "Copy it", 'c', action_copy},
    {"Del", "Delete it", KEY_DELETE, action_delete},
    {NULL, NULL, KEY_BACKSPACE, action_delete},
    {"X", "Shoot at the mouse", 'x', action_shoot, REPEATS},
    {"Enter", "Drive a craft", KEY_ENTER, action_drive},
    {"B", "Brute force, or the hash", 'b', action_switch_broadphase},

    {NULL, "Navigation"},
    {"O", "Drop an obstacle", 'o', action_add, PREFAB_WALL},
    {"U I", "Path's start, goal at the mouse", 'u', action_route_end, -1},
    {NULL, NULL, 'i', action_route_end, 1},
    {"J", "Step the search", 'j', action_search_step, 1, REPEATS},
    {"K", "Play the search", 'k', action_search_play},
    {"L", "Another method", 'l', action_search_method, 1},
    {"M", "Send a crowd", 'm', action_send_crowd},

    {NULL, "Camera"},
    {"Drag", "Turn; with Shift, slide"},
    {"Wheel", "Zoom"},
    {"wasd", "Turn; with Shift, slide", .by_position = true},
    {"qe", "Zoom; with Shift, rise", .by_position = true},
    {"V", "Orbit, or fly (swaps Shift)", 'v', toggle_flying},
    {"Z", "Follow the selection", 'z', toggle_following},

    {NULL, "Show"},
    {"F2 to F8", "The panels", KEY_F1 + 1, toggle_tab, TAB_FILE},
    {NULL, NULL, KEY_F1 + 2, toggle_tab, TAB_ADD},
    {NULL, NULL, KEY_F1 + 3, toggle_tab, TAB_BODY},
    {NULL, NULL, KEY_F1 + 4, toggle_tab, TAB_WORLD},
    {NULL, NULL, KEY_F1 + 5, toggle_tab, TAB_SEE},
    {NULL, NULL, KEY_F1 + 6, toggle_tab, TAB_NAV},
    {NULL, NULL, KEY_F1 + 7, toggle_tab, TAB_BUILD},
    {"Tab", "Give the keys to the panel"},
    {"Alt+1 to 9", "Arrows and overlays", '1', toggle_overlay, SHOW_VELOCITIES, ALT},
    {NULL, NULL, '2', toggle_overlay, SHOW_FORCES, ALT},
    {NULL, NULL, '3', toggle_overlay, SHOW_IMPULSES, ALT},
    {NULL, NULL, '4', toggle_overlay, SHOW_CONTACTS, ALT},
    {NULL, NULL, '5', toggle_overlay, SHOW_COLLIDERS, ALT},
    {NULL, NULL, '6', toggle_overlay, SHOW_ISLANDS, ALT},
    {NULL, NULL, '7', toggle_overlay, SHOW_CELLS, ALT},
    {NULL, NULL, '8', toggle_overlay, SHOW_TRAILS, ALT},
    {NULL, NULL, '9', toggle_overlay, SHOW_NAMES, ALT},
    {"P", "Other plots, or none", 'p', cycle_plots},
    {"Alt+T", "Reveal or hide the theory", 't', toggle_theory, ALT},
    {"Y", "The caption", 'y', toggle_lesson},
    {"H", "These keys", 'h', toggle_keys},
    {NULL, NULL, KEY_F1, toggle_keys},
    {"F11", "Full screen"},
};

const int BINDING_COUNT = COUNT_OF(BINDINGS);

// The camera's keys go by position, so on some layouts they cover a shortcut's letter. That
// shortcut moves to a key which the camera has left free: on a French keyboard, from Z to W.
static const char CAMERA_POSITIONS[] = "wasdqe";

static bool is_cameras(Key position) {
    return key_is_typewriter(position) && strchr(CAMERA_POSITIONS, position) != NULL;
}

static Key uncovered(Key shortcut) {
    for (int i = 0; i < (int)strlen(CAMERA_POSITIONS); i++) {
        Key position = layout_position_of(layout_in_use(), shortcut);
        shortcut = is_cameras(position) ? position : shortcut;
    }
    return shortcut;
}

KeyName binding_label(const Binding *binding) {
    if (binding->by_position) {
        return key_labels(binding->keys);
    }
    KeyName label;
    snprintf(label.text, sizeof label.text, "%s", binding->keys);
    for (char *at = label.text; *at != '\0'; at++) {
        bool stands_alone = (at == label.text || at[-1] == ' ') && (at[1] == '\0' || at[1] == ' ');
        if (stands_alone && key_is_typewriter(*at)) {
            *at = (char)toupper(uncovered(tolower(*at)));
        }
    }
    return label;
}

static bool is_asked_for(const Binding *binding, const Input *input) {
    if (binding->needs_ctrl || binding->needs_alt) {
        return input->stroke.key == binding->key;
    }
    return input->stroke.key == uncovered(binding->key) && !is_cameras(input->stroke.position);
}

void actions_obey_key(Sandbox *sandbox) {
    const Input *input = &sandbox->screens->input;
    for (int i = 0; i < BINDING_COUNT; i++) {
        const Binding *binding = &BINDINGS[i];
        if (binding->action != NULL && is_asked_for(binding, input) &&
            binding->needs_ctrl == input->ctrl && binding->needs_alt == input->alt &&
            (binding->repeats || !input->stroke.repeated)) {
            binding->action(sandbox, binding->which);
            return;
        }
    }
}
