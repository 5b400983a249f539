// The keys of each kind of section in a scene file, and the reading of its bodies.
#pragma once

#include "io/ini.h"
#include "level/formula.h"

// ---- Keys, for the reader and the writer

#define SCENE_VERSION ((FileVersion){"scene", 2})

typedef struct Keys {
    const char *section;
    const Field *fields;
    int count;
} Keys;

// Where a hull or a mesh comes from.
typedef struct ModelReference {
    char file[SCENE_PATH_SIZE];
    float scale;
} ModelReference;

// Many copies of one body, on a grid.
typedef struct Repetition {
    Vec3 counts;
    Vec3 spacing;  // m
    float jitter;  // m by which each may stand off its place
    float scatter; // m/s that may be added to each one's velocity
    int seed;      // Of those two; negative means the number of bodies above.
} Repetition;

// What the keys of a section set, where that is more than the description itself.
typedef struct BodyRecord {
    SceneBody body;
    ModelReference source;
    Repetition repetition;
    char locks[NAME_SIZE];
} BodyRecord;

typedef struct PartRecord {
    ScenePart part;
    ModelReference source;
} PartRecord;

typedef struct LessonRecord {
    SceneLesson lesson;
    char overlays[SCENE_PROSE_SIZE];
} LessonRecord;

extern const Keys BODY_KEYS[]; // By SceneRole; each sets a BodyRecord.
extern const Keys PART_KEYS, MESH_PART_KEYS, LESSON_KEYS;
extern const Keys WORLD_KEYS, FLOOR_KEYS, ROUTE_KEYS, JOINT_KEYS, CHANGE_KEYS, MOVE_KEYS,
    FORCE_KEYS, SLIDER_KEYS, CURVE_KEYS, CROWD_KEYS;

BodyRecord body_record_defaults(SceneRole role);
PartRecord part_record_defaults(void);

static inline bool keys_read(const Keys *keys, const IniSection *section, void *record,
                             Error *error) {
    return ini_read_fields(section, keys->fields, keys->count, record, error);
}

// ---- The sections that make bodies

// [body], [particle] or [craft].
bool scene_read_body(Scene *scene, const IniSection *section, Error *error);

// [part], which joins the compound or mesh above it.
bool scene_read_part(Scene *scene, const IniSection *section, Error *error);

// Once every body has its parts, gives each that has a density its mass.
bool scene_weigh_bodies(Scene *scene, const Ini *ini, Error *error);

bool scene_check_place(ScenePlace place, const IniSection *section, Error *error);

// The section whose heading is on this line.
const IniSection *scene_section_at(const Ini *ini, int line);

// A section with no name is called by its kind and `number`.
bool scene_read_label(SceneLabel *label, const IniSection *section, int number, Error *error);

// Returns false, with the cause placed at the key's line, or else at the heading's.
bool scene_refuse_key(const IniSection *section, const char *key, const char *cause, Error *error);

// ---- The sections that join and drive bodies

bool scene_read_joint(Scene *scene, const IniSection *section, Error *error);
bool scene_read_change(Scene *scene, const IniSection *section, Error *error);
bool scene_read_move(Scene *scene, const IniSection *section, Error *error);

// Once the bodies are linked: finds the joints that changes and curves name, and checks that each
// change and move suits what it acts on.
bool scene_link_drives(Scene *scene, const Ini *ini, Error *error);

// ---- Sliders and formulas

// Before any other section is read: reads the sliders, and replaces each {formula} of them in `ini`
// with its value. `values` is NULL for those of the file, or has one for each slider, of which
// any that is not a number stays as in the file.
bool scene_read_sliders(Scene *scene, Ini *ini, const float *values, Error *error);

// [force], whose force and torque keep their formulas.
bool scene_read_force(Scene *scene, const IniSection *section, Error *error);

// Refuses the text at the line of its key.
bool scene_check_formula(const IniSection *section, const char *key, const char *text,
                         FormulaScope scope, Error *error);
