namespace UnityEngine
{
    public class Rigidbody : Component { }

    public class ArticulationBody : Behaviour { }

    public static class Physics
    {
        internal static int Syncs { get; private set; }

        public static void SyncTransforms() => Syncs++;
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public int direction { get; set; } = 1;
    }

    public class CharacterController : Collider
    {
        public bool isGrounded { get; internal set; }
        public float height { get; set; } = 2;
        public Vector3 center { get; set; }
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
    }

    public sealed class Mesh : Object
    {
        public bool isReadable { get; internal set; } = true;
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }

    public sealed class TerrainData : Object
    {
        internal float[,] Heights { get; set; }
        internal bool[,] Cells { get; set; }

        public Vector3 size { get; set; }
        public int heightmapResolution => Heights.GetLength(0);
        public int holesResolution => heightmapResolution - 1;

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Heights;
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Cells;
    }
}
