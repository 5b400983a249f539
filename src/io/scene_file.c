// Reads a scene file: its sections in order, and then the links between them.
#include "io/scene_file.h"

#include "base/hash.h"
#include "io/nav_level.h"
#include "io/parse.h"
#include "io/scene_keys.h"
#include "level/formula.h"

// ---- Links
// Once a whole scene has been read, finds the bodies that its other sections name.

typedef struct Linker {
    Scene *scene;
    const Ini *ini;
    const char **names; // Into the bodies themselves, sorted.
    Error *error;
} Linker;

static int compare_names(const void *a, const void *b) {
    return compare_ignoring_case(*(const char *const *)a, *(const char *const *)b);
}

// A body's name is its first member.
static const SceneBody *body_of(const char *name) {
    return (const void *)name;
}

static bool check_names_differ(const Linker *linker) {
    for (int i = 1; i < linker->scene->bodies.count; i++) {
        if (compare_names(&linker->names[i - 1], &linker->names[i]) == 0) {
            int one = body_of(linker->names[i - 1])->label.line;
            int other = body_of(linker->names[i])->label.line;
            return error_at(linker->error, linker->scene->file, max_int(one, other),
                            "there is already a body called \"%s\", on line %d", linker->names[i],
                            min_int(one, other));
        }
    }
    return true;
}

// `heading` is the line of the section whose `key` gave the name.
static bool resolve(const Linker *linker, BodyLink *link, int heading, const char *key) {
    const Scene *scene = linker->scene;
    const char *name = link->name;
    const char **found =
        bsearch(&name, linker->names, (size_t)scene->bodies.count, sizeof name, compare_names);
    link->index = found != NULL ? (int)(body_of(*found) - scene->bodies.items) : NO_BODY;
    if (found != NULL || name[0] == '\0') {
        return true;
    }
    const IniSection *section = scene_section_at(linker->ini, heading);
    names_refuse("body", name, linker->names, scene->bodies.count, linker->error);
    return error_at(linker->error, scene->file, ini_line_of(section, key), "%s",
                    linker->error->message);
}

// An anchor that the file leaves out is at the position of its own body, or else of the other.
// A slider has only its hook.
static bool resolve_joint(const Linker *linker, SceneJoint *joint) {
    const Scene *scene = linker->scene;
    if (!resolve(linker, &joint->a, joint->label.line, "to") ||
        !resolve(linker, &joint->b, joint->label.line, "body")) {
        return false;
    }
    if (joint->b.index == NO_BODY || joint->a.index == joint->b.index) {
        return error_at(linker->error, scene->file, joint->label.line,
                        "a joint ties a body to another, or to the world");
    }
    if (!vec3_is_finite(joint->anchor_b)) {
        joint->anchor_b = scene->bodies.items[joint->b.index].place.position;
    }
    if (!vec3_is_finite(joint->anchor_a) && joint->type != SCENE_SLIDER) {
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

static bool resolve_all(const Linker *linker) {
    Scene *scene = linker->scene;
    bool is_valid = resolve(linker, &scene->lesson.selected, line_of_lesson(linker->ini), "select");
    for (int i = 0; is_valid && i < scene->bodies.count; i++) {
        SceneBody *body = &scene->bodies.items[i];
        is_valid = body->passes_through.name[0] == '\0' ||
                   resolve(linker, &body->passes_through, body->label.line, "passes_through");
    }
    for (int i = 0; is_valid && i < scene->joints.count; i++) {
        is_valid = resolve_joint(linker, &scene->joints.items[i]);
    }
    for (int i = 0; is_valid && i < scene->moves.count; i++) {
        SceneMove *move = &scene->moves.items[i];
        is_valid = resolve(linker, &move->body, move->label.line, "body");
    }
    for (int i = 0; is_valid && i < scene->forces.count; i++) {
        SceneForce *force = &scene->forces.items[i];
        is_valid = resolve(linker, &force->body, force->label.line, "body");
    }
    for (int i = 0; is_valid && i < scene->curves.count; i++) {
        SceneCurve *curve = &scene->curves.items[i];
        is_valid = resolve(linker, &curve->body, curve->label.line, "body") &&
                   resolve(linker, &curve->against, curve->label.line, "against");
    }
    for (int i = 0; is_valid && i < scene->crowds.count; i++) {
        SceneCrowd *crowd = &scene->crowds.items[i];
        is_valid = resolve(linker, &crowd->quarry, crowd->label.line, "quarry");
    }
    return is_valid;
}

// Sets the index of every BodyLink. Refuses two bodies of one name, and a name that no body has.
static bool resolve_links(Scene *scene, const Ini *ini, Error *error) {
    Linker linker = {scene, ini, NEW(const char *, scene->bodies.count), error};
    for (int i = 0; i < scene->bodies.count; i++) {
        linker.names[i] = scene->bodies.items[i].label.name;
    }
    qsort(linker.names, (size_t)scene->bodies.count, sizeof *linker.names, compare_names);
    bool is_valid = check_names_differ(&linker) && resolve_all(&linker);
    free(linker.names);
    return is_valid;
}

// ---- Sections

const FileKind SCENE_FILES = {"scene", "scenes", ".ini"};

static bool read_world(Scene *scene, const IniSection *section, Error *error) {
    return keys_read(&WORLD_KEYS, section, &scene->settings, error);
}

static bool read_lesson(Scene *scene, const IniSection *section, Error *error) {
    LessonRecord record = {.lesson = scene->lesson};
    if (!keys_read(&LESSON_KEYS, section, &record, error)) {
        return false;
    }
    char *rest = NULL;
    for (char *word = strtok_r(record.overlays, " ,", &rest); word;
         word = strtok_r(NULL, " ,", &rest)) {
        int overlay = names_find(word, SCENE_OVERLAY_NAMES, SHOW_COUNT);
        if (overlay < 0) {
            names_refuse("overlay", word, SCENE_OVERLAY_NAMES, SHOW_COUNT, error);
            return scene_refuse_key(section, "show", error->message, error);
        }
        record.lesson.overlays |= 1U << overlay;
    }
    scene->lesson = record.lesson;
    return true;
}

static bool read_floor(Scene *scene, const IniSection *section, Error *error) {
    SceneFloor *floor = &scene->floor;
    floor->exists = true;
    return keys_read(&FLOOR_KEYS, section, floor, error) &&
           ((floor->min.x < floor->max.x && floor->min.y < floor->max.y) ||
            scene_refuse_key(section, "bounds",
                             "bounds are min x, min z, max x, max z, and must enclose some floor",
                             error)) &&
           (floor->agent.climb < floor->agent.height ||
            scene_refuse_key(section, "climb", "the climb must be less than the height", error));
}

static bool read_route(Scene *scene, const IniSection *section, Error *error) {
    scene->route.exists = true;
    return keys_read(&ROUTE_KEYS, section, &scene->route, error);
}

// The sliders have been read before all else.
static bool pass_over(Scene *scene, const IniSection *section, Error *error) {
    (void)scene;
    (void)section;
    (void)error;
    return true;
}

static bool read_curve(Scene *scene, const IniSection *section, Error *error) {
    if (scene->curves.count == MAX_SCENE_CURVES) {
        return error_at(error, section->file, section->line, "more curves than the limit of %d",
                        MAX_SCENE_CURVES);
    }
    ARRAY_PUSH(&scene->curves, scene_curve_defaults());
    SceneCurve *curve = &ARRAY_LAST(&scene->curves);
    FormulaScope scope = {FORMULA_OF_CURVE, scene, .where = curve->where};
    return scene_read_label(&curve->label, section, scene->curves.count, error) &&
           keys_read(&CURVE_KEYS, section, curve, error) &&
           scene_check_formula(section, "where", "0", scope, error) &&
           scene_check_formula(section, "measure", curve->measure, scope, error) &&
           (curve->theory[0] == '\0' ||
            scene_check_formula(section, "theory", curve->theory, scope, error)) &&
           (curve->across[0] == '\0' ||
            scene_check_formula(section, "across", curve->across, scope, error));
}

static bool read_crowd(Scene *scene, const IniSection *section, Error *error) {
    ARRAY_PUSH(&scene->crowds, scene_crowd_defaults());
    SceneCrowd *crowd = &ARRAY_LAST(&scene->crowds);
    if (!scene_read_label(&crowd->label, section, scene->crowds.count, error) ||
        !keys_read(&CROWD_KEYS, section, crowd, error)) {
        return false;
    }
    int agents = 0;
    for (int i = 0; i < scene->crowds.count; i++) {
        agents += scene->crowds.items[i].count;
    }
    return agents <= MAX_SCENE_AGENTS ||
           error_at(error, section->file, section->line, "more agents than the limit of %d",
                    MAX_SCENE_AGENTS);
}

static const struct {
    const char *kind;
    bool (*read)(Scene *scene, const IniSection *section, Error *error);
    bool is_single;
    bool needs_floor;
} SECTIONS[] = {
    {"body", scene_read_body},
    {"part", scene_read_part},
    {"particle", scene_read_body},
    {"craft", scene_read_body},
    {"joint", scene_read_joint},
    {"change", scene_read_change},
    {"move", scene_read_move},
    {"force", scene_read_force},
    {"slider", pass_over},
    {"curve", read_curve},
    {"world", read_world, .is_single = true},
    {"lesson", read_lesson, .is_single = true},
    {"nav", read_floor, .is_single = true},
    {"path", read_route, .is_single = true, .needs_floor = true},
    {"crowd", read_crowd, .needs_floor = true},
};

enum { SECTION_KINDS = COUNT_OF(SECTIONS) };

// `seen` holds the line of the last section of each kind.
static bool read_section(Scene *scene, const IniSection *section, int *seen, Error *error) {
    const char *kinds[SECTION_KINDS];
    for (int i = 0; i < SECTION_KINDS; i++) {
        kinds[i] = SECTIONS[i].kind;
    }
    int kind = names_find(section->kind, kinds, SECTION_KINDS);
    if (kind >= 0 && !(SECTIONS[kind].is_single && seen[kind] > 0)) {
        seen[kind] = section->line;
        return SECTIONS[kind].read(scene, section, error);
    }
    if (kind >= 0) {
        error_set(error, "there is already a [%s], on line %d", kinds[kind], seen[kind]);
    } else if (section->kind[0] == '\0') {
        error_set(error, "a heading such as [world] or [body NAME] must come first");
    } else {
        names_refuse("section", section->kind, kinds, SECTION_KINDS, error);
    }
    return error_at(error, section->file, section->line, "%s", error->message);
}

static bool read_sections(Scene *scene, const Ini *ini, Error *error) {
    int seen[SECTION_KINDS] = {0};
    for (int i = 0; i < ini->sections.count; i++) {
        if (!read_section(scene, &ini->sections.items[i], seen, error)) {
            return false;
        }
    }
    for (int kind = 0; kind < SECTION_KINDS; kind++) {
        if (seen[kind] > 0 && SECTIONS[kind].needs_floor && !scene->floor.exists) {
            return error_at(error, ini->file, seen[kind], "a [%s] needs a [nav] floor",
                            SECTIONS[kind].kind);
        }
    }
    return ini->sections.count > 0 ||
           error_at(error, ini->file, 0, "the scene is empty; it needs a [body NAME] or a [world]");
}

uint64_t scene_text_hash(const Text *text) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < text->lines.count; i++) {
        hash = hash_bytes(hash, text->lines.items[i], strlen(text->lines.items[i]) + 1);
    }
    return hash;
}

bool scene_read(Scene *scene, const Text *text, Error *error) {
    return scene_read_with(scene, text, (SceneNumbers){0}, error);
}

bool scene_read_with(Scene *scene, const Text *text, SceneNumbers numbers, Error *error) {
    *scene = scene_empty(text->name);
    text_copy(scene->student, sizeof scene->student,
              numbers.student != NULL ? numbers.student : "");
    scene->text_hash = scene_text_hash(text);
    Ini ini = {0};
    bool is_read = version_check(text, SCENE_VERSION, error) && ini_read(&ini, text, error) &&
                   ini_check_titles(&ini, WORLD_KEYS.fields, WORLD_KEYS.count, error) &&
                   scene_read_sliders(scene, &ini, numbers.sliders, error) &&
                   read_sections(scene, &ini, error) && resolve_links(scene, &ini, error) &&
                   scene_link_drives(scene, &ini, error) && scene_weigh_bodies(scene, &ini, error);
    ini_free(&ini);
    if (!is_read) {
        scene_free(scene);
    }
    return is_read;
}

bool scene_bytes_load(ByteArray *bytes, const char *path, Error *error) {
    return model_is_named(path) ? level_scene_compose(bytes, path, error)
                                : file_read(bytes, path, MAX_TEXT_FILE_SIZE, error);
}

bool scene_load(Scene *scene, const char *path_or_name, Error *error) {
    return scene_load_with(scene, path_or_name, (SceneNumbers){0}, error);
}

bool scene_load_with(Scene *scene, const char *path_or_name, SceneNumbers numbers, Error *error) {
    *scene = (Scene){0};
    Path path;
    ByteArray bytes = {0};
    Text text = {0};
    bool is_read = file_find(&path, path_or_name, SCENE_FILES, error) &&
                   scene_bytes_load(&bytes, path.text, error) &&
                   text_from_bytes(&text, path.text, bytes.items, (size_t)bytes.count, error) &&
                   scene_read_with(scene, &text, numbers, error);
    ARRAY_FREE(&bytes);
    text_free(&text);
    return is_read;
}
