// What a game's own materials see.

struct MaterialInput {
    vec2 local;  // From -0.5 to 0.5 across the quad, with y down.
    vec2 uv;     // From 0 to 1 across the sprite's region.
    vec4 color;  // The tint times the image.
    vec4 tint;
    float param;
    bool blended;
    float time; // The world's fixed time in seconds, which starts again each hour.
};

struct MaterialOutput {
    vec4 albedo;    // Alpha is the opacity of a blended quad.
    float coverage; // 0 or less discards.
    vec3 normal;    // In the quad's axes: x right, y down, z towards the viewer.
    vec3 orm;       // Occlusion, roughness, metallic.
    bool lit;
    vec4 emission; // A colour and its strength.
};

MaterialOutput materialDefaults()
{
    return MaterialOutput(vec4(1.0), 1.0, vec3(0.0, 0.0, 1.0), vec3(1.0, 0.5, 0.0), true,
        vec4(1.0, 1.0, 1.0, 0.0));
}

Image quadImage()
{
    uvec2 start = USES(TECS_FEATURE_REGIONS) ? unpackSides(extras.x) : uvec2(0u);
    return Image(essentials.z, essentials.w, start, false);
}

// The size of the sprite's region, in texels.
vec2 spriteSize()
{
    return vec2(unpackSides(essentials.w) + 1u);
}

// The sprite's colour at `uv`, untinted.
vec4 spriteAt(vec2 uv)
{
    return USES(TECS_FEATURE_IMAGES) ? sampleImage(quadImage(), uv * spriteSize()) : vec4(1.0);
}
