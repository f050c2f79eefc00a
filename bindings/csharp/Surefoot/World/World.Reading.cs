using System;

namespace Surefoot
{
    public sealed unsafe partial class World
    {
        private const int UsualCount = 64;

        private AgentState[] states = new AgentState[UsualCount];
        private NativeEvent[] nativeEvents = new NativeEvent[UsualCount];
        private AgentEvent[] events = new AgentEvent[UsualCount];

        /// <summary>Where an agent is and what it does.</summary>
        public AgentState ReadAgent(AgentId agent)
        {
            Native.surefoot_read_agent(Handle, agent, out AgentState state).Check();
            return state;
        }

        /// <summary>Every agent, in one native call. The next call of this method writes over the span.</summary>
        public ReadOnlySpan<AgentState> ReadAgents()
        {
            nuint count;
            do
            {
                fixed (AgentState* first = states)
                {
                    Native.surefoot_read_agents(Handle, first, (nuint)states.Length, out count).Check();
                }
            }
            while (Buffers.Grow(ref states, count));
            return states.AsSpan(0, (int)count);
        }

        /// <summary>What happened in the last step. The next call of this method writes over the span.</summary>
        public ReadOnlySpan<AgentEvent> ReadEvents()
        {
            nuint count;
            do
            {
                fixed (NativeEvent* first = nativeEvents)
                {
                    Native.surefoot_read_events(Handle, first, (nuint)nativeEvents.Length, out count).Check();
                }
            }
            while (Buffers.Grow(ref nativeEvents, count));

            Buffers.Grow(ref events, count);
            for (int i = 0; i < (int)count; i++)
            {
                events[i] = new AgentEvent(nativeEvents[i], Handle);
            }
            return events.AsSpan(0, (int)count);
        }

        /// <summary>The last goal of a <see cref="GoTo"/> or a <see cref="Route"/>; null for other orders.</summary>
        public Vec3? ReadGoal(AgentId agent)
        {
            Native.surefoot_read_goal(Handle, agent, out Vec3 goal, out bool found).Check();
            return found ? goal : (Vec3?)null;
        }

        /// <summary>The length of the way to an agent's next goal; null while it has none planned.</summary>
        public float? RemainingDistance(AgentId agent)
        {
            Native.surefoot_remaining_distance(Handle, agent, out float distance, out bool found).Check();
            return found ? distance : (float?)null;
        }

        /// <summary>What an agent does next other than walk, and how soon; null while nothing is known.</summary>
        public Upcoming? ReadUpcoming(AgentId agent)
        {
            Native.surefoot_upcoming(Handle, agent, out Upcoming result, out bool found).Check();
            return found ? result : (Upcoming?)null;
        }
    }
}
