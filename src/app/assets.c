#include "app/assets.h"

#include "io/model/model_file.h"
#include "io/text/folders.h"

static const char *const CRAFT_FILES[CRAFT_VARIANTS] = {
    "models/craft/dart.obj", "models/craft/wasp.obj", "models/craft/manta.obj",
    "models/craft/ox.obj"};

static const char *const PROP_FILES[PROP_COUNT] = {
    [PROP_BUMPER] = "models/props/bumper.obj",   [PROP_CRATE] = "models/props/crate.obj",
    [PROP_PICK_UP] = "models/props/pick-up.obj", [PROP_MINE] = "models/props/mine.obj",
    [PROP_MISSILE] = "models/props/missile.obj",
};

// A little more than the hull that collides, as the game's own craft are.
#define OWN_CRAFT_SIZE ((Vec3){2.4F, 1.4F, 4.0F}) // m

static bool load_each(Model *models, const char *const *files, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        if (!model_load(&models[i], data_path(files[i]).text, NULL, error)) {
            return false;
        }
    }
    return true;
}

bool assets_load_own_craft(Model *model, OwnCraft own, Error *error) {
    *model = (Model){0};
    if (own.path == NULL) {
        return true;
    }
    ModelNotes notes;
    if (!model_load(model, own.path, &notes, error)) {
        return false;
    }
    model_print_warnings(&notes);
    // glTF's front is +z, and a craft's is -z.
    float default_turn = notes.format == MODEL_GLTF ? PI : 0;
    ModelFit fit = {QUAT_IDENTITY, own.has_turn ? own.turn : default_turn, OWN_CRAFT_SIZE};
    if (own.has_up) { // It replaces the axis that the file declares.
        fit.to_upright = quat_mul(rotation_to_y_up(own.up), quat_inverse(notes.to_upright));
    }
    model_fit(model, fit);
    return true;
}

static void free_each(Model *models, int count) {
    for (int i = 0; i < count; i++) {
        model_free(&models[i]);
    }
}

Art *assets_load(OwnCraft own_craft, Error *error) {
    ArtModels models = {0};
    bool loaded = assets_load_own_craft(&models.own_craft, own_craft, error) &&
                  load_each(models.craft, CRAFT_FILES, CRAFT_VARIANTS, error) &&
                  load_each(models.props, PROP_FILES, PROP_COUNT, error);
    Art *art = loaded ? art_create(&models) : NULL;
    model_free(&models.own_craft);
    free_each(models.craft, CRAFT_VARIANTS);
    free_each(models.props, PROP_COUNT);
    return art;
}
