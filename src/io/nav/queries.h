// Files of path queries: a .scen, or a table whose rows begin sx sy gx gy.
#pragma once

#include "io/text/text.h"

enum { PATH_QUERY_LIMIT = 1000000 };

typedef struct PathQuery {
    Vec2 start, goal; // m, in plan
} PathQuery;

typedef ARRAY(PathQuery) PathQueries;

// A text that begins "version" is a .scen. On failure there is nothing to free.
bool path_queries_read(PathQueries *queries, const Text *text, Error *error);
bool path_queries_load(PathQueries *queries, const char *path, Error *error);
