// The selected body's figures, to read and to change.
#include "game/scene/bodies.h"
#include "io/tuning/tuning_file.h"
#include "sandbox/controls/actions.h"
#include "sandbox/panels/panels.h"

static const struct {
    const char *label, *column;
} CRAFT_FIGURES[] = {
    {"Mass", "mass_kg"},
    {"Thrust", "thrust_n"},
    {"Drag", "drag_kg_per_m"},
    {"Skirt friction", "skirt_friction"},
    {"Ride height", "ride_height_m"},
    {"Spring rate", "spring_rate_rad_per_s"},
    {"Spring damping", "spring_damping"},
    {"Grip", "grip"},
    {"Slip time", "slip_time_s"},
    {"Brake friction", "brake_friction"},
    {"Turn rate", "turn_rate_deg_per_s"},
    {"Boost thrust", "boost_thrust_n"},
};

// The units and the limits are those of the craft table.
static void edit_tuning(Sandbox *sandbox, int body, CraftSpec spec) {
    const TableFormat *table = &TUNING_FORMATS[TABLE_CRAFT];
    for (int i = 0; i < COUNT_OF(CRAFT_FIGURES); i++) {
        int column = fields_find(table->fields, table->field_count, CRAFT_FIGURES[i].column);
        if (column < 0) {
            continue;
        }
        const Field *field = &table->fields[column];
        float *member = (void *)((char *)&spec + field->offset);
        float shown = field->type == FIELD_ANGLE ? to_degrees(*member) : *member;
        NumberRange range = {(float)field->low, (float)field->high, field->unit};
        if (ui_number(sandbox->stage->ui, CRAFT_FIGURES[i].label, &shown, range)) {
            *member = field->type == FIELD_ANGLE ? to_radians(shown) : shown;
            session_edit(&sandbox->session, (SceneEdit){EDIT_TUNE, body, .spec = spec},
                         EFFORT_WORK);
        }
    }
}

static void edit_properties(Sandbox *sandbox, int body) {
    Ui *ui = sandbox->stage->ui;
    BodyProperties old = sandbox_world(sandbox)->bodies.items[body].properties;
    BodyProperties new = old;
    const NumberRange coefficient = {0, 10, .step = 0.05F};
    bool changed =
        !old.is_static && ui_number(ui, "Mass", &new.mass, (NumberRange){0.001F, 1e9F, "kg"});
    if (sandbox_world(sandbox)->scene.bodies.items[body].role == SCENE_PARTICLE) {
        if (changed) { // It touches nothing and feels no air, so it has no other figure.
            session_edit(&sandbox->session, (SceneEdit){EDIT_PROPERTIES, body, .properties = new},
                         EFFORT_WORK);
        }
        return;
    }
    changed |= ui_number(ui, "Sliding friction", &new.friction, coefficient);
    changed |= ui_number(ui, "Static friction", &new.static_friction, coefficient);
    if (new.static_friction != old.static_friction &&new.static_friction < new.friction) {
        ui_refuse(ui, "Static friction cannot be less than sliding friction");
        return;
    }
    changed |= ui_number(ui, "Restitution", &new.restitution, (NumberRange){0, 1, .step = 0.05F});
    changed |=
        !old.is_static && ui_number(ui, "Drag", &new.drag, (NumberRange){0, 1e4F, "kg/m", 0.01F});
    // The two frictions move together unless they were told apart.
    if (new.friction != old.friction) {
        bool were_equal = old.static_friction <= old.friction;
        new.static_friction =
            were_equal ? new.friction : max_float(new.friction, old.static_friction);
    }
    if (changed) {
        session_edit(&sandbox->session, (SceneEdit){EDIT_PROPERTIES, body, .properties = new},
                     EFFORT_WORK);
    }
}

// Sets `typed` to the components that were changed, with NaN for the others.
static bool type_vector(Ui *ui, const char *label, Vec3 shown, NumberRange range, Vec3 *typed) {
    Vec3 new = shown;
    bool changed = ui_vector(ui, label, &new, range);
    *typed = (Vec3){new.x != shown.x ? new.x : NAN, new.y != shown.y ? new.y : NAN,
                    new.z != shown.z ? new.z : NAN};
    return changed;
}

static void edit_motion(Sandbox *sandbox, int body) {
    Ui *ui = sandbox->stage->ui;
    const SceneWorld *world = sandbox_world(sandbox);
    PhysicsBodyState state;
    physics_body_state(world->engine->world, scene_world_handle(world, body), &state);
    if (scene_world_moves(world, body)) {
        SceneEdit edit = {EDIT_LAUNCH, body, .launch = {.spin = {NAN, NAN, NAN}}};
        bool changed = type_vector(ui, "Velocity", state.velocity,
                                   (NumberRange){-1e4F, 1e4F, "m/s"}, &edit.launch.velocity);
        if (world->scene.bodies.items[body].role != SCENE_PARTICLE) {
            changed |= type_vector(ui, "Spin", state.spin, (NumberRange){-1000, 1000, "rad/s"},
                                   &edit.launch.spin);
        }
        if (changed) {
            session_edit(&sandbox->session, edit, EFFORT_WORK);
        }
    }
    SceneEdit edit = {EDIT_PLACE, body, .pose = {.rotation = EDIT_SAME_ROTATION}};
    if (type_vector(ui, "Position", state.pose.position,
                    (NumberRange){-SCENE_REACH, SCENE_REACH, "m"}, &edit.pose.position)) {
        session_edit(&sandbox->session, edit, EFFORT_WORK);
    }
}

static void draw_buttons(Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    bool is_craft = scene_body_craft(world, body) != NULL;
    const char *labels[] = {is_craft                         ? "Drive"
                            : scene_world_moves(world, body) ? "Freeze"
                                                             : "Free",
                            "Throw", "Copy", "Delete"};
    Action *const actions[] = {is_craft ? action_drive : action_freeze, action_throw, action_copy,
                               action_delete};
    ui_columns(sandbox->stage->ui, COUNT_OF(labels));
    for (int i = 0; i < COUNT_OF(labels); i++) {
        if (ui_button(sandbox->stage->ui, labels[i])) {
            actions[i](sandbox, 0);
        }
    }
}

void panel_body(Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    if (session_selection(&sandbox->session) != NO_BODY) {
        draw_buttons(sandbox, sandbox->session.selected);
    }
    int body = session_selection(&sandbox->session); // A button may have changed it.
    if (body == NO_BODY) {
        ui_label(sandbox->stage->ui, "Click a body, or press N, to see and change its figures.");
        return;
    }

    const Craft *craft = scene_body_craft(world, body);
    if (craft != NULL) {
        edit_tuning(sandbox, body, craft->spec);
    } else {
        edit_properties(sandbox, body);
    }
    edit_motion(sandbox, body);
}
