// Everything here is in pixels, from the window's top left corner.

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec2 size;
layout(location = 3) in vec2 texel; // of a letter in the atlas; negative for a fill
layout(location = 4) in float radius;
layout(location = 5) in vec4 paint;

out vec2 place;       // from the quad's corner
flat out vec2 letter;
flat out vec3 shape;  // half the size, and the corners' radius
flat out vec4 color;

void main() {
    place = (vertex.xy * 0.5 + 0.5) * size;
    letter = texel;
    shape = vec3(0.5 * size, min(radius, 0.5 * min(size.x, size.y)));
    color = paint;
    gl_Position = vec4(((corner + place) / pixels * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
