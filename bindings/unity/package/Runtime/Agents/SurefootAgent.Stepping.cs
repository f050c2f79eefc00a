using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot
{
    // What passes between the component, its transform and the world in each step.
    public partial class SurefootAgent
    {
        private const Takeover EveryMove =
            Takeover.Jumps | Takeover.Drops | Takeover.Climbs | Takeover.Mantles | Takeover.Vaults;
        /// <summary>A hosted body is on the ground if that is within this many metres of its feet.</summary>
        private static readonly Vector3 GroundReach = new Vector3(0, 0.3f, 0);
        private static readonly Drawing Gizmo = new Drawing();
        private static int lastSpawn;

        private (float SpeedLimit, int Priority, bool IsSolid, bool IsPushable, bool Traverses)? givenSettings;
        private (bool AutoClimb, bool IsCrouching, int Team)? givenStance;
        private bool isHosted, mayBeHandedOver;
        private Speedometer speedometer;
        private CharacterController controller;
        private int spawn;

        /// <summary>While your script moves it: how. Null tells ground from air by itself.</summary>
        public AgentMotion? reportedMotion { get; set; }

        internal List<SurefootBehaviour> Behaviours { get; } = new List<SurefootBehaviour>();
        internal SurefootBehaviour OrderGiver { get; set; }
        internal SurefootBehaviour ReactionGiver { get; set; }
        internal override MemberKind IdKind => MemberKind.Agent;

        private Vector3 Offset => new Vector3(0, baseOffset, 0);
        private Vector3 Feet => transform.position - Offset;

        /// <summary>Differs for each spawn of each agent, and is 0 for one that is missing or in no world.</summary>
        internal static int SpawnOf(SurefootAgent agent) => agent != null && agent.isInWorld ? agent.spawn : 0;

        internal static uint? TeamOf(int number) => number < 0 ? null : (uint?)number;

        internal override ulong AddTo(World world) => (ulong)world.Spawn(SurefootWorld.Current.IdOf(body), Feet);

        internal override void Joined(bool isNew)
        {
            if (isNew)
            {
                spawn = ++lastSpawn;
                World.SetYaw(id, Axes.YawOf(transform));
                var costs = new Costs();
                costs.Keys.UnionWith(keys);
                World.SetCosts(id, costs);
            }
            (givenSettings, givenStance, isHosted, mayBeHandedOver) = (null, null, false, !isNew);
            controller = GetComponent<CharacterController>();
            state = World.ReadAgent(id);
            if (!isNew && updatePosition)
            {
                TakePlace();
            }
        }

        internal override void BeforeStep()
        {
            GiveSettings();
            AgentEvent? handover = mayBeHandedOver ? World.ReadHandover(id) : null;
            mayBeHandedOver = handover.HasValue;
            if (isHosted || mayBeHandedOver)
            {
                AgentMotion motion = reportedMotion ?? (isHosted ? OwnMotion() : MotionOf(handover.Value.Action));
                World.Report(id, Feet, speedometer.Measure(Feet, World.Time), motion);
            }
            if (!updateRotation)
            {
                World.SetYaw(id, Axes.YawOf(transform));
            }
            foreach (SurefootBehaviour behaviour in Behaviours)
            {
                behaviour.Refresh();
            }
        }

        internal void Show(in AgentState next)
        {
            state = next;
            if (mayBeHandedOver)
            {
                return;
            }
            if (updatePosition)
            {
                transform.position = (Vector3)next.SmoothPosition + Offset;
            }
            if (updateRotation)
            {
                transform.rotation = Axes.RotationOf(next.Yaw);
            }
        }

        internal void Raise(AgentEvent agentEvent)
        {
            if (agentEvent.Kind == AgentEventKind.HandedOver)
            {
                (mayBeHandedOver, speedometer) = (true, new Speedometer(Feet, World.Time));
            }
            try
            {
                happened?.Invoke(agentEvent);
                if (agentEvent.Kind == AgentEventKind.Arrived)
                {
                    onArrived.Invoke();
                }
            }
            catch (Exception failure)
            {
                // Or one listener's bug would cost the other agents their events.
                Debug.LogException(failure, this);
            }
        }

        private static AgentMotion MotionOf(PathAction action) => action switch
        {
            PathAction.Jump => AgentMotion.Jump,
            PathAction.Drop => AgentMotion.Fall,
            PathAction.Climb => AgentMotion.Climb,
            PathAction.Mantle or PathAction.Vault => AgentMotion.Mantle,
            _ => AgentMotion.Link,
        };

        private void GiveSettings()
        {
            if (givenSettings == null || isHosted == updatePosition)
            {
                (isHosted, speedometer) = (!updatePosition, new Speedometer(Feet, World.Time));
                World.SetControl(id, isHosted ? AgentControl.Host : AgentControl.World);
            }
            float limit = isStopped ? 0 : speedLimit;
            var settings = (limit, avoidancePriority, isSolid, isPushable, autoTraverseOffMeshLink);
            if (givenSettings?.Equals(settings) != true)
            {
                givenSettings = settings;
                World.SetPriority(id, (byte)(LeastPriority - Math.Clamp(avoidancePriority, 0, LeastPriority)));
                World.SetSolid(id, isSolid);
                World.SetPushable(id, isPushable);
                World.SetTakeover(id, autoTraverseOffMeshLink ? Takeover.None : EveryMove);
                World.SetSpeedLimit(id, limit);
            }
            if (givenStance != (autoClimb, isCrouching, team))
            {
                givenStance = (autoClimb, isCrouching, team);
                World.SetAutoClimb(id, autoClimb);
                World.SetCrouching(id, isCrouching);
                World.SetTeam(id, TeamOf(team));
            }
        }

        private AgentMotion OwnMotion()
        {
            bool isGrounded = (controller != null && controller.isGrounded)
                || World.Level.Raycast(Feet + GroundReach, Feet - GroundReach, out _);
            return isGrounded ? AgentMotion.Ground : AgentMotion.Fall;
        }

        /// <summary>Puts the transform where the world has the agent, whoever moves it otherwise.</summary>
        private void TakePlace()
        {
            state = World.ReadAgent(id);
            speedometer = new Speedometer(state.Position, World.Time);
            transform.position = (Vector3)state.Position + Offset;
            if (updateRotation)
            {
                transform.rotation = Axes.RotationOf(state.Yaw);
            }
            // Or a CharacterController puts it back in its next Move.
            Physics.SyncTransforms();
        }

        /// <summary>Unity calls this when the component is added in the editor.</summary>
        private protected void Reset()
        {
            float depth = TryGetComponent(out CharacterController own) ? own.height / 2 - own.center.y
                : TryGetComponent(out CapsuleCollider capsule) ? capsule.height / 2 - capsule.center.y : 0;
            baseOffset = depth * transform.lossyScale.y;
        }

        private protected void OnDrawGizmosSelected()
        {
            Body measures = SurefootBody.ToBody(body);
            Vector3 Above(float height) => Feet + new Vector3(0, height, 0);
            GizmoShapes.Stretch(Above(measures.Radius), Above(measures.Height - measures.Radius), measures.Radius);
            if (isInWorld)
            {
                Gizmo.Clear();
                Gizmo.AddWay(World, id);
                Gizmo.AddSight(World, id);
                GizmoShapes.Draw(Gizmo);
            }
        }
    }
}
