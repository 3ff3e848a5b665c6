# What sits on top of entity storage.
target_sources(tecs_ecs PRIVATE
    builtins/hierarchy.c
    builtins/hierarchy_plan.c
    builtins/ttl.c
    bundles.c
    events/bus.c
    events/definitions.c
    random.c
    random_streams.c
    resources.c
    schedule/dispatch.c
    schedule/order.c
    schedule/phase.c
    schedule/run_if.c
    schedule/schedule.c
    schedule/system.c
    schedule/update.c
    schedule/zone.c
    states.c
)
