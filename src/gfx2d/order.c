/// Keeps the draw order sorted as entities come and go.
#include "gfx2d/order.h"

#include "base/compiler.h"
#include "base/sort.h"
#include "gfx2d/layout.h"

#include <string.h>

enum {
    ENTRIES_BETWEEN_HOLES = 63,
    /// How far a late arrival may shift its neighbours: 32 KiB to send.
    LONGEST_SHIFT = 8192,
    /// A rebuild is due when holes number this many, plus a share of the entries.
    TOLERATED_HOLES = 1024,
    ENTRIES_PER_TOLERATED_HOLE = 4,
    /// Lists of arrivals longer than this come from loading a scene, and are not worth keeping.
    MOST_ARRIVALS_KEPT = 1 << 20,
};

_Static_assert(
    TECS_MAX_ENTITIES + TECS_MAX_ENTITIES / ENTRIES_PER_TOLERATED_HOLE + TOLERATED_HOLES <=
        TECS_MOST_SLICES * TECS_SLICE_PLACES,
    "the slices cover the longest list");

static uint32_t key_of(tecs_order_entry entry)
{
    return (uint32_t)(entry >> 32);
}

static uint32_t slot_of(tecs_order_entry entry)
{
    return (uint32_t)entry;
}

/// The first place whose key is at least `key`.
static uint32_t find_place(tecs_order *order, uint32_t key)
{
    const uint32_t *keys = order->keys.items;
    uint32_t low = 0;
    uint32_t high = order->keys.count;
    // Two places on, because a hole may come next.
    if (order->latest + 2 < high && keys[order->latest] < key && key <= keys[order->latest + 2]) {
        low = order->latest + 1;
        high = order->latest + 2;
    }
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    order->latest = low;
    return low;
}

uint32_t tecs_order_place_after(tecs_order *order, uint32_t key)
{
    return key < UINT32_MAX ? find_place(order, key + 1) : order->keys.count;
}

static void set_slot(tecs_order *order, uint32_t place, uint32_t slot)
{
    order->used -= order->slots.items[place] != TECS_ORDER_HOLE;
    order->used += slot != TECS_ORDER_HOLE;
    order->slots.items[place] = slot;
    order->changed.blocks.items[place / TECS_CHANGE_BLOCK_ROWS] = TECS_ORDER_STREAM;
}

/// False if the key has no place.
static bool replace(tecs_order *order, tecs_order_entry entry)
{
    uint32_t count = order->keys.count;
    if (count == 0 || key_of(entry) > order->keys.items[count - 1]) {
        return false;
    }
    uint32_t place = find_place(order, key_of(entry));
    if (order->keys.items[place] != key_of(entry)) {
        return false;
    }
    set_slot(order, place, slot_of(entry));
    return true;
}

void tecs_order_leave(tecs_order *order, uint32_t key)
{
    (void)replace(order, tecs_order_entry_of(key, TECS_ORDER_HOLE));
}

static bool sort_arrivals(tecs_order *order)
{
    if (!tecs_array_reserve(&order->scratch, order->arrivals.count)) {
        return false;
    }
    tecs_sort_numbers(order->arrivals.items, order->scratch.items, order->arrivals.count);
    return true;
}

/// The caller has made room.
static void add_hole(tecs_order *order, uint32_t key)
{
    tecs_array_append(&order->keys, key);
    tecs_array_append(&order->slots, TECS_ORDER_HOLE);
    order->changed.blocks.items[(order->slots.count - 1) / TECS_CHANGE_BLOCK_ROWS] =
        TECS_ORDER_STREAM;
}

static void append(tecs_order *order, tecs_order_entry entry)
{
    add_hole(order, key_of(entry));
    set_slot(order, order->slots.count - 1, slot_of(entry));
    if (order->slots.count % (ENTRIES_BETWEEN_HOLES + 1) == ENTRIES_BETWEEN_HOLES) {
        add_hole(order, key_of(entry));
    }
}

/// Brings the hole at `hole` to `place`, moving what lies between, and fills it.
static void fill_hole(tecs_order *order, uint32_t hole, uint32_t place, tecs_order_entry entry)
{
    uint32_t first = TECS_MIN(hole, place);
    uint32_t count = TECS_MAX(hole, place) - first;
    uint32_t from = hole < place ? first + 1 : first;
    uint32_t to = hole < place ? first : first + 1;
    memmove(order->keys.items + to, order->keys.items + from, count * sizeof(uint32_t));
    memmove(order->slots.items + to, order->slots.items + from, count * sizeof(uint32_t));
    order->keys.items[place] = key_of(entry);
    order->slots.items[place] = slot_of(entry);
    order->used++;
    tecs_marks_add(&order->changed, TECS_ORDER_STREAM, first, count + 1);
}

/// False if no hole is near enough. Each place looked at comes out of `budget`.
static bool insert(tecs_order *order, tecs_order_entry entry, uint32_t *budget)
{
    uint32_t count = order->keys.count;
    if (count == 0 || key_of(entry) > order->keys.items[count - 1]) {
        append(order, entry);
        return true;
    }
    uint32_t place = find_place(order, key_of(entry));
    for (uint32_t reach = 0; *budget > 0 && reach < LONGEST_SHIFT; reach++, (*budget)--) {
        if (reach < place && order->slots.items[place - 1 - reach] == TECS_ORDER_HOLE) {
            fill_hole(order, place - 1 - reach, place - 1, entry);
            return true;
        }
        if (place + reach == count) {
            add_hole(order, order->keys.items[count - 1]);
        }
        if (order->slots.items[place + reach] == TECS_ORDER_HOLE) {
            fill_hole(order, place + reach, place, entry);
            return true;
        }
    }
    return false;
}

static void close_holes(tecs_order *order)
{
    uint32_t kept = 0;
    for (uint32_t place = 0; place < order->slots.count; place++) {
        order->keys.items[kept] = order->keys.items[place];
        order->slots.items[kept] = order->slots.items[place];
        kept += order->slots.items[place] != TECS_ORDER_HOLE;
    }
}

/// Merges from the back, so that nothing is overwritten before it has moved.
static void rebuild(tecs_order *order, const tecs_order_entry *arrivals, uint32_t arrival_count)
{
    close_holes(order);
    uint32_t *keys = order->keys.items;
    uint32_t *slots = order->slots.items;
    uint32_t kept = order->used;
    uint32_t total = kept + arrival_count;
    for (uint32_t rank = total; rank-- > 0;) {
        tecs_order_entry entry;
        if (arrival_count > 0 &&
            (kept == 0 || key_of(arrivals[arrival_count - 1]) > keys[kept - 1])) {
            entry = arrivals[--arrival_count];
        } else {
            kept--;
            entry = tecs_order_entry_of(keys[kept], slots[kept]);
        }
        uint32_t place = rank + rank / ENTRIES_BETWEEN_HOLES;
        keys[place] = key_of(entry);
        slots[place] = slot_of(entry);
        if ((rank + 1) % ENTRIES_BETWEEN_HOLES == 0) {
            keys[place + 1] = key_of(entry);
            slots[place + 1] = TECS_ORDER_HOLE;
        }
    }
    order->used = total;
    order->keys.count = order->slots.count = total + total / ENTRIES_BETWEEN_HOLES;
    tecs_marks_add(&order->changed, TECS_ORDER_STREAM, 0, order->slots.count);
}

static void keep_newcomers(tecs_order *order)
{
    tecs_order_entries *arrivals = &order->arrivals;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < arrivals->count; index++) {
        if (!replace(order, arrivals->items[index])) {
            arrivals->items[kept++] = arrivals->items[index];
        }
    }
    arrivals->count = kept;
}

/// Enough for the arrivals, whether they are inserted or the list is rebuilt.
static bool make_room(tecs_order *order)
{
    uint32_t arriving = order->arrivals.count;
    uint32_t room =
        order->slots.count + arriving + (order->used + arriving) / ENTRIES_BETWEEN_HOLES + 1;
    return tecs_array_reserve(&order->keys, room) && tecs_array_reserve(&order->slots, room) &&
        tecs_marks_resize(&order->changed, room);
}

tecs_result tecs_order_settle(tecs_order *order)
{
    keep_newcomers(order);
    if (!sort_arrivals(order) || !make_room(order)) {
        return TECS_ERR_MEMORY;
    }
    tecs_order_entries *arrivals = &order->arrivals;
    // Shifting more than this in all would cost about as much as a rebuild.
    uint32_t budget = order->slots.count / 2 + LONGEST_SHIFT;
    uint32_t placed = 0;
    while (placed < arrivals->count && insert(order, arrivals->items[placed], &budget)) {
        placed++;
    }
    uint32_t holes = order->slots.count - order->used;
    if (placed < arrivals->count) {
        rebuild(order, arrivals->items + placed, arrivals->count - placed);
    } else if (holes > TOLERATED_HOLES + order->used / ENTRIES_PER_TOLERATED_HOLE) {
        rebuild(order, NULL, 0);
    }
    if (arrivals->capacity > MOST_ARRIVALS_KEPT) {
        tecs_array_free(arrivals);
        tecs_array_free(&order->scratch);
    }
    arrivals->count = 0;
    return tecs_marks_resize(&order->changed, order->slots.count) ? TECS_OK : TECS_ERR_MEMORY;
}

void tecs_order_clear(tecs_order *order)
{
    order->keys.count = 0;
    order->slots.count = 0;
    order->arrivals.count = 0;
    order->used = 0;
    tecs_marks_clear(&order->changed);
}

void tecs_order_free(tecs_order *order)
{
    tecs_array_free(&order->keys);
    tecs_array_free(&order->slots);
    tecs_array_free(&order->arrivals);
    tecs_array_free(&order->scratch);
    tecs_array_free(&order->changed.blocks);
}
