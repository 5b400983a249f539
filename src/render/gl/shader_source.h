// The text of one shader, with its #include lines replaced by the files that they name.
#pragma once

#include "base/error.h"
#include "base/model.h"

enum { MOST_SHADER_FILES = 8 };

// #line directives number each piece of the text by its file, so a driver's errors can be traced.
typedef struct ShaderSource {
    const char *folder;
    ARRAY(char) text; // With a terminator, which `count` leaves out.
    char files[MOST_SHADER_FILES][NAME_SIZE];
    int file_count;
} ShaderSource;

// `defines` are whole lines to put after #version, or NULL. Free the source even on failure.
bool shader_source_read(ShaderSource *source, const char *folder, const char *name,
                        const char *defines, Error *error);

// Turns the first line of a compiler's log into "FILE:LINE: cause". Returns false.
bool shader_source_blame(const ShaderSource *source, const char *log, Error *error);

void shader_source_free(ShaderSource *source);
