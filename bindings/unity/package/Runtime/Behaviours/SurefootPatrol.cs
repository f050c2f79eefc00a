using System;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>An order to go from point to point for ever.</summary>
    [AddComponentMenu("Surefoot/Surefoot Patrol")]
    public sealed class SurefootPatrol : SurefootBehaviour
    {
        [Tooltip("Their places count as they are when the order is given.")]
        public Transform[] points = Array.Empty<Transform>();
        [Tooltip("Loop: each in turn. Random: any but the one that it is at.")]
        public PatrolOrder order;
        [Tooltip("Seconds at each point."), Min(0)]
        public float wait;
        [Tooltip("The share of its top speed at which it goes."), Range(0.01f, 1)]
        public float pace = 1;

        private protected override int Stamp =>
            HashCode.Combine(StampOf(points, point => point.GetHashCode()), (uint)order, wait, pace);

        private protected override bool Give(World world, AgentId self)
        {
            Vec3[] places = Places();
            if (places.Length == 0)
            {
                return false;
            }
            world.Patrol(self, places, order, wait, pace);
            return true;
        }

        private Vec3[] Places() => points.Where(point => point != null).Select(point => (Vec3)point.position).ToArray();

        private void OnDrawGizmosSelected()
        {
            Vec3[] places = Places();
            for (int i = 0; i < places.Length; i++)
            {
                GizmoShapes.Stretch(places[i], places[(i + 1) % places.Length]);
            }
        }
    }
}
