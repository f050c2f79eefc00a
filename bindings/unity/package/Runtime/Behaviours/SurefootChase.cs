using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>A reaction: it runs at a target that it sees, and searches when it loses it.</summary>
    [AddComponentMenu("Surefoot/Surefoot Chase")]
    public sealed class SurefootChase : SurefootBehaviour
    {
        [Tooltip("A Surefoot Agent or a Surefoot Player.")]
        public SurefootAgent target;
        [Tooltip("From 0 up, it chases the nearest member of this team in place of a target.")]
        public int targetTeam = SurefootAgent.NoTeam;
        [Tooltip("How far it notices. Walls and floors hide the target."), Min(0)]
        public float sight = 10;
        [Tooltip("The whole angle round its facing in which it notices."), Range(0, 360)]
        public float fieldOfView = 360;
        [Tooltip("Once it has noticed the target, it sees it this far, all round."), Min(0)]
        public float loseDistance = 15;
        [Tooltip("It stops this far away on foot, and faces the target."), Min(0)]
        public float stopDistance = 2;
        [Tooltip("Seconds from losing the target to giving up."), Min(0)]
        public float searchTime = 5;
        [Tooltip("Unless 0, it gives up this far on foot from where the chase began."), Min(0)]
        public float leash;
        [Tooltip("Unless 0, it calls the chasers of its own team within this distance."), Min(0)]
        public float alertDistance;
        [Tooltip("Unless 0, it backs off from a target that is nearer, as an archer does."), Min(0)]
        public float keepDistance;

        private protected override bool IsReaction => true;
        private protected override int Stamp => HashCode.Combine(
            SurefootAgent.SpawnOf(target), targetTeam, sight, fieldOfView, loseDistance, stopDistance, searchTime,
            HashCode.Combine(leash, alertDistance, keepDistance));

        private protected override bool Give(World world, AgentId self)
        {
            var view = new Sight(sight, fieldOfView);
            if (SurefootAgent.TeamOf(targetTeam) is uint team)
            {
                world.ChaseTeam(
                    self, team, view, loseDistance, stopDistance, searchTime, leash, alertDistance, keepDistance);
                return true;
            }
            if (SurefootAgent.SpawnOf(target) == 0)
            {
                return false;
            }
            world.Chase(
                self, target.id, view, loseDistance, stopDistance, searchTime, leash, alertDistance, keepDistance);
            return true;
        }
    }
}
