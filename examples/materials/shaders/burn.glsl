// Burns a card away as `param` goes from 0 to 1, leaving a glowing rim.

float noise(vec2 point)
{
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, fract(point));
    vec4 corners = fract(sin(dot(cell, vec2(1.0, 57.0)) + vec4(0.0, 1.0, 57.0, 58.0)) * 4375.85);
    return mix(mix(corners.x, corners.y, blend.x), mix(corners.z, corners.w, blend.x), blend.y);
}

MaterialOutput material(MaterialInput frag)
{
    MaterialOutput result = materialDefaults();
    float fuel =
        0.45 * noise(5.0 * frag.uv) + 0.15 * noise(17.0 * frag.uv) + 0.4 * (1.0 - frag.uv.y);
    float left = fuel - frag.param;
    float pip = step(1.3 * abs(frag.local.x) + 1.3 * abs(frag.local.y), 0.33);
    vec3 paper = mix(frag.color.rgb, vec3(0.8, 0.1, 0.2), pip);
    result.coverage = left;
    result.albedo.rgb = paper * smoothstep(0.02, 0.13, left);
    result.emission = vec4(1.0, 0.35, 0.06, 3.0 * (1.0 - smoothstep(0.0, 0.04, left)));
    return result;
}
