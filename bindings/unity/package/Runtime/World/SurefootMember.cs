using UnityEngine;

namespace Surefoot
{
    /// <summary>Something that is in the <see cref="SurefootWorld"/> while both are enabled.</summary>
    public abstract class SurefootMember : MonoBehaviour
    {
        /// <summary>The roster that it is on, or null.</summary>
        internal Registry Registry { get; set; }
        /// <summary>Its id, of whichever type its kind has.</summary>
        internal ulong Bits { get; set; }
        internal abstract MemberKind IdKind { get; }

        /// <summary>Gives the id. It must not change the component, for a bake in the editor calls it too.</summary>
        internal abstract ulong AddTo(World world);

        /// <summary>It has an id: a new one, or one from a saved game.</summary>
        internal virtual void Joined(bool isNew) { }

        internal virtual void BeforeStep() { }

        internal virtual void AfterStep() { }

        private protected void OnEnable()
        {
            if (SurefootWorld.Current != null)
            {
                SurefootWorld.Current.Registry.Register(this);
            }
        }

        private protected void OnDisable() => Registry?.Unregister(this);
    }

    /// <summary>What a member is to the library.</summary>
    internal enum MemberKind : byte
    {
        Body = 0,
        Agent = 1,
        Solid = 2,
        Area = 3,
        Ladder = 4,
        Link = 5,
        Machine = 6,
        Water = 7,
    }
}
