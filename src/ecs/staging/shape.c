#include "ecs/staging/shape.h"

#include "ecs/components/value.h"
#include "ecs/hooks.h"
#include "ecs/staging/signature.h"

static tecs_component column_name_of(tecs_value value)
{
    return tecs_column_name(tecs_type_with_id(value.component.id), value.component);
}

static tecs_archetype *find_archetype(
    tecs_store *store, tecs_signature *signature, uint32_t state_tag)
{
    bool lists_state = false;
    for (uint32_t index = 0; index < store->arguments.count; index++) {
        tecs_component column = column_name_of(store->arguments.items[index]);
        lists_state |= tecs_type_has(tecs_type_with_id(column.id), TECS_TRAIT_STATE);
        if (tecs_signature_add(signature, column, (int32_t)index) != TECS_OK) {
            return NULL;
        }
    }
    if (state_tag != 0 && !lists_state &&
        tecs_signature_add(signature, tecs_component_from_id(state_tag), TECS_ORIGIN_KEPT) !=
            TECS_OK) {
        return NULL;
    }
    return tecs_signature_finish(signature, store);
}

static void add_sources(tecs_shape *shape, uint32_t column, const tecs_part *part)
{
    const tecs_component_type *type = shape->archetype->columns[column].type;
    tecs_source source = {
        .column = column,
        .size = type->cell_size,
        .argument = part->origin,
        .required = part->required,
        .bytes = part->required.data != NULL ? part->required.data : type->desc.layout.defaults,
    };
    if (part->origin < 0 || !tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        shape->sources[shape->source_count++] = source;
        return;
    }
    for (uint32_t argument = 0; argument < shape->component_count; argument++) {
        if (shape->components[argument].id == type->id) {
            source.argument = (int32_t)argument;
            shape->sources[shape->source_count++] = source;
            source.adds_to_set = true;
        }
    }
}

static tecs_shape *allocate_shape(tecs_archetype *archetype, uint32_t count)
{
    size_t most_sources = (size_t)archetype->column_count + count;
    tecs_shape *shape = tecs_allocate_zeroed(1,
        sizeof *shape + most_sources * sizeof(tecs_source) +
            count * (sizeof(tecs_argument) + sizeof(tecs_component) + sizeof(void *)));
    if (shape == NULL) {
        return NULL;
    }
    shape->archetype = archetype;
    shape->component_count = count;
    shape->sources = (tecs_source *)(shape + 1);
    shape->arguments = (tecs_argument *)(shape->sources + most_sources);
    shape->components = (tecs_component *)(shape->arguments + count);
    shape->values = (void **)(shape->components + count);
    shape->plain = (archetype->traits & TECS_TRAITS_NOT_PLAIN) == 0;
    shape->checked = (archetype->traits & TECS_TRAIT_CHECKED) != 0;
    return shape;
}

static void describe_arguments(tecs_shape *shape)
{
    for (uint32_t index = 0; index < shape->component_count; index++) {
        shape->arguments[index].component_id = shape->components[index].id;
    }
    for (uint32_t index = 0; index < shape->source_count; index++) {
        const tecs_source *source = &shape->sources[index];
        shape->has_required_values |= source->argument < 0;
        if (source->argument >= 0) {
            tecs_argument *argument = &shape->arguments[source->argument];
            *argument = (tecs_argument){
                argument->component_id, source->column, source->size, source->bytes};
        }
    }
}

static tecs_shape *create_shape(tecs_store *store, tecs_signature *signature, uint32_t state_tag)
{
    tecs_archetype *archetype = find_archetype(store, signature, state_tag);
    tecs_shape *shape =
        archetype != NULL ? allocate_shape(archetype, store->arguments.count) : NULL;
    if (shape == NULL) {
        return NULL;
    }
    shape->state_tag = state_tag;
    for (uint32_t index = 0; index < shape->component_count; index++) {
        shape->components[index] = column_name_of(store->arguments.items[index]);
    }
    for (uint32_t column = 1; column < archetype->column_count; column++) {
        if (archetype->columns[column].size > 0) {
            add_sources(shape, column, &signature->parts.items[column - 1]);
        }
    }
    describe_arguments(shape);
    return shape;
}

static bool fits_arguments(const tecs_shape *shape, const tecs_store *store, uint32_t state_tag)
{
    bool fits = shape->state_tag == state_tag && shape->component_count == store->arguments.count;
    for (uint32_t index = 0; fits && index < shape->component_count; index++) {
        fits = tecs_same_component(
            shape->components[index], column_name_of(store->arguments.items[index]));
    }
    return fits;
}

static uint64_t hash_column(uint64_t hash, tecs_component column)
{
    return tecs_hash_mix(hash + column.target, column.id);
}

tecs_shape *tecs_shape_find_plain(const tecs_store *store, const tecs_value *values, uint32_t count)
{
    uint64_t hash = tecs_hash_mix(0, store->state_tag);
    for (uint32_t index = 0; index < count; index++) {
        hash = hash_column(hash, values[index].component);
    }
    tecs_shape *shape = tecs_map_get(&store->shapes, hash);
    bool fits = shape != NULL && shape->plain && shape->state_tag == store->state_tag &&
        shape->component_count == count;
    for (uint32_t index = 0; fits && index < count; index++) {
        fits = tecs_same_component(shape->components[index], values[index].component);
    }
    return fits ? shape : NULL;
}

/// The shape of `store->arguments`.
static tecs_shape *find_shape(tecs_store *store, uint32_t state_tag)
{
    uint64_t hash = tecs_hash_mix(0, state_tag);
    for (uint32_t index = 0; index < store->arguments.count; index++) {
        hash = hash_column(hash, column_name_of(store->arguments.items[index]));
    }
    tecs_shape *first = tecs_map_get(&store->shapes, hash);
    for (tecs_shape *known = first; known != NULL; known = known->next_with_hash) {
        if (fits_arguments(known, store, state_tag)) {
            return known;
        }
    }
    if (!tecs_map_reserve(&store->shapes, store->shapes.count + 1)) {
        return NULL;
    }
    tecs_signature signature = {0};
    tecs_shape *shape = create_shape(store, &signature, state_tag);
    tecs_signature_free(&signature);
    if (shape != NULL) {
        shape->next_with_hash = first;
        (void)tecs_map_set(&store->shapes, hash, shape);
    }
    return shape;
}

tecs_shape *tecs_shape_resolve(
    tecs_store *store, const tecs_value *values, uint32_t count, uint32_t state_tag)
{
    if (count > 0 && values == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot spawn: the list of %u values is null", count);
        return NULL;
    }
    store->arguments.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        tecs_value value = values[index];
        if (tecs_value_resolve(&value) == NULL || !tecs_array_push(&store->arguments, value)) {
            return NULL;
        }
    }
    return find_shape(store, state_tag);
}

tecs_shape *tecs_shape_of_saved(tecs_store *store, const tecs_value *values, uint32_t count)
{
    store->arguments.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        tecs_value value = values[index];
        if (tecs_value_identify(&value) == NULL || !tecs_array_push(&store->arguments, value)) {
            return NULL;
        }
    }
    return find_shape(store, 0);
}

static tecs_shape *find_shape_of_defaults(
    tecs_store *store, const tecs_component *components, uint32_t count)
{
    store->arguments.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (tecs_type_require(components[index]) == NULL ||
            !tecs_array_push(&store->arguments, tecs_value_of(components[index], NULL))) {
            return NULL;
        }
    }
    return find_shape(store, store->state_tag);
}

tecs_shape *tecs_shape_in_current_state(tecs_shape *shape)
{
    tecs_store *store = shape->archetype->store;
    if (shape->in_state == NULL || shape->in_state->state_tag != store->state_tag) {
        shape->in_state = find_shape_of_defaults(store, shape->components, shape->component_count);
    }
    return shape->in_state;
}

tecs_shape *tecs_shape_find(tecs_world *world, const tecs_component *components, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        const tecs_component_type *type = tecs_type_with_id(components[index].id);
        bool usable = type != NULL && !tecs_type_has(type, TECS_TRAITS_NOT_PLAIN);
        for (uint32_t earlier = 0; earlier < index; earlier++) {
            usable = usable && components[earlier].id != components[index].id;
        }
        if (!usable) {
            return NULL;
        }
    }
    tecs_shape *shape = find_shape_of_defaults(tecs_world_store(world), components, count);
    return shape != NULL && shape->plain ? shape : NULL;
}

void *const *tecs_shape_values(const tecs_shape *shape)
{
    return shape->values;
}

static void destroy_built_cells(
    const tecs_shape *shape, uint32_t built, char *const *columns, uint32_t row)
{
    for (uint32_t index = 0; index < built; index++) {
        const tecs_source *source = &shape->sources[index];
        if (!source->adds_to_set) {
            tecs_cell_destroy(shape->archetype->columns[source->column].type,
                columns[source->column] + (size_t)row * source->size);
        }
    }
}

tecs_result tecs_shape_build_row(
    const tecs_shape *shape, const tecs_value *values, char *const *columns, uint32_t row)
{
    for (uint32_t index = 0; index < shape->source_count; index++) {
        const tecs_source *source = &shape->sources[index];
        const tecs_component_type *type = shape->archetype->columns[source->column].type;
        void *cell = columns[source->column] + (size_t)row * source->size;
        tecs_value value = tecs_source_value(source, values);
        tecs_result result = source->adds_to_set ? tecs_edge_set_put(cell, type, value, NULL)
                                                 : tecs_cell_build(type, cell, value);
        if (result != TECS_OK) {
            destroy_built_cells(shape, index, columns, row);
            return result;
        }
    }
    return TECS_OK;
}

tecs_result tecs_shape_register_values(
    const tecs_shape *shape, const tecs_value *values, tecs_entity entity, tecs_key_claim **claim)
{
    if ((shape->archetype->traits & (TECS_TRAIT_KEY | TECS_TRAIT_INDEXED)) == 0) {
        return TECS_OK;
    }
    for (uint32_t index = 0; index < shape->source_count; index++) {
        tecs_value value = tecs_source_value(&shape->sources[index], values);
        TECS_TRY(tecs_register_value(shape->archetype->store, entity, value, claim));
    }
    return TECS_OK;
}

/// Frees the shapes in a chain whose archetype has all of `traits`, and returns what is left.
static tecs_shape *filter_chain(tecs_shape *first, uint32_t traits)
{
    tecs_shape **link = &first;
    while (*link != NULL) {
        tecs_shape *shape = *link;
        if ((shape->archetype->traits & traits) == traits) {
            *link = shape->next_with_hash;
            tecs_free(shape);
        } else {
            link = &shape->next_with_hash;
        }
    }
    return first;
}

static void *keep_undense(void *chain, void *user)
{
    (void)user;
    return filter_chain(chain, TECS_TRAIT_DENSE);
}

void tecs_shapes_forget_dense(tecs_store *store)
{
    tecs_map_filter(&store->shapes, keep_undense, NULL);
    store->recent_shape = NULL;
}

void tecs_shapes_destroy(tecs_store *store)
{
    uint32_t cursor = 0;
    tecs_shape *chain = NULL;
    while ((chain = tecs_map_next(&store->shapes, &cursor)) != NULL) {
        filter_chain(chain, 0);
    }
    tecs_map_free(&store->shapes);
}
