using System.Linq;

namespace Surefoot.Tests
{
    /// <summary>Machines, further moves, tactics and open worlds.</summary>
    internal sealed class FurtherTests : Stage
    {
        public void ALiftCarriesAnAgent()
        {
            Level.AddBox(V(-10, 5.5f, 0), V(4, 1, 4));
            Vec3[] stops = { V(-6.5f, -0.1f, 0), V(-6.5f, 5.9f, 0) };
            MachineId lift = Level.AddPlatform(Solid.Box(V(3, 0.2f, 3)), stops, Operation.Called, speed: 6);
            Expect.That(Reaches(V(-10, 6, 0)) && Level.ReadMachines().Single() == lift);
            World.GoTo(Agent, V(-10, 6, 0));
            Expect.That(Await(AgentEventKind.Boarded).Machine == lift && State.Platform == lift);
            Await(AgentEventKind.Arrived);
            Expect.Near(stops[1], Level.PlacementOf(lift).Position);
        }

        public void AKeyOpensADoor()
        {
            Solid leaf = Solid.Box(V(0.2f, 4, 10));
            leaf.Position = V(-2, 2, 0);
            Level.AddDoor(leaf, slide: V(0, 4, 0), key: "red");
            (var key, var path, Vec3 behind) = (new Costs { Keys = { "red" } }, new NavPath(), V(-4, 0, 0));
            Expect.That(!Reaches(behind) && World.FindPath(Human, Home, behind, path, costs: key));
            World.SetCosts(Agent, key);
            Expect.That(World.FindPathFor(Agent, Home, behind, path) && Level.ReadCostNames().Contains("key:red"));
            Expect.Equal("key:red", World.ReadCosts(Agent).Factors.Keys.Single());
        }

        public void ABlowThrowsAnAgentIntoATiltedMesh()
        {
            Solid wall = Solid.Mesh(new[] { V(-9, 0, -9), V(0, 0, 9), V(9, 0, -9) }, new[] { 0, 1, 2 });
            (wall.Position, wall.Axes) = (V(-2, 0, 0), (V(0, -1, 0), V(1, 0, 0), V(0, 0, 1)));
            SolidId id = Level.Add(wall);
            Expect.Near(1.5f, Level.Sweep(V(0, 1, 0), V(0, 1, 0), 0.5f, V(-9, 0, 0)).Value.Distance);
            Expect.That(World.AddImpulse(Agent, V(-8, 3, 0)) && State.IsThrown);
            AgentEvent hit = Await(AgentEventKind.HitWall);
            Expect.That(hit.Solid == id && hit.Normal.X > 0.99f && hit.Machine == MachineId.None);
        }

        public void AnotherBodyMantles()
        {
            Level.AddBox(V(-4, 1, 0), V(2, 2, 4));
            BodyId climber = World.AddBody(new Body { MantleHeight = 2.2f });
            World.ChangeBody(Agent, climber);
            World.GoTo(Agent, V(-4, 2, 0));
            Play(0.1f);
            Expect.Equal(PathAction.Mantle, World.ReadUpcoming(Agent).Value.Action);
            Expect.That(Await(AgentEventKind.MantleStarted).Seconds > 0 && World.ReadBody(climber).Sidestep);
            Expect.That(World.ReadConnections(climber).Any(link => link.Action == PathAction.Mantle));
        }

        public void AMarkerInATeamIsChasedAndFaced()
        {
            AgentId lure = World.AddMarker(V(4, 0, 3));
            World.SetTeam(lure, 7);
            World.ChaseTeam(Agent, 7, stopDistance: 1);
            World.Face(Agent, lure);
            Expect.That(Await(AgentEventKind.InRange).Other == lure && State.Target == lure && State.IsTargetInRange);
            AgentSettings settings = World.ReadSettings(Agent);
            Expect.That(settings is { Reaction: ReactionKind.Chase, Facing: FacingKind.Agent, TurnRate: null });
        }

        public void AWallHidesPlaces()
        {
            Level.AddBox(V(-2, 2, 0), V(0.4f, 4, 4));
            AgentId threat = World.Spawn(Human, V(-4, 0, 0));
            Expect.That(Reaches(Across) && World.CanSee(Agent, threat, new Sight(9), throughWalls: true));
            var query = new PlaceQuery { Threats = { threat }, Cover = Cover.Hidden, Around = (V(3, 0, 0), 1) };
            var best = new Place[2];
            Expect.Equal(2, World.FindPlaces(Agent, 6, query, best));
            Expect.Near(V(3, 0, 0), best[1].Position, 1.01f);
        }

        public void AMoverRunsAndJumps()
        {
            using var mover = new Mover(World, new Body(), Home);
            mover.Step(2, 0, 1);
            Expect.Near(V(2, 0, 0), mover.Read().Position, 0.2f);
            Expect.That(mover.Jump() && mover.Read().Motion == AgentMotion.Jump);
        }

        public void AnAgentCrossesChunksThatALoaderNames()
        {
            var baker = new ChunkBaker(16, new Body());
            var chunks = baker.ChunksOf(World).ToDictionary(id => id, id => baker.Bake(World, id));
            Expect.That(chunks.All(chunk => baker.IsCurrent(World, chunk.Key, chunk.Value)));
            using var open = World.Streamed(ChunkBaker.MakeIndex(chunks));
            using var loader = new ChunkLoader(radius: 5);
            BodyId human = open.AddChunkBodies().Single();
            AgentId agent = open.Spawn(human, V(-3, 0, 3));
            loader.Follow(agent);
            open.GoTo(agent, Across);
            for (int step = 0; step < 600; step++)
            {
                foreach (ChunkId id in loader.Update(open))
                {
                    open.LoadChunk(id, chunks[id]);
                }
                open.Step(Tick);
            }
            Expect.Near(Across, open.ReadAgent(agent).Position);
            Expect.That(open.FindLongPath(human, Across, V(-3, 0, 3)) is (not Reachability.No, > 10, { Length: > 1 }));
            Expect.Refused(ResultCode.Chunk, "0_0", () => open.LoadChunk(default, chunks[new ChunkId(-1, 0)]));
        }
    }
}
