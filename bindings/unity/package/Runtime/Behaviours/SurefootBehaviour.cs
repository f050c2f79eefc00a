using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// Gives its agent an order or a reaction when it is enabled or changed, and takes it back when it is disabled.
    /// </summary>
    [RequireComponent(typeof(SurefootAgent))]
    public abstract class SurefootBehaviour : MonoBehaviour
    {
        private SurefootAgent agent;
        private int? givenStamp;

        private protected virtual bool IsReaction => false;
        /// <summary>A hash of its settings and targets, which tells when to give it again.</summary>
        private protected abstract int Stamp { get; }

        private SurefootBehaviour Giver
        {
            get => IsReaction ? agent.ReactionGiver : agent.OrderGiver;
            set => _ = IsReaction ? agent.ReactionGiver = value : agent.OrderGiver = value;
        }

        internal void Refresh()
        {
            int stamp = HashCode.Combine(SurefootAgent.SpawnOf(agent), Stamp);
            if (stamp != givenStamp)
            {
                givenStamp = stamp;
                if (Give(agent.Registry.World, agent.id))
                {
                    Giver = this;
                }
                else
                {
                    TakeBack();
                }
            }
        }

        /// <summary>False while it lacks a target.</summary>
        private protected abstract bool Give(World world, AgentId self);

        private protected static int StampOf<T>(T[] items, Func<T, int> stampOf) where T : Component
        {
            int stamp = 0;
            foreach (T item in items)
            {
                stamp = HashCode.Combine(stamp, item == null ? 0 : stampOf(item));
            }
            return stamp;
        }

        private protected void OnEnable()
        {
            (agent, givenStamp) = (GetComponent<SurefootAgent>(), null);
            if (agent == null)
            {
                Log.Error(this, "it needs a SurefootAgent");
                return;
            }
            agent.Behaviours.Add(this);
        }

        private protected void OnDisable()
        {
            if (agent != null)
            {
                agent.Behaviours.Remove(this);
                TakeBack();
            }
        }

        /// <summary>Any other of its sort that is enabled then has its turn again.</summary>
        private void TakeBack()
        {
            if (Giver != this || !agent.isInWorld)
            {
                return;
            }
            Giver = null;
            if (IsReaction)
            {
                agent.Registry.World.ClearReaction(agent.id);
            }
            else
            {
                agent.Registry.World.Stop(agent.id);
            }
            foreach (SurefootBehaviour other in agent.Behaviours)
            {
                if (other != this && other.IsReaction == IsReaction)
                {
                    other.givenStamp = null;
                }
            }
        }
    }
}
