using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    /// <summary>A snapshot, with the name in the scene of each id in it. Namesakes keep their order.</summary>
    internal sealed class SavedGame
    {
        private readonly Dictionary<(MemberKind Kind, string Name), Queue<ulong>> ids =
            new Dictionary<(MemberKind, string), Queue<ulong>>();

        public SavedGame(byte[] snapshot) => Snapshot = snapshot;

        public byte[] Snapshot { get; }

        /// <summary>Those that have been put, and not yet taken.</summary>
        public IEnumerable<(MemberKind Kind, string Name, ulong Bits)> Entries =>
            ids.SelectMany(entry => entry.Value.Select(bits => (entry.Key.Kind, entry.Key.Name, bits)));

        public void Put(MemberKind kind, string name, ulong bits)
        {
            ids.TryAdd((kind, name), new Queue<ulong>());
            ids[(kind, name)].Enqueue(bits);
        }

        /// <summary>0 if there is no more of that name.</summary>
        public ulong Take(MemberKind kind, string name) =>
            ids.TryGetValue((kind, name), out Queue<ulong> namesakes) && namesakes.Count > 0 ? namesakes.Dequeue() : 0;
    }
}
