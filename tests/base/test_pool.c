#include "base/memory.h"
#include "support/test.h"

TEST(a_handle_stays_stale_when_its_slot_is_reused) {
    Pool pool = {0};
    Handle first = pool_take(&pool);
    pool_release(&pool, first);
    Handle second = pool_take(&pool);
    ck_assert_int_eq(second.index, first.index);
    ck_assert(pool_holds(&pool, second));
    ck_assert(!pool_holds(&pool, first));
    ck_assert(!pool_holds(&pool, NO_HANDLE));
    pool_free(&pool);
}
