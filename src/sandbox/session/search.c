#include "sandbox/session/search.h"

#include "game/scene/walkers/navigation.h"

#define PLAYING_TIME 8.0F // s for a whole search, unless that would be under
#define SLOWEST_PLAY 5.0F // events a second

const char *const SEARCH_METHOD_NAMES[SEARCH_METHODS] = {"Optimal", "A* and funnel", "Dijkstra"};

static void trace_search(SearchShow *show, const SceneWorld *world) {
    NavQuery *query = nav_query_create(world->navigation->mesh);
    NavRequest request = navigation_request(world->state.route);
    request.method = show->method;
    nav_query_trace(query, &show->trace);
    NavPath path = nav_find_path(query, &request);
    show->length = path.status == NAV_FOUND ? path.length : NAN;
    nav_query_destroy(query);
}

void search_show_update(SearchShow *show, const SceneWorld *world, float frame_seconds) {
    if (world->navigation == NULL || !world->state.route.exists) {
        show->trace.count = 0;
        show->shown = 0;
        show->traced_route.exists = false;
        return;
    }
    uint64_t revision = nav_statistics(world->navigation->mesh).revision;
    if (revision != show->traced_revision || show->method != show->traced_method ||
        !scene_routes_equal(show->traced_route, world->state.route)) {
        show->traced_revision = revision;
        show->traced_method = show->method;
        show->traced_route = world->state.route;
        show->shown = 0;
        trace_search(show, world);
    }
    if (show->is_playing) {
        float count = (float)show->trace.count;
        float rate = max_float(count / PLAYING_TIME, SLOWEST_PLAY);
        show->shown = min_float(show->shown + rate * frame_seconds, count);
        show->is_playing = show->shown < count;
    }
}

void search_show_step(SearchShow *show, int events) {
    show->is_playing = false;
    show->shown = (float)wrap_int((int)show->shown + events, show->trace.count + 1);
}
