namespace Surefoot
{
    public sealed unsafe partial class World
    {
        /// <summary>Has an agent turn toward a point whenever it stands, until this is called with null.</summary>
        public void LookAt(AgentId agent, Vec3? point)
        {
            Vec3 value = point.GetValueOrDefault();
            Native.surefoot_look_at(Handle, agent, point.HasValue ? &value : null).Check();
        }

        /// <summary>Keeps an agent under a speed on foot; infinity lifts that. It still runs up to a leap.</summary>
        public void SetSpeedLimit(AgentId agent, float speed) =>
            Native.surefoot_set_speed_limit(Handle, agent, speed).Check();

        /// <summary>Sets whether an agent exists for the others, and they for it. It does by default.</summary>
        public void SetSolid(AgentId agent, bool isSolid) => Native.surefoot_set_solid(Handle, agent, isSolid).Check();

        /// <summary>Sets whether others push an agent, and make it step aside. They do by default.</summary>
        public void SetPushable(AgentId agent, bool isPushable) =>
            Native.surefoot_set_pushable(Handle, agent, isPushable).Check();

        /// <summary>Of two that meet, the one with the lower priority dodges and waits. Default 0.</summary>
        public void SetPriority(AgentId agent, byte priority) =>
            Native.surefoot_set_priority(Handle, agent, priority).Check();

        /// <summary>Keeps an agent under a speed in all that it does; infinity is its body's.</summary>
        public void SetTopSpeed(AgentId agent, float speed) =>
            Native.surefoot_set_top_speed(Handle, agent, speed).Check();

        /// <summary>Sets how fast an agent's facing turns. Null is its body's rate.</summary>
        public void SetTurnRate(AgentId agent, float? rate) =>
            Native.surefoot_set_turn_rate(Handle, agent, rate ?? Native.Automatic).Check();

        /// <summary>Lets a driven agent climb the ladders and mantle the ledges that it is driven at.</summary>
        public void SetAutoClimb(AgentId agent, bool isOn) =>
            Native.surefoot_set_auto_climb(Handle, agent, isOn).Check();

        /// <summary>Keeps an agent crouched wherever it walks, if its body can.</summary>
        public void SetCrouching(AgentId agent, bool isOn) =>
            Native.surefoot_set_crouching(Handle, agent, isOn).Check();

        /// <summary>A paused agent finishes a link that it is on, and stands. Later it goes on.</summary>
        public void SetPaused(AgentId agent, bool isPaused) =>
            Native.surefoot_set_paused(Handle, agent, isPaused).Check();

        /// <summary>Has an agent face another, or a marker, while it moves too.</summary>
        public void Face(AgentId agent, AgentId target) => Face(agent, FacingKind.Agent, target: target);

        /// <summary>Has an agent face a place while it moves too.</summary>
        public void Face(AgentId agent, Vec3 point) => Face(agent, FacingKind.Point, point: point);

        /// <summary>Has an agent keep a yaw while it moves too.</summary>
        public void FaceYaw(AgentId agent, float yaw) => Face(agent, FacingKind.Yaw, yaw: yaw);

        /// <summary>Has an agent face the way that it goes again.</summary>
        public void FaceWay(AgentId agent) => Face(agent, FacingKind.Way);

        /// <summary>Puts an agent or a marker in a team, by any number that you like, or with null in none.</summary>
        public void SetTeam(AgentId member, uint? team)
        {
            uint value = team.GetValueOrDefault();
            Native.surefoot_set_team(Handle, member, team.HasValue ? &value : null).Check();
        }

        /// <summary>The team of an agent or a marker.</summary>
        public uint? ReadTeam(AgentId member)
        {
            Native.surefoot_read_team(Handle, member, out uint result, out bool found).Check();
            return found ? result : (uint?)null;
        }

        /// <summary>Gives an agent costs and keys of its own, in place of any that it had.</summary>
        public void SetCosts(AgentId agent, Costs costs)
        {
            using var scratch = new Scratch();
            Native.surefoot_set_costs(Handle, agent, costs.ToNative(scratch)).Check();
        }

        /// <summary>An agent's own costs. Its keys are among the factors.</summary>
        public Costs ReadCosts(AgentId agent)
        {
            var costs = new Costs();
            foreach (NativeCost cost in Buffers.ReadAll((NativeCost* first, nuint room, out nuint count) =>
                Native.surefoot_read_costs(Handle, agent, first, room, out count)))
            {
                costs.Factors[Handle.LabelAt(cost.Name)] = cost.Factor;
            }
            return costs;
        }

        /// <summary>What an agent has been told.</summary>
        public AgentSettings ReadSettings(AgentId agent)
        {
            Native.surefoot_read_settings(Handle, agent, out NativeSettings result).Check();
            return new AgentSettings(result);
        }

        private void Face(AgentId agent, FacingKind kind, AgentId target = default, Vec3 point = default, float yaw = 0)
        {
            NativeFacing facing = Native.surefoot_facing_default();
            (facing.Kind, facing.Agent, facing.Point, facing.Yaw) = (kind, target, point, yaw);
            Native.surefoot_face(Handle, agent, facing).Check();
        }
    }
}
