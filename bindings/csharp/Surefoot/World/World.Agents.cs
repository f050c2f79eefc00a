namespace Surefoot
{
    public sealed partial class World
    {
        /// <summary>Adds an idle agent that faces +Z. It stands on ground within a step, or else falls.</summary>
        public AgentId Spawn(BodyId body, Vec3 position)
        {
            Native.surefoot_spawn(Handle, body, position, out AgentId id).Check();
            return id;
        }

        /// <summary>Takes an agent out of the world. Its id is never used again.</summary>
        public void Despawn(AgentId agent) => Native.surefoot_despawn(Handle, agent).Check();

        /// <summary>Puts an agent somewhere else, at rest. It keeps its order.</summary>
        public void Warp(AgentId agent, Vec3 position) => Native.surefoot_warp(Handle, agent, position).Check();

        /// <summary>Turns an agent at once: 0 faces +Z and 90 faces +X.</summary>
        public void SetYaw(AgentId agent, float yaw) => Native.surefoot_set_yaw(Handle, agent, yaw).Check();

        /// <summary>Makes an agent jump to its full height. False if it is not on the ground, or cannot jump.</summary>
        public bool Jump(AgentId agent)
        {
            Native.surefoot_jump(Handle, agent, out bool hasJumped).Check();
            return hasJumped;
        }

        /// <summary>
        /// Adds a velocity to an agent's own, as a blow does. It keeps its order. False while you move it, or while it
        /// is on a straight link or inside a solid.
        /// </summary>
        public bool AddImpulse(AgentId agent, Vec3 velocity)
        {
            Native.surefoot_add_impulse(Handle, agent, velocity, out bool isThrown).Check();
            return isThrown;
        }

        /// <summary>Makes an agent let go of its ladder or its ledge. False if it is on neither.</summary>
        public bool LetGo(AgentId agent)
        {
            Native.surefoot_let_go(Handle, agent, out bool hasLetGo).Check();
            return hasLetGo;
        }

        /// <summary>Makes an agent another kind of character, with no bake. It keeps all else.</summary>
        public void ChangeBody(AgentId agent, BodyId body) => Native.surefoot_change_body(Handle, agent, body).Check();

        /// <summary>Adds a point that you move, such as a lure. Its id stands wherever a target's does.</summary>
        public AgentId AddMarker(Vec3 position)
        {
            Native.surefoot_add_marker(Handle, position, out AgentId id).Check();
            return id;
        }

        /// <summary>Moves a marker.</summary>
        public void MoveMarker(AgentId marker, Vec3 position) =>
            Native.surefoot_move_marker(Handle, marker, position).Check();

        /// <summary>Takes a marker out of the world.</summary>
        public void RemoveMarker(AgentId marker) => Native.surefoot_remove_marker(Handle, marker).Check();

        /// <summary>Where a marker is, or the feet of an agent.</summary>
        public Vec3 PositionOf(AgentId target)
        {
            Native.surefoot_position_of(Handle, target, out Vec3 result).Check();
            return result;
        }
    }
}
