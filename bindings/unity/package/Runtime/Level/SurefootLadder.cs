using UnityEngine;

namespace Surefoot
{
    /// <summary>Something to climb. It needs no collider. Enable it again after moving it.</summary>
    [AddComponentMenu("Surefoot/Surefoot Ladder")]
    public sealed class SurefootLadder : SurefootMember
    {
        [Tooltip("A point on the face that is climbed, in this object's space.")]
        public Vector3 bottom;
        [Tooltip("Another, higher up.")]
        public Vector3 top = new Vector3(0, 3, 0);

        internal override MemberKind IdKind => MemberKind.Ladder;

        internal override ulong AddTo(World world) =>
            (ulong)world.Level.AddLadder(transform.TransformPoint(bottom), transform.TransformPoint(top));

        private void OnDrawGizmos() => GizmoShapes.Stretch(transform.TransformPoint(bottom), transform.TransformPoint(top));
    }
}
