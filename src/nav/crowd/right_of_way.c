#include "nav/crowd/right_of_way.h"

// A claim dies out after this many agents, so that it cannot circle without its owner.
enum { MOST_HOPS = 12 };

// Haste is counted in steps, so that rounding cannot swap the ranks of two like agents.
enum { DEGREES_OF_HASTE = 8 };

static const float STALLED_SHARE = 0.1F; // Of the speed wished for.

static const float IN_TOUCH = 1.4F;   // Summed radii.
static const float IN_THE_WAY = 0.3F; // The cosine of the angle from the wish.

static bool is_stalled(const CrowdDisc *self, Vec2 wish) {
    return vec2_dot(self->velocity, wish) < STALLED_SHARE * vec2_dot(wish, wish);
}

Claim claim_own(const CrowdDisc *self, int index, Vec2 preferred, float top_speed) {
    int haste = (int)(DEGREES_OF_HASTE * min_float(vec2_length(preferred) / top_speed, 1) + 0.5F);
    return (Claim){.wish = preferred,
                   .priority = self->priority * (float)haste,
                   .owner = index,
                   .stalled = haste > 0 && is_stalled(self, preferred)};
}

static bool outranks(const Claim *a, const Claim *b) {
    return a->priority != b->priority ? a->priority > b->priority : a->owner < b->owner;
}

void claim_give_way(Claim *claim, const CrowdDisc *self, const Claim *others_claim,
                    const CrowdDisc *other) {
    if (!others_claim->stalled || others_claim->hops == MOST_HOPS ||
        !outranks(others_claim, claim)) {
        return;
    }
    Vec2 away = vec2_sub(self->position, other->position);
    float distance = vec2_length(away);
    float speed = vec2_length(others_claim->wish);
    if (distance < IN_TOUCH * (self->radius + other->radius) &&
        vec2_dot(away, others_claim->wish) > IN_THE_WAY * distance * speed) {
        *claim = *others_claim;
        claim->wish = vec2_scale(away, speed / distance);
        claim->hops++;
        claim->stalled = is_stalled(self, claim->wish);
    }
}
