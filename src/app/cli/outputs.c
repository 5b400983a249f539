// The one rule for every file that a command line asks for. An output replaces only an empty file
// or an earlier output of its own kind, unless --force is given. It never replaces an input, and
// two outputs never share a file.
#include "app/cli/commands.h"
#include "bots/heat.h"
#include "io/replay.h"
#include "io/replay_format.h"
#include "platform/files.h"

#include <ctype.h>
#include <fnmatch.h>

enum { HEAD_SIZE = 128, MAX_SIGNATURES = 2 };

// How a file of each kind begins, as shell patterns in which a dot stands for any unprintable byte.
static const struct {
    const char *name;
    const char *signatures[MAX_SIGNATURES];
} KINDS[] = {
    [OUTPUT_TRACE] = {"trace", {"time,craft,x,y,z,vx,*", "time,body,x,y,z,qx,*"}},
    [OUTPUT_REPLAY] = {"replay", {REPLAY_HEADING "*"}},
    // Not just any PNG: ours have no chunk between the header and the pixels, and stb's zlib flags.
    [OUTPUT_SCREENSHOT] = {"screenshot", {".PNG........IHDR????????.....????????IDATx^*"}},
    [OUTPUT_NAV_PICTURE] = {"picture of paths", {"<svg xmlns=* data-hover-format=*"}},
    [OUTPUT_BAKED_LEVEL] = {"baked level", {"HOVERNAV*"}},
    [OUTPUT_LEAGUE_TABLE] = {"league table", {"bot,points,heats,finished,*"}},
};

static bool is_empty_or_of_kind(const char *path, OutputKind kind) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    char head[HEAD_SIZE] = {0};
    size_t size = fread(head, 1, sizeof head - 1, file);
    bool matches = size == 0 && feof(file);
    fclose(file);
    for (size_t i = 0; i < size; i++) {
        head[i] = isprint((unsigned char)head[i]) ? head[i] : '.';
    }
    for (int i = 0; i < MAX_SIGNATURES && KINDS[kind].signatures[i] != NULL; i++) {
        matches = matches || fnmatch(KINDS[kind].signatures[i], head, 0) == 0;
    }
    return matches;
}

static bool prepare_file(const Arguments *arguments, const char *path, OutputKind kind,
                         Error *error) {
    if (!save_reserve(path, error)) {
        return false;
    }
    // These inputs are known already, so the message need not suggest a --force that would fail.
    for (int i = 0; i < arguments->operands.count; i++) {
        save_note_input(arguments->operands.items[i]);
    }
    for (int i = 0; i < arguments->values.count; i++) {
        if (arguments->values.items[i].option->kind == OPTION_INPUT) {
            save_note_input(arguments->values.items[i].text);
        }
    }
    return save_check_inputs(error) &&
           (!save_would_replace(path) || arguments_has(arguments, "--force") ||
            is_empty_or_of_kind(path, kind) ||
            error_at(error, path, 0,
                     "this file is not a %s that Hover wrote; choose another name, or give "
                     "--force to replace it",
                     KINDS[kind].name));
}

// A heat that has its result is never run again, so only the other heats' replays are replaced.
static bool prepare_heat_replays(const Arguments *arguments, const char *folder, Error *error) {
    NameList names = {0};
    folder_list(&names, folder, REPLAY_EXTENSION);
    bool is_ready = true;
    for (int i = 0; is_ready && i < names.count; i++) {
        Path replay = path_format("%s/%s" REPLAY_EXTENSION, folder, names.items[i]);
        if (fnmatch("heat-[0-9][0-9][0-9]*[0-9]", names.items[i], 0) == 0 &&
            !path_exists(path_format("%s/%s.json", folder, names.items[i]).text)) {
            is_ready = prepare_file(arguments, replay.text, OUTPUT_REPLAY, error);
        }
    }
    name_list_free(&names);
    return is_ready;
}

// The folder is made first, because another output may be meant to go into it.
static bool prepare_results(const Arguments *arguments, const char *folder, Error *error) {
    if (folder[0] == '\0') {
        return error_set(error, "cannot write in a folder with no name");
    }
    return folders_make_for(heat_file_path(folder, 1, ".json").text, error) &&
           (!arguments_has(arguments, "--replays") ||
            prepare_heat_replays(arguments, folder, error));
}

static bool check_is_no_heat_file(const char *path, const char *folder, Error *error) {
    Path target = save_target(path);
    const char *name = path_base_name(target.text);
    bool has_heat_name = fnmatch("heat-[0-9]*.json", name, 0) == 0 ||
                         fnmatch("heat-[0-9]*" REPLAY_EXTENSION, name, 0) == 0;
    Path in_folder = save_target(path_format("%s/%s", folder, name).text);
    return !has_heat_name || strcmp(in_folder.text, target.text) != 0 ||
           error_at(error, path, 0, "--results keeps a heat under this name; choose another");
}

bool outputs_prepare(const Arguments *arguments, Error *error) {
    if (arguments_has(arguments, "--list-heats")) {
        return true; // It writes nothing.
    }
    const char *folder = arguments_text(arguments, "--results", NULL);
    bool is_ready = folder == NULL || prepare_results(arguments, folder, error);
    for (int i = 0; is_ready && i < arguments->values.count; i++) {
        const Option *option = arguments->values.items[i].option;
        const char *path = arguments->values.items[i].text;
        if (option->kind == OPTION_OUTPUT) {
            is_ready = (folder == NULL || check_is_no_heat_file(path, folder, error)) &&
                       prepare_file(arguments, path, option->output, error);
        }
    }
    return is_ready;
}
