using UnityEngine;

namespace Surefoot.Tests
{
    /// <summary>Points, yaw, winding and terrain rows, against what Unity's manual says of each.</summary>
    internal sealed class AxesTests : Scene
    {
        public void AnAgentFacesTheWayItWalks()
        {
            Platforms();
            SurefootAgent agent = Make<SurefootAgent>("Agent");
            agent.transform.rotation = Quaternion.Euler(0, 200, 0);
            Wake();
            Expect.Near(-160, agent.state.Yaw);
            agent.SetDestination(V(3, 0, 4));
            Play(3);
            Expect.Near(V(3, 0, 4), agent.transform.position, 0.05f);
            Expect.Near(V(0.6f, 0, 0.8f), agent.transform.rotation * V(0, 0, 1));
        }

        public void AnObstacleTurnsAsItsTransformDoes()
        {
            BoxCollider arm = Cube(V(0, 0, 0), V(1, 1, 1));
            arm.center = V(0, 0, 5);
            arm.transform.rotation = Quaternion.Euler(0, 30, 0);
            Add<SurefootObstacle>(arm);
            Wake();
            Expect.Near(0.5f, TopAt(arm.transform.TransformPoint(arm.center)));
            arm.transform.rotation = Quaternion.Euler(0, 90, 0);
            Frame();
            Expect.Near(0.5f, TopAt(V(5, 0, 0)));
        }

        public void ABoxUnderAnUnevenScaleStaysABox()
        {
            BoxCollider box = Cube(V(0, 0, 0), V(2, 2, 2));
            (box.transform.rotation, box.transform.Skew) = (Quaternion.Euler(0, 45, 0), V(3, 1, 1));
            Wake();
            Extent bounds = World.World.Level.ReadSummary().Bounds;
            Expect.Near(bounds.Max.Z, bounds.Max.X);
        }

        public void AQuadIsGroundOnTheSideThatUnityShows()
        {
            // The manual's quad shows toward -Z. Tipped back, it shows upward.
            var quad = new Mesh
            {
                vertices = new[] { V(0, 0, 0), V(4, 0, 0), V(0, 4, 0), V(4, 4, 0) },
                triangles = new[] { 0, 2, 1, 2, 3, 1 },
            };
            // In one solid with a floor, or a sheet that faces down would be turned over.
            Transform hall = Add<SurefootObstacle>(Cube(V(0, -0.5f, 0), V(60, 1, 60))).transform;
            void Hang(float x, float pitch, float width)
            {
                MeshCollider deck = Make<MeshCollider>("Deck", V(x, 5, 0));
                (deck.sharedMesh, deck.transform.lossyScale) = (quad, V(width, 1, 1));
                (deck.transform.rotation, deck.transform.parent) = (Quaternion.Euler(pitch, 0, 0), hall);
            }
            Hang(0, 90, 1);
            Hang(10, -90, 1);
            Hang(20, 90, -1);
            Wake();
            Expect.That(IsGround(V(2, 5, 2)) && !IsGround(V(12, 5, -2)) && IsGround(V(18, 5, 2)));
        }

        public void TerrainRowsRunAlongZWithOrWithoutHoles()
        {
            float[,] heights = { { 0, 0, 0 }, { 0, 0, 0.5f }, { 1, 0, 0 } };
            bool[,] whole = { { true, true }, { true, true } }, holed = { { true, true }, { true, false } };
            foreach ((bool[,] cells, float x) in new[] { (whole, 0f), (holed, 100f) })
            {
                Make<TerrainCollider>("Terrain", V(x, 1, 0)).terrainData =
                    new TerrainData { Heights = heights, Cells = cells, size = V(20, 2, 40) };
            }
            Wake();
            foreach (float x in new[] { 0f, 100f })
            {
                Expect.Near(3, TopAt(V(x + 0.01f, 0, 39.99f)));
                Expect.Near(1.5f, TopAt(V(x + 15, 0, 10)));
                Expect.That(IsGround(V(x + 5, 1, 10)));
            }
            Expect.That(!float.IsNaN(TopAt(V(15, 0, 30))) && float.IsNaN(TopAt(V(115, 0, 30))));
        }

        public void RoundCollidersHaveUnitysSizeAndFaceOutward()
        {
            Cube(V(0, -0.5f, 0), V(90, 1, 90));
            Make<SphereCollider>("Ball").transform.lossyScale = V(2, -12, 2);
            foreach (int axis in new[] { 0, 1, 2 })
            {
                CapsuleCollider log = Make<CapsuleCollider>("Log", V(20, 0, 20 * axis - 20));
                (log.direction, log.radius, log.height, log.transform.lossyScale) = (axis, 1.5f, 8, V(2, 2, 2));
            }
            Wake();
            Expect.Near(6, TopAt(V(0.01f, 0, 0)));
            Expect.Near(3, TopAt(V(24, 0, -19.99f)));
            Expect.Near(8, TopAt(V(20.01f, 0, 0)));
            Expect.Near(3, TopAt(V(20.01f, 0, 24)));
            Expect.That(IsGround(V(0, 6, 0)) && IsGround(V(24, 3, -20)) && IsGround(V(20, 3, 24)));
            Expect.That(!IsGround(V(0, 0, 0)) && !IsGround(V(20, 0, 0)));
        }

        private bool IsGround(Vector3 point) => World.World.NearestPoint(World.IdOf(null), point, 0.3f).HasValue;

        private float TopAt(Vector3 point) =>
            World.World.Level.Raycast(point + V(0, 20, 0), point - V(0, 20, 0), out Hit hit) ? hit.Point.Y : float.NaN;
    }
}
