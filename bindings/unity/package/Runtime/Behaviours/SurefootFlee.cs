using System;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>A reaction: it runs from the threats that it sees or hears.</summary>
    [AddComponentMenu("Surefoot/Surefoot Flee")]
    public sealed class SurefootFlee : SurefootBehaviour
    {
        [Tooltip("Surefoot Agents or Surefoot Players.")]
        public SurefootAgent[] threats = Array.Empty<SurefootAgent>();
        [Tooltip("From 0 up, every member of this team is a threat too.")]
        public int threatTeam = SurefootAgent.NoTeam;
        [Tooltip("How far it notices. Walls and floors hide a threat."), Min(0)]
        public float sight = 8;
        [Tooltip("The whole angle round its facing in which it notices."), Range(0, 360)]
        public float fieldOfView = 360;
        [Tooltip("How far it wants each threat to have to walk."), Range(0, 250)]
        public float safeDistance = 15;
        [Tooltip("Seconds for which that must hold before it goes back to its order."), Min(0)]
        public float calmTime = 10;

        private protected override bool IsReaction => true;
        private protected override int Stamp => HashCode.Combine(
            StampOf(threats, threat => SurefootAgent.SpawnOf(threat)),
            threatTeam, sight, fieldOfView, safeDistance, calmTime);

        private protected override bool Give(World world, AgentId self)
        {
            AgentId[] ids = threats.Where(one => SurefootAgent.SpawnOf(one) != 0).Select(one => one.id).ToArray();
            uint? team = SurefootAgent.TeamOf(threatTeam);
            if (ids.Length == 0 && team == null)
            {
                return false;
            }
            world.Flee(self, ids, new Sight(sight, fieldOfView), safeDistance, calmTime, team);
            return true;
        }
    }
}
