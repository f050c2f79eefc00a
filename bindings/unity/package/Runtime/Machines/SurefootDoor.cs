using UnityEngine;

namespace Surefoot
{
    /// <summary>Slides aside for an agent that is about to pass, and never shuts on one.</summary>
    [AddComponentMenu("Surefoot/Surefoot Door"), DisallowMultipleComponent]
    public sealed class SurefootDoor : SurefootMachine
    {
        [Tooltip("From where it is shut to where it is open, along the scene's axes.")]
        public Vector3 slide = new Vector3(0, 3, 0);
        [Tooltip("In m/s."), Min(0)]
        public float speed = 4;
        [Tooltip("Seconds for which it stays open."), Min(0)]
        public float wait = 2;
        [Tooltip("Unless empty, it is a wall to agents that lack this key.")]
        public string key = "";

        /// <summary>Opens it, or keeps it open, whatever its key.</summary>
        public void Open() => Registry?.World.Level.OpenDoor(id);

        internal override ulong AddTo(World world) =>
            (ulong)world.Level.AddDoor(SolidAt(Home), slide, string.IsNullOrEmpty(key) ? null : key, speed, wait);

        private void OnDrawGizmosSelected() => GizmoShapes.Stretch(Home.Position, Home.Position + slide);
    }
}
