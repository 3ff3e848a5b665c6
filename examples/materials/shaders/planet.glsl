// A turning world, with the sea at `param`. Its normal makes the lights see a ball.

float hash(vec3 cell)
{
    return fract(sin(dot(cell, vec3(17.1, 31.7, 11.3))) * 4375.85);
}

float noise(vec3 point)
{
    vec3 cell = floor(point);
    vec3 blend = smoothstep(0.0, 1.0, fract(point));
    float sum = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        vec3 side = vec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        vec3 weight = mix(1.0 - blend, blend, side);
        sum += hash(cell + side) * weight.x * weight.y * weight.z;
    }
    return sum;
}

MaterialOutput material(MaterialInput frag)
{
    MaterialOutput result = materialDefaults();
    vec2 across = 2.0 * frag.local;
    result.coverage = 1.0 - length(across);
    result.normal = vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));

    float turn = 0.2 * frag.time;
    vec3 ground = result.normal;
    ground.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * ground.xz;
    float height = 0.6 * noise(2.3 * ground) + 0.28 * noise(6.0 * ground) +
        0.12 * noise(17.0 * ground) - frag.param;
    vec3 sea = mix(vec3(0.03, 0.15, 0.5), vec3(0.15, 0.6, 0.8), smoothstep(-0.2, 0.0, height));
    vec3 land = mix(vec3(0.25, 0.65, 0.3), vec3(0.9, 0.8, 0.55), smoothstep(0.0, 0.22, height));
    result.albedo.rgb = mix(sea, land, smoothstep(0.0, 0.008, height));
    result.emission = vec4(0.3, 0.6, 1.0, 0.6 * pow(1.0 - result.normal.z, 3.0));
    return result;
}
