using System.Collections.Generic;

namespace Surefoot
{
    /// <summary>The size and abilities of a kind of character, in metres, seconds and degrees.</summary>
    public sealed class Body
    {
        private NativeBody native;

        /// <summary>A running human.</summary>
        public Body() : this(Native.surefoot_body_default()) { }

        internal Body(NativeBody measures) => native = measures;

        /// <summary>Unity's Humanoid agent, which neither jumps, drops nor climbs.</summary>
        public static Body Unity() => new Body(Native.surefoot_body_unity());

        /// <summary>Roblox's default character, at 0.28 m a stud. It is meant for a gravity of 54.936 m/s².</summary>
        public static Body Roblox() => new Body(Native.surefoot_body_roblox());

        /// <summary>Of its capsule. It passes openings 10 cm wider than twice this.</summary>
        public float Radius { get => native.Radius; set => native.Radius = value; }
        /// <summary>From feet to crown; at least twice the radius.</summary>
        public float Height { get => native.Height; set => native.Height = value; }
        /// <summary>The highest step that it walks up or down.</summary>
        public float StepHeight { get => native.StepHeight; set => native.StepHeight = value; }
        /// <summary>The steepest ground that it walks on.</summary>
        public float MaxSlope { get => native.MaxSlope; set => native.MaxSlope = value; }
        /// <summary>How far its paths keep from a drop. Null is the radius.</summary>
        public float? LedgeMargin
        {
            get => Native.Chosen(native.LedgeMargin);
            set => native.LedgeMargin = value ?? Native.Automatic;
        }
        /// <summary>Top horizontal speed.</summary>
        public float Speed { get => native.Speed; set => native.Speed = value; }
        /// <summary>And braking, on the ground and in the air.</summary>
        public float Acceleration { get => native.Acceleration; set => native.Acceleration = value; }
        /// <summary>How fast its facing turns. This limits where it moves only if it cannot sidestep.</summary>
        public float TurnRate { get => native.TurnRate; set => native.TurnRate = value; }
        /// <summary>How far its feet rise in a full jump; 0 if it cannot jump.</summary>
        public float JumpHeight { get => native.JumpHeight; set => native.JumpHeight = value; }
        /// <summary>Top horizontal speed in a jump. Null is <see cref="Speed"/>.</summary>
        public float? AirSpeed
        {
            get => Native.Chosen(native.AirSpeed);
            set => native.AirSpeed = value ?? Native.Automatic;
        }
        /// <summary>Take-off height less landing height; 0 if it never leaves a ledge.</summary>
        public float MaxDrop { get => native.MaxDrop; set => native.MaxDrop = value; }
        /// <summary>On a ladder; 0 if it cannot climb.</summary>
        public float ClimbSpeed { get => native.ClimbSpeed; set => native.ClimbSpeed = value; }
        /// <summary>The highest ledge or fence that it pulls itself onto or over; 0 if it cannot.</summary>
        public float MantleHeight { get => native.MantleHeight; set => native.MantleHeight = value; }
        /// <summary>Its height when it ducks, at half its speed; 0 if it cannot.</summary>
        public float CrouchHeight { get => native.CrouchHeight; set => native.CrouchHeight = value; }
        /// <summary>On the surface of water; 0 if it keeps out of deep water.</summary>
        public float SwimSpeed { get => native.SwimSpeed; set => native.SwimSpeed = value; }
        /// <summary>The room that it leaves to walls and ledges where it can.</summary>
        public float WallMargin { get => native.WallMargin; set => native.WallMargin = value; }
        /// <summary>It takes corners on arcs this wide where there is room.</summary>
        public float CornerRadius { get => native.CornerRadius; set => native.CornerRadius = value; }
        /// <summary>If false, it moves only the way that it faces, as a horse does.</summary>
        public bool Sidestep { get => native.CannotSidestep == 0; set => native.CannotSidestep = Native.Flag(!value); }
        /// <summary>Factors on length, by area name, link label, or a move such as "jump". Infinity forbids.</summary>
        public IDictionary<string, float> Costs { get; } = new Dictionary<string, float>();

        internal unsafe NativeBody ToNative(Scratch scratch)
        {
            NativeBody body = native;
            body.Costs = scratch.Costs(Costs);
            body.CostCount = (nuint)Costs.Count;
            return body;
        }
    }
}
