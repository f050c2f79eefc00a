using UnityEngine;

namespace Surefoot
{
    /// <summary>A way between two places. Jumps and drops need none. Enable it again after changing it.</summary>
    [AddComponentMenu("Surefoot/Surefoot Link")]
    public sealed class SurefootLink : SurefootMember
    {
        [Tooltip("Jump: under gravity. Straight: in a line, through anything. Custom: by your script.")]
        public LinkKind kind;
        [Tooltip("In this object's space.")]
        public Vector3 startPoint, endPoint = new Vector3(0, 0, 3);
        [Tooltip("Whether it also leads back.")]
        public bool bidirectional = true;
        [Tooltip("Names it for events and for a body's costs.")]
        public string label = "";

        private Vector3 From => transform.TransformPoint(startPoint);
        private Vector3 To => transform.TransformPoint(endPoint);

        internal override MemberKind IdKind => MemberKind.Link;

        internal override ulong AddTo(World world) => (ulong)world.Level.AddLink(kind, From, To, bidirectional, label);

        private void OnDrawGizmos() => GizmoShapes.Stretch(From, To);
    }
}
