// Makes the one quad of an entity.

Look lookOf(uint slot)
{
    const uint surfaces = TECS_FEATURE_MATERIALS | TECS_FEATURE_CUSTOM | TECS_FEATURE_CLIP;
    return Look(looks[slot].tint, USES(surfaces) ? looks[slot].surface : 0u, looks[slot].flags,
        USES(TECS_FEATURE_FLASH) ? looks[slot].flash : 0u);
}

vec3 drawnPose(uint slot, Transform transform, uint flags)
{
    vec3 pose = vec3(transform.x, transform.y, transform.rotation);
    if (USES(TECS_FEATURE_PREVIOUS) && (flags & TECS_LOOK_PREVIOUS) != 0u) {
        Previous previous = previouses[slot];
        pose = poseBetween(vec3(previous.x, previous.y, previous.rotation), pose);
    }
    return pose;
}

Geometry geometryOf(uint slot, uint flags)
{
    if (USES(TECS_FEATURE_GEOMETRY) && (flags & TECS_LOOK_GEOMETRY) != 0u) {
        return geometries[slot];
    }
    return Geometry(1.0, 1.0, 0.5, 0.5, 1.0, 1.0, 0.0);
}

Frame frameOf(uint slot, uint flags, vec2 pivot)
{
    Frame frame = Frame(flags & TECS_LOOK_IMAGE_MASK, WHOLE, WHOLE, pivot);
    if (USES(TECS_FEATURE_REGIONS) && (flags & TECS_LOOK_REGION) != 0u) {
        frame.region = regions[slot];
    }
    if (USES(TECS_FEATURE_FRAMES) && (flags & TECS_LOOK_PLAYBACK) != 0u) {
        pickFrame(playbacks[slot], frame);
    } else if (USES(TECS_FEATURE_FRAMES)) {
        trimFrame(frame);
    }
    return frame;
}

// `size` is the whole frame's.
void placeFrame(inout Quad quad, float rotation, vec2 size, vec2 parallax, Frame frame)
{
    Placement placement = placementOf(quad.layer);
    mat2 toScreen = mat2(placement.axes);
    vec2 camera = placement.camera * parallax;
    vec2 anchor = placement.offset + toScreen * (quad.position.xy - camera);
    if (snap != 0u) {
        // The view is rounded by itself, so that quads keep their distances as the camera moves.
        anchor += toWholePixels(placement.offset - toScreen * camera);
        anchor += toWholePixels(anchor - toScreen * (frame.pivot * size));
    }
    vec2 turn = turnOf(rotation);
    vec4 edges = vec4(toScreen * turn * size.x, toScreen * vec2(-turn.y, turn.x) * size.y);
    vec2 before = frame.pivot - frame.trim.xy;
    quad.corner = anchor - edges.xy * before.x - edges.zw * before.y;
    quad.edges = edges * frame.trim.zzww;
}

Quad instanceQuad(uint slot)
{
    Transform transform = transforms[slot];
    Quad quad;
    quad.look = lookOf(slot);
    uint flags = quad.look.flags;
    vec3 pose = drawnPose(slot, transform, flags);
    quad.position = vec3(pose.xy, transform.z);
    quad.layer = layerOf(transform);

    Geometry geometry = geometryOf(slot, flags);
    Frame frame = frameOf(slot, flags, vec2(geometry.pivotX, geometry.pivotY));
    quad.image = imageOf(frame.image);
    quad.region = quad.image.x != 0u ? frame.region : WHOLE;
    vec2 size = USES(TECS_FEATURE_GEOMETRY) && (flags & TECS_LOOK_SIZED) != 0u
        ? vec2(geometry.width, geometry.height)
        : sizeOf(quad.image) * abs(quad.region.zw - quad.region.xy) / frame.trim.zw;
    size *= vec2(transform.scaleX, transform.scaleY);
    placeFrame(quad, pose.z, size, vec2(geometry.parallaxX, geometry.parallaxY), frame);
    quad.casterHeight = geometry.casterHeight * sign(size.y);
    quad.look.flags |= allFinite(pose.zzzz) ? 0u : TECS_LOOK_HIDDEN;
    return quad;
}
