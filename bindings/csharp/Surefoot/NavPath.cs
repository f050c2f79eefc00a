using System;

namespace Surefoot
{
    /// <summary>A way through a level. Pass the same one to each search, and it allocates nothing.</summary>
    public sealed class NavPath
    {
        private const int UsualCount = 32;

        private NativeWaypoint[] natives = new NativeWaypoint[UsualCount];
        private Waypoint[] waypoints = new Waypoint[UsualCount];
        private NativePath summary;

        /// <summary>Whether it gets there.</summary>
        public PathStatus Status => summary.Status;
        /// <summary>From waypoint to waypoint, in metres. Costs do not count.</summary>
        public float Length => summary.Length;
        /// <summary>The start, each corner, both ends of each link, and the end.</summary>
        public ReadOnlySpan<Waypoint> Waypoints => waypoints.AsSpan(0, (int)summary.WaypointCount);

        /// <summary>It is for an agent, or else for a body, perhaps with costs. Tells whether it is complete.</summary>
        internal unsafe bool Find(
            WorldHandle world, (BodyId Body, AgentId Agent, Costs Costs) whose,
            Vec3 from, Vec3 to, float spacing, bool exact)
        {
            NativePathSettings settings = Native.surefoot_path_settings_default();
            (settings.Spacing, settings.Exact) = (spacing, Native.Flag(exact));
            using Scratch scratch = whose.Costs == null ? null : new Scratch();
            do
            {
                fixed (NativeWaypoint* first = natives)
                {
                    var room = (nuint)natives.Length;
                    (whose switch
                    {
                        (_, not AgentId.None, _) => Native.surefoot_find_path_for(
                            world, whose.Agent, from, to, settings, first, room, out summary),
                        (_, _, null) => Native.surefoot_find_path(
                            world, whose.Body, from, to, settings, first, room, out summary),
                        _ => Native.surefoot_find_path_with_costs(
                            world, whose.Body, whose.Costs.ToNative(scratch), from, to, settings, first, room,
                            out summary),
                    }).Check();
                }
            }
            while (Buffers.Grow(ref natives, summary.WaypointCount));

            Buffers.Grow(ref waypoints, summary.WaypointCount);
            for (int i = 0; i < (int)summary.WaypointCount; i++)
            {
                waypoints[i] = new Waypoint(natives[i].Position, natives[i].Action, world.LabelAt(natives[i].Label));
            }
            return Status == PathStatus.Complete;
        }
    }
}
