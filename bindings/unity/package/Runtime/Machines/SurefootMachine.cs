using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// The colliders on and under its object, which move with no rebake. Enable it again after changing it.
    /// </summary>
    public abstract class SurefootMachine : SurefootMovable
    {
        private (Vector3 Position, float Yaw)? home;

        /// <summary>For calls to <see cref="SurefootWorld.World"/>, and to tell its events.</summary>
        public MachineId id => Registry == null ? MachineId.None : (MachineId)Bits;

        internal override MemberKind IdKind => MemberKind.Machine;

        /// <summary>Where it stood when it was first enabled.</summary>
        private protected (Vector3 Position, float Yaw) Home => home ?? (transform.position, Axes.YawOf(transform));

        internal override void Joined(bool isNew) => home = Home;

        internal override void AfterStep()
        {
            Placement placement = Registry.World.Level.PlacementOf(id);
            transform.position = placement.Position;
            transform.rotation = Axes.RotationOf(placement.Yaw - Axes.YawOf(transform)) * transform.rotation;
        }

        private protected Solid SolidAt((Vector3 Position, float Yaw) place)
        {
            Shape shape = OwnShape();
            Solid solid = Solid.Mesh(shape.Vertices.ToArray(), shape.Indices.ToArray());
            (solid.Position, solid.Yaw) = (place.Position, place.Yaw);
            return solid;
        }
    }
}
