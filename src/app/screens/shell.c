#include "app/screens/shell.h"

#include "view/sound/sound.h"

void shell_init(Shell *shell, WindowOptions *options) {
    *shell = (Shell){.settings = settings_default()};
    if (!options->headless) {
        shell->has_notice =
            !stored_load(&SETTINGS_FORMAT, settings_path().text, &shell->settings, &shell->notice);
    }
    shell->saved = shell->settings;
    if (options->quality == QUALITY_AUTOMATIC) {
        options->quality = shell->settings.quality;
    }
    options->full_screen = options->width == 0 && shell->settings.full_screen;
}

static Quality quality_of(const Stage *stage) {
    return stage->high_quality ? QUALITY_HIGH : QUALITY_LOW;
}

bool shell_open(Shell *shell, Stage *stage, OwnCraft own_craft, Error *error) {
    if (shell->has_notice) {
        shell_report(stage, &shell->notice);
    }
    shell->renderer = renderer_create(data_path("shaders").text, quality_of(stage), error);
    shell->art = shell->renderer != NULL ? assets_load(own_craft, error) : NULL;
    return shell->art != NULL;
}

void shell_close(Shell *shell) {
    shell_save_settings(shell, NULL);
    art_destroy(shell->art);
    renderer_destroy(shell->renderer);
    shell->art = NULL;
    shell->renderer = NULL;
}

void shell_follow_stage(Shell *shell, Stage *stage) {
    const Settings *settings = &shell->settings;
    sound_set_volumes(stage->sound, (Volumes){settings->master_volume, settings->effects_volume,
                                              settings->music_volume});
    sound_play_music(stage->sound, MUSIC_MENU, 1);
    Error error;
    if (renderer_quality(shell->renderer) != quality_of(stage) &&
        !renderer_set_quality(shell->renderer, quality_of(stage), &error)) {
        stage->high_quality = !stage->high_quality;
        shell_report(stage, &error);
    }
}

void shell_save_settings(Shell *shell, Stage *stage) {
    Error error;
    if (!settings_save(settings_path().text, &shell->saved, &shell->settings, &error)) {
        shell_report(stage, &error);
    }
    shell->saved = shell->settings;
}

void shell_report(Stage *stage, const Error *trouble) {
    fprintf(stderr, "%s\n", trouble->message);
    if (stage != NULL) {
        ui_toast(stage->ui, "%s", trouble->message);
    }
}
