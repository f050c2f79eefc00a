using System;

namespace Surefoot
{
    // Each order replaces the last. A setting that is left out has the library's default.
    public sealed unsafe partial class World
    {
        /// <summary>Sends an agent to a goal. With no way there it goes to the nearest place, and waits.</summary>
        public void GoTo(AgentId agent, Vec3 goal) => Native.surefoot_go_to(Handle, agent, goal).Check();

        /// <summary>Sends an agent to each goal in turn.</summary>
        public void Route(AgentId agent, ReadOnlySpan<Vec3> goals)
        {
            fixed (Vec3* first = goals)
            {
                Native.surefoot_route(Handle, agent, first, (nuint)goals.Length).Check();
            }
        }

        /// <summary>Sends an agent to something such as a chest, to stop short of it and face it.</summary>
        public void Approach(AgentId agent, Vec3 point, float stopDistance) =>
            Native.surefoot_approach(Handle, agent, point, stopDistance).Check();

        /// <summary>Stick input: a wanted velocity, with collision and gravity but no planning.</summary>
        public void Drive(AgentId agent, float velocityX, float velocityZ) =>
            Native.surefoot_drive(Handle, agent, velocityX, velocityZ).Check();

        /// <summary>Has an agent brake, and stand.</summary>
        public void Stop(AgentId agent) => Native.surefoot_stop(Handle, agent).Check();

        /// <summary>Has an agent keep another company. The distances are on foot.</summary>
        /// <param name="agent">The follower.</param>
        /// <param name="target">The leader.</param>
        /// <param name="stopDistance">It stops this far away, or as near to that as there is room.</param>
        /// <param name="startDistance">It sets off beyond this.</param>
        /// <param name="walkDistance">Within this it goes at half speed, unless the leader is faster.</param>
        /// <param name="offset">Its slot in a formation, in the frame of the leader's travel: +Z is ahead.</param>
        public void Follow(
            AgentId agent, AgentId target,
            float? stopDistance = null, float? startDistance = null, float? walkDistance = null,
            (float X, float Z) offset = default)
        {
            NativeFollow settings = Native.surefoot_follow_default();
            settings.StopDistance = stopDistance ?? settings.StopDistance;
            settings.StartDistance = startDistance ?? settings.StartDistance;
            settings.WalkDistance = walkDistance ?? settings.WalkDistance;
            (settings.OffsetX, settings.OffsetZ) = offset;
            Native.surefoot_follow(Handle, agent, target, settings).Check();
        }

        /// <summary>
        /// Has an agent go from point to point for ever, at a share of its top speed that is its
        /// <paramref name="pace"/>, with a <paramref name="wait"/> in seconds at each.
        /// </summary>
        public void Patrol(
            AgentId agent, ReadOnlySpan<Vec3> points, PatrolOrder? order = null, float? wait = null, float? pace = null)
        {
            NativePatrol settings = Native.surefoot_patrol_default();
            settings.Order = order ?? settings.Order;
            (settings.Wait, settings.Pace) = (wait ?? settings.Wait, pace ?? settings.Pace);
            fixed (Vec3* first = points)
            {
                Native.surefoot_patrol(Handle, agent, first, (nuint)points.Length, settings).Check();
            }
        }

        /// <summary>Has an agent roam round where it is now, with a wait and a pace as on a patrol.</summary>
        public void Wander(AgentId agent, float radius, float? wait = null, float? pace = null)
        {
            NativeWander settings = Native.surefoot_wander_default();
            (settings.Wait, settings.Pace) = (wait ?? settings.Wait, pace ?? settings.Pace);
            Native.surefoot_wander(Handle, agent, radius, settings).Check();
        }
    }
}
