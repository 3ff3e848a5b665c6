/// Warns of components that do nothing because the game has not installed their plugin.
#include "app/app.h"

#include "ecs/resources.h"
#include "tecs/ecs.h"
#include "tecs/log.h"

/// By name, since asking for a component's id would define it in a game that never uses it.
static const struct {
    const char *component;
    const char *plugin;
} needs[] = {{"Body", "tecs.physics"}, {"ui.Root", "tecs.ui"}};

static bool is_idle(const tecs_world *world, const tecs_archetype *archetype, size_t need)
{
    tecs_component component = tecs_component_find(NULL, needs[need].component);
    return component.id != 0 && tecs_archetype_has(archetype, component) &&
        !tecs_plugin_is_installed(world, needs[need].plugin);
}

static tecs_result inspect_created(tecs_world *world, const void *payload, void *user)
{
    tecs_app *app = user;
    const tecs_archetype_event *event = payload;
    for (size_t need = 0; need < TECS_COUNT_OF(needs); need++) {
        if (!(app->reminders_given & (1U << need)) && is_idle(world, event->archetype, need)) {
            app->reminders_given |= 1U << need;
            tecs_log(tecs_logger_get("tecs.app"), TECS_LOG_WARN,
                "%s does nothing until %s is installed", needs[need].component, needs[need].plugin);
        }
    }
    return TECS_OK;
}

tecs_result tecs_app_remind_of_plugins(tecs_app *app)
{
    tecs_observer_desc observer = {
        .event = TECS_ON_ARCHETYPE_CREATED, .run = inspect_created, .user = app};
    return tecs_observe(app->world, &observer);
}
