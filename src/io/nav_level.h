// A level for navigation: a 3D model baked for one kind of agent, and the file that saves it.
#pragma once

#include "hover/nav.h"
#include "io/model_file.h"
#include "level/scene.h"

#define BAKED_LEVEL_EXTENSION ".navmesh"

// The triangles of a model, in metres, with y up.
typedef struct LevelModel {
    TriangleList triangles;
    Aabb bounds; // m
    Vec3 origin; // m, taken from every point; zero unless the model lies beyond NAV_RANGE
} LevelModel;

// On failure there is nothing to free; otherwise free the triangles.
bool level_model_load(LevelModel *level, const char *path, UpAxis up, float scale, Error *error);

// The mesh, ready for queries. NULL if no floor has room for an agent of this radius; the error is
// the cause alone.
NavMesh *level_model_bake(const LevelModel *level, AgentLimits agent, float radius, Error *error);

// The text of a scene that shows the model's navmesh, a long path and a crowd. It names the model
// as if it lay beside it.
bool level_scene_compose(ByteArray *text, const char *path, Error *error);

NavMesh *baked_level_load(const char *path, Error *error);
bool baked_level_save(const NavMesh *mesh, const char *path, Error *error);
