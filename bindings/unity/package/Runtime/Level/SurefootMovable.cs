using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// Makes one solid of the colliders on and under its object. They are no part of the static level.
    /// </summary>
    public abstract class SurefootMovable : SurefootMember
    {
        /// <summary>Round its origin, and not yet turned about Y.</summary>
        private protected Shape OwnShape()
        {
            var (shape, origin) = (new Shape(), transform.position);
            Quaternion unturn = Axes.RotationOf(-Axes.YawOf(transform));
            foreach (Collider part in GetComponentsInChildren<Collider>())
            {
                if (Colliders.IsSolid(part) && Hierarchy.Above<SurefootMovable>(part) == this)
                {
                    shape.Add(Colliders.ShapeOf(part), point => unturn * ((Vector3)point - origin));
                }
            }
            return shape;
        }
    }
}
