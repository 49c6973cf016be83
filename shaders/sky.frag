in vec3 ray;

out vec4 pixel;

void main() {
    float rise = 4.0 * abs(ray.y) * inversesqrt(dot(ray, ray));
    pixel = vec4(mix(ZENITH, HORIZON, 1.0 / (1.0 + rise * (1.0 + 2.0 * rise))), 1.0);
}
