#include "app/screens/pages/settings_page.h"

#include "app/screens/pages/page.h"

static void picture_rows(Settings *settings, Stage *stage, Rect column) {
    const char *const qualities[] = {stage->software_gl ? "Auto: low" : "Auto: high", "Low",
                                     "High"};
    int quality = (int)settings->quality;
    if (ui_choice(stage->ui, "Graphics", &quality, qualities, COUNT_OF(qualities))) {
        settings->quality = (QualityChoice)quality;
        stage->high_quality = quality_is_high(settings->quality, stage);
    }
    page_explain(stage, column,
                 "High adds shadows, bloom and smooth edges. It wants a graphics card.");
    if (ui_toggle(stage->ui, "Full screen", &stage->full_screen)) {
        settings->full_screen = stage->full_screen;
    }
    page_explain(stage, column, "F11 switches at any time.");
    ui_toggle(stage->ui, "Camera shake", &settings->shake);
    page_explain(stage, column, "The camera trembles under boost and jolts in a crash.");
}

static void volume_rows(Settings *settings, Stage *stage) {
    NumberRange range = {0, 100, "%", .step = 5};
    ui_slider(stage->ui, "Volume", &settings->master_volume, range);
    ui_slider(stage->ui, "Effects", &settings->effects_volume, range);
    ui_slider(stage->ui, "Music", &settings->music_volume, range);
}

bool settings_page_update(SettingsPage *page, Shell *shell, Stage *stage) {
    Settings *settings = &shell->settings;
    if (page->showing_keys) {
        page->showing_keys = !keys_page_update(&page->keys, settings->bindings, stage);
        return false;
    }
    Rect column = page_begin(stage, "SETTINGS", NULL, PAGE_COLUMN);
    page_menu_begin(stage, column, "settings");
    page->showing_keys = ui_button(stage->ui, "Keys");
    page_explain(stage, column, "See and change the keys, for one player or two.");
    picture_rows(settings, stage, column);
    ui_toggle(stage->ui, "Adaptive rivals", &settings->adaptive);
    page_explain(stage, column,
                 "Below expert, rivals slowly match their skill to your pace. From the next race.");
    volume_rows(settings, stage);
    bool leaves = ui_button(stage->ui, "Back") || page_wants_back(stage);
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Back");
    if (leaves) {
        shell_save_settings(shell, stage);
    }
    return leaves;
}
