#include "collide/broadphase/proxies.h"

// n things make n (n - 1) / 2 pairs.
int64_t brute_force_pairs(const Proxies *proxies, ProxyPairs *pairs) {
    int64_t tests = 0;
    for (int a = 0; a < proxies->count; a++) {
        for (int b = a + 1; b < proxies->count; b++) {
            tests++;
            if (proxies_meet(&proxies->items[a], &proxies->items[b])) {
                ARRAY_PUSH(pairs, (ProxyPair){a, b});
            }
        }
    }
    return tests;
}

void brute_force_query(const ProxyQuery *query) {
    for (int id = 0; id < query->proxies->count; id++) {
        proxy_query_try(query, id);
    }
}
