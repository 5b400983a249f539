#include "app/screens/menu/menu_screen.h"

#include "app/screens/menu/menu.h"
#include "io/tuning/tuning_file.h"

void menu_refresh_tracks(Menu *menu) {
    ARRAY_FREE(&menu->tracks);
    menu->tracks = track_catalogue();
    showroom_free(&menu->showroom);
}

bool menu_choose(const Menu *menu, Stage *stage, const char *label, int *chosen, int count,
                 OptionNamer name) {
    Caption *captions = NEW(Caption, count);
    const char **options = NEW(const char *, count);
    for (int i = 0; i < count; i++) {
        captions[i] = name(menu, i);
        options[i] = captions[i].text;
    }
    bool changed = ui_choice(stage->ui, label, chosen, options, count);
    free(options);
    free(captions);
    return changed;
}

Caption menu_name_track(const Menu *menu, int index) {
    return caption_of_name(menu->tracks.items[index].name);
}

void menu_page_end(Menu *menu, Stage *stage) {
    if (ui_button(stage->ui, "Back") || page_wants_back(stage)) {
        menu->page = title_page;
    }
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Back");
}

static void update(void *self, Stage *stage) {
    Menu *menu = self;
    showroom_begin_frame(&menu->showroom, stage->seconds);
    menu->page(menu, stage);
    if (!menu->showroom.shows_track) {
        demo_update(&menu->demo, stage);
    }
}

static void draw(void *self, Stage *stage) {
    Menu *menu = self;
    Shell *shell = &menu->career.shell;
    shell_follow_stage(shell, stage);
    if (!showroom_draw_track(&menu->showroom, shell->renderer, stage)) {
        demo_draw(&menu->demo, shell->renderer, stage);
    }
    showroom_draw_craft(&menu->showroom, shell, stage);
}

static void destroy(void *self) {
    Menu *menu = self;
    showroom_free(&menu->showroom);
    demo_free(&menu->demo);
    ARRAY_FREE(&menu->tracks);
    ARRAY_FREE(&menu->career.records);
    name_list_free(&menu->replays);
    shell_close(&menu->career.shell);
}

static void load_career(Career *career, Stage *stage) {
    Error trouble;
    if (!stored_load(&RECORDS_FORMAT, records_path().text, &career->records, &trouble)) {
        shell_report(stage, &trouble);
    }
    if (!stored_load(&CHAMPIONSHIP_FORMAT, championship_path().text, &career->championship,
                     &trouble)) {
        shell_report(stage, &trouble);
    }
}

static bool open_menu(Stage *stage, void *argument, Error *error) {
    Menu *menu = argument;
    stage_push(stage, (Screen){.self = menu, .update = update, .draw = draw, .destroy = destroy});
    if (!stage->headless) {
        load_career(&menu->career, stage);
    }
    Shell *shell = &menu->career.shell;
    return shell_open(shell, stage, menu->own_craft, error) &&
           tuning_load(&menu->tuning, NULL, error) &&
           demo_start(&menu->demo, shell, &menu->tuning, random_bits(&menu->random), error);
}

bool menu_run(MenuOptions options, Error *error) {
    Menu *menu = NEW(Menu, 1);
    menu->own_craft = options.own_craft;
    menu->random = random_seeded(options.seed);
    menu->career.overlays = options.overlays;
    menu->page = title_page;
    shell_init(&menu->career.shell, &options.window);
    bool done = window_run(&options.window, open_menu, menu, error);
    free(menu);
    return done;
}
