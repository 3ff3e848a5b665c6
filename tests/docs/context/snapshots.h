static int32_t score;

static tecs_result check_score(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    return data->size == sizeof score ? TECS_OK : tecs_fail(TECS_ERR_FORMAT, "not a score");
}

static tecs_result load_score(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    return TECS_OK;
}

static tecs_result check(tecs_world *world)
{
    TECS_TRY(tecs_snapshot_save_file(world, NULL, "score.save"));
    return tecs_snapshot_load_file(world, "score.save", NULL);
}
