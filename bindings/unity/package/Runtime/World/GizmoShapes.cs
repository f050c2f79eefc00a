using UnityEngine;

namespace Surefoot
{
    /// <summary>Gizmos.</summary>
    internal static class GizmoShapes
    {
        /// <summary>In metres.</summary>
        private const float MarkerRadius = 0.15f;
        /// <summary>Keeps lines on the ground from flickering.</summary>
        private static readonly Vector3 Lift = new Vector3(0, 0.03f, 0);
        private static readonly Color Ink = new Color32(214, 40, 150, 255);

        public static void Draw(Drawing drawing)
        {
            foreach (DrawnLine line in drawing.Lines)
            {
                Gizmos.color = new Color32(line.Color.Red, line.Color.Green, line.Color.Blue, line.Color.Alpha);
                Gizmos.DrawLine((Vector3)line.Start + Lift, (Vector3)line.End + Lift);
            }
        }

        /// <summary>A line with a ball at each end.</summary>
        public static void Stretch(Vector3 from, Vector3 to, float radius = MarkerRadius)
        {
            Gizmos.color = Ink;
            Gizmos.DrawLine(from, to);
            Gizmos.DrawWireSphere(from, radius);
            Gizmos.DrawWireSphere(to, radius);
        }

        public static void Box(Vector3 center, float yaw, Vector3 size)
        {
            Gizmos.color = Ink;
            Gizmos.matrix = Matrix4x4.TRS(center, Axes.RotationOf(yaw), size);
            Gizmos.DrawWireCube(Vector3.zero, Vector3.one);
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}
