// The files that a model names: buffers, material libraries and textures. assimp opens its files
// through this, which is how Hover learns where an OBJ's material libraries are.
#pragma once

#include "io/text/folders.h"

#include <assimp/cfileio.h>

typedef struct LinkedFiles {
    const char *model_path;
    ARRAY(Path) libraries; // The MTL files that were opened, in order.
    Path missing_library;  // The first that could not be; otherwise empty.
    char *mended;          // What assimp reads in place of the model's own file, or NULL.
    size_t mended_size;    // bytes
} LinkedFiles;

// For aiImportFileEx. `files` must outlast the import.
struct aiFileIO linked_files_io(LinkedFiles *files);
void linked_files_free(LinkedFiles *files);

// The file that `name` means when it is written in the file at `owner`, or an empty path.
// The name may be a URI, or a path on its author's machine.
Path linked_file_find(const char *owner, const char *name);
