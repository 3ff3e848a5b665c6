#version 450
// Places one corner of the box around a stroke of the physics view.

layout(location = 0) in vec4 ends;
layout(location = 1) in float radius;
layout(location = 2) in vec4 color;

layout(set = 1, binding = 0) uniform View {
    mat4 matrix;
    float pixel; // In world units.
};

// In pixels: along and across the line from its start, then its length and radius.
layout(location = 0) out vec2 place;
layout(location = 1) flat out vec2 size;
layout(location = 2) flat out vec4 tint;

void main()
{
    vec2 span = ends.zw - ends.xy;
    float spanLength = length(span);
    vec2 along = spanLength > 0.0 ? span / spanLength : vec2(1.0, 0.0);
    float margin = radius + 2.0 * pixel;
    vec2 corner = vec2((gl_VertexIndex & 1) == 0 ? -margin : spanLength + margin,
        (gl_VertexIndex & 2) == 0 ? -margin : margin);

    place = corner / pixel;
    size = vec2(spanLength, radius) / pixel;
    tint = color;
    vec2 world = ends.xy + along * corner.x + vec2(-along.y, along.x) * corner.y;
    gl_Position = vec4((matrix * vec4(world, 0.0, 1.0)).xy, 0.0, 1.0);
}
