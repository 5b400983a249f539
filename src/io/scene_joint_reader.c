// Reads the sections of a scene file that join and drive bodies: [joint], [change] and [move].
#include "io/parse.h"
#include "io/scene_keys.h"

// ---- Joints

#define TYPE(name) (1U << SCENE_##name)
#define WITH_AXIS (TYPE(HINGE) | TYPE(CONE) | TYPE(SLIDER))

// Format 1 has always let these three types have keys that they do not use.
#define LENIENT (TYPE(SPRING) | TYPE(ROD) | TYPE(HINGE))

// Which types may have each key, and which must.
static const struct {
    const char *key;
    unsigned allowed_for, needed_by;
} KEYS_BY_TYPE[] = {
    {"anchor", ~TYPE(SLIDER)},
    {"axis", LENIENT | TYPE(CONE) | TYPE(SLIDER)},
    {"length", LENIENT | TYPE(ROPE) | TYPE(PULLEY)},
    {"stiffness", LENIENT},
    {"damping", LENIENT},
    {"start", WITH_AXIS},
    {"limits", WITH_AXIS},
    {"motor_speed", TYPE(HINGE) | TYPE(SLIDER)},
    {"motor_limit", TYPE(HINGE) | TYPE(SLIDER)},
    {"break_torque", WITH_AXIS | TYPE(WELD)},
    {"body_axis", TYPE(CONE)},
    {"cone_angle", TYPE(CONE), TYPE(CONE)},
    {"hook_wheel", TYPE(PULLEY), TYPE(PULLEY)},
    {"anchor_wheel", TYPE(PULLEY), TYPE(PULLEY)},
    {"ratio", TYPE(PULLEY)},
};

static bool check_keys_allowed(SceneJointType type, const IniSection *section, Error *error) {
    for (int i = 0; i < COUNT_OF(KEYS_BY_TYPE); i++) {
        const IniEntry *entry = ini_find(section, KEYS_BY_TYPE[i].key);
        if (entry != NULL && !(KEYS_BY_TYPE[i].allowed_for & 1U << type)) {
            return error_at(error, section->file, entry->line, "a %s joint has no %s",
                            SCENE_JOINT_NAMES[type], KEYS_BY_TYPE[i].key);
        }
    }
    return true;
}

static bool check_keys_needed(SceneJointType type, const IniSection *section, Error *error) {
    for (int i = 0; i < COUNT_OF(KEYS_BY_TYPE); i++) {
        const char *key = KEYS_BY_TYPE[i].key;
        if ((KEYS_BY_TYPE[i].needed_by & 1U << type) && ini_find(section, key) == NULL) {
            return error_at(error, section->file, ini_line_of(section, "type"),
                            "a %s joint needs the key \"%s\"", SCENE_JOINT_NAMES[type], key);
        }
    }
    return type != SCENE_PULLEY || ini_find(section, "to") != NULL ||
           ini_find(section, "anchor") != NULL ||
           scene_refuse_key(section, "type",
                            "a pulley's rope needs another end: \"to\" or \"anchor\"", error);
}

// Limits that are not numbers pass.
static bool check_limits(SceneJointType type, const float *limits, const IniSection *section,
                         Error *error) {
    const float turn = 360; // degrees
    if (limits[0] > limits[1]) {
        return scene_refuse_key(section, "limits", "limits: the lower comes first", error);
    }
    bool is_too_wide = limits[0] < -turn || limits[1] > turn || limits[1] - limits[0] > turn;
    return type == SCENE_SLIDER || !is_too_wide ||
           scene_refuse_key(section, "limits",
                            "limits: angles are from -360 to 360 degrees, and at most 360 apart",
                            error);
}

static bool check_motor(float motor_limit, const IniSection *section, Error *error) {
    return motor_limit >= 0 || ini_find(section, "motor_speed") == NULL ||
           scene_refuse_key(
               section, "motor_speed",
               "a motor needs a \"motor_limit\": the most torque or force that it gives", error);
}

static bool check_axis(const SceneJoint *joint, const IniSection *section, Error *error) {
    return !(WITH_AXIS & 1U << joint->type) || vec3_length(joint->axis) > SHORTEST_DIRECTION ||
           scene_refuse_key(section, "axis", "the axis has no length", error);
}

bool scene_read_joint(Scene *scene, const IniSection *section, Error *error) {
    ARRAY_PUSH(&scene->joints, scene_joint_defaults());
    SceneJoint *joint = &ARRAY_LAST(&scene->joints);
    return scene_read_label(&joint->label, section, scene->joints.count, error) &&
           keys_read(&JOINT_KEYS, section, joint, error) &&
           check_keys_allowed(joint->type, section, error) &&
           check_keys_needed(joint->type, section, error) && check_axis(joint, section, error) &&
           check_limits(joint->type, joint->limits, section, error) &&
           check_motor(joint->motor_limit, section, error);
}

// ---- Changes and moves

bool scene_read_change(Scene *scene, const IniSection *section, Error *error) {
    if (scene->changes.count == MAX_SCENE_CHANGES) {
        return error_at(error, section->file, section->line, "more changes than the limit of %d",
                        MAX_SCENE_CHANGES);
    }
    ARRAY_PUSH(&scene->changes, scene_change_defaults());
    SceneChange *change = &ARRAY_LAST(&scene->changes);
    return scene_read_label(&change->label, section, scene->changes.count, error) &&
           keys_read(&CHANGE_KEYS, section, change, error);
}

bool scene_read_move(Scene *scene, const IniSection *section, Error *error) {
    ARRAY_PUSH(&scene->moves, scene_move_defaults());
    SceneMove *move = &ARRAY_LAST(&scene->moves);
    if (!scene_read_label(&move->label, section, scene->moves.count, error) ||
        !keys_read(&MOVE_KEYS, section, move, error)) {
        return false;
    }
    if (isnan(move->place.position.x) && isnan(move->place.rotation.degrees)) {
        return error_at(error, section->file, section->line,
                        "a move needs a \"position\" or a \"rotation\"");
    }
    return scene_check_place(move->place, section, error) &&
           (move->until >= move->from ||
            scene_refuse_key(section, "until", "until: it must not be before \"from\"", error));
}

// ---- What they act on

static bool refuse_joint_name(const Scene *scene, const char *name, const IniSection *section,
                              Error *error) {
    const char **names = NEW(const char *, scene->joints.count);
    for (int i = 0; i < scene->joints.count; i++) {
        names[i] = scene->joints.items[i].label.name;
    }
    names_refuse("joint", name, names, scene->joints.count, error);
    free(names);
    return scene_refuse_key(section, "joint", error->message, error);
}

static bool link_joint(const Scene *scene, const Ini *ini, JointLink *link,
                       const IniSection *section, Error *error) {
    for (int i = 0; i < scene->joints.count; i++) {
        const SceneLabel *label = &scene->joints.items[i].label;
        if (compare_ignoring_case(label->name, link->name) != 0) {
            continue;
        }
        int line = ini_line_of(section, "joint");
        if (link->index != NO_JOINT) {
            return error_at(error, scene->file, line,
                            "the joints on lines %d and %d are both called \"%s\"",
                            scene->joints.items[link->index].label.line, label->line, link->name);
        }
        if (scene_section_at(ini, label->line)->name[0] == '\0') { // Its number may change.
            return error_at(error, scene->file, line,
                            "give the joint on line %d a name, as in [joint NAME]", label->line);
        }
        link->index = i;
    }
    return link->index != NO_JOINT || refuse_joint_name(scene, link->name, section, error);
}

static bool link_change(const Scene *scene, const Ini *ini, SceneChange *change, Error *error) {
    const IniSection *section = scene_section_at(ini, change->label.line);
    if (!link_joint(scene, ini, &change->joint, section, error)) {
        return false;
    }
    const SceneJoint *joint = &scene->joints.items[change->joint.index];
    return check_keys_allowed(joint->type, section, error) &&
           check_limits(joint->type, change->limits, section, error) &&
           check_motor(fmaxf(joint->motor_limit, change->motor_limit), section, error);
}

static bool check_moved_body(const Scene *scene, const Ini *ini, const SceneMove *move,
                             Error *error) {
    int body = move->body.index;
    return (body != NO_BODY && scene->bodies.items[body].properties.is_kinematic) ||
           scene_refuse_key(scene_section_at(ini, move->label.line), "body",
                            "only a body with \"kinematic = yes\" can be moved", error);
}

bool scene_link_drives(Scene *scene, const Ini *ini, Error *error) {
    bool is_valid = true;
    for (int i = 0; is_valid && i < scene->changes.count; i++) {
        is_valid = link_change(scene, ini, &scene->changes.items[i], error);
    }
    for (int i = 0; is_valid && i < scene->moves.count; i++) {
        is_valid = check_moved_body(scene, ini, &scene->moves.items[i], error);
    }
    for (int i = 0; is_valid && i < scene->curves.count; i++) {
        SceneCurve *curve = &scene->curves.items[i];
        is_valid =
            curve->joint.name[0] == '\0' ||
            link_joint(scene, ini, &curve->joint, scene_section_at(ini, curve->label.line), error);
    }
    return is_valid;
}
