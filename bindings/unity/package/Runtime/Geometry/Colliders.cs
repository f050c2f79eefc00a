using System;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Turns Unity's colliders into solids.</summary>
    internal static class Colliders
    {
        /// <summary>Whether it stops characters, and belongs to none.</summary>
        public static bool IsSolid(Collider collider) =>
            collider.enabled && !collider.isTrigger && collider.GetComponentInParent<SurefootAgent>() == null;

        /// <summary>Adds each collider on these layers that never moves.</summary>
        public static void AddStatic(Level level, LayerMask layers)
        {
            foreach (Collider collider in Hierarchy.FindAll<Collider>())
            {
                bool moves = collider.GetComponentInParent<Rigidbody>() != null
                    || collider.GetComponentInParent<SurefootObstacle>() != null;
                if (IsSolid(collider) && !moves && (layers.value >> collider.gameObject.layer & 1) != 0)
                {
                    Log.Try(collider, () => Add(level, collider));
                }
            }
        }

        /// <summary>In the scene's own space. It is empty for a kind of collider that is not scenery.</summary>
        public static Shape ShapeOf(Collider collider)
        {
            var (shape, transform) = (new Shape(), collider.transform);
            Vec3 Place(Vec3 point) => transform.TransformPoint(point);
            switch (collider)
            {
                case BoxCollider box:
                    shape.Add(Shape.Box(box.center, box.size), Place, Axes.IsMirrored(transform));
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

        private static void Add(Level level, Collider collider)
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
