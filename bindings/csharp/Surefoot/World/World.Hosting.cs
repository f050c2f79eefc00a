namespace Surefoot
{
    public sealed partial class World
    {
        /// <summary>Chooses who moves an agent's body.</summary>
        public void SetControl(AgentId agent, AgentControl control) =>
            Native.surefoot_set_control(Handle, agent, control).Check();

        /// <summary>Chooses which moves are handed over to you, as custom links always are.</summary>
        public void SetTakeover(AgentId agent, Takeover moves) =>
            Native.surefoot_set_takeover(Handle, agent, (uint)moves).Check();

        /// <summary>Before each step, tells where you have moved an agent that you control or were handed.</summary>
        public void Report(AgentId agent, Vec3 position, Vec3 velocity, AgentMotion motion = AgentMotion.Ground) =>
            Native.surefoot_report(Handle, agent, position, velocity, motion).Check();

        /// <summary>What the last step advises for an agent that you control, and that has an order.</summary>
        public Advice ReadAdvice(AgentId agent)
        {
            Native.surefoot_read_advice(Handle, agent, out Advice advice).Check();
            return advice;
        }

        /// <summary>The event with which an agent was handed over, for as long as it waits; or else null.</summary>
        public AgentEvent? ReadHandover(AgentId agent)
        {
            Native.surefoot_read_handover(Handle, agent, out NativeEvent handover, out bool found).Check();
            return found ? new AgentEvent(handover, Handle) : (AgentEvent?)null;
        }

        /// <summary>Puts an agent that was handed over at the end of its link, to go on by itself.</summary>
        public void CompleteLink(AgentId agent) => Native.surefoot_complete_link(Handle, agent).Check();
    }
}
