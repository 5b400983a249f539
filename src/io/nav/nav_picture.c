#include "io/nav/nav_picture.h"

#include "io/text/save.h"
#include "nav/mesh/mesh.h"

enum { PAGE = 1200, MARGIN = 20, KEY_HEIGHT = 36 }; // px

// The mesh's extent, fitted to the page.
typedef struct Page {
    FILE *file;
    Vec2 origin; // m
    float scale; // px/m
} Page;

typedef struct Pen {
    const char *name, *colour;
    double width; // px
} Pen;

static const Pen FLOOR_PEN = {"mesh", "#c3ced8", 0.5};
static const Pen PATH_PEN = {"path", "#00884a", 3};
static const Pen SEARCH_PENS[NAV_TRACE_KIND_COUNT] = {
    [NAV_TRACE_OPEN] = {"opened", "#7fa6ee", 0.7},
    [NAV_TRACE_CLOSE] = {"taken", "#f09000", 1.5},
    [NAV_TRACE_REFUSE] = {"blocked", "#ec9c9c", 0.7},
    [NAV_TRACE_PORTAL] = {"portals", "#a060e0", 1},
};

static Vec2 on_page(const Page *page, Vec3 point) {
    Vec2 offset = vec2_sub(vec3_to_plan(point), page->origin);
    return vec2_add_scaled((Vec2){MARGIN, MARGIN + KEY_HEIGHT}, offset, page->scale);
}

static void write_point(const Page *page, char command, Vec3 point) {
    Vec2 at = on_page(page, point);
    fprintf(page->file, "%c%.2f %.2f", command, (double)at.x, (double)at.y);
}

static void write_line(const Page *page, Vec3 from, Vec3 to) {
    write_point(page, 'M', from);
    write_point(page, 'L', to);
    fputc('\n', page->file);
}

// Starts a layer of lines, under its entry in the key.
static void begin_layer(const Page *page, Pen pen, int place_in_key, const char *fill) {
    const int key_spacing = 130;
    int x = MARGIN + key_spacing * place_in_key;
    fprintf(page->file, "<path d=\"M%d 24h24\" stroke=\"%s\" stroke-width=\"4\"/>\n", x,
            pen.colour);
    fprintf(page->file, "<text x=\"%d\" y=\"29\" fill=\"white\">%s</text>\n", x + 32, pen.name);
    fprintf(page->file, "<path id=\"%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%g\" d=\"\n",
            pen.name, fill, pen.colour, pen.width);
}

static void end_layer(const Page *page) {
    fputs("\"/>\n", page->file);
}

static void write_floor(const Page *page, const NavMesh *mesh) {
    begin_layer(page, FLOOR_PEN, 0, "#f8fafc");
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        const Chunk *chunk = mesh->cells[cell].chunk;
        for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
            for (Side side = {&chunk->triangles.items[i], 0}; side.index < 3; side.index++) {
                write_point(page, side.index == 0 ? 'M' : 'L', side_position(side));
            }
            fputs("z\n", page->file);
        }
    }
    end_layer(page);
}

// Returns the next place in the key.
static int write_search(const Page *page, const NavTrace *search, int place_in_key) {
    const NavTraceKind order[] = {NAV_TRACE_OPEN, NAV_TRACE_REFUSE, NAV_TRACE_PORTAL,
                                  NAV_TRACE_CLOSE};
    for (int k = 0; k < COUNT_OF(order); k++) {
        int written = 0;
        for (int i = 0; i < search->count; i++) {
            if (search->items[i].kind != order[k]) {
                continue;
            }
            if (written++ == 0) {
                begin_layer(page, SEARCH_PENS[order[k]], place_in_key++, "none");
            }
            write_line(page, search->items[i].from, search->items[i].to);
        }
        if (written > 0) {
            end_layer(page);
        }
    }
    return place_in_key;
}

static void write_dots(const Page *page, const Vec3Array *points, const char *fill) {
    for (int i = 0; i < points->count; i++) {
        Vec2 at = on_page(page, points->items[i]);
        fprintf(page->file,
                "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"5\" fill=\"%s\" stroke=\"%s\" "
                "stroke-width=\"2\"/>\n",
                (double)at.x, (double)at.y, fill, PATH_PEN.colour);
    }
}

static Page begin_page(FILE *file, const NavMesh *mesh) {
    Vec2 size = vec2_sub(mesh->settings.max, mesh->settings.min);
    Page page = {file, mesh->settings.min, PAGE / max_float(size.x, size.y)};
    int width = PAGE + 2 * MARGIN;
    int height = (int)ceilf(size.y * page.scale) + 2 * MARGIN + KEY_HEIGHT;
    fprintf(
        file,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" data-hover-format=\"%d\"\n"
        "     font-family=\"sans-serif\" font-size=\"16\" stroke-linecap=\"round\" "
        "stroke-linejoin=\"round\">\n"
        "<rect width=\"%d\" height=\"%d\" fill=\"#27313b\"/>\n",
        width, height, NAV_PICTURE_VERSION, width, height);
    return page;
}

bool nav_picture_save(const NavPicture *picture, const NavMesh *mesh, const char *path,
                      Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    Page page = begin_page(saving.file, mesh);
    write_floor(&page, mesh);
    begin_layer(&page, PATH_PEN, write_search(&page, &picture->search, 1), "none");
    for (int i = 0; i < picture->paths.count; i++) {
        write_line(&page, picture->paths.items[i].from, picture->paths.items[i].to);
    }
    end_layer(&page);
    write_dots(&page, &picture->starts, "white");
    write_dots(&page, &picture->goals, PATH_PEN.colour);
    fputs("</svg>\n", saving.file);
    return save_finish(&saving, error);
}

void nav_picture_add_path(NavPicture *picture, const NavPath *path) {
    if (path->count > 0) {
        nav_draw_path(path, (Colour){0}, &picture->paths);
        ARRAY_PUSH(&picture->starts, path->points[0]);
        ARRAY_PUSH(&picture->goals, path->points[path->count - 1]);
    }
}

void nav_picture_free(NavPicture *picture) {
    ARRAY_FREE(&picture->search);
    ARRAY_FREE(&picture->paths);
    ARRAY_FREE(&picture->starts);
    ARRAY_FREE(&picture->goals);
}
