using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Turns Unity's colliders into solids.</summary>
    internal static class Colliders
    {
        /// <summary>In metres. A box that a parent's scale moves less than this is not skewed.</summary>
        private const float LeastSkew = 0.01f;

        /// <summary>Whether it stops characters, and belongs to none.</summary>
        public static bool IsSolid(Collider collider) =>
            collider.enabled && !collider.isTrigger && Hierarchy.Above<SurefootAgent>(collider) == null;

        /// <summary>Each solid collider on these layers that never moves.</summary>
        public static IEnumerable<Collider> FindStatic(LayerMask layers) => Hierarchy.FindAll<Collider>().Where(
            collider => IsSolid(collider) && !Moves(collider) && (layers.value >> collider.gameObject.layer & 1) != 0);

        /// <summary>In the scene's own space. It is empty for a kind of collider that is not scenery.</summary>
        public static Shape ShapeOf(Collider collider)
        {
            var (shape, transform) = (new Shape(), collider.transform);
            Vec3 Place(Vec3 point) => transform.TransformPoint(point);
            switch (collider)
            {
                case BoxCollider box:
                    AddBox(shape, box);
                    break;
                case MeshCollider mesh when mesh.sharedMesh != null:
                    shape.Add(Read(mesh), Place, Axes.IsMirrored(transform));
                    break;
                case SphereCollider sphere:
                    float radius = sphere.radius * Enumerable.Range(0, 3).Max(axis => ScaleOf(transform, axis));
                    Vector3 center = transform.TransformPoint(sphere.center);
                    shape.Add(Shape.Capsule(radius, 0), point => center + (Vector3)point);
                    break;
                case CapsuleCollider capsule:
                    AddCapsule(shape, capsule);
                    break;
                case TerrainCollider { terrainData: var data } when data != null:
                    // Unity neither turns nor scales a terrain.
                    Shape ground = Shape.Terrain(Axes.HeightsOf(data), Axes.CellsOf(data), data.size);
                    shape.Add(ground, point => transform.position + (Vector3)point);
                    break;
            }
            return shape;
        }

        public static void Add(Level level, Collider collider)
        {
            if (collider is TerrainCollider { terrainData: var data } && data != null && !HasHoles(data))
            {
                level.AddTerrain(Axes.HeightsOf(data), data.size, collider.transform.position);
            }
            else if (ShapeOf(collider) is { Indices: { Count: > 0 } } shape)
            {
                shape.AddTo(level);
            }
        }

        private static bool Moves(Collider collider) =>
            Hierarchy.Above<Rigidbody>(collider) != null
            || Hierarchy.Above<ArticulationBody>(collider) != null
            || Hierarchy.Above<SurefootMovable>(collider) != null;

        /// <summary>Unity keeps a box a box, where a parent's uneven scale skews its transform.</summary>
        private static void AddBox(Shape shape, BoxCollider box)
        {
            (Transform transform, Shape corners) = (box.transform, Shape.Box(box.center, box.size));
            Vec3 Transformed(Vec3 point) => transform.TransformPoint(point);
            Vec3 Square(Vec3 point) => transform.TransformPoint(box.center)
                + transform.rotation * Vector3.Scale((Vector3)point - box.center, transform.lossyScale);
            // The two round differently, and saved navmeshes and games know the level by the bits of the first.
            bool isSkewed = corners.Vertices.Any(at => Vector3.Distance(Transformed(at), Square(at)) > LeastSkew);
            shape.Add(corners, isSkewed ? (Func<Vec3, Vec3>)Square : Transformed, Axes.IsMirrored(transform));
        }

        private static bool HasHoles(TerrainData terrain)
        {
            foreach (bool isGround in Axes.CellsOf(terrain))
            {
                if (!isGround)
                {
                    return true;
                }
            }
            return false;
        }

        private static Shape Read(MeshCollider collider)
        {
            var (shape, mesh) = (new Shape(), collider.sharedMesh);
            if (!mesh.isReadable)
            {
                Log.Error(collider, $"the mesh {mesh.name} is left out until you turn on its Read/Write");
                return shape;
            }
            shape.Vertices.AddRange(mesh.vertices.Select(vertex => (Vec3)vertex));
            shape.Indices.AddRange(mesh.triangles);
            return shape;
        }

        private static void AddCapsule(Shape shape, CapsuleCollider capsule)
        {
            (Transform transform, int axis) = (capsule.transform, capsule.direction);
            float girth = Math.Max(ScaleOf(transform, (axis + 1) % 3), ScaleOf(transform, (axis + 2) % 3));
            Shape upright = Shape.Capsule(capsule.radius * girth, capsule.height * ScaleOf(transform, axis));
            // The parts go round in a circle, which mirrors nothing.
            Vector3 Laid(Vec3 p) =>
                axis == 0 ? new Vector3(p.Y, p.Z, p.X) : axis == 2 ? new Vector3(p.Z, p.X, p.Y) : (Vector3)p;
            shape.Add(upright, point => transform.TransformPoint(capsule.center) + transform.rotation * Laid(point));
        }

        private static float ScaleOf(Transform transform, int axis) => Math.Abs(transform.lossyScale[axis]);
    }
}
