using System.IO;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Surefoot.Tests
{
    /// <summary>
    /// A busy save of format version 1, on a level of a few thousand triangles. The file is never made again, so this
    /// scene never changes. The test asks only for what every later release must keep.
    /// </summary>
    internal sealed class StoredTests : Scene
    {
        private const int Samples = 33;
        private static readonly Vector3 JumperGoal = V(28, 0, 6), ClimberGoal = V(39, 4, 1), ThiefGoal = V(-16, 0, 8);

        private readonly SurefootAgent jumper = Make<SurefootAgent>("Jumper", V(15, 0, 6));
        private readonly SurefootAgent climber = Make<SurefootAgent>("Climber", V(33, 0, 3));
        private readonly SurefootAgent thief = Make<SurefootAgent>("Thief", V(1, 0, 8));
        private readonly SurefootAgent guard = Make<SurefootAgent>("Guard", V(6, 0, 7));
        private readonly SurefootAgent dog = Make<SurefootAgent>("Dog", V(12, 0, 5));
        private readonly SurefootObstacle gate = Add<SurefootObstacle>(Cube(V(30, 1.5f, 16), V(1, 3, 4)));

        /// <summary>From west to east: hills, a yard, a moat 3 m wide, and a yard with a tower.</summary>
        public StoredTests()
        {
            Make<TerrainCollider>("Hills", V(-32, 0, 0)).terrainData = Hills();
            Cube(V(10, -0.5f, 16), V(20, 1, 32));
            Cube(V(31.5f, -0.5f, 16), V(17, 1, 32));
            Cube(V(38, 2, 3), V(4, 4, 6));
            gate.gameObject.name = "Gate";
            Make<SurefootArea>("Pond", V(8, 0, 16));
            Make<SurefootLadder>("Ladder", V(36, 0, 3)).top = V(0, 4, 0);
            SurefootLink plank = Make<SurefootLink>("Plank", V(19, 0, 30));
            (plank.kind, plank.endPoint) = (LinkKind.Straight, V(5, 0, 0));
            dog.body = new SurefootBody { name = "Dog", radius = 0.25f, height = 0.75f };
        }

        /// <summary>The gate had gone. Nobody in this scene has an order or a reaction but from the save.</summary>
        public void ABusySaveOfTheFirstFormatOpensAndPlaysOn()
        {
            Wake();
            gate.enabled = false;
            Wake();
            World.Restore(File.ReadAllBytes(Path.Combine(SourceFolder(), "Stored", "fort-save-1.bin")));
            Expect.Equal(5, World.World.ReadAgents().Length);
            Expect.Equal((AgentMotion.Jump, AgentMotion.Climb), (jumper.state.Motion, climber.state.Motion));
            Expect.Near(V(21.029f, 0.882f, 5.502f), jumper.transform.position);
            Expect.Equal(AgentActivity.Chase, guard.state.Activity);

            Play(8);
            Expect.Near(JumperGoal, jumper.transform.position, 0.5f);
            Expect.Near(ClimberGoal, climber.transform.position, 0.5f);
            Expect.Near(ThiefGoal, thief.transform.position, 0.5f);
            Expect.Near(JumperGoal, dog.transform.position, 4);
            Expect.Near(ThiefGoal, guard.transform.position, 3.5f);
            Expect.That(Reaches(V(30, 0, 16)));
        }

        private static TerrainData Hills()
        {
            static int Ridge(int at) => System.Math.Min(System.Math.Abs(at % 16 - 8), 4);
            var heights = new float[Samples, Samples];
            var cells = new bool[Samples - 1, Samples - 1];
            for (int row = 0; row < Samples; row++)
            {
                for (int column = 0; column < Samples; column++)
                {
                    heights[row, column] = Ridge(column + 8) * Ridge(row) / 16f;
                    cells[row % (Samples - 1), column % (Samples - 1)] = true;
                }
            }
            return new TerrainData { Heights = heights, Cells = cells, size = V(32, 1.5f, 32) };
        }

        private static string SourceFolder([CallerFilePath] string file = "") => Path.GetDirectoryName(file);
    }
}
