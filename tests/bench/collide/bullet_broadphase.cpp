#include "bench/collide/bullet_broadphase.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <LinearMath/btAabbUtil2.h>
#include <vector>

struct BulletBroadphase {
    btDbvtBroadphase tree;
    std::vector<btBroadphaseProxy *> proxies;
};

static btVector3 to_bullet(HoverVec3 v) {
    return {v.x, v.y, v.z};
}

BulletBroadphase *bullet_broadphase_create(const HoverAabb *boxes, int count) {
    auto *bullet = new BulletBroadphase;
    for (int i = 0; i < count; i++) {
        bullet->proxies.push_back(bullet->tree.createProxy(
            to_bullet(boxes[i].min), to_bullet(boxes[i].max), BOX_SHAPE_PROXYTYPE, nullptr,
            btBroadphaseProxy::DefaultFilter, btBroadphaseProxy::AllFilter, nullptr));
    }
    return bullet;
}

// destroyProxy would search every pair for each proxy. The tree frees its own nodes and pairs.
void bullet_broadphase_destroy(BulletBroadphase *bullet) {
    for (btBroadphaseProxy *proxy : bullet->proxies) {
        btAlignedFree(proxy);
    }
    delete bullet;
}

void bullet_broadphase_step(BulletBroadphase *bullet, const HoverAabb *boxes, int first_moving) {
    for (size_t i = first_moving; i < bullet->proxies.size(); i++) {
        bullet->tree.setAabb(bullet->proxies[i], to_bullet(boxes[i].min), to_bullet(boxes[i].max),
                             nullptr);
    }
    bullet->tree.calculateOverlappingPairs(nullptr);
}

int bullet_broadphase_overlaps(BulletBroadphase *bullet) {
    const btBroadphasePairArray &pairs =
        bullet->tree.getOverlappingPairCache()->getOverlappingPairArray();
    int count = 0;
    for (int i = 0; i < pairs.size(); i++) {
        const btBroadphaseProxy *a = pairs[i].m_pProxy0, *b = pairs[i].m_pProxy1;
        count += TestAabbAgainstAabb2(a->m_aabbMin, a->m_aabbMax, b->m_aabbMin, b->m_aabbMax);
    }
    return count;
}
