using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Which component or body asset has which id in a world.</summary>
    internal sealed class Registry
    {
        private readonly List<SurefootMember> members = new List<SurefootMember>();
        private readonly Dictionary<AgentId, SurefootAgent> agents = new Dictionary<AgentId, SurefootAgent>();
        private List<(SurefootBody Asset, BodyId Id)> bodies = new List<(SurefootBody, BodyId)>();

        public Registry(World world) => World = world;

        public World World { get; }
        public IEnumerable<BodyId> Bodies => bodies.Select(body => body.Id);

        public SurefootAgent Find(AgentId id) => agents.TryGetValue(id, out SurefootAgent agent) ? agent : null;

        /// <summary>Loads or bakes its navmesh the first time.</summary>
        public BodyId IdOf(SurefootBody asset, TextAsset baked = null)
        {
            foreach ((SurefootBody known, BodyId id) in bodies)
            {
                if (known == asset)
                {
                    return id;
                }
            }
            BodyId added = Add(SurefootBody.ToBody(asset), baked);
            bodies.Add((asset, added));
            WarnOfFlaws(asset, added);
            return added;
        }

        public void Register(SurefootMember member)
        {
            if (member.Registry == null)
            {
                Log.Try(member, () => Bind(member, member.AddTo(World), isNew: true));
            }
        }

        public void Unregister(SurefootMember member)
        {
            member.Registry = null;
            members.Remove(member);
            if (member is SurefootAgent)
            {
                agents.Remove((AgentId)member.Bits);
            }
            try
            {
                Remove(member.IdKind, member.Bits);
            }
            catch (SurefootException refusal) when (refusal.Code == ResultCode.StaleId)
            {
                // A script has already removed it through the world.
            }
        }

        /// <summary>Lets go of every member, and leaves the world as it is.</summary>
        public void Clear()
        {
            members.ForEach(member => member.Registry = null);
            members.Clear();
            agents.Clear();
        }

        public void BeforeStep()
        {
            foreach (SurefootMember member in members)
            {
                try
                {
                    member.BeforeStep();
                }
                catch (SurefootException refusal)
                {
                    Log.Error(member, refusal.Message);
                }
            }
        }

        public void AfterStep() => members.ForEach(member => member.AfterStep());

        public byte[] Save()
        {
            var save = new SavedGame(World.Snapshot());
            bodies.ForEach(body => save.Put(MemberKind.Body, SurefootBody.NameOf(body.Asset), (ulong)body.Id));
            members.ForEach(member => save.Put(member.IdKind, Hierarchy.PathOf(member.transform), member.Bits));
            return SaveFormat.Write(save);
        }

        /// <summary>The scene decides who exists: what it lacks is removed, and what the save lacks is added.</summary>
        public void Restore(byte[] bytes)
        {
            SavedGame save = SaveFormat.Read(bytes);
            World.Restore(save.Snapshot);
            bodies = bodies
                .Select(body => (body.Asset, Id: (BodyId)save.Take(MemberKind.Body, SurefootBody.NameOf(body.Asset))))
                .Where(body => body.Id != BodyId.None).ToList();
            var present = members.ConvertAll(
                member => (member, save.Take(member.IdKind, Hierarchy.PathOf(member.transform))));
            Clear();
            foreach ((MemberKind kind, _, ulong bits) in save.Entries)
            {
                Remove(kind, bits);
            }
            foreach ((SurefootMember member, ulong bits) in present)
            {
                if (bits == 0)
                {
                    Register(member);
                }
                else
                {
                    Bind(member, bits, isNew: false);
                }
            }
        }

        private void Bind(SurefootMember member, ulong bits, bool isNew)
        {
            (member.Registry, member.Bits) = (this, bits);
            members.Add(member);
            if (member is SurefootAgent agent)
            {
                agents[agent.id] = agent;
            }
            member.Joined(isNew);
        }

        private BodyId Add(Body body, TextAsset baked)
        {
            try
            {
                return baked == null ? World.AddBody(body) : World.AddBakedBody(body, baked.bytes);
            }
            catch (SurefootException refusal) when (refusal.Code == ResultCode.Unreadable)
            {
                Debug.LogWarning($"Surefoot bakes afresh in place of {baked.name}: {refusal.Message}.", baked);
                return World.AddBody(body);
            }
        }

        private void WarnOfFlaws(SurefootBody asset, BodyId body)
        {
            foreach (Flaw flaw in World.ReadFlaws(body))
            {
                (MemberKind, ulong) placed = flaw switch
                {
                    { Link: not LinkId.None } => (MemberKind.Link, (ulong)flaw.Link),
                    { Ladder: not LadderId.None } => (MemberKind.Ladder, (ulong)flaw.Ladder),
                    _ => (MemberKind.Machine, (ulong)flaw.Machine),
                };
                foreach (SurefootMember context in members.Where(member => (member.IdKind, member.Bits) == placed))
                {
                    Log.Warn(context, $"{SurefootBody.NameOf(asset)} cannot use it, for {flaw.Reason}");
                }
            }
        }

        private void Remove(MemberKind kind, ulong bits)
        {
            switch (kind)
            {
                case MemberKind.Agent: World.Despawn((AgentId)bits); break;
                case MemberKind.Solid: World.Level.Remove((SolidId)bits); break;
                case MemberKind.Area: World.Level.Remove((AreaId)bits); break;
                case MemberKind.Ladder: World.Level.Remove((LadderId)bits); break;
                case MemberKind.Link: World.Level.Remove((LinkId)bits); break;
                case MemberKind.Machine: World.Level.Remove((MachineId)bits); break;
                case MemberKind.Water: World.Level.Remove((WaterId)bits); break;
            }
        }
    }
}
