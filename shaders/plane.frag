in vec3 ray;
in vec3 checks;
flat in vec3 normal;
flat in vec3 color;

out vec4 pixel;

// How white the checks are, averaged over the pixel. Checks too fine for the
// pixels fade to their mean, which is what keeps the horizon still.
float whiteness(vec2 at) {
    vec2 dx = dFdx(at), dy = dFdy(at);
    vec2 footprint = sqrt(dx * dx + dy * dy) + 1e-6;
    vec2 inside = 0.5 - abs(2.0 * fract(0.5 * at + 0.25) - 1.0);
    vec2 wave = clamp(1.6 * inside / footprint, -1.0, 1.0) * clamp(2.0 - 2.5 * footprint, 0.0, 1.0);
    return 0.5 - 0.5 * wave.x * wave.y;
}

void main() {
    float depth = 1.0 / max(checks.z, 1e-12);
    vec3 base = mix(color, vec3(1.0), whiteness(checks.xy * depth));

#if CLASSIC
    // A floor is fully lit, and other planes by their slope, to tell them apart.
    vec3 shade = base * (0.8 + 0.2 * normal.y);
    pixel = vec4(shade, 1.0) * (MIRRORED == 1 ? 0.8 : 1.0);
#else
    float sun = max(dot(normal, toLight), 0.0) * sunlight(ray * depth, normal);
    vec3 shade = base * sqrt(0.9 * ambient(normal) + 0.85 * SUN * sun);
    vec4 surface = vec4(shade, 1.0) * (MIRRORED == 1 ? 0.72 : 1.0);
    pixel = mix(surface, vec4(HORIZON, 1.0), haze(length(ray) * depth));
#endif
}
