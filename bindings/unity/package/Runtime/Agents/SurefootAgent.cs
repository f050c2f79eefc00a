using System;
using UnityEngine;
using UnityEngine.Events;

namespace Surefoot
{
    /// <summary>A character that Surefoot moves. Where it can, it keeps the names of Unity's NavMeshAgent.</summary>
    [AddComponentMenu("Surefoot/Surefoot Agent"), DisallowMultipleComponent, DefaultExecutionOrder(ExecutionOrder)]
    public partial class SurefootAgent : SurefootMember
    {
        internal const int ExecutionOrder = SurefootWorld.ExecutionOrder + 10;
        internal const int NoTeam = -1;
        private const int LeastPriority = 99;

        [Tooltip("Its size and abilities; none is a running human. Enable the agent again after changing this.")]
        public SurefootBody body;
        [Tooltip("How far this object's origin is above the feet.")]
        public float baseOffset;
        [Tooltip("Keeps it under its body's speed, on foot."), Min(0)]
        public float speedLimit = float.PositiveInfinity;
        [Tooltip("Of two that meet, the one with the higher number gives way."), Range(0, LeastPriority)]
        public int avoidancePriority = 50;
        [Tooltip("Whether it exists for the other agents, and they for it.")]
        public bool isSolid = true;
        [Tooltip("Whether others push it, and make it step aside.")]
        public bool isPushable = true;
        [Tooltip("Turn it off to perform jumps, drops, climbs and mantles in your own script.")]
        public bool autoTraverseOffMeshLink = true;
        [Tooltip("While it is driven, it climbs the ladders and mantles the ledges that it is driven at.")]
        public bool autoClimb;
        [Tooltip("Keeps it crouched, if its body can.")]
        public bool isCrouching;
        [Tooltip("Any number, for Chase and Flee to name. Below 0 it is in none.")]
        public int team = NoTeam;
        [Tooltip("For doors. Enable the agent again after changing these.")]
        public string[] keys = Array.Empty<string>();
        [Tooltip("It has reached its destination.")]
        public UnityEvent onArrived = new UnityEvent();

        /// <summary>Each of its events, after the step.</summary>
        public event Action<AgentEvent> happened;

        /// <summary>Whether it and a world are enabled. If not, it takes no orders.</summary>
        public bool isInWorld => Registry != null;
        /// <summary>For calls to <see cref="SurefootWorld.World"/>.</summary>
        public AgentId id => isInWorld ? (AgentId)Bits : AgentId.None;
        /// <summary>Its pose, motion and activity after the last step.</summary>
        public AgentState state { get; private set; }
        /// <summary>How it is getting on with its order, even one that was given in this frame.</summary>
        public AgentStatus status => isInWorld ? World.ReadAgent(id).Status : AgentStatus.Idle;
        /// <summary>In the last step.</summary>
        public Vector3 velocity => state.Velocity;

        /// <summary>If false, your script moves the transform, and Surefoot only advises.</summary>
        public bool updatePosition { get; set; } = true;
        /// <summary>If false, your script turns the transform, and the agent looks that way.</summary>
        public bool updateRotation { get; set; } = true;
        /// <summary>Holds it still on foot, and keeps its order.</summary>
        public bool isStopped { get; set; }

        /// <summary>What your controller should do, while <see cref="updatePosition"/> is false.</summary>
        public Advice advice => isInWorld && isHosted ? World.ReadAdvice(id) : default;
        /// <summary>The velocity of that advice, or else the one that it has.</summary>
        public Vector3 desiredVelocity => isHosted ? advice.Velocity : state.Velocity;

        /// <summary>Where it was last sent, or else where it is.</summary>
        public Vector3 destination
        {
            get => (isInWorld ? World.ReadGoal(id) : null) ?? state.Position;
            set => SetDestination(value);
        }

        /// <summary>Whether it is on its way, but has no path yet.</summary>
        public bool pathPending => status == AgentStatus.Moving && World.RemainingDistance(id) == null;
        /// <summary>Along its path. Infinite while that is pending, and 0 with nowhere to go.</summary>
        public float remainingDistance => (isInWorld ? World.RemainingDistance(id) : 0)
            ?? (status == AgentStatus.Moving ? float.PositiveInfinity : 0);

        /// <summary>Whether it waits for your script to move its transform over a link.</summary>
        public bool isOnOffMeshLink => isInWorld && World.ReadHandover(id).HasValue;
        /// <summary>That link's Position, End, Action and Label.</summary>
        public AgentEvent currentOffMeshLinkData => isInWorld ? World.ReadHandover(id).GetValueOrDefault() : default;

        private World World => Registry.World;

        /// <summary>Sends it there, or as near as it can get. False if it is in no world.</summary>
        public bool SetDestination(Vector3 target)
        {
            TakeOrder()?.GoTo(id, target);
            return isInWorld;
        }

        /// <summary>Has it brake, and stand.</summary>
        public void ResetPath() => TakeOrder()?.Stop(id);

        /// <summary>Stick input, with collision and gravity but no planning. It holds until the next order.</summary>
        public void Drive(Vector3 wantedVelocity) => TakeOrder()?.Drive(id, wantedVelocity.x, wantedVelocity.z);

        /// <summary>False if it is not on the ground, or cannot jump.</summary>
        public bool Jump() => isInWorld && World.Jump(id);

        /// <summary>Knocks it back, through nothing. It keeps its order. False while your script moves it.</summary>
        public bool AddImpulse(Vector3 addedVelocity) => isInWorld && World.AddImpulse(id, addedVelocity);

        /// <summary>Drops it off its ladder or its ledge. False if it is on neither.</summary>
        public bool LetGo() => isInWorld && World.LetGo(id);

        /// <summary>Puts its feet somewhere else. It keeps its order. False if it is in no world.</summary>
        public bool Warp(Vector3 newPosition)
        {
            if (isInWorld)
            {
                World.Warp(id, newPosition);
                TakePlace();
            }
            return isInWorld;
        }

        /// <summary>Finds a way without taking it, and tells whether that is complete.</summary>
        public bool CalculatePath(Vector3 targetPosition, NavPath path) =>
            isInWorld && World.FindPathFor(id, state.Position, targetPosition, path);

        /// <summary>Puts it at the end of the link that it waits on, to go on by itself.</summary>
        public void CompleteOffMeshLink()
        {
            if (isOnOffMeshLink)
            {
                World.CompleteLink(id);
                TakePlace();
            }
        }

        private World TakeOrder()
        {
            OrderGiver = null;
            return Registry?.World;
        }
    }
}
