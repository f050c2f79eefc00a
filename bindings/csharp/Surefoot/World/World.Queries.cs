using System;

namespace Surefoot
{
    // Any number of threads may ask these at once.
    public sealed unsafe partial class World
    {
        /// <summary>Finds a way for a body, and tells whether it is complete.</summary>
        /// <param name="body">Whose navmesh to search.</param>
        /// <param name="from">The start.</param>
        /// <param name="to">The goal.</param>
        /// <param name="path">Takes the result.</param>
        /// <param name="spacing">Unless 0, adds waypoints evenly between the corners, at most this far apart.</param>
        /// <param name="exact">Finds the cheapest way, which can take ten times as long.</param>
        /// <param name="costs">Laid over the body's, with keys for doors. That takes a look at each link.</param>
        public bool FindPath(
            BodyId body, Vec3 from, Vec3 to, NavPath path, float spacing = 0, bool exact = false, Costs costs = null) =>
            path.Find(Handle, (body, AgentId.None, costs), from, to, spacing, exact);

        /// <summary>Like <see cref="FindPath"/>, for an agent's body with the agent's own costs and keys.</summary>
        public bool FindPathFor(
            AgentId agent, Vec3 from, Vec3 to, NavPath path, float spacing = 0, bool exact = false) =>
            path.Find(Handle, (BodyId.None, agent, null), from, to, spacing, exact);

        /// <summary>Whether the path would be complete. It takes no search.</summary>
        public bool IsReachable(BodyId body, Vec3 from, Vec3 to)
        {
            Native.surefoot_is_reachable(Handle, body, from, to, out bool isReachable).Check();
            return isReachable;
        }

        /// <summary>Why a path is partial; null if it is not. It takes milliseconds.</summary>
        public Miss? Explain(BodyId body, Vec3 from, Vec3 to)
        {
            Native.surefoot_explain(Handle, body, from, to, out NativeMiss miss, out bool found).Check();
            return found ? new Miss(miss.From, miss.To, Utf8.Decode(miss.Reason)) : (Miss?)null;
        }

        /// <summary>The nearest place on a body's navmesh; null if none is within the distance.</summary>
        public Vec3? NearestPoint(BodyId body, Vec3 point, float maxDistance = float.PositiveInfinity)
        {
            Native.surefoot_nearest_point(Handle, body, point, maxDistance, out Vec3 nearest, out bool found).Check();
            return found ? nearest : (Vec3?)null;
        }

        /// <summary>A reachable place within a radius, by its seed; null if the start is on no ground.</summary>
        public Vec3? RandomPoint(BodyId body, Vec3 from, float radius, ulong seed)
        {
            Native.surefoot_random_point(Handle, body, from, radius, seed, out Vec3 point, out bool found).Check();
            return found ? point : (Vec3?)null;
        }

        /// <summary>How far a straight walk gets; null if the start is on no ground.</summary>
        public GroundRay? CastGroundRay(BodyId body, Vec3 from, Vec3 to)
        {
            Native.surefoot_ground_ray(Handle, body, from, to, out GroundRay ray, out bool found).Check();
            return found ? ray : (GroundRay?)null;
        }

        /// <summary>Where a body stands when it is sent to a point.</summary>
        public Vec3? GroundAt(BodyId body, Vec3 point)
        {
            Native.surefoot_ground_at(Handle, body, point, out Vec3 result, out bool found).Check();
            return found ? result : (Vec3?)null;
        }

        /// <summary>The name of the area that the ground at a point belongs to, or empty.</summary>
        public string AreaAt(BodyId body, Vec3 point)
        {
            Native.surefoot_area_at(Handle, body, point, out byte* name).Check();
            return Handle.LabelAt(name);
        }

        /// <summary>Like <see cref="RandomPoint"/>, but fills a span, and tells how many it found.</summary>
        public int RandomPoints(BodyId body, Vec3 from, float radius, ulong seed, Span<Vec3> points)
        {
            fixed (Vec3* first = points)
            {
                var room = (nuint)points.Length;
                Native.surefoot_random_points(Handle, body, from, radius, seed, first, room, out nuint count).Check();
                return (int)count;
            }
        }

        /// <summary>The size of a body's navmesh.</summary>
        public NavMeshSummary ReadNavMesh(BodyId body)
        {
            Native.surefoot_read_navmesh(Handle, body, out NativeNavMeshSummary result).Check();
            return new NavMeshSummary(result);
        }

        /// <summary>The regions of a navmesh, with whether the body gets to each from a start.</summary>
        public Region[] ReadRegions(BodyId body, Vec3 start) =>
            Buffers.ReadAll((Region* first, nuint room, out nuint count) =>
                Native.surefoot_read_regions(Handle, body, start, first, room, out count));

        /// <summary>Every jump, drop, climb, mantle, placed link and way by a machine that a body can take.</summary>
        public Connection[] ReadConnections(BodyId body) => Array.ConvertAll(
            Buffers.ReadAll((NativeConnection* first, nuint room, out nuint count) =>
                Native.surefoot_read_connections(Handle, body, first, room, out count)),
            link => new Connection(link, Handle.LabelAt(link.Label)));

        /// <summary>The placed links, ladders, pads and teleporters that a body cannot use.</summary>
        public Flaw[] ReadFlaws(BodyId body) => Array.ConvertAll(
            Buffers.ReadAll((NativeFlaw* first, nuint room, out nuint count) =>
                Native.surefoot_read_flaws(Handle, body, first, room, out count)),
            flaw => new Flaw(flaw.Link, flaw.Ladder, flaw.Machine, Utf8.Decode(flaw.Reason)));
    }
}
