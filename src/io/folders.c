#include "io/folders.h"

#include "io/parse.h"

#include <dirent.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

Path path_format(const char *format, ...) {
    Path path;
    va_list values;
    va_start(values, format);
    int length = vsnprintf(path.text, sizeof path.text, format, values);
    va_end(values);
    if (length < 0 || length >= PATH_SIZE) {
        path.text[0] = '\0';
    }
    return path;
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

Path path_beside(const char *file, const char *name) {
    int folder_length = name[0] == '/' ? 0 : (int)(path_base_name(file) - file);
    Path path = path_format("%.*s%s", folder_length, file, name);
    // A name that was typed on Windows has backslashes.
    if (strchr(name, '\\') != NULL && !path_exists(path.text)) {
        for (char *at = strchr(path.text + folder_length, '\\'); at; at = strchr(at, '\\')) {
            *at = '/';
        }
    }
    return path;
}

Path path_stem(const char *path) {
    Path stem = path_format("%s", path_base_name(path));
    char *dot = strrchr(stem.text, '.');
    if (dot != NULL && dot != stem.text) {
        *dot = '\0';
    }
    return stem;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    return length > strlen(extension) &&
           strcasecmp(path + length - strlen(extension), extension) == 0;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

// Looks upward from the program: PREFIX/bin/hover has PREFIX/share/hover, and build/hover has
// the checkout.
static Path find_data_folder(void) {
    Path folder = {{0}};
    if (readlink("/proc/self/exe", folder.text, sizeof folder.text - 1) < 0) {
        return path_format(".");
    }
    for (char *slash = strrchr(folder.text, '/'); slash; slash = strrchr(folder.text, '/')) {
        *slash = '\0';
        if (is_folder(path_format("%s/share/hover/models", folder.text).text)) {
            return path_format("%s/share/hover", folder.text);
        }
        if (is_folder(path_format("%s/models", folder.text).text) &&
            is_folder(path_format("%s/shaders", folder.text).text)) {
            return folder;
        }
    }
    return path_format(".");
}

Path data_path(const char *name) {
    const char *chosen = getenv("HOVER_DATA");
    if (chosen != NULL && chosen[0] != '\0') {
        return path_format("%s/%s", chosen, name);
    }
    return path_format("%s/%s", find_data_folder().text, name);
}

Path user_path(UserFolder folder, const char *name) {
    static const struct {
        const char *variable, *under_home;
    } places[] = {
        [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [USER_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    const char *chosen = getenv(places[folder].variable);
    if (chosen != NULL && chosen[0] == '/') {
        return path_format("%s/hover/%s", chosen, name);
    }
    const char *home = getenv("HOME");
    if (home == NULL || home[0] == '\0') {
        return (Path){{0}};
    }
    return path_format("%s/%s/hover/%s", home, places[folder].under_home, name);
}

bool folders_make_for(const char *file, Error *error) {
    Path path = path_format("%s", file);
    if (path.text[0] == '\0') {
        return error_set(error, "there is no folder to save in; is HOME set?");
    }
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!is_folder(path.text) && mkdir(path.text, 0777) != 0 && errno != EEXIST) {
            return error_at(error, path.text, 0, "cannot make the folder: %s", strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void folder_list(NameList *names, const char *folder, const char *extension) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return;
    }
    int first = names->count;
    for (struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (entry->d_name[0] != '.' && path_has_extension(entry->d_name, extension)) {
            ARRAY_PUSH(names, memory_copy_text(path_stem(entry->d_name).text));
        }
    }
    closedir(listing);
    if (names->count > first) {
        qsort(names->items + first, (size_t)(names->count - first), sizeof(char *), compare_names);
    }
}

void name_list_free(NameList *names) {
    for (int i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    ARRAY_FREE(names);
}

// Adds the folder's names to those known, and looks for the name among them.
static bool find_in_folder(Path *path, const char *name, Path folder, const char *extension,
                           NameList *known) {
    int first = known->count;
    folder_list(known, folder.text, extension);
    for (int i = first; i < known->count; i++) {
        if (names_match(name, known->items[i])) {
            *path = path_format("%s/%s%s", folder.text, known->items[i], extension);
            return true;
        }
    }
    return false;
}

bool file_find(Path *path, const char *path_or_name, FileKind kind, Error *error) {
    *path = path_format("%s", path_or_name);
    bool is_only_a_path = strpbrk(path_or_name, "/.") != NULL;
    if (path_exists(path_or_name) && (is_only_a_path || !is_folder(path_or_name))) {
        return true;
    }
    Path own = user_path(USER_DATA, kind.folder);
    Path own_file = path_format("%s/%s%s", own.text, path_or_name, kind.extension);
    if (is_only_a_path) {
        *path = own_file;
        return path_exists(own_file.text) || error_at(error, path_or_name, 0, "no such file");
    }
    NameList known = {0};
    Path built_in = data_path(path_format("models/%s", kind.folder).text);
    bool is_found = find_in_folder(path, path_or_name, built_in, kind.extension, &known) ||
                    find_in_folder(path, path_or_name, own, kind.extension, &known);
    if (!is_found) {
        names_refuse(kind.what, path_or_name, (void *)known.items, known.count, error);
        error_at(error, path_or_name, 0, "no such file, and %s", error->message);
    }
    name_list_free(&known);
    return is_found;
}
