using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Names the ground in an upright box, for a body's costs. Enable it again after changing it.</summary>
    [AddComponentMenu("Surefoot/Surefoot Area")]
    public sealed class SurefootArea : SurefootMember
    {
        [Tooltip("What a body's costs call it.")]
        public string label = "water";
        [Tooltip("In this object's space, round its origin.")]
        public Vector3 size = new Vector3(4, 3, 4);

        private Vector3 SizeInScene => new Vector3(Extent(0), Extent(1), Extent(2));

        internal override MemberKind IdKind => MemberKind.Area;

        internal override ulong AddTo(World world) =>
            (ulong)world.Level.AddArea(label, transform.position, SizeInScene, Axes.YawOf(transform));

        private float Extent(int axis) => Math.Abs(size[axis] * transform.lossyScale[axis]);

        private void OnDrawGizmosSelected() => GizmoShapes.Box(transform.position, Axes.YawOf(transform), SizeInScene);
    }
}
