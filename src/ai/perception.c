// Keeps an agent's memory: what it has seen and heard, and when.
#include "ai/perception.h"

// A sound makes its source noticed but not known: worth a look, not yet worth a chase.
static const float AWARENESS_OF_SOUND = 0.9F;

static int index_of(const AiMemory *memory, int32_t id) {
    for (int i = 0; i < memory->count; i++) {
        if (memory->contacts[i].id == id) {
            return i;
        }
    }
    return -1;
}

const AiContact *ai_memory_find(const AiMemory *memory, int32_t id) {
    int index = index_of(memory, id);
    return index < 0 ? NULL : &memory->contacts[index];
}

Vec3 ai_contact_predict(const AiContact *contact) {
    return vec3_add_scaled(contact->position, contact->velocity, contact->age);
}

static int stalest(const AiMemory *memory) {
    int oldest = 0;
    for (int i = 1; i < memory->count; i++) {
        if (memory->contacts[i].age > memory->contacts[oldest].age) {
            oldest = i;
        }
    }
    return oldest;
}

// The contact for a body; a new one takes the place of the stalest when the memory is full.
static AiContact *remember(AiMemory *memory, int32_t id, uint32_t kind) {
    int index = index_of(memory, id);
    if (index < 0) {
        index = memory->count < AI_MOST_CONTACTS ? memory->count++ : stalest(memory);
        memory->contacts[index] = (AiContact){.id = id, .kind = kind};
    }
    return &memory->contacts[index];
}

// News of a body that is out of sight tells where it is, but not how it moves.
static void learn_place(AiContact *contact, Vec3 position, float awareness) {
    contact->awareness = max_float(contact->awareness, awareness);
    contact->known = contact->known || contact->awareness >= 1;
    if (!contact->in_sight) {
        contact->position = position;
        contact->velocity = VEC3_ZERO;
        contact->age = 0;
    }
}

void ai_memory_alert(AiMemory *memory, int32_t id, uint32_t kind, Vec3 position) {
    learn_place(remember(memory, id, kind), position, 1);
}

static bool full_of_things_in_sight(const AiMemory *memory) {
    return memory->count == AI_MOST_CONTACTS && memory->contacts[stalest(memory)].in_sight;
}

void perception_listen(const AiBody *agent, const AiSound *sound) {
    if (sound->source != agent->id && (sound->kind & agent->senses->notices) != 0 &&
        perception_hears(agent->senses, agent->position, sound) &&
        !full_of_things_in_sight(agent->memory)) {
        AiContact *contact = remember(agent->memory, sound->source, sound->kind);
        learn_place(contact, sound->position, AWARENESS_OF_SOUND);
    }
}

// The cheap tests come first, and a ray that was clear a moment ago is not cast again.
static bool try_to_see(const AiHost *host, const AiBody *agent, const AiBody *body) {
    const AiSenses *senses = agent->senses;
    if (body == agent || (body->kind & senses->notices) == 0 ||
        !perception_in_cone(senses, agent->position, agent->facing, body->position)) {
        return false;
    }
    const AiContact *before = ai_memory_find(agent->memory, body->id);
    bool trusted = before != NULL && before->in_sight && before->ray_age < senses->ray_interval;
    if (!trusted && !perception_line_is_clear(host, senses, agent->position, body->position)) {
        return false;
    }
    AiContact *contact = remember(agent->memory, body->id, body->kind);
    contact->position = body->position;
    contact->velocity = body->velocity;
    contact->age = 0;
    if (!trusted) {
        contact->ray_age = 0;
    }
    return true;
}

static void build_and_fade(AiMemory *memory, const AiSenses *senses, float elapsed) {
    int kept = 0;
    for (int i = 0; i < memory->count; i++) {
        AiContact contact = memory->contacts[i];
        contact.in_sight = contact.age == 0;
        contact.awareness =
            perception_awareness_step(senses, contact.awareness, contact.in_sight, elapsed);
        contact.known = contact.known || contact.awareness >= 1;
        if (contact.awareness > 0) {
            memory->contacts[kept++] = contact;
        }
    }
    memory->count = kept;
}

void perception_look(const AiHost *host, const AiBody *agent, Candidates candidates,
                     float elapsed) {
    AiMemory *memory = agent->memory;
    for (int i = 0; i < memory->count; i++) {
        memory->contacts[i].age += elapsed;
        memory->contacts[i].ray_age += elapsed;
    }
    int seen = 0;
    for (int i = 0; i < candidates.count && seen < AI_MOST_CONTACTS; i++) {
        seen += try_to_see(host, agent, &candidates.bodies[candidates.indices[i]]);
    }
    build_and_fade(memory, agent->senses, elapsed);
}
