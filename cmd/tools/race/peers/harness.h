// Runs a scene file on another engine and prints what `cubes sim --json` would.
// It knows what the raced scenes hold: planes, bodies of one shape, and ball joints and hinges given by their frames.
//
// An engine is a class with Engine(scene, workers), add(index, body), join(joint),
// step(seconds) and state(index).
#pragma once
#include <array>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <vector>

using Json = nlohmann::json;
using Triple = std::array<double, 3>;
using Quad = std::array<double, 4>;  // x, y, z, w

[[noreturn]] inline void fail(const std::string& why) {
  std::cerr << why << "\n";
  std::_Exit(1);
}

// The race reports this exit status as a scene that was not run, and not as the engine's failure.
[[noreturn]] inline void unsupported(const std::string& what) {
  std::cerr << "this driver takes no " << what << "\n";
  std::_Exit(3);
}

// Capsules and cylinders lie along z.
struct Shape {
  enum Kind { Box, Sphere, Capsule, Cylinder, Hull, Mesh } kind;
  Triple size{};
  double radius = 0, length = 0;
  std::vector<Triple> points;
  std::vector<std::array<int, 3>> triangles;

  explicit Shape(const Json& j) {
    if (j.contains("box")) {
      kind = Box, size = j["box"];
    } else if (j.contains("sphere")) {
      kind = Sphere, radius = j["sphere"];
    } else if (j.contains("capsule")) {
      kind = Capsule, radius = j["capsule"]["radius"], length = j["capsule"]["length"];
    } else if (j.contains("cylinder")) {
      kind = Cylinder, radius = j["cylinder"]["radius"], length = j["cylinder"]["length"];
    } else if (j.contains("hull")) {
      kind = Hull, j["hull"]["points"].get_to(points);
    } else if (j.contains("mesh")) {
      kind = Mesh, j["mesh"]["vertices"].get_to(points), j["mesh"]["triangles"].get_to(triangles);
    } else {
      unsupported("compounds or height fields");
    }
  }
};

using SharedShape = std::shared_ptr<const Shape>;

struct State {
  Triple position{}, velocity{}, angularVelocity{};
  Quad rotation{0, 0, 0, 1};
  bool enabled = false;
};

struct Body : State {
  SharedShape shape;
  Triple inertia{};  // all zero: that of the solid shape
  double mass;
  bool fixed;
  int spawnTick;

  Body(const Json& j, const std::vector<SharedShape>& shared) {
    if (j.contains("removeTick") || j.contains("kinematic")) unsupported("bodies that leave or are kinematic");
    for (const char* key : {"lock", "gravityScale", "linearDamping", "angularDamping", "surface"})
      if (j.contains(key)) unsupported(std::string("bodies with the key ") + key);
    shape = j.contains("shape") ? shared.at(j["shape"]) : std::make_shared<Shape>(j);
    position = j.value("position", position);
    rotation = j.value("rotation", rotation);
    velocity = j.value("velocity", velocity);
    angularVelocity = j.value("angularVelocity", angularVelocity);
    inertia = j.value("inertia", inertia);
    mass = j.value("mass", 1.0);
    fixed = j.value("static", false);
    spawnTick = j.value("spawnTick", 0);
  }
};

// A hinge turns about x in both bodies' own frames. Its angle is that of a relative to b.
struct Joint {
  int a, b;         // b is negative for the world
  Triple onA, onB;  // the anchor in each body's own frame
  bool hinge, limited;
  std::array<double, 2> limits{};

  explicit Joint(const Json& j) : a(j.at("a")), b(j.value("b", -1)), hinge(j.at("type") == "hinge"), limited(j.contains("limits")) {
    if (!hinge && j.at("type") != "ball") unsupported("joints but ball joints and hinges");
    for (const char* key : {"motor", "spring", "softness", "cone", "twist", "breakForce", "breakTorque", "collide"})
      if (j.contains(key)) unsupported(std::string("joints with the key ") + key);
    if (hinge && (j.at("frameA").contains("rotation") || j.at("frameB").contains("rotation"))) unsupported("hinges but about x");
    if (limited && !(j["limits"][0].is_number() && j["limits"][1].is_number())) unsupported("hinges with only one stop");
    limits = j.value("limits", limits);
    onA = j.at("frameA").value("position", Triple{});
    onB = j.at("frameB").value("position", Triple{});
  }
};

struct Plane {
  Triple normal;
  double offset;
};

struct Scene {
  Triple gravity;
  double step, friction, frictionForce, bounce, bounceVelocity;
  int ticks;
  bool autoDisable;
  std::vector<Plane> planes;
  std::vector<Body> bodies;
  std::vector<Joint> joints;

  explicit Scene(const Json& j) {
    gravity = j.at("gravity");
    step = j.at("step");
    ticks = j.at("ticks");
    autoDisable = j.at("autoDisable");
    Json surface = j.value("surface", Json::object());
    frictionForce = surface.value("frictionForce", 0.0);
    // Only ODE has a force limit; the others take the same number as a coefficient.
    friction = surface.value("friction", frictionForce > 0 ? frictionForce : 0.6);
    bounce = surface.value("bounce", 0.0);
    bounceVelocity = surface.value("bounceVelocity", 1.0);
    for (const Json& plane : j.at("planes")) planes.push_back({plane.at("normal"), plane.value("offset", 0.0)});
    std::vector<SharedShape> shared;
    for (const Json& shape : j.value("shapes", Json::array())) shared.push_back(std::make_shared<Shape>(shape));
    for (const Json& body : j.at("bodies")) bodies.emplace_back(body, shared);
    for (const Json& joint : j.at("joints")) joints.emplace_back(joint);
  }
};

template <class Engine>
int run(int argc, char** argv) {
  if (argc != 3) fail(std::string("usage: ") + argv[0] + " WORKERS SCENE.json");
  const Scene scene(Json::parse(std::ifstream(argv[2])));
  Engine& engine = *new Engine(scene, std::atoi(argv[1]));
  const int count = scene.bodies.size();
  std::vector<std::vector<int>> spawns(scene.ticks);
  for (int i = 0; i < count; i++) spawns.at(scene.bodies[i].spawnTick).push_back(i);

  std::vector<double> tickMs;
  for (int tick = 0; tick < scene.ticks; tick++) {
    for (int i : spawns[tick]) engine.add(i, scene.bodies[i]);
    if (tick == 0)
      for (const Joint& joint : scene.joints) engine.join(joint);
    auto start = std::chrono::steady_clock::now();
    engine.step(scene.step);
    tickMs.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }

  Json bodies = Json::array();
  for (int i = 0; i < count; i++) {
    State s = scene.bodies[i].fixed ? State(scene.bodies[i]) : engine.state(i);
    if (!std::isfinite(s.position[0] + s.position[1] + s.position[2])) fail("a body blew up");
    bodies.push_back({{"position", s.position}, {"rotation", s.rotation}, {"velocity", s.velocity},
                      {"angularVelocity", s.angularVelocity}, {"enabled", s.enabled}});
  }
  std::cout << Json{{"tickMs", tickMs}, {"bodies", bodies}} << std::endl;
  std::_Exit(0);  // the engines' teardown is not under test
}
