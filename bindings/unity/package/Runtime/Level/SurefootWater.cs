using UnityEngine;

namespace Surefoot
{
    /// <summary>A box of water, whose top is the surface.</summary>
    [AddComponentMenu("Surefoot/Surefoot Water")]
    public sealed class SurefootWater : SurefootVolume
    {
        internal override MemberKind IdKind => MemberKind.Water;

        internal override ulong AddTo(World world) =>
            (ulong)world.Level.AddWater(transform.position, SizeInScene, Yaw);
    }
}
