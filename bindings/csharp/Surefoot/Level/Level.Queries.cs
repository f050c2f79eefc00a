using System;

namespace Surefoot
{
    public sealed unsafe partial class Level
    {
        /// <summary>Finds the first surface of a solid on a line.</summary>
        public bool Raycast(Vec3 from, Vec3 to, out Hit hit)
        {
            hit = default;
            Native.surefoot_raycast(world, from, to, out hit, out bool found).Check();
            return found;
        }

        /// <summary>
        /// The first surface that a capsule touches as it moves. With both ends the same, it is a ball.
        /// </summary>
        public Hit? Sweep(Vec3 start, Vec3 end, float radius, Vec3 travel)
        {
            Native.surefoot_sweep(world, start, end, radius, travel, out Hit result, out bool found).Check();
            return found ? result : (Hit?)null;
        }

        /// <summary>Whether a point is inside a closed solid, or on terrain that is walled off.</summary>
        public bool Contains(Vec3 point)
        {
            Native.surefoot_contains(world, point, out bool result).Check();
            return result;
        }

        /// <summary>How far under a surface of water a point is. It is 0 where that is dry.</summary>
        public float WaterDepth(Vec3 point)
        {
            Native.surefoot_water_depth(world, point, out float result).Check();
            return result;
        }

        /// <summary>Where a solid is now.</summary>
        public Placement PlacementOf(SolidId solid)
        {
            Native.surefoot_solid_placement(world, solid, out Placement result).Check();
            return result;
        }

        /// <summary>Where an area is now.</summary>
        public Placement PlacementOf(AreaId area)
        {
            Native.surefoot_area_placement(world, area, out Placement result).Check();
            return result;
        }

        /// <summary>Where a machine is now.</summary>
        public Placement PlacementOf(MachineId machine)
        {
            Native.surefoot_machine_placement(world, machine, out Placement result).Check();
            return result;
        }

        /// <summary>A placed link as it is now.</summary>
        public PlacedLink ReadLink(LinkId link)
        {
            Native.surefoot_read_link(world, link, out NativeLink result).Check();
            return new PlacedLink(result, world.LabelAt(result.Label));
        }

        /// <summary>Its size and its settings.</summary>
        public LevelSummary ReadSummary()
        {
            Native.surefoot_read_level(world, out NativeLevelSummary result).Check();
            return new LevelSummary(result);
        }

        /// <summary>The boxes of water, but those of chunks.</summary>
        public WaterId[] ReadWaters() => Buffers.ReadAll((WaterId* first, nuint room, out nuint count) =>
            Native.surefoot_read_waters(world, first, room, out count));

        /// <summary>The platforms, doors, pads and teleporters.</summary>
        public MachineId[] ReadMachines() => Buffers.ReadAll((MachineId* first, nuint room, out nuint count) =>
            Native.surefoot_read_machines(world, first, room, out count));

        /// <summary>All that a cost can name here.</summary>
        public string[] ReadCostNames() => Array.ConvertAll(
            Buffers.ReadAll((IntPtr* first, nuint room, out nuint count) =>
                Native.surefoot_read_cost_names(world, (byte**)first, room, out count)),
            name => world.LabelAt((byte*)name));
    }
}
