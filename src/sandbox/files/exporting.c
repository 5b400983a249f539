// The measurements as CSV, and the picture as PNG.
#include "render/gl/picture.h"
#include "sandbox/files/files.h"
#include "sandbox/session/export.h"

static void announce(Sandbox *sandbox, bool is_written, const Path *path, const Error *error) {
    if (sandbox_report(sandbox, is_written, error)) {
        ui_toast(sandbox->stage->ui, "Exported %s", path->text);
    }
}

void files_export_table(Sandbox *sandbox) {
    Path path = source_export_path(&sandbox->source, ".csv");
    Saving saving;
    Error error;
    bool has_begun = folders_make_for(path.text, &error) && save_begin(&saving, path.text, &error);
    if (has_begun) {
        export_write_table(saving.file, &sandbox->session);
    }
    announce(sandbox, has_begun && save_finish(&saving, &error), &path, &error);
}

void files_export_picture(Sandbox *sandbox) {
    Stage *stage = sandbox->stage;
    Path path = source_export_path(&sandbox->source, ".png");
    Error error;
    bool is_drawn = canvas_draw(stage->canvas, &error);
    canvas_begin(stage->canvas, stage->width, stage->height);
    Image picture = picture_read(stage->width, stage->height);
    ByteArray png = {0};
    bool is_written = is_drawn && picture_encode_png(&picture, &png, &error) &&
                      folders_make_for(path.text, &error) &&
                      save_bytes(path.text, png.items, (size_t)png.count, &error);
    announce(sandbox, is_written, &path, &error);
    ARRAY_FREE(&png);
    free(picture.pixels);
}
