using System.IO;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Tests
{
    internal sealed class LevelTests : Scene
    {
        private static readonly Vector3 Across = V(13, 0, 0);

        public LevelTests() => Platforms();

        public void OnlyStaticSolidCollidersOnItsLayersAreGathered()
        {
            const int IgnoredLayer = 31;
            Wall().isTrigger = true;
            Wall().enabled = false;
            Wall().gameObject.layer = IgnoredLayer;
            Wall().transform.parent = Make<Rigidbody>("Cart").transform;
            Wall().transform.parent = Make<ArticulationBody>("Crane").transform;
            Wall().transform.parent = Make<SurefootAgent>("Giant").transform;
            World.layers = ~(1 << IgnoredLayer);
            Expect.That(Reaches(Across));

            (World.layers, World.enabled) = (~0, false);
            Wake();
            World.enabled = true;
            Expect.That(!Reaches(Across));
        }

        public void AnObstacleComesMovesAndGoes()
        {
            Expect.That(Reaches(Across));
            SurefootObstacle door = Add<SurefootObstacle>(Wall());
            Expect.That(!Reaches(Across));
            door.transform.position += V(0, 20, 0);
            Expect.That(Reaches(Across));
            door.transform.position -= V(0, 20, 0);
            Expect.That(!Reaches(Across));
            door.enabled = false;
            Expect.That(Reaches(Across));
        }

        public void AnObstacleThatIsThereFromTheStartLeavesNothingBehind()
        {
            SurefootObstacle gate = Make<SurefootObstacle>("Gate");
            Wall().transform.parent = gate.transform;
            Expect.That(!Reaches(Across));
            gate.transform.position += V(0, 20, 0);
            Expect.That(Reaches(Across));
        }

        public void ASceneThatLoadsLaterComesAndGoes()
        {
            var annex = new UnityEngine.SceneManagement.Scene { path = "Annex.unity" };
            Wake();
            UnityEngine.SceneManagement.SceneManager.Announce(default);
            Wall().gameObject.scene = annex;
            UnityEngine.SceneManagement.SceneManager.Announce(annex);
            Expect.That(!Reaches(Across) && World.World.Level.ReadSummary().TriangleCount == 36);
            World.Restore(World.Save());
            GameObject.All.RemoveAll(owner => owner.scene.Equals(annex));
            Expect.That(Reaches(Across));
        }

        public void LinksAndAreasCountWhileTheyAreEnabled()
        {
            var never = new SurefootBody.Cost { label = "water", factor = float.PositiveInfinity };
            var dry = new SurefootBody { costs = new[] { never } };
            SurefootLink link = Make<SurefootLink>("Bridge", V(4, 0, 0));
            (link.kind, link.endPoint, World.autoLinks) = (LinkKind.Straight, V(5, 0, 0), false);
            SurefootArea pond = Make<SurefootArea>("Pond", Across);
            Expect.That(Reaches(Across) && !Reaches(Across, dry));
            pond.enabled = false;
            Expect.That(Reaches(Across, dry));
            link.enabled = false;
            Expect.That(!Reaches(Across));
        }

        public void EachFaultIsNamedAndStopsNothingElse()
        {
            Make<MeshCollider>("Statue").sharedMesh = new Mesh { name = "Marble", isReadable = false };
            Wake();
            ExpectMessage("on Statue: the mesh Marble is left out");
            Make<SurefootLadder>("Upside down").top = V(0, -1, 0);
            Wake();
            ExpectMessage("on Upside down: top is");
            Make<SurefootAgent>("Needle").body = new SurefootBody { radius = 0 };
            Wake();
            ExpectMessage("on Needle: radius is 0");
            Make<SurefootWorld>("Second");
            Wake();
            ExpectMessage("World already has an enabled world");
            Make<SurefootLadder>("Adrift", V(0, 0, 40));
            Expect.That(Reaches(Across));
            ExpectMessage("on Adrift: the default body cannot use it");
        }

        public void ASavedNavMeshServesUntilTheSceneChanges()
        {
            string folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Directory.CreateDirectory(folder);
            World.gameObject.scene =
                new UnityEngine.SceneManagement.Scene { path = Path.Combine(folder, "Yard.unity") };
            Make<SurefootAgent>("Agent");
            Make<SurefootArea>("Pond", Across);
            Add<SurefootObstacle>(Cube(V(0, 0, 3), V(1, 2, 1))).transform.rotation = Quaternion.Euler(0, 20, 0);
            BakeCommand.BakeAndSave(new MenuCommand { context = World });
            Directory.Delete(folder, recursive: true);
            Expect.Equal("Yard.navmesh0.bytes", World.navMeshes[0].baked.name);
            Expect.That(Reaches(Across) && Debug.Messages.Count == 0);

            World.enabled = false;
            Wake();
            Wall();
            World.enabled = true;
            Expect.That(!Reaches(Across));
            ExpectMessage("another level");
        }

        public void GizmosShowTheNavMeshAndAnAgentsWay()
        {
            int StrokesOf(MonoBehaviour script)
            {
                Gizmos.Strokes = 0;
                Send(script, "OnDrawGizmosSelected");
                return Gizmos.Strokes;
            }
            SurefootAgent agent = Make<SurefootAgent>("Agent");
            Expect.Equal(0, StrokesOf(World));
            Send(World, "Preview");
            (int previewed, int standing) = (StrokesOf(World), StrokesOf(agent));
            Wake();
            Expect.That(previewed > 8 && StrokesOf(World) == previewed);
            agent.SetDestination(Across);
            Add<SurefootObstacle>(Cube(V(-3, 0, 3), V(1, 2, 1)));
            Play(0.5f);
            Expect.That(StrokesOf(World) > previewed && StrokesOf(agent) > standing);
        }

        private static BoxCollider Wall() => Cube(V(3, 2, 0), V(0.5f, 6, 20));
    }
}
