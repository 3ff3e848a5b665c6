target_sources(tecs_engine PRIVATE
    atlas.c
    clip.c
    components.c
    cull.c
    image.c
    image_load.c
    instances.c
    layer.c
    material.c
    order.c
    painter.c
    runs.c
    sprites.c
    streams.c
)
