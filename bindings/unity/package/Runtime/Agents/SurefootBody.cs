using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>The size and abilities of a kind of character. Each has a navmesh, which its agents share.</summary>
    [CreateAssetMenu(menuName = "Surefoot/Body")]
    public sealed class SurefootBody : ScriptableObject
    {
        [Tooltip("Of its capsule. It passes openings 10 cm wider than twice this.")]
        public float radius = 0.4f;
        [Tooltip("From feet to crown; at least twice the radius.")]
        public float height = 1.8f;
        [Tooltip("The highest step that it walks up or down.")]
        public float stepHeight = 0.4f;
        [Tooltip("The steepest ground that it walks on, in degrees.")]
        public float maxSlope = 45;
        [Tooltip("How far its paths keep from a drop. -1 is the radius.")]
        public float ledgeMargin = Native.Automatic;
        [Tooltip("Top horizontal speed.")]
        public float speed = 5;
        [Tooltip("And braking, on the ground and in the air.")]
        public float acceleration = 30;
        [Tooltip("How fast its facing turns, in degrees a second.")]
        public float angularSpeed = 720;
        [Tooltip("How far its feet rise in a full jump; 0 if it cannot jump.")]
        public float jumpHeight = 1.2f;
        [Tooltip("Top horizontal speed in a jump. -1 is its speed.")]
        public float airSpeed = Native.Automatic;
        [Tooltip("The deepest drop that it takes; 0 if it never leaves a ledge.")]
        public float maxDrop = 4;
        [Tooltip("On a ladder; 0 if it cannot climb.")]
        public float climbSpeed = 2;
        [Tooltip("The highest ledge or fence that it pulls itself onto or over; 0 if it cannot.")]
        public float mantleHeight;
        [Tooltip("Its height when it ducks; 0 if it cannot.")]
        public float crouchHeight;
        [Tooltip("On the surface of water; 0 if it keeps out of deep water.")]
        public float swimSpeed;
        [Tooltip("The room that it leaves to walls and ledges where it can.")]
        public float wallMargin;
        [Tooltip("It takes corners on arcs this wide where there is room.")]
        public float cornerRadius;
        [Tooltip("Turn it off for one that moves only the way that it faces, as a horse does.")]
        public bool sidestep = true;
        [Tooltip("Factors on length.")]
        public Cost[] costs = Array.Empty<Cost>();

        /// <summary>What some ground or some move costs.</summary>
        [Serializable]
        public struct Cost
        {
            [Tooltip("The label of an area or a link, or a move such as jump or swim.")]
            public string label;
            [Tooltip("Infinity forbids.")]
            public float factor;
        }

        /// <summary>The measures of an asset, or the default ones for null.</summary>
        public static Body ToBody(SurefootBody asset)
        {
            if (asset == null)
            {
                return new Body();
            }
            var body = new Body
            {
                Radius = asset.radius,
                Height = asset.height,
                StepHeight = asset.stepHeight,
                MaxSlope = asset.maxSlope,
                LedgeMargin = asset.ledgeMargin,
                Speed = asset.speed,
                Acceleration = asset.acceleration,
                TurnRate = asset.angularSpeed,
                JumpHeight = asset.jumpHeight,
                AirSpeed = asset.airSpeed,
                MaxDrop = asset.maxDrop,
                ClimbSpeed = asset.climbSpeed,
                MantleHeight = asset.mantleHeight,
                CrouchHeight = asset.crouchHeight,
                SwimSpeed = asset.swimSpeed,
                WallMargin = asset.wallMargin,
                CornerRadius = asset.cornerRadius,
                Sidestep = asset.sidestep,
            };
            Array.ForEach(asset.costs, cost => body.Costs[cost.label ?? ""] = cost.factor);
            return body;
        }

        internal static string NameOf(SurefootBody asset) => asset == null ? "the default body" : asset.name;
    }
}
