#include "bench/physics/pile.h"

#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <deque>

// Members are destroyed from the last up, so the world goes before the bodies that it holds.
struct BulletPile {
    std::deque<btBoxShape> wall_shapes;
    btBoxShape cube{btVector3(0.5F, 0.5F, 0.5F)};
    btSphereShape ball{0.5F};
    std::deque<btRigidBody> walls, pieces;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

static btVector3 to_bullet(HoverVec3 v) {
    return {v.x, v.y, v.z};
}

static btRigidBody::btRigidBodyConstructionInfo describe(btCollisionShape *shape, float mass,
                                                         HoverVec3 centre) {
    btVector3 inertia(0, 0, 0);
    shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform.setOrigin(to_bullet(centre));
    info.m_friction = std::sqrt(PILE_FRICTION); // Bullet multiplies the two bodies'.
    return info;
}

BulletPile *bullet_pile_create(const Pile *pile) {
    auto *bullet = new BulletPile;
    bullet->world.setGravity({0, -9.81F, 0});
    for (const PileWall &wall : pile->walls) {
        bullet->wall_shapes.emplace_back(to_bullet(wall.size) / 2);
        bullet->walls.emplace_back(describe(&bullet->wall_shapes.back(), 0, wall.centre));
        bullet->world.addRigidBody(&bullet->walls.back());
    }
    for (const PilePiece &piece : pile->pieces) {
        btCollisionShape *shape = &bullet->ball;
        if (piece.is_cube) {
            shape = &bullet->cube;
        }
        bullet->pieces.emplace_back(describe(shape, 1, piece.centre));
        btRigidBody &body = bullet->pieces.back();
        body.setActivationState(DISABLE_DEACTIVATION);
        bullet->world.addRigidBody(&body);
    }
    return bullet;
}

void bullet_pile_destroy(BulletPile *bullet) {
    delete bullet;
}

void bullet_pile_step(BulletPile *bullet) {
    bullet->world.stepSimulation(PILE_TIME_STEP, 0);
}

double bullet_pile_mean_speed(const BulletPile *bullet) {
    double sum = 0;
    for (const btRigidBody &body : bullet->pieces) {
        sum += body.getLinearVelocity().length();
    }
    return sum / PILE_PIECES;
}

double bullet_pile_mean_height(const BulletPile *bullet) {
    double sum = 0;
    for (const btRigidBody &body : bullet->pieces) {
        sum += body.getCenterOfMassPosition().y();
    }
    return sum / PILE_PIECES;
}
