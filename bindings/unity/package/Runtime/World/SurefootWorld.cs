using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Surefoot
{
    /// <summary>Gathers the scene's colliders when it is enabled, bakes, and moves the agents. Have one.</summary>
    [AddComponentMenu("Surefoot/Surefoot World"), DisallowMultipleComponent, DefaultExecutionOrder(ExecutionOrder)]
    public sealed class SurefootWorld : MonoBehaviour
    {
        /// <summary>Before the game's scripts, so that they find their agents ready in Awake.</summary>
        internal const int ExecutionOrder = -100;
        /// <summary>The most that <see cref="Surefoot.World.Step"/> takes, in seconds.</summary>
        private const float LongestStep = 10;

        [Tooltip("The layers whose colliders are the level.")]
        public LayerMask layers = ~0;
        [Tooltip("In m/s², downward."), Min(0.1f)]
        public float gravity = 9.81f;
        [Tooltip("Finds jumps and drops.")]
        public bool autoLinks = true;
        [Tooltip("Takes four or more stacked bars for a ladder.")]
        public bool detectLadders;
        [Tooltip("Steps in each Update. Turn it off to call Step yourself.")]
        public bool autoStep = true;
        [Tooltip("Bodies to have ready besides those of the scene's agents, and the navmeshes that were saved.")]
        public NavMeshEntry[] navMeshes = Array.Empty<NavMeshEntry>();

        private readonly Drawing gizmo = new Drawing();
        /// <summary>Those whose colliders were gathered when it was enabled.</summary>
        private readonly HashSet<Scene> firstScenes = new HashSet<Scene>();
        private bool isGizmoStale;

        /// <summary>A body, with its navmesh if that was saved.</summary>
        [Serializable]
        public struct NavMeshEntry
        {
            [Tooltip("None is the default body.")]
            public SurefootBody body;
            [Tooltip("With none, or one that is out of date, the world bakes.")]
            public TextAsset baked;
        }

        /// <summary>The one that is enabled, or null.</summary>
        public static SurefootWorld Current { get; private set; }

        /// <summary>All of the library, for what the components do not cover. Null while this is disabled.</summary>
        public World World => Registry?.World;

        internal Registry Registry { get; private set; }

        /// <summary>A body's id in <see cref="World"/>; null is the default body. It bakes the first time.</summary>
        public BodyId IdOf(SurefootBody body) => Running.IdOf(body);

        /// <summary>The component of an agent that an event names, or null.</summary>
        public SurefootAgent Find(AgentId agent) => Registry?.Find(agent);

        /// <summary>Moves the agents and their transforms, and raises their events.</summary>
        public void Step(float seconds)
        {
            Running.BeforeStep();
            isGizmoStale |= !World.IsUpToDate;
            World.Step(seconds);
            Registry.AfterStep();
            foreach (ref readonly AgentState state in World.ReadAgents())
            {
                Find(state.Agent)?.Show(state);
            }
            // A listener may disable any agent, or the world.
            foreach (AgentEvent agentEvent in World.ReadEvents())
            {
                Find(agentEvent.Agent)?.Raise(agentEvent);
            }
        }

        /// <summary>Saves the agents, with their orders and memories.</summary>
        public byte[] Save() => Running.Save();

        /// <summary>Goes back to a save of this scene. Objects are matched by their paths in the hierarchy.</summary>
        public void Restore(byte[] save)
        {
            Running.Restore(save);
            isGizmoStale = true;
        }

        /// <summary>The bodies of <see cref="navMeshes"/> and of the scene's agents; null is the default.</summary>
        public IEnumerable<SurefootBody> BodiesInUse() =>
            navMeshes.Select(entry => entry.body).Concat(Hierarchy.FindAll<SurefootAgent>().Select(agent => agent.body))
                .Select(body => body == null ? null : body).Distinct();

        /// <summary>Bakes the scene as it stands, for a <see cref="NavMeshEntry"/>, in play mode or not.</summary>
        public byte[] Bake(SurefootBody body)
        {
            using World world = GatherForBake();
            return world.SaveNavMesh(world.AddBody(SurefootBody.ToBody(body)));
        }

        private Registry Running => Registry ?? throw new InvalidOperationException("The SurefootWorld is not enabled.");

        private static IEnumerable<SurefootMember> EnabledMembers(bool agents) =>
            Hierarchy.FindAll<SurefootMember>().Where(member => member.enabled && member is SurefootAgent == agents);

        private World GatherColliders()
        {
            var world = new World();
            Log.Try(this, () => world.Level.SetGravity(gravity));
            world.Level.SetAutoLinks(autoLinks);
            world.Level.SetDetectLadders(detectLadders);
            foreach (Collider collider in Colliders.FindStatic(layers))
            {
                Log.Try(collider, () => Colliders.Add(world.Level, collider));
            }
            return world;
        }

        private World GatherForBake()
        {
            World world = GatherColliders();
            foreach (SurefootMember part in EnabledMembers(agents: false).Where(part => part is not SurefootScenery))
            {
                Log.Try(part, () => part.AddTo(world));
            }
            return world;
        }

        private void OnEnable()
        {
            if (Current != null)
            {
                Log.Error(this, $"it does nothing, for {Current.name} already has an enabled world");
                return;
            }
            Registry = new Registry(GatherColliders());
            (Current, isGizmoStale) = (this, true);
            EnabledMembers(agents: false).ToList().ForEach(Registry.Register);
            foreach (NavMeshEntry entry in navMeshes)
            {
                Log.Try(this, () => Registry.IdOf(entry.body, entry.baked));
            }
            EnabledMembers(agents: true).ToList().ForEach(Registry.Register);
            firstScenes.UnionWith(Colliders.FindStatic(layers).Select(collider => collider.gameObject.scene));
            SceneManager.sceneLoaded += TakeIn;
        }

        private void TakeIn(Scene scene, LoadSceneMode mode)
        {
            if (!firstScenes.Contains(scene))
            {
                SurefootScenery.AddTo(scene, layers);
            }
        }

        private void OnDisable()
        {
            if (Registry != null)
            {
                SceneManager.sceneLoaded -= TakeIn;
                firstScenes.Clear();
                SurefootScenery.RemoveAll();
                Registry.Clear();
                World.Dispose();
                (Current, Registry) = (null, null);
            }
        }

        private void Update()
        {
            if (autoStep && Registry != null)
            {
                Step(Math.Min(Time.deltaTime, LongestStep));
            }
        }

        [ContextMenu("Preview Navmeshes")]
        private void Preview()
        {
            using World world = GatherForBake();
            Redraw(world, BodiesInUse().DefaultIfEmpty().Select(body => world.AddBody(SurefootBody.ToBody(body))));
        }

        private void Redraw(World world, IEnumerable<BodyId> bodies)
        {
            gizmo.Clear();
            bodies.ToList().ForEach(body => gizmo.AddNavMesh(world, body));
            isGizmoStale = false;
        }

        private void OnDrawGizmosSelected()
        {
            if (isGizmoStale && Registry != null && World.IsUpToDate)
            {
                Redraw(World, Registry.Bodies);
            }
            GizmoShapes.Draw(gizmo);
        }
    }
}
