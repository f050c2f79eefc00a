using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum FindObjectsSortMode { None }

    public class Object
    {
        public virtual string name { get; set; } = "";

        /// <summary>Unity promises no order, so each call gives another.</summary>
        public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object =>
            GameObject.All.SelectMany(owner => owner.Components.OfType<T>())
                .OrderBy(_ => GameObject.Dice.Next()).ToArray();

        public static void Destroy(Object obj) => GameObject.All.Remove((GameObject)obj);
    }

    public class ScriptableObject : Object { }

    public class TextAsset : Object
    {
        public byte[] bytes { get; internal set; }
    }

    public sealed class GameObject : Object
    {
        internal static readonly List<GameObject> All = new List<GameObject>();
        internal static readonly System.Random Dice = new System.Random(1);
        internal readonly List<Component> Components = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            AddComponent<Transform>();
            All.Add(this);
        }

        public int layer { get; set; }
        public SceneManagement.Scene scene { get; internal set; }
        public bool activeSelf { get; private set; } = true;

        public void SetActive(bool value) => activeSelf = value;

        public T AddComponent<T>() where T : Component
        {
            var component = System.Activator.CreateInstance<T>();
            component.gameObject = this;
            Components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => (Transform)gameObject.Components[0];
        public override string name => gameObject.name;

        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
        public T[] GetComponents<T>() => gameObject.Components.OfType<T>().ToArray();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>().FirstOrDefault();

        public T GetComponentInParent<T>(bool includeInactive) => TryGetComponent(out T own) || transform.parent == null
            ? own
            : transform.parent.GetComponentInParent<T>(includeInactive);

        public T[] GetComponentsInChildren<T>() => GetComponents<T>().Concat(
            GameObject.All.Select(other => other.Components[0].transform).Where(other => other.parent == transform)
                .SelectMany(child => child.GetComponentsInChildren<T>())).ToArray();
    }

    /// <summary>Its place is in the scene's space, and does not follow its parent.</summary>
    public class Transform : Component
    {
        public Transform parent { get; set; }
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.Euler(0, 0, 0);
        public Vector3 lossyScale { get; internal set; } = Vector3.one;
        /// <summary>A parent's scale, along the scene's axes, that <see cref="lossyScale"/> cannot tell.</summary>
        internal Vector3 Skew { get; set; } = Vector3.one;

        public Vector3 eulerAngles
        {
            get
            {
                Vector3 forward = rotation * new Vector3(0, 0, 1);
                return new Vector3(0, (System.MathF.Atan2(forward.x, forward.z) / Quaternion.Radians + 360) % 360, 0);
            }
        }

        public int GetSiblingIndex() => GameObject.All.IndexOf(gameObject);

        public Vector3 TransformPoint(Vector3 position) =>
            this.position + Vector3.Scale(Skew, rotation * Vector3.Scale(position, lossyScale));
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; } = true;
    }

    public class MonoBehaviour : Behaviour { }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public string path { get; internal set; }
    }

    public enum LoadSceneMode { Additive = 1 }

    public static class SceneManager
    {
        public static event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded;

        public static void MoveGameObjectToScene(GameObject go, Scene scene) => go.scene = scene;

        internal static void Announce(Scene scene) => sceneLoaded?.Invoke(scene, LoadSceneMode.Additive);
    }
}
