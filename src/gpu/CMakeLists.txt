include(TecsShaders)
tecs_embed_shaders(tecs_engine)

target_sources(tecs_engine PRIVATE
    device.c
    marks.c
    scan.c
    shader.c
    sort.c
    staging.c
)
