// The navmesh, the route and its search, and the walkers with what is on their minds.
#include "game/scene/walkers/navigation.h"

#include "game/scene/walkers/swarm.h"
#include "sandbox/picture/picture.h"

enum { CONE_RAYS = 20, FEW_ENOUGH_TO_NAME = 24, LATEST_EVENTS = 6 };

#define FLOOR_LIFT 0.03F // m

static const unsigned STATE_COLOURS[WALKER_STATE_COUNT] = {[WALKER_WALKING] = 0x5dffa8,
                                                           [WALKER_ARRIVED] = 0x93a4c4,
                                                           [WALKER_CHASING] = 0xff5a52,
                                                           [WALKER_SEARCHING] = 0xffc94a};

static Vec3 walker_place(const Sandbox *sandbox, const Walker *walker) {
    return vec3_lerp(walker->previous_position, walker->position, picture_blend(sandbox));
}

static void draw_walker(Sandbox *sandbox, const Walker *walker) {
    const SceneCrowd *crowd = &sandbox_world(sandbox)->scene.crowds.items[walker->crowd];
    Transform pose = {walker_place(sandbox, walker), quat_facing(walker->facing, VEC3_UP)};
    Instance pawn = instance_at(pose, crowd->colour);
    pawn.scale = (Vec3){crowd->radius, crowd->radius, crowd->radius};
    pawn.accent = colour_from_hex(STATE_COLOURS[walker->machine.state]);
    renderer_draw(sandbox->renderer, sandbox->figures.pawn, &pawn);
}

void picture_navigation(Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    if (world->navigation == NULL) {
        return;
    }
    for (int i = 0; i < world->swarm->walkers.count; i++) {
        draw_walker(sandbox, &world->swarm->walkers.items[i]);
    }
    DebugLines *lines = &sandbox->figures.lines;
    lines->count = 0;
    if (picture_shows(sandbox, SIGHT_NAVMESH)) {
        const Navigation *navigation = world->navigation;
        nav_draw_mesh(navigation->mesh, VEC3_ZERO, INFINITY, lines);
        nav_draw_chunks(navigation->mesh, (Vec3){0, FLOOR_LIFT, 0}, INFINITY,
                        navigation->old_revision, lines);
    }
    renderer_lines(sandbox->renderer, lines);
}

static void mark_line(const Lens *lens, Vec3 from, Vec3 to, float thickness, Colour colour) {
    Vec2 a;
    Vec2 b;
    if (lens_project(lens, from, &a) && lens_project(lens, to, &b)) {
        canvas_line(lens->canvas, a, b, thickness, colour);
    }
}

static void mark_end(const Lens *lens, Vec2 place, Colour colour, const char *name) {
    Vec2 at;
    if (lens_project(lens, vec3_from_plan(place, 0), &at)) {
        canvas_disc(lens->canvas, at, 9, THEME_INK);
        canvas_disc(lens->canvas, at, 7, colour);
        lens_label(lens, vec3_from_plan(place, 0), 20, colour, name);
    }
}

// The latest few steps are the boldest.
static void mark_search(Sandbox *sandbox) {
    const SearchShow *search = &sandbox->search;
    DebugLines *lines = &sandbox->figures.lines;
    lines->count = 0;
    nav_draw_trace(&search->trace, (int)search->shown, lines);
    for (int i = 0; i < lines->count; i++) {
        DebugLine line = lines->items[i];
        mark_line(&sandbox->lens, line.from, line.to,
                  lines->count - i <= LATEST_EVENTS ? 3.5F : 1.8F, line.colour);
    }
    Rect view = sandbox->lens.view;
    canvas_textf(
        sandbox->lens.canvas, (Vec2){rect_centre(view).x, rect_bottom(view) - TEXT_BODY},
        (TextStyle){TEXT_BODY, FONT_BOLD, ALIGN_CENTRE, .max_width = view.width, .shadow = true},
        "%s, step %d of %d: %s", SEARCH_METHOD_NAMES[search->method], (int)search->shown,
        search->trace.count, nav_trace_caption(search->trace.items[(int)search->shown - 1].kind));
}

static void mark_route(Sandbox *sandbox) {
    const Navigation *navigation = sandbox_world(sandbox)->navigation;
    const Vec3Array *points = &navigation->route_points;
    if (sandbox->search.shown >= 1) {
        mark_search(sandbox);
    }
    for (int i = 1; i < points->count && sandbox->search.shown < 1; i++) {
        mark_line(&sandbox->lens, points->items[i - 1], points->items[i], 4, THEME_GOLD);
    }
    mark_end(&sandbox->lens, navigation->route.start, THEME_GOOD, "start");
    mark_end(&sandbox->lens, navigation->route.goal, THEME_HOT, "goal");
}

// As far as the walker can really see: walls cut the cone short.
static void mark_cone(const Sandbox *sandbox, const Walker *walker, Colour colour) {
    NavQuery *query = sandbox_world(sandbox)->navigation->query;
    Vec3 eye = walker_place(sandbox, walker);
    float half_angle = acosf(walker->senses.cone_cosine);
    Vec2 fan[3] = {{0}};
    bool has_edge = false;
    for (int i = 0; i <= CONE_RAYS && lens_project(&sandbox->lens, eye, &fan[0]); i++) {
        Quat turn = quat_from_axis_angle(VEC3_UP, half_angle * (2 * (float)i / CONE_RAYS - 1));
        Vec3 far =
            vec3_add_scaled(eye, quat_rotate(turn, walker->facing), walker->senses.sight_range);
        fan[1] = fan[2];
        bool had_edge = has_edge;
        has_edge = lens_project(&sandbox->lens,
                                vec3_lerp(eye, far, nav_ray(query, eye, far, 0).share), &fan[2]);
        if (had_edge && has_edge) {
            canvas_polygon(sandbox->lens.canvas, fan, COUNT_OF(fan),
                           colour_with_alpha(colour, 0.16F));
            canvas_line(sandbox->lens.canvas, fan[1], fan[2], 1.5F,
                        colour_with_alpha(colour, 0.7F));
        }
    }
}

static void mark_mind(const Sandbox *sandbox, const Walker *walker, bool is_named) {
    Colour colour = colour_from_hex(STATE_COLOURS[walker->machine.state]);
    Vec3 place = walker_place(sandbox, walker);
    if (walker->senses.notices != 0) {
        mark_cone(sandbox, walker, colour);
    }
    if (walker->corner_count > 0) {
        mark_line(&sandbox->lens, place, walker->corners[0], 1, colour_with_alpha(colour, 0.4F));
    }
    const AiContact *quarry = walker_quarry(walker);
    if (quarry != NULL && walker->machine.state == WALKER_SEARCHING) {
        lens_label(&sandbox->lens, quarry->position, 0, colour, "?");
    }
    if (is_named) {
        lens_label(&sandbox->lens, place, 30, colour, walker_state_name(walker));
    }
}

void picture_navigation_marks(Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    if (world->navigation == NULL) {
        return;
    }
    int count = picture_shows(sandbox, SIGHT_MINDS) ? world->swarm->walkers.count : 0;
    for (int i = 0; i < count; i++) {
        mark_mind(sandbox, &world->swarm->walkers.items[i], count <= FEW_ENOUGH_TO_NAME);
    }
    if (world->state.route.exists) {
        mark_route(sandbox);
    }
}
