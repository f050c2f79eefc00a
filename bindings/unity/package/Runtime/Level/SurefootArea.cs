using UnityEngine;

namespace Surefoot
{
    /// <summary>Names the ground in a box, for a body's costs.</summary>
    [AddComponentMenu("Surefoot/Surefoot Area")]
    public sealed class SurefootArea : SurefootVolume
    {
        [Tooltip("What a body's costs call it.")]
        public string label = "water";

        internal override MemberKind IdKind => MemberKind.Area;

        internal override ulong AddTo(World world) =>
            (ulong)world.Level.AddArea(label, transform.position, SizeInScene, Yaw);
    }
}
