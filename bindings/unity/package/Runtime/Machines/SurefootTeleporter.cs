using UnityEngine;

namespace Surefoot
{
    /// <summary>Puts an agent that touches it somewhere else.</summary>
    [AddComponentMenu("Surefoot/Surefoot Teleporter")]
    public sealed class SurefootTeleporter : SurefootVolume
    {
        [Tooltip("Where the feet appear, in this object's space.")]
        public Vector3 exit = new Vector3(0, 0, 10);

        internal override MemberKind IdKind => MemberKind.Machine;

        internal override ulong AddTo(World world) =>
            (ulong)world.Level.AddTeleporter(transform.position, SizeInScene, transform.TransformPoint(exit), Yaw);
    }
}
