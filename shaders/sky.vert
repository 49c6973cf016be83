layout(location = 0) in vec4 vertex;

out vec3 ray;

void main() {
    ray = (toRay * vec4(vertex.xy, 0.0, 1.0)).xyz;
    gl_Position = vec4(vertex.xy, 1.0, 1.0);
    // A floor hides everything from just under the horizon down.
    gl_ClipDistance[0] = floorHeight > -1e17 ? ray.y + 4.0 * pixelAngle : 1.0;
}
