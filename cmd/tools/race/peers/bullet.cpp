// Bullet on its own defaults: dynamic tree, 10 iterations. Debian's build has one thread.
#include <btBulletDynamicsCommon.h>

#include "harness.h"

class Bullet {
 public:
  Bullet(const Scene& scene, int) : scene(scene), bodies(scene.bodies.size()) {
    world.setGravity(vector(scene.gravity));
    world.setForceUpdateAllAabbs(false);
    world.getSolverInfo().m_restitutionVelocityThreshold = scene.bounceVelocity;
    // A plane is a thick slab: Bullet's own plane finds only one new contact a step.
    for (const Plane& plane : scene.planes) {
      btVector3 normal = vector(plane.normal);
      btTransform pose(shortestArcQuat({0, 1, 0}, normal), normal * (plane.offset - 10));
      place(new btBoxShape({500, 10, 500}), 0, {0, 0, 0}, pose);
    }
  }

  void add(int i, const Body& b) {
    btCollisionShape*& shape = shapes[b.shape];
    if (!shape) shape = build(*b.shape);
    const double mass = b.fixed ? 0 : b.mass;
    btVector3 inertia = vector(b.inertia);
    if (inertia.isZero() && !b.fixed) shape->calculateLocalInertia(mass, inertia);
    btQuaternion rotation(b.rotation[0], b.rotation[1], b.rotation[2], b.rotation[3]);
    bodies[i] = place(shape, mass, inertia, btTransform(rotation, vector(b.position)));
    bodies[i]->setLinearVelocity(vector(b.velocity));
    bodies[i]->setAngularVelocity(vector(b.angularVelocity));
    if (!scene.autoDisable && !b.fixed) bodies[i]->setActivationState(DISABLE_DEACTIVATION);
  }

  void join(const Joint& j) {
    btRigidBody &a = *bodies[j.a], &b = j.b < 0 ? btTypedConstraint::getFixedBody() : *bodies[j.b];
    btTypedConstraint* joint;
    if (j.hinge) {
      const btQuaternion fromZToX({0, 1, 0}, SIMD_HALF_PI);
      auto* hinge = new btHingeConstraint(a, b, btTransform(fromZToX, vector(j.onA)), btTransform(fromZToX, vector(j.onB)));
      if (j.limited) hinge->setLimit(j.limits[0], j.limits[1]);
      joint = hinge;
    } else {
      joint = new btPoint2PointConstraint(a, b, vector(j.onA), vector(j.onB));
    }
    world.addConstraint(joint, /*disableCollisionsBetweenLinkedBodies=*/true);
  }

  void step(double seconds) { world.stepSimulation(seconds, 0); }

  State state(int i) const {
    const btRigidBody& b = *bodies[i];
    auto triple = [](const btVector3& v) { return Triple{v.x(), v.y(), v.z()}; };
    btQuaternion q = b.getOrientation();
    return {triple(b.getCenterOfMassPosition()), triple(b.getLinearVelocity()), triple(b.getAngularVelocity()),
            {q.x(), q.y(), q.z(), q.w()}, b.isActive()};
  }

 private:
  static btVector3 vector(const Triple& v) { return btVector3(v[0], v[1], v[2]); }

  // Bullet takes a shape's origin for its centre of mass, as it is in the raced hulls.
  static btCollisionShape* build(const Shape& s) {
    switch (s.kind) {
      case Shape::Box: return new btBoxShape(vector(s.size) / 2);
      case Shape::Sphere: return new btSphereShape(s.radius);
      case Shape::Capsule: return new btCapsuleShapeZ(s.radius, s.length);
      case Shape::Cylinder: return new btCylinderShapeZ(btVector3(s.radius, s.radius, s.length / 2));
      case Shape::Hull: {
        auto* hull = new btConvexHullShape;
        hull->setMargin(0.01);  // the default would make it 4 cm larger all round
        for (const Triple& p : s.points) hull->addPoint(vector(p));
        return hull;
      }
      default: {
        auto* mesh = new btTriangleMesh;
        for (auto [a, b, c] : s.triangles) mesh->addTriangle(vector(s.points[a]), vector(s.points[b]), vector(s.points[c]));
        return new btBvhTriangleMeshShape(mesh, /*useQuantizedAabbCompression=*/true);
      }
    }
  }

  btRigidBody* place(btCollisionShape* shape, double mass, const btVector3& inertia, const btTransform& pose) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform = pose;
    info.m_friction = std::sqrt(scene.friction);  // Bullet multiplies the two bodies' values
    info.m_restitution = std::sqrt(scene.bounce);
    auto* body = new btRigidBody(info);
    world.addRigidBody(body);
    return body;
  }

  const Scene& scene;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
  std::vector<btRigidBody*> bodies;
  std::map<SharedShape, btCollisionShape*> shapes;
};

int main(int argc, char** argv) { return run<Bullet>(argc, argv); }
