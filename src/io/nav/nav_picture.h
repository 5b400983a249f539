// A picture of a mesh, a search and some paths, as SVG. It is seen from above, with the plan's y
// running down the page, as the rows of a .map do.
#pragma once

#include "base/error.h"
#include "nav/debug.h"

enum { NAV_PICTURE_VERSION = 1 };

// Zeroed, it is empty.
typedef struct NavPicture {
    NavTrace search;
    DebugLines paths;
    Vec3Array starts, goals;
} NavPicture;

void nav_picture_add_path(NavPicture *picture, const NavPath *path);

bool nav_picture_save(const NavPicture *picture, const NavMesh *mesh, const char *path,
                      Error *error);

void nav_picture_free(NavPicture *picture);
