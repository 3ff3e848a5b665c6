static tecs_result install_game(tecs_world *world, tecs_app *app, void *user)
{
    return TECS_OK;
}
