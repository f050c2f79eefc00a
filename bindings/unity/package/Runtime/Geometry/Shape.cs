using System;
using System.Collections.Generic;

namespace Surefoot
{
    /// <summary>Triangles that face outward, three indices to each.</summary>
    internal sealed class Shape
    {
        /// <summary>Round a capsule. Its faces then lie at most 2% of its radius inside it.</summary>
        private const int Sides = 16;
        /// <summary>From a capsule's side to its pole.</summary>
        private const int Bands = 4;

        /// <summary>Corner i of a box is high on x, y and z where bits 0, 1 and 2 of i are set.</summary>
        private static readonly (int A, int B, int C, int D)[] BoxFaces =
            { (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6), (0, 4, 6, 2), (1, 3, 7, 5) };

        public List<Vec3> Vertices { get; } = new List<Vec3>();
        public List<int> Indices { get; } = new List<int>();

        public static Shape Box(Vec3 center, Vec3 size)
        {
            var box = new Shape();
            for (int i = 0; i < 8; i++)
            {
                float Side(int bit, float middle, float length) => middle + ((i >> bit & 1) - 0.5f) * Math.Abs(length);
                box.Vertices.Add(
                    new Vec3(Side(0, center.X, size.X), Side(1, center.Y, size.Y), Side(2, center.Z, size.Z)));
            }
            foreach ((int a, int b, int c, int d) in BoxFaces)
            {
                box.AddQuad(a, b, c, d);
            }
            return box;
        }

        /// <summary>Upright, round the origin. It is a sphere if it is no higher than wide.</summary>
        public static Shape Capsule(float radius, float height)
        {
            var capsule = new Shape();
            float shaft = Math.Max(height / 2 - radius, 0);
            for (int band = -Bands; band <= Bands; band++)
            {
                double latitude = Math.PI / 2 * band / Bands;
                double reach = Math.Abs(band) == Bands ? 0 : radius * Math.Cos(latitude);
                if (band == 0 && shaft > 0)
                {
                    capsule.AddRing(reach, -shaft);
                }
                capsule.AddRing(reach, radius * Math.Sin(latitude) + (band < 0 ? -shaft : shaft));
            }
            return capsule;
        }

        /// <summary>The cells that are no holes, split as <see cref="Level.AddTerrain"/> splits them.</summary>
        public static Shape Terrain(float[,] heights, bool[,] cells, Vec3 size)
        {
            var terrain = new Shape();
            (int rows, int columns) = (heights.GetLength(0), heights.GetLength(1));
            for (int i = 0; i < heights.Length; i++)
            {
                (int z, int x) = (i / columns, i % columns);
                terrain.Vertices.Add(
                    new Vec3(size.X * x / (columns - 1), size.Y * heights[z, x], size.Z * z / (rows - 1)));
                if (x > 0 && z > 0 && cells[z - 1, x - 1])
                {
                    terrain.AddQuad(i - columns - 1, i - 1, i, i - columns);
                }
            }
            return terrain;
        }

        /// <summary>Adds another shape, with each vertex put by <paramref name="place"/>.</summary>
        public void Add(Shape other, Func<Vec3, Vec3> place, bool isMirrored = false)
        {
            int first = Vertices.Count;
            other.Vertices.ForEach(vertex => Vertices.Add(place(vertex)));
            for (int i = 0; i < other.Indices.Count; i += 3)
            {
                (int a, int b, int c) = (other.Indices[i], other.Indices[i + 1], other.Indices[i + 2]);
                AddTriangle(first + a, first + (isMirrored ? c : b), first + (isMirrored ? b : c));
            }
        }

        public SolidId AddTo(Level level, Vec3 position = default, float yaw = 0) =>
            level.AddMesh(Vertices.ToArray(), Indices.ToArray(), position, yaw);

        /// <summary>Joins it to the ring before. One without reach is a pole.</summary>
        private void AddRing(double reach, double y)
        {
            int first = Vertices.Count;
            for (int side = 0; side < Sides; side++)
            {
                double angle = 2 * Math.PI * side / Sides;
                Vertices.Add(new Vec3((float)(reach * Math.Sin(angle)), (float)y, (float)(reach * Math.Cos(angle))));
            }
            for (int side = 0; first > 0 && side < Sides; side++)
            {
                (int here, int next) = (first + side, first + (side + 1) % Sides);
                AddQuad(here - Sides, next - Sides, next, here);
            }
        }

        private void AddQuad(int a, int b, int c, int d)
        {
            AddTriangle(a, b, c);
            AddTriangle(a, c, d);
        }

        private void AddTriangle(int a, int b, int c)
        {
            if (Vertices[a] != Vertices[b] && Vertices[b] != Vertices[c] && Vertices[c] != Vertices[a])
            {
                Indices.Add(a);
                Indices.Add(b);
                Indices.Add(c);
            }
        }
    }
}
