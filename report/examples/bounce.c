// Drops a ball on the ground and prints each bounce. It needs only the collide and physics library.
#include <hover/collide.h>
#include <hover/physics.h>
#include <stdio.h>
#include <stdlib.h>

static PhysicsBody add_body(PhysicsWorld *world, const PhysicsBodyDef *def) {
    PhysicsBody body;
    PhysicsStatus status = physics_body_create(world, def, &body);
    if (status != PHYSICS_OK) {
        fprintf(stderr, "bounce: %s\n", physics_status_text(status));
        exit(EXIT_FAILURE);
    }
    return body;
}

static void print_bounces(const PhysicsWorld *world, float time) {
    int count = 0;
    const PhysicsEvent *events = physics_events(world, &count);
    for (int i = 0; i < count; i++) {
        if (events[i].type == PHYSICS_CONTACT_BEGIN) {
            printf("%.2f s: hit the ground at %.2f m/s\n", (double)time,
                   (double)events[i].approach_speed);
        }
    }
}

int main(void) {
    PhysicsWorldDef settings = physics_world_defaults();
    PhysicsWorld *world = NULL;
    if (physics_world_create(&settings, &world) != PHYSICS_OK) {
        return EXIT_FAILURE;
    }

    Collider *slab = collider_create_box((HoverVec3){20, 1, 20}, NULL);
    PhysicsBodyDef def = physics_body_defaults();
    def.type = PHYSICS_STATIC;
    def.collider = slab;
    def.pose.position.y = -0.5F;
    add_body(world, &def);

    Collider *sphere = collider_create_sphere(0.5F, NULL);
    def = physics_body_defaults();
    def.collider = sphere;
    def.pose.position.y = 2.5F;
    def.material.restitution = 0.5F;
    PhysicsBody ball = add_body(world, &def);

    for (int step = 1; step <= 360; step++) {
        physics_step(world);
        print_bounces(world, (float)step * settings.time_step);
    }
    printf("at rest, %.3f m up\n", (double)physics_body_pose(world, ball).position.y);

    physics_world_destroy(world);
    collider_destroy(sphere);
    collider_destroy(slab);
    return EXIT_SUCCESS;
}
