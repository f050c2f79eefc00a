using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Surefoot.Tests
{
    /// <summary>Builds a scene of stand-ins, and sends its scripts Unity's messages in Unity's order.</summary>
    internal class Scene : IDisposable
    {
        private readonly List<MonoBehaviour> running = new List<MonoBehaviour>();
        private readonly List<Action> updates = new List<Action>();

        public Scene() => World = Make<SurefootWorld>("World");

        public SurefootWorld World { get; }

        public static Vector3 V(float x, float y, float z) => new Vector3(x, y, z);

        public static T Make<T>(string name, Vector3 position = default) where T : Component
        {
            T component = new GameObject(name).AddComponent<T>();
            component.transform.position = position;
            return component;
        }

        public static T Add<T>(Component sibling) where T : Component => sibling.gameObject.AddComponent<T>();

        public static BoxCollider Cube(Vector3 position, Vector3 scale)
        {
            BoxCollider cube = Make<BoxCollider>("Cube", position);
            cube.transform.lossyScale = scale;
            return cube;
        }

        /// <summary>Two platforms of 10 m, at x = 0 and x = 13, with a gap of 3 m between them.</summary>
        public static void Platforms()
        {
            Cube(V(0, -0.5f, 0), V(10, 1, 10));
            Cube(V(13, -0.5f, 0), V(10, 1, 10));
        }

        public static void Send(MonoBehaviour script, string message) => Receiver(script, message)?.Invoke();

        /// <summary>Takes the one message in the console, which must hold these words.</summary>
        public static void ExpectMessage(string words)
        {
            string console = string.Join("\n", Debug.Messages);
            Expect.That(Debug.Messages.Count == 1 && console.Contains(words), console);
            Debug.Messages.Clear();
        }

        /// <summary>Tells the scripts that have been enabled or disabled since the last call.</summary>
        public void Wake()
        {
            MonoBehaviour[] enabled = GameObject.All.SelectMany(owner => owner.Components.OfType<MonoBehaviour>())
                .Where(script => script.enabled)
                .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();
            running.Except(enabled).ToList().ForEach(script => Send(script, "OnDisable"));
            List<MonoBehaviour> woken = enabled.Except(running).ToList();
            woken.ForEach(script => Send(script, "OnEnable"));
            woken.ForEach(script => Send(script, "Start"));
            running.Clear();
            running.AddRange(enabled);
            updates.Clear();
            updates.AddRange(enabled.Select(script => Receiver(script, "Update")).Where(update => update != null));
        }

        public void Frame()
        {
            foreach (Action update in updates)
            {
                update();
            }
        }

        public void Play(float seconds, Action eachFrame = null)
        {
            Wake();
            for (double frames = Math.Round(seconds / Time.deltaTime); frames > 0; frames--)
            {
                Frame();
                eachFrame?.Invoke();
            }
        }

        public bool Reaches(Vector3 goal, SurefootBody body = null)
        {
            Play(0.5f);
            return World.World.IsReachable(World.IdOf(body), Vector3.zero, goal);
        }

        /// <summary>Unloads it. A message in the console that the test did not expect is a failure.</summary>
        public void Dispose()
        {
            GameObject.All.Clear();
            Wake();
            string unexpected = string.Join("\n", Debug.Messages);
            Debug.Messages.Clear();
            Expect.That(unexpected.Length == 0 && SurefootWorld.Current == null, unexpected);
        }

        private static Action Receiver(MonoBehaviour script, string message) =>
            (Action)script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
                ?.CreateDelegate(typeof(Action), script);
    }
}
