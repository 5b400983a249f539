// A flat navmesh handed to Detour, as it is or shrunk for a radius.
#pragma once

#include "bench/nav/detour.h"
#include "nav/nav_query.h"

// NULL if it is too large for Detour.
DetourPaths *detour_paths_of(const NavMesh *mesh);

// The nearest point of the mesh within `reach`. Its triangle is -1 if there is none.
PeerEnd detour_end_on(const NavMesh *mesh, Vec2 point, double reach);

// The floor that is at least `radius` from every wall. Its corners are mitred, which gives Detour
// fewer polygons than round ones would.
NavMesh *mesh_shrunk(const NavMesh *mesh, double radius);
