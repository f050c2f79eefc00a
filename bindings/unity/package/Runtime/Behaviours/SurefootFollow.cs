using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>An order to keep another agent company. The distances are on foot.</summary>
    [AddComponentMenu("Surefoot/Surefoot Follow")]
    public sealed class SurefootFollow : SurefootBehaviour
    {
        [Tooltip("The leader: a Surefoot Agent or a Surefoot Player.")]
        public SurefootAgent target;
        [Tooltip("It stops this far away, or as near to that as there is room."), Min(0)]
        public float stopDistance = 1.5f;
        [Tooltip("It sets off beyond this."), Min(0)]
        public float startDistance = 2.5f;
        [Tooltip("Within this it goes at half speed, unless the leader is faster."), Min(0)]
        public float walkDistance = 4;
        [Tooltip("Unless both are 0, its slot in a formation: to the right of the leader, and ahead of it.")]
        public float offsetRight, offsetAhead;

        private protected override int Stamp => HashCode.Combine(
            SurefootAgent.SpawnOf(target), stopDistance, startDistance, walkDistance, offsetRight, offsetAhead);

        private protected override bool Give(World world, AgentId self)
        {
            if (SurefootAgent.SpawnOf(target) == 0)
            {
                return false;
            }
            world.Follow(self, target.id, stopDistance, startDistance, walkDistance, (offsetRight, offsetAhead));
            return true;
        }
    }
}
