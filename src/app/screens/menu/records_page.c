#include "app/screens/menu/menu.h"
#include "view/hud/parts.h"

enum { RECORDS_COLUMN = 680 };

// As rows of a menu, so that a long list scrolls.
static void record_row(const PersonalBest *record, Ui *ui) {
    static const char *const GAMES[] = {"Time trial", "Championship", "Battle", "Survival"};
    Caption result =
        caption_format("%d %s", record->score, record->kind == BEST_BATTLE ? "kills" : "points");
    if (record->kind == BEST_LAP) {
        result =
            caption_format("%s, %s medal", hud_time_text((double)record_lap_time(record), 3).text,
                           record->medal != MEDAL_NONE ? MEDAL_NAMES[record->medal] : "no");
    } else if (record->kind == BEST_SURVIVAL) {
        result = caption_format("%s, wave %d", result.text, record->wave);
    }
    Caption what =
        caption_format("%s: %s", GAMES[record->kind], caption_of_name(record->subject).text);
    ui_button_with_value(
        ui, what.text,
        caption_format("%s, %s", result.text, caption_of_name(record->craft).text).text);
}

void records_page(Menu *menu, Stage *stage) {
    const PersonalBests *records = &menu->career.records;
    const char *advice = "None yet. Set one in a time trial, a championship or the arena.";
    Rect column = page_begin(stage, "RECORDS", records->count == 0 ? advice : NULL, RECORDS_COLUMN);
    ui_menu_begin(stage->ui, column, "records");
    for (BestKind kind = BEST_LAP; kind <= BEST_SURVIVAL; kind++) {
        for (int i = 0; i < records->count; i++) {
            if (records->items[i].kind == kind && !records_is_superseded(records, i)) {
                record_row(&records->items[i], stage->ui);
            }
        }
    }
    menu_page_end(menu, stage);
}
