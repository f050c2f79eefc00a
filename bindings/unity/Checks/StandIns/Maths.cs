// Stand-ins for Unity. What is public here is what the package uses, declared as in Unity's scripting reference.
// What is internal is for the tests alone.

using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        internal Vector3(Numerics.Vector3 inner) : this(inner.X, inner.Y, inner.Z) { }

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public float magnitude => Inner.Length();
        public float this[int index] => index == 0 ? x : index == 1 ? y : z;
        internal Numerics.Vector3 Inner => new Numerics.Vector3(x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.Inner + b.Inner);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.Inner - b.Inner);
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.Inner / d);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.Inner * b.Inner);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
    }

    public struct Quaternion
    {
        internal const float Radians = MathF.PI / 180;
        internal Numerics.Quaternion Inner;

        /// <summary>About z, then x, then y. As in Unity, a positive y turns +Z toward +X.</summary>
        public static Quaternion Euler(float x, float y, float z) => new Quaternion
        {
            Inner = Numerics.Quaternion.CreateFromYawPitchRoll(y * Radians, x * Radians, z * Radians),
        };

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) =>
            new Quaternion { Inner = lhs.Inner * rhs.Inner };

        public static Vector3 operator *(Quaternion rotation, Vector3 point) =>
            new Vector3(Numerics.Vector3.Transform(point.Inner, rotation.Inner));
    }

    public struct Matrix4x4
    {
        public static Matrix4x4 identity => default;
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => default;
    }

    public struct Mathf
    {
        public static float DeltaAngle(float current, float target) => MathF.IEEERemainder(target - current, 360);
    }

    public struct Color { }

    public struct Color32
    {
        public Color32(byte r, byte g, byte b, byte a) { }
        public static implicit operator Color(Color32 c) => default;
    }

    public struct LayerMask
    {
        public int value { get; set; }
        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    }
}
