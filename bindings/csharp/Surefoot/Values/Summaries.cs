using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Where something is, and how it is turned.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Placement
    {
        /// <summary>Of its origin.</summary>
        public readonly Vec3 Position;
        /// <summary>Degrees about +Y.</summary>
        public readonly float Yaw;
    }

    /// <summary>A box whose sides follow the axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Extent
    {
        /// <summary>The low corner, and the high one.</summary>
        public readonly Vec3 Min, Max;
    }

    /// <summary>The size and the settings of a level.</summary>
    public readonly struct LevelSummary
    {
        private readonly NativeLevelSummary native;

        internal LevelSummary(in NativeLevelSummary native) => this.native = native;

        /// <summary>That the solids were given. Those of chunks do not count.</summary>
        public int TriangleCount => (int)native.TriangleCount;
        /// <summary>How many of those have no area, and are skipped.</summary>
        public int DegenerateCount => (int)native.DegenerateCount;
        /// <summary>Round all solids but those of machines.</summary>
        public Extent Bounds => native.Bounds;
        /// <summary>In m/s².</summary>
        public float Gravity => native.Gravity;
        /// <summary>Whether a bake finds jumps and drops.</summary>
        public bool AutoLinks => native.AutoLinks != 0;
        /// <summary>Whether a bake takes stacked bars for a ladder.</summary>
        public bool DetectsLadders => native.DetectsLadders != 0;
    }

    /// <summary>The size of a navmesh.</summary>
    public readonly struct NavMeshSummary
    {
        private readonly NativeNavMeshSummary native;

        internal NavMeshSummary(in NativeNavMeshSummary native) => this.native = native;

        /// <summary>That hold some ground.</summary>
        public int Tiles => (int)native.Tiles;
        /// <summary>Convex ones.</summary>
        public int Polygons => (int)native.Polygons;
        /// <summary>Stretches of ground that are not joined to each other on foot.</summary>
        public int Regions => (int)native.Regions;
        /// <summary>One that goes both ways counts twice.</summary>
        public int Links => (int)native.Links;
        /// <summary>Of memory, without the level's.</summary>
        public long Bytes => (long)native.Bytes;
        /// <summary>Where the body's centre may be, in m².</summary>
        public float Area => native.Area;
        /// <summary>Whether its saved bytes came from a release that bakes differently.</summary>
        public bool WasRebaked => native.WasRebaked != 0;
    }

    /// <summary>Ground that is all joined on foot.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 32)]
    public readonly struct Region
    {
        /// <summary>A place in its largest polygon.</summary>
        public readonly Vec3 Position;
        /// <summary>In m².</summary>
        public readonly float Area;
        /// <summary>From the start.</summary>
        public readonly Access Access;
    }

    /// <summary>Whether a body gets to some ground from a start.</summary>
    public enum Access : uint
    {
        /// <summary>There and back.</summary>
        Open = 0,
        /// <summary>There, but not back.</summary>
        Trap = 1,
        /// <summary>Not there.</summary>
        Unreachable = 2,
    }
}
