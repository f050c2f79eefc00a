using System;
using System.Collections.Generic;
using UnityEngine;
using Kind = UnityEngine.AnimatorControllerParameterType;

namespace Surefoot.Tests
{
    internal sealed class AgentTests : Scene
    {
        private static readonly Vector3 Across = V(13, 0, 0);
        private readonly SurefootAgent agent = Make<SurefootAgent>("Agent");

        public AgentTests() => Platforms();

        public void ItReadsLikeANavMeshAgent()
        {
            var kinds = new List<AgentEventKind>();
            agent.happened += happening => kinds.Add(happening.Kind);
            Expect.That(!agent.SetDestination(Across));
            Wake();
            Expect.That(agent.CalculatePath(Across, new NavPath()) && agent.SetDestination(Across));
            Expect.That(agent.pathPending && float.IsInfinity(agent.remainingDistance));
            Frame();
            Expect.Near(13, agent.remainingDistance, 0.5f);
            Expect.Near(Across, agent.destination);

            agent.isStopped = true;
            Play(5);
            Expect.That(agent.velocity.magnitude == 0 && agent.status == AgentStatus.Moving);
            agent.isStopped = false;
            Play(5);
            Expect.That(agent.remainingDistance < 0.05f && !agent.pathPending && agent.onArrived.Calls == 1);
            Expect.Equal("TookOff Landed Arrived", string.Join(" ", kinds));
        }

        public void ItsOriginKeepsItsHeightOverItsFeet()
        {
            Add<CapsuleCollider>(agent).transform.position = V(0, 1, 0);
            Send(agent, "Reset");
            Wake();
            Expect.That(agent.Warp(Across));
            Expect.Near(V(13, 1, 0), agent.transform.position);
            agent.speedLimit = 1;
            agent.Drive(V(0, 0, 5));
            Play(1);
            Expect.Near(V(13, 1, 1), agent.transform.position, 0.05f);
        }

        public void AScriptTakesItOverALink()
        {
            agent.autoTraverseOffMeshLink = false;
            Wake();
            agent.SetDestination(Across);
            Play(3);
            Expect.That(agent.isOnOffMeshLink && agent.currentOffMeshLinkData.Action == PathAction.Jump);
            agent.transform.position = V(6.5f, 2, 0);
            Play(1);
            Expect.Near(V(6.5f, 2, 0), agent.state.Position);
            Expect.Near(V(6.5f, 2, 0), agent.transform.position);
            agent.CompleteOffMeshLink();
            Play(3);
            Expect.Near(Across, agent.transform.position, 0.05f);
        }

        public void AScriptMovesItByItsDesiredVelocity()
        {
            Wake();
            agent.updatePosition = false;
            agent.SetDestination(V(-3, 0, 3));
            Play(0.5f);
            Expect.Near(Vector3.zero, agent.transform.position);
            Play(3, () => agent.transform.position += agent.desiredVelocity / (1 / Time.deltaTime));
            Expect.Equal(AgentStatus.Arrived, agent.status);
        }

        public void ThePlayerIsReadAndNeverMoved()
        {
            SurefootPlayer player = Make<SurefootPlayer>("Player", V(-3, 0, 3));
            player.transform.rotation = Quaternion.Euler(0, 45, 0);
            Play(1, () => player.transform.position += V(2 * Time.deltaTime, 0, 0));
            Expect.Near(V(-1, 0, 3), player.transform.position);
            Expect.Near(V(2, 0, 0), player.velocity);
            Expect.Near(45, player.transform.eulerAngles.y);
            Expect.Equal(AgentMotion.Ground, player.state.Motion);
            player.transform.position += V(0, 1, 0);
            Frame();
            Expect.Equal(AgentMotion.Fall, player.state.Motion);
        }

        public void APlayersSpeedOutlastsAPauseAndIgnoresATeleport()
        {
            SurefootPlayer player = Make<SurefootPlayer>("Player", V(-3, 0, 3));
            int frame = 0;
            Play(0.5f, () => player.transform.position += V(++frame % 2 * 4 * Time.deltaTime, 0, 0));
            Play(2 * Time.deltaTime);
            Expect.Near(V(2, 0, 0), player.velocity);
            Play(0.1f);
            Expect.Near(Vector3.zero, player.velocity);
            player.transform.position = V(5000, 0, 0);
            Frame();
            Expect.That(player.state.Position.X == 5000 && player.velocity.magnitude == 0);
        }

        public void AListenerMayThrowOrDisableTheWorld()
        {
            SurefootAgent second = Make<SurefootAgent>("Second", V(2, 0, 0));
            Make<SurefootAgent>("Third", V(4, 0, 0));
            agent.happened += _ => throw new InvalidOperationException("a bug in the game");
            second.happened += _ => Send(World, "OnDisable");
            Wake();
            World.World.MakeNoise(Vector3.zero, 10);
            Frame();
            ExpectMessage("a bug in the game");
            Expect.That(!agent.isInWorld);
        }

        public void TheAnimatorGetsTheParametersThatItHas()
        {
            Animator animator = Add<Animator>(agent);
            animator.parameters = Parameters(("Speed", Kind.Float), ("Grounded", Kind.Bool), ("Jump", Kind.Trigger));
            Add<SurefootAnimator>(agent);
            Wake();
            agent.SetDestination(Across);
            Play(1.3f);
            Expect.That(animator.Values["Speed"] > 3 && animator.Values["Grounded"] == 0);
            Play(3);
            Expect.That(animator.Values["Grounded"] == 1 && animator.Values["Jump"] == 1 && animator.Values.Count == 3);
        }

        public void TheAnimatorFitsStarterAssets()
        {
            Animator animator = Add<Animator>(agent);
            animator.parameters = Parameters(("Jump", Kind.Bool), ("FreeFall", Kind.Bool), ("MotionSpeed", Kind.Float));
            Add<SurefootAnimator>(agent);
            Wake();
            agent.Jump();
            foreach ((float seconds, float jump, float freeFall) in new[] { (0.2f, 1f, 0f), (0.5f, 0, 1), (1, 0, 0) })
            {
                Play(seconds);
                Expect.Equal((jump, freeFall), (animator.Values["Jump"], animator.Values["FreeFall"]));
            }
            Expect.Equal(1, animator.Values["MotionSpeed"]);
        }

        public void AWarpIsToldToPhysics()
        {
            Wake();
            int before = Physics.Syncs;
            Expect.That(agent.Warp(Across) && Physics.Syncs == before + 1);
        }

        public void AFrameAllocatesNothing()
        {
            SurefootPlayer player = Make<SurefootPlayer>("Player", V(-4, 0, 4));
            Add<SurefootPatrol>(agent).points = new[] { World.transform, Make<Animator>("Post", Across).transform };
            SurefootFlee flee = Add<SurefootFlee>(agent);
            (flee.threats, flee.sight) = (new SurefootAgent[] { player }, 1);
            Add<SurefootFollow>(Make<SurefootAgent>("Dog", V(0, 0, -2))).target = agent;
            Add<SurefootObstacle>(Cube(V(17, 0, 4), V(1, 1, 1)));
            int events = 0;
            agent.happened += _ => events++;
            Wake();
            Expect.NoAllocation(() =>
            {
                events = 0;
                for (int frame = 0; frame < 600; frame++)
                {
                    Frame();
                }
            });
            Expect.That(events > 0);
        }

        private static AnimatorControllerParameter[] Parameters(params (string Name, Kind Kind)[] all) =>
            Array.ConvertAll(all, one => new AnimatorControllerParameter { name = one.Name, type = one.Kind });
    }
}
