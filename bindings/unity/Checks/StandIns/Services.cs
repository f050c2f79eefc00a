using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public static class Time
    {
        public static float deltaTime => 1f / 60f;
    }

    public static class Debug
    {
        internal static readonly List<string> Messages = new List<string>();

        public static void LogError(object message, Object context) => Messages.Add(message.ToString());
        public static void LogWarning(object message, Object context) => Messages.Add(message.ToString());
        public static void LogException(Exception exception, Object context) => Messages.Add(exception.Message);
    }

    public static class Gizmos
    {
        internal static int Strokes { get; set; }

        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Strokes++;
        public static void DrawWireSphere(Vector3 center, float radius) => Strokes++;
        public static void DrawWireCube(Vector3 center, Vector3 size) => Strokes++;
    }

    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

    public class AnimatorControllerParameter
    {
        public AnimatorControllerParameterType type { get; set; }
        public string name { get; set; }
    }

    public class Animator : Behaviour
    {
        internal readonly Dictionary<string, float> Values = new Dictionary<string, float>();

        public AnimatorControllerParameter[] parameters { get; internal set; }

        public void SetFloat(string name, float value) => Values[name] = value;
        public void SetBool(string name, bool value) => Values[name] = value ? 1 : 0;
        public void SetTrigger(string name) => Values[name] = Values.GetValueOrDefault(name) + 1;
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public class UnityEvent
    {
        internal int Calls { get; private set; }

        public void Invoke() => Calls++;
    }
}
