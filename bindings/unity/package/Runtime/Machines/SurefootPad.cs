using UnityEngine;

namespace Surefoot
{
    /// <summary>Throws an agent that comes to touch it.</summary>
    [AddComponentMenu("Surefoot/Surefoot Pad")]
    public sealed class SurefootPad : SurefootVolume
    {
        [Tooltip("What the agent is given, in the scene's space.")]
        public Vector3 velocity = new Vector3(0, 10, 0);

        internal override MemberKind IdKind => MemberKind.Machine;

        internal override ulong AddTo(World world) =>
            (ulong)world.Level.AddPad(transform.position, SizeInScene, velocity, Yaw);
    }
}
