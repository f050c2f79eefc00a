using System;

namespace Surefoot
{
    // An agent has one reaction at most. That interrupts its order, which then resumes.
    public sealed unsafe partial class World
    {
        /// <summary>Has an agent run at a target whenever it sees it, and search when it loses it.</summary>
        /// <param name="agent">The chaser.</param>
        /// <param name="target">Whom it chases.</param>
        /// <param name="sight">For noticing.</param>
        /// <param name="loseDistance">Once it has noticed the target, it sees it this far, all round.</param>
        /// <param name="stopDistance">On foot.</param>
        /// <param name="searchTime">Seconds from losing the target to giving up.</param>
        /// <param name="leash">Unless 0, it gives up this far on foot from where the chase began.</param>
        /// <param name="alertDistance">Unless 0, it calls the chasers of its own team within this distance.</param>
        /// <param name="keepDistance">Unless 0, it backs off from a target that is nearer, as an archer does.</param>
        /// <param name="throughWalls">Nothing hides the target.</param>
        public void Chase(
            AgentId agent, AgentId target,
            Sight? sight = null, float? loseDistance = null, float? stopDistance = null, float? searchTime = null,
            float leash = 0, float alertDistance = 0, float keepDistance = 0, bool throughWalls = false) =>
            Native.surefoot_chase(Handle, agent, target, ChaseSettings(
                sight, loseDistance, stopDistance, searchTime, (leash, alertDistance, keepDistance), throughWalls))
                .Check();

        /// <summary>Like <see cref="Chase"/>, after the nearest member of a team that it sees.</summary>
        public void ChaseTeam(
            AgentId agent, uint team,
            Sight? sight = null, float? loseDistance = null, float? stopDistance = null, float? searchTime = null,
            float leash = 0, float alertDistance = 0, float keepDistance = 0, bool throughWalls = false) =>
            Native.surefoot_chase_team(Handle, agent, team, ChaseSettings(
                sight, loseDistance, stopDistance, searchTime, (leash, alertDistance, keepDistance), throughWalls))
                .Check();

        /// <summary>Has an agent run from the threats that it sees or hears.</summary>
        /// <param name="agent">The runaway.</param>
        /// <param name="threats">At least one, unless it has a team to flee.</param>
        /// <param name="sight">For noticing.</param>
        /// <param name="safeDistance">How far it wants each threat to have to walk, up to 250.</param>
        /// <param name="calmTime">Seconds for which that must hold before it goes back to its order.</param>
        /// <param name="team">Every member of this is a threat too.</param>
        /// <param name="throughWalls">Nothing hides a threat.</param>
        public void Flee(
            AgentId agent, ReadOnlySpan<AgentId> threats,
            Sight? sight = null, float? safeDistance = null, float? calmTime = null,
            uint? team = null, bool throughWalls = false)
        {
            NativeFlee settings = Native.surefoot_flee_default();
            settings.Sight = sight ?? settings.Sight;
            settings.SafeDistance = safeDistance ?? settings.SafeDistance;
            settings.CalmTime = calmTime ?? settings.CalmTime;
            (settings.FleesTeam, settings.Team) = (Native.Flag(team.HasValue), team.GetValueOrDefault());
            settings.SeesThroughWalls = Native.Flag(throughWalls);
            fixed (AgentId* first = threats)
            {
                Native.surefoot_flee(Handle, agent, first, (nuint)threats.Length, settings).Check();
            }
        }

        /// <summary>Has an agent only notice and remember its targets, for a behaviour of your own.</summary>
        public void Watch(AgentId agent, ReadOnlySpan<AgentId> targets, Sight sight, bool throughWalls = false)
        {
            fixed (AgentId* first = targets)
            {
                NativeSenses senses = Senses(sight, throughWalls);
                Native.surefoot_watch_with(Handle, agent, first, (nuint)targets.Length, senses).Check();
            }
        }

        /// <summary>Has an agent take no notice of anyone.</summary>
        public void ClearReaction(AgentId agent) => Native.surefoot_clear_reaction(Handle, agent).Check();

        /// <summary>Whether one agent sees another now.</summary>
        public bool CanSee(AgentId watcher, AgentId target, Sight sight, bool throughWalls = false)
        {
            Native.surefoot_can_see_with(Handle, watcher, target, Senses(sight, throughWalls), out bool canSee).Check();
            return canSee;
        }

        /// <summary>What an agent remembers of a target of its reaction, or null.</summary>
        public Sighting? LastSeen(AgentId watcher, AgentId target)
        {
            Native.surefoot_last_seen(Handle, watcher, target, out Sighting sighting, out bool found).Check();
            return found ? sighting : (Sighting?)null;
        }

        /// <summary>In the next step, everyone within <paramref name="range"/> on foot hears it.</summary>
        public void MakeNoise(Vec3 position, float range, AgentId source = AgentId.None) =>
            Native.surefoot_make_noise(Handle, position, range, source).Check();

        /// <summary>
        /// Tells an agent where a target of its reaction was seen. A chaser goes there, and a runaway flees.
        /// </summary>
        public void Alert(AgentId agent, AgentId target, Vec3 position) =>
            Native.surefoot_alert(Handle, agent, target, position).Check();

        /// <summary>How far an agent would have to walk to a point; null if there is no way within the limit.</summary>
        public float? WalkingDistance(AgentId agent, Vec3 point, float limit = float.PositiveInfinity)
        {
            Native.surefoot_walking_distance(Handle, agent, point, limit, out float result, out bool found).Check();
            return found ? result : (float?)null;
        }

        /// <summary>
        /// Fills <paramref name="best"/> with the places that suit an agent within a range on foot, the best first, and
        /// tells how many there are.
        /// </summary>
        public int FindPlaces(AgentId agent, float range, PlaceQuery query, Span<Place> best)
        {
            using var scratch = new Scratch();
            fixed (Place* first = best)
            {
                Native.surefoot_find_places(
                    Handle, agent, range, query.ToNative(scratch), first, (nuint)best.Length, out nuint count).Check();
                return (int)count;
            }
        }

        private static NativeSenses Senses(Sight sight, bool throughWalls)
        {
            NativeSenses senses = Native.surefoot_senses_default();
            (senses.Sight, senses.SeesThroughWalls) = (sight, Native.Flag(throughWalls));
            return senses;
        }

        private static NativeChase ChaseSettings(
            Sight? sight, float? loseDistance, float? stopDistance, float? searchTime,
            (float Leash, float Alert, float Keep) distances, bool throughWalls)
        {
            NativeChase settings = Native.surefoot_chase_default();
            settings.Sight = sight ?? settings.Sight;
            settings.LoseDistance = loseDistance ?? settings.LoseDistance;
            settings.StopDistance = stopDistance ?? settings.StopDistance;
            settings.SearchTime = searchTime ?? settings.SearchTime;
            (settings.Leash, settings.AlertDistance, settings.KeepDistance) = distances;
            settings.SeesThroughWalls = Native.Flag(throughWalls);
            return settings;
        }
    }
}
