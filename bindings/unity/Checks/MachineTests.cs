using UnityEngine;

namespace Surefoot.Tests
{
    internal sealed class MachineTests : Scene
    {
        private readonly SurefootAgent agent = Make<SurefootAgent>("Agent");

        public MachineTests() => Platforms();

        public void ALiftCarriesAnAgentAndIsSavedWithIt()
        {
            Cube(V(-10, 3.5f, 0), V(4, 1, 4));
            SurefootPlatform lift = Add<SurefootPlatform>(Cube(V(-6.5f, -0.1f, 0), V(3, 0.2f, 3)));
            (lift.gameObject.name, lift.operation) = ("Lift", Operation.Called);
            Wake();
            byte[] save = World.Save();
            agent.SetDestination(V(-10, 4, 0));
            Play(8);
            Expect.Near(V(-10, 4, 0), agent.transform.position, 0.05f);
            Expect.Near(V(-6.5f, 3.9f, 0), lift.transform.position);
            World.Restore(save);
            Frame();
            Expect.Near(V(-6.5f, -0.1f, 0), lift.transform.position);
        }

        public void ADoorOpensForItsKey()
        {
            Add<SurefootDoor>(Cube(V(-2, 2, 0), V(0.2f, 4, 10))).key = "red";
            agent.keys = new[] { "red" };
            Expect.That(!Reaches(V(-4, 0, 0)) && agent.CalculatePath(V(-4, 0, 0), new NavPath()));
            agent.SetDestination(V(-4, 0, 0));
            Play(4);
            Expect.Near(V(-4, 0, 0), agent.transform.position, 0.05f);
        }

        public void ATeleporterLeadsIntoWaterThatOnlyASwimmerEnters()
        {
            SurefootTeleporter gate = Make<SurefootTeleporter>("Gate", V(-4, 1, 0));
            (gate.size, gate.exit, World.autoLinks) = (V(1, 2, 1), V(13, -1, 0), false);
            Make<SurefootWater>("Pool", V(15, 0.5f, 0));
            Expect.That(Reaches(V(10, 0, 3)) && !Reaches(V(15, 0, 0)));
        }

        public void ATeamIsChased()
        {
            Make<SurefootPlayer>("Player", V(4, 0, 3)).team = 2;
            Add<SurefootChase>(agent).targetTeam = 2;
            Play(2);
            Expect.That(agent.state.IsTargetInRange);
        }
    }
}
