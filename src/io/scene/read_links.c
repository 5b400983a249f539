#include "io/scene/read_links.h"

#include "io/text/names.h"

#include <strings.h>

typedef struct Linking {
    Scene *scene;
    const Ini *ini;
    const char **names; // Into the bodies themselves, sorted.
    Error *error;
} Linking;

static int compare_names(const void *a, const void *b) {
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_lines(const void *line, const void *section) {
    return *(const int *)line - ((const IniSection *)section)->line;
}

// A body's name is its first member.
static const SceneBody *body_of(const char *name) {
    return (const void *)name;
}

static bool check_names_differ(const Linking *linking) {
    for (int i = 1; i < linking->scene->bodies.count; i++) {
        if (compare_names(&linking->names[i - 1], &linking->names[i]) == 0) {
            int one = body_of(linking->names[i - 1])->label.line;
            int other = body_of(linking->names[i])->label.line;
            return error_at(linking->error, linking->scene->file, max_int(one, other),
                            "there is already a body called \"%s\", on line %d", linking->names[i],
                            min_int(one, other));
        }
    }
    return true;
}

// `heading` is the line of the section whose `key` gave the name.
static bool resolve(const Linking *linking, BodyLink *link, int heading, const char *key) {
    const Scene *scene = linking->scene;
    const char *name = link->name;
    const char **found =
        bsearch(&name, linking->names, (size_t)scene->bodies.count, sizeof name, compare_names);
    link->index = found != NULL ? (int)(body_of(*found) - scene->bodies.items) : NO_BODY;
    if (found != NULL || name[0] == '\0') {
        return true;
    }
    const IniSection *section =
        bsearch(&heading, linking->ini->sections.items, (size_t)linking->ini->sections.count,
                sizeof *section, compare_lines);
    names_refuse("body", name, linking->names, scene->bodies.count, linking->error);
    return error_at(linking->error, scene->file, ini_line_of(section, key), "%s",
                    linking->error->message);
}

// An anchor that the file leaves out is at the position of its own body, or else of the other.
static bool resolve_joint(const Linking *linking, SceneJoint *joint) {
    const Scene *scene = linking->scene;
    if (!resolve(linking, &joint->a, joint->label.line, "to") ||
        !resolve(linking, &joint->b, joint->label.line, "body")) {
        return false;
    }
    if (joint->b.index == NO_BODY || joint->a.index == joint->b.index) {
        return error_at(linking->error, scene->file, joint->label.line,
                        "a joint ties a body to another, or to the world");
    }
    if (!vec3_is_finite(joint->anchor_b)) {
        joint->anchor_b = scene->bodies.items[joint->b.index].place.position;
    }
    if (!vec3_is_finite(joint->anchor_a)) {
        joint->anchor_a = joint->a.index != NO_BODY
                              ? scene->bodies.items[joint->a.index].place.position
                              : joint->anchor_b;
    }
    return true;
}

static int line_of_lesson(const Ini *ini) {
    for (int i = 0; i < ini->sections.count; i++) {
        if (names_match(ini->sections.items[i].kind, "lesson")) {
            return ini->sections.items[i].line;
        }
    }
    return 0;
}

static bool resolve_all(const Linking *linking) {
    Scene *scene = linking->scene;
    bool is_sound =
        resolve(linking, &scene->lesson.selected, line_of_lesson(linking->ini), "select");
    for (int i = 0; is_sound && i < scene->joints.count; i++) {
        is_sound = resolve_joint(linking, &scene->joints.items[i]);
    }
    for (int i = 0; is_sound && i < scene->forces.count; i++) {
        SceneForce *force = &scene->forces.items[i];
        is_sound = resolve(linking, &force->body, force->label.line, "body");
    }
    for (int i = 0; is_sound && i < scene->curves.count; i++) {
        SceneCurve *curve = &scene->curves.items[i];
        is_sound = resolve(linking, &curve->body, curve->label.line, "body") &&
                   resolve(linking, &curve->against, curve->label.line, "against");
    }
    for (int i = 0; is_sound && i < scene->crowds.count; i++) {
        SceneCrowd *crowd = &scene->crowds.items[i];
        is_sound = resolve(linking, &crowd->quarry, crowd->label.line, "quarry");
    }
    return is_sound;
}

bool scene_resolve_links(Scene *scene, const Ini *ini, Error *error) {
    Linking linking = {scene, ini, NEW(const char *, scene->bodies.count), error};
    for (int i = 0; i < scene->bodies.count; i++) {
        linking.names[i] = scene->bodies.items[i].label.name;
    }
    qsort(linking.names, (size_t)scene->bodies.count, sizeof *linking.names, compare_names);
    bool is_sound = check_names_differ(&linking) && resolve_all(&linking);
    free(linking.names);
    return is_sound;
}
