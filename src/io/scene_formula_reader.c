// Reads a scene's sliders, and the formulas in braces that stand for numbers in its other sections.
#include "base/hash.h"
#include "base/random.h"
#include "io/parse.h"
#include "io/scene_keys.h"

#include <ctype.h>

// ---- Formulas

static void explain_unknown_name(FormulaScope scope, FormulaFault *fault) {
    const char *names[MAX_SCENE_SLIDERS + QUANTITY_COUNT];
    int count = formula_quantity_count(scope.use);
    COPY_ITEMS(names, QUANTITY_NAMES, count);
    for (int i = 0; i < scope.scene->sliders.count; i++) {
        names[count++] = scope.scene->sliders.items[i].label.name;
    }
    if (count == 0) {
        error_set(&fault->error, "there is no [slider %s]", fault->unknown_name);
    } else {
        names_refuse(scope.use == FORMULA_OF_SET_UP ? "slider" : "quantity", fault->unknown_name,
                     names, count, &fault->error);
    }
}

// With every quantity 0, and each slider at its value. The error is the cause alone.
static bool work_out(const char *text, FormulaScope scope, double *value, Error *error) {
    Quantities quantities = {0};
    for (int i = 0; i < scope.scene->sliders.count; i++) {
        quantities.sliders[i] = (double)scope.scene->sliders.items[i].value;
    }
    scope.quantities = &quantities;
    FormulaFault fault;
    Formula *formula = formula_create(text, scope, &fault);
    if (formula == NULL) {
        if (fault.unknown_name[0] != '\0') {
            explain_unknown_name(scope, &fault);
        }
        return error_set(error, "%s", fault.error.message);
    }
    *value = formula_value(formula);
    formula_destroy(formula);
    return true;
}

bool scene_check_formula(const IniSection *section, const char *key, const char *text,
                         FormulaScope scope, Error *error) {
    double ignored = 0;
    return work_out(text, scope, &ignored, error) ||
           error_at(error, section->file, ini_line_of(section, key), "%s: %s", key, error->message);
}

// ---- Braces

// Gives the number that a formula stands for. `before` is the value's text up to that formula.
typedef bool BraceReader(Scene *scene, const char *formula, const char *before, double *number,
                         Error *error);

// Copies a value, with a number in place of each formula in braces.
static bool expand(Scene *scene, const char *text, BraceReader *read, char result[FIELD_TEXT_SIZE],
                   Error *error) {
    size_t used = 0;
    result[0] = '\0';
    for (; *text != '\0'; text++) {
        size_t length = strcspn(text, "}");
        if (used + NUMBER_TEXT_SIZE >= FIELD_TEXT_SIZE ||
            (*text == '{' && length > SCENE_PROSE_SIZE)) {
            return error_set(error, "it is too long");
        }
        if (*text != '{') {
            result[used++] = *text;
            result[used] = '\0';
            continue;
        }
        bool touches = (used > 0 && !strchr(" \t,;([", result[used - 1])) ||
                       (text[length] == '}' && !strchr(" \t,;)]", text[length + 1]));
        if (text[length] != '}' || touches) {
            return error_set(error,
                             "a formula goes in braces, apart from other numbers: {-2*k} 0 0");
        }
        char formula[SCENE_PROSE_SIZE];
        snprintf(formula, sizeof formula, "%.*s", (int)length - 1, text + 1);
        double number = 0;
        if (!read(scene, formula, result, &number, error)) {
            return false;
        }
        used += (size_t)print_float(result + used, (float)number);
        text += length;
    }
    return true;
}

static bool read_set_up(Scene *scene, const char *formula, const char *before, double *number,
                        Error *error) {
    (void)before;
    for (int i = 0; i < scene->sliders.count; i++) {
        SceneSlider *slider = &scene->sliders.items[i];
        slider->sets_up |= formula_mentions(formula, slider->label.name);
    }
    return work_out(formula, (FormulaScope){FORMULA_OF_SET_UP, scene}, number, error) &&
           (isfinite((float)*number) || error_set(error, "{%.80s} has no value", formula));
}

// Text keeps its braces, and a force its laws. How many bodies and models there are never hangs on
// a slider.
static bool takes_set_up(const IniSection *section, const IniEntry *entry) {
    static const char *const others[] = {
        "title",        "caption", "question", "select",  "show",   "file",
        "body",         "to",      "joint",    "against", "quarry", "passes_through",
        "plot",         "unit",    "measure",  "theory",  "where",  "across",
        "across_title", "force",   "torque",   "repeat",  "omit",   "scale"};
    return strchr(entry->value, '{') != NULL && !names_match(section->kind, SLIDER_KEYS.section) &&
           names_find(entry->key, others, COUNT_OF(others)) < 0;
}

static bool expand_section(Scene *scene, IniSection *section, Error *error) {
    for (int i = 0; i < section->entries.count; i++) {
        IniEntry *entry = &section->entries.items[i];
        char value[FIELD_TEXT_SIZE];
        if (!takes_set_up(section, entry)) {
            continue;
        }
        if (!expand(scene, entry->value, read_set_up, value, error)) {
            return error_at(error, section->file, entry->line, "%s: %s", entry->key,
                            error->message);
        }
        free(entry->value);
        entry->value = memory_copy_text(value);
    }
    return true;
}

// ---- Sliders

enum { DEFAULT_PERSONAL_STEPS = 1000 };

// It hangs on the student and the slider's name alone, so it is the same on every machine.
static float personal_value(const SceneSlider *slider, const char *student) {
    uint64_t hash = hash_bytes(HASH_START, slider->label.name, strlen(slider->label.name) + 1);
    for (const char *at = student; *at != '\0'; at++) {
        hash = *at != ' ' ? hash_int(hash, tolower((unsigned char)*at)) : hash;
    }
    double range = (double)slider->high - (double)slider->low;
    double step = slider->step > 0 ? (double)slider->step : range / DEFAULT_PERSONAL_STEPS;
    const double rounding = 1e-3, max_steps = 1e9;
    Random random = random_seeded(hash);
    int steps = random_below(&random, (int)fmin(range / step + rounding, max_steps) + 1);
    char shown[NUMBER_TEXT_SIZE]; // The student must have just the number that they read.
    snprintf(shown, sizeof shown, "%.6g", (double)slider->low + steps * step);
    return clamp_float(strtof(shown, NULL), slider->low, slider->high);
}

static bool name_slider(const Scene *scene, SceneSlider *slider, const IniSection *section,
                        Error *error) {
    char *name = slider->label.name;
    text_copy(name, NAME_SIZE, section->name);
    for (char *at = name; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    for (int i = 0; i < scene->sliders.count; i++) {
        if (strcmp(scene->sliders.items[i].label.name, name) == 0) {
            return error_set(error, "there is already a slider called \"%s\", on line %d", name,
                             scene->sliders.items[i].label.line);
        }
    }
    return formula_check_name(name, error) &&
           (scene->sliders.count < MAX_SCENE_SLIDERS ||
            error_set(error, "more sliders than the limit of %d", MAX_SCENE_SLIDERS));
}

static bool read_slider(Scene *scene, const IniSection *section, const float *values,
                        Error *error) {
    SceneSlider slider = {.label.line = section->line};
    if (!name_slider(scene, &slider, section, error)) {
        return error_at(error, section->file, section->line, "%s", error->message);
    }
    if (!keys_read(&SLIDER_KEYS, section, &slider, error)) {
        return false;
    }
    if (slider.low >= slider.high) {
        return scene_refuse_key(section, "max", "max: it must be more than min", error);
    }
    if (slider.value < slider.low || slider.value > slider.high) {
        return scene_refuse_key(section, "value", "value: it must be from min to max", error);
    }
    if (slider.is_personal && scene->student[0] != '\0') {
        slider.value = personal_value(&slider, scene->student);
    } else if (values != NULL && !isnan(values[scene->sliders.count])) {
        slider.value = values[scene->sliders.count];
    }
    ARRAY_PUSH(&scene->sliders, slider);
    return true;
}

bool scene_read_sliders(Scene *scene, Ini *ini, const float *values, Error *error) {
    bool is_read = true;
    for (int i = 0; is_read && i < ini->sections.count; i++) {
        const IniSection *section = &ini->sections.items[i];
        is_read = !names_match(section->kind, SLIDER_KEYS.section) ||
                  read_slider(scene, section, values, error);
    }
    for (int i = 0; is_read && i < ini->sections.count; i++) {
        is_read = expand_section(scene, &ini->sections.items[i], error);
    }
    return is_read;
}

// ---- Forces

// The formula becomes a law, for the axis that the numbers before it leave next.
static bool read_law(Scene *scene, const char *formula, const char *before, double *number,
                     Error *error) {
    SceneLaw law = {0};
    const char *gaps = " \t;([";
    for (const char *at = before; *at != '\0'; at++) {
        bool is_decimal_comma = *at == ',' && isdigit((unsigned char)at[1]) && strchr(before, ' ');
        bool ends_number = strchr(gaps, *at) != NULL || (*at == ',' && !is_decimal_comma);
        law.axis += ends_number && at > before && isalnum((unsigned char)at[-1]);
    }
    if (scene->laws.count == MAX_SCENE_LAWS) {
        return error_set(error, "more formulas in forces than the limit of %d", MAX_SCENE_LAWS);
    }
    text_copy(law.formula, sizeof law.formula, formula);
    ARRAY_PUSH(&scene->laws, law);
    double ignored = 0;
    *number = 0;
    return (law.axis < 3 || error_set(error, "it takes 3 numbers or formulas")) &&
           work_out(formula, (FormulaScope){FORMULA_OF_FORCE, scene}, &ignored, error);
}

// Leaves 0 in the entry in place of each formula.
static bool read_laws(Scene *scene, IniEntry *entry, Error *error) {
    bool is_torque = names_match(entry->key, "torque");
    if (strchr(entry->value, '{') == NULL || (!is_torque && !names_match(entry->key, "force"))) {
        return true;
    }
    int first = scene->laws.count;
    char value[FIELD_TEXT_SIZE];
    if (!expand(scene, entry->value, read_law, value, error)) {
        return error_at(error, scene->file, entry->line, "%s: %s", entry->key, error->message);
    }
    for (int i = first; i < scene->laws.count; i++) {
        scene->laws.items[i].is_torque = is_torque;
    }
    free(entry->value);
    entry->value = memory_copy_text(value);
    return true;
}

bool scene_read_force(Scene *scene, const IniSection *section, Error *error) {
    SceneForce force = scene_force_defaults();
    force.first_law = scene->laws.count;
    for (int i = 0; i < section->entries.count; i++) {
        if (!read_laws(scene, &section->entries.items[i], error)) {
            return false;
        }
    }
    force.law_count = scene->laws.count - force.first_law;
    bool is_read = scene_read_label(&force.label, section, scene->forces.count + 1, error) &&
                   keys_read(&FORCE_KEYS, section, &force, error);
    ARRAY_PUSH(&scene->forces, force);
    return is_read;
}
