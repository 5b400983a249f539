#include "bench/nav/detour.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace {

constexpr int MAX_SIDES = DT_VERTS_PER_POLYGON;
constexpr int MAX_NODES = 65535;
constexpr int MAX_POLYGONS = 32767;
constexpr unsigned short NONE = 0xffff;

// A polygon's corner, and the triangle beyond the side that starts there.
struct Corner {
    HoverVec2 point;
    int beyond;
};

using Polygon = std::vector<Corner>;

struct Merger {
    std::vector<Polygon> polygons;
    std::vector<int> merged_into;

    int owner(int triangle) const {
        while (merged_into[triangle] != triangle) {
            triangle = merged_into[triangle];
        }
        return triangle;
    }
};

bool is_convex(const Polygon &polygon) {
    for (size_t i = 0; i < polygon.size(); i++) {
        HoverVec2 a = polygon[i].point;
        HoverVec2 b = polygon[(i + 1) % polygon.size()].point;
        HoverVec2 c = polygon[(i + 2) % polygon.size()].point;
        if (double(b.x - a.x) * (c.y - a.y) < double(b.y - a.y) * (c.x - a.x)) {
            return false;
        }
    }
    return true;
}

// Appends a polygon's sides, all but the one that it shares with `other`.
void append_outer_sides(Polygon &joined, const Merger &merger, int polygon, int other) {
    const Polygon &sides = merger.polygons[polygon];
    size_t shared = 0;
    while (sides[shared].beyond < 0 || merger.owner(sides[shared].beyond) != other) {
        shared++;
    }
    for (size_t i = 1; i < sides.size(); i++) {
        joined.push_back(sides[(shared + i) % sides.size()]);
    }
}

// Takes out the longest edges first, as Recast does.
Merger merge_triangles(const PeerTriangle *triangles, int count) {
    Merger merger{std::vector<Polygon>(count), {}};
    std::multimap<float, std::pair<int, int>, std::greater<>> edges;
    for (int i = 0; i < count; i++) {
        merger.merged_into.push_back(i);
        for (int k = 0; k < 3; k++) {
            HoverVec2 from = triangles[i].corners[k];
            HoverVec2 to = triangles[i].corners[(k + 1) % 3];
            merger.polygons[i].push_back({from, triangles[i].neighbours[k]});
            if (triangles[i].neighbours[k] > i) {
                edges.insert(
                    {std::hypot(to.x - from.x, to.y - from.y), {i, triangles[i].neighbours[k]}});
            }
        }
    }
    for (const auto &edge : edges) {
        int kept = merger.owner(edge.second.first);
        int absorbed = merger.owner(edge.second.second);
        if (kept == absorbed) {
            continue;
        }
        Polygon joined;
        append_outer_sides(joined, merger, kept, absorbed);
        append_outer_sides(joined, merger, absorbed, kept);
        if (joined.size() <= MAX_SIDES && is_convex(joined)) {
            merger.polygons[kept] = joined;
            merger.polygons[absorbed].clear();
            merger.merged_into[absorbed] = kept;
        }
    }
    return merger;
}

// Detour's input: vertices as 16-bit counts of a cell, and clockwise polygons.
struct Tables {
    dtNavMeshCreateParams params{};
    std::vector<unsigned short> vertices, polygons;
    std::map<std::pair<long, long>, unsigned short> numbers;

    unsigned short vertex_at(HoverVec2 point) {
        long x = std::lround((point.x - params.bmin[0]) / params.cs);
        long z = std::lround((point.y - params.bmin[2]) / params.cs);
        auto entry = numbers.insert({{x, z}, (unsigned short)numbers.size()});
        if (entry.second) {
            vertices.insert(vertices.end(), {(unsigned short)x, 0, (unsigned short)z});
        }
        return entry.first->second;
    }
};

// The cell is a power of two, so that a grid's corners stay exact.
void fit_bounds(dtNavMeshCreateParams &params, const PeerTriangle *triangles, int count) {
    params.bmin[0] = params.bmin[2] = INFINITY;
    params.bmax[0] = params.bmax[2] = -INFINITY;
    for (int i = 0; i < 3 * count; i++) {
        HoverVec2 point = triangles[i / 3].corners[i % 3];
        params.bmin[0] = std::min(params.bmin[0], point.x);
        params.bmin[2] = std::min(params.bmin[2], point.y);
        params.bmax[0] = std::max(params.bmax[0], point.x);
        params.bmax[2] = std::max(params.bmax[2], point.y);
    }
    float extent = std::max(params.bmax[0] - params.bmin[0], params.bmax[2] - params.bmin[2]);
    params.cs = std::exp2(std::ceil(std::log2(extent / NONE)));
    params.ch = params.bmax[1] = 1;
}

// Returns each triangle's polygon.
std::vector<int> fill_tables(Tables &tables, const Merger &merger) {
    std::vector<int> numbers;
    for (const Polygon &polygon : merger.polygons) {
        numbers.push_back(polygon.empty() ? -1 : tables.params.polyCount++);
    }
    for (size_t i = 0; i < numbers.size(); i++) {
        numbers[i] = numbers[merger.owner(int(i))];
    }
    for (const Polygon &polygon : merger.polygons) {
        size_t sides = polygon.size();
        std::vector<unsigned short> row(sides == 0 ? 0 : 2 * MAX_SIDES, NONE);
        for (size_t i = 0; i < sides; i++) {
            int beyond = polygon[sides - 1 - i].beyond;
            row[i] = tables.vertex_at(polygon[(sides - i) % sides].point);
            row[MAX_SIDES + i] = beyond < 0 ? NONE : numbers[beyond];
        }
        tables.polygons.insert(tables.polygons.end(), row.begin(), row.end());
    }
    return numbers;
}

} // namespace

struct DetourPaths {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<int> polygon_of;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MAX_POLYGONS);
    std::vector<float> points = std::vector<float>(3 * size_t{MAX_POLYGONS});
};

DetourPaths *detour_paths_create(const PeerTriangle *triangles, int count) {
    auto *paths = new DetourPaths;
    Tables tables;
    dtNavMeshCreateParams &params = tables.params;
    fit_bounds(params, triangles, count);
    paths->polygon_of = fill_tables(tables, merge_triangles(triangles, count));
    std::vector<unsigned short> flags(params.polyCount, 1);
    std::vector<unsigned char> areas(params.polyCount, 0);
    params.verts = tables.vertices.data();
    params.vertCount = int(tables.numbers.size());
    params.polys = tables.polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.nvp = MAX_SIDES;
    unsigned char *data = nullptr;
    int size = 0;
    if (params.polyCount >= MAX_POLYGONS || !dtCreateNavMeshData(&params, &data, &size) ||
        dtStatusFailed(paths->mesh.init(data, size, DT_TILE_FREE_DATA)) ||
        dtStatusFailed(paths->query.init(&paths->mesh, MAX_NODES))) {
        delete paths;
        return nullptr;
    }
    return paths;
}

void detour_paths_destroy(DetourPaths *paths) {
    delete paths;
}

float detour_paths_find(DetourPaths *paths, PeerEnd start, PeerEnd goal) {
    const dtNavMesh &mesh = paths->mesh;
    dtPolyRef base = mesh.getPolyRefBase(mesh.getTile(0));
    dtPolyRef last = base | paths->polygon_of[goal.triangle];
    const float from[] = {start.point.x, 0, start.point.y};
    const float to[] = {goal.point.x, 0, goal.point.y};
    int polygons = 0;
    int count = 0;
    paths->query.findPath(base | paths->polygon_of[start.triangle], last, from, to, &paths->filter,
                          paths->corridor.data(), &polygons, MAX_POLYGONS);
    if (polygons == 0 || paths->corridor[polygons - 1] != last) {
        return -1;
    }
    float *points = paths->points.data();
    paths->query.findStraightPath(from, to, paths->corridor.data(), polygons, points, nullptr,
                                  nullptr, &count, MAX_POLYGONS);
    float length = 0;
    for (const float *point = points; count > 1; count--, point += 3) {
        float x = point[3] - point[0];
        float z = point[5] - point[2];
        length += std::sqrt(x * x + z * z);
    }
    return length;
}
