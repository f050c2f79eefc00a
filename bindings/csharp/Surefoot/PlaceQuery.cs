using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>
    /// What <see cref="World.FindPlaces"/> looks for. A place's score is the sum of its measures times their weights.
    /// </summary>
    public sealed class PlaceQuery
    {
        private NativePlaceQuery native = Native.surefoot_place_query_default();

        /// <summary>Whom to keep from. The nearest six count.</summary>
        public List<AgentId> Threats { get; } = new List<AgentId>();
        /// <summary>Only places within this circle count.</summary>
        public (Vec3 Center, float Radius)? Around { get; set; }
        /// <summary>Only places this far in a straight line from the nearest threat, or else from the agent.</summary>
        public (float Nearest, float Furthest)? DistanceBand { get; set; }
        /// <summary>One more candidate, with what is added to its score. Give it the last choice.</summary>
        public (Vec3 Position, float Bonus)? Favourite { get; set; }
        /// <summary>Between candidates. Null is 1/8 of the range or radius.</summary>
        public float? Spacing { get; set; }
        /// <summary>A threat that has to walk further counts as this far. Null is the range.</summary>
        public float? SafeDistance { get; set; }
        /// <summary>Whether the threats may see a place.</summary>
        public Cover Cover { get => native.Cover; set => native.Cover = value; }
        /// <summary>Default -1, so that the nearest wins.</summary>
        public float DistanceWeight { get => native.DistanceWeight; set => native.DistanceWeight = value; }
        /// <summary>Default 0.</summary>
        public float ThreatDistanceWeight
        {
            get => native.ThreatDistanceWeight;
            set => native.ThreatDistanceWeight = value;
        }
        /// <summary>Default 0.</summary>
        public float RoomWeight { get => native.RoomWeight; set => native.RoomWeight = value; }
        /// <summary>Default -3.</summary>
        public float RiskWeight { get => native.RiskWeight; set => native.RiskWeight = value; }

        internal unsafe NativePlaceQuery ToNative(Scratch scratch)
        {
            NativePlaceQuery query = native;
            query.Threats = scratch.Copy<AgentId>(Threats.ToArray());
            query.Around = Around == null ? null : scratch.One(Around.Value.Center);
            query.Favourite = Favourite == null ? null : scratch.One(Favourite.Value.Position);
            query.ThreatCount = (nuint)Threats.Count;
            (query.Radius, query.FavouriteBonus) = (Around?.Radius ?? 0, Favourite?.Bonus ?? 0);
            (query.Nearest, query.Furthest) = DistanceBand.GetValueOrDefault();
            (query.Spacing, query.SafeDistance) = (Spacing ?? Native.Automatic, SafeDistance ?? Native.Automatic);
            return query;
        }
    }

    /// <summary>Whether the threats may see a place.</summary>
    public enum Cover : uint
    {
        /// <summary>It does not matter.</summary>
        Any = 0,
        /// <summary>None of them has a line of sight to it.</summary>
        Hidden = 1,
        /// <summary>At least one has.</summary>
        Visible = 2,
    }

    /// <summary>A place that an agent can walk to.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 48)]
    public readonly struct Place
    {
        /// <summary>On the ground.</summary>
        public readonly Vec3 Position;
        /// <summary>How far the agent has to walk.</summary>
        public readonly float Distance;
        /// <summary>How far the nearest threat has to walk, but no more than the safe distance.</summary>
        public readonly float ThreatDistance;
        /// <summary>Room to escape, from 0 to 1.</summary>
        public readonly float Room;
        /// <summary>By how much the agent's lead over a threat falls below 4 m on the way there.</summary>
        public readonly float Risk;
        /// <summary>Higher is better.</summary>
        public readonly float Score;
    }
}
