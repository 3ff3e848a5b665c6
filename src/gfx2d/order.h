/// The instances' slots, listed by spawn order. The GPU culls in this order, which is what puts
/// a later entity on top of an earlier one at the same depth.
///
/// New entities are appended. One that leaves makes a hole, which it gets back if it returns. One
/// that becomes drawable late shifts its neighbours into the nearest hole, and holes are left at
/// intervals for that. The list is rebuilt when there are too many holes, or none near enough.
#ifndef TECS_GFX2D_ORDER_H
#define TECS_GFX2D_ORDER_H

#include "gpu/marks.h"

/// An entity's spawn order in the high half and its slot in the low, so that it sorts as a number.
typedef uint64_t tecs_order_entry;

static inline tecs_order_entry tecs_order_entry_of(uint32_t key, uint32_t slot)
{
    return (uint64_t)key << 32 | slot;
}

typedef TECS_ARRAY(tecs_order_entry) tecs_order_entries;

/// The one stream in `tecs_order.changed`.
#define TECS_ORDER_STREAM 1U

/// Zeroed is empty.
typedef struct tecs_order {
    /// Ascending. Where keys repeat, only the first place can be in use.
    TECS_ARRAY(uint32_t) keys;
    TECS_ARRAY(uint32_t) slots; ///< `TECS_ORDER_HOLE` where unused.
    uint32_t used;
    uint32_t latest; ///< The place found last, since searches tend to run in order.
    tecs_order_entries arrivals;
    tecs_order_entries scratch;
    tecs_marks changed; ///< For the owner to send and clear.
} tecs_order;

/// Starts a round of changes. This and the next return false, with the error set, if memory ran
/// out.
static inline bool tecs_order_begin(tecs_order *order)
{
    return tecs_marks_resize(&order->changed, order->slots.count);
}

/// Takes effect in `tecs_order_settle`, after every departure.
static inline bool tecs_order_arrive(tecs_order *order, uint32_t key, uint32_t slot)
{
    return tecs_array_push(&order->arrivals, tecs_order_entry_of(key, slot));
}

void tecs_order_leave(tecs_order *order, uint32_t key);

/// The first place whose key is above `key`.
uint32_t tecs_order_place_after(tecs_order *order, uint32_t key);

/// After a failure the list must be cleared.
tecs_result tecs_order_settle(tecs_order *order);

void tecs_order_clear(tecs_order *order);
void tecs_order_free(tecs_order *order);

#endif
