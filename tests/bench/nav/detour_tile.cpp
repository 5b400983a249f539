#include "bench/nav/detour.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <algorithm>
#include <vector>

namespace {

constexpr float HEIGHT = 2;            // m
constexpr float SIMPLIFICATION = 1.3F; // cells; the default of Recast's own demo
constexpr int MAX_OBSTACLES = 64;
constexpr int MAX_POLYGONS = 4096;

// Detour is spared the cost of unpacking its layer.
struct NoCompression : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override {
        return size;
    }
    dtStatus compress(const unsigned char *from, const int size, unsigned char *to, const int,
                      int *written) override {
        *written = int(std::copy_n(from, size, to) - to);
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char *from, const int size, unsigned char *to,
                        const int room, int *written) override {
        return compress(from, size, to, room, written);
    }
};

struct AllWalkable : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *params, unsigned char *, unsigned short *flags) override {
        std::fill_n(flags, params->polyCount, 1);
    }
};

} // namespace

struct DetourTile {
    dtTileCacheAlloc allocator;
    NoCompression compressor;
    AllWalkable walkable;
    dtTileCache cache;
    dtNavMesh mesh;
    dtNavMeshQuery query;
};

static void add_flat_layer(DetourTile *tile, float size, int cells) {
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.bmax[0] = header.bmax[2] = size;
    header.bmax[1] = HEIGHT;
    header.width = header.height = cells;
    header.maxx = header.maxy = cells - 1;
    std::vector<unsigned char> heights(size_t(cells) * cells, 0);
    std::vector<unsigned char> areas(heights.size(), DT_TILECACHE_WALKABLE_AREA);
    std::vector<unsigned char> connections;
    for (int i = 0; i < cells * cells; i++) {
        int x = i % cells;
        int z = i / cells;
        connections.push_back((x > 0) | (z < cells - 1) << 1 | (x < cells - 1) << 2 | (z > 0) << 3);
    }
    unsigned char *data = nullptr;
    int bytes = 0;
    dtBuildTileCacheLayer(&tile->compressor, &header, heights.data(), areas.data(),
                          connections.data(), &data, &bytes);
    tile->cache.addTile(data, bytes, DT_COMPRESSEDTILE_FREE_DATA, nullptr);
}

DetourTile *detour_tile_create(float size, float cell_size) {
    auto *tile = new DetourTile;
    dtTileCacheParams params{};
    params.cs = params.ch = cell_size;
    params.width = params.height = int(size / cell_size);
    params.walkableHeight = HEIGHT;
    params.walkableClimb = cell_size;
    params.maxSimplificationError = SIMPLIFICATION;
    params.maxTiles = 1;
    params.maxObstacles = MAX_OBSTACLES;
    tile->cache.init(&params, &tile->allocator, &tile->compressor, &tile->walkable);
    dtNavMeshParams layout{{0, 0, 0}, size, size, 1, MAX_POLYGONS};
    tile->mesh.init(&layout);
    tile->query.init(&tile->mesh, MAX_POLYGONS);
    add_flat_layer(tile, size, params.width);
    tile->cache.buildNavMeshTilesAt(0, 0, &tile->mesh);
    return tile;
}

void detour_tile_destroy(DetourTile *tile) {
    delete tile;
}

static void bring_up_to_date(DetourTile *tile) {
    for (bool done = false; !done;) {
        tile->cache.update(0, &tile->mesh, &done);
    }
}

unsigned detour_tile_add(DetourTile *tile, PeerObstacle obstacle) {
    const float centre[] = {obstacle.centre.x, 0, obstacle.centre.y};
    const float half_size[] = {obstacle.size.x / 2, HEIGHT / 2, obstacle.size.y / 2};
    dtObstacleRef added = 0;
    if (obstacle.round) {
        tile->cache.addObstacle(centre, half_size[0], HEIGHT, &added);
    } else {
        tile->cache.addBoxObstacle(centre, half_size, obstacle.angle, &added);
    }
    bring_up_to_date(tile);
    return added;
}

void detour_tile_remove(DetourTile *tile, unsigned obstacle) {
    tile->cache.removeObstacle(obstacle);
    bring_up_to_date(tile);
}

bool detour_tile_is_free(DetourTile *tile, HoverVec2 point) {
    const float centre[] = {point.x, 0, point.y};
    const float reach[] = {0.01F, HEIGHT, 0.01F};
    dtQueryFilter filter;
    dtPolyRef polygon = 0;
    float nearest[3] = {};
    tile->query.findNearestPoly(centre, reach, &filter, &polygon, nearest);
    return polygon != 0 && nearest[0] == point.x && nearest[2] == point.y;
}
