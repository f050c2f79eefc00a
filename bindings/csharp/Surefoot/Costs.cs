using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    /// <summary>Costs and keys that are laid over a body's own. They need no bake.</summary>
    public sealed class Costs
    {
        /// <summary>Factors on length, by area name, link label, or a move such as "jump". Infinity forbids.</summary>
        public IDictionary<string, float> Factors { get; } = new Dictionary<string, float>();
        /// <summary>For doors. A key is the factor 1 for the name "key:" and the key.</summary>
        public ISet<string> Keys { get; } = new HashSet<string>();

        internal unsafe NativeCosts ToNative(Scratch scratch)
        {
            NativeCosts costs = Native.surefoot_costs_default();
            costs.Costs = scratch.Costs(Factors);
            costs.Keys = (byte**)scratch.Copy<IntPtr>(Keys.Select(key => (IntPtr)scratch.Text(key)).ToArray());
            (costs.CostCount, costs.KeyCount) = ((nuint)Factors.Count, (nuint)Keys.Count);
            return costs;
        }
    }
}
