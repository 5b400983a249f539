#include "workbench/sandbox/scene_source.h"

#include "base/hash.h"
#include "io/model_file.h"
#include "io/parse.h"
#include "io/scene_file.h"
#include "io/scene_keys.h"
#include "io/tuning_file.h"

#include <assert.h>

// ---- Revision
// First the edits are applied to a copy of the scene's description. Then each difference between
// the two descriptions becomes a change to the lines that it came from.

typedef struct Revision {
    const Scene *old; // As it was read, followed by the bodies and crowds described since.
    Scene new;        // With the same indices.
    bool *has_body;   // By body: whether the new scene has it.
    bool *has_crowd;  // Likewise.
    const Tuning *tuning;
    const char *path;
    Ini ini; // The original text, parsed.
    Document document;
} Revision;

// ---- From edits to a description

// The craft keeps its own tweaks, and gains one for each other figure that is not the table's.
static void tune_craft(Revision *revision, int body, const CraftSpec *spec) {
    SceneCraft old = revision->old->bodies.items[body].craft;
    SceneCraft *new = &revision->new.bodies.items[body].craft;
    const char *standard = (const char *)tuning_craft(revision->tuning, old.variant);
    new->first_tweak = revision->new.tweaks.count;
    for (size_t at = offsetof(CraftSpec, mass); at < sizeof *spec; at += sizeof(float)) {
        SceneTweak tweak = {.offset = at};
        memcpy(&tweak.value, (const char *)spec + at, sizeof tweak.value);
        bool is_given = memcmp((const char *)spec + at, standard + at, sizeof tweak.value) != 0;
        for (int i = 0; i < old.tweak_count; i++) {
            is_given |= revision->old->tweaks.items[old.first_tweak + i].offset == at;
        }
        if (is_given) {
            ARRAY_PUSH(&revision->new.tweaks, tweak);
        }
    }
    new->tweak_count = revision->new.tweaks.count - new->first_tweak;
}

static void edit_body(SceneBody *body, const SceneEdit *edit) {
    if (edit->kind == EDIT_PROPERTIES) {
        body->properties = edit->properties;
    } else if (edit->kind == EDIT_LAUNCH) {
        body->velocity = scene_edit_merge(body->velocity, edit->launch.velocity);
        body->spin = scene_edit_merge(body->spin, edit->launch.spin);
    } else if (edit->kind == EDIT_PLACE) {
        Vec3 position = scene_edit_merge(body->place.position, edit->pose.position);
        body->place = isnan(edit->pose.rotation.w) ? body->place : scene_place_of(edit->pose);
        body->place.position = position;
    }
}

static void apply_edit(Revision *revision, const SceneEdit *edit) {
    switch (edit->kind) {
    case EDIT_ENTER:
    case EDIT_REMOVE:
        revision->has_body[edit->body] = edit->kind == EDIT_ENTER;
        break;
    case EDIT_SEND_CROWD:
        revision->has_crowd[edit->body] = true;
        break;
    case EDIT_SETTINGS:
        revision->new.settings = edit->settings;
        break;
    case EDIT_ROUTE:
        revision->new.route = edit->route;
        break;
    case EDIT_TUNE:
        tune_craft(revision, edit->body, &edit->spec);
        break;
    default:
        edit_body(&revision->new.bodies.items[edit->body], edit);
    }
}

static void apply_edits(Revision *revision, const StampedEdits *edits) {
    Scene *scene = &revision->new;
    for (int i = 0; i < scene->bodies.count; i++) {
        revision->has_body[i] = scene->bodies.items[i].label.line > 0;
    }
    for (int i = 0; i < edits->count; i++) {
        if (history_edit_lasts(&edits->items[i])) {
            apply_edit(revision, &edits->items[i].edit);
        }
    }
    int craft_count = 0;
    for (int i = 0; i < scene->bodies.count; i++) {
        SceneBody *body = &scene->bodies.items[i];
        if (body->passes_through.index != NO_BODY &&
            !revision->has_body[body->passes_through.index]) {
            body->passes_through = (BodyLink){.index = NO_BODY};
        }
        // A file may not give a static body any motion, nor hold a craft that found no room.
        if (body->properties.is_static) {
            body->properties.is_kinematic = false;
            body->velocity = body->spin = VEC3_ZERO;
        }
        if (revision->has_body[i] && body->role == SCENE_CRAFT) {
            revision->has_body[i] = ++craft_count <= MAX_CRAFT;
        }
    }
}

// ---- Keys and sections

static const IniSection *section_of(const Revision *revision, const SceneLabel *label) {
    const IniSection *section = scene_section_at(&revision->ini, label->line);
    assert(section != NULL);
    return section;
}

// NULL if there is no section of this kind.
static const IniSection *find_section(const Revision *revision, const Keys *keys) {
    for (int i = 0; i < revision->ini.sections.count; i++) {
        if (names_match(revision->ini.sections.items[i].kind, keys->section)) {
            return &revision->ini.sections.items[i];
        }
    }
    return NULL;
}

// The key keeps the spelling that the user gave it, which may be an alias.
static void set_field(Revision *revision, const IniSection *section, const Field *field,
                      const void *record) {
    char value[FIELD_TEXT_SIZE];
    field_print(field, record, value);
    bool is_given = false;
    for (int i = 0; i < section->entries.count; i++) {
        if (fields_find(field, 1, section->entries.items[i].key) == 0) {
            document_set_value(&revision->document, section->entries.items[i].line, value);
            is_given = true;
        }
    }
    if (!is_given) {
        document_set_key(&revision->document, section, field->name, value);
    }
}

static void set_changed_fields(Revision *revision, const IniSection *section, const Keys *keys,
                               const void *old, const void *new) {
    for (int i = 0; i < keys->count; i++) {
        if (!field_is_equal(&keys->fields[i], old, new)) {
            set_field(revision, section, &keys->fields[i], new);
        }
    }
}

static bool fields_differ(const Keys *keys, const void *old, const void *new) {
    for (int i = 0; i < keys->count; i++) {
        if (!field_is_equal(&keys->fields[i], old, new)) {
            return true;
        }
    }
    return false;
}

static void append_section(Revision *revision, const Keys *keys, const void *record,
                           const void *defaults) {
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    ini_write_heading(file, keys->section, "");
    ini_write_fields(file, keys->fields, keys->count, record, defaults);
    fclose(file);
    document_insert(&revision->document, document_line_count(&revision->document), text);
    free(text);
}

// For a section that a scene has at most once.
static void revise_single(Revision *revision, const Keys *keys, const void *old, const void *new) {
    const IniSection *section = find_section(revision, keys);
    if (section != NULL) {
        set_changed_fields(revision, section, keys, old, new);
    } else if (fields_differ(keys, old, new)) {
        append_section(revision, keys, new, old);
    }
}

// ---- Bodies

static void insert_body(Revision *revision, int line, int body) {
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    scene_write_body(file, &revision->new, &revision->new.bodies.items[body], revision->path);
    fclose(file);
    document_insert(&revision->document, line, text);
    free(text);
}

// A body's heading is followed by those of its parts.
static const IniSection *last_section_of(const Revision *revision, int body) {
    const SceneBody *description = &revision->old->bodies.items[body];
    const IniSection *section = section_of(revision, &description->label);
    const IniSection *last = section;
    for (int parts = 0; parts < description->shape.part_count;) {
        parts += names_match((++last)->kind, PART_KEYS.section);
    }
    return last;
}

static void remove_body(Revision *revision, int body) {
    const IniSection *section = section_of(revision, &revision->old->bodies.items[body].label);
    document_remove_section(&revision->document, section);
    for (const IniSection *last = last_section_of(revision, body); last > section; last--) {
        if (names_match(last->kind, PART_KEYS.section)) {
            document_remove_section(&revision->document, last);
        }
    }
}

static void revise_tweaks(Revision *revision, const IniSection *section, SceneCraft old,
                          SceneCraft new) {
    const TableFormat *table = &TUNING_FORMATS[TABLE_CRAFT];
    for (int i = 0; i < new.tweak_count; i++) {
        SceneTweak tweak = revision->new.tweaks.items[new.first_tweak + i];
        bool is_same = false;
        for (int j = 0; j < old.tweak_count; j++) {
            SceneTweak given = revision->old->tweaks.items[old.first_tweak + j];
            is_same |= given.offset == tweak.offset && given.value == tweak.value;
        }
        for (int column = 0; !is_same && column < table->field_count; column++) {
            Field field = table->fields[column];
            if (field.offset == tweak.offset) {
                field.offset = offsetof(SceneTweak, value);
                set_field(revision, section, &field, &tweak);
            }
        }
    }
}

static void revise_body(Revision *revision, const IniSection *section, int body) {
    BodyRecord old = {revision->old->bodies.items[body]};
    BodyRecord new = {revision->new.bodies.items[body]};
    if (ini_find(section, "static_friction") == NULL) {
        old.body.properties.static_friction = new.body.properties.friction; // Its default.
    }
    set_changed_fields(revision, section, &BODY_KEYS[old.body.role], &old, &new);
    revise_tweaks(revision, section, old.body.craft, new.body.craft);
    if (old.body.properties.mass != new.body.properties.mass) {
        document_set_key(&revision->document, section, "density", NULL);
    }
    // A new position or velocity is exact, and must not be scattered again.
    if (vec3_distance(old.body.place.position, new.body.place.position) > 0) {
        document_set_key(&revision->document, section, "jitter", NULL);
    }
    if (vec3_distance(old.body.velocity, new.body.velocity) > 0) {
        document_set_key(&revision->document, section, "scatter", NULL);
    }
}

static bool is_untouched(const Revision *revision, int body) {
    BodyRecord old = {revision->old->bodies.items[body]};
    BodyRecord new = {revision->new.bodies.items[body]};
    return revision->has_body[body] && !fields_differ(&BODY_KEYS[old.body.role], &old, &new);
}

// The `repeat` stays. It omits each copy that was deleted or changed, and a changed one follows
// in a section of its own, under the name that it had.
static void revise_copies(Revision *revision, const IniSection *section, int first, int end) {
    bool is_any_left = false;
    for (int body = first; body < end; body++) {
        is_any_left |= is_untouched(revision, body);
    }
    if (!is_any_left) {
        remove_body(revision, first);
    }
    for (int body = first; is_any_left && body < end; body++) {
        if (!is_untouched(revision, body)) {
            const char *number = strrchr(revision->old->bodies.items[body].label.name, ' ') + 1;
            document_insert_entry(&revision->document, document_section_end(section), "omit",
                                  number);
        }
    }
    for (int body = first; body < end; body++) {
        if (revision->has_body[body] && !is_untouched(revision, body)) {
            insert_body(revision, document_section_end(last_section_of(revision, first)), body);
        }
    }
}

// A body's place in the list gives it its name and its seed, where the file does not. Before that
// place changes, they are written down.
static void pin_defaults(Revision *revision, const IniSection *section, int body) {
    char text[3 * NAME_SIZE];
    if (section->name[0] == '\0') {
        snprintf(text, sizeof text, "[%s %.16s %d]", section->kind, section->kind, body + 1);
        document_remove_line(&revision->document, section->line);
        document_insert(&revision->document, section->line, text);
    }
    bool is_random = ini_find(section, "jitter") != NULL || ini_find(section, "scatter") != NULL;
    if (is_random && ini_find(section, "seed") == NULL) {
        snprintf(text, sizeof text, "%d", body);
        document_set_key(&revision->document, section, "seed", text);
    }
}

// Revises the bodies from `first` to before `end`, which one section made.
static void revise_section(Revision *revision, int first, int end, bool has_moved_up) {
    const IniSection *section = section_of(revision, &revision->old->bodies.items[first].label);
    bool is_repeated = end - first > 1 || ini_find(section, "omit") != NULL;
    bool is_kept = false;
    for (int body = first; body < end; body++) {
        is_kept |= is_repeated ? is_untouched(revision, body) : revision->has_body[body];
    }
    if (is_kept && has_moved_up) {
        pin_defaults(revision, section, first);
    }
    if (is_repeated) {
        revise_copies(revision, section, first, end);
    } else if (is_kept) {
        revise_body(revision, section, first);
    } else {
        remove_body(revision, first);
    }
}

static void revise_bodies(Revision *revision) {
    const SceneBody *bodies = revision->old->bodies.items;
    bool is_any_removed = false;
    for (int first = 0, end = 0; first < revision->old->bodies.count; first = end) {
        int line = bodies[first].label.line;
        bool has_moved_up = is_any_removed;
        while (end < revision->old->bodies.count && bodies[end].label.line == line) {
            is_any_removed |= !revision->has_body[end++];
        }
        if (line > 0) {
            revise_section(revision, first, end, has_moved_up);
        }
    }
}

// ---- What refers to bodies

static bool is_broken(const Revision *revision, BodyLink link) {
    return link.index != NO_BODY && !revision->has_body[link.index];
}

// It cannot stay without its body, but the user did not delete it, so it is kept as a comment.
static void comment_out(Revision *revision, const SceneLabel *label) {
    const IniSection *section = section_of(revision, label);
    document_comment_out(&revision->document, section->line);
    for (int i = 0; i < section->entries.count; i++) {
        document_comment_out(&revision->document, section->entries.items[i].line);
    }
}

static void drop_broken_key(Revision *revision, const IniSection *section, const char *key,
                            BodyLink link) {
    if (is_broken(revision, link)) {
        document_set_key(&revision->document, section, key, NULL);
    }
}

// An anchor is given in the world's axes, and goes along with its body.
static Vec3 moved_anchor(const Revision *revision, BodyLink link, Vec3 anchor) {
    if (link.index == NO_BODY) {
        return anchor;
    }
    Vec3 from = revision->old->bodies.items[link.index].place.position;
    Vec3 to = revision->new.bodies.items[link.index].place.position;
    return vec3_distance(from, to) > 0 ? vec3_add(to, vec3_sub(anchor, from)) : anchor;
}

static float span_of(const SceneJoint *joint) {
    if (joint->type == SCENE_PULLEY) {
        return vec3_distance(joint->anchor_a, joint->anchor_wheel) +
               joint->ratio * vec3_distance(joint->anchor_b, joint->hook_wheel);
    }
    return vec3_distance(joint->anchor_a, joint->anchor_b);
}

// What the file leaves out follows from the bodies' positions (see resolve_joint), so it is written
// only where that would now give another joint.
static void revise_joint(Revision *revision, const SceneJoint *joint) {
    const IniSection *section = section_of(revision, &joint->label);
    SceneJoint old = *joint;
    SceneJoint new = *joint;
    new.anchor_a = moved_anchor(revision, joint->a, joint->anchor_a);
    new.anchor_b = moved_anchor(revision, joint->b, joint->anchor_b);
    if (scene_joint_has_length(joint->type) && joint->length < 0 &&
        span_of(&new) != span_of(joint)) {
        new.length = span_of(joint);
    }
    if (ini_find(section, "hook") == NULL) {
        old.anchor_b = new.anchor_b;
    }
    if (joint->type == SCENE_SLIDER) {
        old.anchor_a = new.anchor_a;
    } else if (ini_find(section, "anchor") == NULL) {
        old.anchor_a = joint->a.index != NO_BODY ? new.anchor_a : new.anchor_b;
    }
    set_changed_fields(revision, section, &JOINT_KEYS, &old, &new);
}

static bool has_lost_joint(const Revision *revision, JointLink link) {
    const SceneJoint *joints = revision->old->joints.items;
    return link.index != NO_JOINT &&
           (is_broken(revision, joints[link.index].a) || is_broken(revision, joints[link.index].b));
}

static void revise_drives(Revision *revision) {
    const Scene *scene = revision->old;
    for (int i = 0; i < scene->changes.count; i++) {
        if (has_lost_joint(revision, scene->changes.items[i].joint)) {
            comment_out(revision, &scene->changes.items[i].label);
        }
    }
    for (int i = 0; i < scene->moves.count; i++) {
        const SceneMove *move = &scene->moves.items[i];
        if (is_broken(revision, move->body) ||
            !revision->new.bodies.items[move->body.index].properties.is_kinematic) {
            comment_out(revision, &move->label);
        }
    }
}

static void revise_links(Revision *revision) {
    const Scene *scene = revision->old;
    drop_broken_key(revision, find_section(revision, &LESSON_KEYS), "select",
                    scene->lesson.selected);
    for (int i = 0; i < scene->joints.count; i++) {
        const SceneJoint *joint = &scene->joints.items[i];
        if (is_broken(revision, joint->a) || is_broken(revision, joint->b)) {
            comment_out(revision, &joint->label);
        } else {
            revise_joint(revision, joint);
        }
    }
    revise_drives(revision);
    for (int i = 0; i < scene->forces.count; i++) {
        if (is_broken(revision, scene->forces.items[i].body)) {
            comment_out(revision, &scene->forces.items[i].label);
        }
    }
    for (int i = 0; i < scene->curves.count; i++) {
        const SceneCurve *curve = &scene->curves.items[i];
        if (is_broken(revision, curve->body) || has_lost_joint(revision, curve->joint)) {
            comment_out(revision, &curve->label);
        } else {
            drop_broken_key(revision, section_of(revision, &curve->label), "against",
                            curve->against);
        }
    }
    for (int i = 0; i < scene->crowds.count && scene->crowds.items[i].label.line > 0; i++) {
        const SceneCrowd *crowd = &scene->crowds.items[i];
        drop_broken_key(revision, section_of(revision, &crowd->label), "quarry", crowd->quarry);
    }
}

// ---- The whole text

// A model is named from the scene's folder, so a copy in another folder needs another name for it.
static void rename_models(Revision *revision) {
    for (int i = 0; i < revision->ini.sections.count; i++) {
        const IniSection *section = &revision->ini.sections.items[i];
        const IniEntry *entry = ini_find(section, "file");
        if (entry == NULL || entry->value[0] == '\0') {
            continue;
        }
        const char *path = revision->path;
        Path meant = scene_model_name(path_beside(revision->old->file, entry->value).text, path);
        Path found = scene_model_name(path_beside(path, entry->value).text, path);
        if (strcmp(meant.text, found.text) != 0) {
            document_set_key(&revision->document, section, "file", meant.text);
        }
    }
}

static void append_additions(Revision *revision) {
    const Scene *scene = &revision->new;
    for (int i = 0; i < scene->bodies.count; i++) {
        if (revision->has_body[i] && scene->bodies.items[i].label.line == 0) {
            insert_body(revision, document_line_count(&revision->document), i);
        }
    }
    SceneCrowd defaults = scene_crowd_defaults();
    for (int i = 0; i < scene->crowds.count; i++) {
        if (revision->has_crowd[i]) {
            append_section(revision, &CROWD_KEYS, &scene->crowds.items[i], &defaults);
        }
    }
}

// Lines that go after the last one appear in the order of these calls, so new keys for the last
// section must come before any new section.
static void revise_text(Revision *revision) {
    const Scene *old = revision->old;
    const Scene *new = &revision->new;
    rename_models(revision);
    revise_bodies(revision);
    revise_links(revision);
    if (find_section(revision, &WORLD_KEYS) != NULL) {
        revise_single(revision, &WORLD_KEYS, &old->settings, &new->settings);
        revise_single(revision, &ROUTE_KEYS, &old->route, &new->route);
    } else {
        revise_single(revision, &ROUTE_KEYS, &old->route, &new->route);
        revise_single(revision, &WORLD_KEYS, &old->settings, &new->settings);
    }
    append_additions(revision);
}

Document revision_write(const Document *original, const History *history, const char *path) {
    const Scene *scene = &history->world->scene;
    Revision revision = {.old = scene,
                         .new = scene_copy(scene),
                         .has_body = NEW(bool, scene->bodies.count),
                         .has_crowd = NEW(bool, scene->crowds.count),
                         .tuning = &history->world->engine->tuning,
                         .path = path,
                         .document = document_copy(original)};
    Error ignored; // The scene was read from this very text.
    document_parse(original, scene->file, &revision.ini, &ignored);
    apply_edits(&revision, &history->timeline.edits);
    revise_text(&revision);
    document_commit(&revision.document);
    ini_free(&revision.ini);
    scene_free(&revision.new);
    free(revision.has_body);
    free(revision.has_crowd);
    return revision.document;
}

// ---- Scene source

static bool load_level_scene(Document *document, const char *path, Error *error) {
    ByteArray bytes;
    if (!scene_bytes_load(&bytes, path, error)) {
        return false;
    }
    *document = document_from_bytes(bytes.items, (size_t)bytes.count);
    ARRAY_FREE(&bytes);
    return true;
}

bool source_load(SceneSource *source, const char *path, Error *error) {
    *source = (SceneSource){.path = path_format("%s", path), .stamp = file_info(path)};
    if (!(model_is_named(path) ? load_level_scene : document_load)(&source->original, path,
                                                                   error)) {
        return false;
    }
    source->saved = document_copy(&source->original);
    return true;
}

void source_free(SceneSource *source) {
    document_free(&source->original);
    document_free(&source->saved);
}

bool source_read_scene(Scene *scene, const Document *document, const char *path, Error *error) {
    *scene = (Scene){0};
    Text text;
    bool is_read = document_text(document, path, &text, error) && scene_read(scene, &text, error);
    text_free(&text);
    return is_read;
}

bool source_matches(const SceneSource *source, const Scene *scene) {
    Text text;
    Error ignored;
    bool matches = document_text(&source->original, source->path.text, &text, &ignored) &&
                   scene_text_hash(&text) == scene->text_hash;
    text_free(&text);
    return matches;
}

bool source_is_unsaved(const SceneSource *source, const Session *session) {
    return history_work_mark(&session->history) != source->saved_mark;
}

bool source_is_built_in(const SceneSource *source) {
    Path folder = data_path("models/scenes/");
    return strncmp(source->path.text, folder.text, strlen(folder.text)) == 0;
}

bool source_is_read_only(const SceneSource *source) {
    return source_is_built_in(source) || model_is_named(source->path.text);
}

bool source_is_at(const SceneSource *source, const char *path) {
    return path_is_same_file(source->path.text, path);
}

Path source_path_for(const char *name_or_path) {
    if (strchr(name_or_path, '/') != NULL || path_has_extension(name_or_path, ".ini")) {
        return path_format("%s", name_or_path);
    }
    return user_path(USER_DATA, path_format("scenes/%s.ini", name_or_path).text);
}

// The text is read back first, so that a file that opens is never replaced by one that does not.
bool source_save(SceneSource *source, const Session *session, Path path, Error *error) {
    Document revised = revision_write(&source->original, &session->history, path.text);
    Scene scene = {0};
    bool is_saved = folders_make_for(path.text, error) &&
                    (source_read_scene(&scene, &revised, path.text, error) ||
                     error_set(error, "Not saved, as it would not open: %s", error->message)) &&
                    document_save(&revised, path.text, error);
    scene_free(&scene);
    if (!is_saved) {
        document_free(&revised);
        return false;
    }
    document_free(&source->saved);
    source->saved = revised;
    source->path = path;
    source->saved_mark = history_work_mark(&session->history);
    return true;
}

bool source_has_conflict(const SceneSource *source) {
    return document_differs_from_file(&source->saved, source->path.text);
}

bool source_was_changed(SceneSource *source) {
    FileInfo old = source->stamp;
    FileInfo now = file_info(source->path.text);
    // Some editors take the file away, or empty it, for a moment as they save.
    if (now.size == 0) {
        return false;
    }
    source->stamp = now;
    bool was_written = now.size != old.size || now.modified != old.modified;
    return was_written && source_has_conflict(source);
}

void source_recover(SceneSource *source, Document recovered, const char *autosave_path) {
    document_free(&source->original);
    source->original = recovered;
    if (file_info(source->path.text).modified > file_info(autosave_path).modified) {
        document_free(&source->saved);
        source->saved = document_copy(&recovered);
    }
}

// The hash keeps apart two scenes of one name in different folders. A built-in scene has none,
// so that its work is found wherever Hover is installed next.
Path source_autosave_pattern(const SceneSource *source) {
    if (source_is_built_in(source)) {
        return path_format("autosave/scenes/%s", path_base_name(source->path.text));
    }
    Path whole = path_resolve(source->path.text);
    uint32_t hash = (uint32_t)hash_bytes(HASH_START, whole.text, strlen(whole.text));
    return path_format("autosave/scenes/%s-%08x.ini", path_stem(whole.text).text, hash);
}

Path source_export_path(const SceneSource *source, const char *extension) {
    Path stem = path_stem(source->path.text);
    for (int number = 1;; number++) {
        Path name = path_format("exports/%s-%d%s", stem.text, number, extension);
        Path path = user_path(USER_DATA, name.text);
        if (!path_exists(path.text)) {
            return path;
        }
    }
}
