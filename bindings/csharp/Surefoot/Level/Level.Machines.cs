using System;

namespace Surefoot
{
    public sealed unsafe partial class Level
    {
        /// <summary>Adds a solid that moves, and carries those on it.</summary>
        /// <param name="solid">Its position counts only where you move it.</param>
        /// <param name="stops">Where its origin goes, in order.</param>
        /// <param name="operation">What moves it.</param>
        /// <param name="speed">Between stops.</param>
        /// <param name="wait">Seconds at each stop.</param>
        /// <param name="isLoop">It goes from the last stop to the first, rather than back the way that it came.</param>
        /// <param name="phase">It has just reached its first stop this many seconds before time 0.</param>
        /// <param name="spin">Degrees of yaw a second.</param>
        public MachineId AddPlatform(
            Solid solid, ReadOnlySpan<Vec3> stops, Operation operation = Operation.Timetable,
            float? speed = null, float? wait = null, bool isLoop = false, float phase = 0, float spin = 0)
        {
            using var scratch = new Scratch();
            NativePlatform platform = Native.surefoot_platform_default();
            platform.Stops = scratch.Copy(stops);
            (platform.StopCount, platform.Operation) = ((nuint)stops.Length, operation);
            (platform.Speed, platform.Wait) = (speed ?? platform.Speed, wait ?? platform.Wait);
            (platform.IsLoop, platform.Phase, platform.Spin) = (Native.Flag(isLoop), phase, spin);
            Native.surefoot_add_platform(world, solid.ToNative(scratch), platform, out MachineId id).Check();
            return id;
        }

        /// <summary>
        /// Adds a solid that slides aside for an agent that is about to pass, and stays open for <paramref
        /// name="wait"/> seconds. With a key, it is a wall to all who lack that.
        /// </summary>
        public MachineId AddDoor(Solid solid, Vec3 slide, string key = null, float? speed = null, float? wait = null)
        {
            using var scratch = new Scratch();
            NativeDoor door = Native.surefoot_door_default();
            door.Key = scratch.Text(key);
            (door.Slide, door.Speed, door.Wait) = (slide, speed ?? door.Speed, wait ?? door.Wait);
            Native.surefoot_add_door(world, solid.ToNative(scratch), door, out MachineId id).Check();
            return id;
        }

        /// <summary>Adds a box that throws a body that comes to touch it.</summary>
        public MachineId AddPad(Vec3 center, Vec3 size, Vec3 velocity, float yaw = 0)
        {
            Native.surefoot_add_pad(world, center, size, yaw, velocity, out MachineId id).Check();
            return id;
        }

        /// <summary>Adds a box that puts the feet of a body that touches it somewhere else.</summary>
        public MachineId AddTeleporter(Vec3 center, Vec3 size, Vec3 to, float yaw = 0)
        {
            Native.surefoot_add_teleporter(world, center, size, yaw, to, out MachineId id).Check();
            return id;
        }

        /// <summary>Takes a machine out. Whoever rides it falls.</summary>
        public void Remove(MachineId machine) => Native.surefoot_remove_machine(world, machine).Check();

        /// <summary>Says where a platform that you move is at the end of the next step.</summary>
        public void MovePlatform(MachineId platform, Vec3 position, float yaw = 0) =>
            Native.surefoot_move_platform(world, platform, position, yaw).Check();

        /// <summary>Calls a platform to a stop, as a button does. Agents call it by themselves.</summary>
        public void CallPlatform(MachineId platform, int stop) =>
            Native.surefoot_call_platform(world, platform, (nuint)stop).Check();

        /// <summary>Opens a door, or keeps it open, whatever its key. Agents open it by themselves.</summary>
        public void OpenDoor(MachineId door) => Native.surefoot_open_door(world, door).Check();
    }
}
