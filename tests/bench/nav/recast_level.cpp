#include "bench/nav/recast_level.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <cmath>
#include <memory>
#include <vector>

namespace {

// Recast's usual settings, in cells unless they say otherwise.
constexpr int MIN_REGION_AREA = 8 * 8;
constexpr int MERGED_REGION_AREA = 20 * 20;
constexpr float MAX_CONTOUR_ERROR = 1.3F;
constexpr float MAX_EDGE_METRES = 12;
constexpr float DETAIL_SPACING = 6;
constexpr float DETAIL_ERROR = 1;

constexpr int MAX_NODES = 8192;
constexpr int MAX_CORRIDOR = 2048;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Stages {
    const RecastInput &input;
    rcContext context{false};
    Owned<rcHeightfield> voxels{rcAllocHeightfield(), rcFreeHeightField};
    Owned<rcCompactHeightfield> floors{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
    Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
    Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};

    int cells(float metres) const {
        return (int)std::lround(metres / input.cell_size);
    }

    bool rasterise() {
        const float *points = &input.points[0].x;
        float low[3], high[3];
        int columns = 0, rows = 0;
        rcCalcBounds(points, input.point_count, low, high);
        rcCalcGridSize(low, high, input.cell_size, &columns, &rows);
        std::vector<unsigned char> areas(input.count);
        rcMarkWalkableTriangles(&context, input.slope_degrees, points, input.point_count,
                                input.corners, input.count, areas.data());
        return rcCreateHeightfield(&context, *voxels, columns, rows, low, high, input.cell_size,
                                   input.cell_size) &&
               rcRasterizeTriangles(&context, points, input.point_count, input.corners,
                                    areas.data(), input.count, *voxels, cells(input.climb));
    }

    bool find_floors() {
        int height = cells(input.height), climb = cells(input.climb);
        rcFilterLowHangingWalkableObstacles(&context, climb, *voxels);
        rcFilterLedgeSpans(&context, height, climb, *voxels);
        rcFilterWalkableLowHeightSpans(&context, height, *voxels);
        return rcBuildCompactHeightfield(&context, height, climb, *voxels, *floors) &&
               rcErodeWalkableArea(&context, cells(input.radius), *floors);
    }

    bool make_polygons() {
        return rcBuildDistanceField(&context, *floors) &&
               rcBuildRegions(&context, *floors, 0, MIN_REGION_AREA, MERGED_REGION_AREA) &&
               rcBuildContours(&context, *floors, MAX_CONTOUR_ERROR, cells(MAX_EDGE_METRES),
                               *contours) &&
               rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
               rcBuildPolyMeshDetail(&context, *polygons, *floors, DETAIL_SPACING * input.cell_size,
                                     DETAIL_ERROR * input.cell_size, *detail);
    }

    dtNavMeshCreateParams tile() const {
        std::fill_n(polygons->flags, polygons->npolys, 1);
        dtNavMeshCreateParams tile{};
        tile.verts = polygons->verts;
        tile.vertCount = polygons->nverts;
        tile.polys = polygons->polys;
        tile.polyAreas = polygons->areas;
        tile.polyFlags = polygons->flags;
        tile.polyCount = polygons->npolys;
        tile.nvp = polygons->nvp;
        tile.detailMeshes = detail->meshes;
        tile.detailVerts = detail->verts;
        tile.detailVertsCount = detail->nverts;
        tile.detailTris = detail->tris;
        tile.detailTriCount = detail->ntris;
        tile.walkableHeight = input.height;
        tile.walkableRadius = input.radius;
        tile.walkableClimb = input.climb;
        rcVcopy(tile.bmin, polygons->bmin);
        rcVcopy(tile.bmax, polygons->bmax);
        tile.cs = tile.ch = input.cell_size;
        tile.buildBvTree = true;
        return tile;
    }
};

} // namespace

struct RecastLevel {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[MAX_CORRIDOR];
    float points[3 * MAX_CORRIDOR];
};

RecastLevel *recast_level_bake(const RecastInput *input) {
    Stages stages{*input};
    if (!stages.rasterise() || !stages.find_floors() || !stages.make_polygons()) {
        return nullptr;
    }
    dtNavMeshCreateParams tile = stages.tile();
    unsigned char *data = nullptr;
    int size = 0;
    auto level = std::make_unique<RecastLevel>();
    bool is_ready = dtCreateNavMeshData(&tile, &data, &size) &&
                    dtStatusSucceed(level->mesh.init(data, size, DT_TILE_FREE_DATA)) &&
                    dtStatusSucceed(level->query.init(&level->mesh, MAX_NODES));
    return is_ready ? level.release() : nullptr;
}

void recast_level_destroy(RecastLevel *level) {
    delete level;
}

float recast_level_find(RecastLevel *level, HoverVec3 start, HoverVec3 goal) {
    const float reach[] = {0.5F, 1, 0.5F}; // m
    dtPolyRef first = 0, last = 0;
    float from[3], to[3];
    level->query.findNearestPoly(&start.x, reach, &level->filter, &first, from);
    level->query.findNearestPoly(&goal.x, reach, &level->filter, &last, to);
    int count = 0;
    if (first == 0 || last == 0 ||
        dtStatusFailed(level->query.findPath(first, last, from, to, &level->filter, level->corridor,
                                             &count, MAX_CORRIDOR)) ||
        level->corridor[count - 1] != last) {
        return -1;
    }
    int corners = 0;
    level->query.findStraightPath(from, to, level->corridor, count, level->points, nullptr, nullptr,
                                  &corners, MAX_CORRIDOR);
    float length = 0;
    for (const float *at = level->points; at < level->points + 3 * (corners - 1); at += 3) {
        length += std::hypot(at[3] - at[0], at[5] - at[2]);
    }
    return length;
}
