using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Surefoot
{
    /// <summary>
    /// The static colliders of a scene that loads later, as one solid. It leaves the level with its scene.
    /// </summary>
    [AddComponentMenu("")]
    internal sealed class SurefootScenery : SurefootMember
    {
        private Shape shape;

        internal override MemberKind IdKind => MemberKind.Solid;

        public static void AddTo(Scene scene, LayerMask layers)
        {
            var shape = new Shape();
            foreach (Collider part in Colliders.FindStatic(layers).Where(part => part.gameObject.scene.Equals(scene)))
            {
                shape.Add(Colliders.ShapeOf(part), point => point);
            }
            if (shape.Indices.Count > 0)
            {
                // Saved games know it by this name. It joins the world when it becomes active.
                var owner = new GameObject($"Surefoot Scenery of {scene.path}");
                owner.SetActive(false);
                SceneManager.MoveGameObjectToScene(owner, scene);
                owner.AddComponent<SurefootScenery>().shape = shape;
                owner.SetActive(true);
            }
        }

        /// <summary>A world that is enabled later gathers their colliders as its own.</summary>
        public static void RemoveAll()
        {
            foreach (SurefootScenery scenery in Hierarchy.FindAll<SurefootScenery>().ToList())
            {
                scenery.enabled = false;
                Destroy(scenery.gameObject);
            }
        }

        internal override ulong AddTo(World world) => (ulong)shape.AddTo(world.Level);
    }
}
