using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>An upright box. Enable it again after changing it.</summary>
    public abstract class SurefootVolume : SurefootMember
    {
        [Tooltip("In this object's space, round its origin.")]
        public Vector3 size = new Vector3(4, 3, 4);

        private protected Vector3 SizeInScene => new Vector3(Along(0), Along(1), Along(2));
        private protected float Yaw => Axes.YawOf(transform);

        private protected void OnDrawGizmosSelected() => GizmoShapes.Box(transform.position, Yaw, SizeInScene);

        private float Along(int axis) => Math.Abs(size[axis] * transform.lossyScale[axis]);
    }
}
