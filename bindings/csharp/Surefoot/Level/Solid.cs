using System;

namespace Surefoot
{
    /// <summary>A box, a ramp or a mesh with its place: for a platform or a door, or to tilt it.</summary>
    public sealed class Solid
    {
        private readonly SolidKind kind;
        private readonly Vec3 size;
        private readonly Vec3[] vertices;
        private readonly int[] indices;

        private Solid(SolidKind kind, Vec3 size, Vec3[] vertices = null, int[] indices = null) =>
            (this.kind, this.size, this.vertices, this.indices) = (kind, size, vertices, indices);

        /// <summary>Of its origin.</summary>
        public Vec3 Position { get; set; }
        /// <summary>Degrees about +Y.</summary>
        public float Yaw { get; set; }
        /// <summary>What its own axes become, before it is turned and placed: they scale, tilt or mirror it.</summary>
        public (Vec3 X, Vec3 Y, Vec3 Z)? Axes { get; set; }

        /// <summary>Centred on its origin.</summary>
        public static Solid Box(Vec3 size) => new Solid(SolidKind.Box, size);

        /// <summary>The half of a box under its diagonal: a wedge that rises toward its own +Z.</summary>
        public static Solid Ramp(Vec3 size) => new Solid(SolidKind.Ramp, size);

        /// <summary>Triangles, as for <see cref="Level.AddMesh"/>.</summary>
        public static Solid Mesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices) =>
            new Solid(SolidKind.Mesh, default, vertices.ToArray(), indices.ToArray());

        internal unsafe NativeSolid ToNative(Scratch scratch)
        {
            NativeSolid solid = Native.surefoot_solid_default();
            (solid.Kind, solid.Size, solid.Position, solid.Yaw) = (kind, size, Position, Yaw);
            if (kind == SolidKind.Mesh)
            {
                solid.Mesh = scratch.One(Level.MeshOf(
                    scratch.Copy<Vec3>(vertices), vertices.Length, scratch.Copy<int>(indices), indices.Length));
            }
            if (Axes is { } axes)
            {
                solid.Axes = scratch.Copy<Vec3>(new[] { axes.X, axes.Y, axes.Z });
            }
            return solid;
        }
    }

    internal enum SolidKind : uint
    {
        Box = 0,
        Ramp = 1,
        Mesh = 2,
        Terrain = 3,
    }
}
