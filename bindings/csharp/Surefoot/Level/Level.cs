using System;

namespace Surefoot
{
    /// <summary>
    /// The place that a world's characters move through. Build it before adding a body. Bodies meet later edits in the
    /// next step, and navmeshes follow over the next few.
    /// </summary>
    public sealed unsafe partial class Level
    {
        private readonly WorldHandle world;

        internal Level(WorldHandle world) => this.world = world;

        /// <summary>Adds a box, turned by <paramref name="yaw"/> degrees about its centre.</summary>
        public SolidId AddBox(Vec3 center, Vec3 size, float yaw = 0)
        {
            Native.surefoot_add_box(world, center, size, yaw, out SolidId id).Check();
            return id;
        }

        /// <summary>Adds the half of a box under its diagonal: a wedge that rises toward its own +Z.</summary>
        public SolidId AddRamp(Vec3 center, Vec3 size, float yaw = 0)
        {
            Native.surefoot_add_ramp(world, center, size, yaw, out SolidId id).Check();
            return id;
        }

        /// <summary>
        /// Adds triangles, three indices to each. They may overlap, and need not be closed. Both sides are solid, and
        /// the side of a, b, c that faces along (b - a) × (c - a) is ground.
        /// </summary>
        public SolidId AddMesh(
            ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, Vec3 position = default, float yaw = 0)
        {
            fixed (Vec3* firstVertex = vertices)
            fixed (int* firstIndex = indices)
            {
                NativeMesh mesh = MeshOf(firstVertex, vertices.Length, firstIndex, indices.Length);
                Native.surefoot_add_mesh(world, mesh, position, yaw, out SolidId id).Check();
                return id;
            }
        }

        /// <summary>
        /// Adds a heightmap that is indexed [z, x], with its first sample over <paramref name="position"/>. A sample of
        /// 1 is <c>size.Y</c> high. A mask, at any resolution, walls off the ground where it is false.
        /// </summary>
        public SolidId AddTerrain(
            float[,] heights, Vec3 size, Vec3 position = default, float yaw = 0, bool[,] mask = null)
        {
            fixed (float* firstHeight = heights ?? throw new ArgumentNullException(nameof(heights)))
            fixed (bool* firstSample = mask)
            {
                NativeTerrain terrain = Native.surefoot_terrain_default();
                terrain.Size = size;
                terrain.Heights = firstHeight;
                (terrain.HeightCount, terrain.Columns) = ((nuint)heights.Length, (nuint)heights.GetLength(1));
                if (mask != null)
                {
                    terrain.Mask = (byte*)firstSample;
                    (terrain.MaskCount, terrain.MaskColumns) = ((nuint)mask.Length, (nuint)mask.GetLength(1));
                }
                Native.surefoot_add_terrain(world, terrain, position, yaw, out SolidId id).Check();
                return id;
            }
        }

        /// <summary>Adds a solid that may be scaled, tilted or mirrored.</summary>
        public SolidId Add(Solid solid)
        {
            using var scratch = new Scratch();
            Native.surefoot_add_solid(world, solid.ToNative(scratch), out SolidId id).Check();
            return id;
        }

        /// <summary>Puts a solid somewhere else. It carries nobody along.</summary>
        public void Move(SolidId solid, Vec3 position, float yaw = 0) =>
            Native.surefoot_move_solid(world, solid, position, yaw).Check();

        /// <summary>Takes a solid out.</summary>
        public void Remove(SolidId solid) => Native.surefoot_remove_solid(world, solid).Check();

        /// <summary>Names the ground inside a box, so that a body can give it a cost.</summary>
        public AreaId AddArea(string name, Vec3 center, Vec3 size, float yaw = 0)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                Native.surefoot_add_area(world, text, center, size, yaw, out AreaId id).Check();
                return id;
            }
        }

        /// <summary>Names the ground that lies on these triangles, to within 1 cm. It makes nothing solid.</summary>
        public AreaId AddSurfaceArea(
            string name, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, Vec3 position = default, float yaw = 0)
        {
            fixed (byte* text = Utf8.Encode(name))
            fixed (Vec3* firstVertex = vertices)
            fixed (int* firstIndex = indices)
            {
                NativeMesh mesh = MeshOf(firstVertex, vertices.Length, firstIndex, indices.Length);
                Native.surefoot_add_surface_area(world, text, mesh, position, yaw, out AreaId id).Check();
                return id;
            }
        }

        /// <summary>Puts an area somewhere else.</summary>
        public void Move(AreaId area, Vec3 position, float yaw = 0) =>
            Native.surefoot_move_area(world, area, position, yaw).Check();

        /// <summary>Takes an area out.</summary>
        public void Remove(AreaId area) => Native.surefoot_remove_area(world, area).Check();

        /// <summary>Adds a ladder, by two points on the face that is climbed. It needs no triangles.</summary>
        public LadderId AddLadder(Vec3 bottom, Vec3 top)
        {
            Native.surefoot_add_ladder(world, bottom, top, out LadderId id).Check();
            return id;
        }

        /// <summary>Takes a ladder out.</summary>
        public void Remove(LadderId ladder) => Native.surefoot_remove_ladder(world, ladder).Check();

        /// <summary>Places a way between two places. The label names it for waypoints, events and costs.</summary>
        public LinkId AddLink(LinkKind kind, Vec3 from, Vec3 to, bool twoWay = true, string label = null)
        {
            fixed (byte* text = Utf8.Encode(label))
            {
                NativeLink link = Native.surefoot_link_default();
                (link.Kind, link.From, link.To, link.TwoWay) = (kind, from, to, twoWay ? 1u : 0u);
                link.Label = text;
                Native.surefoot_add_link(world, link, out LinkId id).Check();
                return id;
            }
        }

        /// <summary>Switches a link on or off. Whoever is on it gets across.</summary>
        public void SetEnabled(LinkId link, bool enabled) =>
            Native.surefoot_set_link_enabled(world, link, enabled).Check();

        /// <summary>Takes a link out.</summary>
        public void Remove(LinkId link) => Native.surefoot_remove_link(world, link).Check();

        /// <summary>Adds a box of water, whose top is the surface.</summary>
        public WaterId AddWater(Vec3 center, Vec3 size, float yaw = 0)
        {
            Native.surefoot_add_water(world, center, size, yaw, out WaterId id).Check();
            return id;
        }

        /// <summary>Puts a box of water somewhere else: to flood a room, or drain it.</summary>
        public void Move(WaterId water, Vec3 center, float yaw = 0) =>
            Native.surefoot_move_water(world, water, center, yaw).Check();

        /// <summary>Takes a box of water out.</summary>
        public void Remove(WaterId water) => Native.surefoot_remove_water(world, water).Check();

        /// <summary>In m/s², toward -Y: from 0.1 to 1,000. Default 9.81.</summary>
        public void SetGravity(float gravity) => Native.surefoot_set_gravity(world, gravity).Check();

        /// <summary>Sets whether a bake finds jumps and drops. It does by default.</summary>
        public void SetAutoLinks(bool enabled) => Native.surefoot_set_auto_links(world, enabled).Check();

        /// <summary>Sets whether a bake takes four or more stacked bars for a ladder. It does not by default.</summary>
        public void SetDetectLadders(bool enabled) => Native.surefoot_set_detect_ladders(world, enabled).Check();

        // A negative index becomes one that is too large, and is refused.
        internal static NativeMesh MeshOf(Vec3* vertices, int vertexCount, int* indices, int indexCount) =>
            new NativeMesh
            {
                Vertices = vertices,
                VertexCount = (nuint)vertexCount,
                Indices = (uint*)indices,
                IndexCount = (nuint)indexCount,
            };
    }
}
