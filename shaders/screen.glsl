// What a pass that shades every pixel of its output is given.

layout(set = 3, binding = 0) uniform Screen {
    vec2 outputSize;
    vec2 frameSize;
    ivec4 outputArea; // The left, top, width and height of the view that is being drawn.
    float parameters[16];
};

layout(location = 0) out vec4 outputColor;

vec2 outputCoordinates()
{
    return gl_FragCoord.xy / outputSize;
}
