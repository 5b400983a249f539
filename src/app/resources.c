// Loads and frees what the game's screens share, and keeps it in step with the settings.
#include "app/resources.h"

#include "io/model_file.h"
#include "platform/files.h"
#include "view/sound.h"

// ---- Assets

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

// ---- Resources

void resources_init(Resources *resources, AppOptions *options) {
    *resources = (Resources){.settings = settings_default()};
    if (!options->headless) {
        resources->has_notice = !stored_load(&SETTINGS_FORMAT, settings_path().text,
                                             &resources->settings, &resources->notice);
    }
    resources->saved = resources->settings;
    if (options->quality == QUALITY_AUTOMATIC) {
        options->quality = resources->settings.quality;
    }
    options->full_screen = options->width == 0 && resources->settings.full_screen;
}

static Quality quality_of(const ScreenStack *screens) {
    return screens->high_quality ? QUALITY_HIGH : QUALITY_LOW;
}

bool resources_open(Resources *resources, ScreenStack *screens, OwnCraft own_craft, Error *error) {
    if (resources->has_notice) {
        resources_report(screens, &resources->notice);
    }
    resources->renderer = renderer_create(data_path("shaders").text, quality_of(screens), error);
    resources->art = resources->renderer != NULL ? assets_load(own_craft, error) : NULL;
    return resources->art != NULL;
}

void resources_close(Resources *resources) {
    resources_save_settings(resources, NULL);
    art_destroy(resources->art);
    renderer_destroy(resources->renderer);
    resources->art = NULL;
    resources->renderer = NULL;
}

void resources_follow_screens(Resources *resources, ScreenStack *screens) {
    const Settings *settings = &resources->settings;
    sound_set_volumes(screens->sound, (Volumes){settings->master_volume, settings->effects_volume,
                                                settings->music_volume});
    sound_play_music(screens->sound, MUSIC_MENU, 1);
    Error error;
    if (renderer_quality(resources->renderer) != quality_of(screens) &&
        !renderer_set_quality(resources->renderer, quality_of(screens), &error)) {
        screens->high_quality = !screens->high_quality;
        resources_report(screens, &error);
    }
}

void resources_save_settings(Resources *resources, ScreenStack *screens) {
    Error error;
    if (!settings_save(settings_path().text, &resources->saved, &resources->settings, &error)) {
        resources_report(screens, &error);
    }
    resources->saved = resources->settings;
}

void resources_report(ScreenStack *screens, const Error *trouble) {
    fprintf(stderr, "%s\n", trouble->message);
    if (screens != NULL) {
        ui_toast(screens->ui, "%s", trouble->message);
    }
}
