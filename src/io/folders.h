// Where the game's own data is, where a user's files go, and the paths within them.
#pragma once

#include "base/error.h"
#include "base/memory.h"

enum { PATH_SIZE = 4096 };

// Returned by value. A path that does not fit comes out empty, and so names no file.
typedef struct Path {
    char text[PATH_SIZE];
} Path;

typedef enum UserFolder {
    USER_CONFIG, // Settings: $XDG_CONFIG_HOME/hover, or ~/.config/hover.
    USER_DATA,   // Records, tracks, scenes, replays: $XDG_DATA_HOME/hover, or ~/.local/share/hover.
    USER_STATE,  // Autosaves: $XDG_STATE_HOME/hover, or ~/.local/state/hover.
} UserFolder;

typedef ARRAY(char *) NameList;

Path path_format(const char *format, ...) PRINTF_LIKE(1, 2);

// Where `name` is, when it is written in the file at `file`.
Path path_beside(const char *file, const char *name);

// The last part of a path, and that part without its extension.
const char *path_base_name(const char *path);
Path path_stem(const char *path);

// `extension` is such as ".csv", and matches in any case.
bool path_has_extension(const char *path, const char *extension);

bool path_exists(const char *path);

// A file of the game's own, such as "shaders/sky.frag". The data folder is found from the
// program's place, in a checkout or installed, unless $HOVER_DATA names it.
Path data_path(const char *name);

// A file in one of the user's folders, which need not exist. Empty where there is no home.
Path user_path(UserFolder folder, const char *name);

// Makes every missing folder on the way to a file.
bool folders_make_for(const char *file, Error *error);

// Adds, in order, the stems of the folder's files with this extension. A missing folder has none.
void folder_list(NameList *names, const char *folder, const char *extension);
void name_list_free(NameList *names);

// A kind of file that a user may give by path or by name.
typedef struct FileKind {
    const char *what;      // "track"
    const char *folder;    // "tracks": under models/ in the data, and in the user's data.
    const char *extension; // ".csv"
} FileKind;

// Tries a file at that path, then the built-in names, then the user's own.
bool file_find(Path *path, const char *path_or_name, FileKind kind, Error *error);
