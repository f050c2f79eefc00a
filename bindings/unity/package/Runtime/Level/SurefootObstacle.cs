using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// Puts the colliders on and under this object into the level, for as long as it is enabled: a gate or a crate.
    /// They follow its position and its turn about Y.
    /// </summary>
    [AddComponentMenu("Surefoot/Surefoot Obstacle"), DisallowMultipleComponent]
    public sealed class SurefootObstacle : SurefootMovable
    {
        [Tooltip("The level follows once it has moved this far. Each time, the navmesh round it is rebuilt."), Min(0)]
        public float moveThreshold = 0.1f;
        [Tooltip("Likewise, in degrees."), Min(0)]
        public float turnThreshold = 2;

        private (Vector3 Position, float Yaw) placed;

        internal override MemberKind IdKind => MemberKind.Solid;

        internal override ulong AddTo(World world) =>
            (ulong)OwnShape().AddTo(world.Level, transform.position, Axes.YawOf(transform));

        internal override void Joined(bool isNew) => Place();

        internal override void BeforeStep()
        {
            if (Vector3.Distance(transform.position, placed.Position) > moveThreshold
                || Math.Abs(Mathf.DeltaAngle(Axes.YawOf(transform), placed.Yaw)) > turnThreshold)
            {
                Place();
            }
        }

        private void Place()
        {
            placed = (transform.position, Axes.YawOf(transform));
            Registry.World.Level.Move((SolidId)Bits, placed.Position, placed.Yaw);
        }
    }
}
