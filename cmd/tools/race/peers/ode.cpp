// ODE on its own defaults: hash space, QuickStep at 20 iterations. 4 contacts a pair.
// Debian builds it in double precision. Always one thread: its pool makes these scenes slower.
#include <ode/ode.h>

#include "harness.h"

// ODE does not build a hull from its points. A face is any three of them with none of the rest in front.
struct Hull {
  std::vector<dReal> planes;
  std::vector<unsigned> polygons;
  dMass mass;

  explicit Hull(const std::vector<Triple>& points) {
    const unsigned count = points.size();
    std::vector<dTriIndex> triangles;
    for (unsigned a = 0; a < count; a++)
      for (unsigned b = a + 1; b < count; b++)
        for (unsigned c = a + 1; c < count; c++) {
          dVector3 ab, ac, normal;
          dSubtractVectors3(ab, points[b].data(), points[a].data());
          dSubtractVectors3(ac, points[c].data(), points[a].data());
          dCalcVectorCross3(normal, ab, ac);
          if (b == c || !dSafeNormalize3(normal)) continue;
          const dReal offset = dCalcVectorDot3(normal, points[a].data());
          int inFront = 0, level = 0;
          for (const Triple& p : points) {
            const dReal height = dCalcVectorDot3(normal, p.data()) - offset;
            inFront += height > 1e-12, level += std::abs(height) <= 1e-12;
          }
          if (inFront > 0) continue;
          if (level > 3) unsupported("hulls with faces that are not triangles");
          planes.insert(planes.end(), {normal[0], normal[1], normal[2], offset});
          polygons.insert(polygons.end(), {3, a, b, c});
          triangles.insert(triangles.end(), {a, b, c});
        }
    dTriMeshDataID data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(data, points.data(), sizeof(points[0]), count, triangles.data(), triangles.size(), 3 * sizeof(dTriIndex));
    dMassSetTrimesh(&mass, 1, dCreateTriMesh(nullptr, data, nullptr, nullptr, nullptr));
    dMassTranslate(&mass, -mass.c[0], -mass.c[1], -mass.c[2]);  // the raced hulls are centred, to rounding
  }
};

class Ode {
 public:
  Ode(const Scene& scene, int) : geoms(scene.bodies.size()) {
    dInitODE2(0);
    dAllocateODEDataForThread(dAllocateMaskAll);
    world = dWorldCreate();
    space = dHashSpaceCreate(nullptr);
    contacts = dJointGroupCreate(0);
    dWorldSetGravity(world, scene.gravity[0], scene.gravity[1], scene.gravity[2]);
    dWorldSetAutoDisableFlag(world, scene.autoDisable);
    surface.mode = (scene.frictionForce > 0 ? 0 : dContactApprox1) | (scene.bounce > 0 ? dContactBounce : 0);
    surface.mu = scene.frictionForce > 0 ? scene.frictionForce : scene.friction;
    surface.bounce = scene.bounce;
    surface.bounce_vel = scene.bounceVelocity;
    for (const Plane& p : scene.planes) dCreatePlane(space, p.normal[0], p.normal[1], p.normal[2], p.offset);
  }

  void add(int i, const Body& b) {
    dMass mass;
    geoms[i] = build(*b.shape, b.mass, mass);
    if (!b.fixed) {
      if (b.inertia[0] > 0) dMassSetParameters(&mass, b.mass, 0, 0, 0, b.inertia[0], b.inertia[1], b.inertia[2], 0, 0, 0);
      dBodyID body = dBodyCreate(world);
      dBodySetMass(body, &mass);
      dBodySetLinearVel(body, b.velocity[0], b.velocity[1], b.velocity[2]);
      dBodySetAngularVel(body, b.angularVelocity[0], b.angularVelocity[1], b.angularVelocity[2]);
      dGeomSetBody(geoms[i], body);
    }
    dQuaternion q{b.rotation[3], b.rotation[0], b.rotation[1], b.rotation[2]};
    dGeomSetPosition(geoms[i], b.position[0], b.position[1], b.position[2]);
    dGeomSetQuaternion(geoms[i], q);
  }

  void join(const Joint& j) {
    dBodyID a = dGeomGetBody(geoms[j.a]);
    dJointID joint = j.hinge ? dJointCreateHinge(world, nullptr) : dJointCreateBall(world, nullptr);
    dJointAttach(joint, a, j.b < 0 ? nullptr : dGeomGetBody(geoms[j.b]));
    dVector3 anchor, axis;
    dBodyGetRelPointPos(a, j.onA[0], j.onA[1], j.onA[2], anchor);
    if (!j.hinge) return dJointSetBallAnchor(joint, anchor[0], anchor[1], anchor[2]);
    dBodyVectorToWorld(a, 1, 0, 0, axis);
    dJointSetHingeAnchor(joint, anchor[0], anchor[1], anchor[2]);
    dJointSetHingeAxis(joint, axis[0], axis[1], axis[2]);
    if (!j.limited) return;
    dJointSetHingeParam(joint, dParamLoStop, j.limits[0]);
    dJointSetHingeParam(joint, dParamHiStop, j.limits[1]);
  }

  void step(double seconds) {
    dSpaceCollide(space, this, [](void* self, dGeomID a, dGeomID b) { static_cast<Ode*>(self)->touch(a, b); });
    dWorldQuickStep(world, seconds);
    dJointGroupEmpty(contacts);
  }

  State state(int i) const {
    dBodyID body = dGeomGetBody(geoms[i]);
    auto triple = [](const dReal* v) { return Triple{v[0], v[1], v[2]}; };
    const dReal* q = dBodyGetQuaternion(body);
    return {triple(dBodyGetPosition(body)), triple(dBodyGetLinearVel(body)), triple(dBodyGetAngularVel(body)),
            {q[1], q[2], q[3], q[0]}, dBodyIsEnabled(body) != 0};
  }

 private:
  dGeomID build(const Shape& s, double total, dMass& mass) {
    const int alongZ = 3;
    switch (s.kind) {
      case Shape::Box:
        dMassSetBoxTotal(&mass, total, s.size[0], s.size[1], s.size[2]);
        return dCreateBox(space, s.size[0], s.size[1], s.size[2]);
      case Shape::Sphere:
        dMassSetSphereTotal(&mass, total, s.radius);
        return dCreateSphere(space, s.radius);
      case Shape::Capsule:
        dMassSetCapsuleTotal(&mass, total, alongZ, s.radius, s.length);
        return dCreateCapsule(space, s.radius, s.length);
      case Shape::Cylinder:
        dMassSetCylinderTotal(&mass, total, alongZ, s.radius, s.length);
        return dCreateCylinder(space, s.radius, s.length);
      case Shape::Hull: {
        const Hull& hull = hulls.try_emplace(&s, s.points).first->second;
        mass = hull.mass;
        dMassAdjust(&mass, total);
        return dCreateConvex(space, hull.planes.data(), hull.planes.size() / 4, s.points[0].data(), s.points.size(), hull.polygons.data());
      }
      default: {
        dTriMeshDataID data = dGeomTriMeshDataCreate();  // it points into the scene
        dGeomTriMeshDataBuildDouble(data, s.points.data(), sizeof(s.points[0]), s.points.size(),
                                    s.triangles.data(), 3 * s.triangles.size(), sizeof(s.triangles[0]));
        dGeomTriMeshDataPreprocess2(data, 1u << dTRIDATAPREPROCESS_BUILD_FACE_ANGLES, nullptr);  // hulls need them
        return dCreateTriMesh(space, data, nullptr, nullptr, nullptr);
      }
    }
  }

  void touch(dGeomID a, dGeomID b) {
    dBodyID first = dGeomGetBody(a), second = dGeomGetBody(b);
    if (!(first && dBodyIsEnabled(first)) && !(second && dBodyIsEnabled(second))) return;
    if (first && second && dAreConnectedExcluding(first, second, dJointTypeContact)) return;
    dContact found[4];
    for (int i = 0, n = dCollide(a, b, 4, &found[0].geom, sizeof(dContact)); i < n; i++) {
      found[i].surface = surface;
      dJointAttach(dJointCreateContact(world, contacts, &found[i]), first, second);
    }
  }

  dWorldID world;
  dSpaceID space;
  dJointGroupID contacts;
  dSurfaceParameters surface{};
  std::vector<dGeomID> geoms;
  std::map<const Shape*, Hull> hulls;
};

int main(int argc, char** argv) { return run<Ode>(argc, argv); }
