// The sky is a stack of flat cards. Six make a skybox, because in software a plain
// texture is much quicker to read than a cube map.
#include "render/sky.h"

#include "base/random.h"
#include "render/gl.h"
#include "render/mesh_builder.h"
#include "render/noise.h"

enum { CUBE_FACES = 6, HORIZON_STEPS = 240 };
enum { SKYBOX_SIDE = 320, SKYBOX_POLE_SIDE = 160, SUN_SIDE = 127 }; // pixels

#define SUN_SIZE 0.16F // rad

typedef struct StarClass {
    int count;
    float size; // rad from the middle of the largest to its edge
    int side;   // pixels
} StarClass;

static const StarClass FAINT_STARS = {1500, 0.0045F, 5};
static const StarClass BRIGHT_STARS = {90, 0.02F, 25};

typedef struct SkyVertex {
    Vec3 direction;
    Vec2 uv;
    Colour colour;
} SkyVertex;

typedef ARRAY(SkyVertex) SkyVertices;

// The cards that share a picture.
typedef struct SkyLayer {
    GLuint texture;
    int first, count; // vertices
} SkyLayer;

struct Sky {
    VertexBuffer vertices;
    ARRAY(SkyLayer) layers; // From back to front, starting with the cube.
};

static const Attribute ATTRIBUTES[] = {ATTRIBUTE(SkyVertex, direction), ATTRIBUTE(SkyVertex, uv),
                                       ATTRIBUTE(SkyVertex, colour)};
static const VertexLayout LAYOUT = {ATTRIBUTES, COUNT_OF(ATTRIBUTES), sizeof(SkyVertex)};

// Its edges run through the middles of the picture's outer pixels, so neighbours meet unseen.
static void add_card(SkyVertices *vertices, SkyCard card, const Image *image, Colour colour) {
    static const Vec2 CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    Vec2 extent = {0.5F - 0.5F / (float)image->width, 0.5F - 0.5F / (float)image->height};
    for (int i = 0; i < COUNT_OF(CORNERS); i++) {
        Vec2 at = CORNERS[i];
        Vec3 point = vec3_add_scaled(vec3_add_scaled(card.centre, card.right, at.x), card.up, at.y);
        Vec2 uv = {0.5F + at.x * extent.x, 0.5F + at.y * extent.y};
        ARRAY_PUSH(vertices, (SkyVertex){point, uv, colour});
    }
}

// Gives the picture to the cards that are in no layer yet, and frees it.
static void end_layer(Sky *sky, const SkyVertices *vertices, Image image) {
    SkyLayer last = sky->layers.count > 0 ? ARRAY_LAST(&sky->layers) : (SkyLayer){0};
    int first = last.first + last.count;
    GLuint texture = texture_from_image(&image, (TextureOptions){0});
    ARRAY_PUSH(&sky->layers, (SkyLayer){texture, first, vertices->count - first});
    free(image.pixels);
}

static SkyCard card_toward(Vec3 direction, float half_size) {
    Quat rotation = quat_facing(direction, VEC3_UP);
    return (SkyCard){.centre = quat_rotate(rotation, VEC3_FORWARD),
                     .right = quat_rotate(rotation, (Vec3){half_size, 0, 0}),
                     .up = quat_rotate(rotation, (Vec3){0, half_size, 0})};
}

static void add_skybox(Sky *sky, SkyVertices *vertices, const SkyDescription *description) {
    static const SkyCard FACES[CUBE_FACES] = {
        {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}},
        {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},  {{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}};
    for (int i = 0; i < CUBE_FACES; i++) {
        bool seldom_seen = FACES[i].centre.y != 0;
        Image image =
            skybox_paint(description, FACES[i], seldom_seen ? SKYBOX_POLE_SIDE : SKYBOX_SIDE);
        add_card(vertices, FACES[i], &image, WHITE);
        end_layer(sky, vertices, image);
    }
}

// Stars of one class of size, with a picture to suit it.
static void add_stars(Sky *sky, SkyVertices *vertices, StarClass class, Random *random) {
    const Colour hot = {0.7F, 0.8F, 1, 1};
    const Colour cool = {1, 0.85F, 0.7F, 1};
    Image image = star_paint(class.side);
    for (int i = 0; i < class.count; i++) {
        Vec3 direction = vec3_unit_or(random_in_ball(random, 1), VEC3_UP);
        float size = class.size * random_between(random, 0.6F, 1);
        Colour colour = colour_lerp(hot, cool, random_between(random, 0, 1));
        float light = random_between(random, 0.35F, 1.1F);
        light *= smooth_ramp(fabsf(direction.y), 0, 0.2F); // The haze hides them.
        add_card(vertices, card_toward(direction, size), &image, colour_scale(colour, light));
    }
    end_layer(sky, vertices, image);
}

static void add_sun(Sky *sky, SkyVertices *vertices, const SkyDescription *description) {
    Image image = star_paint(SUN_SIDE);
    add_card(vertices, card_toward(description->toward_sun, SUN_SIZE), &image, description->sun);
    end_layer(sky, vertices, image);
}

// The height of the outline at a bearing, as a fraction of the greatest. The noise is read round a
// circle, so that the outline closes.
static float horizon_outline(HorizonKind kind, Vec3 bearing) {
    float broad = noise_at(vec3_scale(bearing, 4));
    float fine = noise_fractal(vec3_scale(bearing, 11), 3);
    switch (kind) {
    case HORIZON_MESAS:
        return 0.25F + 0.4F * smooth_ramp(fine, 0.4F, 0.48F) +
               0.35F * smooth_ramp(fine * broad, 0.3F, 0.33F);
    case HORIZON_PEAKS:
        return 0.2F + 0.8F * square(1 - fabsf(2 * fine - 1)) * lerp(0.4F, 1, broad);
    default:
        return 0.25F + 0.75F * broad * noise_at(vec3_scale(bearing, HORIZON_STEPS));
    }
}

static Vec3 horizon_bearing(int step) {
    float angle = 2 * PI * (float)(step % HORIZON_STEPS) / HORIZON_STEPS;
    return (Vec3){sinf(angle), 0, -cosf(angle)};
}

// A fence of upright cards, whose tops slope to meet each other unless they are towers.
static void add_horizon(Sky *sky, SkyVertices *vertices, const SkyDescription *description) {
    static const int SIDES[] = {0, 1, 1, 0, 1, 0}, TOPS[] = {0, 0, 1, 0, 1, 1};
    Horizon horizon = description->horizon;
    for (int step = 0; step < HORIZON_STEPS; step++) {
        for (int i = 0; i < COUNT_OF(SIDES); i++) {
            Vec3 bearing = horizon_bearing(step + SIDES[i]);
            Vec3 measured = horizon.kind == HORIZON_TOWERS ? horizon_bearing(step) : bearing;
            float fraction = (float)TOPS[i] * horizon_outline(horizon.kind, measured);
            bearing.y = fraction * horizon.height;
            ARRAY_PUSH(vertices, (SkyVertex){bearing, {0.5F, fraction}, WHITE});
        }
    }
    end_layer(sky, vertices, horizon_paint(description));
}

Sky *sky_bake(const SkyDescription *description) {
    Sky *sky = NEW(Sky, 1);
    SkyVertices vertices = {0};
    add_skybox(sky, &vertices, description);
    Random random = random_seeded(description->seed);
    if (!description->hides_stars) {
        add_stars(sky, &vertices, FAINT_STARS, &random);
        add_stars(sky, &vertices, BRIGHT_STARS, &random);
    }
    if (!description->hides_sun) {
        add_sun(sky, &vertices, description);
    }
    for (int i = 0; i < MAX_PLANETS; i++) {
        const Planet *planet = &description->planets[i];
        if (planet->angular_radius > 0) {
            Image image = planet_paint(description, planet);
            add_card(&vertices, planet_card(planet), &image, WHITE);
            end_layer(sky, &vertices, image);
        }
    }
    if (description->horizon.kind != HORIZON_NONE) {
        add_horizon(sky, &vertices, description);
    }
    sky->vertices = vertex_buffer_create(&LAYOUT);
    vertex_buffer_fill(&sky->vertices, vertices.items, vertices.count, GL_STATIC_DRAW);
    ARRAY_FREE(&vertices);
    return sky;
}

void sky_destroy(Sky *sky) {
    if (sky == NULL) {
        return;
    }
    for (int i = 0; i < sky->layers.count; i++) {
        glDeleteTextures(1, &sky->layers.items[i].texture);
    }
    ARRAY_FREE(&sky->layers);
    vertex_buffer_free(&sky->vertices);
    free(sky);
}

void sky_draw(const Sky *sky) {
    glBindVertexArray(sky->vertices.array);
    for (int i = 0; i < sky->layers.count; i++) {
        if (i == CUBE_FACES) {
            glEnable(GL_BLEND);
        }
        SkyLayer layer = sky->layers.items[i];
        glBindTexture(GL_TEXTURE_2D, layer.texture);
        glDrawArrays(GL_TRIANGLES, layer.first, layer.count);
    }
}
