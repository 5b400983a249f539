#include "bench/crowd/detour_crowd.h"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

struct PeerCrowd {
    dtNavMesh mesh;
    dtCrowd crowd;
};

static bool build_square(dtNavMesh *mesh, float half_width) {
    const unsigned short side = static_cast<unsigned short>(2 * half_width);
    const unsigned short none = 0xffff;
    const unsigned short vertices[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, none, none, none, none};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams params = {};
    params.verts = vertices;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.bmin[0] = params.bmin[2] = -half_width;
    params.bmax[0] = params.bmax[2] = half_width;
    params.bmax[1] = params.cs = params.ch = params.walkableHeight = params.walkableClimb = 1;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA));
}

// The range is the one that Recast's own demo uses; the sampling is DetourCrowd's default.
static void add_agent(dtCrowd *crowd, const CrowdAgentDef &agent) {
    dtCrowdAgentParams params = {};
    params.radius = params.height = agent.radius;
    params.maxAcceleration = agent.acceleration;
    params.maxSpeed = agent.top_speed;
    params.collisionQueryRange = 12 * agent.radius;
    params.pathOptimizationRange = 30 * agent.radius;
    params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    const float start[] = {agent.position.x, 0, agent.position.y};
    const float goal[] = {-agent.position.x, 0, -agent.position.y};
    int index = crowd->addAgent(start, &params);
    crowd->requestMoveTarget(index, crowd->getAgent(index)->corridor.getFirstPoly(), goal);
}

PeerCrowd *peer_crowd_create(const CrowdAgentDef *agents, int count, float half_width) {
    PeerCrowd *peer = new PeerCrowd;
    if (!build_square(&peer->mesh, half_width) ||
        !peer->crowd.init(count, agents[0].radius, &peer->mesh)) {
        delete peer;
        return nullptr;
    }
    for (int i = 0; i < count; i++) {
        add_agent(&peer->crowd, agents[i]);
    }
    return peer;
}

void peer_crowd_destroy(PeerCrowd *peer) {
    delete peer;
}

void peer_crowd_step(PeerCrowd *peer, float time_step) {
    peer->crowd.update(time_step, nullptr);
}

HoverVec2 peer_crowd_position(PeerCrowd *peer, int agent) {
    const float *position = peer->crowd.getAgent(agent)->npos;
    return {position[0], position[2]};
}
