static tecs_entity panel;

static tecs_result set_up(tecs_world *world)
{
    panel = TECS_SPAWN(world, TECS_DEFAULT(tecs_ui_root), TECS_DEFAULT(tecs_ui_style));
    return tecs_ui_install(world, NULL);
}
