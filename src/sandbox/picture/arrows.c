// Velocities, forces, impulses and contacts as arrows, and the free-body diagram.
#include "sandbox/picture/picture.h"
#include "sandbox/session/free_body.h"

// Lengths on the canvas.
#define TOP_SPEED_ARROW 110.0F
#define WEIGHT_ARROW 90.0F
#define LONGEST_FORCE_ARROW 150.0F
#define IMPULSE_ARROW 75.0F
#define NORMAL_ARROW 20.0F
#define DIAGRAM_REACH 52.0F
#define DIAGRAM_SIDE 116.0F
#define PADDING 8.0F
#define LEGEND_WIDTH 160.0F
#define LEGEND_ROW 19.0F

#define NEGLIGIBLE 0.002F // Of the largest force.

enum { MOST_CONTACTS_SHOWN = 800, FEW_ENOUGH_TO_LABEL = 3 };

static const unsigned CAUSE_COLOURS[CAUSE_COUNT] = {
    [CAUSE_WEIGHT] = 0xffc94a, [CAUSE_NORMAL] = 0x35e0ff, [CAUSE_FRICTION] = 0xff6b5e,
    [CAUSE_JOINTS] = 0xb9a2ff, [CAUSE_PUSH] = 0xff9433,   [CAUSE_DRAG] = 0xff7ab8,
    [CAUSE_HAND] = 0xd0d8e8,   [CAUSE_HOVER] = 0x35e0ff,
};

void picture_velocity(const Sandbox *sandbox, int body, bool is_labelled) {
    const SceneWorld *world = sandbox_world(sandbox);
    Vec3 velocity = physics_body_velocity(world->engine->world, scene_world_handle(world, body));
    float speed = vec3_length(velocity);
    float top_speed = max_float(max_float(sandbox->session.timeline.record.top_speed, speed), 2);
    char label[NAME_SIZE];
    snprintf(label, sizeof label, "%.1f m/s", (double)speed);
    Vec2 centre;
    if (lens_project(&sandbox->lens, picture_centre_of_mass(sandbox, body), &centre)) {
        Vec2 reach =
            vec2_scale(lens_flatten(&sandbox->lens, velocity), TOP_SPEED_ARROW / top_speed);
        lens_arrow(&sandbox->lens, centre, reach, THEME_GOOD, is_labelled ? label : NULL);
    }
}

static float largest_force(const FreeBody *diagram) {
    float largest = vec3_length(diagram->net);
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        largest = max_float(largest, vec3_length(diagram->forces[cause]));
    }
    return largest;
}

// `scale` is canvas units for each newton.
static void draw_forces(const Lens *lens, const FreeBody *diagram, Vec2 centre, float scale) {
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        lens_arrow(lens, centre, vec2_scale(lens_flatten(lens, diagram->forces[cause]), scale),
                   colour_from_hex(CAUSE_COLOURS[cause]), NULL);
    }
}

// All bodies share the scale that suits the selected one's weight, so that their arrows can be
// compared. Only a body whose arrows would be far too long has a smaller one.
void picture_forces(const Sandbox *sandbox, int body) {
    FreeBody diagram = free_body_of(sandbox_world(sandbox), body);
    Vec2 centre;
    if (diagram.mass > 0 &&
        lens_project(&sandbox->lens, picture_centre_of_mass(sandbox, body), &centre)) {
        float selected_mass = free_body_of(sandbox_world(sandbox), sandbox->session.selected).mass;
        float weight = (selected_mass > 0 ? selected_mass : diagram.mass) * STANDARD_GRAVITY;
        float scale =
            min_float(WEIGHT_ARROW / weight, LONGEST_FORCE_ARROW / largest_force(&diagram));
        draw_forces(&sandbox->lens, &diagram, centre, scale);
    }
}

static void list_force(Canvas *canvas, Rect *legend, const char *name, Vec3 force, Colour colour) {
    Rect row = rect_cut_top(legend, LEGEND_ROW);
    float size = vec3_length(force);
    char value[NAME_SIZE];
    snprintf(value, sizeof value, size < 100 ? "%.2f N" : "%.0f N", (double)size);
    canvas_text_in(canvas, row, (TextStyle){TEXT_SMALL, FONT_BOLD, .colour = colour}, name);
    canvas_text_in(canvas, row, (TextStyle){TEXT_SMALL, .align = ALIGN_RIGHT}, value);
}

static bool matters(const FreeBody *diagram, int cause) {
    return vec3_length(diagram->forces[cause]) > NEGLIGIBLE * largest_force(diagram);
}

// In the view's top right corner, and tall enough for the diagram and for its legend.
static Rect diagram_box(const Lens *lens, const FreeBody *diagram) {
    float rows = 1;
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        rows += matters(diagram, cause) ? 1 : 0;
    }
    Rect corner = rect_inset(lens->view, PADDING);
    corner = rect_cut_right(&corner, DIAGRAM_SIDE + LEGEND_WIDTH + 2 * PADDING);
    return rect_cut_top(&corner,
                        max_float(DIAGRAM_SIDE, rows * LEGEND_ROW) + LEGEND_ROW + 2 * PADDING);
}

void picture_free_body(const Sandbox *sandbox, int body) {
    const Lens *lens = &sandbox->lens;
    FreeBody diagram = free_body_of(sandbox_world(sandbox), body);
    if (diagram.mass == 0) {
        return;
    }
    const SceneBody *description = &sandbox_world(sandbox)->scene.bodies.items[body];
    Rect box = diagram_box(lens, &diagram);
    canvas_rect(lens->canvas, box, THEME_PANEL);
    box = rect_inset(box, PADDING);
    Rect title = rect_cut_top(&box, LEGEND_ROW);
    canvas_textf(lens->canvas, (Vec2){title.x, rect_centre(title).y},
                 (TextStyle){TEXT_SMALL, FONT_BOLD, .max_width = title.width}, "Free body: %s",
                 description->label.name);
    Vec2 centre = rect_centre(rect_cut_left(&box, DIAGRAM_SIDE));
    draw_forces(lens, &diagram, centre, DIAGRAM_REACH / largest_force(&diagram));
    canvas_disc(lens->canvas, centre, 5, THEME_TEXT);
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        if (matters(&diagram, cause)) {
            list_force(lens->canvas, &box, cause_name((Cause)cause, description->role),
                       diagram.forces[cause], colour_from_hex(CAUSE_COLOURS[cause]));
        }
    }
    list_force(lens->canvas, &box, "net = m a", diagram.net, THEME_TEXT);
}

void picture_impacts(const Sandbox *sandbox) {
    const Session *session = &sandbox->session;
    int count = min_int(session->impact_count, MOST_IMPACTS);
    float largest = 0;
    int fresh = 0;
    for (const Impact *impact = session->impacts; impact < session->impacts + count; impact++) {
        largest = max_float(largest, vec3_length(impact->impulse));
        fresh += impact->age < IMPACT_SECONDS;
    }
    for (const Impact *impact = session->impacts; impact < session->impacts + count; impact++) {
        Vec2 point;
        if (impact->age < IMPACT_SECONDS && lens_project(&sandbox->lens, impact->point, &point)) {
            Colour colour =
                colour_with_alpha(THEME_HOT, ramp(impact->age, IMPACT_SECONDS, IMPACT_SECONDS / 2));
            char label[NAME_SIZE];
            snprintf(label, sizeof label, "%.3g N s", (double)vec3_length(impact->impulse));
            Vec2 reach =
                vec2_scale(lens_flatten(&sandbox->lens, impact->impulse), IMPULSE_ARROW / largest);
            lens_arrow(&sandbox->lens, point, reach, colour,
                       fresh <= FEW_ENOUGH_TO_LABEL ? label : NULL);
        }
    }
}

void picture_contacts(const Sandbox *sandbox) {
    PhysicsContact contacts[MOST_CONTACTS_SHOWN];
    int count =
        physics_contacts(sandbox_world(sandbox)->engine->world, contacts, MOST_CONTACTS_SHOWN);
    for (int i = 0; i < count; i++) {
        Vec2 point;
        if (contacts[i].normal_impulse > 0 &&
            lens_project(&sandbox->lens, contacts[i].point, &point)) {
            Vec3 normal = vec3_scale(contacts[i].normal, sign_of(contacts[i].normal.y));
            Vec2 tip = vec2_add_scaled(point, lens_flatten(&sandbox->lens, normal), NORMAL_ARROW);
            canvas_line(sandbox->lens.canvas, point, tip, 2, THEME_TEXT);
            canvas_disc(sandbox->lens.canvas, point, 3.5F, THEME_HOT);
        }
    }
}
